"""The middle of a written deal: trump, the discards and the gifts."""

from itertools import chain

from attrs import evolve

from bideuchre.basics.words import counted
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, Problem
from bideuchre.records.notes import DealNotes, Noted
from bideuchre.records.referee.findings import Findings
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rules.actions import Discard, Give, NameTrump, Phase
from bideuchre.rules.before_play import Step, has_step, sitting_out, steps_before_play
from bideuchre.rules.contract import trump_problem
from bideuchre.rules.seats import partners_of


def check_steps(deal: Findings) -> Holdings:
    holdings = Holdings(deal.variant, deal.names, deal.piles, deal.notes.in_part)
    if deal.contract is None:
        holdings.allow_for_any_contract()
        return holdings
    steps = steps_before_play(deal.variant, deal.contract)
    _check_maker_is_known(deal, steps)
    cards = {phase: _cards_for(deal, phase, steps) for phase in (Phase.DISCARD, Phase.GIVE)}
    if not has_step(deal.variant, deal.contract, Phase.TRUMP):
        _take_trump_with_no_step(deal)
    team = (deal.contract.maker, *partners_of(deal.variant, deal.contract.maker))
    exchange_begins = next((place for place, step in enumerate(steps) if step.in_exchange), None)
    for place, step in enumerate(steps):
        if step.phase is None:
            holdings.move(step, None)
            continue
        to_come = any(chain(*cards.values())) or _play_has_begun(deal.notes)
        if step.phase is Phase.TRUMP:
            _name_trump(deal, to_come)
            continue
        if place == exchange_begins and None in chain(*cards.values()):
            holdings.pool(team)
        card, line = cards[step.phase].pop(0) or (None, 0)
        if problem := holdings.move(step, card):
            raise deal.fail(problem, line)
        if card:
            deal.moves.append(
                (step.seat, Give(card) if step.phase is Phase.GIVE else Discard(card))
            )
        else:
            deal.moves_left_out |= to_come
    return holdings


def _check_maker_is_known(deal: Findings, steps: tuple[Step, ...]) -> None:
    """A team may stand for its maker only where the seat does not matter."""
    notes = deal.notes
    if deal.maker_is_known or not notes.contract:
        return
    moves_cards = any(step.giver is not None for step in steps)
    for_moves = moves_cards and (notes.discard or notes.give or (notes.piles and notes.trick))
    is_alone = sitting_out(deal.variant, deal.contract)
    if for_moves or (notes.trick and (is_alone or not notes.trick[0].value.seats)):
        message = (
            "The cards cannot be followed without knowing who bid. Name the player, not the team."
        )
        raise deal.fail(Problem(Code.UNREADABLE, message), notes.contract.line)


def _play_has_begun(notes: DealNotes) -> bool:
    return bool(notes.trick or (notes.early_end and not notes.is_misdeal))


def _cards_for(deal: Findings, phase: Phase, steps: tuple[Step, ...]) -> list[Noted[Card] | None]:
    """The card of each discard, or of each gift, with None for those not written down."""
    notes = deal.notes
    lines = [] if phase in notes.lost else notes.discard if phase is Phase.DISCARD else notes.give
    cards: list[Noted[Card] | None] = [Noted(c, line) for some, line in lines for c in some]
    needed = sum(step.phase is phase for step in steps)
    gap: list[Noted[Card] | None] = [None] * (needed - len(cards))
    for_kitty = sum(step.phase is phase and not step.in_exchange for step in steps)
    in_progress = (deal.is_last or notes.is_misdeal) and not notes.trick and not notes.took
    if len(cards) in (0, needed) or (gap and (in_progress or len(cards) == for_kitty != len(gap))):
        return cards + gap
    if len(gap) == for_kitty != len(cards) and gap:
        return gap + cards
    if not needed:
        message = f"Nobody has cards to {phase} under a contract of {deal.contract}."
        raise deal.fail(Problem(Code.WRONG_PHASE, message), lines[0].line)
    message = (
        f"There should be {counted(needed, 'card')} to {phase}, not {len(cards)}. "
        "Write them all, or leave them all out."
    )
    problem = Problem(Code.WRONG_CARD_COUNT, message, expected=needed, found=len(cards))
    raise deal.fail(problem, lines[-1].line)


def _take_trump_with_no_step(deal: Findings) -> None:
    assert deal.contract
    written = deal.notes.trump
    if written and deal.contract.trump is None:  # A score pad's contract, with its trump below.
        _set_trump(deal, written)
    elif written and written.value is not deal.contract.trump:
        message = f"Trump cannot be changed at this table: it stays {deal.contract.trump}, as bid."
        problem = Problem(Code.WRONG_PHASE, message, seat=deal.contract.maker)
        raise deal.fail(problem, written.line)


def _name_trump(deal: Findings, more_is_written: bool) -> None:
    assert deal.contract
    notes, claimed = deal.notes, deal.claimed_contract
    if notes.trump:
        _set_trump(deal, notes.trump)
    elif notes.contract and claimed and claimed.trump not in (None, deal.contract.trump):
        assert claimed.trump
        _set_trump(deal, Noted(claimed.trump, notes.contract.line))
    elif not more_is_written:
        return
    else:
        deal.trump_assumed = deal.auction is not None
    if deal.contract.trump:
        deal.moves.append((deal.contract.maker, NameTrump(deal.contract.trump)))
    else:
        deal.moves_left_out = True


def _set_trump(deal: Findings, trump: Noted[Trump]) -> None:
    assert deal.contract
    if problem := trump_problem(deal.variant, deal.contract, trump.value, deal.names):
        raise deal.fail(problem, trump.line)
    deal.contract = evolve(deal.contract, trump=trump.value)
