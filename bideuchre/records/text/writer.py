"""Writing a parsed record as text, in its one canonical form."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import assert_never

from bideuchre.basics.files import decode
from bideuchre.basics.words import by_team, capitalized, fold, printable, spaced
from bideuchre.bidding.sequencer import CardChoice, GiveCard, card_steps
from bideuchre.cards.card import parse_plain_cards
from bideuchre.moves.action_reading import find_call
from bideuchre.moves.actions import Bid, Pass, as_called
from bideuchre.moves.seats import seats_of
from bideuchre.records.parsed import ParsedContract, ParsedDeal, ParsedRecord, Remark
from bideuchre.records.text.lines import (
    FORMAT,
    LARGEST_RECORD,
    check_line_lengths,
    parses_as,
    read_head,
)
from bideuchre.records.text.values import FORGOTTEN
from bideuchre.rulings import kinds
from bideuchre.variant.facts import declarations_of
from bideuchre.variant.preset_data import preset_values
from bideuchre.variant.toml import as_changes, toml_line
from bideuchre.variant.variant import Variant

_PLAIN_NAME = re.compile(r"[^\W_]+(?: [^\W_]+)*")


def write(record: ParsedRecord) -> str:
    """The record's text. Raises ParseError if it would be too large to read back."""
    return within_limits("\n".join(_Writer(record).lines()) + "\n")


def within_limits(text: str) -> str:
    """The text of a record or a pad. Raises ParseError if it would be too large to read back."""
    check_line_lengths(text.splitlines())
    return decode(text, "record", LARGEST_RECORD)


def written_names(
    record: ParsedRecord, also_quote: Callable[[str], bool] = lambda _: False
) -> tuple[list[str], list[str]]:
    """How to write each player and each team. A name that could be misread is put in quotes."""
    everyone = (*record.names, *record.teams)

    def written(name: str) -> str:
        needs_quotes = _could_be_misread(record.variant, name, everyone) or also_quote(name)
        return quoted(name) if needs_quotes else name

    names, teams = [*map(written, record.names)], [*map(written, record.teams)]
    return names, teams or [
        " & ".join(names[seat] for seat in seats_of(record.variant, team))
        for team in range(record.variant.teams)
    ]


def rule_lines(variant: Variant) -> Iterator[str]:
    """The nearest preset, and a "Rule:" line for each difference from it."""
    key, changes = as_changes(variant)
    yield f"Variant: {preset_values(key)['name']}"
    yield from (f"Rule: {toml_line(name, value)}" for name, value in changes.items())


def ruling_line(ruling: kinds.AnyRuling, names: Sequence[str]) -> str:
    """The ruling as a line of a record, or as an entry in a score pad's Ruling column."""
    match ruling:
        case kinds.Claim(seat):
            return f"Claimed: {names[seat]}"
        case kinds.Concession(seat):
            return f"Conceded: {names[seat]}"
        case kinds.Settlement(tricks_won):
            return f"Settled: {by_team(tricks_won)}"
        case kinds.CaughtRenege(seat):
            return f"Renege: {names[seat]}"
        case kinds.Misdeal():
            return "Misdeal"
        case kinds.Adjustment(points):
            return f"Adjust: {by_team(points)}"
        case kinds.Resignation(seat):
            return f"Resigned: {names[seat]}"
        case _:
            assert_never(ruling)


def ending_lines(deal: ParsedDeal, names: Sequence[str], teams: Sequence[str]) -> Iterator[str]:
    """The rulings that ended the deal."""
    yield from (ruling_line(kinds.CaughtRenege(seat), names) for seat, _ in deal.renege)
    if deal.ending:
        yield ruling_line(deal.ending, teams if deal.ended_by_team else names)


def closing_lines(deal: ParsedDeal, names: Sequence[str]) -> Iterator[str]:
    """The lines that say that the game ended with this deal."""
    if deal.resigned:
        yield ruling_line(kinds.Resignation(deal.resigned.value), names)
    if deal.winner:
        seat = deal.winner.value
        yield f"Winner: {'none' if seat is None else names[seat]}"


def _remarks(remarks: list[Remark]) -> Iterator[str]:
    return (f"{capitalized(keyword)}: {printable(text)}".rstrip() for keyword, text in remarks)


class _Writer:
    def __init__(self, record: ParsedRecord) -> None:
        self._record, self._variant = record, record.variant
        self._names, self._teams = written_names(record)

    def lines(self) -> Iterator[str]:
        record = self._record
        yield from map(printable, record.title)
        yield f"Format: {FORMAT}"
        yield from _remarks(record.remarks)
        yield from rule_lines(self._variant)
        yield f"Players: {', '.join(self._names)}"
        if record.teams:
            yield f"Teams: {', '.join(self._teams)}"
        if record.start_to_write:
            yield f"Start: {by_team(record.start)}"
        for deal in record.deals:
            yield ""
            yield f"Deal {deal.number}"
            yield from (line.rstrip() for line in self._before_play(deal))
            yield from (line.rstrip() for line in self._tricks(deal))
            yield from self._from_play_on(deal)
            yield from _remarks(deal.remarks)

    def _before_play(self, deal: ParsedDeal) -> Iterator[str]:
        names = self._names
        if deal.dealer:
            yield f"Dealer: {names[deal.dealer.value]}"
        for seat, name in enumerate(names):
            if hand := deal.piles.get(seat):
                yield f"Hand {name}: {spaced(hand.value)}{' ...' if seat in deal.in_part else ''}"
        if kitty := deal.piles.get("kitty"):
            yield f"Kitty: {spaced(kitty.value)}{' ...' if 'kitty' in deal.in_part else ''}"
        if deal.bids:
            yield f"Bids: {', '.join(self._call(*located.value) for located in deal.bids)}"
        if deal.contract:
            yield f"Contract: {self._contract(deal.contract.value)}"
        elif deal.is_forgotten:
            yield f"Contract: {FORGOTTEN}"
        if deal.trump:
            yield f"Trump: {deal.trump.value}"
        for declaration, _ in deal.declared:
            yield f"Declared: {declaration.text(names, self._teams)}"
        yield from (f"Declined: {names[seat]}" for seat, _ in deal.declined)
        discards = [f"Discard: {spaced(located.value)}" for located in deal.discard]
        gives = [f"Give: {spaced(located.value)}" for located in deal.give]
        first = _lines_before_the_gifts(self._variant)
        yield from (*discards[:first], *gives, *discards[first:])

    def _contract(self, claim: ParsedContract | None) -> str:
        if claim and claim.by_team:
            return f"{self._teams[claim.maker]} {self._call(None, claim.bid)}"
        return self._call(claim.maker, claim.bid) if claim else "none"

    def _tricks(self, deal: ParsedDeal) -> Iterator[str]:
        names, count = self._names, 0
        for (number, cards, taker, seats, _), _ in deal.trick:
            count = number if seats and number else count + 1
            named = ", ".join(
                f"{names[seat]} {card}" for seat, card in zip(seats, cards, strict=False)
            )
            # A trick with names and no number may be from anywhere in the deal.
            shown = count if number is None else number
            head = "Trick" if seats and number is None else f"Trick {shown}"
            arrow = "" if taker is None else f" -> {names[taker]}"
            yield f"{head}: {named or spaced(cards)}{arrow}"

    def _from_play_on(self, deal: ParsedDeal) -> Iterator[str]:
        yield from ending_lines(deal, self._names, self._teams)
        if deal.made:
            yield f"Result: {'made' if deal.made.value else 'set'}"
        for keyword, lines in (
            ("Took", [deal.took]),
            ("Points", [deal.points]),
            ("Adjust", deal.adjust),
            ("Total", [deal.total]),
            ("Sums", [deal.sums]),
        ):
            yield from (f"{keyword}: {by_team(located.value)}" for located in lines if located)
        yield from closing_lines(deal, self._names)

    def _call(self, seat: int | None, call: Pass | Bid) -> str:
        """A call, with any caller's name, written so that it reads back the same."""
        said = as_called(call)
        if isinstance(call, Bid) and call.special and find_call(self._variant, said) != call:
            said = str(call)
        if seat is None:
            return said
        named = f"{self._names[seat]} {said}"
        if find_call(self._variant, named):
            return f"{quoted(self._record.names[seat])} {said}"
        return named


def _lines_before_the_gifts(variant: Variant) -> int:
    """How many lines of discards come before the gifts, where each run of them has a line."""
    steps = card_steps(variant, maker=0, exchange=1, sitting_out=())
    runs = [
        kind for kind, _ in groupby(type(step) for step in steps if isinstance(step, CardChoice))
    ]
    has_later_discards = GiveCard in runs[:-1]
    return runs.index(GiveCard) if has_later_discards else sys.maxsize


def _could_be_misread(variant: Variant, name: str, names: tuple[str, ...]) -> bool:
    return (
        not _PLAIN_NAME.fullmatch(name)
        or read_head(name)[0] is not None
        or fold(name) == "none"
        or "and" in fold(name).split()
        or parses_as(parse_plain_cards, name)
        or find_call(variant, name) is not None
        or any(_begins_with(declared, name) for declared in declarations_of(variant))
        or any(_begins_with(name, other) or _begins_with(other, name) for other in names)
    )


def _begins_with(name: str, other: str) -> bool:
    return fold(name).startswith(f"{fold(other)} ")


def quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=not name.isprintable())
