"""Normalizing the text that people type, and building sentences and tables of text."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

_EMOJI_SELECTORS = "\ufe0e\ufe0f"
_LONGEST_QUOTE = 60
# Normalizing sorts each run of accents in quadratic time, so a zero-width space cuts long runs.
_LONG_RUN = re.compile(r"[^\x00-\x7f]{128}")
Rows = Iterable[Sequence[object]]


def fold(text: str) -> str:
    """The text normalized for comparing: no case, no extra spaces and no invisible characters."""
    if not text.isascii():
        text = "".join(
            char
            for char in unicodedata.normalize("NFKC", _LONG_RUN.sub("\\g<0>\u200b", text))
            if char not in _EMOJI_SELECTORS and unicodedata.category(char) != "Cf"
        )
    return " ".join(text.casefold().split())


def straightened(text: str) -> str:
    """The text with its curly quotes and apostrophes made straight."""
    return re.sub("[‘’]", "'", re.sub("[“”„]", '"', text))


def squash(text: str) -> str:
    """The folded text with no spaces at all."""
    return fold(text).replace(" ", "")


def is_control(char: str) -> bool:
    """Whether the character steers a terminal or breaks a line instead of being shown."""
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or (
        unicodedata.bidirectional(char)
        in ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    )


def printable(text: str) -> str:
    """The text with each control character escaped, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def quote(value: object) -> str:
    """Any value, short and safe enough to repeat in a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        tail = "..." if len(value) > _LONGEST_QUOTE else ""
        return f'"{printable(value[:_LONGEST_QUOTE])}{tail}"'
    try:
        return printable(reprlib.repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """The items as "a, b and c"."""
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def first_few(items: Sequence[object], joint: str = "and", most: int = 3) -> str:
    """The items as `listed` gives them, or if there are many, as "a, b, c and 7 more"."""
    others = len(items) - most
    return listed([*items[:most], f"{others} more"] if others > 1 else items, joint)


def spaced(items: Iterable[object]) -> str:
    """The items with spaces between, as cards are written: "JS AS KS"."""
    return " ".join(map(str, items))


def by_team(numbers: Iterable[int]) -> str:
    """A number for each team, as "6, 2"."""
    return ", ".join(map(str, numbers))


def counted(number: int, noun: str) -> str:
    """A number and its noun, as "1 trick" or "2 tricks"."""
    return f"{number} {noun if abs(number) == 1 else noun + 's'}"


def capitalized(text: str) -> str:
    """The text as the start of a sentence; unlike str.capitalize, the rest is left alone."""
    return text[:1].upper() + text[1:]


def uncapitalized(text: str) -> str:
    return text[:1].lower() + text[1:]


def snake_case(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


def nearest(text: str, choices: Iterable[str]) -> str | None:
    """The choice that the text is probably a misspelling of."""
    folded = {fold(choice): choice for choice in choices}
    close = difflib.get_close_matches(fold(text[:_LONGEST_QUOTE]), folded, n=1, cutoff=0.66)
    return folded[close[0]] if close else None


def did_you_mean(text: object, choices: Iterable[str]) -> str:
    """A sentence to append that suggests the nearest choice, or nothing if none is near."""
    choice = nearest(text, choices) if isinstance(text, str) else None
    return f" Did you mean {quote(choice)}?" if choice else ""


def table(rows: Rows, *, left: int = 1) -> Iterator[str]:
    """Rows in columns: the first few flush left, and the others, the numbers, flush right."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell.ljust(width) if place < left else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(padded).rstrip()


def gains_and_totals(gains: Sequence[int] | None, totals: Sequence[int], width: int) -> list[str]:
    """A cell for each team on a score sheet: "+6  13"."""
    signed = [f"{gain:+}" for gain in gains] if gains else [""] * len(totals)
    return [f"{gain}  {total:>{width}}" for gain, total in zip(signed, totals, strict=True)]
