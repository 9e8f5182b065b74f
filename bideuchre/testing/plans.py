"""Plans for games, which Hypothesis draws and shrinks, and playing them out.

A plan says what to aim at, such as a bid, a ruling or some totals, and always gives the same game.
The choices here make the edges likely, because that is where rules go wrong.

Hypothesis draws each plan as one string of bytes, with a byte for each choice. If the choices are
drawn one by one, it makes five of every six examples by changing one choice in the example before,
and those find little that is new. A lower byte is a simpler choice, so a plan still shrinks well.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from math import inf
from operator import call, methodcaller
from typing import Any, NamedTuple, TypeVar

from hypothesis import strategies as st

from bideuchre.analysis.steering import MOST_ACTIONS, Recipe, goals, next_action, script
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.terms import defenders_of
from bideuchre.cards.trump import Trump
from bideuchre.engine.game import Game
from bideuchre.moves.actions import Phase
from bideuchre.problems import BidEuchreError, IllegalAction
from bideuchre.records.parsed import minus
from bideuchre.scoring.outcome import Standing
from bideuchre.scoring.scorer import Scorer, ending_after
from bideuchre.variant.facts import most_calls
from bideuchre.variant.rule_data import values_of
from bideuchre.variant.variant import Variant

T = TypeVar("T")

_MOST_DEALS = 3
_ANY_RULING = ("settle", "renege", "renege", "renege", "claim", "concede", "misdeal", "resign")
_AT_THE_FIRST_LEAD = ("settle",) * 7 + ("renege", "renege", "concede")
_AT_ANY_TIME = ("misdeal", "resign")

# It is given a move and a game, and makes that move. So a caller can tell which move raised.
_Mover = Callable[[Callable[[Game], Any], Game], Any]


class RulingPlan(NamedTuple):
    """How the table cuts a deal short.

    Attributes:
        kind: The `type` of a `Ruling`.
        when: How far into the deal it is first tried, in percent.
        tricks: For a settlement, the makers' tricks.
        over_the_bid: If not None, the makers take so many more than they need, and not `tricks`.
            A renege then waits until they have those.
        share: The percentage of the other tricks that goes to one defending team.
    """

    kind: str
    seat: int
    when: int
    tricks: int
    over_the_bid: int | None
    share: int


class DealPlan(NamedTuple):
    recipe: Recipe
    ruling: RulingPlan | None
    adjustments: tuple[tuple[int, int], ...]  # Each is a team and its points.


class TotalsPlan(NamedTuple):
    totals: tuple[int, ...]
    are_after: bool  # These are to be the totals after the first deal, and not before it.
    deals_played: int


class Moment(NamedTuple):
    """Which state of a deal to take. Each number is wrapped round to fit."""

    phase: int
    place: int


class GamePlan(NamedTuple):
    variant: Variant
    dealer: int
    totals: TotalsPlan | None
    deals: list[DealPlan]
    moment: Moment


class _Choices:
    """Reads a byte for each choice."""

    def __init__(self, data: bytes) -> None:
        self._bytes, self.count = iter(data), 0

    def below(self, count: int) -> int:
        self.count += 1
        return next(self._bytes, 0) * count // 256

    def one_of(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def near_zero(self, reach: int) -> int:
        return self.one_of((1, -1)) * self.below(reach + 1)


def _drawn(plan: Callable[[_Choices], T]) -> st.SearchStrategy[T]:
    """Every plan of one kind makes the same number of choices, even if it ignores some."""
    plan(trial := _Choices(b""))
    data = st.binary(min_size=trial.count, max_size=trial.count)
    return data.map(lambda data: plan(_Choices(data)))


def _recipe(
    choose: _Choices, variant: Variant, phase: Phase | None, stacking: Sequence[int]
) -> Recipe:
    aims = goals(variant, phase)
    # The special bids are listed again, or the many numbers would crowd them out.
    specials = [rung for rung in aims if rung and rung.special]
    again = len(aims) // 2 // len(specials) if specials else 0
    return Recipe(
        goal=choose.one_of([*aims, *specials * again]),
        wait=choose.below(most_calls(variant) or 2 * variant.players),
        trump=choose.below(len(Trump)),
        stacked=choose.one_of(stacking),
        seed=choose.below(256) * 256 + choose.below(256),
    )


def _ruling(choose: _Choices, variant: Variant, kinds: Sequence[str]) -> RulingPlan:
    size = variant.hand_size
    return RulingPlan(
        kind=choose.one_of(kinds),
        seat=choose.below(variant.players),
        when=choose.below(100),
        tricks=choose.one_of((0, size, choose.below(size + 1), choose.below(size + 1))),
        over_the_bid=choose.one_of((None, None, None, 0, 0, -1, -1, 1)),
        share=choose.one_of((0, 50, 100, choose.below(100))),
    )


def numbers_in_rules(variant: Variant) -> list[int]:
    """Each whole number in a house rule's settings, since the rule probably turns on it."""
    values = (value for rule in variant.house_rules for value in values_of(rule).values())
    items = (item for value in values for item in (value if type(value) is tuple else [value]))
    return [item for item in items if type(item) is int]


def _totals(choose: _Choices, variant: Variant) -> TotalsPlan:
    """One team is on or near a total that matters. Each other is too, or is some way from it."""
    settings = numbers_in_rules(variant)
    targets = [n for n in (variant.target, variant.outright_target, variant.losing_score) if n]
    marks = [*targets * 4, 0, *settings, *(-n for n in settings)]

    def near(marks: Sequence[int]) -> int:
        return choose.one_of(marks) + choose.one_of((0, choose.near_zero(1), choose.near_zero(12)))

    totals = [first := near(marks)]
    for _ in range(1, variant.teams):
        # People like round numbers, so those are the likeliest gaps for a rule to turn on.
        round_gap = choose.one_of([*range(10, 55, 5), *settings * 4]) + choose.near_zero(1)
        gaps = (0, choose.near_zero(3), choose.near_zero(8), round_gap, choose.below(100))
        totals.append(choose.one_of((*(first - gap for gap in gaps), near(marks))))
    turn, limit = choose.below(variant.teams), variant.deal_limit or inf
    # The first deal of the game is then the one before such a count, that one, or one after it.
    counts = [n + step for n in (*settings, variant.deal_limit) if n for step in (-2, -1, 0, 1)]
    aimed = choose.one_of([0, *(count for count in counts if 0 < count < limit)])
    played = (0, aimed, aimed, choose.below(20), choose.below(100))
    return TotalsPlan(
        totals=(*totals[turn:], *totals[:turn]),
        are_after=choose.one_of((False, True, True)),
        deals_played=choose.one_of([count if count < limit else 0 for count in played]),
    )


def whole_games(
    variant: Variant, phase: Phase | None = None, *, rulings: bool
) -> st.SearchStrategy[GamePlan]:
    """A few deals, played card by card unless a ruling cuts one short."""

    def deal(choose: _Choices) -> DealPlan:
        recipe = _recipe(choose, variant, phase, stacking=(0, 0, 0, 1, 1, 2))
        if not rulings:
            return DealPlan(recipe, None, ())
        ruling = choose.one_of((None, _ruling(choose, variant, _ANY_RULING)))
        points = choose.below(variant.teams), choose.one_of((2, -2, 40, -40))
        return DealPlan(recipe, ruling, (points,) * choose.one_of((0, 0, 0, 0, 0, 1, 1, 2)))

    def game(choose: _Choices) -> GamePlan:
        count, dealer = 1 + choose.below(_MOST_DEALS), choose.below(variant.players)
        is_near_the_end = choose.one_of((phase is Phase.OVER, True))
        totals, deals = _totals(choose, variant), [deal(choose) for _ in range(_MOST_DEALS)]
        moment = Moment(choose.below(len(Phase)), choose.below(256))
        return GamePlan(variant, dealer, totals if is_near_the_end else None, deals[:count], moment)

    return _drawn(game)


def endings(variant: Variant) -> st.SearchStrategy[GamePlan]:
    """One deal near the end of a game. It is decided at the first lead, which costs little."""

    def game(choose: _Choices) -> GamePlan:
        recipe = _recipe(choose, variant, None, stacking=(0,))
        deal = DealPlan(recipe, _ruling(choose, variant, _AT_THE_FIRST_LEAD)._replace(when=0), ())
        dealer, the_end = choose.below(variant.players), Moment(-1, -1)
        return GamePlan(variant, dealer, _totals(choose, variant), [deal], the_end)

    return _drawn(game)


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
