"""OpenAPI can describe every type that a route may return. CI runs this on the oldest FastAPI."""

from fastapi import FastAPI

from bideuchre import Card, Contract, Problem, RecordReport, Report, Variant, View, events

app = FastAPI()
for kind in (Card, Contract, Problem, RecordReport, Report, Variant, View, events.Event):
    app.get(f"/{kind.__name__}", response_model=kind)(lambda: None)
assert "hand" in app.openapi()["components"]["schemas"]["View"]["properties"]
