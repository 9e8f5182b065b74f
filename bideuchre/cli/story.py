"""A checked record, told so that a card player can follow it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import assert_never

from bideuchre import (
    Bid,
    DealReport,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Pass,
    RecordReport,
    Trick,
    sort_cards,
)
from bideuchre.basics.words import listed, spaced, table
from bideuchre.engine.narration import ruling_event
from bideuchre.moves.actions import CardAction, Move, as_called
from bideuchre.moves.seats import shares
from bideuchre.records.report import contract_told, rulings_in, sheet_rows, what_was_checked


def told_plays(names: tuple[str, ...], trick: Trick) -> str:
    return ", ".join(f"{names[seat]} {card}" for seat, card in trick.plays)


def summary(report: RecordReport) -> Iterator[str]:
    """The score, and how deeply the record could be checked."""
    if not report.variant or not report.deals:
        return
    standing = "The game is not over."
    if report.winning_team is not None:
        standing = f"{report.teams[report.winning_team]} won."
    elif report.is_over:
        standing = "The game was drawn."
    yield f"Score: {shares(report.teams, report.scores)}. {standing}"
    if report.columns:
        held = "running totals" if report.columns == "totals" else "each deal's points"
        yield f"The teams' columns were read as {held}."
    yield from what_was_checked(report)


def tell_deal(report: RecordReport, deal: DealReport) -> Iterator[str]:
    assert report.variant
    variant, names = report.variant, report.names
    dealer = "" if deal.dealer is None else f": {names[deal.dealer]} deals"
    yield f"Deal {deal.number}{dealer}"
    trump = deal.contract.trump if deal.contract else None
    piles = zip((*names, "Kitty"), (*deal.dealt, deal.kitty), strict=True)
    rows = [(name, spaced(sort_cards(cards, trump))) for name, cards in piles if cards]
    yield from (f"  {line}" for line in table(rows, left=2))
    calls = [(seat, call) for seat, call in deal.actions if isinstance(call, Pass | Bid)]
    if calls:
        yield f"  Bids: {', '.join(f'{names[seat]} {as_called(call)}' for seat, call in calls)}"
    moves = [(seat, move) for seat, move in deal.actions if isinstance(move, Move)]
    yield from _tell_moves(names, moves)
    if deal.thrown_in:
        yield "  Everyone passes, and the deal is thrown in."
    if contract := deal.contract:
        absent = listed(names[seat] for seat in contract.sitting_out(variant))
        without = f", without {absent}" if absent and deal.maker_is_known else ""
        yield f"  Contract: {contract_told(report, deal)}{without}."
    for number, trick in zip(deal.trick_numbers, deal.tricks, strict=True):
        winner = "" if trick.winner is None else f" -> {names[trick.winner]}"
        yield f"  {number:>2}. {told_plays(names, trick)}{winner}"
    events = (ruling_event(each, deal.scores, is_over=report.is_over) for each in rulings_in(deal))
    lines = [event.describe(names) for event in events]
    if deal.reason:  # The score comes after the ruling that ended the play, and before any others.
        lines.insert(1 if deal.ended_by else 0, deal.reason)
    yield from (f"  {line}" for line in lines)


def _tell_moves(names: tuple[str, ...], moves: Sequence[tuple[int, Move]]) -> Iterator[str]:
    for (seat, verb), run in groupby(moves, key=lambda move: (move[0], move[1].type)):
        actions = [action for _, action in run]
        match actions[0]:
            case NameTrump(trump):
                yield f"  {names[seat]} names {trump}."
            case Declare() | Decline():
                pass  # The declarations are told with the contract.
            case Discard() | Give():
                cards = (action.card for action in actions if isinstance(action, CardAction))
                yield f"  {names[seat]} {verb}s {spaced(cards)}."
            case other:
                assert_never(other)


def score_sheet(report: RecordReport) -> Iterator[str]:
    """A line for each deal, with each team's points and running total."""
    heading, *lines = table(sheet_rows(report), left=3)
    yield from (heading, "-" * len(heading), *lines)
