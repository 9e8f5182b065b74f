"""Running the kitty, the discards and the gifts backwards.

The sampler draws the hands as they are now. To build a `Deal` it also needs the hands as they were
dealt, so it undoes each move before the play, choosing at random the cards that the seat did not
see.
"""

from collections import Counter
from random import Random
from typing import assert_never

from bideuchre.bidding.sequencer import (
    AnswerOffers,
    ChooseTrump,
    DiscardCard,
    GiveCard,
    PickUp,
    card_counts_after,
)
from bideuchre.cards.card import Card
from bideuchre.engine.inference import KnownMoves
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Discard, Give, NameTrump


def size_before_moving_on(view: View, known: KnownMoves) -> int:
    """How many cards the receiver held when it began to part with some."""
    assert known.receiver is not None
    steps = [step for step, _ in known.moves[: known.moved_on[0]]]
    return card_counts_after(view.variant, steps)[known.receiver]


def undo_moves(
    view: View,
    known: KnownMoves,
    hands: list[list[Card]],
    spare: list[Card],
    gone: Counter[Card],
    rng: Random,
) -> tuple[list[Card], list[Action]]:
    """Change `hands` in place to the hands as dealt, and return the kitty and the actions.

    `spare` has the hidden cards that are in no hand, in random order. `gone` has those of
    `known.passed` that the receiver moved on.
    """
    face_down, actions = _face_down_now(known, spare, gone, rng), list[Action]()
    answers = [answer for _, answer in view.answers]
    # These came from the viewer, so they cannot be chosen as the cards of a hidden move.
    spoken_for = known.passed.copy()

    def take_back(seat: int, seen: tuple[Card, ...], count: int) -> list[Card]:
        hand = Counter(hands[seat])
        free = hand - spoken_for if seat == known.receiver else hand
        cards = list(seen) or rng.sample(list(free.elements()), count)
        if seat == known.receiver:
            spoken_for.subtract(seen)
        hands[seat] = list((hand - Counter(cards)).elements())
        return cards

    for step, seen in reversed(known.moves):
        match step:
            case ChooseTrump():
                assert view.contract
                assert view.contract.trump
                actions.append(NameTrump(view.contract.trump))
            case AnswerOffers():
                actions.append(answers.pop())
            case PickUp(seat, count):
                face_down += take_back(seat, seen, count)
            case DiscardCard(seat):
                hands[seat].append(face_down.pop())
                actions.append(Discard(hands[seat][-1]))
            case GiveCard(seat, to):
                hands[seat] += take_back(to, seen, 1)
                actions.append(Give(hands[seat][-1]))
            case _:
                assert_never(step)
    return face_down, actions[::-1]


def _face_down_now(
    known: KnownMoves, spare: list[Card], gone: Counter[Card], rng: Random
) -> list[Card]:
    if known.own_face_down:
        return list(known.own_face_down)
    laid_away, moved_on = list(() if known.returned else gone.elements()), len(known.moved_on)
    face_down = spare[: len(known.face_down) - len(laid_away)] + laid_away
    if laid_away:
        face_down[-moved_on:] = rng.sample(face_down[-moved_on:], moved_on)
    return face_down
