"""Following the written tricks: who played what, who took each, and who reneged."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define, evolve

from bideuchre import _hands
from bideuchre._words import counted, listed
from bideuchre.cards import Card
from bideuchre.problems import Code, Problem
from bideuchre.records._holdings import Holdings
from bideuchre.records._notes import Noted, TrickNote
from bideuchre.trick import Trick, left_bower_aside


class _Play(NamedTuple):
    number: int
    line: int
    before: Trick
    seat: int
    card: Card


@define
class Played:
    """As much of the play as can be trusted."""

    tricks: list[Trick] = Factory(list)
    takers: list[int] = Factory(list)
    wrong_winners: list[Problem] = Factory(list)
    reneges: list[Problem] = Factory(list)
    fatal: Problem | None = None


def follow_play(
    first: Trick,
    notes: list[Noted[TrickNote]],
    holdings: Holdings,
    names: tuple[str, ...],
    *,
    may_stop_short: bool,
    trust_arrows: bool,
) -> Played:
    played, plays, trick, held = Played(), list[_Play](), first, holdings.known()
    for number, (note, line) in enumerate(notes, start=1):
        problem = _shape_problem(first, note, number, may_stop_short and number == len(notes))
        for card in () if problem else note.cards:
            seat = trick.to_act
            assert seat is not None
            if problem := holdings.take(seat, card, "play"):
                break
            plays.append(_Play(number, line, trick, seat, card))
            trick = trick._after(card)
        if problem:
            played.fatal = evolve(problem, line=line, trick=number)
            _forget_from(_first_in_doubt(problem, plays, number), played, plays)
            break
        played.tricks.append(trick)
        if (winner := trick.winner) is not None:
            if note.taker not in (None, winner):
                played.wrong_winners.append(_wrong_winner(trick, note, names, line, number))
            played.takers.append(note.taker if trust_arrows and note.taker is not None else winner)
            trick = trick._next(played.takers[-1])
    played.reneges = list(_reneges(first, plays, held, holdings, names))[::-1]
    return played


def _shape_problem(
    first: Trick, note: TrickNote, number: int, may_be_short: bool
) -> Problem | None:
    variant = first.variant
    if number > variant.hand_size:
        message = f"This is one trick too many: a deal has {variant.hand_size}."
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=variant.hand_size, found=number)
    if note.number not in (None, number):
        message = (
            f"This is trick {number} by the count, not trick {note.number}. "
            "Is a trick missing, or written twice?"
        )
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=number, found=note.number)
    size, found = variant.players - len(first.sitting_out), len(note.cards)
    if found > size or (found < size and not (may_be_short and note.taker is None)):
        why = " while the maker goes alone" if first.sitting_out else ""
        message = f"Trick {number} has {counted(found, 'card')}, but {size} players play{why}."
        return Problem(Code.WRONG_CARD_COUNT, message, expected=size, found=found)
    return None


def _first_in_doubt(problem: Problem, plays: list[_Play], number: int) -> int:
    """When a card appears once too often, any of its appearances may be the slip."""
    anyones = problem.code is Code.TOO_MANY_COPIES
    suspects = (p for p in plays if p.card in problem.cards and (anyones or p.seat == problem.seat))
    return next((play.number for play in suspects), number)


def _forget_from(number: int, played: Played, plays: list[_Play]) -> None:
    plays[:] = [play for play in plays if play.number < number]
    del played.tricks[number - 1 :], played.takers[number - 1 :]
    played.wrong_winners = [p for p in played.wrong_winners if (p.trick or 0) < number]


def _wrong_winner(
    trick: Trick, note: TrickNote, names: tuple[str, ...], line: int, number: int
) -> Problem:
    winner, taker, cards = trick.winner, note.taker, dict(trick.plays)
    assert winner is not None
    assert taker is not None
    best, claimed = cards[winner], cards.get(taker)
    if claimed is None:
        why = f"{names[taker]} sits out."
    elif claimed is best:
        why = "Of equal cards the first played wins."
    else:
        why = f"{best} beats {claimed} in {trick.trump}, with {trick.suit_led} led."
        why += left_bower_aside(trick.trump, best)
    return Problem(
        Code.WRONG_WINNER,
        f"Trick {number} was given to {names[taker]}, but {names[winner]} won it. {why}",
        seat=taker,
        cards=(best,),
        expected=winner,
        found=taker,
        line=line,
        trick=number,
    )


def _reneges(
    first: Trick,
    plays: list[_Play],
    held: list[Counter[Card]],
    holdings: Holdings,
    names: tuple[str, ...],
) -> Iterator[Problem]:
    """Last first: going backwards, each card played joins the hand that it must have been in."""
    for play in plays:
        if held[play.seat].get(play.card):
            held[play.seat][play.card] -= 1
    hands = [
        _hands.among(holdings.surely_kept(seat, unplayed, first.trump))
        for seat, unplayed in enumerate(held)
    ]
    for place in reversed(range(len(plays))):
        play = plays[place]
        hands[play.seat] |= _hands.ALL_COPIES[play.card]
        if problem := play.before._objection(play.card, hands[play.seat]):
            yield _renege(problem, play, plays[place + 1 :], names[play.seat])


def _renege(problem: Problem, play: _Play, later: list[_Play], name: str) -> Problem:
    trump = play.before.trump
    proof = next((p for p in later if p.seat == play.seat and p.card in problem.cards), None)
    if proof:
        cards: tuple[Card, ...] = (proof.card,)
        held = f"{proof.card}, and played it in trick {proof.number}"
    else:
        cards, held = problem.cards, listed(problem.cards, "or")
    aside = left_bower_aside(trump, play.before.cards[0], play.card, *cards)
    return evolve(
        problem,
        message=f"{name} reneged in trick {play.number}: {play.before.suit_led} were led and "
        f"{name} played {play.card}, but still held {held}.{aside}",
        cards=cards,
        line=play.line,
        trick=play.number,
    )
