"""Plans for deals and games: the small values that Hypothesis draws and shrinks.

A plan says what to aim at, such as a bid, a ruling or some totals. `playing` turns it into a game.
The choices here make the edges likely, because that is where rules go wrong.

Hypothesis draws each plan as one string of bytes, with a byte for each choice. If the choices are
drawn one by one, it makes five of every six examples by changing one choice in the example before,
and those find little that is new. A lower byte is a simpler choice, so a plan still shrinks well.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple, TypeVar

from hypothesis import strategies as st

from bideuchre import Phase, Trump, Variant
from bideuchre.analysis.steering import Recipe, goals
from bideuchre.variant.facts import most_calls
from bideuchre.variant.rule_data import values_of

T = TypeVar("T")

_MOST_DEALS = 3
_ANY_RULING = ("settle", "renege", "renege", "renege", "claim", "concede", "misdeal", "resign")
_AT_THE_FIRST_LEAD = ("settle",) * 7 + ("renege", "renege", "concede")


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
