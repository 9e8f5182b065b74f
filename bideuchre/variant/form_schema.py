"""The fields as a JSON Schema from which a settings form can be built."""

from typing import Any

import attrs

from bideuchre.basics.values import to_json_data
from bideuchre.variant.choices import MEANINGS
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.kinds import OneOf
from bideuchre.variant.reading import MOST_SPECIAL_BIDS


def form_schema() -> dict[str, Any]:
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "House rules"}
    return head | _table(Rules)


def _table(owner: type[Rules | SpecialBid]) -> dict[str, Any]:
    fields = attrs.fields(owner)
    return {
        "type": "object",
        "properties": {field.name: _control(field) for field in fields},
        "required": [field.name for field in fields if field.default is attrs.NOTHING],
        "additionalProperties": False,
    }


def _control(field: "attrs.Attribute[Any]") -> dict[str, Any]:
    about = field.metadata
    schema = {"title": about["title"], "description": about["meaning"]}
    if field.default is not attrs.NOTHING:
        schema["default"] = to_json_data(field.default)
    if isinstance(kind := about["kind"], OneOf):
        # Form builders show an option's title, and an `enum` has no place for one.
        options = [
            {"const": str(choice), "title": meaning.removesuffix("."), "description": meaning}
            for choice in kind.choices
            for meaning in [MEANINGS[kind.choices][choice]]
        ]
        return schema | {"type": "string", "oneOf": options}
    if kind:
        return {**schema, **kind.schema()}
    bid = {"title": "Special bid"} | _table(SpecialBid)
    return schema | {"type": "array", "items": bid, "maxItems": MOST_SPECIAL_BIDS}
