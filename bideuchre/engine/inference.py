"""What a seat can work out from its view: the unseen cards, the voids, and whether it may claim."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from bideuchre.basics.messages import Message
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import places_under
from bideuchre.rules.actions import Bid, Phase
from bideuchre.rules.before_play import steps_before_play
from bideuchre.rules.contract import Contract, contract_of
from bideuchre.rules.early_ends import takes_the_rest
from bideuchre.rules.hooks import change_of_play
from bideuchre.rules.refusals import objection_to
from bideuchre.rules.seats import partners_of
from bideuchre.rules.trick import plays_in
from bideuchre.variant.choices import ExchangeOrder
from bideuchre.variant.facts import deck_of

if TYPE_CHECKING:
    from bideuchre.engine.view import View


def placed_cards(view: View) -> Counter[Card]:
    """The cards whose place the seat knows."""
    played = (card for _, card in plays_in(*view.tricks, view.trick))
    return Counter((*view.hand, *played)) + _laid_away(view) + _passed_on(view)[1]


def unseen_cards(view: View) -> Counter[Card]:
    return Counter(deck_of(view.variant)) - placed_cards(view)


def voids(view: View) -> set[tuple[int, Suit | None]]:
    """Each seat that has failed to follow, with the suit."""
    found: set[tuple[int, Suit | None]] = set()
    if view.contract and view.contract.trump:
        places = places_under(view.contract.trump)
        for trick in filter(None, (*view.tricks, view.trick)):
            suits = [places[card][0] for card in trick.cards]
            if len(set(suits)) > 1:
                plays = zip(trick.plays, suits, strict=True)
                found.update([(seat, suits[0]) for (seat, _), suit in plays if suit != suits[0]])
    return found


def claim_objection(view: View) -> Message | None:
    """Why the seat cannot be sure of every trick by leading its trumps, and then the rest."""
    trick = view.trick
    if view.phase is not Phase.PLAY or trick is None:
        return objection_to("not_in_play")
    if objection := change_of_play(view.variant, "claim_under_house_rule"):
        return objection
    if trick.cards or view.seat != trick.leader:
        return objection_to("claim_off_lead")
    unseen, shown_out, (receiver, passed) = unseen_cards(view), voids(view), _passed_on(view)
    for seat in set(range(view.variant.players)) - {view.seat, *view.sitting_out}:
        possible = (unseen + passed if seat == receiver else unseen).elements()
        held = [card for card in possible if (seat, trick.trump.suit_of(card)) not in shown_out]
        if not takes_the_rest(trick.trump, view.hand, held):
            return objection_to("claim_not_sure")
    return None


def highest_bid(view: View) -> Contract | None:
    """The contract that the auction so far would give."""
    bids = [(seat, call) for seat, call in view.calls if isinstance(call, Bid)]
    return contract_of(view.variant, *bids[-1]) if bids else None


def _laid_away(view: View) -> Counter[Card]:
    """This seat's discards that stay face down, and are not picked up by its partner."""
    return Counter(view.discarded[: len(view.discarded) - len(_discards_for_partner(view))])


def _discards_for_partner(view: View) -> tuple[Card, ...]:
    steps = steps_before_play(view.variant, view.contract) if view.contract else ()
    is_taken_up = any(step.picks_up and step.in_exchange for step in steps)
    return view.discarded[view.variant.kitty_size :] if is_taken_up else ()


def _passed_on(view: View) -> tuple[int | None, Counter[Card]]:
    """The seat that this one handed cards to, and those of them that it has not seen since."""
    if not view.contract or view.seat is None:
        return None, Counter()
    if view.given:
        receiver, cards, may_return = view.contract.maker, view.given, ExchangeOrder.RECEIVE_FIRST
    elif cards := _discards_for_partner(view):
        receiver, may_return = partners_of(view.variant, view.seat)[0], ExchangeOrder.GIVE_FIRST
    else:
        return None, Counter()
    # A card like one that was handed over may be that very card, so its twin counts as unseen.
    returned = view.received if view.variant.exchange_order is may_return else ()
    played = (card for seat, card in plays_in(*view.tricks, view.trick) if seat == receiver)
    return receiver, Counter(cards) - Counter((*returned, *played))
