"""All output goes through here, so that text from a file can never steer the terminal."""

import html
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from bideuchre import Card, Variant
from bideuchre.basics.words import printable

# This finds cards to colour. It skips quotes and paths, where the user's text must stay as typed.
_CARD = re.compile(r'"[^"]*"|(?<![^\s(\[])((?:10|[2-9JQKA])[CDHS])(?![^\s,;:.)\]])(?!\.\w)')


def say(
    line: str = "", *, names: Sequence[str] = (), colour: str | None = None, err: bool = False
) -> None:
    """One line. On a terminal its cards get suit signs and colour; elsewhere it is plain."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding or "utf-8"
    line = printable(line).encode(encoding, "backslashreplace").decode(encoding)
    if stream.isatty():
        coloured = not os.environ.get("NO_COLOR")
        if "♠".encode(encoding, "ignore"):
            line = _CARD.sub(lambda match: _as_card(match, names, coloured and not colour), line)
        if colour and coloured:
            line = click.style(line, fg=colour)
    click.echo(line, err=err)


def _as_card(match: re.Match[str], names: Sequence[str], coloured: bool) -> str:
    if not match[1] or any(match[1] in name.split() for name in names):
        return match[0]
    card = Card.parse(match[1])
    face = f"{card.rank}{card.suit.sign}"
    return (
        click.style(face, fg="red" if card.suit.is_red else None, bold=True) if coloured else face
    )


def rules_text(variant: Variant, *, as_markdown: bool = False) -> list[str]:
    """The lines of the printed rules. Unless Markdown is wanted, names are not escaped."""
    text = variant.describe()
    return (text if as_markdown else html.unescape(text)).splitlines()


@contextmanager
def progress_bar(length: int) -> Iterator[Callable[[int], None]]:
    """Gives the function that moves the bar on. Only a terminal shows it."""
    with click.progressbar(length=length, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield bar.update
