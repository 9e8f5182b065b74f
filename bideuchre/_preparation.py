"""The part of a deal between the auction and the play: trump, the kitty and the exchange."""

from __future__ import annotations

from typing import NamedTuple

from attrs import evolve, frozen

from bideuchre import _hands
from bideuchre._hands import Hand
from bideuchre._ladder import Rung, ladder_of
from bideuchre._steps import Choice, Pickup, Step, steps_before_play
from bideuchre.actions import Action, Discard, Give, NameTrump, Phase
from bideuchre.cards import Card, Trump
from bideuchre.contract import Contract
from bideuchre.problems import Problem
from bideuchre.trick import card_not_held
from bideuchre.variant import Variant

_discards_from = _hands.one_for_each_card(Discard)
_gifts_from = _hands.one_for_each_card(Give)


class Chosen(NamedTuple):
    step: Choice
    action: NameTrump | Discard | Give


class PickedUp(NamedTuple):
    step: Pickup
    cards: tuple[Card, ...]


@frozen(repr=False)
class Preparation:
    """Works through the steps. Pickups need no decision, so it never rests on one."""

    variant: Variant
    contract: Contract
    hands: tuple[Hand, ...]
    face_down: tuple[Card, ...]
    to_do: tuple[Step, ...]
    done: tuple[Chosen | PickedUp, ...] = ()

    @classmethod
    def begin(
        cls, variant: Variant, contract: Contract, hands: tuple[Hand, ...], kitty: tuple[Card, ...]
    ) -> Preparation:
        steps = steps_before_play(variant, contract)
        return cls(variant, contract, hands, kitty, steps)._after_pickup()

    @property
    def choice(self) -> Choice:
        step = self.to_do[0]
        assert isinstance(step, Choice)
        return step

    def legal_actions(self) -> tuple[Action, ...]:
        phase, seat, _ = self.choice
        if phase is Phase.TRUMP:
            return tuple(map(NameTrump, _rung(self.variant, self.contract).trumps))
        return (_discards_from if phase is Phase.DISCARD else _gifts_from)(self.hands[seat])

    def objection(self, action: Action, names: tuple[str, ...]) -> Problem | None:
        seat = self.choice.seat
        if isinstance(action, NameTrump):
            return trump_problem(self.variant, self.contract, action.trump, names[seat])
        assert isinstance(action, Discard | Give)
        if _hands.holds(self.hands[seat], action.card):
            return None
        return card_not_held(names[seat], seat, action.type, action.card)

    def after(self, action: Action) -> Preparation:
        assert isinstance(action, NameTrump | Discard | Give)
        choice, contract, hands, face_down = self.choice, self.contract, self.hands, self.face_down
        if isinstance(action, NameTrump):
            contract = evolve(contract, trump=action.trump)
        else:
            hands = _hands.without(hands, choice.seat, action.card)
            if choice.to is None:
                face_down += (action.card,)
            else:
                hands = _hands.joined(hands, choice.to, [action.card])
        done = (*self.done, Chosen(choice, action))
        new = Preparation(self.variant, contract, hands, face_down, self.to_do[1:], done)
        return new._after_pickup()

    def _after_pickup(self) -> Preparation:
        step = self.to_do[0] if self.to_do else None
        if not isinstance(step, Pickup):
            return self
        cards = self.face_down[-step.size :]
        return evolve(
            self,
            hands=_hands.joined(self.hands, step.seat, cards),
            face_down=self.face_down[: -step.size],
            to_do=self.to_do[1:],
            done=(*self.done, PickedUp(step, cards)),
        )


def _rung(variant: Variant, contract: Contract) -> Rung:
    rung = ladder_of(variant).rung_of(contract.bid)
    assert rung
    return rung


def trump_problem(variant: Variant, contract: Contract, trump: Trump, name: str) -> Problem | None:
    """Why the maker may not name this trump for the contract."""
    rung = _rung(variant, contract)
    objection = ladder_of(variant).trump_objection(rung, trump)
    if objection is None:
        return None
    message = f"{name} cannot name {trump}: {objection[1]}."
    return Problem(objection[0], message, seat=contract.maker, expected=rung.trumps, found=trump)
