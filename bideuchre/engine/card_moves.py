"""`CardMoves`: a deal before its first lead. It is the one place where cards change hands."""

from __future__ import annotations

from typing import TypeAlias

from attrs import define, field

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.sequencer import Sequencer, after_the_auction
from bideuchre.bidding.steps import CardStep, PickUp, Step
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import Hand
from bideuchre.dealing.dealt import AsDealt
from bideuchre.moves.actions import Action, CardAction
from bideuchre.play.card_problems import card_not_held
from bideuchre.problems import Problem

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
