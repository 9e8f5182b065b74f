"""Looking up who a name means: a player, or a team by its own name or by its players' names."""

import re
from contextlib import suppress
from functools import lru_cache

from bideuchre.basics.words import did_you_mean, fold, listed, quote, straightened
from bideuchre.moves.seats import team_names
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records.parsed import ParsedRecord
from bideuchre.records.text.lines import read_name
from bideuchre.variant.facts import partners_each, team_of

_AND = re.compile(r"(?i)\s+and\s+|[&+/,]")


def split_partners(text: str) -> list[str]:
    """Split "Ann & Cy" into its names. A separator inside quotes is part of the name."""
    masked = re.sub(r'"(?:[^"\\]|\\.?)*"?', lambda match: "_" * len(match[0]), text)
    cuts = [0, *(end for match in _AND.finditer(masked) for end in match.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _loosely(name: str) -> str:
    """The name without the differences that typing adds: case, quotes and a final full stop."""
    return straightened(fold(name)).strip('". ')


class Roster:
    """The players and teams of one record.

    For an unknown name, the `find_` methods return None and the others raise ParseError.
    """

    def __init__(self, record: ParsedRecord) -> None:
        self._record, self._variant = record, record.variant
        self._seats = {fold(name): seat for seat, name in enumerate(record.names)}
        self._loose_seats = {_loosely(name): seat for seat, name in enumerate(record.names)}
        if len(self._loose_seats) < len(self._seats):
            # Two names such as "Jr" and "Jr." match loosely, so only exact names are accepted.
            self._loose_seats = {}
        teams = {fold(name): team for team, name in enumerate(record.teams)}
        self._teams = {straightened(name): team for name, team in teams.items()} | teams
        # The lookup is cached, because a long record repeats the same few names.
        self.seat = lru_cache(maxsize=64)(self._seat)

    def is_name(self, text: str) -> bool:
        return fold(text) in self._seats

    def hides_keyword(self, keyword: str) -> bool:
        """Whether a line that begins with this keyword is the hand of a player of that name.

        We write such a name in quotes. A record that does so never means the player without them.
        """
        return self.is_name(keyword) and keyword not in map(fold, self._record.quoted_names)

    def find_seat(self, name: str) -> int | None:
        seat = self._seats.get(fold(name))
        return self._loose_seats.get(_loosely(name)) if seat is None else seat

    def find_team(self, text: str) -> int | None:
        """The team with this name, or the team of the player or partners that the text names."""
        with suppress(ParseError):
            name = fold(read_name(text))
            if (team := self._teams.get(name, self._teams.get(straightened(name)))) is not None:
                return team
        for parts in ([text], split_partners(text)):
            with suppress(ParseError):
                seats = [self.find_seat(read_name(part)) for part in parts]
                teams = {None if seat is None else team_of(self._variant, seat) for seat in seats}
                if len(teams) == 1 and None not in teams:
                    return teams.pop()
        return None

    def side(self, text: str) -> tuple[int, bool]:
        """The seat that a player's or a team's name means, and whether only the team is known.

        A team is given as its first seat.
        """
        with suppress(ParseError):
            if (seat := self.find_seat(read_name(text))) is not None:
                return seat, False
        if (team := self.find_team(text)) is not None:
            return team, partners_each(self._variant) > 0
        if all(self.find_seat(part) is not None for part in split_partners(text)):
            sides = listed(map(quote, team_names(self._variant, self._record.names)))
            raise unreadable(f"{quote(text)} are not partners. The sides are {sides}.")
        return self.seat(text), False

    def _seat(self, text: str) -> int:
        name, record = read_name(text), self._record
        if (seat := self.find_seat(name)) is not None:
            return seat
        if fold(name) in self._teams:
            raise unreadable(f"{quote(name)} is a team, but this needs one of its players.")
        hint = did_you_mean(name, (*record.names, *record.teams))
        if record.has_players or hint or not name:
            known = f" They are {listed(map(quote, record.names))}." if record.has_players else ""
            raise unreadable(f"{quote(name)} is not one of the players.{hint}{known}")
        message = f"Nothing says where {quote(name)} sits. {record.advice.players}"
        message += "" if record.teams else record.advice.teams
        raise ParseError(Problem(Code.UNREADABLE, message, rule="players_unknown"))
