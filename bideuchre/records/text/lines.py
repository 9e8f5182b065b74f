"""The tokenizer of a text record: it splits each line into a keyword and a value.

It also enforces the size limits, and strips comments and bullets.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from bideuchre.basics.files import MB
from bideuchre.basics.words import fold, nearest, quote, straightened
from bideuchre.problems import BidEuchreError, Code, ParseError, Problem, unreadable
from bideuchre.records.parsed import UNSEATED_BIDDER, UNSEATED_DEALER, Remark

T = TypeVar("T")

FORMAT = 5
LARGEST_RECORD = 20 * MB
LONGEST_LINE = 10_000

HEADER_KEYWORDS = ("format", "variant", "rule", "players", "start", "teams")

# One of these that comes again after a deal is the start of another game.
GAME_KEYWORDS = ("format", "variant", "players")
REMARKS = (
    *("date", "time", "event", "place", "table", "scorer"),
    *(UNSEATED_DEALER, UNSEATED_BIDDER, "note"),
)
# The keywords that came after format 1. A player in an older file could be called by one of these
# words, so a line that begins with a player's name may still be that player's hand.
LATER_KEYWORDS = (
    *("teams", "round", "claimed", "conceded", "settled", "misdeal", "resigned"),
    *("declared", "declined", "result", "sums", *REMARKS),
)
KEYWORDS = (
    *HEADER_KEYWORDS,
    *("deal", "dealer", "hand", "kitty", "bids", "contract", "trump", "discard", "give", "trick"),
    *("renege", "took", "points", "total", "adjust", "winner", *LATER_KEYWORDS[1:]),
)

# A string that is never closed runs to the end of the line, which keeps the scan linear.
_STRING = re.compile(r'"(?:[^"\\]|\\.?)*"?')
_NUMBERED = re.compile(r"(deal|trick|round) ?(?:no\.? ?|number )?([0-9]{1,30})\.?")
_LINE_BREAK = re.compile(r"\r\n?|\n")
_BULLETS = re.compile(r"(?:[\s>*+•·◦▪‣–—-]|[0-9]{1,3}[.)]\s)*")
_HASH_FOR_NUMBER = re.compile(r"(?i)^(deal|hand|round|trick)\s*#\s*(?=[0-9]+\b)")


class Line(NamedTuple):
    """One line of a record, split into its parts. The examples are for `- Trick 3: JS AS # oops`.

    Attributes:
        number: The line's number in the file, from 1.
        head: What comes before the colon: "Trick 3".
        keyword: The keyword in lower case, or None if the head is not one: "trick".
        argument: The number or name after the keyword: "3".
        value: What comes after the colon, or None if there is no colon: "JS AS".
        text: The line without its bullet but with its comment: "Trick 3: JS AS # oops".
        as_typed: The line without its comment but with its bullet, which could be part of a title
            or a name: "- Trick 3: JS AS".
    """

    number: int
    head: str
    keyword: str | None
    argument: str
    value: str | None
    text: str
    as_typed: str


def split_lines(text: str) -> list[str]:
    """The lines of the text. Raises ParseError if one is too long."""
    texts = _LINE_BREAK.split(text)
    check_line_lengths(texts)
    return texts


def read_lines(texts: Iterable[str]) -> list[Line]:
    """Each line that is not blank or only a comment, split into its parts."""
    return [line for number, text in enumerate(texts, start=1) if (line := read_line(number, text))]


def read_line(number: int, text: str) -> Line | None:
    bare = text[_BULLETS.match(text).end() :]  # type: ignore[union-attr]
    if text.lstrip().startswith("**"):  # The head is in Markdown's bold.
        bare = bare.replace("**", "", 1)
    bare = _HASH_FOR_NUMBER.sub(r"\1 ", bare)
    if not (said := _without_comment(bare)):
        return None
    head, *after_colon = split_outside_strings(said, ":", 1)
    value = after_colon[0].strip() if after_colon else None
    keyword, argument = read_head(head)
    if keyword == "hand" and re.fullmatch(r"[0-9]{1,30}\.?", f"{argument}{value or ''}"):
        keyword, argument = "round", argument.removesuffix(".")  # "Hand 3" begins a deal.
    if value is None and keyword not in ("deal", "round", "misdeal"):
        keyword = None
    as_typed = said if bare == text or _HASH_FOR_NUMBER.match(text) else _without_comment(text)
    return Line(number, head.strip(), keyword, argument, value, bare, as_typed)


def _without_comment(text: str) -> str:
    return split_outside_strings(text, "#", 1)[0].strip()


def check_line_lengths(texts: list[str]) -> None:
    for number, text in enumerate(texts, start=1):
        if len(text) > LONGEST_LINE:
            message = f"A line of a record may have {LONGEST_LINE:,} characters, not {len(text):,}."
            raise ParseError(
                Problem(
                    Code.TOO_LARGE, message, line=number, expected=LONGEST_LINE, found=len(text)
                )
            )


@lru_cache(maxsize=256)
def read_head(head: str) -> tuple[str | None, str]:
    """The keyword of a line, if it has one, and the name or number that goes with it."""
    folded = fold(head)
    if folded in KEYWORDS:
        return folded, ""
    if folded == "misdeal.":
        return "misdeal", ""
    if match := _NUMBERED.fullmatch(folded):
        return match[1], match[2]
    word, argument = first_word(head)
    return ("hand", argument) if fold(word) == "hand" else (None, "")


def remark_in(text: str) -> Remark | None:
    """The remark, if the text begins with a remark's keyword and a colon."""
    head, colon, rest = text.partition(":")
    keyword = read_head(head)[0] if colon else None
    return Remark(keyword, rest) if keyword in REMARKS else None


@lru_cache(maxsize=256)
def near_miss(head: str) -> tuple[str, str] | None:
    """The keyword and argument that a misspelt head was probably meant to have."""
    word, argument = first_word(head)
    keyword = nearest(word, KEYWORDS)
    if keyword and read_head(f"{keyword} {argument}")[0]:
        return keyword, argument
    return None


def first_word(text: str) -> tuple[str, str]:
    word, *rest = text.split(None, 1) or [""]
    return word, "".join(rest).strip()


def split_outside_strings(text: str, mark: str, most: int = -1) -> list[str]:
    """Like `str.split`, but a mark between double quotes does not count."""
    if '"' not in text:
        return text.split(mark, most)
    masked = _STRING.sub(lambda match: "_" * len(match[0]), text)
    parts, start = [], 0
    for part in masked.split(mark, most):
        parts.append(text[start : start + len(part)])
        start += len(part) + len(mark)
    return parts


def read_name(text: str) -> str:
    """A name that is written plainly, or in quotes as a JSON string."""
    text = text.strip()
    if not text.startswith('"'):
        return " ".join(text.split())
    try:
        return str(json.loads(text))
    except ValueError:
        raise unreadable(
            f'{quote(text)} is not a whole quoted name. Write one as in "Smith, J.".'
        ) from None


def leading_names(text: str, word_counts: Set[int]) -> Iterator[tuple[str, str]]:
    """Each way to split the text into a name and the rest. Names have one of these word counts."""
    if quoted := _STRING.match(text):
        yield read_name(quoted[0]), text[quoted.end() :].strip().removeprefix(":")
        return
    for count, word in enumerate(re.finditer(r"[^\s:]+", text), start=1):
        if count in word_counts:
            yield text[: word.end()], text[word.end() :].strip().removeprefix(":")


def parse_leniently(read: Callable[[str], T], text: str) -> T:
    """Parse the text as it is. If that fails, try without a final full stop or curly quotes."""
    try:
        return read(text)
    except ParseError:
        plain = re.sub(r"(?<!\.)\.$", "", text.rstrip())
        for form in dict.fromkeys((plain, straightened(plain))):
            with suppress(ParseError):
                return read(form)
        raise


def parses_as(read: Callable[[str], object], text: str) -> bool:
    """Whether the parser accepts the text and finds something in it."""
    try:
        return bool(read(text))
    except BidEuchreError:
        return False
