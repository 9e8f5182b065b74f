"""Building a deal or a game at some moment from a short run of small numbers, which shrink well."""

from collections.abc import Callable
from contextlib import suppress

from bideuchre import Deal, Game, IllegalAction, Phase, Variant
from bideuchre.analysis.steering import Pick, State, follow, one_of, recipe_for, script
from bideuchre.rules.early_ends import with_the_rest_to

_MOST_DEALS, _DEALS_TO_FINISH = 3, 10
_MOST_STATES = 208  # No phase has more actions than the largest deck has cards.


def some_deal(pick: Pick, variant: Variant, phase: Phase | None) -> list[Deal]:
    """Each state of a deal that passes through the phase."""
    dealer = pick(variant.players)
    planned = script(recipe_for(pick, variant, phase), variant, dealer)
    return list(follow(planned, Deal(variant, *planned.cards, dealer=dealer)))


def some_game(
    pick: Pick,
    variant: Variant,
    phase: Phase | None,
    rulings: bool = False,
    on_state: Callable[[Game], object] = lambda game: None,
) -> Game | None:
    """A game of a few deals. None if this one never comes to the phase.

    `on_state` is told of each state on the way, so that a caller has the last one if a rule raises.
    """
    moment = some_moment(pick)
    game = _new_game(pick, variant, near_the_end=phase is Phase.OVER)
    for _ in range(_DEALS_TO_FINISH if phase is Phase.OVER else 1 + pick(_MOST_DEALS)):
        assert game.to_act is not None
        on_state(game)
        planned = script(recipe_for(pick, variant, phase), variant, game.to_act)
        states = []
        for state in follow(planned, game.deal_cards(*planned.cards)):
            on_state(state)
            states.append(state)
        states = _with_rulings(pick, states) if rulings else states
        if (game := states[-1]).phase is not Phase.DEAL:
            break
    return state_at(moment, states, phase)


def _with_rulings(pick: Pick, states: list[Game]) -> list[Game]:
    """The states of a deal, perhaps cut short by the table, and perhaps adjusted afterwards."""
    rules, kind, seat = states[0].variant, pick(7), pick(states[0].variant.players)
    rule: Callable[[Game], Game] = [
        lambda game: game,
        lambda game: game.claim(game.to_act or 0),
        lambda game: game.concede(seat),
        lambda game: game.settle(
            with_the_rest_to(rules, rules.team_of(seat), game.deals[-1].tricks_won)
        ),
        lambda game: game.rule_renege(seat),
        Game.misdeal,
        lambda game: game.resign(seat),
    ][kind]
    for place in range(pick(_MOST_STATES) % len(states), len(states) if kind else 0):
        with suppress(IllegalAction):
            states = [*states[: place + 1], rule(states[place])]
            break
    for _ in range(pick(3)):
        points = [0] * rules.teams
        points[pick(rules.teams)] = one_of(pick, (2, -2, 40, -40))
        with suppress(IllegalAction):
            states.append(states[-1].adjust(points))
    return states


def _new_game(pick: Pick, rules: Variant, near_the_end: bool) -> Game:
    scores, deals_played = [0] * rules.teams, 0
    if near_the_end or pick(2):
        marks = [(mark, -1) for mark in (rules.target, rules.outright_target) if mark]
        marks += [(rules.losing_score, 1), (0, 1)] if rules.losing_score else [(0, 1)]
        for team in range(rules.teams):
            mark, side = one_of(pick, marks)
            scores[team] = mark + side * (1 + pick(rules.hand_size))
        if rules.deal_limit and (rules.target is None or pick(2)):
            deals_played = rules.deal_limit - 1
    dealer = pick(rules.players)
    return Game(rules, seed=0, dealer=dealer, scores=scores, deals_played=deals_played)


def some_moment(pick: Pick) -> tuple[int, int]:
    return pick(len(Phase)), pick(_MOST_STATES)


def state_at(moment: tuple[int, int], states: list[State], phase: Phase | None) -> State | None:
    # The phase is chosen first, or the many cards played would crowd out the few calls.
    phases = [phase] if phase else list(dict.fromkeys(state.phase for state in states))
    chosen = [state for state in states if state.phase is phases[moment[0] % len(phases)]]
    return chosen[moment[1] % len(chosen)] if chosen else None
