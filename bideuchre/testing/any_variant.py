"""Valid variants over every field."""

from enum import StrEnum
from typing import Any, TypeVar

from hypothesis import strategies as st

from bideuchre import (
    AllPass,
    AuctionStyle,
    BothOver,
    DefendersScore,
    ExchangeOrder,
    FirstLead,
    MakersScore,
    Rank,
    SpecialBid,
    Suit,
    TrumpNaming,
    Variant,
    WinBy,
)

T = TypeVar("T")

_CHOICES: dict[str, type[StrEnum]] = {
    "auction_style": AuctionStyle,
    "name_trump": TrumpNaming,
    "all_pass": AllPass,
    "exchange_order": ExchangeOrder,
    "first_lead": FirstLead,
    "makers_score": MakersScore,
    "defenders_score": DefendersScore,
    "win_by": WinBy,
    "both_over": BothOver,
}
# Simplest first, for shrinking, and with partners often enough to reach the exchange.
_SEATINGS = [(2, 2), (3, 3), (4, 2), (4, 2), (4, 2), (4, 4), (5, 5), (6, 2), (6, 3), (6, 6)]
_SEATINGS += [(7, 7), (8, 2), (8, 4), (8, 8)]
_BID_NAMES = ("Moon", "Alone 2", "7 Alone", "Big Pepper", "Partner's Best")
_LARGEST_HAND = 13

_yes_or_no = st.sampled_from((True, False))


def _optional(values: st.SearchStrategy[T]) -> st.SearchStrategy[T | None]:
    return st.none() | values


@st.composite
def _variants(draw: st.DrawFn) -> Variant:
    fields: dict[str, Any] = {
        name: draw(st.sampled_from(choices)) for name, choices in _CHOICES.items()
    }
    for flag in ("allow_high", "allow_low", "kitty_changes_trump"):
        fields[flag] = draw(_yes_or_no)
    fields |= draw(_table())
    tricks = st.integers(1, fields["hand_size"])
    fields["min_bid"] = draw(tricks)
    fields["max_bid"] = draw(_optional(st.integers(fields["min_bid"], fields["hand_size"])))
    fields["min_no_trump_bid"] = draw(_optional(tricks))
    fields["set_penalty"] = draw(_optional(st.integers(0, 12)))
    fields["special_bids"] = [
        draw(_special_bid(fields, name, is_first=place == 0))
        for place, name in enumerate(_BID_NAMES[: draw(st.integers(0, len(_BID_NAMES)))])
    ]
    return Variant(name="Generated", **fields, **draw(_ending(fields["win_by"])))


@st.composite
def _table(draw: st.DrawFn) -> dict[str, Any]:
    players, teams = draw(st.sampled_from(_SEATINGS))
    others = st.sampled_from([rank for rank in reversed(Rank) if rank is not Rank.JACK])
    ranks = [Rank.JACK, *draw(st.lists(others, unique=True, min_size=players > len(Suit)))]
    copies = draw(st.integers(1, 4))
    deck = len(Suit) * len(ranks) * copies
    hand_size = draw(st.integers(1, min(deck // players, _LARGEST_HAND)))
    return {
        "players": players,
        "teams": teams,
        "ranks": ranks,
        "copies": copies,
        "hand_size": hand_size,
        "kitty_size": draw(st.integers(0, min(deck - players * hand_size, 5))),
        "packet": draw(st.integers(1, hand_size + 1)),
    }


@st.composite
def _special_bid(draw: st.DrawFn, fields: dict[str, Any], name: str, is_first: bool) -> SpecialBid:
    partners, hand_size = fields["players"] // fields["teams"] - 1, fields["hand_size"]
    alone = draw(_yes_or_no)
    may_exchange = partners == 1 or (
        partners > 1 and alone and fields["exchange_order"] is not ExchangeOrder.GIVE_FIRST
    )
    return SpecialBid(
        name=name,
        points=draw(st.integers(1, 48)),
        penalty=draw(_optional(st.integers(0, 48))),
        tricks=draw(_optional(st.integers(1, hand_size))),
        alone=alone,
        exchange=draw(st.integers(0, hand_size // partners)) if may_exchange else 0,
        allow_no_trump=draw(_yes_or_no),
        over_previous=not is_first and draw(st.booleans()),
    )


@st.composite
def _ending(draw: st.DrawFn, win_by: WinBy) -> dict[str, Any]:
    deal_limit = draw(_optional(st.integers(1, 8)))
    targets = st.integers(1, 60)
    target = draw(targets | st.none() if deal_limit else targets)
    outright = None
    if target and (win_by is WinBy.CROSSING_WITH_BID or draw(st.booleans())):
        outright = target + draw(st.integers(1, 12))
    return {
        "target": target,
        "outright_target": outright,
        "deal_limit": deal_limit,
        "losing_score": draw(_optional(st.integers(-60, -1))),
    }


def variants() -> st.SearchStrategy[Variant]:
    """Valid variants over every field. They shrink to two players with one card each."""
    return _variants()
