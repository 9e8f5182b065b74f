"""The course of a deal after its auction, worked out once for each contract."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from attrs import frozen

from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.rules.actions import Bid, Discard, Give, NameTrump
from bideuchre.rules.before_play import (
    Choice,
    Pickup,
    Step,
    first_leader,
    sitting_out,
    steps_before_play,
)
from bideuchre.rules.contract import Contract
from bideuchre.rules.seats import turns_of_trick
from bideuchre.rules.trick_rules import ToBeat, nothing_led
from bideuchre.variant.variant import Variant

Move: TypeAlias = NameTrump | Discard | Give


@frozen(eq=False, repr=False)
class Plan:
    """It knows no cards, so deals share it."""

    contract: Contract
    steps: tuple[Step, ...]
    choices: tuple[Choice, ...]  # One for each move before the play.
    pickups: Mapping[int, Pickup]  # By the number of moves that come before.
    sitting_out: tuple[int, ...]
    first_leader: int
    next_seat: tuple[int, ...]
    trick_size: int
    nothing_led: ToBeat


@lru_cache(maxsize=512)
def plan_of(variant: Variant, dealer: int, won: tuple[int, Bid]) -> Plan:
    maker, bid = won
    contract = Contract.parse(variant, bid, maker=maker)
    steps, absent = steps_before_play(variant, contract), sitting_out(variant, contract)
    choices, pickups = list[Choice](), {}
    for step in steps:
        if isinstance(step, Choice):
            choices.append(step)
        else:
            pickups[len(choices)] = step
    return Plan(
        contract=contract,
        steps=steps,
        choices=tuple(choices),
        pickups=pickups,
        sitting_out=absent,
        first_leader=first_leader(variant, contract, dealer),
        next_seat=tuple(seats[1] for seats in turns_of_trick(variant, absent)),
        trick_size=variant.players - len(absent),
        # With no trump yet there is no play: naming one brings another plan.
        nothing_led=nothing_led(contract.trump or Trump.HIGH),
    )


def cards_picked_up(
    step: Pickup, kitty: tuple[Card, ...], moves: Sequence[Move]
) -> tuple[Card, ...]:
    if step.is_kitty:
        return kitty
    return tuple(move.card for move in moves if isinstance(move, Discard))[-step.size :]


class Chosen(NamedTuple):
    step: Choice
    action: Move


class PickedUp(NamedTuple):
    step: Pickup
    cards: tuple[Card, ...]


Taken: TypeAlias = Chosen | PickedUp


def steps_taken(plan: Plan, kitty: tuple[Card, ...], moves: Sequence[Move]) -> Iterator[Taken]:
    """Each step that has happened, with what came of it."""
    made = 0
    for step in plan.steps:
        if isinstance(step, Pickup):
            yield PickedUp(step, cards_picked_up(step, kitty, moves[:made]))
        elif made == len(moves):
            return
        else:
            yield Chosen(step, moves[made])
            made += 1


def face_down(kitty: tuple[Card, ...], steps: Iterable[Taken]) -> tuple[Card, ...]:
    cards = kitty
    for taken in steps:
        if isinstance(taken, PickedUp):
            cards = cards[: -taken.step.size]
        elif isinstance(taken.action, Discard):
            cards += (taken.action.card,)
    return cards
