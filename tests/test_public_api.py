"""A snapshot of the public names, so that none changes by accident.

A change that breaks a program needs an upgrade step in the changelog.
To make any change, rewrite the snapshot: PYTHONPATH=scripts python tests/test_public_api.py
"""

import inspect
import re
import subprocess
import sys
from enum import Enum
from pathlib import Path

import attrs
import click
from api_page import member_names, members_by_module

from bideuchre import Code
from bideuchre.cli import main

ROOT = Path(__file__).parents[1]
SNAPSHOT = Path(__file__).with_name("public_api.txt")


def public():
    for module, values in members_by_module():
        yield from ((f"{module}.{name}", value) for name, value in values)


def members(cls):
    return [(name, inspect.getattr_static(cls, name)) for name in member_names(cls)]


def signature(function):
    """Without annotations, whose spelling differs between Pythons."""
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([p.replace(annotation=p.empty) for p in parameters])


def surface():
    for path, value in public():
        if inspect.isclass(value) and issubclass(value, Enum):
            yield from (f"{path}.{member.name} = {member.value!r}" for member in value)
        elif inspect.isclass(value):
            is_plain = issubclass(value, Exception) or getattr(value, "_is_protocol", False)
            yield path if is_plain else f"{path}{signature(value)}"
        else:
            yield f"{path}{signature(value)}" if inspect.isfunction(value) else path
        for name, member in members(value) if inspect.isclass(value) else ():
            if isinstance(member, classmethod) or inspect.isfunction(member):
                yield f"{path}.{name}{signature(getattr(value, name))}"
            elif not name.isupper():
                yield f"{path}.{name}"
    for name, command in main.commands.items():
        words = (
            p.opts[0] if isinstance(p, click.Option) else p.name.upper() for p in command.params
        )
        yield f"$ bideuchre {name} {' '.join(words)}"


def test_names_and_signatures_match_the_snapshot():
    assert list(surface()) == SNAPSHOT.read_text().splitlines()


def test_the_five_objects_and_the_states_are_attrs_classes():
    names = ["Card", "Deck", "Auction", "Trick", "Scorer", "Deal", "Game", "ScoreSheet", "Variant"]
    assert all(attrs.has(dict(public())[f"bideuchre.{name}"]) for name in names)


def test_importing_and_reading_text_load_no_library_that_they_do_not_need():
    code = (
        "import sys; from bideuchre import *; Variant.from_toml('min_bid = 2');"
        "assert not {'chardet', 'click', 'hypothesis'} & {*sys.modules}"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_manual_explains_every_code():
    page = (ROOT / "docs" / "reference" / "problems.md").read_text()
    assert re.findall(r"(?m)^\| `([a-z_]+)` \|", page) == list(Code)


def test_every_code_block_is_in_a_language_that_is_run():
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]
    fences = (re.findall(r"(?m)^ *```(.*)", page.read_text(encoding="utf-8")) for page in pages)
    languages = {language for found in fences for language in found[::2]}
    assert languages == {"python", "pycon", "console", "toml", "text", "csv", "sh", "js"}


def test_the_demo_runs():
    shown = subprocess.check_output([sys.executable, ROOT / "examples" / "demo.py"], text=True)
    assert shown.count("The makers needed") == 8
    assert all(said in shown for said in ("3 copies of QC", "cannot play AD", "Bob reneged"))


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(surface()) + "\n")
