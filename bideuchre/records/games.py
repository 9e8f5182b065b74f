"""From a `Game`, a `Deal` or a `ScoreSheet` to its record, and from a record back to a `Game`."""

from collections.abc import Iterator
from typing import assert_never

from attrs import evolve

from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.engine.replay import DealLog, logs_of, replay
from bideuchre.engine.table_rules import totals_before
from bideuchre.moves.actions import Phase, Play
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.log import with_log
from bideuchre.records.parsed import (
    Located,
    LogEntry,
    ParsedContract,
    ParsedDeal,
    ParsedDeclaration,
    ParsedRecord,
)
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.referee import referee
from bideuchre.rulings import kinds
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
        _add_ruling(written, kinds.ruling_of(ruling["type"], ruling))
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


def _add_ruling(written: ParsedDeal, ruling: kinds.AnyRuling) -> None:
    match ruling:
        case kinds.Adjustment(points):
            written.adjust.append(Located(points))
        case kinds.Resignation(seat):
            written.resigned = Located(seat)
        case kinds.CaughtRenege(seat):
            written.renege.append(Located(seat))
        case kinds.Claim() | kinds.Concession() | kinds.Settlement() | kinds.Misdeal():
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


def to_game(record: ParsedRecord, seed: int | str | None) -> Game:
    """Raises InvalidDeal if the record has a problem, or leaves out anything that a game needs."""
    deals: list[Findings] = []
    if problems := referee(record, keep_findings=deals).problems:
        raise InvalidDeal(*problems)
    if obstacles := [problem for deal in deals if (problem := _obstacle(deal))]:
        raise InvalidDeal(*record.as_reported(obstacles))
    if record.needs_start and not record.has_start:
        why = "leaves out the totals before it, which a house rule needs"
        problem = _cannot_be_replayed(record.deals[0], Code.WRONG_SCORE, why)
        raise InvalidDeal(*record.as_reported([problem]))
    game = Game(
        record.variant,
        seed=seed,
        dealer=deals[0].dealer,
        scores=record.start,
        deals_played=record.deals[0].number - 1,
        names=record.names,
    )
    for deal in deals:
        written = deal.written
        if not _is_undealt(written):
            game = replay(game, _log_of_play(deal))
        if deal.result.caught is not None and game.phase is not Phase.PLAY:
            why = "leaves out what came before the play"
            problem = _cannot_be_replayed(written, Code.WRONG_CARD_COUNT, why)
            raise InvalidDeal(*record.as_reported([problem]))
        game = replay(game, DealLog(None, (), list(_rulings(game, deal))))
    return game


def _is_undealt(written: ParsedDeal) -> bool:
    """Whether the deal has no cards, and at most says how the game ended."""
    return evolve(written, resigned=None, winner=None, total=None).is_blank


def _log_of_play(deal: Findings) -> DealLog:
    piles = deal.piles
    hands = [piles[seat] for seat in range(deal.variant.players)]
    actions = [action for _, action in deal.actions_before_play]
    actions += (Play(card) for trick in deal.play.tricks for card in trick.cards)
    return DealLog((hands, piles.get("kitty")), actions)


def _rulings(game: Game, deal: Findings) -> Iterator[kinds.AnyRuling]:
    """The deal's rulings, in a form that this game will accept after the deal's last card."""
    written, ending = deal.written, deal.ending
    if isinstance(ending, kinds.Misdeal):
        yield ending
    elif deal.result.caught is not None:
        yield kinds.CaughtRenege(deal.result.caught)
    elif ending and not deal.all_played:
        is_sure_claim = isinstance(ending, kinds.Claim) and game.view(ending.seat).can_claim
        if is_sure_claim or isinstance(ending, kinds.Concession):
            yield ending
        elif deal.result.tricks_won:
            # A game allows only a claim that its player can be sure of. Any other is settled.
            yield kinds.Settlement(deal.result.tricks_won)
    yield from (kinds.Adjustment(points) for points, _ in written.adjust if any(points))
    if written.resigned:
        yield kinds.Resignation(written.resigned.value)


def _obstacle(deal: Findings) -> Problem | None:
    """Why a deal with no problems still cannot be replayed."""
    written, play, tricks_won = deal.written, deal.play, deal.result.tricks_won
    if _is_undealt(written):
        return None
    is_cut_short = written.early_end or written.renege or deal.is_undefended
    had_an_auction = written.contract or written.is_forgotten or written.trick
    if play.reneges:
        code = play.reneges[0].code
        how = "against a house rule" if code is Code.HOUSE_RULE else "out of suit"
        why = f"has a card played {how}, which no game accepts"
    elif not deal.has_every_pile:
        code, why = Code.WRONG_CARD_COUNT, "leaves out a hand or the kitty"
    elif written.is_misdeal and (
        deal.is_broken or deal.bidding.thrown_in or deal.all_played or play.has_wrong_taker
    ):
        code, why = Code.WRONG_PHASE, "is a misdeal that no game could have come to"
    elif deal.dealer is None or (had_an_auction and not deal.bidding.auction):
        code, why = Code.WRONG_CONTRACT, "leaves out the dealer or the bids"
    elif deal.preparation.moves_left_out:
        code, why = Code.WRONG_CARD_COUNT, "leaves out the cards that were discarded or given"
    elif play.has_gaps:
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks"
    elif written.renege and tricks_won != deal.tricks_counted and not written.is_misdeal:
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks before its renege"
    elif deal.result.on_trust or (tricks_won and not (deal.all_played or is_cut_short)):
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks"
    elif tricks_won is None and any(any(points) for points, _ in written.adjust):
        code, why = Code.WRONG_SCORE, "has an adjustment but no score for it to count in"
    else:
        return None
    return _cannot_be_replayed(written, code, why)


def _cannot_be_replayed(written: ParsedDeal, code: Code, why: str) -> Problem:
    message = f"Deal {written.number} cannot be replayed, because it {why}."
    return Problem(code, message, line=written.line or None, deal=written.number)
