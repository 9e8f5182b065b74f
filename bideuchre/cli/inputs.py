"""Reading what a command is given: files, variants, bots, and plugins with house rules."""

import glob
import importlib.util
import itertools
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib.machinery import SourceFileLoader
from io import BytesIO
from itertools import chain
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, BinaryIO

import click
from click.shell_completion import CompletionItem

from bideuchre import InvalidVariant, Variant, load_variant, presets, solver
from bideuchre.basics.files import MB, decode, open_to_read
from bideuchre.basics.words import listed, printable, quote
from bideuchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from bideuchre.bots.heuristic import is_bot
from bideuchre.cli.failures import fail_with_traceback
from bideuchre.cli.terminal import say
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.parsing import refuse_other_bytes
from bideuchre.records.text.lines import LARGEST_RECORD
from bideuchre.variant.facts import changes_the_play
from bideuchre.variant.preset_data import PRESET_KEYS, PUBLISHED_KEYS

# Any name passes, since a file that cannot be read gets a report like any other problem.
FILE = click.Path(readable=False)


def opened(path: str) -> AbstractContextManager[BinaryIO]:
    """The file, or standard input for "-"."""
    if path != "-":
        return open_to_read(path)
    if sys.stdin is None:
        raise unreadable("Standard input is closed.")
    return nullcontext(sys.stdin.buffer)


def read_file(path: str, limit: int) -> bytes:
    with opened(path) as file:
        return file.read(limit + 1)


def _read_variant(name: str) -> Variant:
    if not (Path(name).suffix or os.sep in name):
        try:
            return presets.get(name)
        except InvalidVariant:
            if not os.path.exists(name):
                raise
    return load_variant(name)


class _PresetOrFile(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            variant = _read_variant(value)
        except InvalidVariant as error:
            if error.__cause__:  # A house rule's own code failed, which needs its traceback.
                raise
            faults = (printable(f"{value}: {problem}") for problem in error.problems)
            self.fail("".join(f"\n  {fault}" for fault in faults), param, ctx)
        for warning in () if ctx and ctx.resilient_parsing else variant.warnings():
            say(f"Warning for {variant}: {warning.message}", colour="yellow", err=True)
        return variant

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        # A shell completes either our words or its own file names, but not both. So the files that
        # match are added to our words.
        if keys := [
            key for key in (*PRESET_KEYS, *PUBLISHED_KEYS) if key.startswith(incomplete.lower())
        ]:
            start = glob.escape(incomplete)
            names = (*keys, *glob.glob(f"{start}*.toml"), *glob.glob(f"{start}*{os.sep}"))
            return list(map(CompletionItem, names))
        return super().shell_complete(ctx, param, incomplete)


VARIANT = _PresetOrFile()


def records_in(path: str) -> Iterator[tuple[int | None, bytes]]:
    """Each record with its line number, which is None if the record is the whole file.

    Raises ParseError if the file cannot be read.
    """
    with opened(path) as file:
        data = file.read(LARGEST_RECORD + 1)
        # In UTF-16, the opening brace has a zero byte beside it.
        is_json_in_utf16 = b"{" in data[:8] and b"\0" in data[:8]
        if len(data) > LARGEST_RECORD and is_json_in_utf16:
            message = (
                f"This JSON is in UTF-16, which may be up to {LARGEST_RECORD // MB} MB. JSON Lines "
                "may be larger, if it is saved as UTF-8."
            )
            raise ParseError(Problem(Code.TOO_LARGE, message, expected=LARGEST_RECORD))
        if len(data) > LARGEST_RECORD and _is_json_lines(data, path):
            # The limit is for each record, so the rest is read a line at a time.
            start = BytesIO(data + file.readline(LARGEST_RECORD + 1))
            rest = iter(partial(file.readline, LARGEST_RECORD + 1), b"")
            yield from _numbered(chain(start, rest))
            return
    refuse_other_bytes(data)
    # PowerShell writes UTF-16, in which a line feed is two bytes. So decoding must come first.
    utf8 = decode(data, "record", LARGEST_RECORD).encode()
    yield from _numbered(BytesIO(utf8)) if _is_json_lines(utf8, path) else [(None, data)]


def _is_json_lines(data: bytes, path: str) -> bool:
    first, _, rest = data.lstrip().partition(b"\n")
    if first and path.lower().endswith((".jsonl", ".ndjson")):
        return True
    try:
        return rest.lstrip().startswith(b"{") and isinstance(json.loads(first), dict)
    except (ValueError, RecursionError):
        return False


def _numbered(lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            yield number, line
        if len(line) > LARGEST_RECORD:
            return  # It is reported as too large, and nobody knows where the next line begins.


_BUILT_IN: dict[str, Bot] = {
    "random": RandomBot(seed=0),
    "heuristic": HeuristicBot(),
    "search": SearchBot(),
}
HOW_TO_NAME = f"A bot is {', '.join(_BUILT_IN)}, or your own as module:name."


class _NamedBot(click.ParamType):  # type: ignore[type-arg]  # Older clicks take none.
    name = "bot"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Bot:
        if built_in := _BUILT_IN.get(value.lower()):
            return built_in
        if ":" not in value:
            self.fail(f"There is no bot called {quote(value)}. {HOW_TO_NAME}", param, ctx)
        sys.path.append(os.getcwd())
        try:
            found = resolve_name(value.replace(".py:", ":"))
            bot: Bot = found() if isinstance(found, type) else found
        except (ImportError, AttributeError, ValueError, TypeError) as error:
            self.fail(printable(f"{quote(value)} cannot be loaded: {error}"), param, ctx)
        if not is_bot(bot):
            self.fail(f"{quote(value)} is not a bot: it has no method choose.", param, ctx)
        return bot


BOT = _NamedBot()


def say_what_search_lacks(bots: Iterable[Bot], *variants: Variant) -> None:
    if not any(isinstance(bot, SearchBot) for bot in bots):
        return
    if unsolved := [variant.name for variant in variants if changes_the_play(variant)]:
        why = f"A house rule changes the play in {listed(unsolved, 'and')}"
        say(f"{why}, so the search bot and its hints use only rules of thumb there.", err=True)
    if len(unsolved) < len(variants) and not solver.COMPILED:
        say("The solver is not compiled, so the search bot will see less far ahead.", err=True)


# The path of each file that has been run, by the name of its module. Workers run them again.
LOADED: dict[str, str] = {}


def run_plugin(name: str, path: str) -> None:
    """Import the file as a module of this name, unless that has been done."""
    LOADED[name] = path
    if name in sys.modules:
        return
    # It may import the files beside it. They come last, so that they hide no installed module.
    if (folder := os.path.dirname(path)) not in sys.path:
        sys.path.append(folder)
    loader = SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec
    # Pickle finds a rule's class through `sys.modules`.
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name], LOADED[name]
        raise


def _module_name(path: Path) -> str:
    """The file's own name if possible, so that a later import does not define its rules twice."""
    for number in itertools.count():
        name = re.sub(r"\W", "_", path.stem) + (f"_{number}" if number else "")
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if name not in sys.modules:
            spec = importlib.util.find_spec(name)
        is_free = spec is None and name not in sys.modules
        if is_free or (spec and spec.origin and os.path.realpath(spec.origin) == str(path)):
            break
    return name


def _run_plugins(ctx: click.Context, param: click.Parameter, paths: tuple[str, ...]) -> None:
    for path in () if ctx.resilient_parsing else map(os.path.realpath, paths):
        try:
            run_plugin(_module_name(Path(path)), path)
        except Exception as error:
            fail_with_traceback(error, f"the plugin {path} could not be run")


plugin_option = click.option(
    "--plugin",
    type=click.Path(exists=True, dir_okay=False),
    multiple=True,
    is_eager=True,
    expose_value=False,
    callback=_run_plugins,
    metavar="FILE.py",
    help="Run this file of house rules first. May be repeated.",
)
