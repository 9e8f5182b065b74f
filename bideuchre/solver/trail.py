"""`Trail`: the cards that moved before the play, as one seat saw them, and how to undo that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Discard, Give, NameTrump, Phase
from bideuchre.rules.before_play import Step, steps_before_play


class Trail:
    """Cards that the seat `passed` to a `receiver` are known to be in a hidden hand.

    The receiver may then have parted with `moved_on` cards out of `hand_then`. If the seat got
    those, they are `returned`.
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
                self.hand_then = self.hand_then or _counts(view, self.steps[:place])[step.seat]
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
        """Turns the hands into those dealt, and gives the kitty and the moves.

        `pile` is the hidden cards in no hand, and `gone` those of `passed` that were moved on.
        """
        face_down, moves = list(self.own_face_down), list[Action]()
        if not face_down:
            laid_away = list(() if self.returned else gone.elements())
            face_down = pile[: self._face_down - len(laid_away)] + laid_away
            if laid_away:
                face_down[-self.moved_on :] = rng.sample(face_down[-self.moved_on :], self.moved_on)
        spoken_for = self.passed.copy()  # No hidden move may take these back out of their hand.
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
    steps = steps_before_play(view.variant, view.contract) if view.contract else ()
    for place, step in enumerate(steps):
        if (step.phase, step.seat, _counts(view, steps[:place])) == (
            view.phase,
            view.to_act,
            view.card_counts,
        ):
            return steps[:place]
    return steps


def _counts(view: View, steps: Sequence[Step]) -> tuple[int, ...]:
    return tuple(
        view.variant.hand_size
        + sum(
            (step.picks_up or 1) * (step.receiver == seat) - (step.giver == seat) for step in steps
        )
        for seat in range(view.variant.players)
    )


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
