"""Reading the files and variants that a command is given."""

import sys
from pathlib import Path

import click

from bideuchre import BidEuchreError, Variant, presets
from bideuchre._card_text import unreadable
from bideuchre._words import printable


def read_file(path: str, limit: int) -> bytes:
    """The file, or standard input for "-". One byte past the limit is enough to refuse it."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(limit + 1)
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise unreadable(f"The file cannot be read: {error.strerror}.") from None


def read_variant(name: str) -> Variant:
    """As a click type: turns a preset's name into its rules."""
    try:
        return presets.get(name)
    except BidEuchreError as error:
        raise click.BadParameter("\n".join(printable(str(p)) for p in error.problems)) from None
