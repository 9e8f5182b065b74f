"""`Figure`: a piece of a picture, and the ways to set pieces together."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from bideuchre.basics.words import printable
from bideuchre.pictures.markup import as_text

_LETTER = 8  # The width allowed for one letter, in pixels. Few letters are wider.
_LINE = 20
_LONGEST_LINE = 52


class Svg(str):
    """The text of an SVG file. A notebook draws it."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


class Figure(NamedTuple):
    width: int
    height: int
    markup: str

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>'

    def titled(self, title: str) -> Svg:
        """The figure as a whole SVG file. A screen reader reads the title aloud."""
        size = (
            f'width="{self.width}" height="{self.height}" viewBox="0 0 {self.width} {self.height}"'
        )
        return Svg(
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="sans-serif">'
            f"<title>{as_text(title)}</title>{self.markup}</svg>"
        )


def words(text: str, *, width: int = _LONGEST_LINE, lines: int = 4) -> Figure:
    """Text in white, wrapped to `width` letters, and cut short after so many `lines`."""
    wrapped = textwrap.wrap(
        printable(text[: 2 * width * lines]), width, max_lines=lines, placeholder="…"
    )
    markup = "".join(
        f'<text y="{14 + _LINE * number}" font-size="14" fill="#fff">{as_text(line)}</text>'
        for number, line in enumerate(wrapped)
    )
    return Figure(_LETTER * max(map(len, wrapped), default=0), _LINE * len(wrapped), markup)


def across(figures: Iterable[Figure], gap: int) -> Figure:
    """The figures side by side. With a negative gap they overlap."""
    x, height, markup = 0, 0, ""
    for figure in figures:
        markup += figure.at(x, 0)
        x, height = x + figure.width + gap, max(height, figure.height)
    return Figure(x - gap if markup else 0, height, markup)


def down(figures: Iterable[Figure], gap: int) -> Figure:
    y, width, markup = 0, 0, ""
    for figure in (figure for figure in figures if figure.height):
        markup += figure.at(0, y)
        y, width = y + figure.height + gap, max(width, figure.width)
    return Figure(width, y - gap if markup else 0, markup)


def on_felt(figure: Figure) -> Figure:
    """The figure on a green background, so that it can be read on a light page or a dark one."""
    width, height = figure.width + 28, figure.height + 28
    felt = f'<rect width="{width}" height="{height}" rx="12" fill="#17583a"/>'
    return Figure(width, height, felt + figure.at(14, 14))
