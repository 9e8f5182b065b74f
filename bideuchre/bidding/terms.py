"""The terms of a contract: its trumps, who plays, its exchange, and whether it can still change."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import cycle, islice
from typing import TYPE_CHECKING

from attrs import evolve

from bideuchre.bidding.ladder import Rung, ladder_of
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import NameTrump
from bideuchre.moves.seats import partners_of
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.variant import facts
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.bidding.contract import Contract
    from bideuchre.bidding.offers import Offer


def trumps_for(variant: Variant, contract: Contract) -> tuple[Trump, ...]:
    """The trumps that the maker may name."""
    return _rung(variant, contract).trumps


def trump_problem(
    variant: Variant, contract: Contract, trump: Trump, names: tuple[str, ...]
) -> Problem | None:
    """Why the maker may not name this trump for the contract."""
    objection = ladder_of(variant).trump_objection(_rung(variant, contract), trump)
    if objection is None:
        return None
    return objection.to_problem(names, seat=contract.maker, action=NameTrump(trump))


def _rung(variant: Variant, contract: Contract) -> Rung:
    rung = ladder_of(variant).rung_of(contract.bid)
    assert rung
    return rung


@lru_cache(maxsize=512)
def seats_out(variant: Variant, contract: Contract) -> tuple[int, ...]:
    is_alone = contract.special and contract.special.alone
    by_the_bid = partners_of(variant, contract.maker) if is_alone else ()
    return tuple(sorted({*by_the_bid, *declared_out(contract)}))


def declared_out(contract: Contract) -> list[int]:
    """The seats that a declaration took out of the play."""
    return [seat for _, offer in contract.declarations for seat in offer.sit_out]


def plays_alone(variant: Variant, contract: Contract) -> bool:
    """Whether the maker has partners, and they all sit out."""
    partners = partners_of(variant, contract.maker)
    return bool(partners) and set(partners).issubset(seats_out(variant, contract))


def teams_in_play(variant: Variant, sitting_out: Sequence[int]) -> list[int]:
    seats = (seat for seat in range(variant.players) if seat not in sitting_out)
    return sorted({facts.team_of(variant, seat) for seat in seats})


def defenders_of(variant: Variant, contract: Contract) -> list[int]:
    """The defending teams that have a seat in the play."""
    teams = teams_in_play(variant, seats_out(variant, contract))
    return [team for team in teams if team != facts.team_of(variant, contract.maker)]


def needs_play(variant: Variant, contract: Contract) -> bool:
    return not contract.declarations or bool(defenders_of(variant, contract))


def tricks_if_makers_take(variant: Variant, contract: Contract, taken: int) -> tuple[int, ...]:
    """The tricks of each team if the makers take so many, and the defenders share the rest."""
    tricks = [0] * variant.teams
    tricks[facts.team_of(variant, contract.maker)] = taken
    for team in islice(cycle(defenders_of(variant, contract)), variant.hand_size - taken):
        tricks[team] += 1
    return tuple(tricks)


def every_trick_to_the_makers(variant: Variant, contract: Contract) -> tuple[int, ...]:
    return tricks_if_makers_take(variant, contract, variant.hand_size)


def exchange_of(contract: Contract) -> int:
    """How many cards each partner gives the maker."""
    declared = (offer.exchange for _, offer in reversed(contract.declarations))
    by_the_bid = contract.special.exchange if contract.special else 0
    return next((cards for cards in declared if cards is not None), by_the_bid)


def with_declaration(contract: Contract, seat: int, offer: Offer) -> Contract:
    return evolve(contract, declarations=(*contract.declarations, (seat, offer)))


def trump_is_named_later(variant: Variant, contract: Contract) -> bool:
    """Whether the maker names trump, or names it again, once the auction is over."""
    special = bool(contract.special)
    return facts.kitty_asks_for_trump(variant) or not facts.bid_names_trump(
        variant, special=special
    )


def is_open_until_the_lead(variant: Variant) -> bool:
    """Whether the points may depend on a choice that is made after the auction."""
    trump_may_matter = facts.kitty_asks_for_trump(variant) and facts.rules_with(variant, "points")
    return bool(trump_may_matter) or facts.has_offers(variant)


@lru_cache(maxsize=512)
def as_won(variant: Variant, contract: Contract) -> Contract:
    """The contract as it is at the end of the auction, when its trump or its points may be open."""
    is_open = trump_is_named_later(variant, contract) or is_open_until_the_lead(variant)
    return evolve(contract, is_final=False) if is_open else contract


def as_it_stands(contract: Contract) -> Contract:
    """The contract taken as final, so that it can be priced before it is settled."""
    return contract if contract.is_final else evolve(contract, is_final=True)


def refuse_if_offers_are_open(variant: Variant, contract: Contract) -> None:
    if not contract.is_final and facts.has_offers(variant):
        raise not_final(contract, "a player may yet make a declaration")


def not_final(contract: Contract, why: str) -> InvalidDeal:
    message = (
        f"The contract of {contract} is not final: {why}. Run a Preparation after the auction, and "
        "use its contract."
    )
    return InvalidDeal(Problem(Code.WRONG_CONTRACT, message, field="contract", rule="not_final"))
