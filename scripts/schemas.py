"""The JSON Schemas that the package ships, from the annotations of what they describe."""

import json
from enum import StrEnum
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

import attrs

from bideuchre import (
    Action,
    Card,
    Contract,
    DealReport,
    Depth,
    Problem,
    RecordReport,
    Report,
    Ruling,
    Score,
    SpecialBid,
    Suit,
    Trick,
    Trump,
    Variant,
    View,
    events,
)
from bideuchre.engine.saves import FORMAT
from bideuchre.engine.view import DERIVED
from bideuchre.moves.actions import AnyAction

PLAIN = {int: "integer", str: "string", bool: "boolean", NoneType: "null"}
NAMED = {Card: "card", Contract: "contract", Score: "score", Trick: "trick", Trump: "trump"}
NAMED |= {Ruling: "ruling", Problem: "problem", DealReport: "deal_report"}
# What the whole numbers under each key stand for.
SEATS = "seat seats to to_act dealer maker leader winner sitting_out reneged_by resigned"
TEAMS = "team makers winning_team seat_teams"
NUMBERS = dict.fromkeys(SEATS.split(), "seat") | dict.fromkeys(TEAMS.split(), "team")
BY_TEAM = ("scores", "points", "tricks_won", "adjustment")


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def schema_of(key, kind):
    if isinstance(kind, dict):
        return kind
    if kind is object:
        return {}
    if isinstance(kind, UnionType):
        options = [schema_of(key, option) for option in get_args(kind)]
        return options[0] if options[0] == options[1] else {"anyOf": options}
    if get_origin(kind) in (tuple, list):
        return ref("by_team") if key in BY_TEAM else array(schema_of(key, get_args(kind)[0]))
    if kind is Variant:
        return ref("variant")
    if kind is int:
        return ref(NUMBERS[key]) if key in NUMBERS else {"type": "integer", "minimum": 0}
    if kind in NAMED or issubclass(kind, AnyAction):
        return ref(NAMED.get(kind, "action"))
    return {"enum": list(kind)} if issubclass(kind, StrEnum) else {"type": PLAIN[kind]}


def array(items):
    return {"type": "array", "items": items}


def object_of(kinds, optional=()):
    properties = {key: schema_of(key, kind) for key, kind in kinds.items()}
    required = [key for key in kinds if key not in optional]
    return {"type": "object", "properties": properties, "required": required}


def closed(schema):
    return schema | {"additionalProperties": False}


def fields_of(cls):
    return {field.name: field.type for field in attrs.fields(cls) if field.name[0] != "_"}


def rules_of(cls):
    return {
        field.name: kind.schema()
        if (kind := field.metadata["kind"])
        else array(ref(field.name[:-1]))
        for field in attrs.fields(cls)
    }


def nullable(schema):
    return {"anyOf": [schema, {"type": "null"}]}


def optional_keys(**properties):
    """An object whose keys may all be null or left out."""
    properties = {key: nullable(schema) for key, schema in properties.items()}
    return closed({"type": "object", "properties": properties})


def any_of(*options):
    return {"anyOf": list(options)}


TEXT = {"type": "string"}
CALLS = array(object_of({"seat": int, "action": Action}))
HAND = nullable(ref("cards_input"))
PAIR = {
    "type": "array",
    "prefixItems": [ref("player"), ref("action_input")],
    "minItems": 2,
    "maxItems": 2,
}
PLAYED_DEAL = {
    "number": {"type": "integer", "minimum": 1},
    "dealer": ref("player"),
    "hands": any_of(array(HAND), {"type": "object", "additionalProperties": HAND}),
    "kitty": ref("cards_input"),
    "actions": array(any_of(ref("action_input"), ref("log_entry"), PAIR)),
    "bids": array(any_of(ref("action_input"), ref("call_input"))),
    "trump": TEXT,
    "declarations": array(ref("declaration_input")),
    "declined": array(ref("player")),
    **dict.fromkeys(("discards", "gifts"), ref("cards_input")),
    "tricks": array(any_of(ref("cards_input"), ref("trick_input"))),
    "contract": any_of(
        {"enum": ["none", "?"]},
        ref("contract"),
        closed(
            object_of(
                {
                    "maker": ref("player"),
                    "bid": ref("action_input"),
                    "declarations": nullable(array(ref("declaration_input"))),
                    "is_final": bool,
                },
                optional=["declarations", "is_final"],
            )
        ),
    ),
    "made": {"type": "boolean"},
    "took": any_of(ref("by_team"), {"type": "integer", "minimum": 0}),
    **dict.fromkeys(("points", "total", "sums"), ref("by_team")),
    **dict.fromkeys(("ruling", "date", "note", "unseated_dealer", "unseated_bidder"), TEXT),
}
WHOLE_GAME = {
    "variant": ref("variant_input"),
    "players": array(TEXT),
    "teams": array(TEXT),
    "start": ref("by_team"),
    "date": TEXT,
    "note": TEXT,
}
INPUTS = {
    "action_input": any_of(
        TEXT,
        optional_keys(
            text=TEXT,
            type=TEXT,
            tricks={"type": "integer"},
            special=TEXT,
            trump=TEXT,
            card=ref("card_input"),
            name=TEXT,
        )
        | {"minProperties": 1},
    ),
    "call_input": closed(
        object_of(
            {"action": ref("action_input"), "seat": nullable(ref("player"))}, optional=["seat"]
        )
    ),
    "card_input": any_of(
        TEXT,
        {
            "type": "object",
            "description": "A rank or a value, and a suit. The keys may be in any letter case.",
            "minProperties": 1,
            "properties": {"rank": {"type": ["string", "integer"]}, "suit": TEXT},
        },
    ),
    "cards_input": any_of(TEXT, array(ref("card_input"))),
    "declaration_input": any_of(
        TEXT, closed(object_of({"seat": nullable(ref("player")), "name": str}, optional=["seat"]))
    ),
    "log_entry": closed(
        object_of(
            {
                "action": ref("action_input"),
                "seat": nullable(ref("player")),
                "legal": nullable(array(ref("action_input"))),
            },
            optional=["seat", "legal"],
        )
    ),
    "played_deal": optional_keys(**PLAYED_DEAL),
    "player": any_of(ref("seat"), TEXT),
    "trick_input": optional_keys(
        number={"type": "integer", "minimum": 0},
        cards=ref("cards_input"),
        seats=array(ref("player")),
        winner=ref("player"),
    )
    | {"required": ["cards"]},
    "variant_input": any_of(
        TEXT | {"description": "A preset's name."},
        {
            "type": "object",
            "description": "The fields to change, and the name of the preset to start from.",
            "properties": {"base": TEXT} | {name: {} for name in fields_of(Variant)},
        },
    ),
}
DEFINITIONS = {
    "action": object_of(
        {
            "text": str,
            "type": {"enum": [kind.type for kind in get_args(Action)]},
            "tricks": int | None,
            "special": str | None,
            "trump": Trump | None,
            "card": Card | None,
            "name": str | None,
        }
    ),
    "by_team": array({"type": "integer"}),
    "card": {"type": "string", "pattern": "^((10|[2-9JQKA])[CDHS]|Joker)$"},
    "contract": object_of(
        {"text": str, "maker": int, "tricks": int, "trump": Trump | None, "special": str | None}
        | {"declarations": array(object_of({"seat": int, "name": str})), "is_final": bool}
    ),
    "deal_report": object_of(
        fields_of(DealReport)
        | {
            "depth": {"enum": [int(depth) for depth in Depth]},
            "actions": CALLS,
            "ended_by": nullable(array({"type": ["string", "integer", "null"]})),
        }
    ),
    "problem": object_of(fields_of(Problem) | {"cards": list[Card], "facts": {"type": "object"}}),
    "house_rule": {
        "anyOf": [{"type": "string"}, object_of({"rule": str}) | {"additionalProperties": True}]
    },
    "ruling": object_of(fields_of(Ruling)),
    "score": object_of(fields_of(Score)),
    "seat": {"type": "integer", "minimum": 0, "maximum": 7},
    "special_bid": object_of(rules_of(SpecialBid)),
    "team": {"type": "integer", "minimum": 0, "maximum": 7},
    "trick": object_of(
        {
            "trump": Trump,
            "sitting_out": list[int],
            "leader": int,
            "plays": array(object_of({"seat": int, "card": Card})),
            "suit_led": Suit | None,
            "winner": int | None,
        }
    ),
    "trump": {"enum": list(Trump)},
    "variant": object_of(rules_of(Variant)),
}


def document(title, description, body, **own_definitions):
    """The schema, with just the definitions that it uses. Each title is the name of a type."""
    every, used = DEFINITIONS | INPUTS | own_definitions, {}
    for _ in every:
        text = json.dumps([body, used])
        used = {name: schema for name, schema in every.items() if json.dumps(ref(name)) in text}
    titled = {name: {"title": name.title().replace("_", "")} | used[name] for name in used}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": title}
    return head | {"description": description} | body | {"$defs": titled}


def view():
    derived = {name: get_type_hints(getattr(View, name).fget)["return"] for name in DERIVED}
    body = object_of(fields_of(View) | {"calls": CALLS, "answers": CALLS} | derived)
    return document("View", "What one seat sees: View.to_dict()", body)


def event():
    kinds = (getattr(events, name) for name in events.__all__ if name != "Event")
    bodies = [
        {"title": kind.__name__} | object_of({"type": {"const": kind.type}} | fields_of(kind))
        for kind in kinds
    ]
    return document("Event", "One thing that a seat saw happen: Event.to_dict()", {"oneOf": bodies})


def save():
    start = {"dealer": int, "scores": list[int], "deals_played": int}
    deal = {"hands": list[str], "kitty": str, "actions": list[str], "points": list[int] | None}
    keys = {
        "format": {"const": FORMAT},
        "variant": Variant,
        "names": list[str],
        "seed": str,
        "start": closed(object_of(start)),
        "deals": array(closed(object_of(deal))),
        "rulings": list[Ruling],
        "ply": int,
        "scores": list[int],
        "winning_team": int | None,
    }
    closed_parts = {
        name: closed(DEFINITIONS[name]) for name in ("variant", "special_bid", "ruling")
    }
    return document(
        "SavedGame", "A saved game: Game.to_json()", closed(object_of(keys)), **closed_parts
    )


def report(cls, description):
    verdicts = {name: bool for name in ("ok", "is_proved") if hasattr(cls, name)}
    body = object_of(verdicts | fields_of(cls))
    return document(cls.__name__, f"{description}: {cls.__name__}.to_dict()", body)


def record():
    game = optional_keys(**WHOLE_GAME, deals=array(ref("played_deal")))
    one_deal = optional_keys(**WHOLE_GAME | PLAYED_DEAL)
    body = any_of({"title": "GameRecord"} | game, {"title": "DealRecord"} | one_deal)
    return document("Record", "A game or one deal, as validate_record takes it", body)


SCHEMAS = {
    "view": view(),
    "event": event(),
    "save": save(),
    "problem": document(
        "Problem", "One thing that is wrong: Problem.to_dict()", DEFINITIONS["problem"]
    ),
    "report": report(Report, "The verdict on a hand or a deal"),
    "record_report": report(RecordReport, "The verdict on a record"),
    "record": record(),
}
