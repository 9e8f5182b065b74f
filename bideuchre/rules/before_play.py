"""What follows from a contract: the steps before the play, who sits out, and who leads."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from typing import TypeVar

from attrs import evolve, frozen

from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.rules.actions import Phase
from bideuchre.rules.contract import Contract, trump_problem
from bideuchre.rules.hooks import ask, one_of
from bideuchre.rules.seats import clockwise_from, left_of, partners_of
from bideuchre.variant.choices import ExchangeOrder, FirstLead
from bideuchre.variant.facts import auction_asks_for_trump, kitty_asks_for_trump
from bideuchre.variant.variant import Variant

T = TypeVar("T")


@frozen
class Step:
    """One step between the auction and the play.

    Attributes:
        phase: The kind of action that it waits for. None for picking up cards, which needs none.
        seat: Who takes the step.
        giver: The seat that parts with a card. None if any cards come from the face-down pile.
        receiver: The seat that gets the cards. None if any go to the face-down pile.
        picks_up: How many cards are taken from the face-down pile.
        in_exchange: Whether it is part of an exchange between partners, and not of the kitty.
    """

    phase: Phase | None
    seat: int
    giver: int | None = None
    receiver: int | None = None
    picks_up: int = 0
    in_exchange: bool = False


def carry_out(
    step: Step, chosen: tuple[T, ...], face_down: tuple[T, ...]
) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """The cards that go from the giver to the receiver, and those that then lie face down.

    The kitty starts the face-down pile. Discards join it, and are picked up from its top.
    """
    if step.picks_up:
        return face_down[-step.picks_up :], face_down[: -step.picks_up]
    return chosen, face_down + chosen if step.receiver is None else face_down


def card_counts_after(variant: Variant, steps: Sequence[Step]) -> tuple[int, ...]:
    """How many cards each seat holds after these steps."""
    return tuple(
        variant.hand_size
        + sum(
            (step.picks_up or 1) * (step.receiver == seat) - (step.giver == seat) for step in steps
        )
        for seat in range(variant.players)
    )


def cards_in_a_row(steps: Sequence[Step]) -> int:
    """How many of these steps, from the first, ask the same seat for a card in the same way."""
    first = steps[0]
    return len(list(takewhile(lambda s: (s.phase, s.giver) == (first.phase, first.giver), steps)))


@lru_cache(maxsize=512)
def steps_before_play(variant: Variant, contract: Contract) -> tuple[Step, ...]:
    maker, exchange = contract.maker, _exchange(variant, contract)
    held_back = exchange and variant.exchange_order is ExchangeOrder.WITH_KITTY
    discards = [] if held_back else [Step(Phase.DISCARD, maker, giver=maker)] * variant.kitty_size
    return (*_trump_and_kitty(variant, contract), *discards, *exchange)


def _trump_and_kitty(variant: Variant, contract: Contract) -> Iterator[Step]:
    maker = contract.maker
    if auction_asks_for_trump(variant, special=bool(contract.special)):
        yield Step(Phase.TRUMP, maker)
    if variant.kitty_size:
        yield Step(None, maker, receiver=maker, picks_up=variant.kitty_size)
    if kitty_asks_for_trump(variant):
        yield Step(Phase.TRUMP, maker)


def _exchange(variant: Variant, contract: Contract) -> list[Step]:
    special, maker = contract.special, contract.maker
    if not special or not special.exchange:
        return []
    step, partners = partial(Step, in_exchange=True), partners_of(variant, maker)
    give = [
        step(Phase.GIVE, partner, giver=partner, receiver=maker)
        for partner in partners
        for _ in range(special.exchange)
    ]
    discard = [step(Phase.DISCARD, maker, giver=maker)] * len(give)
    pick_up = [step(None, partners[0], receiver=partners[0], picks_up=len(give))]
    if_playing = [] if special.alone else pick_up
    return {
        ExchangeOrder.BLIND: discard + give + if_playing,
        ExchangeOrder.RECEIVE_FIRST: give + discard + if_playing,
        ExchangeOrder.GIVE_FIRST: discard + pick_up + give,
        ExchangeOrder.WITH_KITTY: give + discard + discard[:1] * variant.kitty_size,
    }[variant.exchange_order]


@lru_cache(maxsize=512)
def sitting_out(variant: Variant, contract: Contract | None) -> tuple[int, ...]:
    if contract and contract.special and contract.special.alone:
        return tuple(sorted(partners_of(variant, contract.maker)))
    return ()


def with_its_trump(
    variant: Variant, contract: Contract, trump: Trump | None, names: tuple[str, ...]
) -> Contract:
    """The contract as it is played, given any trump that the maker named after the auction.

    Raises InvalidDeal if a trump is needed and missing, or is one that the maker could not name.
    """
    if contract.trump and not kitty_asks_for_trump(variant):
        if trump in (None, contract.trump):
            return contract
        message = f"The contract is {contract}, so the trump cannot be {trump}."
    elif trump is None:
        when = "kitty" if kitty_asks_for_trump(variant) else "auction"
        message = f"The maker names trump after the {when}, so pass that trump as trump=."
    elif problem := trump_problem(variant, contract, trump, names):
        raise InvalidDeal(problem)
    else:
        return evolve(contract, trump=trump)
    raise InvalidDeal(Problem(Code.TRUMP_NOT_ALLOWED, message, field="trump", found=trump))


def first_leader(variant: Variant, contract: Contract, dealer: int) -> int:
    """Who leads to the first trick. The contract must have its trump."""
    if variant.first_lead is FirstLead.MAKER:
        leader = contract.maker
    else:
        right = dealer if variant.first_lead is FirstLead.DEALER_LEFT else contract.maker
        leader = _first_in_play(variant, contract, left_of(variant, right))
    if not variant.house_rules:
        return leader

    def read(given: object, _: int) -> int:
        seats = range(variant.players)
        return _first_in_play(variant, contract, one_of(seats, given, f"a seat, 0 to {seats[-1]}"))

    return ask(variant, "first_leader", leader, (variant, contract), read)


def _first_in_play(variant: Variant, contract: Contract, seat: int) -> int:
    """This seat, or if it sits out the first on its left that does not."""
    absent = sitting_out(variant, contract)
    return next(other for other in clockwise_from(variant, seat) if other not in absent)


def has_step(variant: Variant, contract: Contract, phase: Phase) -> bool:
    return any(step.phase is phase for step in steps_before_play(variant, contract))
