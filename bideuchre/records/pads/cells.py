"""Parsing the cells that only a pad has: scores as a spreadsheet shows them, and results."""

import re

from bideuchre.basics.words import fold, quote, squash
from bideuchre.problems import unreadable
from bideuchre.records.text.values import means_thrown_in

_MADE = re.compile(r"ma[dk]e(?: it)?|yes|y")
_SET = re.compile(r"(?:went |got )?(?:set|euchred?|down)|failed|no|n")


def without_decimals(cell: str) -> str:
    return re.sub(r"^([-+]?[0-9]+)\.0+$", r"\1", cell)


def is_comment(cell: str) -> bool:
    """Whether the cell begins a comment with "#".

    A deal's number such as "#3" does not, and neither does a spreadsheet's error such as "#REF!".
    """
    return re.match(r"#(?!(?:\s*[0-9]+|[^\sa-z]+[!?]|N/?[A-Z]|##+)$)", cell) is not None


def read_deal_number(cell: str) -> int | None:
    match = re.fullmatch(r"(?:deal|hand|round)? ?#? ?([0-9]{1,30})(?:[.,]0*)?", fold(cell))
    return int(match[1]) if match else None


def read_score(cell: str) -> int | None:
    """The number in the cell, or None if it is empty."""
    plain = re.sub("[−–—]", "-", squash(cell))
    if not plain.strip("-"):
        return None
    if match := re.fullmatch(
        r"([-+]?[0-9]{1,30})(?:[.,]00?)?|\(([0-9]{1,30})(?:[.,]00?)?\)", plain
    ):
        return int(match[1]) if match[1] else -int(match[2])  # "(5)" is an accountant's -5.
    raise unreadable(f"{quote(cell)} is not a score. Write a whole number, as in 6 or -5.")


def read_result(cell: str) -> bool | None:
    """Whether the bid was made. None if the cell says that no bid was played."""
    word = fold(cell).rstrip(".!")
    if _MADE.fullmatch(word) or _SET.fullmatch(word):
        return _MADE.fullmatch(word) is not None
    if means_thrown_in(word) or word == "misdeal":
        return None
    raise unreadable(
        f'{quote(cell)} is not a result. Write "made", "set" or "euchred". A column of tricks is '
        'headed "Tricks".'
    )
