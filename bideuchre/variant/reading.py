"""From a base and some changes to checked rules, with every fault listed."""

from collections.abc import Mapping
from typing import Any

import attrs

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.problems import InvalidVariant, Problem
from bideuchre.variant.conflicts import conflicts
from bideuchre.variant.faults import fault_of, in_special_bid
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.kinds import Unfit, is_none
from bideuchre.variant.rule_names import read_house_rules

_MODIFIED = " (modified)"
MOST_SPECIAL_BIDS = 20
_FIELDS = attrs.fields_dict(Rules)
_SPECIAL_FIELDS = attrs.fields_dict(SpecialBid)

# Names that people often try for a field. A spelling check would miss these, or suggest the wrong
# one.
_ALSO_CALLED = {
    "winning_score": "target",
    "points_to_win": "target",
    "decks": "copies",
    "cards_per_player": "hand_size",
    "stick_the_dealer": "all_pass",
    "widow": "kitty_size",
    "benny": "jokers",
    "best_bower": "jokers",
    "dealer_may_steal": "dealer_may_match",
    "rounds_of_bidding": "auction_style",
    "skunk_penalty": "shutout_penalty",
    "hands": "deal_limit",
    "draws": "ties",
    "high": "allow_high",
    "low": "allow_low",
}

STANDARD_VALUES: Mapping[str, Any] = {
    name: kind.read(field.default) if (kind := field.metadata["kind"]) else field.default
    for name, field in _FIELDS.items()
}


def modified_name(name: str) -> str:
    return name.removesuffix(_MODIFIED) + _MODIFIED


def read_rules(base: Mapping[str, Any], changes: Mapping[Any, object]) -> dict[str, Any]:
    """The value of every field after the changes. Raises InvalidVariant."""
    given, faults = _read_fields(changes, _FIELDS)
    named = {fold(key) for key in changes if isinstance(key, str)}
    inherited = {name: value for name, value in base.items() if name not in named}
    if given.get("target", True) is None and "outright_target" in inherited:
        inherited["outright_target"] = None  # It has no meaning once the target is cleared.
    values = inherited | given
    bids, of_bids = _read_special_bids(values.pop("special_bids", ()))
    values["house_rules"], of_rules = read_house_rules(values.get("house_rules", ()))
    in_conflict = conflicts(values, bids, set(inherited), base["name"])
    if problems := [*(fault.to_problem() for fault in faults), *of_bids, *of_rules, *in_conflict]:
        raise InvalidVariant(*problems)
    values["special_bids"] = tuple(SpecialBid(**bid) for bid in bids)
    if "name" in inherited and values != base:
        values["name"] = modified_name(base["name"])
    return values


def read_changes(changes: Mapping[Any, object]) -> dict[str, Any]:
    """The values of just these fields, checked as far as that needs no base.

    Raises InvalidVariant.
    """
    values = read_rules({"name": ""}, changes)
    return {name: values[name] for name in map(fold, changes)}


def faults_of_any_base(changes: Mapping[Any, object]) -> tuple[Problem, ...]:
    """What is wrong with the changes themselves, for when their base is not known."""
    try:
        read_changes(changes)
    except InvalidVariant as error:
        return error.problems
    return ()


def _read_fields(
    data: Mapping[Any, object], fields: Mapping[str, "attrs.Attribute[Any]"]
) -> tuple[dict[str, Any], list[Message]]:
    """The values that are sound, and a fault for each of the others."""
    values, faults, seen = {}, [], set()
    for key, value in data.items():
        name = fold(key) if isinstance(key, str) else quote(key)
        if name not in fields:
            meant = _ALSO_CALLED.get(name) if fields is _FIELDS else None
            hint = did_you_mean(meant or key, fields) or f" The fields are {listed(fields)}."
            faults.append(fault_of("unknown_field", name, hint, given=quote(key)))
            continue
        if name in seen:
            faults.append(fault_of("given_twice", name, key=name))
        seen.add(name)
        kind = fields[name].metadata["kind"]
        try:
            values[name] = kind.read(value) if kind else value
        except Unfit as hint:
            rule, facts = kind.unfit
            faults.append(fault_of(rule, name, str(hint), key=name, given=quote(value), **facts))
    return values, faults


def _read_special_bids(value: object) -> tuple[list[dict[str, Any]], list[Problem]]:
    """The sound values of each special bid, and the faults of the others."""
    items = () if value is not None and is_none(value) else as_sequence(value)
    if items is None:
        how = ' In TOML: special_bids = [{name = "Moon", points = 24}], or [] for none.'
        return [], [
            fault_of("not_a_list_of_bids", "special_bids", how).to_problem(given=quote(value))
        ]
    bids, problems = [], []
    if len(items) > MOST_SPECIAL_BIDS:
        too_many = fault_of("too_many_special_bids", "special_bids")
        problems.append(too_many.to_problem(found=len(items), expected=MOST_SPECIAL_BIDS))
    for number, item in enumerate(items[:MOST_SPECIAL_BIDS], start=1):
        bid, faults = _read_special_bid(item)
        bids.append(bid)
        problems += (
            in_special_bid(fault, number, bid.get("name")).to_problem() for fault in faults
        )
    return bids, problems


def _read_special_bid(item: object) -> tuple[dict[str, Any], list[Message]]:
    data = attrs.asdict(item, recurse=False) if isinstance(item, SpecialBid) else item
    if not isinstance(data, Mapping):
        return {}, [fault_of("bid_not_a_table", None, given=quote(item))]
    values, faults = _read_fields(data, _SPECIAL_FIELDS)
    given = {*values, *(fault.parts["field"] for fault in faults)}
    for name, field in _SPECIAL_FIELDS.items():
        if name not in given and field.default is attrs.NOTHING:
            faults.append(fault_of("bid_lacks_field", name))
        elif name not in given:
            values[name] = field.default
    return values, faults
