"""The commands `simulate` and `compare`, and worker processes that never outlast them."""

import json
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice
from typing import Any, TypeVar

import click

import bideuchre
from bideuchre import Variant
from bideuchre.analysis.simulation import CAUTION, side_by_side
from bideuchre.basics.words import table
from bideuchre.bots import Bot
from bideuchre.cli.inputs import (
    BOT,
    HOW_TO_NAME,
    LOADED,
    VARIANT,
    run_plugin,
    say_what_search_lacks,
)
from bideuchre.cli.terminal import progress_bar, say

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # A process pool there cannot wait on more.

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, help="Processes to play in."
)
_COUNT = click.IntRange(1, 10**9)


class _Pool(ProcessPoolExecutor):
    def map(self, fn: Callable[..., T], *iterables: Iterable[Any], **_: Any) -> Iterator[T]:
        """This never cancels a task, because Python 3.11 fails on that once a worker is killed."""
        futures = [self.submit(fn, *each) for each in zip(*iterables, strict=True)]
        return (future.result() for future in futures)


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """A pool of processes, or None for one job, which the command then does itself."""
    if jobs == 1:
        yield None
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    pool = _Pool(jobs, initializer=_serve_the_command, initargs=(dict(LOADED),))
    try:
        yield pool
    except BaseException:
        # Shutting down alone would wait for the work in hand, which may be a game without end.
        for process in multiprocessing.active_children():
            process.terminate()
        raise
    finally:
        pool.shutdown()


def _serve_the_command(plugins: dict[str, str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to answer.
    threading.Thread(target=_leave_with_the_command, daemon=True).start()
    for name, path in plugins.items():
        run_plugin(name, path)


def _leave_with_the_command() -> None:
    """Exit when the parent process ends, since a parent that is killed cannot tell its workers."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


@click.command(context_settings={"show_default": True}, epilog=HOW_TO_NAME)
@click.argument("variants", nargs=-1, required=True, type=VARIANT, metavar="VARIANT...")
@click.option("--games", type=_COUNT, default=200, help="Games of each variant.")
@click.option("--max-deals", type=_COUNT, default=200, help="Stop a game that lasts longer.")
@click.option("--seed", default="0", help="The same seed gives the same figures.")
@click.option(
    "--bots", type=BOT, multiple=True, help="One for all, or repeat it by team or by seat."
)
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each variant.")
def simulate(
    variants: tuple[Variant, ...],
    games: int,
    max_deals: int,
    seed: str,
    bots: tuple[Bot, ...],
    jobs: int,
    as_json: bool,
) -> None:
    """See how variants play, by games between bots."""
    for variant in variants:
        if len(bots) not in (0, 1, variant.teams, variant.players):
            raise click.UsageError(
                f"Give --bots once, or for each seat or each of {variant.teams} teams."
            )
    say_what_search_lacks(bots, *variants)
    with workers(jobs) as pool, progress_bar(games * len(variants)) as bar:
        results = [
            bideuchre.simulate(
                variant,
                games=games,
                bots=[*islice(cycle(bots), variant.players)] or None,
                max_deals=max_deals,
                seed=seed,
                executor=pool,
                progress=bar,
            )
            for variant in variants
        ]
    if as_json:
        for result in results:
            click.echo(json.dumps(result.to_dict()))
        return
    for line in table(side_by_side(results), left=99):
        say(line)
    say(CAUTION)


@click.command(context_settings={"show_default": True}, epilog=HOW_TO_NAME)
@click.argument("variant", type=VARIANT)
@click.argument("first", type=BOT)
@click.argument("second", type=BOT, default="heuristic")
@click.option("--deals", type=click.IntRange(2, 10**9), default=400, help="Different deals.")
@click.option("--seed", default="0", help="The same seed gives the same figures.")
@jobs_option
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def compare(
    variant: Variant, first: Bot, second: Bot, deals: int, seed: str, jobs: int, as_json: bool
) -> None:
    """Measure the lead of the FIRST bot over the SECOND, which is heuristic unless you name it.

    Each deal is played once with the first bot on each team.
    """
    say_what_search_lacks((first, second), variant)
    with workers(jobs) as pool, progress_bar(deals) as bar:
        found = bideuchre.compare(
            variant, first, second, deals=deals, seed=seed, executor=pool, progress=bar
        )
    if as_json:
        click.echo(json.dumps(found.to_dict()))
        return
    say(f"{type(first).__name__} against {type(second).__name__}, on {deals} deals of {variant}")
    for line in str(found).splitlines():
        say(line)
