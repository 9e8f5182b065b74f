"""The terms of a contract, such as who plays and its exchange, and the offers that change them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

from attrs import evolve, field, frozen

from bideuchre.basics.values import as_int, as_sequence, is_collection, is_whole
from bideuchre.basics.words import listed, quote
from bideuchre.bidding.ladder import Rung, ladder_of
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import NameTrump
from bideuchre.moves.hooks import BadAnswer, ask
from bideuchre.moves.seats import partners_of
from bideuchre.problems import Code, InvalidDeal, Problem, unreadable
from bideuchre.variant import facts
from bideuchre.variant.conflicts import exchange_faults
from bideuchre.variant.facts import declarations_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.bidding.contract import Contract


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


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    read = [*map(as_int, seats)] if is_collection(seats) else None
    if read is None or not all(map(is_whole, read)):
        raise unreadable(f"sit_out lists seats, so it cannot be {quote(seats)}.", "sit_out")
    return tuple(sorted(set(read)))


@frozen
class Offer:
    """A declaration that a house rule lets a seat make: what the hook `offers` returns.

    Attributes:
        name: One of the names in some rule's `declarations`.
        sit_out: The seats that leave the play if this is declared. Never the maker.
        exchange: The cards that each partner then gives the maker, in place of any other exchange.
            Only the maker may be offered one, and only one that a special bid could have.
        after_exchange: Offer it just before the first lead. Otherwise it is offered as soon as
            trump is settled, before any discard or gift.
        label: What a player who declares it does, in a few words for a button, such as "Go alone".
            The default is the name.
        decline_label: The same for a player who declines. The default suits what the offer does.

    Examples:
        >>> Offer("fold", sit_out=[3, 1]).sit_out
        (1, 3)
    """

    name: str
    sit_out: tuple[int, ...] = field(default=(), converter=_seats, kw_only=True)
    exchange: int | None = field(default=None, kw_only=True)
    after_exchange: bool = field(default=False, kw_only=True)
    label: str = field(default="", kw_only=True, eq=False, repr=False)
    decline_label: str = field(default="", kw_only=True, eq=False, repr=False)


def offers_to(variant: Variant, contract: Contract, seat: int) -> tuple[Offer, ...]:
    """The seat's offers for both rounds, whether or not it has answered them."""
    read = partial(_read_offers, variant, contract, seat)
    return ask(variant, "offers", (), (variant, contract, seat), read)


def _read_offers(
    variant: Variant, contract: Contract, seat: int, given: Any, _: tuple[Offer, ...]
) -> tuple[Offer, ...]:
    offers, names = as_sequence(given), declarations_of(variant)
    if offers is None or not all(isinstance(offer, Offer) for offer in offers):
        raise BadAnswer("a list of Offers")
    for offer in offers:
        if offer.name not in names:
            known = listed(map(quote, names), "or") or "none"
            raise BadAnswer(f"only names that a rule lists in its declarations, which are {known}")
        if not set(offer.sit_out) <= set(range(variant.players)) - {contract.maker}:
            raise BadAnswer("offers whose sit_out has only seats of the table, and not the maker")
        if not isinstance(offer.after_exchange, bool):
            raise BadAnswer("offers whose after_exchange is True or False")
        if not isinstance(offer.label, str) or not isinstance(offer.decline_label, str):
            raise BadAnswer("offers whose labels are text")
        if offer.exchange is not None:
            _check_exchange(variant, contract, seat, offer)
    if len({(offer.name, offer.after_exchange) for offer in offers}) < len(offers):
        raise BadAnswer("each name at most once for a round")
    return offers


def _check_exchange(variant: Variant, contract: Contract, seat: int, offer: Offer) -> None:
    if seat != contract.maker or offer.after_exchange:
        raise BadAnswer("an exchange only to the maker, and not with after_exchange")
    absent = {*seats_out(variant, contract), *offer.sit_out}
    alone = absent.issuperset(partners_of(variant, seat))
    fields = ("players", "teams", "hand_size", "exchange_order")
    values = {name: getattr(variant, name) for name in fields}
    if not is_whole(offer.exchange) or any(exchange_faults(values, offer.exchange, alone=alone)):
        raise BadAnswer("only an exchange that a special bid could have, given who then sits out")
