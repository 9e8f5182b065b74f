"""Which fields a stored variant has. Format 1 is frozen: it never gains a field or a choice."""

from collections.abc import Mapping
from typing import Any

from attrs import fields_dict

from bideuchre.basics.values import in_order
from bideuchre.variant.fields import Rules, SpecialBid

FORMAT_1_FIELDS = (
    *("name", "players", "teams", "ranks", "copies", "hand_size", "kitty_size", "packet"),
    *("auction_style", "min_bid", "max_bid", "min_no_trump_bid", "allow_high", "allow_low"),
    *("name_trump", "all_pass", "special_bids", "kitty_changes_trump", "exchange_order"),
    *("first_lead", "makers_score", "set_penalty", "defenders_score", "target", "win_by"),
    *("outright_target", "both_over", "losing_score", "deal_limit"),
)


def unknown_fields(data: Mapping[Any, object]) -> list[object]:
    """The keys of a stored variant and of its special bids that this release has no field for."""
    unknown = [key for key in data if key not in fields_dict(Rules)]
    for bid in in_order(data.get("special_bids")) or ():
        if isinstance(bid, Mapping):
            unknown += (key for key in bid if key not in fields_dict(SpecialBid))
    return unknown
