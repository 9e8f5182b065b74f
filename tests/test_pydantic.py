"""The library's types in pydantic models and FastAPI routes."""

import json
import subprocess
import sys
from importlib.resources import files
from typing import Annotated

import jsonschema
import pytest
from fastapi import Body, FastAPI
from fastapi.exceptions import FastAPIError
from fastapi.testclient import TestClient
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from bideuchre import (
    Action,
    Card,
    Contract,
    Deal,
    Game,
    Problem,
    RecordReport,
    Report,
    Variant,
    View,
    events,
    presets,
    validate_hand,
    validate_record,
)
from tests.records.samples import FULL, reneged
from tests.table import after

GAME = after(Game("ontario", seed=1, dealer=3), "deal", "5 hearts", "p", "p", "p")
OUTPUTS = [
    (View, GAME.view(0)),
    (Variant, presets.ONTARIO.derive(house_rules=["must_trump"])),
    (Action, GAME.legal_actions()[0]),
    (Contract, GAME.deal.contract),
    (events.Event, GAME.events(0)[0]),
    (events.Called, GAME.events(0)[1]),
    (Problem, GAME.check("play 2C")),
    (Report, validate_hand("ontario", "JS")),
    (RecordReport, validate_record(reneged(FULL) + "Renege: Bob\nAdjust: 1, 0")),
]


class Move(BaseModel):
    card: Card
    variant: Variant
    view: View | None = None


app = FastAPI()
client = TestClient(app)
for number, (kind, value) in enumerate(OUTPUTS):
    app.get(f"/{number}", response_model=kind)((lambda given: lambda: given)(value))


@app.post("/move")
def move(move: Move) -> Move:
    return move


@app.post("/variant")
def variant(variant: Annotated[Variant, Body()]) -> str:
    return variant.name


@pytest.mark.parametrize("number", range(len(OUTPUTS)))
def test_a_response_is_the_values_dict_and_fits_openapi(number):
    answer, openapi = client.get(f"/{number}").json(), app.openapi()
    assert answer == OUTPUTS[number][1].to_dict()
    content = openapi["paths"][f"/{number}"]["get"]["responses"]["200"]["content"]
    schema = content["application/json"]["schema"] | {"components": openapi["components"]}
    jsonschema.validate(answer, schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid({})


def test_openapi_names_the_types_and_has_no_dangling_reference():
    assert {"View", "Contract", "Problem"} <= app.openapi()["components"]["schemas"].keys()
    assert "$defs" not in json.dumps(app.openapi())


@pytest.mark.parametrize("variant", ["ontario", {"base": "Ontario"}, presets.ONTARIO.to_dict()])
def test_cards_variants_and_views_are_read(variant):
    sent = {"card": "ten of hearts", "variant": variant, "view": GAME.view(0).to_dict()}
    answer = client.post("/move", json=sent).json()
    assert answer == sent | {"card": "10H", "variant": presets.ONTARIO.to_dict()}
    assert client.post("/variant", json=variant).json() == "Ontario"


@pytest.mark.parametrize("bad", [{"card": "1X"}, {"variant": {"players": 9}}, {"view": {}}])
def test_bad_input_gives_422_with_our_message(bad):
    answer = client.post("/move", json={"card": "AS", "variant": "more"} | bad)
    (error,) = answer.json()["detail"]
    assert (answer.status_code, error["loc"], error["type"]) == (422, ["body", *bad], "value_error")


@pytest.mark.parametrize("kind", [Game, Deal])
def test_what_holds_secrets_cannot_be_a_response(kind):
    with pytest.raises(FastAPIError):
        FastAPI().get("/", response_model=kind)(lambda: None)


def test_a_python_dump_keeps_the_objects():
    class Table(BaseModel):
        model_config = ConfigDict(arbitrary_types_allowed=True)
        game: Game
        view: View
        contract: Contract

    parts = {"game": GAME, "view": GAME.view(0), "contract": GAME.deal.contract}
    assert Table(**parts).model_dump() == parts
    with pytest.raises(ValidationError):
        TypeAdapter(Contract).validate_python("5 hearts")


def test_importing_the_library_does_not_import_pydantic():
    code = "import sys, bideuchre; sys.exit(any('pydantic_core' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_every_schema_and_definition_is_titled_with_a_types_name():
    for path in (files("bideuchre") / "schemas").iterdir():
        schema = json.loads(path.read_text())
        jsonschema.Draft202012Validator.check_schema(schema)
        assert all(part["title"].isidentifier() for part in (schema, *schema["$defs"].values()))


class Reply(BaseModel):
    view: View


class Err(BaseModel):
    why: str


@pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")
@pytest.mark.parametrize("secret", [GAME, GAME.deal])
def test_a_game_assigned_to_a_field_for_a_view_is_not_sent(secret):
    reply = Reply(view=GAME.view(0))
    reply.view = secret
    with pytest.raises(ValueError, match="serialize"):
        reply.model_dump_json()


def test_a_route_may_return_a_view_or_a_model_and_may_leave_out_the_hand():
    app = FastAPI()

    @app.get("/either")
    def either(fail: bool) -> View | Err:
        return Err(why="no") if fail else GAME.view(0)

    @app.get("/without", response_model_exclude={"hand"})
    def without() -> View:
        return GAME.view(0)

    @app.get("/only", response_model_include={"view": {"ply"}})
    def only() -> Reply:
        return Reply(view=GAME.view(0))

    client, whole = TestClient(app), GAME.view(0).to_dict()
    assert client.get("/either?fail=true").json() == {"why": "no"}
    assert client.get("/either?fail=false").json() == whole
    assert client.get("/without").json().keys() == whole.keys() - {"hand"}
    assert client.get("/only").json() == {"view": {"ply": 5}}
    assert "hand" not in Reply(view=GAME.view(0)).model_dump(exclude={"view": {"hand"}})["view"]
