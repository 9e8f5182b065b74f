"""From the notes of a clean record to the game that they tell."""

from functools import reduce

from attrs import evolve

from bideuchre.engine.game import Game
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.notes import DealNotes, EndNote, Notes
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.readings import follow_deals
from bideuchre.records.referee.verdict import referee
from bideuchre.records.report import Depth
from bideuchre.rules.actions import Phase
from bideuchre.rules.scoring import Scorer


def to_game(notes: Notes, seed: int | str | None, scorer: type[Scorer]) -> Game:
    """Raises InvalidDeal."""
    if problems := (verdict := referee(notes, scorer)).problems:
        raise InvalidDeal(*problems)
    deals = list(follow_deals(notes))
    for deal, report in zip(deals, verdict.deals, strict=True):
        deal.tricks_won = report.tricks_won if deal.by_points else deal.tricks_won
        deal.on_trust |= deal.by_points and report.depth is Depth.RESULTS
    if obstacles := [problem for deal in deals if (problem := _obstacle(deal))]:
        raise InvalidDeal(*obstacles)
    game = Game(
        notes.variant,
        seed=seed,
        dealer=deals[0].reading.dealer,
        scores=notes.start,
        deals_played=notes.deals[0].number - 1,
        names=notes.names,
        scorer=scorer,
    )
    for deal in deals:
        if not _is_undealt(deal.notes):
            hands = [deal.piles[seat] for seat in range(notes.variant.players)]
            game = reduce(Game.apply, deal.actions, game.deal_cards(hands, deal.piles.get("kitty")))
        if deal.caught is not None and game.phase is not Phase.PLAY and not deal.notes.is_misdeal:
            why = "leaves out what came before the play"
            raise InvalidDeal(_cannot_be_replayed(deal.notes, Code.WRONG_CARD_COUNT, why))
        game = _with_rulings(game, deal)
    return game


def _is_undealt(notes: DealNotes) -> bool:
    return evolve(notes, resigned=None, winner=None, total=None).is_blank


def _with_rulings(game: Game, deal: Findings) -> Game:
    notes = deal.notes
    kind, seat, _ = notes.early_end.value if notes.early_end else EndNote("")
    if kind == "misdeal":
        game = game.misdeal()
    elif deal.caught is not None:
        game = game.rule_renege(deal.caught)
    elif kind == "concede" and seat is not None and not deal.all_played:
        game = game.concede(seat)
    elif kind == "claim" and seat is not None and game.view(seat).can_claim:
        game = game.claim(seat)
    elif kind and deal.tricks_won and not deal.all_played:
        game = game.settle(deal.tricks_won)  # A claim that its maker could not be sure of, too.
    for points, _ in notes.adjust:
        game = game.adjust(points) if any(points) else game
    return game.resign(notes.resigned.value) if notes.resigned else game


def _obstacle(deal: Findings) -> Problem | None:
    """Why a legal deal still cannot be replayed."""
    notes = deal.notes
    if _is_undealt(notes):
        return None
    is_cut_short = notes.early_end or notes.renege
    if deal.played.reneges:
        code, why = Code.MUST_FOLLOW_SUIT, "has a card played out of suit, which no game accepts"
    elif not deal.has_every_pile:
        code, why = Code.WRONG_CARD_COUNT, "leaves out a hand or the kitty"
    elif notes.is_misdeal and (
        deal.broken or deal.thrown_in or deal.all_played or deal.played.wrong_winners
    ):
        code, why = Code.WRONG_PHASE, "is a misdeal that no game could have come to"
    elif deal.reading.dealer is None or ((notes.contract or notes.trick) and not deal.auction):
        code, why = Code.WRONG_CONTRACT, "leaves out the dealer or the bids"
    elif deal.moves_left_out:
        code, why = Code.WRONG_CARD_COUNT, "leaves out the cards that were discarded or given"
    elif deal.played.has_gaps:
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks"
    elif notes.renege and deal.tricks_won != deal.tricks_counted and not notes.is_misdeal:
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks before its renege"
    elif deal.on_trust or (deal.tricks_won and not (deal.all_played or is_cut_short)):
        code, why = Code.WRONG_TRICK_COUNT, "leaves out tricks"
    elif deal.tricks_won is None and any(any(points) for points, _ in notes.adjust):
        code, why = Code.WRONG_SCORE, "has an adjustment but no score for it to count in"
    else:
        return None
    return _cannot_be_replayed(notes, code, why)


def _cannot_be_replayed(notes: DealNotes, code: Code, why: str) -> Problem:
    message = f"Deal {notes.number} cannot be replayed, because it {why}."
    return Problem(code, message, line=notes.line or None, deal=notes.number)
