"""Finding the title above a record's first keyword.

A title is not judged, so a line that could have a meaning must never be taken for one.
"""

import re
from itertools import islice

from attrs import fields_dict

from bideuchre.basics.words import fold
from bideuchre.cards.card import parse_plain_cards
from bideuchre.cards.trump import Trump
from bideuchre.records.text.lines import (
    HEADER_KEYWORDS,
    REMARKS,
    Line,
    parses_as,
    split_outside_strings,
)
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

_TIME = re.compile(r"\b(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?(?![0-9])")
_NUMBERS = r"[-+−–]?[0-9]+(?:(?:[ ,;/+−–-]|to)+[0-9]+)"
# The pattern of each keyword's value, to recognise a line that lacks only its colon.
_VALUES = {
    "format": "[0-9]+",
    "rule": r".*=.*|\w+_\w+.*",
    "players": ".*,.*",
    "teams": ".*,.*",
    "dealer": r"\S+|player [0-9]",
    "bids": r".*(?:[0-9]|pass).*",
    "contract": ".*[0-9].*",
    "renege": r"\S+",
    **dict.fromkeys(("start", "took", "points", "total", "adjust"), f"{_NUMBERS}+"),
}


def split_titles(lines: list[Line], *, anywhere: bool) -> tuple[list[Line], list[Line]]:
    """The titles, and all the other lines.

    Titles come before any other line, unless `anywhere` is set, as it is above a pad's header.
    """
    titles, others = [], []
    for place, line in enumerate(lines):
        if line.keyword in REMARKS or is_email_header(line):
            others.append(line)
        elif _is_title(line) and not _begins_a_deal(lines, place):
            titles.append(line)
        elif anywhere:
            others.append(line)
        else:
            return titles, others + lines[place:]
    return titles, others


def is_email_header(line: Line) -> bool:
    return line.value is not None and fold(line.head) in ("from", "to", "cc", "sent", "subject")


def _is_title(line: Line) -> bool:
    if line.keyword in ("round", "misdeal"):
        return not line.value
    said = _TIME.sub("", line.as_typed).removesuffix(":")
    is_quoted = re.fullmatch(r'"[^"]*"[,;\s]*', said)
    has_colon = ":" in said if is_quoted else len(split_outside_strings(said, ":", 1)) > 1
    return not (line.keyword or has_colon or keyword_without_colon(line))


def _begins_a_deal(lines: list[Line], place: int) -> bool:
    """Whether a line such as "Round 3" begins a deal, rather than being a title.

    It does if a deal's lines come next, and a later deal is also headed "Round".
    """
    following = lines[place + 1].keyword if place + 1 < len(lines) else None
    if lines[place].keyword != "round" or following in (None, "deal", "round", *HEADER_KEYWORDS):
        return False
    return any(line.keyword == "round" for line in islice(lines, place + 1, None))


def keyword_without_colon(line: Line) -> str | None:
    """The keyword of a line such as "Start 20 to 10" or "min_bid = 3"."""
    match = re.fullmatch(r'"?(\w+)[ ,;=–—-]+(.*?)[",;. ]*', fold(line.head)[:200])
    if line.value is not None or match is None:
        return None
    word, rest = match.groups()
    if word in fields_dict(Variant) and word != "players" and ("_" in word or "=" in line.head):
        return "rule"
    if word in ("hand", "trick", "kitty"):
        fits = parses_as(
            parse_plain_cards, rest if word == "kitty" else rest.partition(" ")[2] or "?"
        )
    elif word in ("variant", "trump"):
        fits = parses_as(presets.get if word == "variant" else Trump.parse, rest)
    else:
        fits = word in _VALUES and re.fullmatch(_VALUES[word], rest.strip('"')) is not None
    return word if fits else None
