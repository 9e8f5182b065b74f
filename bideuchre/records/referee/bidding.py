"""The referee's first step: the hands as dealt, the auction and the contract."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import evolve

from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import has_step
from bideuchre.cards.card import Card
from bideuchre.dealing.dealt import Owner, pile_problems, size_of
from bideuchre.moves.actions import Pass, Phase
from bideuchre.moves.seats import partners_of
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.parsed import Located, ParsedContract, ParsedDeal
from bideuchre.records.referee.findings import BiddingResult, Findings, Stop, fatal
from bideuchre.variant.facts import sticks_the_dealer, team_of
from bideuchre.variant.variant import without_views


def check_hands_and_bidding(deal: Findings) -> BiddingResult:
    bidding = _check_bidding(deal)
    if bad_hands := tuple(_hand_problems(deal)):
        # Nothing else can be judged with such hands. The contract is kept to score the deal by.
        return evolve(bidding, problems=bad_hands, stop=Stop(is_broken=True))
    return bidding


def _hand_problems(deal: Findings) -> Iterator[Problem]:
    piles, in_overlong_piles = deal.written.piles, set[Card]()
    for problem in pile_problems(deal.variant, deal.piles, deal.names, deal.written.in_part):
        if problem.code is not Code.TOO_MANY_COPIES:
            owner: Owner = "kitty" if problem.seat is None else problem.seat
            cards, line = piles[owner]
            if problem.code is Code.WRONG_CARD_COUNT and len(cards) > size_of(deal.variant, owner):
                in_overlong_piles.update(cards)
            yield evolve(problem, line=line)
        # A surplus copy in a pile with too many cards is one mistake, and is reported above.
        elif (card := problem.cards[0]) not in in_overlong_piles:
            yield evolve(problem, line=max(line for cards, line in piles.values() if card in cards))


def _check_bidding(deal: Findings) -> BiddingResult:
    written, auction = deal.written, None
    if written.bids and "bids" not in written.unreadable:
        if deal.dealer is None:
            return BiddingResult(stop=deal.dealer_needed(written.bids[0].line, "who spoke first"))
        auction, stop = _follow_auction(deal, deal.dealer)
        if stop:
            return BiddingResult(auction=auction, stop=stop)
    if auction and auction.is_over:
        bidding = _contract_from_auction(deal, auction)
    elif written.contract and not auction:
        bidding = _contract_from_line(deal, written.contract.line)
    elif written.is_forgotten and not auction:
        return BiddingResult(stop=_after_forgotten_contract(deal))
    elif _is_only_disputed_tricks(deal):
        return BiddingResult()
    else:
        return BiddingResult(auction=auction, stop=_no_contract(deal, auction))
    return evolve(bidding, stop=_after_throw_in(written)) if bidding.thrown_in else bidding


def _follow_auction(deal: Findings, dealer: int) -> tuple[Auction, Stop | None]:
    """The auction up to the first illegal call, and the problem with that call."""
    auction = Auction(without_views(deal.variant), dealer=dealer, names=deal.names)
    for (seat, call), line in deal.written.bids:
        if auction.is_over and isinstance(call, Pass):
            continue
        if problem := auction.check(call, seat=... if seat is None else seat):
            return auction, fatal(problem, line)
        auction = auction.apply(call)
    return auction, None


def _contract_from_auction(deal: Findings, auction: Auction) -> BiddingResult:
    """The contract that the bids give. A "Contract:" line beside them is checked against it."""
    won, written = auction.contract, deal.written
    bidding = BiddingResult(auction=auction, contract=won, thrown_in=won is None)
    if not written.contract:
        return bidding
    stated, line = written.contract
    with suppress(InvalidDeal):
        bidding = evolve(bidding, stated_contract=_written_contract(deal))
    if _is_same_contract(deal, stated, won):
        return bidding
    right = "everyone passed"
    if won:
        right = f"{deal.names[won.maker]} won the auction with {won}"
        if written.trump:
            right += f", and then named {written.trump.value}"
    message, found = f"This is not the contract: {right}.", bidding.stated_contract
    problem = Problem(Code.WRONG_CONTRACT, message, expected=won, found=found, line=line)
    if deal.assumptions.trust_contract and (found or not stated):
        bidding = evolve(bidding, contract=found, thrown_in=not stated)
    return evolve(bidding, problems=(problem,))


def _is_same_contract(deal: Findings, stated: ParsedContract | None, won: Contract | None) -> bool:
    if not stated or not won:
        return not stated and not won
    maker = team_of(deal.variant, won.maker) if stated.by_team else won.maker
    if stated.maker != maker or evolve(stated.bid, trump=won.trump) != won.bid:
        return False
    if stated.bid.trump in (None, won.trump):
        return True
    # The line may also give the trump that was named after the auction.
    named = deal.written.trump.value if deal.written.trump else stated.bid.trump
    return has_step(deal.variant, won, Phase.TRUMP) and stated.bid.trump is named


def _contract_from_line(deal: Findings, line: int) -> BiddingResult:
    """The contract on the "Contract:" line of a deal whose bids are not written."""
    try:
        contract = _written_contract(deal)
    except InvalidDeal as error:
        return BiddingResult(stop=fatal(error.problems[0], line))
    if contract:
        problem = _stuck_bid_problem(deal, contract)
        return BiddingResult(contract=contract, stop=fatal(problem, line) if problem else None)
    if sticks_the_dealer(deal.variant):
        message = "No deal is thrown in here: when everyone else passes, the dealer must bid."
        problem = Problem(Code.DEALER_MUST_BID, message, seat=deal.dealer)
        return BiddingResult(stop=fatal(problem, line))
    return BiddingResult(thrown_in=True)


def _written_contract(deal: Findings) -> Contract | None:
    stated = deal.written.contract and deal.written.contract.value
    return Contract.parse(deal.variant, stated.bid, maker=stated.maker) if stated else None


def _stuck_bid_problem(deal: Findings, contract: Contract) -> Problem | None:
    """Only the dealer can have made the low bid that is kept for a dealer who may not pass."""
    rung = ladder_of(deal.variant).rung_of(contract.bid)
    partners = () if deal.maker_is_known else partners_of(deal.variant, contract.maker)
    if not (rung and rung.for_stuck_dealer) or deal.dealer in (None, contract.maker, *partners):
        return None
    name = deal.names[contract.maker]
    message = f"{name} did not deal, and only a stuck dealer can bid {rung.name}."
    return Problem(Code.BID_NOT_ALLOWED, message, seat=contract.maker, found=contract.bid)


def _is_only_disputed_tricks(deal: Findings) -> bool:
    """Whether the deal is just a trump and some tricks with the players' names.

    Such tricks can be judged without a contract, as long as there is nothing to score.
    """
    written = deal.written
    if written.bids or written.unreadable or not (deal.is_last and written.trump and written.trick):
        return False
    results = (written.took, written.points, written.renege, written.early_end)
    moves = (written.declared, written.discard, written.give)
    return bool(written.trick[0].value.seats) and not any((*results, *moves))


def _no_contract(deal: Findings, auction: Auction | None) -> Stop:
    written = deal.written
    how = deal.record.advice.contract
    code, message = Code.WRONG_CONTRACT, f"Nothing says who won the auction. {how}"
    if auction and auction.to_act is not None:
        code = Code.WRONG_PHASE
        message = f"The auction is not over: {deal.names[auction.to_act]} has yet to call."
    later = (written.contract, written.points, written.took, *_lines_of_play(written))
    return deal.unfinished(code, message, *later)


def _after_forgotten_contract(deal: Findings) -> Stop:
    """Nothing can be judged without the contract, so only a written score gives the deal one."""
    written = deal.written
    if written.points or written.total or written.unreadable or written.is_misdeal:
        return Stop()
    message = f"Deal {written.number} has neither a contract nor a score. Give its totals."
    return fatal(Problem(Code.WRONG_CONTRACT, message), written.line)


def _after_throw_in(written: ParsedDeal) -> Stop:
    """A deal that was thrown in ends here, so any line of play or of tricks taken is a problem."""
    took = written.took if written.took and any(written.took.value) else None
    if lines := [located.line for located in (took, *_lines_of_play(written)) if located]:
        message = "Everyone passed, so the deal was thrown in and nothing was played."
        return fatal(Problem(Code.WRONG_PHASE, message), min(lines))
    return Stop()


def _lines_of_play(written: ParsedDeal) -> list[Located[object] | None]:
    """The lines that can be there only if somebody won the auction."""
    ending = None if written.is_misdeal else written.early_end
    moves = (*written.declared, *written.declined, *written.discard, *written.give)
    return [written.trump, *moves, *written.trick, *written.renege, ending]
