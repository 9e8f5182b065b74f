"""Putting back what a store or a form dropped from a variant's dict: its nulls and empty lists.

In a short dict of changes, a field that is left out has the standard value. But a dict that has
every field which cannot be empty is a whole variant, and there a missing field was an empty one.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from bideuchre.basics.values import as_sequence
from bideuchre.problems import InvalidVariant, Problem
from bideuchre.variant.faults import fault_of
from bideuchre.variant.fields import Rules
from bideuchre.variant.formats import FORMAT_1_FIELDS
from bideuchre.variant.house_rule import settings_of
from bideuchre.variant.rule_names import class_named

EMPTY_VALUES: Mapping[str, object] = {"special_bids": (), "house_rules": ()} | {
    field.name: None
    for field in attrs.fields(Rules)
    if getattr(field.metadata["kind"], "optional", False)
}
# A dict from an earlier release lacks the later fields.
_NEVER_EMPTY = set(FORMAT_1_FIELDS) - EMPTY_VALUES.keys()


def with_empty_fields(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """The dict, with any empty fields put back if it is a whole one. Raises InvalidVariant."""
    dropped = EMPTY_VALUES.keys() - {str(key).lower() for key in data}
    if not (dropped and data.keys() >= _NEVER_EMPTY):
        return data
    if doubts := list(_settings_in_doubt(data)):
        raise InvalidVariant(*doubts)
    return {name: EMPTY_VALUES[name] for name in dropped} | dict(data)


def _settings_in_doubt(data: Mapping[str, Any]) -> Iterator[Problem]:
    """A rule's missing list may have been empty, or may be left out to mean its default."""
    for item in as_sequence(data.get("house_rules")) or ():
        if isinstance(item, Mapping) and isinstance(name := item.get("rule"), str):
            for setting, (_, default) in settings_of(class_named(name)).items():
                if isinstance(default, tuple) and default and setting not in item:
                    fault = fault_of("setting_is_missing", "house_rules", setting=setting)
                    yield fault.to_problem(house_rule=name)
