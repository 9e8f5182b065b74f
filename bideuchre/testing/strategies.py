"""Hypothesis strategies that reach the rare paths, and shrink to small cases.

Each takes a variant, a preset's name or a strategy for variants. With none, it draws any valid
variant.
"""

from typing import TypeAlias

from hypothesis import assume, note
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
    Scorer,
    Trick,
    Variant,
    presets,
)
from bideuchre.basics.words import listed
from bideuchre.rules.ladder import ladder_of
from bideuchre.testing.any_variant import variants
from bideuchre.testing.steering import State, as_game, follow, goals, plan, recipes

__all__ = ["cards", "contracts", "deals", "dealt_cards", "games", "hands", "tricks", "variants"]

_Rules: TypeAlias = Variant | str | st.SearchStrategy[Variant] | None
_MOST_DEALS, _DEALS_TO_FINISH = 3, 10
_moments = st.tuples(st.integers(0, len(Phase) - 1), st.integers(0, 207))


def _rules(variant: _Rules, phase: Phase | None = None) -> st.SearchStrategy[Variant]:
    if variant is None or isinstance(variant, st.SearchStrategy):
        return (variants() if variant is None else variant).filter(lambda v: goals(v, phase))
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
    """A card of the variant's deck."""
    return _rules(variant).flatmap(lambda rules: st.sampled_from(tuple(Deck(rules))))


def dealt_cards(variant: _Rules = None) -> st.SearchStrategy[DealtCards]:
    """Hands and a kitty that could have been dealt."""

    def deal(rules: Variant) -> st.SearchStrategy[DealtCards]:
        orders = st.permutations(Deck(rules))
        return orders.map(lambda order: Deck(rules)._stacked(tuple(order)).deal(dealer=0))

    return _rules(variant).flatmap(deal)


def hands(variant: _Rules = None) -> st.SearchStrategy[tuple[Card, ...]]:
    """One hand as dealt."""
    return dealt_cards(variant).map(lambda dealt: dealt.hands[1])


def contracts(variant: _Rules = None) -> st.SearchStrategy[Contract]:
    """Any bid with a trump that it allows, for any maker."""

    @st.composite
    def contract(draw: st.DrawFn) -> Contract:
        rules = draw(_rules(variant))
        rung = draw(st.sampled_from(ladder_of(rules).rungs))
        bid = rung.bid(draw(st.sampled_from(rung.trumps)))
        return Contract.parse(rules, bid, maker=draw(_seats(rules)))

    return contract()


def tricks(variant: _Rules = None, *, complete: bool = False) -> st.SearchStrategy[Trick]:
    """A trick from real play, with any number of cards, or with `complete` all of them."""

    @st.composite
    def trick(draw: st.DrawFn) -> Trick:
        found = draw(st.sampled_from(draw(_deal_histories(variant, Phase.PLAY, None))[-1].tricks))
        state = Trick(
            found.variant, trump=found.trump, leader=found.leader, sitting_out=found.sitting_out
        )
        for card in found.cards[: None if complete else draw(st.integers(0, len(found.cards)))]:
            state = state.play(card)
        return state

    return trick()


@st.composite
def _deal_histories(
    draw: st.DrawFn, variant: _Rules, phase: Phase | None, scorer: type[Scorer] | None
) -> list[Deal]:
    rules = draw(_rules(variant, phase))
    dealer = draw(_seats(rules))
    planned = plan(draw(recipes(rules, phase)), rules, dealer)
    return follow(planned, Deal(rules, *planned.cards, dealer=dealer, scorer=scorer))


def deals(
    variant: _Rules = None, *, phase: Phase | str | None = None, scorer: type[Scorer] | None = None
) -> st.SearchStrategy[Deal]:
    """A deal at any moment, or at a moment in the given `phase`."""
    wanted = _phase(phase, [phase for phase in Phase if phase is not Phase.DEAL])
    histories = _deal_histories(_rules(variant, wanted), wanted, scorer)
    return st.builds(_one_in_phase, histories, st.just(wanted), _moments)


def games(
    variant: _Rules = None, *, phase: Phase | str | None = None, scorer: type[Scorer] | None = None
) -> st.SearchStrategy[Game]:
    """A game of a few deals at any moment, or at a moment in the given `phase`.

    Many start from totals near an ending, so that every ending is reached.
    """
    wanted = _phase(phase, list(Phase))
    variants_ = _rules(variant, wanted)

    @st.composite
    def game(draw: st.DrawFn) -> Game:
        rules, moment = draw(variants_), draw(_moments)
        state = draw(_new_games(rules, scorer, near_the_end=wanted is Phase.OVER))
        least, most = (_DEALS_TO_FINISH,) * 2 if wanted is Phase.OVER else (1, _MOST_DEALS)
        for recipe in draw(st.lists(recipes(rules, wanted), min_size=least, max_size=most)):
            assert state.to_act is not None
            planned = plan(recipe, rules, state.to_act)
            states = follow(planned, state.deal_cards(*planned.cards))
            if (state := states[-1]).phase is not Phase.DEAL:
                break
        return _one_in_phase(states, wanted, moment)

    return game()


@st.composite
def _new_games(
    draw: st.DrawFn, rules: Variant, scorer: type[Scorer] | None, near_the_end: bool
) -> Game:
    scores, deals_played = [0] * rules.teams, 0
    if near_the_end or draw(st.booleans()):
        gap = st.integers(1, rules.hand_size)
        marks = [gap.map(mark.__sub__) for mark in (rules.target, rules.outright_target) if mark]
        marks += [gap.map(rules.losing_score.__add__)] if rules.losing_score else []
        scores = [draw(st.one_of(*marks, gap)) for _ in scores]
        if rules.deal_limit and (rules.target is None or draw(st.booleans())):
            deals_played = rules.deal_limit - 1
    dealer = draw(_seats(rules))
    return Game(
        rules, seed=0, dealer=dealer, scores=scores, deals_played=deals_played, scorer=scorer
    )


def _one_in_phase(states: list[State], phase: Phase | None, moment: tuple[int, int]) -> State:
    # The phase is chosen first, or the many cards played would crowd out the few calls.
    phases = [phase] if phase else list(dict.fromkeys(state.phase for state in states))
    chosen = [state for state in states if state.phase is phases[moment[0] % len(phases)]]
    assume(chosen)
    state = chosen[moment[1] % len(chosen)]
    note(_AsRecord(state))
    return state


class _AsRecord:
    """Shows the cards of a failing example, which its repr hides. Written only if it is shown."""

    def __init__(self, state: Deal | Game) -> None:
        self._state = state

    def __repr__(self) -> str:
        game = self._state
        if isinstance(game, Deal):
            *_, game = as_game(game)
        return str(Record.from_game(game))
