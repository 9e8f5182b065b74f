"""The referee's second step: the naming of trump, the discards and the gifts."""

from itertools import chain
from typing import TypeAlias, assert_never

from attrs import evolve

from bideuchre.basics.words import counted
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import Located, ParsedDeal
from bideuchre.records.referee.findings import Findings, PreparationResult, Stop, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rules.actions import Move, NameTrump, Phase
from bideuchre.rules.contract import trump_problem
from bideuchre.rules.seats import partners_of
from bideuchre.rules.sequencer import after_the_auction, has_step
from bideuchre.rules.steps import CardChoice, ChooseTrump, DiscardCard, GiveCard, PickUp, Step

# The card of each discard or gift in turn, with None for one that the record leaves out.
_MovedCards: TypeAlias = list[Located[Card] | None]


def check_preparation(deal: Findings, holdings: Holdings) -> PreparationResult:
    """Follow the steps between the auction and the play, moving the cards in `holdings`."""
    if deal.contract is None:
        holdings.allow_for_any_contract()
        return PreparationResult()
    steps = after_the_auction(deal.variant, deal.contract).steps_to_the_end()
    if stop := _maker_needed(deal, steps):
        return PreparationResult(stop=stop)
    cards: dict[Phase, _MovedCards] = {}
    for phase in (Phase.DISCARD, Phase.GIVE):
        found = _moved_cards(deal, phase, steps)
        if isinstance(found, Stop):
            return PreparationResult(stop=found)
        cards[phase] = found
    result = PreparationResult(contract=deal.contract)
    if not has_step(deal.variant, deal.contract, Phase.TRUMP):
        result = _with_fixed_trump(deal, result)
    for step in steps:
        if result.stop:
            break
        record_goes_on = any(chain(*cards.values())) or _play_has_begun(deal.written)
        match step:
            case ChooseTrump():
                result = _with_named_trump(deal, result, record_goes_on)
            case PickUp():
                holdings.move(step, None)
            case DiscardCard() | GiveCard():
                if step.in_exchange and None in chain(*cards.values()):
                    maker = deal.contract.maker
                    holdings.pool((maker, *partners_of(deal.variant, maker)))
                card, line = cards[step.phase].pop(0) or (None, 0)
                if problem := holdings.move(step, card):
                    result = evolve(result, stop=fatal(problem, line))
                elif card:
                    result = _with_move(result, step.seat, step.action(card))
                elif record_goes_on:
                    result = evolve(result, moves_left_out=True)
            case _:
                assert_never(step)
    return result


def _with_move(result: PreparationResult, seat: int, move: Move) -> PreparationResult:
    return evolve(result, moves=(*result.moves, (seat, move)))


def _maker_needed(deal: Findings, steps: tuple[Step, ...]) -> Stop | None:
    """A record may name a team as the maker only where it does not matter which partner bid."""
    written = deal.written
    if deal.maker_is_known or not written.contract:
        return None
    shows_moved_cards = written.discard or written.give or (written.piles and written.trick)
    for_moves = shows_moved_cards and any(isinstance(step, CardChoice) for step in steps)
    is_alone = deal.contract and deal.contract.sitting_out(deal.variant)
    for_turns = written.trick and (is_alone or not written.trick[0].value.seats)
    if not (for_moves or for_turns):
        return None
    message = "The cards cannot be followed without knowing who bid. Name the player, not the team."
    return fatal(Problem(Code.UNREADABLE, message), written.contract.line)


def _play_has_begun(written: ParsedDeal) -> bool:
    return bool(written.trick or (written.early_end and not written.is_misdeal))


def _moved_cards(deal: Findings, phase: Phase, steps: tuple[Step, ...]) -> _MovedCards | Stop:
    """Match the written discards, or the written gifts, to the steps that need a card.

    A record may give all of them or none, or stop part way in an unfinished deal. It may also give
    only the discards for the kitty, or only those for the exchange, if their number tells which.
    """
    written = deal.written
    lines = written.discard if phase is Phase.DISCARD else written.give
    if phase in written.unreadable:
        lines = []
    cards: _MovedCards = [Located(card, line) for some, line in lines for card in some]
    choices = [step for step in steps if isinstance(step, CardChoice) and step.phase is phase]
    needed = len(choices)
    left_out: _MovedCards = [None] * (needed - len(cards))
    if len(cards) in (0, needed):
        return cards + left_out
    if left_out:
        for_kitty = sum(not step.in_exchange for step in choices)
        may_be_unfinished = deal.is_last or written.is_misdeal
        if written.log or (may_be_unfinished and not written.trick and not written.took):
            return cards + left_out
        if len(cards) == for_kitty != len(left_out):
            return cards + left_out
        if len(left_out) == for_kitty != len(cards):
            return left_out + cards
    if not needed:
        message = f"Nobody has cards to {phase} under a contract of {deal.contract}."
        return fatal(Problem(Code.WRONG_PHASE, message), lines[0].line)
    message = (
        f"There should be {counted(needed, 'card')} to {phase}, not {len(cards)}. "
        "Write them all, or leave them all out."
    )
    problem = Problem(Code.WRONG_CARD_COUNT, message, expected=needed, found=len(cards))
    return fatal(problem, lines[-1].line)


def _with_fixed_trump(deal: Findings, result: PreparationResult) -> PreparationResult:
    """Where trump is part of the bid, a "Trump:" line may supply it or repeat it, but no more."""
    contract, trump = result.contract, deal.written.trump
    assert contract
    if trump is None or trump.value is contract.trump:
        return result
    if contract.trump is None:
        return _with_trump(deal, result, trump)
    message = f"Trump cannot be changed at this table: it stays {contract.trump}, as bid."
    problem = Problem(Code.WRONG_PHASE, message, seat=contract.maker)
    return evolve(result, stop=fatal(problem, trump.line))


def _with_named_trump(
    deal: Findings, result: PreparationResult, record_goes_on: bool
) -> PreparationResult:
    """The maker names trump: as on the "Trump:" line, the "Contract:" line, or else as bid."""
    written, claimed = deal.written, deal.bidding.stated_contract
    as_bid = result.contract.trump if result.contract else None
    stated_trump = claimed.trump if claimed else None
    if written.trump:
        result = _with_trump(deal, result, written.trump)
    elif written.contract and stated_trump and stated_trump is not as_bid:
        result = _with_trump(deal, result, Located(stated_trump, written.contract.line))
    elif record_goes_on:
        result = evolve(result, trump_assumed=deal.bidding.auction is not None)
    else:
        return result
    contract = result.contract
    if result.stop or contract is None:
        return result
    if contract.trump is None:
        return evolve(result, moves_left_out=True)
    return _with_move(result, contract.maker, NameTrump(contract.trump))


def _with_trump(
    deal: Findings, result: PreparationResult, trump: Located[Trump]
) -> PreparationResult:
    assert result.contract
    if problem := trump_problem(deal.variant, result.contract, trump.value, deal.names):
        return evolve(result, stop=fatal(problem, trump.line))
    return evolve(result, contract=evolve(result.contract, trump=trump.value))
