"""Asking Hypothesis for the smallest game that breaks a law, and reporting it."""

import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from random import Random
from typing import NamedTuple, TypeAlias

from hypothesis import HealthCheck, Phase, currently_in_test_context, find, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky, NoSuchExample, UnsatisfiedAssumption

from bideuchre import BidEuchreError, Game, InvalidVariant, Record
from bideuchre.basics.tracebacks import user_traceback
from bideuchre.testing.plans import GamePlan
from bideuchre.testing.playing import state_at, states_of_plan

Law: TypeAlias = Callable[[Game], object]


class Breach(NamedTuple):
    """A law that a game breaks.

    Attributes:
        law: None if a rule raised an error, so that the game could not go on.
        game: The state that breaks it, or the last before the error. None if there is none.
    """

    law: Law | None
    why: str
    game: Game | None


class Search:
    """Tries games on laws, and remembers what it has tried and found.

    Args:
        at_every_state: The user's own laws.
        is_erratic: Whether a rule has been seen to change its answers. Games cannot then be played
            again or shrunk, and every law fails for that one cause, so the search stops.
    """

    def __init__(self, at_every_state: Sequence[Law], is_erratic: Callable[[], object]) -> None:
        self._at_every_state, self._is_erratic = at_every_state, is_erratic
        self._has_stopped = False
        self.breaches: list[Breach] = []
        self.games = self.states = self.endings = 0
        self.applied: set[int] = set()  # The ids of the laws whose `assume` has been true.

    def run(
        self,
        plans: st.SearchStrategy[GamePlan],
        count: int,
        at_one_state: Sequence[Law],
        *,
        own: bool,
    ) -> None:
        """Try so many plans. The laws `at_one_state` get only the moment that each plan names."""
        at_every_state = self._at_every_state if own else ()
        while count and not self._has_stopped:
            broken = [breach.law for breach in self.breaches]
            laws = (
                [law for law in some if law not in broken]
                for some in (at_every_state, at_one_state)
            )
            if not (breach := self._smallest(plans, count, *laws)):
                return
            self.breaches.append(breach)
            self._has_stopped |= breach.law is None  # Other games would meet the same error.

    def _smallest(
        self, plans: st.SearchStrategy[GamePlan], count: int, everywhere: list[Law], once: list[Law]
    ) -> Breach | None:
        found: list[Breach] = []

        def is_a_breach(plan: GamePlan) -> bool:
            if self._has_stopped:
                return False
            # While Hypothesis shrinks a plan, only the law that it first broke is tried.
            laws = (
                [law for law in some if not found or law is found[0].law]
                for some in (everywhere, once)
            )
            breach = next(self._breaches_in(plan, *laws), None)
            if breach is None or (found and breach.law is not found[0].law):
                return False
            if not found and self._is_erratic():
                self._has_stopped = True
                return False
            found.append(breach)
            return True

        def search() -> None:
            # A law that changes its answers is flaky. The breach that it gave still stands.
            with suppress(NoSuchExample, Flaky):
                find(plans, is_a_breach, settings=options, random=Random(count))

        options = settings(
            max_examples=count,
            database=None,
            deadline=None,
            phases=[Phase.generate, *({Phase.shrink} & set(settings().phases))],
            suppress_health_check=list(HealthCheck),
        )
        if currently_in_test_context():  # Hypothesis cannot run inside itself in one thread.
            with ThreadPoolExecutor(1) as pool:
                pool.submit(copy_context().run, search).result()
        else:
            search()
        return found[-1] if found else None

    def _breaches_in(
        self, plan: GamePlan, everywhere: list[Law], once: list[Law]
    ) -> Iterator[Breach]:
        states = list[Game]()
        try:
            states.extend(states_of_plan(plan))
        except Exception as error:  # Whatever a rule raises is a finding.
            yield Breach(None, told(error), states[-1] if states else None)
            return
        if everywhere or not self._at_every_state:
            self.games, self.states = self.games + 1, self.states + len(states)
            self.endings += states[-1].is_over
        chosen = state_at(plan.moment, states)
        for state in states:
            for law in everywhere + once if state is chosen else everywhere:
                with suppress(UnsatisfiedAssumption):
                    why = why_not(law, state)
                    self.applied.add(id(law))
                    if why:
                        yield Breach(law, why, state)


def why_not(law: Callable[..., object], *arguments: object) -> str | None:
    try:
        answer = law(*arguments)
        return None if answer is None or answer else f"It returned {answer!r}."
    except UnsatisfiedAssumption:
        raise
    except Exception as error:  # Whatever a law trips over is a finding.
        return told(error)


def told(error: Exception) -> str:
    if isinstance(error, AssertionError):
        where = traceback.extract_tb(error.__traceback__)[-1]
        return str(error) or f"This failed, at line {where.lineno}: {where.line}"
    shown = user_traceback(error)
    if isinstance(error, InvalidVariant):
        return shown
    summary = f"{type(error).__name__}: {error}"
    return f"{summary}\n{shown}" if shown.startswith("Traceback") else summary


def smallest_case(breach: Breach) -> str:
    """The game as a record, to append to the report."""
    # A rule that changes its answers can make a game impossible to replay.
    with suppress(BidEuchreError):
        if breach.game:
            opening = "The" if breach.law else "That happened at the next move of this game. The"
            return f"\n{opening} smallest case found:\n\n{Record.from_game(breach.game)}"
    return ""
