"""`Contract`: the bid that won the auction."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from attrs import evolve, field, frozen

from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import FormatsAsText, as_int, is_whole, to_json_data
from bideuchre.basics.words import quote
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, InvalidDeal, Problem, unreadable
from bideuchre.rules.action_reading import find_call, how_to_call
from bideuchre.rules.actions import Bid, NameTrump, as_called, optional_trump
from bideuchre.rules.ladder import Rung, ladder_of
from bideuchre.rules.refusals import with_opening
from bideuchre.rules.seats import partners_of, read_names, read_seat
from bideuchre.rules.stored import StoredDict
from bideuchre.variant import presets
from bideuchre.variant.facts import kitty_asks_for_trump, rules_with
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.variant import Variant


def _number(number: int) -> int:
    return as_int(number)


@frozen(kw_only=True, cache_hash=True)
class Contract(FormatsAsText, PydanticType):
    """What the maker has promised. Get one from an auction, or from `Contract.parse`.

    Attributes:
        maker: The seat that won the auction.
        tricks: The tricks that the maker's team needs, for a special bid too.
        trump: None where none is named yet.
        special: The special bid; None for a number bid.
        is_final: False while the points still depend on a choice that is yet to be made. A
            `Preparation` makes such a contract final.

    Examples:
        >>> moon = Contract.parse("ontario", "moon ♠", maker=2)
        >>> str(moon), moon.tricks, moon.special.points
        ('Moon spades', 8, 24)
    """

    maker: int = field(converter=_number)
    tricks: int = field(converter=_number)
    trump: Trump | None = field(default=None, converter=optional_trump)
    special: SpecialBid | None = None
    is_final: bool = True

    def __attrs_post_init__(self) -> None:
        if not (is_whole(self.tricks) and isinstance(self.special, SpecialBid | None)):
            raise unreadable(
                "A contract has a whole number of tricks, and a SpecialBid or None as special, "
                f"not {quote(self.tricks)} and {quote(self.special)}. Use Contract.parse."
            )

    @classmethod
    def parse(cls, variant: Variant | str, text: str | Bid, *, maker: int) -> Contract:
        """The contract that a bid makes. Its trump may be left out, as on a score pad.

        Args:
            variant: The rules, or a preset's name.
            text: The bid, or its text, such as "5 hearts" or "Moon".
            maker: The seat that made the bid.

        Raises:
            ParseError: The text is no bid.
            InvalidDeal: The variant has no such bid, trump or seat.
        """
        variant = presets.get(variant)
        bid = find_call(variant, text) if isinstance(text, str) else text
        if not isinstance(bid, Bid):
            typed = text if isinstance(text, str) else ""
            raise unreadable(f"{quote(text)} is not a bid. {how_to_call(variant, typed)}")
        maker, ladder = read_seat(variant, maker, "maker"), ladder_of(variant)
        if objection := ladder.contract_objection(bid):
            opening = "{action:call} cannot be the contract"
            raise InvalidDeal(with_opening(objection, opening).to_problem(seat=maker, action=bid))
        return contract_of(variant, maker, bid)

    @property
    def bid(self) -> Bid:
        """The bid that calls for this contract."""
        if self.special:
            return Bid(special=self.special.name, trump=self.trump)
        return Bid(self.tricks, self.trump)

    def sitting_out(self, variant: Variant | str) -> tuple[int, ...]:
        """The seats that take no part in the play.

        Args:
            variant: The rules, or a preset's name.
        """
        return _sitting_out(presets.get(variant), self)

    def __str__(self) -> str:
        return as_called(self.bid)

    def to_dict(self) -> dict[str, Any]:
        """The contract as plain JSON data, with its text, and the special bid by name."""
        return {
            "text": str(self),
            "maker": self.maker,
            "tricks": self.tricks,
            "trump": to_json_data(self.trump),
            "special": self.bid.special,
            "is_final": self.is_final,
        }

    @classmethod
    def from_dict(
        cls, variant: Variant | str, data: Mapping[str, Any], *, names: Iterable[str] | None = None
    ) -> Contract:
        """The contract that `to_dict` gave, checked as `parse` checks one.

        Args:
            variant: The rules, or a preset's name.
            data: What `to_dict` returned.
            names: What messages call the players.

        Raises:
            ParseError: It is not a contract's dict.
            InvalidDeal: The variant has no such bid, trump or seat, or the parts disagree.
        """
        variant, stored = presets.get(variant), StoredDict(data, "the stored contract")
        special = stored["special"]
        bid = Bid(stored["tricks"] if special is None else None, stored["trump"], special=special)
        contract = cls.parse(variant, bid, maker=stored["maker"])
        stored = StoredDict(data, f"{read_names(variant, names)[contract.maker]}'s stored contract")
        stored.check_results(Code.WRONG_CONTRACT, tricks=contract.tricks, text=str(contract))
        if stored.get("is_final") is False:
            contract = as_won(variant, contract)
        stored.check_results(Code.WRONG_CONTRACT, is_final=contract.is_final)
        return contract


@lru_cache(maxsize=512)
def contract_of(variant: Variant, maker: int, bid: Bid) -> Contract:
    """The contract that a legal bid makes, taken as final."""
    rung = ladder_of(variant).rung_of(bid)
    assert rung
    return Contract(maker=maker, tricks=rung.tricks, trump=bid.trump, special=rung.special)


@lru_cache(maxsize=512)
def _sitting_out(variant: Variant, contract: Contract) -> tuple[int, ...]:
    is_alone = contract.special and contract.special.alone
    return tuple(sorted(partners_of(variant, contract.maker))) if is_alone else ()


def as_won(variant: Variant, contract: Contract) -> Contract:
    """The contract as it is at the end of the auction, when its points may still be open."""
    is_open = (
        variant.house_rules and kitty_asks_for_trump(variant) and rules_with(variant, "points")
    )
    return evolve(contract, is_final=False) if is_open else contract


def as_it_stands(contract: Contract) -> Contract:
    """The contract taken as final, so that it can be priced before it is settled."""
    return contract if contract.is_final else evolve(contract, is_final=True)


def not_final(contract: Contract, why: str) -> InvalidDeal:
    message = (
        f"The contract of {contract} is not final: {why}. Run a Preparation after the auction, and "
        "use its contract."
    )
    return InvalidDeal(Problem(Code.WRONG_CONTRACT, message, field="contract", rule="not_final"))


def read_contract(variant: Variant, contract: Contract) -> Contract:
    """The contract, if an auction of this variant could have ended in it."""
    if not isinstance(contract, Contract):
        raise unreadable(
            f"{quote(contract)} is not a contract. Use auction.contract, or Contract.parse. "
            "A deal that was thrown in has no contract, and is not scored.",
            "contract",
        )
    if Contract.parse(variant, contract.bid, maker=contract.maker) != as_it_stands(contract):
        message = f"{contract} is played on other terms at this table. Parse it for this variant."
        raise InvalidDeal(Problem(Code.BID_NOT_ALLOWED, message, field="contract"))
    return contract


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
