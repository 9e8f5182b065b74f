"""From notes to the one clean form of a record."""

import json
import re
from collections.abc import Iterator

from bideuchre.basics.files import decode
from bideuchre.basics.words import by_team, fold, printable, spaced
from bideuchre.records.notes import DealNotes, Notes
from bideuchre.records.text.lines import FORMAT, LARGEST_RECORD, check_line_lengths, read_head
from bideuchre.rules.action_reading import find_call
from bideuchre.rules.actions import Bid, Pass, as_called
from bideuchre.variant.choices import ExchangeOrder
from bideuchre.variant.formats import format_for
from bideuchre.variant.preset_data import preset_values
from bideuchre.variant.toml import as_changes, toml_line
from bideuchre.variant.variant import Variant

_ENDINGS = {"claim": "Claimed", "concede": "Conceded", "settle": "Settled", "misdeal": "Misdeal"}
_PLAIN_NAME = re.compile(r"[^\W_]+(?: [^\W_]+)*")


def write(notes: Notes) -> str:
    """Raises ParseError if the record would be too large to read back."""
    lines = list(_Writer(notes).lines())
    check_line_lengths(lines)
    return decode("\n".join(lines) + "\n", "record", LARGEST_RECORD)


class _Writer:
    def __init__(self, notes: Notes) -> None:
        self._notes, self._variant = notes, notes.variant
        self._names = [
            _quoted(name) if _could_be_misread(notes.variant, name, notes.names) else name
            for name in notes.names
        ]

    def lines(self) -> Iterator[str]:
        notes = self._notes
        key, changes = as_changes(self._variant)
        yield from map(printable, notes.title)
        yield f"Format: {self._format()}"
        yield f"Variant: {preset_values(key)['name']}"
        yield from (f"Rule: {toml_line(name, value)}" for name, value in changes.items())
        yield f"Players: {', '.join(self._names)}"
        if any(notes.start):
            yield f"Start: {by_team(notes.start)}"
        for deal in notes.deals:
            yield ""
            yield f"Deal {deal.number}"
            yield from (line.rstrip() for line in self._before_play(deal))
            yield from (line.rstrip() for line in self._from_play_on(deal))

    def _before_play(self, deal: DealNotes) -> Iterator[str]:
        names = self._names
        if deal.dealer:
            yield f"Dealer: {names[deal.dealer.value]}"
        for seat, name in enumerate(names):
            if hand := deal.piles.get(seat):
                yield f"Hand {name}: {spaced(hand.value)}"
        if kitty := deal.piles.get("kitty"):
            yield f"Kitty: {spaced(kitty.value)}"
        if deal.bids:
            yield f"Bids: {', '.join(self._call(*noted.value) for noted in deal.bids)}"
        if deal.contract:
            claim = deal.contract.value
            yield f"Contract: {self._call(*claim) if claim else 'none'}"
        if deal.trump:
            yield f"Trump: {deal.trump.value}"
        discards = [f"Discard: {spaced(noted.value)}" for noted in deal.discard]
        gives = [f"Give: {spaced(noted.value)}" for noted in deal.give]
        first = {  # How many lines of discards come before the gifts.
            ExchangeOrder.RECEIVE_FIRST: min(self._variant.kitty_size, 1),
            ExchangeOrder.WITH_KITTY: 0,
        }.get(self._variant.exchange_order, len(discards))
        yield from (*discards[:first], *gives, *discards[first:])

    def _from_play_on(self, deal: DealNotes) -> Iterator[str]:
        names = self._names
        for place, ((number, cards, taker), _) in enumerate(deal.trick, start=1):
            arrow = "" if taker is None else f" -> {names[taker]}"
            yield f"Trick {place if number is None else number}: {spaced(cards)}{arrow}"
        yield from (f"Renege: {names[noted.value]}" for noted in deal.renege)
        if deal.early_end:
            kind, seat, tricks = deal.early_end.value
            said = names[seat] if seat is not None else by_team(tricks or ())
            yield f"{_ENDINGS[kind]}: {said}" if said else _ENDINGS[kind]
        for keyword, lines in (
            ("Took", [deal.took]),
            ("Points", [deal.points]),
            ("Adjust", deal.adjust),
            ("Total", [deal.total]),
        ):
            yield from (f"{keyword}: {by_team(noted.value)}" for noted in lines if noted)
        if deal.resigned:
            yield f"Resigned: {names[deal.resigned.value]}"
        if deal.winner:
            seat = deal.winner.value
            yield f"Winner: {'none' if seat is None else names[seat]}"

    def _format(self) -> int:
        return FORMAT if any(map(_needs_format_2, self._notes.deals)) else format_for(self._variant)

    def _call(self, seat: int | None, call: Pass | Bid) -> str:
        said = as_called(call)
        if isinstance(call, Bid) and call.special and find_call(self._variant, said) != call:
            said = str(call)
        if seat is None:
            return said
        named = f"{self._names[seat]} {said}"
        if find_call(self._variant, named):
            return f"{_quoted(self._notes.names[seat])} {said}"
        return named


def _needs_format_2(deal: DealNotes) -> bool:
    is_drawn = deal.winner and deal.winner.value is None
    return bool(is_drawn or deal.early_end or deal.resigned or len(deal.adjust) > 1)


def _could_be_misread(variant: Variant, name: str, names: tuple[str, ...]) -> bool:
    return (
        not _PLAIN_NAME.fullmatch(name)
        or read_head(name)[0] is not None
        or fold(name) == "none"
        or find_call(variant, name) is not None
        or any(_begins_with(name, other) or _begins_with(other, name) for other in names)
    )


def _begins_with(name: str, other: str) -> bool:
    return fold(name).startswith(f"{fold(other)} ")


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())
