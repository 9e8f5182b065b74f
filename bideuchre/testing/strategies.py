"""Hypothesis strategies that reach the rare paths, and shrink to small cases.

Each takes a variant, a preset's name or a strategy for variants. With none, it draws any valid
variant.
"""

from typing import TypeAlias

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
from bideuchre.analysis.steering import Pick, State, as_game, goals
from bideuchre.basics.words import listed
from bideuchre.rules.deck import deal_out
from bideuchre.rules.ladder import ladder_of
from bideuchre.testing.any_variant import variants
from bideuchre.testing.sample_games import some_deal, some_game, some_moment, state_at

__all__ = ["cards", "contracts", "deals", "dealt_cards", "games", "hands", "tricks", "variants"]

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


def _seats(variant: Variant) -> st.SearchStrategy[int]:
    return st.integers(0, variant.players - 1)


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
        return Contract.parse(rules, bid, maker=draw(_seats(rules)))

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
        *_, over = some_deal(_picks(draw), draw(_rules(variant)), Phase.PLAY)
        assume(over.tricks)  # The defenders may have folded.
        found = draw(st.sampled_from(over.tricks))
        state = Trick(
            found.variant, trump=found.trump, leader=found.leader, sitting_out=found.sitting_out
        )
        for card in found.cards[: None if complete else draw(st.integers(0, len(found.cards)))]:
            state = state.play(card, hand=None)
        return state

    return trick()


def _picks(draw: st.DrawFn) -> Pick:
    return lambda count: draw(st.integers(0, count - 1))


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
        states = some_deal(pick := _picks(draw), draw(variants_), wanted)
        return _noted(state_at(some_moment(pick), states, wanted))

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
        return _noted(some_game(_picks(draw), draw(variants_), wanted, rulings))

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
        game = self._state
        if isinstance(game, Deal):
            *_, game = as_game(game)
        return str(Record.from_game(game))
