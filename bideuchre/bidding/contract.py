"""`Contract`: the bid that won the auction, and checking what is said to be declared after it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from bideuchre import presets
from bideuchre.basics.mixins import FormatsAsText, NoSubclasses
from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import as_int, as_sequence, is_whole, to_json_data
from bideuchre.basics.words import did_you_mean, listed, quote, uncapitalized
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import AnswerOffers, Sequencer, after_the_auction
from bideuchre.bidding.terms import Offer, as_it_stands, as_won, needs_play, seats_out, trumps_for
from bideuchre.cards.packed import EMPTY
from bideuchre.cards.trump import Trump
from bideuchre.moves.action_reading import find_call, how_to_call
from bideuchre.moves.actions import Bid, Declare, as_called, optional_trump
from bideuchre.moves.refusals import refusal, with_opening
from bideuchre.moves.seats import read_names, read_seat
from bideuchre.moves.stored import StoredDict
from bideuchre.problems import Code, InvalidDeal, Problem, unreadable
from bideuchre.variant.facts import declarations_of
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import sentence_of
from bideuchre.variant.variant import Variant


def _number(number: int) -> int:
    return as_int(number)


@frozen(kw_only=True, cache_hash=True)
class Contract(NoSubclasses, FormatsAsText, PydanticType):
    """What the maker has promised. Get one from an auction, or from `Contract.parse`.

    Attributes:
        maker: The seat that won the auction.
        tricks: The tricks that the maker's team needs, for a special bid too.
        trump: None where none is named yet.
        special: The special bid; None for a number bid.
        declarations: What has been declared, in order, as (seat, offer).
        is_final: False while the maker may still name or change trump, or while the points depend
            on a choice that is yet to be made. A `Preparation` makes such a contract final.

    Examples:
        >>> moon = Contract.parse("ontario", "moon ♠", maker=2)
        >>> str(moon), moon.tricks, moon.special.points
        ('Moon spades', 8, 24)
    """

    maker: int = field(converter=_number)
    tricks: int = field(converter=_number)
    trump: Trump | None = field(default=None, converter=optional_trump)
    special: SpecialBid | None = None
    declarations: tuple[tuple[int, Offer], ...] = ()
    is_final: bool = True

    def __attrs_post_init__(self) -> None:
        if not (is_whole(self.tricks) and isinstance(self.special, SpecialBid | None)):
            raise unreadable(
                "A contract has a whole number of tricks, and a SpecialBid or None as special, "
                f"not {quote(self.tricks)} and {quote(self.special)}. Use Contract.parse."
            )

    @classmethod
    def parse(
        cls,
        variant: Variant | str,
        text: str | Bid,
        *,
        maker: int,
        declarations: Iterable[tuple[int, str | Offer]] = (),
    ) -> Contract:
        """The contract that a bid makes. Its trump may be left out, as on a score pad.

        Args:
            variant: The rules, or a preset's name.
            text: The bid, or its text, such as "5 hearts" or "Moon".
            maker: The seat that made the bid.
            declarations: What was declared, in order, as (seat, name). Every other offer is taken
                to have been declined.

        Raises:
            ParseError: The text is no bid.
            InvalidDeal: The variant has no such bid, trump or seat, or a declaration was not on
                offer.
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
        contract = contract_of(variant, maker, bid)
        if not (stated := read_declarations(variant, declarations)):
            return contract
        end, refused, _ = run_rounds(variant, [contract], stated)
        if refused:
            raise InvalidDeal(never_offered(variant, stated[refused[0]], read_names(variant, None)))
        return evolve(contract, declarations=end.contract.declarations)

    @property
    def bid(self) -> Bid:
        """The bid that calls for this contract."""
        if self.special:
            return Bid(special=self.special.name, trump=self.trump)
        return Bid(self.tricks, self.trump)

    def declared(self, name: str) -> tuple[int, ...]:
        """The seats that made this declaration.

        Args:
            name: The declaration's name.
        """
        return tuple(seat for seat, offer in self.declarations if offer.name == name)

    def sitting_out(self, variant: Variant | str) -> tuple[int, ...]:
        """The seats that take no part in the play, because of the bid or a declaration.

        Args:
            variant: The rules, or a preset's name.
        """
        return seats_out(presets.get(variant), self)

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
            "declarations": [{"seat": s, "name": offer.name} for s, offer in self.declarations],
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
        declarations = stored.get("declarations") or ()
        contract = cls.parse(variant, bid, maker=stored["maker"], declarations=declarations)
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


def read_contract(variant: Variant, contract: Contract) -> Contract:
    """The contract, if an auction of this variant could have ended in it."""
    if not isinstance(contract, Contract):
        raise unreadable(
            f"{quote(contract)} is not a contract. Use auction.contract, or Contract.parse. "
            "A deal that was thrown in has no contract, and is not scored.",
            "contract",
        )
    parsed = Contract.parse(
        variant, contract.bid, maker=contract.maker, declarations=contract.declarations
    )
    if parsed != as_it_stands(contract):
        message = f"{contract} is played on other terms at this table. Parse it for this variant."
        raise InvalidDeal(Problem(Code.BID_NOT_ALLOWED, message, field="contract"))
    return contract


def as_on_a_sheet(contract: Contract, names: Sequence[str]) -> str:
    """The bid and its declarations, as in "4 hearts (alone, fold by Ann)"."""
    declared = dict.fromkeys(
        offer.name if seat == contract.maker else f"{offer.name} by {names[seat]}"
        for seat, offer in contract.declarations
    )
    return f"{contract} ({', '.join(declared)})" if declared else str(contract)


def as_verb(offer: Offer) -> str:
    """What the player does, as in "Ann chose to go alone"."""
    return uncapitalized(offer.label) or offer.name


def declarations_told(contract: Contract, names: Sequence[str]) -> list[str]:
    return [f"{names[seat]} chose to {as_verb(offer)}." for seat, offer in contract.declarations]


def took_on_a_sheet(variant: Variant, contract: Contract, tricks_won: Sequence[int]) -> str:
    return "-".join(map(str, tricks_won)) if needs_play(variant, contract) else "no play"


class Stated(NamedTuple):
    """A declaration that someone says was made: by each of these seats that was offered it."""

    seats: tuple[int, ...]
    name: str


class Rounds(NamedTuple):
    """The result of running the rounds.

    Attributes:
        end: The sequencer at its end.
        refused: The places of the stated declarations that could not be made.
        is_certain: They could all be made under every contract that was tried.
    """

    end: Sequencer
    refused: list[int]
    is_certain: bool = False


def read_declarations(variant: Variant, declarations: Any) -> tuple[Stated, ...]:
    """Each may be a (seat, name), a (seat, offer), or a dict as `Contract.to_dict` writes it."""

    def read(item: Any) -> Stated:
        is_dict = isinstance(item, Mapping) and item.keys() == {"seat", "name"}
        pair = (item["seat"], item["name"]) if is_dict else as_sequence(item)
        if pair is None or len(pair) != 2:
            message = f'A declaration is a seat and a name, such as (1, "fold"), not {quote(item)}.'
            raise unreadable(message, "declarations")
        name = pair[1].name if isinstance(pair[1], Offer) else pair[1]
        return Stated((read_seat(variant, pair[0], "declarations"),), Declare(name).name)

    if (items := as_sequence(declarations)) is None:
        raise unreadable(f"declarations must be a list, not {quote(declarations)}.", "declarations")
    return tuple(map(read, items))


def run_rounds(
    variant: Variant,
    contracts: Iterable[Contract],
    stated: Sequence[Stated],
    *,
    in_order: bool = True,
) -> Rounds:
    """The rounds under the first of these contracts that allows the most of what is stated.

    A contract that lacks its trump stands for one in each trump.
    """
    tried = []
    for contract in contracts:
        for trump in trumps_for(variant, contract) if stated and not contract.trump else [None]:
            named = evolve(contract, trump=trump) if trump else contract
            tried.append(_run(after_the_auction(variant, named), stated, in_order))
    best = min(tried, key=lambda rounds: len(rounds.refused))
    return best._replace(is_certain=not any(rounds.refused for rounds in tried))


def _run(now: Sequencer, stated: Sequence[Stated], in_order: bool) -> Rounds:
    waiting, made = list(range(len(stated))), list[int]()
    while step := now.step:
        action = None
        # Players who make the same declaration often speak at once, so it may be listed in any
        # order. One that has been made already may be made again, by another of its seats.
        due = takewhile(
            lambda at: not in_order or stated[at].name == stated[waiting[0]].name, waiting
        )
        for place in (*due, *made) if isinstance(step, AnswerOffers) else ():
            seats, name = stated[place]
            if step.seat in seats and Declare(name) in step.legal_actions(EMPTY):
                action = Declare(name)
                if place in waiting:
                    waiting.remove(place)
                    made.append(place)
                break
        now = now.after(action)
    return Rounds(now, waiting)


def never_offered(variant: Variant, stated: Stated, names: tuple[str, ...]) -> Problem:
    """Why a stated declaration does not stand."""
    seats, name = stated
    known = declarations_of(variant)
    rules = (sentence_of(rule) for rule in variant.house_rules if name in rule.declarations)
    advice = next(rules, None) or did_you_mean(name, known).strip()
    advice = advice or f"This table has {listed(map(quote, known)) or 'no declarations'}."
    if len(seats) > 1:
        return refusal("never_offered", advice=advice, found=name)
    return refusal("never_offered_to_seat", names, advice=advice, found=name, seat=seats[0])
