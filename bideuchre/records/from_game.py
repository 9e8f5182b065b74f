"""From a `Game`, a `Deal` or a `ScoreSheet` to its record."""

from typing import assert_never

from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.engine.replay import logs_of
from bideuchre.engine.table_rules import totals_before
from bideuchre.records.log import with_log
from bideuchre.records.parsed import (
    Located,
    LogEntry,
    ParsedContract,
    ParsedDeal,
    ParsedDeclaration,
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
    ruling_of,
)
from bideuchre.scoring.score_sheet import ScoreRow, ScoreSheet


def record_of_game(game: Game) -> ParsedRecord:
    start, rows = game.at(0), iter(game.sheet.rows)
    record = ParsedRecord(game.variant, game.names, start.scores, has_start=True)
    record.numbered = record.has_players = True
    before_first_deal, *logs = logs_of(game)
    for number, (deal, log) in enumerate(zip(game.deals, logs, strict=True), start.deal_number + 1):
        record.deals.append(written := _written_deal(deal, number))
        if deal.score:
            written.total = Located(next(rows).scores)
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


def record_of_deal(deal: Deal) -> ParsedRecord:
    scores, deals_played = totals_before(deal.view(None))
    written = _written_deal(deal, deals_played + 1)
    if ruling := deal.to_dict()["ruling"]:
        _add_ruling(written, ruling_of(ruling["type"], ruling))
    return ParsedRecord(deal.variant, deal.names, scores, has_start=True, deals=[written])


def record_of_sheet(sheet: ScoreSheet) -> ParsedRecord:
    stored, first = sheet.to_dict(), sheet.deals_played - len(sheet.rows) + 1
    deals = [_written_row(row, number) for number, row in enumerate(sheet.rows, first)]
    if sheet.is_over:
        deals = deals or [ParsedDeal(first)]
        deals[-1].winner = Located(sheet.winning_team)
        deals[-1].resigned = None if stored["resigned"] is None else Located(stored["resigned"])
    return ParsedRecord(
        sheet.variant, sheet.names, tuple(stored["start"]), has_start=True, deals=deals
    )


def _written_row(row: ScoreRow, number: int) -> ParsedDeal:
    contract = row.contract
    return ParsedDeal(
        number,
        contract=Located(ParsedContract(contract.maker, contract.bid)),
        declared=[Located(ParsedDeclaration(o.name, seat)) for seat, o in contract.declarations],
        renege=[] if row.reneged_by is None else [Located(row.reneged_by)],
        took=Located(row.tricks_won),
        points=Located(row.points),
        adjust=[Located(row.adjustment)] if any(row.adjustment) else [],
        total=Located(row.scores),
    )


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
    if score := deal.score:
        written.took, written.points = Located(score.tricks_won), Located(score.points)
    return written.with_takers(trick.winner for trick in deal.tricks)
