"""Asking Hypothesis for the smallest game that breaks a law, and then making that game shorter.

Hypothesis shrinks only the plan of a game. It cannot drop a deal that leads to the totals at which
a law fails, so `shortened` does that, by starting from those totals.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from itertools import islice
from random import Random

from hypothesis import HealthCheck, Phase, currently_in_test_context, find, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky, NoSuchExample, UnsatisfiedAssumption

from bideuchre import BidEuchreError, Game, Pass, Play
from bideuchre.engine.replay import DealLog, logs_of, replay_states
from bideuchre.events import DealStarted
from bideuchre.rulings.kinds import Settlement
from bideuchre.testing.failures import Breach, Law, told, why_not
from bideuchre.testing.laws import a_deal_ends
from bideuchre.testing.plans import GamePlan, state_at, states_of_plan

_Candidate = tuple[Game, list[DealLog]]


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
