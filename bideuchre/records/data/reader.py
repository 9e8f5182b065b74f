"""Reading a record that is given as a dict. A part that cannot be read is reported by its path."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, TypeVar

from attrs import evolve

from bideuchre import presets
from bideuchre.basics.files import at_path, path_to
from bideuchre.basics.words import quote
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import is_open_until_the_lead
from bideuchre.cards.card import parse_cards
from bideuchre.cards.trump import Trump
from bideuchre.dealing.dealt import Owner, hand_count_problem
from bideuchre.moves.actions import Answer, StartDeal
from bideuchre.moves.seats import read_names
from bideuchre.problems import BidEuchreError, Code, InvalidVariant, ParseError, Problem, unreadable
from bideuchre.records.data import values
from bideuchre.records.log import with_log
from bideuchre.records.parsed import (
    FOR_DATA,
    UNSEATED_BIDDER,
    UNSEATED_DEALER,
    Located,
    LogEntry,
    ParsedDeal,
    ParsedRecord,
)
from bideuchre.records.referee.interpretation import follow_deals
from bideuchre.records.stated_rules import disputed_rules
from bideuchre.records.text.builder import RecordBuilder
from bideuchre.records.text.header import checked_teams
from bideuchre.records.text.lines import FORMAT
from bideuchre.records.text.values import FORGOTTEN
from bideuchre.variant.rule_data import resolving_to
from bideuchre.variant.toml import as_changes
from bideuchre.variant.variant import Variant

T = TypeVar("T")

# The keyword of each remark that has a key of its own. Any other is written as a line of the note.
REMARK_KEYS = {
    "date": "date",
    "unseated_dealer": UNSEATED_DEALER,
    "unseated_bidder": UNSEATED_BIDDER,
    "note": "note",
}
# These keys stand in place of "actions", for a deal that leaves some actions out. Each fills this
# field of a `ParsedDeal`.
_PARTS = {
    "bids": "bids",
    "trump": "trump",
    "declarations": "declared",
    "declined": "declined",
    "discards": "discard",
    "gifts": "give",
    "tricks": "trick",
}
GAME_KEYS = ("variant", "players", "teams", "start", "date", "note")
DEAL_KEYS = (
    *("number", "dealer", "hands", "kitty", "actions", *_PARTS, "contract", "ruling"),
    *("made", "took", "points", "total", "sums", *REMARK_KEYS),
)
_VARIANT_LINE = 2  # The "line" whose path is "variant".
_ENTRY_KEYS = ("seat", "action", "legal")


def read_data(
    data: Mapping[Any, Any], given: Variant | str | None, version: int = FORMAT
) -> ParsedRecord:
    """Read a game, or one deal. `given` is a variant from the caller, which replaces the data's.

    Raises BidEuchreError if the rules or the players cannot be read. Other parts that cannot be
    read go in the result's `problems`.
    """
    variant = _read_variant(data.get("variant")) if given is None else presets.get(given)
    with _raising_at("players"):
        names = read_names(variant, data.get("players"))
    record = ParsedRecord(variant, names, (0,) * variant.teams, numbered=True, advice=FOR_DATA)
    record.has_players, record.quoted_names = data.get("players") is not None, names
    if data.get("teams") is not None:
        with _raising_at("teams"):
            record.teams = checked_teams(
                record, [*map(values.as_text, values.as_list(data["teams"]))]
            )
    if given is not None:
        record.disputed_rules = _disputed_rules(variant, data.get("variant"), version)
    builder = RecordBuilder(record)
    with builder.until_too_many_problems():
        _Reader(builder).read_game(data)
    return _with_every_dealer(record)


@contextmanager
def _raising_at(path: str) -> Iterator[None]:
    try:
        yield
    except ParseError as error:
        raise ParseError(at_path(error.problems[0], path)) from None


def under_variant(record: ParsedRecord, variant: Variant) -> ParsedRecord:
    """A record that was read from data, under other rules. Raises ParseError."""
    own = record.variant
    if (own.players, own.teams) != (variant.players, variant.teams):
        raise unreadable(
            f"This record is of {own.players} players in {own.teams} teams, but {variant} has "
            f"{variant.players} in {variant.teams}.",
            "variant",
        )
    deals = [_sorted_again(variant, deal, _dealer_of(deal)) for deal in record.deals]
    disputed = _disputed_rules(variant, own, FORMAT)
    return _with_every_dealer(evolve(record, variant=variant, deals=deals, disputed_rules=disputed))


def _disputed_rules(callers: Variant, own: object, version: int) -> list[Problem]:
    try:
        with resolving_to(callers.house_rules):
            own = Variant.from_dict(own) if isinstance(own, Mapping) else own
    except InvalidVariant as error:
        problems = list(error.problems)
    else:
        stated = as_changes(own)[1] if isinstance(own, Variant) else {}
        problems = disputed_rules(callers, stated, version)
    return [evolve(problem, line=_VARIANT_LINE) for problem in problems]


def _dealer_of(deal: ParsedDeal) -> int | None:
    return deal.dealer.value if deal.dealer else None


def _sorted_again(variant: Variant, deal: ParsedDeal, dealer: int | None) -> ParsedDeal:
    return with_log(variant, deal, deal.log, dealer) if deal.log else deal


def _with_every_dealer(record: ParsedRecord) -> ParsedRecord:
    """Sort the logs into their parts again, once the dealer of every deal is known.

    A log may leave out its dealer, but the dealer is needed to work out who made each declaration.
    """
    without_dealer = (entry for deal in record.deals if not deal.dealer for entry, _ in deal.log)
    if not any(isinstance(entry.action, Answer) for entry in without_dealer):
        return record
    dealers = (findings.dealer for findings in follow_deals(record))
    deals = zip(record.deals, dealers, strict=True)
    return evolve(record, deals=[_sorted_again(record.variant, *each) for each in deals])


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
        self._paths = self._record.paths = ["", "variant"]
        self._parser = values.DataParser(self._record, builder.values)

    def read_game(self, data: Mapping[Any, Any]) -> None:
        record = self._record
        if data.get("start") is not None:
            start = self._read("start", self._parser.by_team, data["start"])
            record.start = start.value if start else record.start
            record.has_start, record.start_is_unreadable = True, not start
        if data.get("deals") is None:
            self._read_deal("", data, [*dict.fromkeys((*GAME_KEYS, "deals", *DEAL_KEYS))])
            return
        self._report_unknown_keys("", data, (*GAME_KEYS, "deals"))
        self._read_remarks("", data)
        deals = self._read("deals", values.as_list, data["deals"])
        for index, deal in enumerate(deals.value if deals else ()):
            self._read_deal(f"deals[{index}]", deal, DEAL_KEYS)

    def _read_deal(self, path: str, data: object, keys: Sequence[str]) -> None:
        line, number = self._line_for(path), None
        if isinstance(data, Mapping) and data.get("number") is not None:
            number = self._read(path_to(path, "number"), values.as_deal_number, data["number"])
        deal = self._builder.begin_deal(number.value if number else None, line)
        if not isinstance(data, Mapping):
            self._builder.report(deal.line, f"A deal is an object with keys, not {quote(data)}.")
            deal.unreadable.add("unknown")
            return
        if self._report_unknown_keys(path, data, keys):
            deal.unreadable.add("unknown")
        readers: dict[str, Callable[[Any], object]] = {
            "dealer": self._parser.seat,
            "made": values.as_flag,
            "took": self._parser.tricks_taken,
        }
        self._read_remarks(path, data)
        for key in DEAL_KEYS:
            if (value := data.get(key)) is None or key in ("number", *REMARK_KEYS):
                continue
            at, problems_before = path_to(path, key), len(self._record.problems)
            if key == "hands":
                self._read_hands(deal, at, value)
            elif key == "kitty":
                self._read_pile(deal, "kitty", at, value)
            elif key == "actions":
                log = self._log(at, value)
                for (action, seat, _), line in log[:1]:
                    if isinstance(action, StartDeal) and seat is not None:
                        deal.dealer = deal.dealer or Located(seat, line)
                deal = with_log(self._variant, deal, log, _dealer_of(deal))
                self._record.deals[-1] = deal
            elif key in _PARTS:
                self._read_part(deal, key, at, value)
            elif key == "contract":
                self._read_contract(deal, at, value)
            elif key == "ruling":
                if ruling := self._read(at, values.as_text, value):
                    self._builder.enter_rulings(deal, ruling.line, ruling.value)
            else:
                setattr(deal, key, self._read(at, readers.get(key, self._parser.by_team), value))
            if len(self._record.problems) > problems_before:
                deal.unreadable.add(_PARTS.get(key, key))

    def _read_remarks(self, path: str, data: Mapping[Any, Any]) -> None:
        for key, keyword in REMARK_KEYS.items():
            read = {"date": values.as_date, "note": values.as_lines}.get(key, values.as_text)
            if data.get(key) is not None and (
                text := self._read(path_to(path, key), read, data[key])
            ):
                for line in text.value.splitlines():
                    self._builder.remark(keyword, line)

    def _read_part(self, deal: ParsedDeal, key: str, path: str, value: object) -> None:
        parser, field = self._parser, _PARTS[key]
        readers: dict[str, Callable[[Any], object]] = {
            "bids": parser.call,
            "declarations": parser.declaration,
            "declined": parser.seat,
            "tricks": parser.trick,
        }
        if deal.log:
            message = f'{quote(key)} is for a deal that has no "actions". Keep one of the two.'
            self._builder.report(self._line_for(path), message)
        elif key == "trump":
            deal.trump = self._read(path, Trump.parse, value)
        elif key in readers:
            setattr(deal, field, self._read_each(path, readers[key], value))
        elif cards := self._read(path, parse_cards, value):
            setattr(deal, field, [cards])

    def _read_each(self, path: str, read: Callable[[Any], T], value: object) -> list[Located[T]]:
        """The items of a list, up to the first that cannot be read."""
        items = self._read(path, values.as_list, value)
        numbered = enumerate(items.value if items else ())
        found = [self._read(f"{path}[{index}]", read, item) for index, item in numbered]
        return [each for each in takewhile(bool, found) if each]

    def _read_contract(self, deal: ParsedDeal, path: str, value: Any) -> None:
        if isinstance(value, str) and value == FORGOTTEN:
            deal.is_forgotten = True
            return
        value = value.to_dict() if isinstance(value, Contract) else value
        deal.contract = self._read(path, self._parser.contract, value)
        if not (deal.contract and isinstance(value, Mapping)):
            return
        # A contract that is not final may lack its last trump and its declarations.
        if value.get("is_final") is False:
            if not deal.log and is_open_until_the_lead(self._variant):
                message = 'This contract is not final. Give the final one, or the "actions" too.'
                self._builder.report(deal.contract.line, message)
            return
        if (stated := value.get("declarations")) is None or not (
            read := self._read(f"{path}.declarations", self._parser.declared, stated)
        ):
            return
        if not (deal.log or deal.declared):
            deal.declared = [Located(each, read.line) for each in read.value]
        elif read.value != [each for each, _ in deal.declared]:
            message = "These are not the declarations that the rest of the deal gives."
            self._builder.report_problem(read.line, Problem(Code.WRONG_CONTRACT, message))

    def _read_hands(self, deal: ParsedDeal, path: str, value: object) -> None:
        if isinstance(value, Mapping):
            self._read_hands_by_name(deal, path, value)
            return
        if not (hands := self._read(path, values.as_list, value)):
            return
        if problem := hand_count_problem(self._variant, len(hands.value)):
            self._builder.report_problem(hands.line, problem)
            return
        for seat, hand in enumerate(hands.value):
            if hand is not None:
                self._read_pile(deal, seat, f"{path}[{seat}]", hand)

    def _read_hands_by_name(self, deal: ParsedDeal, path: str, hands: Mapping[Any, Any]) -> None:
        for name, hand in hands.items():
            # JSON turns the keys into text. A key "0" shows that such numbers are seats.
            is_seat = "0" in hands and name in map(str, range(self._variant.players))
            who = int(name) if is_seat and name not in self._record.names else name
            seat = self._read(at := path_to(path, name), self._parser.seat, who)
            if seat and seat.value in deal.piles:
                self._builder.report(seat.line, "This player's hand is given twice. Keep one.")
            elif seat and hand is not None:
                self._read_pile(deal, seat.value, at, hand)

    def _read_pile(self, deal: ParsedDeal, owner: Owner, path: str, value: Any) -> None:
        if not (pile := self._read(path, self._parser.pile, value)):
            return
        cards, is_in_part = pile.value
        if cards or owner != "kitty" or self._variant.kitty_size:
            deal.piles[owner] = Located(cards, pile.line)
            deal.in_part |= {owner} if is_in_part else set()

    def _log(self, path: str, value: object) -> list[Located[LogEntry]]:
        """The entries before the first whose action cannot be read."""
        entries = self._read(path, values.as_list, value)
        log: list[Located[LogEntry]] = []
        for index, item in enumerate(entries.value if entries else ()):
            entry = self._entry(f"{path}[{index}]", item)
            if entry and len(log) == index:
                log.append(entry)
        return log

    def _entry(self, path: str, item: Any) -> Located[LogEntry] | None:
        if isinstance(item, list | tuple) and len(item) == 2:  # As in a deal's `history`.
            item = {"seat": item[0], "action": item[1]}
        has_claims = isinstance(item, Mapping) and any(key in item for key in _ENTRY_KEYS)
        claims = item if has_claims else {"action": item}
        action = self._read(path, self._parser.action, claims.get("action"))
        self._report_unknown_keys(path, claims, _ENTRY_KEYS)
        seat = legal = None
        if claims.get("seat") is not None:
            seat = self._read(f"{path}.seat", self._parser.seat, claims["seat"])
        if claims.get("legal") is not None:
            legal = self._read(f"{path}.legal", self._parser.actions, claims["legal"])
        if action is None:
            return None
        entry = LogEntry(action.value, seat.value if seat else None, legal.value if legal else None)
        return Located(entry, action.line)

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
            self._builder.report(self._line_for(path_to(path, key)), values.unknown_key(key, keys))
        return bool(unknown)

    def _line_for(self, path: str) -> int:
        self._paths.append(path)
        return len(self._paths)
