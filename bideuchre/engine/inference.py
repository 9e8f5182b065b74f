"""What a seat can work out from its view: the unseen cards, the voids, and whether it may claim."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import TYPE_CHECKING

from bideuchre.basics.messages import Message
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import places_under
from bideuchre.engine.known_moves import KnownMoves
from bideuchre.moves.actions import Phase
from bideuchre.moves.hooks import change_of_play
from bideuchre.moves.refusals import objection_to
from bideuchre.play.trick import Trick, plays_in
from bideuchre.rulings.early_ends import takes_the_rest
from bideuchre.variant.facts import deck_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.view import View


def placed_cards(view: View) -> list[Card]:
    """The cards whose place the seat knows."""
    placed = [*view.hand]
    for trick in filter(None, (*view.tricks, view.trick)):
        placed += trick.cards
    if view.discarded or view.given:
        known = KnownMoves(view)
        placed += (*known.own_face_down, *_with_the_receiver(view, known))
    return placed


def unseen_cards(view: View) -> list[Card]:
    counts = _counts_in_deck(view.variant).copy()
    for card in placed_cards(view):
        counts[card] -= 1
    return [card for card, count in counts.items() if count > 0 for _ in range(count)]


@lru_cache(maxsize=64)
def _counts_in_deck(variant: Variant) -> dict[Card, int]:
    return dict(Counter(deck_of(variant)))


def voids(view: View) -> set[tuple[int, Suit | None]]:
    """Each seat that has failed to follow, with the suit."""
    return {void for trick in (*view.tricks, view.trick) if trick for void in voids_shown_in(trick)}


def voids_shown_in(trick: Trick) -> list[tuple[int, Suit | None]]:
    places = places_under(trick.trump)
    suits = [places[card][0] for card in trick.cards]
    if len(set(suits)) < 2:
        return []
    plays = zip(trick.plays, suits, strict=True)
    return [(seat, suits[0]) for (seat, _), suit in plays if suit != suits[0]]


def claim_objection(view: View) -> Message | None:
    """Why the seat cannot be sure of every trick by leading its trumps, and then the rest."""
    trick = view.trick
    if view.phase is not Phase.PLAY or trick is None:
        return objection_to("not_in_play")
    if objection := change_of_play(view.variant, "claim_under_house_rule"):
        return objection
    if trick.cards or view.seat != trick.leader:
        return objection_to("claim_off_lead")
    held = possible_holdings(view).values()
    is_sure = all(takes_the_rest(trick.trump, view.hand, cards) for cards in held)
    return None if is_sure else objection_to("claim_not_sure")


def possible_holdings(view: View) -> dict[int, list[Card]]:
    """For each other seat in play, every card that it might hold."""
    assert view.trick
    unseen, shown_out, places = unseen_cards(view), voids(view), places_under(view.trick.trump)
    held = dict.fromkeys(set(range(view.variant.players)) - {view.seat, *view.sitting_out}, unseen)
    if (view.discarded or view.given) and (known := KnownMoves(view)).receiver in held:
        held[known.receiver] = unseen + _with_the_receiver(view, known)
    return {
        seat: [card for card in cards if (seat, places[card][0]) not in shown_out]
        for seat, cards in held.items()
    }


def _with_the_receiver(view: View, known: KnownMoves) -> list[Card]:
    """The cards that this seat handed to another, and has not seen since."""
    # A card like one that was handed over may be that very card, so its twin counts as unseen.
    played = (card for seat, card in plays_in(*view.tricks, view.trick) if seat == known.receiver)
    return [*(known.passed - known.returned - Counter(played)).elements()]
