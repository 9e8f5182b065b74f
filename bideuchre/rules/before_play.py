"""What a contract sets in motion: the steps before the play, who sits out, and who leads."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from bideuchre.rules.actions import Phase
from bideuchre.rules.contract import Contract
from bideuchre.rules.seats import clockwise_from, left_of, partners_of
from bideuchre.variant.choices import ExchangeOrder, FirstLead, TrumpNaming
from bideuchre.variant.variant import Variant


class Choice(NamedTuple):
    """A seat names trump, or parts with one card: to another seat, or else face down."""

    phase: Phase
    seat: int
    to: int | None = None


class Pickup(NamedTuple):
    """A seat takes the last cards that were laid face down: the kitty, or the maker's discards."""

    seat: int
    size: int
    is_kitty: bool


Step: TypeAlias = Choice | Pickup


def steps_before_play(variant: Variant, contract: Contract) -> tuple[Step, ...]:
    return (*_trump_and_kitty(variant, contract.maker), *_exchange(variant, contract))


def _trump_and_kitty(variant: Variant, maker: int) -> Iterator[Step]:
    kitty_asks = variant.kitty_size and variant.kitty_changes_trump
    if variant.name_trump is TrumpNaming.AFTER_AUCTION and not kitty_asks:
        yield Choice(Phase.TRUMP, maker)
    if variant.kitty_size:
        yield Pickup(maker, variant.kitty_size, is_kitty=True)
        if kitty_asks:
            yield Choice(Phase.TRUMP, maker)
        yield from [Choice(Phase.DISCARD, maker)] * variant.kitty_size


def _exchange(variant: Variant, contract: Contract) -> list[Step]:
    special, maker = contract.special, contract.maker
    if not special or not special.exchange:
        return []
    partners = partners_of(variant, maker)
    give: list[Step] = [
        Choice(Phase.GIVE, partner, to=maker)
        for partner in partners
        for _ in range(special.exchange)
    ]
    discard: list[Step] = [Choice(Phase.DISCARD, maker)] * len(give)
    pick_up: list[Step] = [Pickup(partners[0], len(discard), is_kitty=False)]
    if_playing = [] if special.alone else pick_up
    return {
        ExchangeOrder.BLIND: discard + give + if_playing,
        ExchangeOrder.RECEIVE_FIRST: give + discard + if_playing,
        ExchangeOrder.GIVE_FIRST: discard + pick_up + give,
    }[variant.exchange_order]


def sitting_out(variant: Variant, contract: Contract | None) -> tuple[int, ...]:
    if contract and contract.special and contract.special.alone:
        return tuple(sorted(partners_of(variant, contract.maker)))
    return ()


def first_leader(variant: Variant, contract: Contract, dealer: int) -> int:
    if variant.first_lead is FirstLead.MAKER:
        return contract.maker
    absent = sitting_out(variant, contract)
    return next(s for s in clockwise_from(variant, left_of(variant, dealer)) if s not in absent)
