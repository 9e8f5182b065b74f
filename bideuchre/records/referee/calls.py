"""The start of a written deal: its hands, its calls and its contract."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from bideuchre.cards.card import Card
from bideuchre.problems import BidEuchreError, Code, Problem
from bideuchre.records.notes import Noted
from bideuchre.records.referee.findings import Findings, Stop
from bideuchre.rules.actions import Pass, Phase
from bideuchre.rules.auction import Auction
from bideuchre.rules.before_play import has_step
from bideuchre.rules.contract import Contract
from bideuchre.rules.dealt import Owner, pile_problems
from bideuchre.rules.ladder import ladder_of
from bideuchre.rules.seats import partners_of
from bideuchre.variant.facts import sticks_the_dealer, team_of


def check_hands_and_calls(deal: Findings) -> None:
    bad_hands = list(_hand_problems(deal))
    try:
        _check_calls(deal)
    finally:
        if bad_hands:  # The calls were followed only to learn the contract.
            deal.problems, deal.broken = [], True
            for problem in bad_hands:
                deal.report(problem)
    if bad_hands:
        raise Stop


def _hand_problems(deal: Findings) -> Iterator[Problem]:
    piles, too_long = deal.notes.piles, set[Card]()
    for problem in pile_problems(deal.variant, deal.piles, deal.names, deal.notes.in_part):
        owner: Owner = "kitty" if problem.seat is None else problem.seat
        if problem.code is not Code.TOO_MANY_COPIES:
            if problem.code is Code.WRONG_CARD_COUNT and problem.found > problem.expected:  # type: ignore[operator]
                too_long.update(piles[owner].value)
            yield evolve(problem, line=piles[owner].line)
        elif problem.cards[0] not in too_long:  # Else it is the same slip.
            lines = (line for cards, line in piles.values() if problem.cards[0] in cards)
            yield evolve(problem, line=max(lines))


def _check_calls(deal: Findings) -> None:
    notes, dealer = deal.notes, deal.reading.dealer
    if notes.bids and "bids" not in notes.lost:
        if dealer is None:
            raise deal.need_dealer(notes.bids[0].line, "who spoke first")
        deal.auction = _follow_auction(deal, dealer)
    if deal.auction and deal.auction.is_over:
        deal.contract, deal.thrown_in = deal.auction.contract, not deal.auction.contract
        if notes.contract:
            _check_contract_claim(deal, notes.contract.line)
    elif notes.contract and not deal.auction:
        _take_contract_line(deal, notes.contract.line)
    elif _is_a_dispute_of_tricks(deal):
        return
    else:
        how = "Fill in the bid." if deal.record.is_pad else 'Add "Bids:" or "Contract:".'
        what = f"Nothing says who won the auction. {how}"
        if deal.auction and deal.auction.to_act is not None:
            what = f"The auction is not over: {deal.names[deal.auction.to_act]} has yet to call."
        code = Code.WRONG_PHASE if deal.auction else Code.WRONG_CONTRACT
        raise deal.unfinished(code, what, notes.contract, notes.points, *_after_calls(deal))
    if deal.thrown_in:
        took = notes.took if notes.took and any(notes.took.value) else None
        if lines := [n.line for n in _after_calls(deal) if n and (n is not notes.took or took)]:
            message = "Everyone passed, so the deal was thrown in and nothing was played."
            raise deal.fail(Problem(Code.WRONG_PHASE, message), min(lines))
        raise Stop


def _is_a_dispute_of_tricks(deal: Findings) -> bool:
    """Tricks with names need only a trump to be judged by, so long as nothing is to be scored."""
    notes = deal.notes
    if notes.bids or notes.lost or not (deal.is_last and notes.trump and notes.trick):
        return False
    rest = (notes.took, notes.points, notes.renege, notes.early_end, notes.discard, notes.give)
    return bool(notes.trick[0].value.seats) and not any(rest)


def _after_calls(deal: Findings) -> list[Noted[object] | None]:
    notes = deal.notes
    ends = (*notes.renege, notes.took, None if notes.is_misdeal else notes.early_end)
    return [notes.trump, *notes.discard, *notes.give, *notes.trick, *ends]


def _follow_auction(deal: Findings, dealer: int) -> Auction:
    deal.auction = auction = Auction(deal.variant, dealer=dealer, names=deal.names)
    for (seat, call), line in deal.notes.bids:
        if auction.is_over and isinstance(call, Pass):
            continue
        if problem := auction.check(call, seat=... if seat is None else seat):
            raise deal.fail(problem, line)
        deal.auction = auction = auction.apply(call)
    return auction


def _written_contract(deal: Findings) -> Contract | None:
    claim = deal.notes.contract and deal.notes.contract.value
    return Contract.parse(deal.variant, claim.bid, maker=claim.maker) if claim else None


def _take_contract_line(deal: Findings, line: int) -> None:
    try:
        deal.contract = _written_contract(deal)
    except BidEuchreError as error:
        raise deal.fail(error.problems[0], line) from None
    if deal.contract is None and sticks_the_dealer(deal.variant):
        message = "No deal is thrown in here: when everyone else passes, the dealer must bid."
        raise deal.fail(Problem(Code.DEALER_MUST_BID, message, seat=deal.reading.dealer), line)
    contract, dealer = deal.contract, deal.reading.dealer
    rung = contract and ladder_of(deal.variant).rung_of(contract.bid)
    partners = (
        partners_of(deal.variant, contract.maker) if contract and not deal.maker_is_known else ()
    )
    if (
        contract
        and rung
        and rung.for_stuck_dealer
        and dealer not in (None, contract.maker, *partners)
    ):
        name = deal.names[contract.maker]
        message = f"{name} did not deal, and only a stuck dealer can bid {rung.name}."
        problem = Problem(Code.BID_NOT_ALLOWED, message, seat=contract.maker, found=contract.bid)
        raise deal.fail(problem, line)
    deal.thrown_in = contract is None


def _check_contract_claim(deal: Findings, line: int) -> None:
    assert deal.notes.contract
    claim, won = deal.notes.contract.value, deal.contract
    with suppress(BidEuchreError):
        deal.claimed_contract = _written_contract(deal)
    if not claim and not won:
        return
    if claim and won and claim.by_team and claim.maker == team_of(deal.variant, won.maker):
        claim = claim._replace(maker=won.maker)
    if claim and won and (claim.maker, evolve(claim.bid, trump=won.trump)) == (won.maker, won.bid):
        # The claim may give the trump as bid, or as it was named later.
        named = deal.notes.trump.value if deal.notes.trump else claim.bid.trump
        asks = has_step(deal.variant, won, Phase.TRUMP)
        if claim.bid.trump in (None, won.trump) or (asks and claim.bid.trump is named):
            return
    if won:
        right = f"{deal.names[won.maker]} won the auction with {won}"
        if deal.notes.trump:
            right += f", and then named {deal.notes.trump.value}"
    else:
        right = "everyone passed"
    message = f"This is not the contract: {right}."
    found = deal.claimed_contract
    deal.report(Problem(Code.WRONG_CONTRACT, message, expected=won, found=found), line)
    if deal.reading.trust_contract and (found or not claim):
        deal.contract, deal.thrown_in = found, not claim
