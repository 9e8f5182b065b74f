"""From a `Game` to its record."""

from typing import assert_never

from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.engine.replay import logs_of
from bideuchre.records.log import with_log
from bideuchre.records.parsed import (
    Located,
    LogEntry,
    ParsedDeal,
    ParsedRecord,
)
from bideuchre.rulings.kinds import (
    Adjustment,
    AnyRuling,
    CaughtRenege,
    Claim,
    Concession,
    Misdeal,
    Resignation,
    Settlement,
)


def record_of_game(game: Game) -> ParsedRecord:
    start, rows = game.at(0), iter(game.sheet.rows)
    record = ParsedRecord(game.variant, game.names, start.scores, numbered=True, has_players=True)
    before_first_deal, *logs = logs_of(game)
    for number, (deal, log) in enumerate(zip(game.deals, logs, strict=True), start.deal_number + 1):
        record.deals.append(written := _written_deal(deal, number))
        if deal.score:
            row = next(rows)
            written.took, written.points = Located(row.tricks_won), Located(row.points)
            written.total = Located(row.scores)
        for ruling in log.rulings:
            _add_ruling(written, ruling)
    if not record.deals and start.to_act is not None:
        record.deals.append(ParsedDeal(start.deal_number + 1, dealer=Located(start.to_act)))
    for ruling in before_first_deal.rulings:
        _add_ruling(record.deals[-1], ruling)
    if game.is_over:
        # A winner is given as a seat, and the number of a team is also that of its first seat.
        record.deals[-1].winner = Located(game.winning_team)
    return record


def _add_ruling(written: ParsedDeal, ruling: AnyRuling) -> None:
    match ruling:
        case Adjustment(points):
            written.adjust.append(Located(points))
        case Resignation(seat):
            written.resigned = Located(seat)
        case CaughtRenege(seat):
            written.renege.append(Located(seat))
        case Claim() | Concession() | Settlement() | Misdeal():
            written.early_end = Located(ruling)
        case _:
            assert_never(ruling)


def _written_deal(deal: Deal, number: int) -> ParsedDeal:
    written = ParsedDeal(number, dealer=Located(deal.dealer))
    written.piles = {seat: Located(hand) for seat, hand in enumerate(deal.dealt)}
    if deal.kitty:
        written.piles["kitty"] = Located(deal.kitty)
    log = [Located(LogEntry(action)) for _, action in deal.history]
    written = with_log(deal.variant, written, log, deal.dealer)
    return written.with_takers(trick.winner for trick in deal.tricks)
