"""Splitting the text of an action into its parts. Nothing here judges whether it is legal."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bideuchre.basics.words import fold, squash
from bideuchre.cards.text import read_cards, read_trump
from bideuchre.problems import ParseError

_NUMBER_NAMES = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_NAMES.split(), start=1)}
_NUMBER_BID = rf"([0-9]{{1,9}}|(?:{'|'.join(_NUMBERS)})\b)(.*)"
_BID_VERB = r"bids?(?: |(?=[0-9]))(.+)"
_VERB = r"(trump|declare|discard|give|play)\b:? ?(.*)"


class CallText(NamedTuple):
    """The parts of a call. A pass has none."""

    tricks: int | None = None
    special: str | None = None
    trump: str | None = None


def as_number(name: str) -> int | None:
    """The number that a special bid is called by, if its name is just digits."""
    return int(digits) if re.fullmatch("[1-9][0-9]{0,8}", digits := fold(name)) else None


def split_verb(text: str) -> tuple[str, str] | None:
    """The verb of an action that takes a card, a trump or a name, and what follows it."""
    match = re.fullmatch(_VERB, fold(text))
    return (match[1], match[2]) if match else None


def read_move(text: str) -> tuple[str, str] | None:
    """The verb and its card or trump, for any action but a call or an answer; else None."""
    if fold(text) == "deal":
        return "deal", ""
    verb, rest = split_verb(text) or ("", "")
    if verb == "declare":
        return None
    if verb == "trump":
        return (verb, trump) if (trump := read_trump(rest)) else None
    try:
        cards = read_cards(rest)
    except ParseError:
        return None
    return (verb, cards[0]) if len(cards) == 1 else None


def read_call(text: str, special_names: Sequence[str]) -> CallText | None:
    """A pass or a bid, or None if the text is neither."""
    folded = fold(text)
    if folded in ("pass", "passes", "p"):
        return CallText()
    match = re.fullmatch(_BID_VERB, folded)
    return (match and _read_bid(match[1], special_names)) or _read_bid(folded, special_names)


def _read_bid(folded: str, special_names: Sequence[str]) -> CallText | None:
    # Several bids may match the start of the text. Prefer one that ends where a word ends, and
    # among those the longest.
    readings = [
        ((rest[:1] in ("", " "), -len(rest)), tricks, special, rest.strip())
        for tricks, special, rest in _openings(folded, special_names)
    ]
    for _, tricks, special, rest in sorted(readings, key=lambda r: r[0], reverse=True):
        trump = read_trump(rest.removeprefix("in "))
        if trump or not rest:
            return CallText(tricks, special, trump)
    return None


def _openings(
    folded: str, special_names: Sequence[str]
) -> Iterator[tuple[int | None, str | None, str]]:
    """Each number or special bid that the text could begin with, and the rest of the text."""
    if match := re.fullmatch(_NUMBER_BID, folded):
        number = _NUMBERS.get(match[1]) or int(match[1])
        special = next((name for name in special_names if as_number(name) == number), None)
        yield None if special else number, special, match[2]
    squashed = folded.replace(" ", "")
    for name in special_names:
        key = squash(name)
        if key and squashed.startswith(key):
            ends = [index for index, char in enumerate(folded, start=1) if char != " "]
            yield None, name, folded[ends[len(key) - 1] :]
