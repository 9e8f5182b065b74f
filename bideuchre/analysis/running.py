"""Running many games between bots on an executor, with progress reports and a way to stop."""

from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from contextlib import closing

from bideuchre.basics.words import quote
from bideuchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.moves.actions import Action
from bideuchre.problems import unreadable

# An executor's map submits all that it is given at once, so it is given this many at a time.
_BATCH = 1000
_OUR_BOTS = (HeuristicBot, RandomBot, SearchBot)


def add_up(
    work: Callable[[int], Counter[object]],
    count: int,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Counter[object]:
    """The sum of `work(0)`, `work(1)` and so on. Any error cancels all that has not begun."""
    if executor is not None and not hasattr(executor, "map"):
        raise unreadable(f"executor must be an Executor, not {quote(executor)}.", "executor")
    if hasattr(executor, "get_executor"):  # A Dask client has a `map` too, but of another kind.
        message = "A Dask Client is not an Executor. Pass executor=client.get_executor()."
        raise unreadable(message, "executor")
    if progress is not None and not callable(progress):
        raise unreadable(f"progress must be a function, not {quote(progress)}.", "progress")

    def results() -> Generator[Counter[object], None, None]:
        for start in range(0, count, _BATCH):
            yield from (executor.map if executor else map)(
                work, range(count)[start : start + _BATCH]
            )

    total: Counter[object] = Counter()
    with closing(results()) as tallies:
        for tally in tallies:
            total.update(tally)
            if progress:
                progress(1)
    return total


def ask(bot: Bot, state: Deal | Game) -> Action:
    """The bot's choice for the seat to act.

    A third of all moves are forced, and our own bots need no view for those. Any other bot is
    always asked, because it may keep notes on what it sees.
    """
    actions = state.legal_actions()
    if len(actions) == 1 and type(bot) in _OUR_BOTS:
        return actions[0]
    return bot.choose(state.view(state.to_act))
