"""Parsing a number for each team: tricks, points and totals."""

import re

from bideuchre.basics.words import counted, fold, quote
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.parsed import ByTeam
from bideuchre.records.text.lines import split_outside_strings
from bideuchre.records.text.roster import Roster
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

_MINUS = str.maketrans("−–—", "---")
# A game starts from 64-bit totals and can grow past them, so there is room for more digits.
_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
_MONTHS = "jan|feb|m[aä]r|apr|avr|ma[iy]|ju[nli]|aug|sep|o[ck]t|nov|de[cz]|fév"
# What spreadsheets in various languages turn "6-2" into, such as "6-Feb" or the day number 45328.
_DATE = re.compile(
    rf"[0-9]+[-./ ]+(?:{_MONTHS}).*|(?:{_MONTHS})\w*[-./ ]+[0-9].*|.*[0-9]/[0-9].*"
    r"|[0-9]{4}-[0-9]{2}-[0-9]{2}.*|[0-9]+\.[0-9]+\.[0-9]+|4[0-9]{4}|0[0-9]-[0-9]{2}-[0-9]+"
)


def read_tricks_taken(variant: Variant, roster: Roster, text: str) -> ByTeam:
    """The tricks of each team, or one number if the text gives only the makers' tricks."""
    plain = fold(text := re.sub(r"(?i)(?<=[0-9]) tricks?\b", "", text))
    if _DATE.fullmatch(plain):
        message = (
            f"{quote(text)} looks like a date, which is what a spreadsheet makes of 6-2. "
            "Write the makers' tricks alone, or both sides' as \"6 to 2\"."
        )
        raise ParseError(Problem(Code.UNREADABLE, message, rule="tricks_as_date"))
    if plain.isdecimal() and _NUMBER.fullmatch(plain):
        return (int(plain),)
    if variant.teams == 2 and (one := re.fullmatch(r"([^,;]+?):? ([0-9]{1,3})", text.strip())):
        count, team = int(one[2]), roster.find_team(one[1])
        if team is not None and count <= variant.hand_size:
            rest = variant.hand_size - count
            return (count, rest) if team == 0 else (rest, count)
    if re.fullmatch(r"[^\d,;]*\d+[^\d,;]*", plain):
        raise unreadable(
            f"{quote(text)} is not a count of tricks. Write the makers' tricks as a whole number, "
            'or a number for each team, as in "6, 2".'
        )
    # No count is negative, so here a dash between numbers can only separate them.
    return read_by_team(variant, roster, re.sub(r"(?<=[0-9]) ?[-−–—] ?(?=[0-9])", ",", text))


def read_by_team(variant: Variant, roster: Roster, text: str) -> ByTeam:
    plainer = re.sub("(^|[,;] ?)- ", r"\1-", fold(text).translate(_MINUS))
    words = re.findall("[^ ,;]+", re.sub(r"(?<=[0-9]) ?to ?(?=[-+0-9])", ",", plainer))
    if not all(map(_NUMBER.fullmatch, words)):
        if named := _by_name(variant, roster, text):
            return named
        dash = " Here a dash is a minus sign." if re.search("[0-9] ?-", plainer) else ""
        raise unreadable(
            f'{quote(text)} is not whole numbers with commas between, as in "6, -2".{dash}'
        )
    if len(words) != variant.teams:
        raise unreadable(
            f"{quote(text)} is {counted(len(words), 'number')}, but there are {variant.teams} "
            "teams. Write one for each."
        )
    return tuple(map(int, words))


def _by_name(variant: Variant, roster: Roster, text: str) -> ByTeam | None:
    """Parse numbers that follow the teams' names, as in "Them 6, Us 2". None for any other form."""
    parts = [
        part
        for piece in split_outside_strings(text, ";")
        for part in split_outside_strings(piece, ",")
    ]
    if len(parts) == 1:
        parts = re.split(r"(?<=[0-9])\s+(?=[^\W\d])", text)
    numbers: dict[int, int] = {}
    for part in filter(str.strip, parts):
        match = re.search(r"(?<![-+−–—0-9])[-+−–—]?[0-9]{1,30}$", part := part.strip())
        name = part[: match.start()].rstrip(" \t\u00a0:=") if match else ""
        if not match or not re.search(r"[^\W\d]|\"", name):
            return None
        if (team := roster.find_team(name)) is None:
            if name == part[: match.start()]:
                return None  # With no space before the number, it is something like 6E+00.
            team = team_of(variant, roster.side(name)[0])
        if team in numbers:
            raise unreadable(f"{quote(text)} gives two numbers for the side of {quote(name)}.")
        numbers[team] = int(match[0].translate(_MINUS))
    if len(numbers) < variant.teams:
        raise unreadable(f"{quote(text)} leaves out a team. Write a number for each.")
    return tuple(numbers[team] for team in range(variant.teams))
