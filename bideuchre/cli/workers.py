"""Processes to work in, which never outlast the command."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import click

from bideuchre.cli.plugins import LOADED, run_plugin

T = TypeVar("T")

_MOST_ON_WINDOWS = 61  # A process pool there cannot wait on more.

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 256), default=1, help="Processes to play in."
)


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
