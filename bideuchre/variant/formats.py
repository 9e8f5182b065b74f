"""Which format a stored variant needs. An older format never gains a field or a choice.

Format 2 added fields and choices to format 1, and format 3 added `house_rules`.
"""

from collections.abc import Mapping
from typing import Any

from attrs import fields_dict

from bideuchre.basics.values import as_sequence
from bideuchre.variant.action_text import as_number
from bideuchre.variant.fields import Rules, SpecialBid

_FORMAT_1_CHOICES = {
    "auction_style": ("once", "until_passed", "open"),
    "name_trump": ("with_bid", "after_auction"),
    "all_pass": ("redeal", "dealer_bids"),
    "exchange_order": ("blind", "receive_first", "give_first"),
    "first_lead": ("maker", "dealer_left"),
    "makers_score": ("bid", "tricks"),
    "defenders_score": ("always", "when_set", "never"),
    "win_by": ("crossing_with_bid", "points", "making_bid", "making_or_setting"),
    "both_over": ("higher", "makers"),
}
FORMAT_1_FIELDS = (
    *("name", "players", "teams", "ranks", "copies", "hand_size", "kitty_size", "packet"),
    *("min_bid", "max_bid", "min_no_trump_bid", "allow_high", "allow_low", "special_bids"),
    *("kitty_changes_trump", "set_penalty", "target", "outright_target", "losing_score"),
    *("deal_limit", *_FORMAT_1_CHOICES),
)
FORMAT_1_BID_FIELDS = (
    *("name", "points", "penalty", "tricks"),
    *("alone", "exchange", "allow_no_trump", "over_previous"),
)


def format_for(rules: Rules) -> int:
    """The oldest format of saves and records that can hold these rules."""
    if rules.house_rules:
        return 3
    fits = (
        _has_only(rules, FORMAT_1_FIELDS)
        and all(getattr(rules, name) in old for name, old in _FORMAT_1_CHOICES.items())
        and all(_has_only(bid, FORMAT_1_BID_FIELDS) for bid in rules.special_bids)
        and not any(as_number(bid.name) for bid in rules.special_bids)
    )
    return 1 if fits else 2


def _has_only(value: Rules | SpecialBid, names: tuple[str, ...]) -> bool:
    later = (field for name, field in fields_dict(type(value)).items() if name not in names)
    return all(getattr(value, field.name) == field.default for field in later)


def in_format(data: Mapping[str, Any], version: int) -> dict[str, Any]:
    """A variant's dict without the fields of later formats, which an older release would refuse."""
    if version > 1:
        return {name: data[name] for name in data if name != "house_rules" or version > 2}
    bids = [{name: bid[name] for name in FORMAT_1_BID_FIELDS} for bid in data["special_bids"]]
    return {name: data[name] for name in data if name in FORMAT_1_FIELDS} | {"special_bids": bids}


def unknown_fields(data: Mapping[Any, object]) -> list[object]:
    """The keys of a stored variant and of its special bids that this release has no field for."""
    unknown = [key for key in data if key not in fields_dict(Rules)]
    for bid in as_sequence(data.get("special_bids")) or ():
        if isinstance(bid, Mapping):
            unknown += (key for key in bid if key not in fields_dict(SpecialBid))
    return unknown
