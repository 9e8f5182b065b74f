"""A written deal that was claimed, conceded or settled."""

from functools import reduce

from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.engine.card_play import CardPlay
from bideuchre.problems import Code, Problem
from bideuchre.records.notes import ByTeam
from bideuchre.records.referee.claims import takes_all
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rules.before_play import first_leader, sitting_out
from bideuchre.rules.early_ends import (
    conceding_objection,
    settling_objection,
    with_the_rest_to,
)
from bideuchre.rules.refusals import objection_to
from bideuchre.rules.trick_rules import trick_rules
from bideuchre.variant.facts import team_of


def tricks_after_early_end(deal: Findings, holdings: Holdings) -> ByTeam | None:
    """None where the tricks before the end are not all written, so that they tell nothing."""
    assert deal.notes.early_end
    (kind, seat, agreed), line = deal.notes.early_end
    variant, notes, taken = deal.variant, deal.notes, deal.tricks_counted
    absent = deal.absent
    if agreed and len(agreed) == 1:
        agreed = deal.by_team(agreed) or agreed
    if seat is None:
        objection = settling_objection(variant, agreed, taken)
    elif kind == "concede":
        objection = conceding_objection(variant, seat, absent)
    else:
        objection = objection_to("sits_out") if seat in absent else None
    if objection:
        raise deal.fail(objection.to_problem(deal.names, seat=seat), line)
    if seat is None:
        return agreed
    has_a_result = notes.took or notes.points or notes.total
    if deal.played.has_gaps or (has_a_result and not (notes.trick or deal.has_every_pile)):
        return None
    team = team_of(variant, seat)
    deal.claim_holds = _claim_holds(deal, holdings, team) if kind == "claim" else None
    if deal.claim_holds is False:
        message = f"{deal.names[seat]}'s claim does not hold: the others can force another trick."
        deal.report(Problem(Code.WRONG_CLAIM, message, seat=seat), line)
    return with_the_rest_to(variant, team if kind == "claim" else 1 - team, taken)


def _claim_holds(deal: Findings, holdings: Holdings, team: int) -> bool | None:
    """Whether the team can take the rest against any defence; None if that cannot be told."""
    contract, dealer, tricks = deal.contract, deal.reading.dealer, deal.played.tricks
    if not (contract and contract.trump and deal.has_every_pile) or deal.moves_left_out:
        return None
    if not deal.maker_is_known or (dealer is None and not tricks):
        return None
    variant, hands = deal.variant, [packed.pack(held.elements()) for held in holdings.known()]
    rules = trick_rules(variant, contract.trump, sitting_out(variant, contract), deal.names)
    leader, on_table = first_leader(variant, contract, dealer or 0), tuple[tuple[int, Card], ...]()
    if tricks and tricks[-1].is_over:
        leader = deal.played.takers[-1]
    elif tricks:
        leader, on_table = tricks[-1].leader, tricks[-1].plays
    if leader in rules.sitting_out or deal.all_played:
        return None
    for seat, card in on_table:
        hands[seat] += packed.ONE_COPY[card]
    start = reduce(
        CardPlay.after, (card for _, card in on_table), CardPlay.begin(rules, hands, leader)
    )
    return takes_all(start, team)
