"""The kitty, the discards and the gifts as one seat saw them, and how to run them backwards.

The sampler draws the hands as they are now. To build a `Deal` it also needs the hands as they were
dealt, so it undoes each move before the play, choosing at random the cards that the seat did not
see.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Discard, Give, NameTrump, Phase
from bideuchre.rules.before_play import Step, card_counts_after, steps_before_play


class ExchangeHistory:
    """What a view shows of the cards that moved before the play.

    Attributes:
        steps: The steps before the play that have been taken so far.
        receiver: The seat that the viewer handed cards to, if any.
        passed: The cards that it was handed.
        moved_on: How many cards the receiver discarded or gave after that. They may include some of
            `passed`.
        hand_then: How many cards the receiver held when it began to do so.
        returned: The cards that it moved on, if they came back to the viewer.
        own_face_down: The viewer's own discards that still lie face down.
    """

    def __init__(self, view: View) -> None:
        self._view, self.steps = view, _steps_done(view)
        self._seen = list(_cards_seen(view, self.steps))
        self.receiver: int | None = None
        self.passed, self.moved_on, self.hand_then = Counter[Card](), 0, 0
        for place, (step, cards) in enumerate(zip(self.steps, self._seen, strict=True)):
            if cards and step.receiver not in (None, view.seat):
                self.receiver, self.passed = step.receiver, self.passed + Counter(cards)
            elif self.passed and step.giver == self.receiver:
                self.hand_then = (
                    self.hand_then or card_counts_after(view.variant, self.steps[:place])[step.seat]
                )
                self.moved_on += 1
        self.returned = Counter(view.received if self.moved_on else ())
        face_down = view.variant.kitty_size
        for step in self.steps:
            face_down += (step.phase is Phase.DISCARD) - step.picks_up
        self._face_down = face_down
        self.own_face_down = view.discarded[:face_down]

    def undo(
        self, hands: list[list[Card]], pile: list[Card], gone: Counter[Card], rng: Random
    ) -> tuple[list[Card], list[Action]]:
        """Change `hands` in place to the hands as dealt, and return the kitty and the moves.

        `pile` has the hidden cards that are in no hand, in random order. `gone` has those of
        `passed` that the receiver moved on.
        """
        face_down, moves = list(self.own_face_down), list[Action]()
        if not face_down:
            laid_away = list(() if self.returned else gone.elements())
            face_down = pile[: self._face_down - len(laid_away)] + laid_away
            if laid_away:
                face_down[-self.moved_on :] = rng.sample(face_down[-self.moved_on :], self.moved_on)
        # These came from the viewer, so they cannot be chosen as the cards of a hidden move.
        spoken_for = self.passed.copy()
        for step, seen in zip(self.steps[::-1], self._seen[::-1], strict=True):
            if step.phase is Phase.TRUMP:
                assert self._view.contract
                moves.append(NameTrump(self._view.contract.trump or Trump.SPADES))
                continue
            if step.receiver is None:
                cards = [face_down.pop()]
            else:
                hand = Counter(hands[step.receiver])
                free = hand - spoken_for if step.receiver == self.receiver else hand
                cards = list(seen) or rng.sample(list(free.elements()), step.picks_up or 1)
                if seen and step.receiver == self.receiver:
                    spoken_for -= Counter(seen)
                hands[step.receiver] = list((hand - Counter(cards)).elements())
            if step.giver is None:
                face_down += cards
            else:
                hands[step.giver] += cards
                moves.append((Discard if step.receiver is None else Give)(cards[0]))
        return face_down, moves[::-1]


def _steps_done(view: View) -> tuple[Step, ...]:
    """The steps that have been taken. The view's phase, turn and card counts tell which is next."""
    steps = steps_before_play(view.variant, view.contract) if view.contract else ()
    for place, step in enumerate(steps):
        if (step.phase, step.seat, card_counts_after(view.variant, steps[:place])) == (
            view.phase,
            view.to_act,
            view.card_counts,
        ):
            return steps[:place]
    return steps


def _cards_seen(view: View, steps: Sequence[Step]) -> Iterator[tuple[Card, ...]]:
    """For each step, the cards that the seat knows it moved; none if they were hidden."""
    discarded, given, received = iter(view.discarded), iter(view.given), iter(view.received)
    for step in steps:
        if view.seat is None or step.phase is Phase.TRUMP:
            yield ()
        elif step.giver == view.seat:
            yield (next(discarded if step.receiver is None else given),)
        elif step.receiver == view.seat and step.picks_up:
            yield view.received if step.in_exchange else view.kitty
        elif step.receiver == view.seat:
            yield (next(received),)
        else:
            yield view.discarded[-step.picks_up :] if step.picks_up else ()
