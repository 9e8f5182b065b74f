"""Ending with a one-line message when a command fails. Status 1 is kept for a broken rule."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from bideuchre import InvalidDeal, InvalidVariant
from bideuchre.basics.tracebacks import user_traceback
from bideuchre.basics.words import printable
from bideuchre.problems import IllegalAction

_FAILED, _INTERRUPTED = 2, 130


class Commands(click.Group):
    """Click would turn a broken pipe and Ctrl-C into status 1, so each stage is guarded."""

    def main(self, *args: Any, **options: Any) -> Any:
        sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
        if sys.stdout is None:
            fail("standard output is closed")
        with _failing_plainly():
            return super().main(*args, **options)

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        with _failing_plainly():
            return super().make_context(*args, **options)

    def invoke(self, ctx: click.Context) -> Any:
        with _failing_plainly():
            return super().invoke(ctx)


@contextmanager
def _failing_plainly() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        fail("interrupted", _INTERRUPTED)
    except OSError as error:
        fail(f"{error.filename or 'input or output failed'}: {error.strerror or error}")
    except UnicodeError as error:
        fail(f"the terminal's encoding does not fit this text: {error}")
    except IllegalAction as error:  # A person's illegal move is handled earlier.
        fail(f"a bot made a move that is not allowed. {str(error).removesuffix('.')}")
    except InvalidVariant as error:  # A house rule has turned out to be faulty.
        fail_with_traceback(error, "the game cannot go on under these rules")
    except InvalidDeal as error:
        fail(str(error).removesuffix("."))
    except BrokenExecutor:
        fail("a worker process was killed")
    except (click.ClickException, click.exceptions.Exit, click.Abort):
        raise
    except Exception as error:  # Most likely it comes from a user's bot.
        fail_with_traceback(error, f"stopped by {type(error).__name__}")


def fail_with_traceback(error: Exception, why: str) -> NoReturn:
    for line in user_traceback(error).splitlines():
        click.echo(printable(line), err=True)
    fail(why)


def fail(why: str, status: int = _FAILED) -> NoReturn:
    with suppress(OSError):
        click.echo(printable(f"bideuchre: {why}."), err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and print a traceback.
            with suppress(OSError):
                stream.close()
    sys.exit(status)
