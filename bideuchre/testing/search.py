"""Asking Hypothesis for the smallest game that breaks a law."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from random import Random

from hypothesis import HealthCheck, Phase, currently_in_test_context, find, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky, NoSuchExample, UnsatisfiedAssumption

from bideuchre import Game
from bideuchre.testing.failures import Breach, Law, told, why_not
from bideuchre.testing.laws import a_deal_ends
from bideuchre.testing.plans import GamePlan
from bideuchre.testing.playing import state_at, states_of_plan
from bideuchre.testing.shrinking import shortened


class Search:
    """Tries games on laws, and remembers what it has tried and found.

    Args:
        at_every_state: The user's own laws.
        is_erratic: Whether a rule has been seen to change its answers. Games cannot then be played
            again or shrunk, and every law fails for that one cause, so the search stops.
        may_settle: Whether a failing game may be made shorter by a ruling.
    """

    def __init__(
        self, at_every_state: Sequence[Law], is_erratic: Callable[[], object], *, may_settle: bool
    ) -> None:
        self._at_every_state, self._is_erratic = at_every_state, is_erratic
        self._may_settle = may_settle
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
            self._has_stopped |= breach.is_crash  # Other games would meet the same error.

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
            if breach is None or (found and not _is_the_same_law(breach, found[0])):
                return False
            if not found and self._is_erratic():
                self._has_stopped = True
                return False
            found.append(breach)
            return True

        def search() -> None:
            try:
                find(plans, is_a_breach, settings=options, random=Random(count))
            except (NoSuchExample, Flaky):
                pass  # A law that changes its answers is flaky. The breach that it gave stands.
            except TypeError as no_verdict:
                raise TypeError(*no_verdict.args) from None  # Hypothesis added its plan to it.
            if found and found[-1].game and Phase.shrink in options.phases:
                # A law may call `assume`, which works only while Hypothesis is running.
                with suppress(NoSuchExample):
                    find(st.none(), shorten, settings=options)

        def shorten(_: None) -> bool:
            found.append(shortened(found[-1], may_settle=self._may_settle))
            return False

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
        moves: list[tuple[Callable[[Game], object], Game]] = []

        def make(move: Callable[[Game], object], game: Game) -> object:
            moves.append((move, game))
            after = move(game)
            moves.pop()
            return after

        try:
            states = list(states_of_plan(plan, make))
        except Exception as error:  # Whatever a rule raises is a finding.
            law, game = (_crash_law(moves[0][0]), moves[0][1]) if moves else (a_deal_ends, None)
            yield Breach(law, told(error), game, is_crash=True)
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


def _is_the_same_law(one: Breach, other: Breach) -> bool:
    return one.law is other.law or (one.is_crash and other.is_crash)


def _crash_law(move: Callable[[Game], object]) -> Law:
    def a_deal_ends(game: Game) -> None:
        move(game)

    return a_deal_ends
