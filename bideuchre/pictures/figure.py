"""`Figure`: a piece of a picture, such as a card, and the ways to set pieces together.

The suits are drawn as shapes, since a font may show their signs as emoji.
"""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from bideuchre.basics.words import printable
from bideuchre.cards.card import Card, Rank, Suit
from bideuchre.pictures.html import as_text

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


WIDTH, HEIGHT = 60, 84
# Each of these SVG paths fills a square of 20 by 20.
_PIPS = {
    Suit.CLUBS: "M10 .5A4.4 4.4 0 0 1 13.3 7.8A4.5 4.5 0 1 1 11 13.5Q11.3 18 13.5 20H6.5"
    "Q8.7 18 9 13.5A4.5 4.5 0 1 1 6.7 7.8A4.4 4.4 0 0 1 10 .5Z",
    Suit.DIAMONDS: "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0Z",
    Suit.HEARTS: "M10 19.5C5 13.5 .5 10.5 .5 6A4.8 4.8 0 0 1 10 5A4.8 4.8 0 0 1 19.5 6"
    "C19.5 10.5 15 13.5 10 19.5Z",
    Suit.SPADES: "M10 0C14 5.5 19.5 8 19.5 12A4.3 4.3 0 0 1 11.2 13.8Q11.5 18 13.5 20H6.5"
    "Q8.5 18 8.8 13.8A4.3 4.3 0 0 1 .5 12C.5 8 6 5.5 10 0Z",
}
_STAR = "M10 0L12.4 7.2H20L13.8 11.7L16.2 19L10 14.5L3.8 19L6.2 11.7L0 7.2H7.6Z"
_BLANK = '<rect x=".5" y=".5" width="59" height="83" rx="6" fill="#fffdf6" stroke="#777"/>'
GOLD_EDGE = '<rect width="60" height="84" rx="6" fill="none" stroke="#f1c232" stroke-width="4"/>'

BACK = Figure(
    WIDTH,
    HEIGHT,
    f'{_BLANK}<rect x="4" y="4" width="52" height="76" rx="3" fill="#28477e"/>'
    '<path d="M30 14L48 42L30 70L12 42Z" fill="none" stroke="#c9d6ee" stroke-width="2"/>',
)


def face(card: Card) -> Figure:
    if card.is_joker:
        index, pip, colour = 'font-size="15" x="5">Joker', _STAR, "#5b2a86"
    else:
        # The 10 is squeezed to stay within the strip that shows in a fanned hand.
        fit = ' textLength="22" lengthAdjust="spacingAndGlyphs"' if card.rank is Rank.TEN else ""
        index = f'font-size="22" x="14" text-anchor="middle"{fit}>{card.rank}'
        pip, colour = _PIPS[card.suit], "#c4161c" if card.suit.is_red else "#181818"
    markup = (
        f'{_BLANK}<g fill="{colour}"><text y="23" font-weight="bold" {index}</text>'
        f'<path transform="translate(6 28) scale(.8)" d="{pip}"/>'
        f'<path transform="translate(29 51) scale(1.35)" d="{pip}"/></g>'
    )
    return Figure(WIDTH, HEIGHT, markup)


def spoken(card: Card) -> str:
    return "joker" if card.is_joker else f"{card.rank.name.lower()} of {card.suit}"
