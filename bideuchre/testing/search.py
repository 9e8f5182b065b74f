"""Asking Hypothesis for the smallest game that breaks a law, and then making that game shorter.

Hypothesis shrinks only the plan of a game. It cannot drop a deal that leads to the totals at which
a law fails, so `shortened` does that, by starting from those totals.
"""

import reprlib
import traceback
from collections.abc import Callable, Coroutine, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from itertools import islice
from random import Random
from typing import Any, NamedTuple, TypeAlias

from hypothesis import HealthCheck, Phase, currently_in_test_context, find, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky, NoSuchExample, UnsatisfiedAssumption

from bideuchre import BidEuchreError, Game, InvalidVariant, Pass, Play
from bideuchre.basics.tracebacks import is_users_file, user_traceback
from bideuchre.engine.replay import DealLog, logs_of, replay_states
from bideuchre.events import DealStarted
from bideuchre.rulings.kinds import Settlement
from bideuchre.testing.laws import a_deal_ends
from bideuchre.testing.plans import GamePlan, state_at, states_of_plan

Law: TypeAlias = Callable[[Game], object]

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 300
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 16
_Candidate = tuple[Game, list[DealLog]]


class LawBroken(AssertionError):
    """What `check_variant` raises. Its text reports every law that is broken.

    Args:
        message: The report.

    Attributes:
        law: The function of the first. Your own laws come before the built-in ones.
        game: The smallest game that was found to break it, so `law(game)` fails again. None for a
            built-in law that needs no game.

    Examples:
        >>> from bideuchre.testing import check_variant
        >>> try:
        ...     check_variant("ontario", laws=[lambda game: game.phase != "play"], examples=2)
        ... except LawBroken as broken:
        ...     print(broken.game.phase, broken.law(broken.game))
        play False
    """

    def __init__(self, message: str, law: Callable[..., object], game: Game | None) -> None:
        super().__init__(message)
        self.law, self.game = law, game

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.law, self.game)


class Breach(NamedTuple):
    """A law that is broken.

    Attributes:
        game: The state that breaks it. None if the law needs no game.
        is_crash: A rule raised an error at the next move of that game. The law makes that move.
    """

    law: Callable[..., object]
    why: str
    game: Game | None = None
    is_crash: bool = False


def name_of_law(law: Callable[..., object]) -> str:
    return getattr(law, "__name__", repr(law))


def why_not(law: Callable[..., object], *arguments: object) -> str | None:
    """Why the law fails, or None if it holds. Raises TypeError if it gives no clear answer."""
    try:
        answer = law(*arguments)
    except UnsatisfiedAssumption:
        raise
    except Exception as error:  # Whatever a law trips over is a finding.
        shown = "" if isinstance(error, InvalidVariant) else _local_variables(error)
        return told(error) + shown
    if answer is None or isinstance(answer, bool):
        return "It returned False." if answer is False else None
    if isinstance(answer, Generator | Coroutine):
        answer.close()  # Otherwise Python warns that it was never run.
    raise TypeError(
        f"The law {name_of_law(law)} returned {type(answer).__name__}, which is no verdict. Use "
        "assert, or return True or False. A law cannot yield, and cannot be async."
    )


def told(error: BaseException) -> str:
    if isinstance(error, AssertionError):
        where = traceback.extract_tb(error.__traceback__)[-1]
        return str(error) or f"This failed, at line {where.lineno}: {where.line}"
    shown = user_traceback(error)
    if isinstance(error, InvalidVariant):
        return shown
    summary = f"{type(error).__name__}: {error}"
    return f"{summary}\n{shown}" if shown.startswith("Traceback") else summary


def _local_variables(error: Exception) -> str:
    """Those of the user's own functions, since outside pytest a bare `assert` shows no values."""
    values: dict[str, Any] = {}
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if is_users_file(frame.f_code.co_filename):
            values |= frame.f_locals
    # Names such as "@py_assert1" and ".0" belong to pytest and to comprehensions.
    shown = (name for name in values if name.isidentifier())
    return "".join(f"\n    {name} = {_SHORT.repr(values[name])}" for name in shown)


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


def shortened(breach: Breach, *, may_settle: bool) -> Breach:
    """The same law broken in fewer moves, if that can be done."""
    steps: list[Callable[[Game], Iterator[_Candidate]]] = [_later_starts, _plain_auction]
    steps += [_settled] if may_settle else []
    for candidates in (*steps, _later_starts):
        # A rule that changes its answers can make a game impossible to replay.
        with suppress(BidEuchreError):
            assert breach.game
            found = (_first_failure(breach, *each) for each in candidates(breach.game))
            breach = next(filter(None, found), breach)
    return breach


def _first_failure(breach: Breach, start: Game, logs: list[DealLog]) -> Breach | None:
    with suppress(BidEuchreError):
        states = list(islice(replay_states(start, *logs), 1, None))
        # The move that crashes would only be illegal in an earlier state.
        for state in states[-1:] if breach.is_crash else states:
            with suppress(UnsatisfiedAssumption):
                if (why := why_not(breach.law, state)) and _is_alike(breach, why):
                    return breach._replace(why=why, game=state)
    return None


def _is_alike(breach: Breach, why: str) -> bool:
    return not breach.is_crash or why.partition("\n")[0] == breach.why.partition("\n")[0]


def _later_starts(game: Game) -> Iterator[_Candidate]:
    """The game from each of its deals on, the last first, with the totals or without them."""
    logs = logs_of(game)[1:]
    starts = [game.at(each.ply - 1) for each in game.events(None) if isinstance(each, DealStarted)]
    for place, state in reversed(list(enumerate(starts))):
        scores, played = state.scores, state.deals_played
        for totals, count in dict.fromkeys(((None, 0), (scores, 0), (scores, played))):
            start = Game(
                game.variant, seed=0, dealer=state.to_act, scores=totals, deals_played=count
            )
            yield start, logs[place:]


def _plain_auction(game: Game) -> Iterator[_Candidate]:
    """The game with nothing but passes around the winning bid of its last deal."""
    if not (game.deal and game.deal.contract and game.deal.auction.standing_bid):
        return
    *earlier, last = logs_of(game)
    auction = game.deal.auction
    calls = [
        call if (seat, call) == auction.standing_bid else Pass() for seat, call in auction.history
    ]
    yield game.at(0), [*earlier, last._replace(actions=[*calls, *last.actions[len(calls) :]])]


def _settled(game: Game) -> Iterator[_Candidate]:
    """The game with its last deal settled at the first lead, for the same tricks."""
    if game.deal and len(game.deal.tricks) == game.variant.hand_size:
        *earlier, last = logs_of(game)
        actions = [action for _, action in game.deal.history if not isinstance(action, Play)]
        rulings = [Settlement(game.deal.tricks_won), *last.rulings]
        yield game.at(0), [*earlier, DealLog(last.cards, actions, rulings)]
