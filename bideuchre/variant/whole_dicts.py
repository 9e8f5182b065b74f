"""The dict of a whole variant, from which a store or a form may drop the nulls and empty lists.

In a short dict of changes, a field that is left out has the standard value. But a dict that has
every field which cannot be empty is a whole variant, and there a missing field was an empty one.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import attrs

from bideuchre.basics.values import as_sequence
from bideuchre.problems import InvalidVariant, Problem
from bideuchre.variant.faults import fault_of
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.rule_data import class_named, settings_of

EMPTY_VALUES: Mapping[str, object] = {"special_bids": (), "house_rules": ()} | {
    field.name: None
    for field in attrs.fields(Rules)
    if getattr(field.metadata["kind"], "optional", False)
}
# A dict from an earlier release may have only these fields.
FORMAT_1_FIELDS = (
    *("name", "players", "teams", "ranks", "copies", "hand_size", "kitty_size", "packet"),
    *("auction_style", "min_bid", "max_bid", "min_no_trump_bid", "allow_high", "allow_low"),
    *("name_trump", "all_pass", "special_bids", "kitty_changes_trump", "exchange_order"),
    *("first_lead", "makers_score", "set_penalty", "defenders_score", "target", "win_by"),
    *("outright_target", "both_over", "losing_score", "deal_limit"),
)
_NEVER_EMPTY = set(FORMAT_1_FIELDS) - EMPTY_VALUES.keys() - {"name"}  # The name is no rule.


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


def unknown_fields(data: Mapping[Any, object]) -> list[object]:
    """The keys of a stored variant and of its special bids that this release has no field for."""
    unknown = [key for key in data if key not in attrs.fields_dict(Rules)]
    for bid in as_sequence(data.get("special_bids")) or ():
        if isinstance(bid, Mapping):
            unknown += (key for key in bid if key not in attrs.fields_dict(SpecialBid))
    return unknown
