"""Laws that catch ordinary slips in a house rule, with no knowledge of what it was meant to do.

Most are metamorphic tests. They take a question that a hook was really asked, change something
that should not matter, and ask again. An unusual rule may break one of them on purpose.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, product
from typing import Any, NamedTuple, TypeAlias, TypeGuard

from attrs import evolve

from bideuchre.basics.values import evolve_unchecked
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.ladder import ladder_of
from bideuchre.cards.card import Card, Rank
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Bid, CardAction, Pass
from bideuchre.moves.hooks import Question
from bideuchre.moves.seats import partners_of
from bideuchre.play.trick import Trick
from bideuchre.problems import IllegalAction
from bideuchre.scoring.outcome import Outcome
from bideuchre.testing.hook_watcher import sentence
from bideuchre.variant.rule_data import name_of

Asked: TypeAlias = Sequence[tuple[Question[Any], Any]]

_TIMES_TO_ASK_AGAIN = 2


class _Twin(NamedTuple):
    """A question that differs from another in nothing that matters, and the answer that is due."""

    question: Question[Any]
    due: Any


def the_same_question_gets_the_same_answer(asked: Asked) -> None:
    for question, answer in [*asked] * _TIMES_TO_ASK_AGAIN:
        if (again := question.answer()) != answer:
            raise AssertionError(
                f"{_hook(question)} answered {answer!r} once, and {again!r} when it was asked "
                f"again. A hook must not remember anything, or use chance.\nThe call was {question}"
            )


def the_left_bower_is_a_trump(asked: Asked) -> None:
    def twins(question: Question[Any], answer: Any) -> Iterator[_Twin]:
        hand, played, trump = _cards_in(question)
        jacks = [card for card in (*hand, *played) if not card.is_joker and card.rank is Rank.JACK]
        bowers = [card for card in jacks if trump and trump.suit_of(card) is trump.suit]
        if trump and trump.suit and len(bowers) == 1 and bowers[0].suit is not trump.suit:
            yield _with_card(question, answer, bowers[0], Card(Rank.JACK, trump.suit))

    _compare(asked, twins, "Use trump.suit_of(card), and not card.suit.")


def only_the_order_of_cards_matters(asked: Asked) -> None:
    def twins(question: Question[Any], answer: Any) -> Iterator[_Twin]:
        hand, played, trump = _cards_in(question)
        if trump is None:
            return
        cards, first = {*hand, *played}, question.arguments[0]
        assert isinstance(first, Trick | View)
        for old in sorted(cards - {Card.JOKER}, key=str):
            suit = trump.suit_of(old)
            # A rule may well single out jacks and aces, but not when they are thrown away.
            is_thrown = old not in hand and suit not in (trump.suit, trump.suit_of(played[0]))
            special = (Rank.JACK,) if is_thrown else (Rank.JACK, Rank.ACE)
            ranks = [rank for rank in first.variant.ranks if rank not in special]
            rivals = [trump.strength(card) for card in cards - {old} if trump.suit_of(card) is suit]
            for new in (Card(rank, old.suit) for rank in ranks if old.rank in ranks):
                low, high = sorted(map(trump.strength, (old, new)))
                if new != old and not any(low <= rival <= high for rival in rivals):
                    yield _with_card(question, answer, old, new)

    _compare(asked, twins, "Compare cards by trump.strength(card), and only within one suit.")


def either_partner_may_have_bid(asked: Asked) -> None:
    def twins(question: Question[Any], answer: Any) -> Iterator[_Twin]:
        state = question.arguments[0]
        if _is_bidding(state):
            for other in _bid_by_a_partner(state):
                moved = evolve(state, calls=other.history) if isinstance(state, View) else other
                yield _Twin(question._replace(arguments=(moved,)), answer)

    _compare(asked, twins, "Compare teams with variant.team_of(seat), and not seats.")


def only_the_final_trump_matters(asked: Asked) -> None:
    def twins(question: Question[Any], answer: Any) -> Iterator[_Twin]:
        view = question.arguments[0]
        if isinstance(view, View) and view.contract and view.phase != "trump":
            won = [call for _, call in view.calls if isinstance(call, Bid)][-1]
            if won.trump not in (None, view.contract.trump):
                calls = ((s, view.contract.bid if c == won else c) for s, c in view.calls)
                yield _Twin(
                    question._replace(arguments=(evolve(view, calls=tuple(calls)),)), answer
                )

    _compare(asked, twins, "Trump may change after the kitty, so use view.contract.trump.")


def defending_teams_are_alike(asked: Asked) -> None:
    def twins(question: Question[Any], answer: Any) -> Iterator[_Twin]:
        variant, outcome = question.arguments[0], question.arguments[-1]
        if not isinstance(outcome, Outcome) or outcome.contract.declarations:
            return
        teams = range(len(answer))
        defenders = [
            team for team in teams if team != outcome.makers and outcome.reneged_by is None
        ]
        for one, other in combinations(defenders[:3], 2):
            order = [{one: other, other: one}.get(team, team) for team in teams]
            names = [name for name in ("tricks_won", "scores_before") if hasattr(outcome, name)]
            parts: Any = {name: tuple(getattr(outcome, name)[t] for t in order) for name in names}
            so_far, due = (tuple(row[t] for t in order) for row in (question.answer_so_far, answer))
            arguments = (variant, evolve(outcome, **parts))
            yield _Twin(question._replace(answer_so_far=so_far, arguments=arguments), due)

    _compare(asked, twins, "The points should go with the tricks. Is a tie given to the first?")


def gains_and_losses_keep_their_sign(asked: Asked) -> None:
    def is_turned(question: Question[Any], answer: Any) -> bool:
        outcome = question.arguments[-1]
        if not isinstance(outcome, Outcome):
            return False
        # A bet that was declared, or a penalty for taking no trick, may outweigh a gain.
        by_team = zip(question.answer_so_far, answer, outcome.tricks_won, strict=True)
        return any(
            old < 0 < new or (new < 0 < old and tricks and not outcome.contract.declarations)
            for old, new, tricks in by_team
        )

    _report(
        f"{_hook(question)} turns a gain into a loss, or a loss into a gain: "
        f"{sentence(question, answer)}."
        for question, answer in asked
        if is_turned(question, answer)
    )


def makers_who_renege_are_set(asked: Asked) -> None:
    """Having had enough tricks does not leave them better off than being one short."""

    def slips(question: Question[Any], answer: Any) -> Iterator[str]:
        variant, outcome = question.arguments[0], question.arguments[-1]
        if not isinstance(outcome, Outcome) or outcome.made:
            return
        makers, tricks = outcome.makers, list(outcome.tricks_won)
        tricks[makers] = min(tricks[makers], outcome.contract.tricks - 1)
        short = question._replace(arguments=(variant, evolve(outcome, tricks_won=tuple(tricks))))
        if short != question and answer[makers] > (other := short.answer())[makers]:
            yield _two_cases(
                "Use outcome.made, and not the tricks.", question, answer, short, other
            )

    _report(slip for question, answer in asked for slip in slips(question, answer))


def a_special_bid_needs_what_its_number_needs(asked: Asked) -> None:
    """Where an opening number bid is forbidden in some trumps only, so is a special bid for it."""

    def slips(question: Question[Any], answer: Any) -> Iterator[str]:
        state = question.arguments[0]
        if not _is_bidding(state) or any(call != Pass() for _, call in _calls_in(state)):
            return
        left, ladder = [call for call in answer if isinstance(call, Bid)], ladder_of(state.variant)
        for bid in left:
            rung = ladder.rung_of(bid)
            number = Bid(rung.tricks, bid.trump) if rung and bid.special else bid
            is_gone = number in question.answer_so_far and number not in left
            if is_gone and any(call.tricks == number.tricks for call in left):
                yield (
                    f"{_hook(question)} forbids {number}, but allows {bid}: "
                    f"{sentence(question, answer)}. A special bid's tricks are None."
                )

    _report(slip for question, answer in asked for slip in slips(question, answer))


def _compare(
    asked: Asked, twins: Callable[[Question[Any], Any], Iterator[_Twin]], hint: str
) -> None:
    def differences() -> Iterator[str]:
        for question, answer in asked:
            for twin, due in twins(question, answer):
                got = twin.answer()
                if set(got) != set(due) if twin.hook.startswith("legal_") else got != due:
                    yield _two_cases(hint, question, answer, twin, got)

    _report(differences())


def _two_cases(hint: str, one: Question[Any], answer: Any, other: Question[Any], got: Any) -> str:
    return (
        f"{_hook(one)} treats two like cases differently. {hint}\n"
        f"First, {sentence(one, answer)}.\nBut {sentence(other, got)}."
    )


def _report(failures: Iterator[str]) -> None:
    if shortest := min(failures, key=len, default=None):
        raise AssertionError(shortest)


def _hook(question: Question[Any]) -> str:
    return f"{name_of(type(question.rule))}.{question.hook}"


def _cards_in(question: Question[Any]) -> tuple[Sequence[Card], Sequence[Card], Trump | None]:
    """The hand, the cards in the trick, and the trump. That is None unless a card is at issue."""
    match question.arguments:
        case (Trick() as trick, tuple() as hand):
            return hand, trick.cards, trick.trump
        case (Trick() as trick,):
            return (), trick.cards, trick.trump
        case (View() as view,) if view.contract and isinstance(view.legal_actions[0], CardAction):
            return view.hand, view.trick.cards if view.trick else (), view.contract.trump
    return (), (), None


def _with_card(question: Question[Any], answer: Any, old: Card, new: Card) -> _Twin:
    def changed(value: Any) -> Any:
        match value:
            case Card():
                return new if value is old else value
            case CardAction():
                return type(value)(changed(value.card))
            case tuple():
                return type(value)(map(changed, value))
            case Trick():
                return evolve_unchecked(value, cards=changed(tuple(value.cards)))
            case View():
                parts = ("hand", "trick", "legal_actions", "kitty", "received")
                return evolve(value, **{part: changed(getattr(value, part)) for part in parts})
        return value

    so_far, arguments = changed(question.answer_so_far), changed(question.arguments)
    return _Twin(question._replace(answer_so_far=so_far, arguments=arguments), changed(answer))


def _is_bidding(state: object) -> TypeGuard[Auction | View]:
    return isinstance(state, Auction) or (isinstance(state, View) and state.contract is None)


def _calls_in(state: Auction | View) -> Sequence[tuple[int, Action]]:
    return state.calls if isinstance(state, View) else state.history


def _bid_by_a_partner(state: Auction | View) -> Iterator[Auction]:
    """Each auction in which a partner who passed makes the standing bid instead."""
    history = _calls_in(state)
    start = Auction(state.variant, dealer=state.dealer, names=state.names)
    bids = [place for place, (_, call) in enumerate(history) if call != Pass()]
    for standing, (place, (seat, call)) in product(bids[-1:], enumerate(history)):
        bidder, bid = history[standing]
        is_a_partner = seat in partners_of(state.variant, bidder)
        if call == Pass() and is_a_partner and state.to_act not in (seat, bidder):
            calls = [call for _, call in history]
            calls[place], calls[standing] = bid, call
            with suppress(IllegalAction):
                other = reduce(Auction.apply, calls, start)
                if other.standing_bid == (seat, bid) and other.to_act == state.to_act:
                    yield other
