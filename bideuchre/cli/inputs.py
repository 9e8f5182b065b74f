"""Reading the files and variants that a command is given."""

import os
import sys
from pathlib import Path

import click

from bideuchre import InvalidVariant, Variant, load_variant, presets
from bideuchre.basics.files import read_up_to
from bideuchre.basics.words import printable


def read_file(path: str, limit: int) -> bytes:
    """The file, or standard input for "-"."""
    return sys.stdin.buffer.read(limit + 1) if path == "-" else read_up_to(path, limit)


def read_variant(name: str) -> Variant:
    """As a click type: the rules of a preset's name, or else of a TOML file."""
    try:
        try:
            if not (Path(name).suffix or os.sep in name):
                return presets.get(name)
        except InvalidVariant:
            if not os.path.exists(name):
                raise
        return load_variant(name)
    except InvalidVariant as error:
        faults = (printable(f"{name}: {problem}") for problem in error.problems)
        raise click.BadParameter("".join(f"\n  {fault}" for fault in faults)) from None
