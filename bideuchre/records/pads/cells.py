"""The cells that only a pad has: scores as a spreadsheet shows them, marks, and escaped text.

A spreadsheet runs a cell that begins with = + - or @, and shows it as text if an apostrophe comes
first. Many spreadsheets split a CSV file at semicolons, and then ignore our quotes. So text after a
semicolon may begin a cell too, and needs the same apostrophe. Tabs are never written.

A pad with no "Format:" row was typed, or written in format 2. There, only an apostrophe that begins
a cell below the header is an escape, and any other is part of the text.
"""

import re

from bideuchre.basics.words import fold, quote, squash
from bideuchre.problems import unreadable

_FORMULA = r"""[\s"']*[=+\-@＝＋－＠]"""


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


def split_versus(text: str) -> list[str]:
    """The parts of "Us vs Them" or of "7 vs 9"."""
    return re.split(r"(?i)(?<!\s)\s+vs?\.?\s+", text)


def read_shared_score(cell: str, part: int, teams: int) -> int | None:
    """One team's number in a cell that has them all, or None if the cell is empty."""
    if not cell.strip("-–—"):
        return None
    if len(parts := split_versus(cell)) != teams:
        raise unreadable(f'{quote(cell)} is not a score for each team. Write them as in "7 vs 9".')
    return read_score(parts[part])


def read_mark(cell: str, name: str) -> bool:
    """Whether a cell in the column of this declaration says that it was made."""
    if (word := fold(cell)) not in ("x", "yes", "no"):
        raise unreadable(f'{quote(cell)} is not a mark for {name}. Write "x", "yes" or "no".')
    return word != "no"


def escape_start(text: str) -> str:
    return f"'{text}" if re.match(r"\s*[=+\-@＝＋－＠']", text) else text


def escape_semicolons(text: str) -> str:
    return re.sub(f";(?={_FORMULA})", ";'", text)


def unescape_semicolons(text: str) -> str:
    return re.sub(f";'(?={_FORMULA})", ";", text)


def unescape_line(line: str) -> str:
    """Undo both escapes in a line such as "Note: ..." above the header of a pad."""
    return unescape_semicolons(re.sub(r"^([\w ]+: )'(?=\s*[=+\-@＝＋－＠'])", r"\1", line))
