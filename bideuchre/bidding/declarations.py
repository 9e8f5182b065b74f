"""Checking stated declarations, by running the rounds with every other offer declined."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import evolve

from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, listed, quote
from bideuchre.bidding.offers import Offer
from bideuchre.bidding.sequencer import Sequencer, after_the_auction
from bideuchre.bidding.steps import AnswerOffers
from bideuchre.bidding.terms import trumps_for
from bideuchre.cards.packed import EMPTY
from bideuchre.moves.actions import Declare
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import read_seat
from bideuchre.problems import Problem, unreadable
from bideuchre.variant.facts import declarations_of
from bideuchre.variant.house_rule import sentence_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.bidding.contract import Contract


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
