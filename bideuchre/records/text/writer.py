"""From notes to the one clean form of a record."""

import json
import re
from collections.abc import Callable, Iterator

from bideuchre.basics.files import decode
from bideuchre.basics.words import by_team, capitalized, fold, printable, spaced
from bideuchre.cards.card import parse_cards
from bideuchre.records.notes import ContractNote, DealNotes, Notes, Remark
from bideuchre.records.text.lines import (
    FORMAT,
    LARGEST_RECORD,
    check_line_lengths,
    read_head,
    reads_as,
    split_outside_strings,
)
from bideuchre.rules.action_reading import find_call
from bideuchre.rules.actions import Bid, Pass, as_called
from bideuchre.rules.seats import seats_of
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


def written_names(
    notes: Notes, also_quote: Callable[[str], bool] = lambda _: False
) -> tuple[list[str], list[str]]:
    """How to write each player and each team, so that they read back."""
    everyone = (*notes.names, *notes.teams)
    names, teams = (
        [
            quoted(name)
            if _could_be_misread(notes.variant, name, everyone) or also_quote(name)
            else name
            for name in some
        ]
        for some in (notes.names, notes.teams)
    )
    return names, teams or [
        " & ".join(names[seat] for seat in seats_of(notes.variant, team))
        for team in range(notes.variant.teams)
    ]


def rule_lines(variant: Variant) -> Iterator[str]:
    key, changes = as_changes(variant)
    yield f"Variant: {preset_values(key)['name']}"
    yield from (f"Rule: {toml_line(name, value)}" for name, value in changes.items())


def _remarks(remarks: list[Remark]) -> Iterator[str]:
    return (f"{capitalized(keyword)}: {printable(text)}".rstrip() for keyword, text in remarks)


class _Writer:
    def __init__(self, notes: Notes) -> None:
        self._notes, self._variant = notes, notes.variant
        self._names, self._teams = written_names(notes)

    def lines(self) -> Iterator[str]:
        notes = self._notes
        yield from map(printable, notes.title)
        yield f"Format: {FORMAT if _needs_format_2(notes) else format_for(self._variant)}"
        yield from _remarks(notes.remarks)
        yield from rule_lines(self._variant)
        yield f"Players: {', '.join(self._names)}"
        if notes.teams:
            yield f"Teams: {', '.join(self._teams)}"
        if any(notes.start):
            yield f"Start: {by_team(notes.start)}"
        for deal in notes.deals:
            yield ""
            yield f"Deal {deal.number}"
            yield from (line.rstrip() for line in self._before_play(deal))
            yield from (line.rstrip() for line in self._tricks(deal))
            yield from self._from_play_on(deal)
            yield from _remarks(deal.remarks)

    def _before_play(self, deal: DealNotes) -> Iterator[str]:
        names = self._names
        if deal.dealer:
            yield f"Dealer: {names[deal.dealer.value]}"
        for seat, name in enumerate(names):
            if hand := deal.piles.get(seat):
                yield f"Hand {name}: {spaced(hand.value)}{' ...' * (seat in deal.in_part)}"
        if kitty := deal.piles.get("kitty"):
            yield f"Kitty: {spaced(kitty.value)}{' ...' * ('kitty' in deal.in_part)}"
        if deal.bids:
            yield f"Bids: {', '.join(self._call(*noted.value) for noted in deal.bids)}"
        if deal.contract:
            yield f"Contract: {self._contract(deal.contract.value)}"
        if deal.trump:
            yield f"Trump: {deal.trump.value}"
        discards = [f"Discard: {spaced(noted.value)}" for noted in deal.discard]
        gives = [f"Give: {spaced(noted.value)}" for noted in deal.give]
        first = {  # How many lines of discards come before the gifts.
            ExchangeOrder.RECEIVE_FIRST: min(self._variant.kitty_size, 1),
            ExchangeOrder.WITH_KITTY: 0,
        }.get(self._variant.exchange_order, len(discards))
        yield from (*discards[:first], *gives, *discards[first:])

    def _contract(self, claim: ContractNote | None) -> str:
        if claim and claim.by_team:
            return f"{self._teams[claim.maker]} {self._call(None, claim.bid)}"
        return self._call(claim.maker, claim.bid) if claim else "none"

    def _tricks(self, deal: DealNotes) -> Iterator[str]:
        names, count = self._names, 0
        for (number, cards, taker, seats), _ in deal.trick:
            count = number if seats and number else count + 1
            named = ", ".join(
                f"{names[seat]} {card}" for seat, card in zip(seats, cards, strict=False)
            )
            # A trick with names and no number may be from anywhere in the deal.
            head = (
                "Trick"
                if seats and number is None
                else f"Trick {count if number is None else number}"
            )
            arrow = "" if taker is None else f" -> {names[taker]}"
            yield f"{head}: {named or spaced(cards)}{arrow}"

    def _from_play_on(self, deal: DealNotes) -> Iterator[str]:
        names = self._names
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
        if deal.sums:
            yield f"Note: The pad's row of sums says {by_team(deal.sums.value)}."
        if deal.resigned:
            yield f"Resigned: {names[deal.resigned.value]}"
        if deal.winner:
            seat = deal.winner.value
            yield f"Winner: {'none' if seat is None else names[seat]}"

    def _call(self, seat: int | None, call: Pass | Bid) -> str:
        said = as_called(call)
        if isinstance(call, Bid) and call.special and find_call(self._variant, said) != call:
            said = str(call)
        if seat is None:
            return said
        named = f"{self._names[seat]} {said}"
        if find_call(self._variant, named):
            return f"{quoted(self._notes.names[seat])} {said}"
        return named


def _needs_format_2(notes: Notes) -> bool:
    """Whether the record has a line, or a form of one, that 0.1.0 would refuse."""
    has_colon = any(len(split_outside_strings(title, ":")) > 1 for title in notes.title)
    numbers = [deal.number for deal in notes.deals]
    repeats = len(set(numbers)) < len(numbers)
    return bool(
        notes.teams or notes.remarks or has_colon or repeats or any(map(_is_new, notes.deals))
    )


def _is_new(deal: DealNotes) -> bool:
    contract = deal.contract.value if deal.contract else None
    has_tricks = deal.took or deal.trick or deal.renege
    return any(
        (
            deal.early_end or deal.resigned or deal.in_part or deal.remarks or deal.sums,
            len(deal.adjust) > 1,
            deal.winner and deal.winner.value is None,
            deal.took and len(deal.took.value) == 1,
            contract and contract.by_team,
            (contract or deal.bids)
            and not has_tricks
            and any(deal.points.value if deal.points else ()),
            contract and not has_tricks and deal.total,
            any(trick.seats for trick, _ in deal.trick),
        )
    )


def _could_be_misread(variant: Variant, name: str, names: tuple[str, ...]) -> bool:
    return (
        not _PLAIN_NAME.fullmatch(name)
        or read_head(name)[0] is not None
        or fold(name) == "none"
        or "and" in fold(name).split()
        or reads_as(parse_cards, name)
        or find_call(variant, name) is not None
        or any(_begins_with(name, other) or _begins_with(other, name) for other in names)
    )


def _begins_with(name: str, other: str) -> bool:
    return fold(name).startswith(f"{fold(other)} ")


def quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())
