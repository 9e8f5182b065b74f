"""The referee's second step: the naming of trump, the declarations, the discards and the gifts."""

from itertools import chain
from typing import TypeAlias, assert_never

from attrs import evolve

from bideuchre.basics.words import counted
from bideuchre.bidding import sequencer
from bideuchre.bidding.contract import Contract, Rounds, Stated, never_offered, run_rounds
from bideuchre.bidding.terms import needs_play, trump_problem
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import Declare, Decline, Move, NameTrump, Phase
from bideuchre.moves.seats import partners_of, seats_of
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import Located, ParsedDeal, ParsedDeclaration
from bideuchre.records.referee.findings import Findings, PreparationResult, Stop, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.variant.variant import Variant

# The card of each discard or gift in turn, with None for one that the record leaves out.
_MovedCards: TypeAlias = list[Located[Card] | None]


def check_preparation(deal: Findings, holdings: Holdings) -> PreparationResult:
    """Follow the steps between the auction and the play, moving the cards in `holdings`.

    The public choices are settled first, because they decide which cards must move.
    """
    if deal.contract is None:
        holdings.allow_for_any_contract()
        return PreparationResult()
    result = PreparationResult(contract=deal.contract)
    asks_for_trump = sequencer.has_step(deal.variant, deal.contract, Phase.TRUMP)
    result = (_with_named_trump if asks_for_trump else _with_fixed_trump)(deal, result)
    assert result.contract
    if result.stop:
        return result
    if isinstance(rounds := _after_declarations(deal, result.contract), Stop):
        return evolve(result, stop=rounds)
    end = rounds.end
    contract = evolve(end.contract, trump=result.contract.trump)
    result = evolve(result, contract=contract, offers_assumed=not rounds.is_certain)
    if stop := _after_no_play(deal, end) or _maker_needed(deal, end):
        return evolve(result, stop=stop)
    return _with_moves(deal, result, end, holdings)


def _after_declarations(deal: Findings, contract: Contract) -> Rounds | Stop:
    """The rounds of offers, with the written declarations made and every other declined."""
    variant, written = deal.variant, deal.written
    if "declared" in written.unreadable:
        return Stop(is_broken=True)
    makers = [contract.maker]
    if written.declared and not deal.maker_is_known:
        # A player who reneged took part, and so is tried first as the maker who went alone.
        offenders = [seat for seat, _ in written.renege]
        makers = sorted(seats_of(variant, contract.maker), key=lambda seat: seat not in offenders)
    stated = [_as_stated(variant, each) for each, _ in written.declared]
    rounds = run_rounds(variant, (evolve(contract, maker=seat) for seat in makers), stated)
    for place in rounds.refused[:1]:
        return fatal(
            never_offered(variant, stated[place], deal.names), written.declared[place].line
        )
    return rounds


def _as_stated(variant: Variant, declaration: ParsedDeclaration) -> Stated:
    name, seat, by_team = declaration
    if seat is None:
        return Stated(tuple(range(variant.players)), name)
    return Stated(seats_of(variant, seat) if by_team else (seat,), name)


def _after_no_play(deal: Findings, end: sequencer.Sequencer) -> Stop | None:
    """A deal ends when no defender is left in, so any line of play after that is a problem."""
    written = deal.written
    later = [*written.trick, *filter(None, [written.early_end])]
    if not later or needs_play(deal.variant, end.contract):
        return None
    message = "No defender stayed in, so the deal was over and nothing was played."
    return fatal(Problem(Code.WRONG_PHASE, message), min(located.line for located in later))


def _with_moves(
    deal: Findings, result: PreparationResult, end: sequencer.Sequencer, holdings: Holdings
) -> PreparationResult:
    """Add each answer, discard and gift, for as long as the record goes on."""
    cards: dict[Phase, _MovedCards] = {}
    for phase in (Phase.DISCARD, Phase.GIVE):
        found = _moved_cards(deal, phase, end.done)
        if isinstance(found, Stop):
            return evolve(result, stop=found)
        cards[phase] = found
    if isinstance(answers_given := _answers_given(deal, end), Stop):
        return evolve(result, stop=answers_given)
    written, answers = deal.written, [answer for _, answer in end.answers]
    for step in end.done:
        is_answered = len(end.answers) - len(answers) < answers_given
        will_declare = any(isinstance(answer, Declare) for answer in answers)
        goes_on = any(chain(*cards.values())) or will_declare or _play_has_begun(written)
        match step:
            case sequencer.ChooseTrump():
                pass
            case sequencer.AnswerOffers(seat):
                answer = answers.pop(0)
                if goes_on or is_answered or written.renege:
                    result = _with_move(result, seat, answer)
            case sequencer.PickUp():
                holdings.move(step, None)
            case sequencer.DiscardCard() | sequencer.GiveCard():
                if step.in_exchange and None in chain(*cards.values()):
                    maker = end.contract.maker
                    holdings.pool((maker, *partners_of(deal.variant, maker)))
                card, line = cards[step.phase].pop(0) or (None, 0)
                if problem := holdings.move(step, card):
                    return evolve(result, stop=fatal(problem, line))
                if card:
                    result = _with_move(result, step.seat, step.action(card))
                elif goes_on:
                    result = evolve(result, moves_left_out=True)
            case _:
                assert_never(step)
    return result


def _answers_given(deal: Findings, end: sequencer.Sequencer) -> int | Stop:
    """How many of the answers come no later than the last decline that is written."""
    answers, given = enumerate(end.answers, start=1), 0
    # Who is offered what cannot be told without the trump and the maker.
    for seat, line in deal.written.declined if end.contract.trump and deal.maker_is_known else ():
        given = next((count for count, answer in answers if answer == (seat, Decline())), 0)
        if not given:
            message = f"{deal.names[seat]} had no offer to decline."
            return fatal(Problem(Code.NOT_OFFERED, message, seat=seat), line)
    return given


def _with_move(result: PreparationResult, seat: int, move: Move) -> PreparationResult:
    return evolve(result, moves=(*result.moves, (seat, move)))


def _maker_needed(deal: Findings, end: sequencer.Sequencer) -> Stop | None:
    """A record may name a team as the maker only where it does not matter which partner bid."""
    written = deal.written
    if deal.maker_is_known or not written.contract:
        return None
    shows_moved_cards = written.discard or written.give or (written.piles and written.trick)
    for_moves = shows_moved_cards and any(
        isinstance(step, sequencer.CardChoice) for step in end.done
    )
    anyone_sits_out = end.contract.sitting_out(deal.variant)
    for_turns = written.trick and (anyone_sits_out or not written.trick[0].value.seats)
    if not (for_moves or for_turns):
        return None
    message = "The cards cannot be followed without knowing who bid. Name the player, not the team."
    return fatal(Problem(Code.UNREADABLE, message), written.contract.line)


def _play_has_begun(written: ParsedDeal) -> bool:
    return bool(written.trick or (written.early_end and not written.is_misdeal))


def _moved_cards(
    deal: Findings, phase: Phase, steps: tuple[sequencer.Step, ...]
) -> _MovedCards | Stop:
    """Match the written discards, or the written gifts, to the steps that need a card.

    A record may give all of them or none, or stop part way in an unfinished deal. It may also give
    only the discards for the kitty, or only those for the exchange, if their number tells which.
    """
    written = deal.written
    lines = written.discard if phase is Phase.DISCARD else written.give
    if phase in written.unreadable:
        lines = []
    cards: _MovedCards = [Located(card, line) for some, line in lines for card in some]
    choices = [
        step for step in steps if isinstance(step, sequencer.CardChoice) and step.phase is phase
    ]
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


def _with_named_trump(deal: Findings, result: PreparationResult) -> PreparationResult:
    """The maker names trump: as on the "Trump:" line, the "Contract:" line, or else as bid."""
    written, claimed = deal.written, deal.bidding.stated_contract
    as_bid = result.contract.trump if result.contract else None
    stated_trump = claimed.trump if claimed else None
    has_answers = written.declared or written.declined
    has_moves = has_answers or any(cards for cards, _ in (*written.discard, *written.give))
    if written.trump:
        result = _with_trump(deal, result, written.trump)
    elif written.contract and stated_trump and stated_trump is not as_bid:
        result = _with_trump(deal, result, Located(stated_trump, written.contract.line))
    elif has_moves or _play_has_begun(written):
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
