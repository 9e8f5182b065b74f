"""`Offer`, and asking a variant's house rules what they offer a seat."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import field, frozen

from bideuchre.basics.values import as_int, as_sequence, is_collection, is_whole
from bideuchre.basics.words import capitalized, listed, quote
from bideuchre.bidding.terms import seats_out
from bideuchre.moves.hooks import BadAnswer, ask
from bideuchre.moves.seats import partners_of
from bideuchre.problems import unreadable
from bideuchre.variant.conflicts import exchange_faults
from bideuchre.variant.facts import declarations_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.bidding.contract import Contract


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


def label_of(offer: Offer) -> str:
    return offer.label or capitalized(offer.name)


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
