"""A parallel map and sum, which runs many games on an executor, reports progress and can stop."""

from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from contextlib import closing

from bideuchre.basics.words import quote
from bideuchre.problems import unreadable

# An executor's map submits all that it is given at once, so it is given this many at a time.
_BATCH = 1000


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
