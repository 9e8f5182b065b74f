"""Parsing the values in a record that is given as data."""

from collections.abc import Mapping, Sequence, Set
from datetime import date
from functools import lru_cache, partial
from typing import Any, cast

from bideuchre.basics.values import as_int, as_sequence, is_whole
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.bidding.contract import Contract
from bideuchre.cards.card import parse_cards
from bideuchre.moves.action_reading import parse_action
from bideuchre.moves.actions import Action, AnyAction, Bid, Declare, Pass
from bideuchre.moves.seats import read_seat
from bideuchre.problems import Code, ParseError, Problem, unreadable
from bideuchre.records import parsed
from bideuchre.records.text.lines import LONGEST_LINE
from bideuchre.records.text.values import ValueParser
from bideuchre.records.text.writer import quoted

_STORED_CONTRACT = ("text", "maker", "tricks", "trump", "special", "declarations", "is_final")


class DataParser:
    """Parses values with one record's rules and names. Each method may raise BidEuchreError."""

    def __init__(self, record: parsed.ParsedRecord, values: ValueParser) -> None:
        self._record, self._variant, self._values = record, record.variant, values
        # This is cached, because a log repeats the same few actions in its lists of legal ones.
        self._action_from_text = lru_cache(maxsize=1024)(partial(parse_action, self._variant))

    def action(self, value: Any) -> Action:
        if isinstance(value, AnyAction):
            return cast("Action", value)
        if isinstance(value, str):
            return self._action_from_text(as_text(value))
        if value is None:
            raise unreadable('The action is missing. Give it as text, or under the key "action".')
        return parse_action(self._variant, value)

    def actions(self, value: object) -> tuple[Action, ...]:
        return tuple(map(self.action, as_list(list(value) if isinstance(value, Set) else value)))

    def seat(self, value: Any) -> int:
        if isinstance(value, str):
            roster, names = self._values.roster, self._record.names
            if (seat := roster.find_seat(value)) is not None:
                return seat
            how = f"They are {listed(map(quote, names))}."
            if not self._record.has_players:
                how = 'List their names in "players", or give a seat as an integer from 0.'
            raise unreadable(f"{quote(value)} is not one of the players. {how}")
        return read_seat(self._variant, as_whole(value), "seat")

    def contract(self, value: object) -> parsed.ParsedContract | None:
        if isinstance(value, str) and fold(value) == "none":
            return None
        if isinstance(value, Mapping) and "tricks" in value and "bid" not in value:
            _refuse_unknown_keys(value, _STORED_CONTRACT)
            maker, by_team = self._side(value.get("maker"))
            stored = {**value, "maker": maker}
            contract = Contract.from_dict(self._variant, stored, names=self._record.names)
            return parsed.ParsedContract(
                maker, contract.bid, by_team, value.get("is_final") is True
            )
        if isinstance(value, Mapping):
            _refuse_unknown_keys(value, ("maker", "bid", "declarations", "is_final"))
            if value.get("maker") is not None and value.get("bid") is not None:
                bid = self.action(value["bid"])
                if isinstance(bid, Bid):
                    maker, by_team = self._side(value["maker"])
                    return parsed.ParsedContract(maker, bid, by_team, value.get("is_final") is True)
        raise unreadable(
            f'{quote(value)} is not a contract. Give {{"maker": 0, "bid": "5 spades"}}, or "none" '
            "for a deal that was thrown in."
        )

    def pile(self, value: Any) -> tuple[parsed.Cards, bool]:
        """The cards of a hand or the kitty, and whether there were more."""
        return self._values.pile(value) if isinstance(value, str) else (parse_cards(value), False)

    def call(self, value: Any) -> parsed.ParsedCall:
        """A call, or an object with its "action" and the "seat" that made it."""
        seat = None
        if isinstance(value, Mapping) and "action" in value:
            _refuse_unknown_keys(value, ("seat", "action"))
            seat, value = self._optional_seat(value.get("seat")), value["action"]
        if not isinstance(call := self.action(value), Pass | Bid):
            raise unreadable(f"{quote(str(call))} is not a pass or a bid.")
        return parsed.ParsedCall(seat, call)

    def trick(self, value: Any) -> parsed.ParsedTrick:
        """The cards from the lead, or an object that may also say who played and who won."""
        parts: Any = value if isinstance(value, Mapping) else {"cards": value}
        _refuse_unknown_keys(parts, ("number", "cards", "seats", "winner"))
        cards, seats = parse_cards(parts.get("cards")), as_list(parts.get("seats") or ())
        if seats and len(seats) != len(cards):
            raise unreadable('"seats" must have the player of each card.')
        number = None if parts.get("number") is None else as_whole(parts["number"])
        if number is not None and number < 0:
            raise unreadable(f"{number} is not the number of a trick.")
        taker = self._optional_seat(parts.get("winner"))
        return parsed.ParsedTrick(number, cards, taker, tuple(map(self.seat, seats)))

    def _optional_seat(self, value: object) -> int | None:
        return None if value is None else self.seat(value)

    def declared(self, value: object) -> list[parsed.ParsedDeclaration]:
        return [*map(self.declaration, as_list(value))]

    def declaration(self, value: Any) -> parsed.ParsedDeclaration:
        """A text such as "Bob fold", a (seat, name) pair, or a dict whose seat may be left out."""
        if isinstance(value, str):
            return self._values.declaration(as_text(value))
        if isinstance(value, Mapping):
            _refuse_unknown_keys(value, ("seat", "name"))
            value = value.get("seat"), value.get("name")
        if len(pair := as_list(value)) != 2:
            raise unreadable(
                f'{quote(value)} is no declaration. Give {{"seat": 1, "name": "fold"}}.'
            )
        who, name = pair
        return parsed.ParsedDeclaration(
            Declare(name).name, *(() if who is None else self._side(who))
        )

    def _side(self, value: Any) -> tuple[int, bool]:
        """A seat, and whether it only stands for its team."""
        roster = self._values.roster
        # A name in data is exact, and so is first tried as if it had quotes round it.
        for name in (quoted(value), value) if isinstance(value, str) else ():
            if roster.find_team(name) is not None:
                return roster.side(name)
        return self.seat(value), False

    def tricks_taken(self, value: object) -> parsed.ByTeam:
        """A count for each team, or the makers' count alone."""
        is_a_count = is_whole(count := as_int(value)) and count >= 0
        return (as_whole(count),) if is_a_count else self.by_team(value)

    def by_team(self, value: object) -> parsed.ByTeam:
        numbers, teams = as_sequence(value), self._variant.teams
        if numbers is None or len(numbers) != teams:
            raise unreadable(f"{quote(value)} is not a list of a number for each of {teams} teams.")
        return tuple(map(as_whole, numbers))


def unknown_key(key: object, keys: Sequence[str]) -> str:
    hint = did_you_mean(key, keys) or f" The keys here are {listed(map(quote, keys))}."
    return f"{quote(key)} is not a key.{hint}"


def _refuse_unknown_keys(data: Mapping[Any, Any], keys: Sequence[str]) -> None:
    for key in data:
        if key not in keys:
            raise unreadable(unknown_key(key, keys))


def as_list(value: object) -> tuple[Any, ...]:
    if (items := as_sequence(value)) is None:
        raise unreadable(f"This must be a list, not {quote(value)}.")
    return items


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise unreadable(f"This must be text, not {quote(value)}.")
    if len(value) > LONGEST_LINE:
        message = f"This text may have {LONGEST_LINE:,} characters, not {len(value):,}."
        raise ParseError(Problem(Code.TOO_LARGE, message, expected=LONGEST_LINE, found=len(value)))
    return value


def as_whole(value: object) -> int:
    # JSON does not tell 3.0 from 3, and neither does a JSON Schema.
    number = int(value) if isinstance(value, float) and value.is_integer() else as_int(value)
    if not is_whole(number):
        raise unreadable(f"{quote(value)} is not a whole number.")
    return number


def as_flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise unreadable(f"This must be true or false, not {quote(value)}.")
    return value


def as_lines(value: object) -> str:
    """Text in which it is each line that has a limit."""
    return "\n".join(map(as_text, value.splitlines() if isinstance(value, str) else [value]))


def as_date(value: object) -> str:
    return str(value) if isinstance(value, date) else as_text(value)


def as_deal_number(value: object) -> int:
    if not 0 < (number := as_whole(value)) < 10**30:
        raise unreadable(f"Deals are numbered from 1, so {quote(value)} is not the number of one.")
    return number
