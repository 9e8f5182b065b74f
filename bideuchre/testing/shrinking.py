"""Making a failing game shorter, move by move.

Hypothesis shrinks only the plan of a game. It cannot drop a deal that leads to the totals at which
a law fails, so that is done here, by starting from those totals.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from hypothesis.errors import UnsatisfiedAssumption

from bideuchre import BidEuchreError, Game, Pass, Phase
from bideuchre.engine.replay import DealLog, logs_of, replay_states
from bideuchre.events import DealStarted
from bideuchre.rulings.kinds import Settlement
from bideuchre.testing.failures import Breach, why_not

_Candidate = tuple[Game, list[DealLog]]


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
        actions = [action for _, action in game.deal.history if action.phase is not Phase.PLAY]
        rulings = [Settlement(game.deal.tricks_won), *last.rulings]
        yield game.at(0), [*earlier, DealLog(last.cards, actions, rulings)]
