"""Reading a record that is given as a dict. A part that cannot be read is reported by its path."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import lru_cache, partial
from typing import Any, TypeVar, cast

from attrs import evolve

from bideuchre.basics.json_text import at_path, path_to
from bideuchre.basics.values import as_int, as_sequence, is_whole
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.cards.card import parse_cards
from bideuchre.problems import (
    BidEuchreError,
    Code,
    InvalidVariant,
    ParseError,
    Problem,
    unreadable,
)
from bideuchre.records.advice import FOR_DATA
from bideuchre.records.log import with_log
from bideuchre.records.parsed import (
    ByTeam,
    Located,
    LogEntry,
    ParsedContract,
    ParsedDeal,
    ParsedDeclaration,
    ParsedRecord,
)
from bideuchre.records.referee.interpretation import follow_deals
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.lines import LONGEST_LINE
from bideuchre.rules.action_reading import parse_action
from bideuchre.rules.actions import Action, AnyAction, Bid, Declare
from bideuchre.rules.dealt import Owner, hand_count_problem
from bideuchre.rules.seats import read_names, read_seat
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

T = TypeVar("T")

GAME_KEYS = ("variant", "players", "start")
DEAL_KEYS = ("dealer", "hands", "kitty", "actions", "contract", "ruling", "took", "points", "total")
_ENTRY_KEYS = ("seat", "action", "legal")


def read_data(data: Mapping[Any, Any], given: Variant | str | None) -> ParsedRecord:
    """Read a game, or one deal. `given` is a variant from the caller, which replaces the data's.

    Raises BidEuchreError if the rules or the players cannot be read. Other parts that cannot be
    read go in the result's `problems`.
    """
    variant = _read_variant(data.get("variant")) if given is None else presets.get(given)
    try:
        names = read_names(variant, data.get("players"))
    except ParseError as error:
        raise ParseError(at_path(error.problems[0], "players")) from None
    record = ParsedRecord(variant, names, (0,) * variant.teams, numbered=True, advice=FOR_DATA)
    record.has_players = data.get("players") is not None
    builder = RecordBuilder(record)
    with builder.until_too_many_problems():
        _Reader(builder).read_game(data)
    return _with_every_dealer(record)


def under_variant(record: ParsedRecord, variant: Variant) -> ParsedRecord:
    """A record that was read from data, under other rules. Raises ParseError."""
    own = record.variant
    if (own.players, own.teams) != (variant.players, variant.teams):
        raise unreadable(
            f"This record is of {own.players} players in {own.teams} teams, but {variant} has "
            f"{variant.players} in {variant.teams}.",
            "variant",
        )
    deals = [with_log(variant, deal, deal.log, _dealer_of(deal)) for deal in record.deals]
    return _with_every_dealer(evolve(record, variant=variant, deals=deals))


def _dealer_of(deal: ParsedDeal) -> int | None:
    return deal.dealer.value if deal.dealer else None


def _with_every_dealer(record: ParsedRecord) -> ParsedRecord:
    """File again each log that leaves its dealer to the rotation, since that tells who declared."""
    if not any(deal.answers_given and not deal.dealer for deal in record.deals):
        return record
    dealers = (findings.dealer for findings in follow_deals(record))
    deals = zip(record.deals, dealers, strict=True)
    return evolve(record, deals=[with_log(record.variant, d, d.log, dealer) for d, dealer in deals])


def _read_variant(value: Any) -> Variant:
    if value is None:
        message = 'The record does not say what was played. Give it a "variant", such as "ontario".'
        raise InvalidVariant(Problem(Code.UNKNOWN_VARIANT, message, field="variant"))
    try:
        return Variant.from_dict(value) if isinstance(value, Mapping) else presets.get(value)
    except BidEuchreError as error:
        is_dict = isinstance(value, Mapping)
        raise InvalidVariant(
            *(
                at_path(each, f"variant.{each.field}" if is_dict and each.field else "variant")
                for each in error.problems
            )
        ) from None


class _Reader:
    """Fills in a `ParsedRecord`. Each path gets the next "line", so that problems stay in order."""

    def __init__(self, builder: RecordBuilder) -> None:
        self._builder, self._record, self._variant = builder, builder.record, builder.record.variant
        self._paths = self._record.paths = [""]
        # This is cached, because a log repeats the same few actions in its lists of legal ones.
        self._action_from_text = lru_cache(maxsize=1024)(partial(parse_action, self._variant))

    def read_game(self, data: Mapping[Any, Any]) -> None:
        record = self._record
        if data.get("start") is not None:
            start = self._read("start", self._by_team, data["start"])
            record.start, record.start_is_unreadable = (
                start.value if start else record.start,
                not start,
            )
        if data.get("deals") is None:
            self._read_deal("", data, (*GAME_KEYS, "deals", *DEAL_KEYS))
            return
        self._report_unknown_keys("", data, (*GAME_KEYS, "deals"))
        deals = self._read("deals", _items, data["deals"])
        for index, deal in enumerate(deals.value if deals else ()):
            self._read_deal(f"deals[{index}]", deal, DEAL_KEYS)

    def _read_deal(self, path: str, data: object, keys: Sequence[str]) -> None:
        deal = self._builder.begin_deal(None, self._line_for(path))
        if not isinstance(data, Mapping):
            self._builder.report(deal.line, f"A deal is an object with keys, not {quote(data)}.")
            deal.unreadable.add("unknown")
            return
        if self._report_unknown_keys(path, data, keys):
            deal.unreadable.add("unknown")
        readers: dict[str, Callable[[Any], object]] = {
            "dealer": self._seat,
            **dict.fromkeys(("took", "points", "total"), self._by_team),
        }
        for key in DEAL_KEYS:
            if (value := data.get(key)) is None:
                continue
            at, problems_before = path_to(path, key), len(self._record.problems)
            if key == "hands":
                self._read_hands(deal, at, value)
            elif key == "kitty":
                self._read_pile(deal, "kitty", at, value)
            elif key == "actions":
                deal = with_log(self._variant, deal, self._log(at, value), _dealer_of(deal))
                self._record.deals[-1] = deal
            elif key == "contract":
                self._read_contract(deal, at, value)
            elif key == "ruling":
                if ruling := self._read(at, _text, value):
                    self._builder.enter_rulings(deal, ruling.line, ruling.value)
            else:
                setattr(deal, key, self._read(at, readers[key], value))
            if len(self._record.problems) > problems_before:
                deal.unreadable.add(key)

    def _read_contract(self, deal: ParsedDeal, path: str, value: Any) -> None:
        deal.contract = self._read(path, self._contract, value)
        stated = value.get("declarations") if deal.contract and isinstance(value, Mapping) else None
        if stated is None or not (
            read := self._read(f"{path}.declarations", self._declared, stated)
        ):
            return
        if not deal.log:
            deal.declared = [Located(each, read.line) for each in read.value]
        elif read.value != [each for each, _ in deal.declared]:
            message = "These are not the declarations that the actions make."
            self._builder.report_problem(read.line, Problem(Code.WRONG_CONTRACT, message))

    def _read_hands(self, deal: ParsedDeal, path: str, value: object) -> None:
        if not (hands := self._read(path, _items, value)):
            return
        if problem := hand_count_problem(self._variant, len(hands.value)):
            self._builder.report_problem(hands.line, problem)
            return
        for seat, hand in enumerate(hands.value):
            if hand is not None:
                self._read_pile(deal, seat, f"{path}[{seat}]", hand)

    def _read_pile(self, deal: ParsedDeal, owner: Owner, path: str, value: Any) -> None:
        pile = self._read(path, parse_cards, value)
        if pile and (pile.value or owner != "kitty" or self._variant.kitty_size):
            deal.piles[owner] = pile

    def _log(self, path: str, value: object) -> list[Located[LogEntry]]:
        """The entries before the first whose action cannot be read."""
        entries = self._read(path, _items, value)
        log: list[Located[LogEntry]] = []
        for index, item in enumerate(entries.value if entries else ()):
            entry = self._entry(f"{path}[{index}]", item)
            if entry and len(log) == index:
                log.append(entry)
        return log

    def _entry(self, path: str, item: Any) -> Located[LogEntry] | None:
        has_claims = isinstance(item, Mapping) and any(key in item for key in _ENTRY_KEYS)
        claims = item if has_claims else {"action": item}
        action = self._read(path, self._action, claims.get("action"))
        self._report_unknown_keys(path, claims, _ENTRY_KEYS)
        seat = legal = None
        if claims.get("seat") is not None:
            seat = self._read(f"{path}.seat", self._seat, claims["seat"])
        if claims.get("legal") is not None:
            legal = self._read(f"{path}.legal", self._actions, claims["legal"])
        if action is None:
            return None
        entry = LogEntry(action.value, seat.value if seat else None, legal.value if legal else None)
        return Located(entry, action.line)

    # Each of these methods reads one value, and raises BidEuchreError if it cannot.

    def _action(self, value: Any) -> Action:
        if isinstance(value, AnyAction):
            return cast("Action", value)
        if isinstance(value, str):
            return self._action_from_text(_text(value))
        if value is None:
            raise unreadable('The action is missing. Give it as text, or under the key "action".')
        return parse_action(self._variant, value)

    def _actions(self, value: object) -> tuple[Action, ...]:
        return tuple(map(self._action, _items(list(value) if isinstance(value, Set) else value)))

    def _seat(self, value: Any) -> int:
        if isinstance(value, str):
            roster, names = self._builder.values.roster, self._record.names
            if (seat := roster.find_seat(value)) is not None:
                return seat
            how = f"They are {listed(map(quote, names))}."
            if not self._record.has_players:
                how = 'List their names in "players", or give a seat as an integer from 0.'
            raise unreadable(f"{quote(value)} is not one of the players. {how}")
        return read_seat(self._variant, _whole(value), "seat")

    def _contract(self, value: object) -> ParsedContract | None:
        if isinstance(value, str) and fold(value) == "none":
            return None
        if isinstance(value, Mapping):
            _refuse_unknown_keys(value, ("maker", "bid", "declarations"))
            if value.get("maker") is not None and value.get("bid") is not None:
                bid = self._action(value["bid"])
                if isinstance(bid, Bid):
                    return ParsedContract(self._seat(value["maker"]), bid)
        raise unreadable(
            f'{quote(value)} is not a contract. Give {{"maker": 0, "bid": "5 spades"}}, or "none" '
            "for a deal that was thrown in."
        )

    def _declared(self, value: object) -> list[ParsedDeclaration]:
        return [*map(self._declaration, _items(value))]

    def _declaration(self, value: Any) -> ParsedDeclaration:
        """A text such as "Bob fold", a (seat, name) pair, or a dict whose seat may be left out."""
        if isinstance(value, str):
            return self._builder.values.declaration(_text(value))
        if isinstance(value, Mapping):
            _refuse_unknown_keys(value, ("seat", "name"))
            value = value.get("seat"), value.get("name")
        if len(pair := _items(value)) != 2:
            raise unreadable(
                f'{quote(value)} is no declaration. Give {{"seat": 1, "name": "fold"}}.'
            )
        who, name = pair
        return ParsedDeclaration(Declare(name).name, *(() if who is None else self._side(who)))

    def _side(self, value: Any) -> tuple[int, bool]:
        """A seat, and whether it only stands for its team."""
        roster = self._builder.values.roster
        if isinstance(value, str) and roster.find_team(value) is not None:
            return roster.side(value)
        return self._seat(value), False

    def _by_team(self, value: object) -> ByTeam:
        numbers, teams = as_sequence(value), self._variant.teams
        if numbers is None or len(numbers) != teams:
            raise unreadable(f"{quote(value)} is not a list of a number for each of {teams} teams.")
        return tuple(map(_whole, numbers))

    def _read(self, path: str, read: Callable[[Any], T], value: object) -> Located[T] | None:
        """The value at its path. None if it cannot be read, which is then reported."""
        line = self._line_for(path)
        try:
            return Located(read(value), line)
        except BidEuchreError as error:
            self._builder.report_problem(line, error.problems[0])
            return None

    def _report_unknown_keys(self, path: str, data: Mapping[Any, Any], keys: Sequence[str]) -> bool:
        """Report each key that is not one of these, and return whether there was any."""
        unknown = [key for key in data if key not in keys]
        for key in unknown:
            self._builder.report(self._line_for(path_to(path, key)), _unknown_key(key, keys))
        return bool(unknown)

    def _line_for(self, path: str) -> int:
        self._paths.append(path)
        return len(self._paths)


def _unknown_key(key: object, keys: Sequence[str]) -> str:
    hint = did_you_mean(key, keys) or f" The keys here are {listed(map(quote, keys))}."
    return f"{quote(key)} is not a key.{hint}"


def _refuse_unknown_keys(data: Mapping[Any, Any], keys: Sequence[str]) -> None:
    for key in data:
        if key not in keys:
            raise unreadable(_unknown_key(key, keys))


def _items(value: object) -> tuple[Any, ...]:
    if (items := as_sequence(value)) is None:
        raise unreadable(f"This must be a list, not {quote(value)}.")
    return items


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise unreadable(f"This must be text, not {quote(value)}.")
    if len(value) > LONGEST_LINE:
        message = f"This text may have {LONGEST_LINE:,} characters, not {len(value):,}."
        raise ParseError(Problem(Code.TOO_LARGE, message, expected=LONGEST_LINE, found=len(value)))
    return value


def _whole(value: object) -> int:
    # JSON does not tell 3.0 from 3, and neither does a JSON Schema.
    number = int(value) if isinstance(value, float) and value.is_integer() else as_int(value)
    if not is_whole(number):
        raise unreadable(f"{quote(value)} is not a whole number.")
    return number
