"""From a complete and legal record to the `Game` that it describes."""

from collections.abc import Iterator

from attrs import evolve

from bideuchre.engine.game import Game
from bideuchre.engine.replay import DealLog, replay
from bideuchre.moves.actions import Phase, Play
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.parsed import ParsedDeal, ParsedRecord
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.referee import referee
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


def _rulings(game: Game, deal: Findings) -> Iterator[AnyRuling]:
    """The deal's rulings, in a form that this game will accept after the deal's last card."""
    written, ending = deal.written, deal.ending
    if isinstance(ending, Misdeal):
        yield ending
    elif deal.result.caught is not None:
        yield CaughtRenege(deal.result.caught)
    elif ending and not deal.all_played:
        is_sure_claim = isinstance(ending, Claim) and game.view(ending.seat).can_claim
        if is_sure_claim or isinstance(ending, Concession):
            yield ending
        elif deal.result.tricks_won:
            # A game allows only a claim that its player can be sure of. Any other is settled.
            yield Settlement(deal.result.tricks_won)
    yield from (Adjustment(points) for points, _ in written.adjust if any(points))
    if written.resigned:
        yield Resignation(written.resigned.value)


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
