"""From a base and some changes to checked rules, with every fault listed."""

from collections.abc import Mapping
from typing import Any

import attrs

from bideuchre.basics.problems import Code, InvalidVariant, Problem
from bideuchre.basics.values import in_order
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.variant.conflicts import conflicts
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.kinds import Unfit, is_none

_MODIFIED = " (modified)"
_MOST_SPECIAL_BIDS = 20
_FIELDS = attrs.fields_dict(Rules)
_SPECIAL_FIELDS = attrs.fields_dict(SpecialBid)

# What people reach for, where spelling alone would suggest nothing or the opposite.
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
}

STANDARD_VALUES: Mapping[str, Any] = {
    name: kind.read(field.default) if (kind := field.metadata["kind"]) else field.default
    for name, field in _FIELDS.items()
}


def modified_name(name: str) -> str:
    return name.removesuffix(_MODIFIED) + _MODIFIED


def fault(field: str | None, message: str) -> Problem:
    return Problem(Code.INVALID_VARIANT, message, field=field)


def read_rules(base: Mapping[str, Any], changes: Mapping[Any, object]) -> dict[str, Any]:
    """The value of every field after the changes. Raises InvalidVariant."""
    given, faults = _read_fields(changes, _FIELDS, "a variant")
    named = {fold(key) for key in changes if isinstance(key, str)}
    inherited = {name: value for name, value in base.items() if name not in named}
    if given.get("target", True) is None and "outright_target" in inherited:
        inherited["outright_target"] = None  # It is a higher target, so it goes with the target.
    values = inherited | given
    bids, bid_faults = _read_special_bids(values.pop("special_bids", ()))
    faults += [("special_bids", message) for message in bid_faults]
    faults += conflicts(values, bids, set(inherited), base["name"])
    if faults:
        raise InvalidVariant(*(fault(name, message) for name, message in faults))
    values["special_bids"] = tuple(SpecialBid(**bid) for bid in bids)
    if "name" in inherited and values != base:
        values["name"] = modified_name(base["name"])
    return values


def faults_of_any_base(changes: Mapping[Any, object]) -> tuple[Problem, ...]:
    """What is wrong with the changes themselves, for when their base is not known."""
    try:
        read_rules({"name": ""}, changes)
    except InvalidVariant as error:
        return error.problems
    return ()


def _read_fields(
    data: Mapping[Any, object], fields: Mapping[str, "attrs.Attribute[Any]"], owner: str
) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    """The values that are sound, and a fault for each of the others."""
    values, faults, seen = {}, [], set()
    for key, value in data.items():
        name = fold(key) if isinstance(key, str) else quote(key)
        if name not in fields:
            meant = _ALSO_CALLED.get(name) if fields is _FIELDS else None
            hint = did_you_mean(meant or key, fields) or f" The fields are {listed(fields)}."
            faults.append((name, f"{quote(key)} is not a field of {owner}.{hint}"))
            continue
        if name in seen:
            faults.append((name, f"{name} is given twice. Keep one."))
        seen.add(name)
        kind = fields[name].metadata["kind"]
        try:
            values[name] = kind.read(value) if kind else value
        except Unfit as hint:
            faults.append((name, f"{name} must be {kind.wants}, not {quote(value)}.{hint}"))
    return values, faults


def _read_special_bids(value: object) -> tuple[list[dict[str, Any]], list[str]]:
    """The sound values of each special bid, and a message for each fault."""
    items = () if value is not None and is_none(value) else in_order(value)
    if items is None:
        return [], [
            f"special_bids must be a list, not {quote(value)}. "
            'In TOML: special_bids = [{name = "Moon", points = 24}], or [] for none.'
        ]
    bids, faults = [], []
    if len(items) > _MOST_SPECIAL_BIDS:
        faults.append(f"There are {len(items)} special bids. Keep {_MOST_SPECIAL_BIDS} at most.")
    for number, item in enumerate(items[:_MOST_SPECIAL_BIDS], start=1):
        bid, messages = _read_special_bid(item)
        bids.append(bid)
        label = quote(bid["name"]) if "name" in bid else number
        faults += [f"Special bid {label}: {message}" for message in messages]
    return bids, faults


def _read_special_bid(item: object) -> tuple[dict[str, Any], list[str]]:
    data = attrs.asdict(item, recurse=False) if isinstance(item, SpecialBid) else item
    if not isinstance(data, Mapping):
        return {}, [f"it must have a name and points, but is {quote(item)}."]
    values, faults = _read_fields(data, _SPECIAL_FIELDS, "a special bid")
    messages = [message for _, message in faults]
    for name, field in _SPECIAL_FIELDS.items():
        if name in values or name in dict(faults):
            continue
        if field.default is attrs.NOTHING:
            messages.append(f"{name} is missing. Add it.")
        else:
            values[name] = field.default
    return values, messages
