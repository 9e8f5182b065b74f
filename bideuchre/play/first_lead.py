"""The start of the play: its trump, and who leads to the first trick."""

from attrs import evolve

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import trump_is_named_later, trump_problem
from bideuchre.cards.trump import Trump
from bideuchre.moves.hooks import ask, one_of
from bideuchre.moves.seats import clockwise_from, left_of
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import kitty_asks_for_trump
from bideuchre.variant.variant import Variant


def with_its_trump(
    variant: Variant, contract: Contract, trump: Trump | None, names: tuple[str, ...]
) -> Contract:
    """The contract as it is played, given any trump that the maker named after the auction.

    Raises InvalidDeal if a trump is needed and missing, or is one that the maker could not name.
    """
    is_settled = contract.trump and (
        contract.is_final or not trump_is_named_later(variant, contract)
    )
    if is_settled and trump in (None, contract.trump):
        return contract
    if is_settled and not kitty_asks_for_trump(variant):
        message = f"The contract is {contract}, so the trump cannot be {trump}."
    elif trump is None:
        when = "kitty" if kitty_asks_for_trump(variant) else "auction"
        message = (
            f"The maker names trump after the {when}. Use the contract of a finished Preparation, "
            "or pass that trump as trump=."
        )
    elif problem := trump_problem(variant, contract, trump, names):
        raise InvalidDeal(problem)
    else:
        return evolve(contract, trump=trump, is_final=True)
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
    absent = contract.sitting_out(variant)
    return next(other for other in clockwise_from(variant, seat) if other not in absent)
