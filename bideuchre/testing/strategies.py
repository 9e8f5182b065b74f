"""Hypothesis strategies that reach the rare paths, and shrink to small cases.

Each takes a variant, a preset's name or a strategy for variants. With none, it draws any valid
variant.
"""

from collections.abc import Collection
from math import inf
from typing import Any, TypeAlias, TypeVar

import attrs
from hypothesis import assume, note, reject
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from bideuchre import (
    AllPass,
    Card,
    Contract,
    Deal,
    DealtCards,
    Deck,
    Game,
    HouseRule,
    Phase,
    Rank,
    Record,
    RenegeRuling,
    SpecialBid,
    Suit,
    Ties,
    Trick,
    Trump,
    TrumpNaming,
    TrumpOrder,
    Variant,
    WinBy,
    presets,
)
from bideuchre.analysis.steering import goals
from bideuchre.basics.values import evolve_unchecked
from bideuchre.basics.words import listed
from bideuchre.bidding.ladder import ladder_of
from bideuchre.cards.card import new_deck
from bideuchre.dealing.deck import deal_out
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
from bideuchre.testing.plans import GamePlan, state_at, states_of_plan, whole_games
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
__all__ = ["cards", "contracts", "deals", "dealt_cards", "games", "hands", "tricks", "variants"]

State = TypeVar("State", Deal, Game)

_TIMES_TO_FINISH = 6  # How often the same deals are repeated, in the hope that the game ends.

_Rules: TypeAlias = Variant | str | st.SearchStrategy[Variant] | None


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


def _rules(variant: _Rules, phase: Phase | None = None) -> st.SearchStrategy[Variant]:
    if variant is None or isinstance(variant, st.SearchStrategy):
        any_variant = variants(house_rules=phase is Phase.DECLARE)
        return (any_variant if variant is None else variant).filter(lambda v: goals(v, phase))
    rules = presets.get(variant)
    if not goals(rules, phase):
        raise InvalidArgument(f"No deal of {rules} has the phase {phase}.")
    return st.just(rules)


def _phase(phase: Phase | str | None, allowed: list[Phase]) -> Phase | None:
    if phase is not None and phase not in allowed:
        raise InvalidArgument(f"phase must be {listed(allowed, 'or')}, not {phase!r}.")
    return None if phase is None else Phase(phase)


def cards(variant: _Rules = None) -> st.SearchStrategy[Card]:
    """A card of the variant's deck.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.

    Examples:
        >>> from hypothesis import find
        >>> find(cards("ontario"), lambda card: card.suit.is_red).suit.is_red
        True
    """
    return _rules(variant).flatmap(lambda rules: st.sampled_from(tuple(Deck(rules))))


def dealt_cards(variant: _Rules = None) -> st.SearchStrategy[DealtCards]:
    """Hands and a kitty that could have been dealt.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.

    Examples:
        >>> from hypothesis import find
        >>> len(find(dealt_cards("kitty"), lambda dealt: True).kitty)
        4
    """

    def deal(rules: Variant) -> st.SearchStrategy[DealtCards]:
        orders = st.permutations(Deck(rules))
        return orders.map(lambda order: deal_out(rules, tuple(order), dealer=0))

    return _rules(variant).flatmap(deal)


def hands(variant: _Rules = None) -> st.SearchStrategy[tuple[Card, ...]]:
    """One hand as dealt.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.

    Examples:
        >>> from hypothesis import find
        >>> len(find(hands("ontario"), lambda hand: True))
        8
    """
    return dealt_cards(variant).map(lambda dealt: dealt.hands[1])


def contracts(variant: _Rules = None) -> st.SearchStrategy[Contract]:
    """Any bid with a trump that it allows, for any maker.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.

    Examples:
        >>> from hypothesis import find
        >>> print(find(contracts("ontario"), lambda contract: contract.special))
        Alone 2 clubs
    """

    @st.composite
    def contract(draw: st.DrawFn) -> Contract:
        rules = draw(_rules(variant))
        rung = draw(st.sampled_from(ladder_of(rules).rungs))
        bid = rung.bid(draw(st.sampled_from(rung.trumps)))
        return Contract.parse(rules, bid, maker=draw(st.integers(0, rules.players - 1)))

    return contract()


def tricks(variant: _Rules = None, *, complete: bool = False) -> st.SearchStrategy[Trick]:
    """A trick from real play.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.
        complete: Draw only complete tricks. Otherwise they have any number of cards.

    Examples:
        >>> from hypothesis import find
        >>> find(tricks("ontario", complete=True), lambda trick: True).is_over
        True
    """

    @st.composite
    def trick(draw: st.DrawFn) -> Trick:
        over = _states(draw, draw(_rules(variant)), Phase.PLAY)[1][-1].deals[-1]
        assume(over.tricks)  # The defenders may have folded.
        found = draw(st.sampled_from(over.tricks))
        count = None if complete else draw(st.integers(0, len(found.cards)))
        return evolve_unchecked(found, cards=tuple(found.cards[:count]))

    return trick()


def _states(draw: st.DrawFn, variant: Variant, phase: Phase | None) -> tuple[GamePlan, list[Game]]:
    """A plan for a game of one deal, and its states."""
    plan = draw(whole_games(variant, phase, rulings=False))
    plan = plan._replace(totals=None, deals=plan.deals[:1])
    return plan, list(states_of_plan(plan))


def deals(variant: _Rules = None, *, phase: Phase | str | None = None) -> st.SearchStrategy[Deal]:
    """A deal at any moment.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.
        phase: Draw only deals that are in this phase.

    Raises:
        InvalidArgument: No deal of the variant has that phase.

    Examples:
        >>> from hypothesis import find
        >>> str(find(deals("kitty", phase="discard"), lambda deal: True).phase)
        'discard'
    """
    wanted = _phase(phase, [phase for phase in Phase if phase is not Phase.DEAL])
    variants_ = _rules(variant, wanted)

    @st.composite
    def deal(draw: st.DrawFn) -> Deal:
        # A deal is over whether or not its game is.
        plan, states = _states(draw, draw(variants_), None if wanted is Phase.OVER else wanted)
        game = states[-1] if wanted is Phase.OVER else state_at(plan.moment, states, wanted)
        return _noted(game and game.deal)

    return deal()


def games(
    variant: _Rules = None, *, phase: Phase | str | None = None, rulings: bool = False
) -> st.SearchStrategy[Game]:
    """A game of a few deals, at any moment. Many start near the end, so every ending is reached.

    Args:
        variant: The rules, a preset's name, or a strategy for variants. The default is any variant.
        phase: Draw only games that are in this phase.
        rulings: Let some have claims, misdeals and other rulings. A resignation can draw a game.

    Raises:
        InvalidArgument: No game of the variant has that phase.

    Examples:
        >>> from hypothesis import find
        >>> find(games("ontario", phase="over"), lambda game: True).is_over
        True
    """
    wanted = _phase(phase, list(Phase))
    variants_ = _rules(variant, wanted)

    @st.composite
    def game(draw: st.DrawFn) -> Game:
        plan = draw(whole_games(draw(variants_), wanted, rulings=rulings))
        if wanted is Phase.OVER:
            plan = plan._replace(deals=plan.deals * _TIMES_TO_FINISH)
        return _noted(state_at(plan.moment, list(states_of_plan(plan)), wanted))

    return game()


def _noted(state: State | None) -> State:
    if state is None:
        reject()
    note(_AsRecord(state))
    return state


class _AsRecord:
    """Shows a failing example as a record, since its repr hides the cards. It is built lazily."""

    def __init__(self, state: Deal | Game) -> None:
        self._state = state

    def __repr__(self) -> str:
        return str(Record.parse(self._state))
