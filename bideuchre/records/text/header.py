"""Parsing the lines that apply to a whole record: format, rules, players and starting totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from bideuchre import presets
from bideuchre.basics.words import fold, quote, straightened
from bideuchre.moves.seats import read_names
from bideuchre.problems import BidEuchreError, Code, InvalidVariant, ParseError, Problem, unreadable
from bideuchre.records.parsed import ParsedRecord
from bideuchre.records.stated_rules import disputed_rules
from bideuchre.records.text.lines import (
    FORMAT,
    Line,
    parse_leniently,
    read_name,
    split_outside_strings,
)
from bideuchre.records.text.values import Roster, read_by_team
from bideuchre.variant.toml import outside_strings, read_toml
from bideuchre.variant.variant import Variant

_FORMATS = [str(number) for number in range(1, FORMAT + 1)]


class _RuleLines(NamedTuple):
    changes: dict[str, Any]
    line_of: dict[str | None, int]  # By the name of the field.

    def at_their_lines(self, problems: Iterable[Problem]) -> list[Problem]:
        first = min(self.line_of.values(), default=None)
        return [evolve(each, line=self.line_of.get(each.field, first)) for each in problems]


@contextmanager
def _at_line(problems: list[Problem], line: int | None) -> Iterator[None]:
    """Catch an error in the block, and add its problems to the list with this line number."""
    try:
        yield
    except BidEuchreError as error:
        problems += (evolve(problem, line=line) for problem in error.problems)


def read_format(lines: list[Line]) -> int:
    """The record's format, which is the oldest if it does not say. Raises ParseError.

    Do this first, because nothing else in a file of a newer format can be trusted.
    """
    version = 1
    for line in (line for line in lines if line.keyword == "format"):
        if (value := fold(line.value or "").rstrip(".,;")) in _FORMATS:
            version = int(value)
            continue
        code, message = Code.UNREADABLE, f"The format is 1 to {FORMAT}, not {quote(value)}."
        if re.fullmatch("[1-9][0-9]*", value):
            code = Code.NEWER_FORMAT
            message = f"This record's format is {quote(value)}. Upgrade bideuchre to read it."
        raise ParseError(Problem(code, message, line=line.number, expected=FORMAT))
    return version


def read_header(lines: list[Line], given: Variant | str | None, version: int) -> ParsedRecord:
    """A record with no deals yet. `given` is a variant from the caller, which replaces the file's.

    Raises BidEuchreError if the rules are missing or invalid, the players or the teams cannot be
    read, or a line is repeated. No deal could be judged safely then.
    """
    problems: list[Problem] = []
    once: dict[str | None, Line] = {}
    for line in lines:
        may_repeat = line.keyword in ("rule", "teams")
        if not may_repeat and once.setdefault(line.keyword, line) is not line:
            message = (
                f"Line {once[line.keyword].number} gives {quote(line.head)} already. Keep one."
            )
            problems.append(Problem(Code.UNREADABLE, message, line=line.number))
    variant = _read_variant(once.get("variant"), given, problems)
    stated = _read_rule_lines([line for line in lines if line.keyword == "rule"], problems)
    if variant and stated and given is None:
        try:
            variant = variant.derive(**stated.changes)
        except InvalidVariant as error:
            raise InvalidVariant(*problems, *stated.at_their_lines(error.problems)) from None
    if variant is None or stated is None:
        raise InvalidVariant(*problems)
    record = ParsedRecord(variant, read_names(variant, None), (0,) * variant.teams, version=version)
    if given is not None:
        disputed = disputed_rules(variant, stated.changes, version)
        record.disputed_rules = stated.at_their_lines(disputed)
    if players := once.get("players"):
        with _at_line(problems, players.number):
            record.names = parse_leniently(
                lambda text: read_names(variant, _names_in(text, variant.players)),
                players.value or "",
            )
            record.has_players = True
            written = players.value or ""
            record.quoted_names = tuple(name for name in record.names if f'"{name}"' in written)
    # If a player is called Teams, a "Teams:" line is that player's hand.
    is_a_player = Roster(record).hides_keyword("teams")
    for teams in (line for line in lines if line.keyword == "teams" and not is_a_player):
        with _at_line(problems, teams.number):
            if record.teams:
                raise unreadable("An earlier line names the teams already. Keep one.")
            # Curly quotes are text in a name that has straight quotes round it.
            said = teams.value if '"' in (teams.value or "") else straightened(teams.value or "")
            names = _names_in((said or "").removesuffix("."), variant.teams)
            record.teams = checked_teams(record, names)
    if start := once.get("start"):
        with _at_line(record.problems, start.number):
            record.start = parse_leniently(
                partial(read_by_team, variant, Roster(record)), start.value or ""
            )
        record.has_start, record.start_is_unreadable = True, bool(record.problems)
    if problems:
        raise ParseError(*problems, *record.problems)
    return record


def _names_in(text: str, count: int) -> list[str]:
    """Split a list of `count` names at commas or semicolons. The last may come after "and"."""
    parts = split_outside_strings(text, ",")
    if len(parts) == 1:
        parts = split_outside_strings(text, ";")
    *parts, last = parts if parts[-1].strip() or len(parts) == 1 else parts[:-1]
    if len(parts) == count - 2:
        return list(
            map(read_name, (*parts, *re.split(r"(?i)\s(?:and|&|vs?\.?)\s", last, maxsplit=1)))
        )
    return list(map(read_name, (*parts, re.sub(r"(?i)^\s*(?:and|&)\s+(?=\S)", "", last))))


def checked_teams(record: ParsedRecord, names: Sequence[str]) -> tuple[str, ...]:
    """The teams' names, if there is a different one for each and none is an opponent's name."""
    count = record.variant.teams
    if len(names) != count or len(set(map(fold, names)) - {""}) != count:
        raise unreadable(f'Name each of the {count} teams differently, as in "Teams: Us, Them".')
    roster = Roster(record)
    for team, name in enumerate(names):
        if not name.startswith('"') and roster.find_team(name) not in (None, team):
            raise unreadable(
                f"{quote(name)} is on another side. List the first player's team first."
            )
    return tuple(names)


def _read_variant(
    line: Line | None, given: Variant | str | None, problems: list[Problem]
) -> Variant | None:
    if given is None and line is None:
        message = 'The record does not say what was played. Add a line such as "Variant: Ontario".'
        problems.append(Problem(Code.UNKNOWN_VARIANT, message, line=1))
        return None
    if given is not None:
        with _at_line(problems, None):
            return presets.get(given)
    elif line:
        with _at_line(problems, line.number):
            if fold(line.value or "").endswith(".toml"):
                message = (
                    "A record can name only a preset. Give the file with --variant, or in Python "
                    'as variant=, or write its changes here as "Rule:" lines.'
                )
                raise InvalidVariant(Problem(Code.UNKNOWN_VARIANT, message))
            return presets.get(line.value or "")
    return None


def _read_rule_lines(lines: list[Line], problems: list[Problem]) -> _RuleLines | None:
    """None if any of them cannot be read."""
    changes: dict[str, Any] = {}
    line_of: dict[str | None, int] = {}
    before = len(problems)
    for line in lines:
        with _at_line(problems, line.number):
            # The comment is left on, since only TOML can tell whether a # is inside a string.
            rule = parse_leniently(
                read_toml, outside_strings(line.text.partition(":")[2], str.lower)
            )
            if len(rule) != 1:
                raise unreadable('A rule is one change, as in "Rule: min_bid = 3".')
            ((key, value),) = rule.items()
            if fold(key) in line_of:
                raise unreadable(f"Line {line_of[fold(key)]} sets {quote(key)} already. Keep one.")
            changes[key], line_of[fold(key)] = value, line.number
    return _RuleLines(changes, line_of) if len(problems) == before else None
