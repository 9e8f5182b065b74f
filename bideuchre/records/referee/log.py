"""Checking what only an app's log can get wrong: the order of its actions, and its claims.

A log gives every action in order, and may claim who made each one and what else was legal. This
runs before the referee's four steps. It finds the first action that `Deal` would refuse, and the
four steps then judge the actions before that one as they would judge any written deal. A renege is
left to them, because the play goes on after it.
"""

from collections.abc import Generator, Iterable
from typing import NamedTuple, TypeAlias

from attrs import evolve

from bideuchre.basics.words import first_few, quote
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.sequencer import CardChoice, PickUp, after_the_auction
from bideuchre.bidding.terms import needs_play
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.dealing.dealt import pile_problems
from bideuchre.moves.actions import Action, CardAction, Phase, Play, StartDeal
from bideuchre.moves.refusals import refusal
from bideuchre.moves.turns import not_your_turn, wrong_phase
from bideuchre.play.trick import rules_of_play
from bideuchre.play.trick_rules import first_leader
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import LogEntry
from bideuchre.records.referee.findings import Findings, LogResult, at_line, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.variant.variant import without_views

_MOST_SHOWN = 5


class _Turn(NamedTuple):
    """What the deal is waiting for. `legal` is None if it depends on a hand that is not known."""

    seat: int
    phase: Phase
    legal: tuple[Action, ...] | None


class _End(NamedTuple):
    """Why there are no more turns: the last action was refused, or else the deal is over."""

    refusal: Problem | None = None
    thrown_in: bool = False


# A coroutine that yields each turn, and is sent an action of that turn's phase in reply.
_Turns: TypeAlias = Generator[_Turn | _End, Action, None]


def check_log(deal: Findings) -> LogResult:
    """Follow the log. The first step reports bad hands, and calls that have no dealer."""
    log, dealer = deal.written.log, deal.dealer
    result = LogResult(followed=len(log))
    if log and dealer is None and not deal.written.bids:
        return LogResult(stop=deal.dealer_needed(log[0].line, "whose turn it was"))
    bad_hands = pile_problems(deal.variant, deal.piles, deal.names, deal.written.in_part)
    if not log or dealer is None or any(bad_hands):
        return result
    turns = _turns(deal, dealer)
    turn = next(turns)
    for place, (entry, line) in enumerate(log):
        if isinstance(turn, _End):  # The deal was played to its end, so its score stands.
            too_late = at_line(refusal("thrown_in" if turn.thrown_in else "deal_over"), line)
            too_late = _with_advice(too_late, entry)
            return evolve(result, followed=place, problems=(*result.problems, too_late))
        if entry.seat not in (None, turn.seat):
            problem = not_your_turn(deal.names, turn.phase, turn.seat, entry.seat)
            return evolve(result, followed=place, stop=fatal(_with_advice(problem, entry), line))
        result = _with_legal_checked(deal, result, turn, entry, line)
        if entry.action.phase is not turn.phase:
            problem = wrong_phase(deal.names, turn.phase, turn.seat, entry.action)
            return evolve(result, followed=place, stop=fatal(_with_advice(problem, entry), line))
        turn = turns.send(entry.action)
        if isinstance(turn, _End) and turn.refusal:
            return evolve(result, followed=place, stop=fatal(turn.refusal, line))
    return result


def _with_advice(problem: Problem, entry: LogEntry) -> Problem:
    """A second "deal" usually means that a whole game's history was given as one deal's."""
    if not isinstance(entry.action, StartDeal):
        return problem
    return evolve(problem, message=f'{problem.message} Give each deal its own place in "deals".')


def _turns(deal: Findings, dealer: int) -> _Turns:
    variant, names = deal.variant, deal.names
    if isinstance(deal.written.log[0].value.action, StartDeal):
        yield _Turn(dealer, Phase.DEAL, (StartDeal(),))
    auction = Auction(without_views(variant), dealer=dealer, names=names)
    while auction.to_act is not None:
        call = yield _Turn(auction.to_act, Phase.AUCTION, auction.legal_actions())
        if problem := auction.check(call):
            yield _End(problem)
        auction = auction.apply(call)
    if (contract := auction.contract) is None:
        yield _End(thrown_in=True)
        return
    holdings = Holdings(variant, names, deal.piles, deal.written.in_part)
    now, steps_followed = after_the_auction(variant, contract), 0
    while True:
        for taken in now.done[steps_followed:]:
            if isinstance(taken, PickUp):
                holdings.move(taken, None)
        if (step := now.step) is None:
            break
        hand = _packed_hand(holdings, step.seat)
        is_unknown = hand is None and isinstance(step, CardChoice)
        legal = None if is_unknown else step.legal_actions(hand or packed.EMPTY)
        action = yield _Turn(step.seat, step.phase, legal)
        problem = now.objection(action, names)
        if isinstance(step, CardChoice) and isinstance(action, CardAction):
            problem = holdings.move(step, action.card)
        if problem:
            yield _End(problem)
        now, steps_followed = now.after(action), len(now.done)
    if needs_play(variant, now.contract):
        yield from _turns_of_play(deal, now.contract, dealer, holdings)
    yield _End()


def _turns_of_play(deal: Findings, contract: Contract, dealer: int, holdings: Holdings) -> _Turns:
    rules = rules_of_play(deal.variant, contract, deal.names)
    leader = first_leader(deal.variant, contract, dealer)
    for _ in range(deal.variant.hand_size):
        cards: tuple[Card, ...] = ()
        for seat in rules.turns[leader]:
            hand, legal = _packed_hand(holdings, seat), None
            if hand is not None:
                legal = tuple(map(Play, packed.distinct_cards(rules.playable(seat, cards, hand))))
            action = yield _Turn(seat, Phase.PLAY, legal)
            assert isinstance(action, Play)
            if problem := holdings.take(seat, action):
                yield _End(problem)
            cards += (action.card,)
        leader = rules.winner(leader, cards)


def _packed_hand(holdings: Holdings, seat: int) -> packed.Hand | None:
    hand = holdings.whole_hand(seat)
    return None if hand is None else packed.pack(hand)


def _with_legal_checked(
    deal: Findings, result: LogResult, turn: _Turn, entry: LogEntry, line: int
) -> LogResult:
    """Check a claimed list of legal actions.

    One fault in an engine spoils many lists, so only the first wrong list is reported.
    """
    # Where a rule sees the table, `table_rules` checks the list instead.
    if entry.legal is None or result.problems or turn.phase in deal.variant.house_rules.by_phase:
        return result
    if turn.legal is None:
        return evolve(result, unchecked_seats=result.unchecked_seats | {turn.seat})
    problem = wrong_list(deal, turn.seat, turn.legal, entry.legal, line)
    return evolve(result, problems=(problem,)) if problem else result


def wrong_list(
    deal: Findings, seat: int, right: tuple[Action, ...], claimed: tuple[Action, ...], line: int
) -> Problem | None:
    """What is wrong with a log's list of legal actions, if anything is."""
    if (allowed := set(right)) == (listed := set(claimed)):
        return None
    message = f'The "legal" actions of {deal.names[seat]} are wrong.'
    if missing := [action for action in right if action not in listed]:
        message += f" The rules also allow {_some_of(missing, 'and')}."
    if extra := [action for action in dict.fromkeys(claimed) if action not in allowed]:
        message += f" The rules do not allow {_some_of(extra, 'or')}."
    code = Code.WRONG_LEGAL_ACTIONS
    return Problem(code, message, seat=seat, expected=right, found=claimed, line=line)


def _some_of(actions: Iterable[Action], joint: str) -> str:
    return first_few([quote(str(action)) for action in actions], joint, _MOST_SHOWN)
