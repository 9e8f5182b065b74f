"""`Preparation`: a deal between its auction and its first lead."""

from __future__ import annotations

from typing import TypeAlias

from attrs import define, evolve, field

from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import Hand
from bideuchre.problems import Problem
from bideuchre.rules.actions import Action, CardAction, Discard, Give, NameTrump
from bideuchre.rules.before_play import Step, cards_in_a_row, carry_out, steps_before_play
from bideuchre.rules.card_problems import card_not_held
from bideuchre.rules.contract import Contract, trump_problem, trumps_for
from bideuchre.variant.variant import Variant

Move: TypeAlias = NameTrump | Discard | Give


# A step that has been taken, its action unless it was picking up, and the cards that it moved.
Done: TypeAlias = tuple[Step, Action | None, tuple[Card, ...]]


@define(repr=False, unsafe_hash=True, weakref_slot=False)
class Preparation:
    """The state while trump is named and cards change hands. It trusts its caller's actions."""

    contract: Contract
    steps: tuple[Step, ...]  # Those still to come.
    hands: list[Hand] = field(hash=False)
    face_down: tuple[Card, ...]
    done: tuple[Done, ...] = ()

    @classmethod
    def begin(
        cls, variant: Variant, contract: Contract, hands: list[Hand], kitty: tuple[Card, ...]
    ) -> Preparation:
        steps = steps_before_play(variant, contract)
        start = cls(contract, steps, hands, kitty)
        return start.after(None) if steps and steps[0].picks_up else start

    def after(self, action: Action | None) -> Preparation:
        """The state after the next step, and after any picking up of cards that follows it."""
        step, steps = self.steps[0], self.steps[1:]
        contract, hands = self.contract, self.hands.copy()
        chosen: tuple[Card, ...] = ()
        if isinstance(action, CardAction):
            chosen = (action.card,)
        elif isinstance(action, NameTrump):
            contract = evolve(contract, trump=action.trump)
        cards, face_down = carry_out(step, chosen, self.face_down)
        if step.giver is not None:
            hands[step.giver] -= packed.ONE_COPY[cards[0]]
        if step.receiver is not None:
            for card in cards:
                hands[step.receiver] += packed.ONE_COPY[card]
        done = (*self.done, (step, action, cards))
        later = Preparation(contract, steps, hands, face_down, done)
        return later.after(None) if steps and steps[0].picks_up else later

    def legal_actions(self, variant: Variant) -> tuple[Move, ...]:
        step = self.steps[0]
        if step.giver is None:
            return tuple(map(NameTrump, trumps_for(variant, self.contract)))
        return (_discards if step.receiver is None else _gifts)(self.hands[step.giver])

    def cards_to_move(self, seat: int | None) -> int:
        """How many cards in a row the seat is now asked to discard or give."""
        if not self.steps or self.steps[0].giver != seat or seat is None:
            return 0
        return cards_in_a_row(self.steps)

    def objection(self, action: Action, variant: Variant, names: tuple[str, ...]) -> Problem | None:
        """Why an action of this phase is not among the legal ones."""
        seat = self.steps[0].seat
        if isinstance(action, NameTrump):
            return trump_problem(variant, self.contract, action.trump, names)
        assert isinstance(action, CardAction)
        return card_not_held(names, seat, action)


_discards, _gifts = packed.one_for_each_card(Discard), packed.one_for_each_card(Give)
