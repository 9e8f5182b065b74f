"""The part of a deal between the auction and the play: trump, the kitty and the exchange."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import define, evolve

from bideuchre import _hands
from bideuchre._hands import Hand
from bideuchre._ladder import Rung, ladder_of
from bideuchre._steps import Choice, Pickup, Step, first_leader, sitting_out, steps_before_play
from bideuchre.actions import Action, Bid, Discard, Give, NameTrump, Phase
from bideuchre.auction import Auction
from bideuchre.cards import Card, Trump
from bideuchre.contract import Contract
from bideuchre.problems import Problem
from bideuchre.trick import Trick, card_not_held
from bideuchre.variant import Variant

_NAMING_TRUMP = Phase.TRUMP  # Looking a member up on its enum is slow in Python 3.11.
_discards_from = _hands.one_for_each_card(Discard)
_gifts_from = _hands.one_for_each_card(Give)


class Chosen(NamedTuple):
    step: Choice
    action: NameTrump | Discard | Give


class PickedUp(NamedTuple):
    step: Pickup
    cards: tuple[Card, ...]


@define(init=False, repr=False, unsafe_hash=True)
class Preparation:
    """Works through the steps, and is never changed once made."""

    variant: Variant
    contract: Contract
    steps: tuple[Step, ...]
    hands: tuple[Hand, ...]
    face_down: tuple[Card, ...]
    # What came of each step so far: the action chosen, or the cards picked up.
    results: tuple[Any, ...]
    choice: Choice | None

    def __init__(
        self,
        variant: Variant,
        contract: Contract,
        steps: tuple[Step, ...],
        hands: tuple[Hand, ...],
        face_down: tuple[Card, ...],
        results: tuple[Any, ...] = (),
    ) -> None:
        self.choice = None
        for step in steps[len(results) :]:
            if isinstance(step, Choice):
                self.choice = step
                break
            # A pickup needs no decision, so it happens at once.
            cards, face_down = face_down[-step.size :], face_down[: -step.size]
            hands, results = _hands.joined(hands, step.seat, cards), (*results, cards)
        self.variant, self.contract, self.steps = variant, contract, steps
        self.hands, self.face_down, self.results = hands, face_down, results

    @property
    def done(self) -> Iterator[Chosen | PickedUp]:
        for step, result in zip(self.steps, self.results, strict=False):
            yield PickedUp(step, result) if isinstance(step, Pickup) else Chosen(step, result)

    def legal_actions(self) -> tuple[Action, ...]:
        assert self.choice
        phase, seat, to = self.choice
        if phase is _NAMING_TRUMP:
            return tuple(map(NameTrump, _rung(self.variant, self.contract).trumps))
        return (_discards_from if to is None else _gifts_from)(self.hands[seat])

    def objection(self, action: Action, auction: Auction) -> Problem | None:
        assert self.choice
        seat = self.choice.seat
        if isinstance(action, NameTrump):
            return trump_problem(self.variant, self.contract, action.trump, auction.names[seat])
        assert isinstance(action, (Discard, Give))
        if _hands.holds(self.hands[seat], action.card):
            return None
        return card_not_held(auction.names[seat], seat, action.type, action.card)

    def after(self, action: Action) -> Preparation:
        assert self.choice
        (_, seat, to), contract = self.choice, self.contract
        hands, face_down = self.hands, self.face_down
        if isinstance(action, NameTrump):
            contract = evolve(contract, trump=action.trump)
        elif isinstance(action, (Discard, Give)):
            hands = _hands.without(hands, seat, action.card)
            if to is None:
                face_down += (action.card,)
            else:
                hands = _hands.joined(hands, to, (action.card,))
        results = (*self.results, action)
        return Preparation(self.variant, contract, self.steps, hands, face_down, results)


def prepare(auction: Auction, hands: tuple[Hand, ...], kitty: tuple[Card, ...]) -> Preparation:
    """Where a deal stands when its auction has just been won."""
    variant, won = auction.variant, auction.standing_bid
    assert won
    return Preparation(variant, *_terms(variant, *won), hands, kitty)


@lru_cache(maxsize=512)
def _terms(variant: Variant, maker: int, bid: Bid) -> tuple[Contract, tuple[Step, ...]]:
    contract = Contract.parse(variant, bid, maker=maker)
    return contract, steps_before_play(variant, contract)


@lru_cache(maxsize=512)
def first_trick(variant: Variant, contract: Contract, dealer: int, names: tuple[str, ...]) -> Trick:
    assert contract.trump
    return Trick(
        variant,
        trump=contract.trump,
        leader=first_leader(variant, contract, dealer),
        sitting_out=sitting_out(variant, contract),
        names=names,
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
