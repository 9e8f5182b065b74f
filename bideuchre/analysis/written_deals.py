"""Analysing a deal from the referee's report on it, which may lack its bids or have a renege."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce

from attrs import evolve

from bideuchre.analysis.review import Analysis, analyse, review
from bideuchre.bidding.steps import CardChoice
from bideuchre.bidding.terms import needs_play
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.dealing.dealt import read_as_dealt
from bideuchre.engine.card_moves import CardMoves
from bideuchre.engine.deal import Deal
from bideuchre.moves.actions import CardAction
from bideuchre.moves.seats import read_names
from bideuchre.play.first_lead import first_leader
from bideuchre.problems import IllegalAction, InvalidDeal
from bideuchre.records.report import DealReport, RecordReport, rulings_in
from bideuchre.rulings.kinds import Misdeal
from bideuchre.solver.queries import trick_table
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.variant import Variant


def analyse_written(
    report: RecordReport, deal: DealReport, max_work: int | None
) -> Analysis | None:
    """Analyse one deal of a record. None if the hands are neither written nor all played."""
    variant, contract = report.variant, deal.contract
    assert variant
    if Misdeal() in rulings_in(deal):
        return None
    if contract and not needs_play(variant, contract) and deal.dealer is not None:
        with suppress(IllegalAction, InvalidDeal):  # The record may lack a card or a call.
            hands = [hand or () for hand in deal.dealt]
            start = Deal(variant, hands, deal.kitty, dealer=deal.dealer, names=report.names)
            replayed = reduce(Deal.apply, (action for _, action in deal.actions), start)
            if replayed.is_over:
                return analyse(replayed, max_work=max_work)
    is_from_the_start = deal.trick_numbers == tuple(range(1, len(deal.tricks) + 1))
    plays = [play for trick in deal.tricks for play in trick.plays] if is_from_the_start else []
    lacks_the_dealer = deal.dealer is None and variant.first_lead is FirstLead.DEALER_LEFT
    found = None
    if (
        contract
        and contract.trump
        and deal.maker_is_known
        and needs_play(variant, contract)
        and (held := _at_first_lead(variant, deal, plays))
    ):
        leader = plays[0][0] if plays else first_leader(variant, contract, deal.dealer or 0)
        if plays or not lacks_the_dealer:
            found = review(variant, report.names, contract, held, leader, plays, max_work)
    if (plays and found) or lacks_the_dealer or not _is_dealt(variant, deal):
        return found
    table = trick_table(
        variant, [hand or () for hand in deal.dealt], dealer=deal.dealer, max_work=max_work
    )
    return evolve(found or Analysis(names=report.names, contract=contract), table=table)


def _is_dealt(variant: Variant, deal: DealReport) -> bool:
    return all(len(hand or ()) == variant.hand_size for hand in deal.dealt)


def _at_first_lead(
    variant: Variant, deal: DealReport, plays: Sequence[tuple[int, Card]]
) -> list[list[Card]] | None:
    """The hands after any kitty and exchange, or None if the record does not show them."""
    if len(deal.tricks) == variant.hand_size and all(trick.is_over for trick in deal.tricks):
        return [[card for who, card in plays if who == seat] for seat in range(variant.players)]
    contract, kitty = deal.contract, deal.kitty
    if (
        not (contract and _is_dealt(variant, deal))
        or kitty is None
        or len(kitty) < variant.kitty_size
    ):
        return None
    hands = [hand or () for hand in deal.dealt]
    state = CardMoves.begin(
        read_as_dealt(variant, hands, kitty, read_names(variant, None)), contract
    )
    moves = deque(action for _, action in deal.actions if isinstance(action, CardAction))
    while step := state.sequencer.step:
        if not isinstance(step, CardChoice):  # The contract has the result of this step already.
            state = state.after(None)
        elif moves and moves[0] in state.legal():
            state = state.after(moves.popleft())
        else:
            return None
    return [list(packed.unpack(hand)) for hand in state.hands]
