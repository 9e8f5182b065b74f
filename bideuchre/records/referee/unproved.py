"""What a deal leaves open: the things that matter, but that it neither proves nor disproves."""

from collections.abc import Iterator
from itertools import dropwhile

from bideuchre.basics.words import listed
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import after_the_auction
from bideuchre.bidding.steps import PickUp
from bideuchre.bidding.terms import exchange_of
from bideuchre.moves.actions import Phase
from bideuchre.records.parsed import UNSEATED_DEALER, first_remark
from bideuchre.records.referee.deal_points import DealPoints
from bideuchre.records.referee.findings import Findings
from bideuchre.rulings.kinds import Claim
from bideuchre.variant.facts import rules_with
from bideuchre.variant.rule_data import name_of


def unproved_in(deal: Findings, points: DealPoints) -> Iterator[str]:
    """A sentence for each such thing."""
    if first_remark(deal.written.remarks, UNSEATED_DEALER):
        yield 'The dealer was not checked, because no "Players:" line gives the seats.'
    if deal.is_excused:
        yield "The deal has a mistake, which is taken to be the reason for the misdeal."
    if deal.is_broken or deal.written.is_misdeal:
        return
    if deal.is_forgotten:
        yield "Nothing says what was bid, so the score is taken as it is written."
        return
    yield from _of_the_auction(deal)
    if rules := _table_rules_not_asked(deal, points):
        yield (
            f"The deal was not fully judged by the house rule {rules}, which needs the totals "
            "before it, every hand and every action."
        )
    if deal.is_void:
        return
    yield from _of_the_preparation(deal)
    yield from _of_the_play(deal)
    yield from _of_the_result(deal, points)


def _of_the_auction(deal: Findings) -> Iterator[str]:
    """What only the bids could show, in a deal that gives just its contract."""
    if deal.bidding.auction or not deal.written.contract:
        return
    if rules := _rules_with(deal, "legal_calls"):
        yield f"The auction was not judged by the house rule {rules}, which needs the bids."
    rung = deal.contract and ladder_of(deal.variant).rung_of(deal.contract.bid)
    if rung and rung.special and rung.special.over_previous:
        yield f"Nothing shows that {rung.name} was called over the special bid before it."
    if rung and rung.for_stuck_dealer and (deal.dealer is None or not deal.maker_is_known):
        yield f"Nothing shows that it was the dealer who bid {rung.name}, as only the dealer may."


def _table_rules_not_asked(deal: Findings, points: DealPoints) -> str:
    """The rules with `legal_actions` for a phase that the deal reached, but its replay did not."""
    by_phase = deal.variant.house_rules.by_phase
    has_no_more_play = deal.all_played or deal.is_void or deal.is_undefended
    was_stopped = deal.ending or deal.written.renege
    is_play_left_out = points.points is not None and not (has_no_more_play or was_stopped)
    has_begun = deal.bidding.auction or deal.contract or deal.is_void
    if not (by_phase and has_begun) or (deal.is_asked_throughout and not is_play_left_out):
        return ""
    phases = dropwhile(lambda phase: phase is not deal.asked_until, _phases_of(deal))
    rules = (rule for phase in phases for rule in by_phase.get(phase, ()))
    return listed(dict.fromkeys(name_of(type(rule)) for rule in rules))


def _phases_of(deal: Findings) -> Iterator[Phase]:
    yield Phase.AUCTION
    if contract := deal.contract:
        steps = after_the_auction(deal.variant, contract).steps_to_the_end()
        yield from (step.phase for step in steps if not isinstance(step, PickUp))
        if exchange_of(contract):  # A declaration may have added it.
            yield from (Phase.DISCARD, Phase.GIVE)
        if not deal.is_undefended:
            yield Phase.PLAY


def _of_the_preparation(deal: Findings) -> Iterator[str]:
    if deal.preparation.offers_assumed:
        yield "Whether the declarations were on offer depends on the trump or the maker's seat."
    stated = deal.written.contract and deal.written.contract.value
    played = deal.contract and deal.contract.trump
    if stated and stated.is_final and stated.bid.trump not in (None, played):
        yield (
            f"The contract is marked as final in {stated.bid.trump}, but the maker then named "
            f"{played}. It is taken to be the auction's contract."
        )


def _of_the_play(deal: Findings) -> Iterator[str]:
    names, play = deal.names, deal.play
    for seat in sorted(deal.log.unchecked_seats):
        yield f'The "legal" cards of {names[seat]} were not checked, because that hand is unknown.'
    if play.written and play.written[0].number == 1 and not deal.first_leader_is_known:
        yield "The first lead was not checked, because nothing shows whose lead it was."
    for seat in sorted({seat for _, seat in play.unproved} - {deal.result.caught}):
        numbers = [number for number, other in play.unproved if other == seat]
        where = f"{'tricks' if len(numbers) > 1 else 'trick'} {listed(numbers)}"
        yield f"{names[seat]} did not follow suit in {where}. Nothing shows if that was a renege."
    if play.house_rules_unjudged:
        rules = _rules_with(deal, "legal_cards")
        yield f"Some cards were not judged by the house rule {rules}, which needs the whole hand."


def _of_the_result(deal: Findings, points: DealPoints) -> Iterator[str]:
    names, written, caught = deal.names, deal.written, deal.result.caught
    if caught is not None and all(problem.seat != caught for problem in deal.play.reneges):
        yield f"That {names[caught]} reneged is taken on the table's word."
    if caught is not None and not (written.trick or written.took or deal.result.on_trust):
        how = deal.record.advice.tricks
        yield f"The makers' and the defenders' tricks are missing. Give them {how}."
    if isinstance(deal.ending, Claim) and not deal.result.is_claim_judged:
        yield f"That {names[deal.ending.seat]}'s claim held is taken on the table's word."
    if points.unchecked:
        yield f"The points were not checked, because {points.unchecked}."
    if points.points is None and not (points.is_unknown or written.resigned):
        yield "The deal is unfinished, so it has no result to check."


def _rules_with(deal: Findings, hook: str) -> str:
    return listed(name_of(type(rule)) for rule in rules_with(deal.variant, hook))
