"""The games that `check_variant` tries, and how it shrinks a failing one.

They are made from seeds, and not by Hypothesis. Hypothesis mixes in constants from whatever code
has been imported, so it would try different games in each program.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from attrs import frozen

from bideuchre import Game, Variant
from bideuchre.analysis.steering import as_game
from bideuchre.cards.shuffle import draw
from bideuchre.testing.sample_games import some_game

_MOST_TRIES = 400


@frozen
class Case:
    """A game, and the numbers that it was made from.

    Attributes:
        crash: The error that stopped the game from being played. `game` is then its last state.
    """

    game: Game
    picks: tuple[int, ...] = ()
    rulings: bool = False
    crash: Exception | None = None

    @classmethod
    def of_seed(cls, variant: Variant, seed: int, rulings: bool) -> Case:
        return cls.of_numbers(variant, draw(str(seed), "case", 64), rulings)

    @classmethod
    def of_numbers(cls, variant: Variant, numbers: Iterable[int], rulings: bool) -> Case:
        source, picks, states = iter(numbers), [], deque[Game](maxlen=1)

        def pick(count: int) -> int:
            picks.append(next(source, 0) % count)
            return picks[-1]

        try:
            game = some_game(pick, variant, None, rulings, states.append)
        except Exception as error:  # Whatever a rule raises is a finding.
            return cls(states.pop(), tuple(picks), rulings, error)
        assert game
        return cls(game, tuple(picks), rulings)


def smallest(case: Case, why: str, why_not: Callable[[Case], str | None]) -> tuple[Game, str]:
    """Shrink a game that breaks a law, and return it with the reason why it does.

    First each of the numbers that it was made from is lowered, and then its deals are tried alone.
    """
    tries = iter(range(_MOST_TRIES))
    while True:
        lower = (simpler for simpler, _ in zip(_simpler(case), tries, strict=False))
        found = next(((it, reason) for it in lower if (reason := why_not(it))), None)
        if found is None:
            break
        case, why = found
    alone = ((game, reason) for game in single_deals(case.game) if (reason := why_not(Case(game))))
    return next(alone, (case.game, why))


def _simpler(case: Case) -> Iterator[Case]:
    game, picks = case.game, case.picks
    for place, number in enumerate(picks):
        for lower in sorted({0, 1, 2, 3, number // 2} if number else ()):
            if lower < number:
                numbers = (*picks[:place], lower, *picks[place + 1 :])
                yield Case.of_numbers(game.variant, numbers, case.rulings)


def single_deals(game: Game) -> Iterator[Game]:
    """Each state of each deal, as a game of that deal alone: cases that shrinking can miss."""
    with suppress(Exception):  # Whatever fault is being reported may strike here too.
        for deal in game.deals:
            yield from as_game(deal)
