"""Parsing a pad's header row: what each column holds, and which team each score column is for."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from itertools import chain
from typing import NamedTuple

from bideuchre.basics.words import fold, listed, quote
from bideuchre.moves.seats import read_names
from bideuchre.problems import ParseError, unreadable
from bideuchre.records.pads.cells import split_versus
from bideuchre.records.parsed import ParsedRecord
from bideuchre.records.text.header import checked_teams
from bideuchre.records.text.lines import REMARKS, read_name
from bideuchre.records.text.values import Roster, declaration_named, split_partners
from bideuchre.variant.facts import partners_each

_HEADINGS = {
    "deal": "deal|hand|round|#|no|(?:deal|hand|round) ?(?:#|no|number)",
    "dealer": "dealer",
    "maker": "bidder|maker|caller|declarer|who|who bid",
    "bid": "bid|contract|called",
    "trump": "trumps?|suit",
    "took": "tricks|took|tricks (?:taken|won|made)",
    "ruling": "rulings?",
    "date": "date",
    "note": "notes?|comments?|remarks?",
}

# These could also be the names of teams, so `read_columns` tries both readings.
_LATER_HEADINGS = {
    "team": "team|side|(?:bidding|calling) team",
    "result": "result|outcome|made",
    "declared": "declared|declarations?",
    "game": "(?:game|match) ?(?:#|no|number|id)?",
    **{keyword: keyword for keyword in REMARKS if keyword not in _HEADINGS},
}
_OTHERS = (
    "The other headings are Game, Deal, Dealer, Bidder, Team, Bid, Trump, Declared, Tricks, "
    'Result, Ruling, Date, Time, Event, Place, Table, Scorer and "Note".'
)
_HOLDS = re.compile(r"(?i)(.+?) \(?(?:(total)s?|(points|pts)|score)\)?")


_SHARED = re.compile(r"(?i)(?:(total)s?|(points|pts)|scores?)(?: \((.+)\))?")


class TeamColumn(NamedTuple):
    place: int
    team: int
    holds: str | None  # "totals" or "points", or None if the heading does not say.
    part: int | None  # Which number of the cell is this team's, if all the teams share the column.


class _Side(NamedTuple):
    """A heading's word for a team. If it has none, the team is known by its number."""

    place: int
    name: str | int
    holds: str | None = None
    part: int | None = None


class Columns(NamedTuple):
    """`kinds` has each column that is not a team's.

    A kind is a key in one of the tables above, or else a declaration, as in "declare alone".
    """

    kinds: dict[int, str]
    teams: list[TeamColumn]

    def cell(self, cells: Sequence[str], kind: str) -> str:
        """The row's cell of this kind. It is empty if the pad has no such column."""
        places = (place for place, each in self.kinds.items() if each == kind)
        return next((cells[place] for place in places if place < len(cells)), "")

    def is_text(self, place: int) -> bool:
        return self.kinds.get(place) in ("ruling", *REMARKS)

    def label(self, cells: Sequence[str]) -> str:
        """The first filled cell, which may be a word such as "Total" that marks the row.

        A remark beside a bid marks nothing, since an event may well be called "Final".
        """
        place = next(place for place, cell in enumerate(cells) if cell)
        return "" if self.is_text(place) and self.cell(cells, "bid") else cells[place]


def kind_of_column(heading: str, kinds: Mapping[str, str] = _HEADINGS) -> str | None:
    word = fold(heading).rstrip(":.?")
    return next((kind for kind, words in kinds.items() if re.fullmatch(words, word)), None)


def read_columns(
    headings: Sequence[str], record: ParsedRecord, holds_scores: Callable[[int], bool]
) -> Columns:
    """Parse the headings. Players or teams that only they name are added to the record.

    A column headed "Team" or "Result" is taken for a team's scores if it `holds_scores`, and if the
    header can be read that way. Raises ParseError if the columns cannot be told apart.
    """
    kinds = {place: kind for place, cell in enumerate(headings) if (kind := kind_of_column(cell))}
    later = {
        place: kind
        for place, cell in enumerate(headings)
        if place not in kinds and (kind := _later_kind(cell, record))
    }
    in_words = {place: kind for place, kind in later.items() if not holds_scores(place)}
    # Numbers alone do not make two teams of the columns "Table" and "Time".
    has_teams = any(cell and place not in kinds | later for place, cell in enumerate(headings))
    if in_words != later and (has_teams or record.teams or "took" not in kinds.values()):
        with suppress(ParseError):
            _columns(headings, kinds | in_words, copy(record))  # A copy, since this may fail.
            later = in_words
    try:
        return _columns(headings, kinds | later, record)
    except ParseError:
        unknown = (p for p, cell in enumerate(headings) if cell and p not in kinds | later)
        in_doubt = [headings[place] for place in unknown if not holds_scores(place)]
        if len(in_doubt) != 1 or Roster(record).find_team(in_doubt[0]) is not None:
            raise
        message = f"The column {quote(in_doubt[0])} is not one that a pad has. {_OTHERS}"
        raise unreadable(message) from None


def _later_kind(heading: str, record: ParsedRecord) -> str | None:
    name = declaration_named(record.variant, heading.rstrip(":?"))
    return kind_of_column(heading, _LATER_HEADINGS) or (name and f"declare {name}")


def _columns(headings: Sequence[str], kinds: dict[int, str], record: ParsedRecord) -> Columns:
    for kind, count in Counter(kinds.values()).items():
        if count > 1 and kind != "note":
            same = listed(quote(headings[place]) for place in kinds if kinds[place] == kind)
            raise unreadable(
                f'The columns {same} mean the same. Keep one, or head the other "Note".'
            )
    if "bid" not in kinds.values():
        raise unreadable('A score pad needs a "Bid" column, with who bid it, to be checked by.')
    sides = [
        side
        for place, heading in enumerate(headings)
        if heading and place not in kinds
        for side in _sides_in(place, " ".join(heading.split()), record)
    ]
    if not sides and "took" not in kinds.values():
        raise unreadable('A score pad needs a "Tricks" column, or one for each team\'s score.')
    names = [side.name for side in sides if isinstance(side.name, str)]
    team_of_name = _teams(list(dict.fromkeys(names)), record)
    teams = [
        TeamColumn(place, team_of_name[name] if isinstance(name, str) else name, holds, part)
        for place, name, holds, part in sides
    ]
    groups = {
        holds: sorted(column.team for column in teams if column.holds == holds)
        for holds in {column.holds for column in teams}
    }
    if len(groups) > 2 or any(
        found != list(range(record.variant.teams)) for found in groups.values()
    ):
        raise unreadable(
            f"There must be one column of scores for each of the {record.variant.teams} teams."
        )
    if len(groups) == 2 and None in groups:
        # Each team has two columns and one says what it holds, so the other holds the other kind.
        other = "points" if "totals" in groups else "totals"
        teams = [column._replace(holds=column.holds or other) for column in teams]
    return Columns(kinds, teams)


def _sides_in(place: int, heading: str, record: ParsedRecord) -> list[_Side]:
    """The teams of a heading such as "Us total", "Us vs Them" or "Total (Us vs Them)"."""
    roster = Roster(record)
    if roster.find_team(heading) is not None:
        return [_Side(place, heading)]
    if shared := _SHARED.fullmatch(heading):
        is_total, is_points, name = shared.groups()
    elif own := _HOLDS.fullmatch(heading):
        name, is_total, is_points = own.groups()
    else:
        name, is_total, is_points = heading, None, None
    holds = "totals" if is_total else "points" if is_points else None
    names: Sequence[str | int] = split_versus(name) if name else range(record.variant.teams)
    if len(names) == record.variant.teams and not (name and roster.find_team(name) is not None):
        return [_Side(place, each, holds, part) for part, each in enumerate(names)]
    return [_Side(place, heading)] if shared else [_Side(place, name, holds)]


def _teams(sides: list[str], record: ParsedRecord) -> dict[str, int]:
    """The team that each of these headings means.

    If the record names no teams, the headings name them. If it names no players either, headings
    such as "Ann & Cy" name those.
    """
    variant, roster = record.variant, Roster(record)
    known = {side: team for side in sides if (team := roster.find_team(side)) is not None}
    strangers = [side for side in sides if side not in known]
    if not strangers:
        return known
    if known or record.teams:
        teams = listed(map(quote, record.team_names), "or")
        raise unreadable(
            f"The column {quote(strangers[0])} is not one that a pad has, nor the team {teams}. "
            f"{_OTHERS}"
        )
    if len(sides) != variant.teams:
        raise unreadable(
            f"There are {variant.teams} teams, so the columns {listed(map(quote, sides))} cannot "
            f'be told apart. Name the teams above, as in "Teams: Us, Them". '
            f'A column of tricks is headed "Tricks". {_OTHERS}'
        )
    partners = [list(map(read_name, split_partners(side))) for side in sides]
    if record.has_players and any(map(roster.is_name, chain(*partners))):
        teams = listed(map(quote, record.team_names))
        raise unreadable(
            f'These columns are not the sides that "Players:" gives, which are {teams}.'
        )
    if not record.has_players and {len(names) for names in partners} == {
        partners_each(variant) + 1
    }:
        record.names = read_names(variant, list(chain(*zip(*partners, strict=True))))
        record.has_players = True
    else:
        record.teams = checked_teams(record, list(map(read_name, sides)))
    return {side: team for team, side in enumerate(sides)}
