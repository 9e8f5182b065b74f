"""A Hypothesis strategy for valid variants, which varies every field."""

from collections.abc import Collection
from math import inf
from typing import Any, TypeVar

import attrs
from hypothesis import strategies as st

from bideuchre import (
    AllPass,
    HouseRule,
    Rank,
    RenegeRuling,
    SpecialBid,
    Suit,
    Ties,
    Trump,
    TrumpNaming,
    TrumpOrder,
    Variant,
    WinBy,
)
from bideuchre.cards.card import new_deck
from bideuchre.house_rules import (
    DefendersMayFold,
    LastTwinWins,
    MayGoAlone,
    MayTakeFewer,
    MinBidIn,
    MultiplyPoints,
    MustHoldTrump,
    MustOpen,
    MustTrump,
    ScoreFloor,
    ShutoutCostsBid,
)
from bideuchre.variant.choices import DealerMayMatch, FirstBidder
from bideuchre.variant.conflicts import exchange_faults
from bideuchre.variant.kinds import Kind, OneOf, Whole

T = TypeVar("T")

# Players and teams. The simplest come first, for shrinking. Four in two teams is repeated so that
# exchanges between partners are drawn often.
_SEATINGS = [(2, 2), (3, 3), (4, 2), (4, 2), (4, 2), (4, 4), (5, 5), (6, 2), (6, 3), (6, 6)]
_SEATINGS += [(7, 7), (8, 2), (8, 4), (8, 8)]
_BID_NAMES = ("Moon", "Alone 2", "7 Alone", "24", "Partner's Best")
_LARGEST_HAND, _LARGEST_NUMBER = 13, 48

_yes_or_no = st.sampled_from((True, False))


def _optional(values: st.SearchStrategy[T]) -> st.SearchStrategy[T | None]:
    return st.none() | values


def _any_of(kind: Kind | None) -> st.SearchStrategy[Any]:
    match kind:
        case OneOf(choices):
            return st.sampled_from(choices)
        case Whole(least, most, optional):
            numbers = st.integers(
                -_LARGEST_NUMBER if least is None else least, most or _LARGEST_NUMBER
            )
            return _optional(numbers) if optional else numbers
    return _yes_or_no


def _free_fields(draw: st.DrawFn, owner: Any, tied: Collection[str]) -> dict[str, Any]:
    """Draw each field that is not `tied` to others, from the range that it is declared with."""
    free = (field for field in attrs.fields(owner) if field.name not in tied)
    return {field.name: draw(_any_of(field.metadata["kind"])) for field in free}


@st.composite
def _variants(
    draw: st.DrawFn, jokers: bool, draws: bool, house_rules: bool, table_rules: bool
) -> Variant:
    fields: dict[str, Any] = {"name": "Generated", "special_bids": [], **draw(_table(jokers))}
    tricks = st.integers(1, fields["hand_size"])
    fields["min_bid"] = draw(tricks)
    fields["max_bid"] = draw(_optional(st.integers(fields["min_bid"], fields["hand_size"])))
    fields["min_no_trump_bid"] = draw(_optional(tricks))
    fields |= draw(_ending())
    fields |= {} if draws else {"ties": Ties.PLAY_ON}
    fields |= _free_fields(draw, Variant, tied=[*fields, "stuck_bid", "house_rules"])
    if fields["all_pass"] is AllPass.DEALER_BIDS:
        fields["first_bidder"] = FirstBidder.DEALER_LEFT
        fields["stuck_bid"] = draw(st.sampled_from([None, *range(1, fields["min_bid"])]))
    if fields["name_trump"] is TrumpNaming.AFTER_AUCTION:
        fields["trump_order"] = TrumpOrder.EQUAL
    if fields["first_bidder"] is FirstBidder.DEALER:
        fields["dealer_may_match"] = DealerMayMatch.NEVER
    numbers = st.integers(fields["min_bid"], fields["max_bid"] or fields["hand_size"])
    belows = draw(st.lists(_optional(numbers), max_size=len(_BID_NAMES)))
    fields["special_bids"] = [
        draw(_special_bid(fields, place, below))
        for place, below in enumerate(sorted(belows, key=lambda below: below or inf))
    ]
    if house_rules:
        # Three rules cannot forbid all four suits, so some bid is always left.
        fields["house_rules"] = draw(st.lists(_built_in_rule(tricks), max_size=3))
        fields["house_rules"] += draw(_declarations(fields))
    if table_rules:
        rules = (MustHoldTrump(), ScoreFloor(lowest=draw(st.integers(-10, 0))))
        fields["house_rules"] = [
            *fields.get("house_rules", ()),
            *(r for r in rules if draw(_yes_or_no)),
        ]
    return Variant(**fields)


def _built_in_rule(tricks: st.SearchStrategy[int]) -> st.SearchStrategy[HouseRule]:
    trumps = st.sampled_from(Trump)
    some_trumps = st.lists(trumps, min_size=1, unique=True)
    return st.one_of(
        st.just(MustTrump()),
        st.just(MustOpen()),
        st.just(LastTwinWins()),
        st.just(ShutoutCostsBid()),
        st.builds(lambda t, n: MinBidIn(trump=t, tricks=n), trumps, tricks),
        st.builds(lambda n, t: MultiplyPoints(times=n, trumps=t), st.integers(2, 3), some_trumps),
    )


@st.composite
def _declarations(draw: st.DrawFn, fields: dict[str, Any]) -> list[HouseRule]:
    rules: list[HouseRule] = []
    if draw(st.booleans()):
        unless = draw(st.lists(st.sampled_from(Trump), max_size=1))
        each, later = draw(st.booleans()), draw(st.booleans())
        rules.append(DefendersMayFold(unless_trump=unless, each=each, after_exchange=later))
    if draw(st.booleans()):
        exchange = draw(_exchange(fields, alone=True))
        rules.append(MayGoAlone(exchange=exchange, times=draw(st.integers(1, 2))))
    if any(special.exchange for special in fields["special_bids"]) and draw(st.booleans()):
        rules.append(MayTakeFewer(fewest=draw(st.integers(0, 1))))
    return rules


def _exchange(fields: dict[str, Any], alone: bool) -> st.SearchStrategy[int]:
    sizes = range(fields["hand_size"] + 1)
    return st.sampled_from([n for n in sizes if not any(exchange_faults(fields, n, alone=alone))])


@st.composite
def _table(draw: st.DrawFn, jokers: bool) -> dict[str, Any]:
    players, teams = draw(st.sampled_from(_SEATINGS))
    others = st.sampled_from([rank for rank in reversed(Rank) if rank is not Rank.JACK])
    ranks = [Rank.JACK, *draw(st.lists(others, unique=True, min_size=players > len(Suit)))]
    copies = draw(st.integers(1, 4))
    joker = int(jokers and draw(st.booleans()))
    deck = len(new_deck(tuple(ranks), copies, joker))
    hand_size = draw(st.integers(1, min(deck // players, _LARGEST_HAND)))
    return {
        "players": players,
        "teams": teams,
        "ranks": ranks,
        "copies": copies,
        "jokers": joker,
        "hand_size": hand_size,
        "kitty_size": draw(st.integers(0, min(deck - players * hand_size, 5))),
        "packet": draw(st.integers(1, hand_size + 1)),
        **({"allow_high": False, "allow_low": False} if joker else {}),
        **({"renege_ruling": RenegeRuling.LOSE_DEAL} if teams > 2 else {}),
    }


@st.composite
def _special_bid(
    draw: st.DrawFn, fields: dict[str, Any], place: int, below: int | None
) -> SpecialBid:
    name, hand_size, alone = _BID_NAMES[place], fields["hand_size"], draw(_yes_or_no)
    bid: dict[str, Any] = {
        "name": name,
        "tricks": draw(_optional(st.integers(1, hand_size))),
        "also_called": draw(st.sampled_from([(), (f"Old {name}",)])),
        "alone": alone,
        "exchange": draw(_exchange(fields, alone)),
        "over_previous": place > 0 and draw(st.booleans()),
        "below": below,
    }
    return SpecialBid(**bid, **_free_fields(draw, SpecialBid, tied=bid))


@st.composite
def _ending(draw: st.DrawFn) -> dict[str, Any]:
    win_by = draw(st.sampled_from(WinBy))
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
        "win_by": win_by,
    }


def variants(
    *,
    jokers: bool = False,
    draws: bool = False,
    house_rules: bool = False,
    table_rules: bool = False,
) -> st.SearchStrategy[Variant]:
    """Any valid variant. A failing example shrinks towards two players with one card each.

    Args:
        jokers: Let some have the joker, which has no `rank` or `suit`.
        draws: Let some end in a draw, which leaves a game over with no `winning_team`.
        house_rules: Let some have built-in house rules, which the solver may refuse.
        table_rules: Let some have built-in rules that see the cards or the totals. An `Auction`
            may refuse those, and a `Deal` or a `Scorer` needs the totals.

    Examples:
        >>> from hypothesis import find
        >>> find(variants(), lambda variant: variant.kitty_size > 0).kitty_size
        1
    """
    return _variants(jokers, draws, house_rules, table_rules)
