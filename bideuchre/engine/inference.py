"""What a seat can work out from its view: the unseen cards, the voids, and whether it may claim."""

from __future__ import annotations

from collections import Counter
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

if TYPE_CHECKING:
    from bideuchre.engine.view import View


def placed_cards(view: View) -> Counter[Card]:
    """The cards whose place the seat knows."""
    known, played = KnownMoves(view), (card for _, card in plays_in(*view.tricks, view.trick))
    return Counter((*view.hand, *played, *known.own_face_down)) + _with_the_receiver(view, known)


def unseen_cards(view: View) -> Counter[Card]:
    return Counter(deck_of(view.variant)) - placed_cards(view)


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
    unseen, shown_out, known = unseen_cards(view), voids(view), KnownMoves(view)
    passed, suit_of = _with_the_receiver(view, known), view.trick.trump.suit_of
    return {
        seat: [
            card
            for card in (unseen + passed if seat == known.receiver else unseen).elements()
            if (seat, suit_of(card)) not in shown_out
        ]
        for seat in set(range(view.variant.players)) - {view.seat, *view.sitting_out}
    }


def _with_the_receiver(view: View, known: KnownMoves) -> Counter[Card]:
    """The cards that this seat handed to another, and has not seen since."""
    # A card like one that was handed over may be that very card, so its twin counts as unseen.
    played = (card for seat, card in plays_in(*view.tricks, view.trick) if seat == known.receiver)
    return known.passed - known.returned - Counter(played)
