"""`CardMoves`: the one place where cards change hands before the first lead, and who sees them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from attrs import define, field

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.sequencer import CardStep, PickUp, Sequencer, Step, after_the_auction
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import Hand
from bideuchre.cards.trump import fanned
from bideuchre.dealing.dealt import AsDealt
from bideuchre.moves.actions import Action, CardAction
from bideuchre.moves.seats import seat_problem
from bideuchre.play.trick_rules import card_not_held
from bideuchre.problems import IllegalAction, Problem
from bideuchre.variant.variant import Variant

# A step that has been taken, its action unless it was picking up, and the cards that it moved.
Done: TypeAlias = tuple[Step, Action | None, tuple[Card, ...]]


@define(repr=False, unsafe_hash=True, weakref_slot=False)
class CardMoves:
    """The sequencer with every card. It is immutable, and trusts its caller's actions."""

    sequencer: Sequencer = field(eq=lambda sequencer: sequencer.contract)
    hands: list[Hand] = field(hash=False)
    face_down: tuple[Card, ...]
    done: tuple[Done, ...] = ()

    @classmethod
    def begin(cls, dealt: AsDealt, contract: Contract) -> CardMoves:
        sequencer = after_the_auction(dealt.variant, contract)
        start = cls(sequencer, dealt.packed_hands, dealt.kitty)
        return start.caught_up(sequencer, None) if sequencer.done else start

    def after(self, action: Action | None) -> CardMoves:
        """The state after a legal action. None is allowed where no card must be chosen."""
        return self.caught_up(self.sequencer.after(action), action)

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        return tuple((step.seat, action) for step, action, _ in self.done if action)

    def legal(self) -> tuple[Action, ...]:
        step = self.sequencer.step
        return step.legal_actions(self.hands[step.seat]) if step else ()

    def objection(self, action: Action, names: tuple[str, ...]) -> Problem | None:
        """Why an action of the right phase is not among the legal ones."""
        assert self.sequencer.step
        if isinstance(action, CardAction):
            return card_not_held(names, self.sequencer.step.seat, action)
        return self.sequencer.objection(action, names)

    def caught_up(self, later: Sequencer, action: Action | None) -> CardMoves:
        """The state once the cards have moved for each step that the later sequencer has taken."""
        hands, face_down, done = self.hands.copy(), self.face_down, self.done
        chosen = (action.card,) if isinstance(action, CardAction) else ()
        for step in later.done[len(done) :]:
            cards: tuple[Card, ...] = ()
            if isinstance(step, CardStep):
                cards, face_down = step.move(chosen, face_down)
                for seat, sign in step.directions():
                    for card in cards:
                        hands[seat] += sign * packed.ONE_COPY[card]
            done += ((step, None if isinstance(step, PickUp) else action, cards),)
        return CardMoves(later, hands, face_down, done)


def read_viewer(variant: Variant, seat: int | None) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < variant.players):
        return seat
    if problem := seat_problem(variant, seat):
        raise IllegalAction(problem)
    return int(seat)


def cards_seen(step: Step, cards: tuple[Card, ...], viewer: int | None) -> tuple[Card, ...]:
    """Those of the step's cards that the viewer sees, sorted so that their order tells nothing."""
    return fanned(cards, None) if isinstance(step, CardStep) and step.pile_of(viewer) else ()


def cards_seen_moving(steps: Iterable[Done], viewer: int | None) -> dict[str, Any]:
    """The fields of a view that say which cards came and went. Empty ones are left out."""
    seen: dict[str, tuple[Card, ...]] = {}
    for step, _, cards in steps:
        if isinstance(step, CardStep) and (pile := step.pile_of(viewer)):
            seen[pile] = seen.get(pile, ()) + cards_seen(step, cards, viewer)
    return seen
