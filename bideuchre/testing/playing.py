"""Playing out a plan. The same plan always gives the same states."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from operator import call, methodcaller
from typing import Any

from bideuchre import (
    BidEuchreError,
    Contract,
    Game,
    IllegalAction,
    Phase,
    Scorer,
    Standing,
    Variant,
)
from bideuchre.analysis.steering import MOST_ACTIONS, next_action, script
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.terms import defenders_of
from bideuchre.records.parsed import minus
from bideuchre.scoring.scorer import ending_after
from bideuchre.testing.plans import DealPlan, GamePlan, Moment, RulingPlan, TotalsPlan

_AT_ANY_TIME = ("misdeal", "resign")

# It is given a move and a game, and makes that move. So a caller can tell which move raised.
_Mover = Callable[[Callable[[Game], Any], Game], Any]


def states_of_plan(plan: GamePlan, make: _Mover = call) -> Iterator[Game]:
    """Each state of the game, from its first dealing on."""
    game = _new_game(plan)
    for deal in plan.deals:
        if game.phase is not Phase.DEAL:  # The game is over, or a fault has left it stuck.
            return
        for game in _states_of_deal(game, deal, make):  # noqa: B020
            yield game


def state_at(moment: Moment, states: list[Game], phase: Phase | None = None) -> Game | None:
    """One of the states of the last deal. None if it never comes to the phase."""
    states = [state for state in states if state.deal_number == states[-1].deal_number]
    # The phase is chosen first, or the many cards played would crowd out the few calls.
    phases = [phase] if phase else list(dict.fromkeys(state.phase for state in states))
    chosen = [state for state in states if state.phase is phases[moment.phase % len(phases)]]
    return chosen[moment.place % len(chosen)] if chosen else None


def _states_of_deal(game: Game, plan: DealPlan, make: _Mover = call) -> Iterator[Game]:
    assert game.to_act is not None
    ruling, planned = plan.ruling, script(plan.recipe, game.variant, game.to_act)
    game = make(methodcaller("deal_cards", *planned.cards), game)
    for _ in range(MOST_ACTIONS):
        yield game
        if ruling and _is_due(game, ruling) and (ruled := make(partial(_ruled, ruling), game)):
            yield (game := ruled)
            break
        if not (game.deal and game.deal.legal_actions()):
            break
        game = make(methodcaller("apply", next_action(planned, game.deal)), game)
    for team, points in plan.adjustments:
        if ruled := make(partial(_adjusted, team, points), game):
            yield (game := ruled)


def _is_due(game: Game, ruling: RulingPlan) -> bool:
    deal, size = game.deals[-1], game.variant.hand_size
    if ruling.kind in _AT_ANY_TIME:  # These come early, so as to fall in each phase.
        return len(deal.history) >= ruling.when // 4
    if not (deal.contract and deal.trick):
        return False
    if ruling.when and ruling.kind == "renege" and ruling.over_the_bid is not None:
        taken = deal.tricks_won[game.variant.team_of(deal.contract.maker)]
        return (
            taken >= deal.contract.tricks + ruling.over_the_bid or sum(deal.tricks_won) == size - 1
        )
    seats = game.variant.players - len(deal.sitting_out)
    played = sum(deal.tricks_won) * seats + len(deal.trick.cards)
    return played >= size * seats * ruling.when // 100


def _ruled(ruling: RulingPlan, game: Game) -> Game | None:
    """The game after the ruling, or None if it cannot be made now."""
    if ruling.kind in ("concede", "renege") and ruling.seat in game.deals[-1].sitting_out:
        ruling = ruling._replace(seat=game.to_act or 0)
    with suppress(IllegalAction):
        match ruling.kind:
            case "claim":
                return game.claim(game.to_act or 0)
            case "concede" if game.view(ruling.seat).can_concede:
                return game.concede(ruling.seat)
            case "renege":
                return game.rule_renege(ruling.seat)
            case "misdeal":
                return game.misdeal()
            case "resign":
                return game.resign(ruling.seat)
            case _:
                return game.settle(_settled_tricks(game, ruling))
    return None


def _adjusted(team: int, points: int, game: Game) -> Game | None:
    with suppress(IllegalAction):
        return game.adjust([points * (each == team) for each in range(game.variant.teams)])
    return None


def _settled_tricks(game: Game, ruling: RulingPlan) -> list[int]:
    """The result that is nearest to the plan, given the tricks that are taken already."""
    variant, deal = game.variant, game.deals[-1]
    assert deal.contract
    tricks, makers = list(deal.tricks_won), variant.team_of(deal.contract.maker)
    wanted = ruling.tricks
    if ruling.over_the_bid is not None:
        wanted = deal.contract.tricks + ruling.over_the_bid
    left = variant.hand_size - sum(tricks)
    tricks[makers] += min(max(wanted - tricks[makers], 0), left)
    first, *others = defenders_of(variant, deal.contract)
    tricks[first] += (variant.hand_size - sum(tricks)) * ruling.share // 100
    for team in islice(cycle(others or [first]), variant.hand_size - sum(tricks)):
        tricks[team] += 1
    return tricks


def _new_game(plan: GamePlan) -> Game:
    game = Game(plan.variant, seed=0, dealer=plan.dealer)
    if plan.totals is None:
        return game
    points = game.scores
    if plan.totals.are_after:
        with suppress(BidEuchreError):  # A faulty rule will raise again in the real game.
            points = deque(_states_of_deal(game, plan.deals[0]), maxlen=1).pop().scores
    played = plan.totals.deals_played
    starts = _starts(plan.variant, plan.totals, points)
    scores = next((each for each in starts if _could_go_on(plan.variant, each, played)), None)
    if scores is None:
        return game
    return Game(plan.variant, seed=0, dealer=plan.dealer, scores=scores, deals_played=played)


def _starts(
    variant: Variant, plan: TotalsPlan, points: tuple[int, ...]
) -> Iterator[tuple[int, ...]]:
    """Totals to start from, with those that keep most of the plan first."""
    totals = plan.totals
    for turn in range(len(totals)):
        yield minus(totals[turn:] + totals[:turn], points)
    ceiling = (variant.target or variant.outright_target or max(totals) + 1) - 1
    floor = (variant.losing_score or min(totals) - 1) + 1
    yield tuple(min(max(total, floor), ceiling) for total in totals)


def _could_go_on(variant: Variant, scores: tuple[int, ...], deals_played: int) -> bool:
    """Whether some deal could leave these totals without ending the game.

    A law may assume that a game in progress has not been won, so no game starts from other totals.
    """
    scorer, rung = Scorer(variant), ladder_of(variant).rungs[0]
    for makers in range(variant.teams):
        contract = Contract.parse(variant, rung.bid(rung.trumps[0]), maker=makers)
        for taken in (contract.tricks, contract.tricks - 1):
            tricks = [0] * variant.teams
            tricks[makers], tricks[makers - 1] = taken, variant.hand_size - taken
            with suppress(BidEuchreError):
                played = max(deals_played, 1)
                score = scorer.score(contract, tricks, scores=scores, deals_played=played - 1)
                before = minus(scores, score.points)
                standing = Standing(
                    scores=scores, before=before, outcome=score, deals_played=played
                )
                if ending_after(scorer, standing) is None:
                    return True
    return False
