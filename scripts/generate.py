"""Writes the files that follow from declarations in the code. `make generate` runs it."""

import json
from inspect import formatannotation
from pathlib import Path

import attrs
from pages import pages
from rule_keys import rule_keys_page
from schemas import SCHEMAS

from bideuchre.variant.fields import Rules
from bideuchre.variant.kinds import OneOf

ROOT = Path(__file__).parents[1]

CHANGES = '''\
"""Written by `make generate` from fields.py."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from bideuchre.cards.card import Rank
from bideuchre.variant import choices
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import HouseRule


class Changes(TypedDict, total=False):
    """The keywords of `Variant` and `derive`, for type checkers."""

'''
LOOSER = {
    "house_rules": "Iterable[HouseRule | str | Mapping[str, object]]",
    "ranks": "str | Iterable[Rank | str]",
    "special_bids": "Iterable[SpecialBid | Mapping[str, object]]",
}


def keyword_type(field):
    if isinstance(kind := field.metadata["kind"], OneOf):
        return f"choices.{kind.choices.__name__} | Literal{json.dumps(list(kind.choices))}"
    return LOOSER.get(field.name) or formatannotation(field.type)


def generated():
    """The text of each file, by its path."""
    keywords = (f"    {field.name}: {keyword_type(field)}\n" for field in attrs.fields(Rules))
    yield ROOT / "bideuchre/variant/changes.py", CHANGES + "".join(keywords)
    yield ROOT / "docs/reference/rule-keys.md", rule_keys_page()
    yield from pages(ROOT)
    for name, schema in SCHEMAS.items():
        yield ROOT / f"bideuchre/schemas/{name}.json", json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    for path, text in generated():
        path.write_text(text, encoding="utf-8")
