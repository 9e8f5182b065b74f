"""Hypothesis strategies that reach the rare paths, and shrink to small cases.

Each takes a variant, a preset's name or a strategy for variants. With none, it draws any valid
variant.
"""

from typing import TypeAlias, TypeVar

from hypothesis import assume, note, reject
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument

from bideuchre import (
    Card,
    Contract,
    Deal,
    DealtCards,
    Deck,
    Game,
    Phase,
    Record,
    Trick,
    Variant,
    presets,
)
from bideuchre.analysis.steering import goals
from bideuchre.basics.values import evolve_unchecked
from bideuchre.basics.words import listed
from bideuchre.bidding.ladder import ladder_of
from bideuchre.dealing.deck import deal_out
from bideuchre.testing.any_variant import variants
from bideuchre.testing.plans import GamePlan, state_at, states_of_plan, whole_games

__all__ = ["cards", "contracts", "deals", "dealt_cards", "games", "hands", "tricks", "variants"]

State = TypeVar("State", Deal, Game)

_TIMES_TO_FINISH = 6  # How often the same deals are repeated, in the hope that the game ends.

_Rules: TypeAlias = Variant | str | st.SearchStrategy[Variant] | None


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
    variant: _Rules = None,
    *,
    phase: Phase | str | None = None,
    rulings: bool = False,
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
