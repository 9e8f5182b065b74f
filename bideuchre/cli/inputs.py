"""Reading the files and variants that a command is given."""

import glob
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import click
from click.shell_completion import CompletionItem

from bideuchre import InvalidVariant, Variant, load_variant, presets
from bideuchre.basics.files import open_to_read
from bideuchre.basics.words import printable
from bideuchre.cli.terminal import say
from bideuchre.problems import unreadable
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
