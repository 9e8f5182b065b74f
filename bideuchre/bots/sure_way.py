"""Finding a card that takes every trick that is left, wherever the unseen cards lie."""

from collections.abc import Iterable

from bideuchre.cards.card import Card
from bideuchre.cards.trump import places_under
from bideuchre.engine.inference import possible_holdings
from bideuchre.engine.view import View
from bideuchre.play.trick import Trick, cards_that_would_win
from bideuchre.rulings.early_ends import takes_the_rest


def sure_card(view: View, cards: Iterable[Card]) -> Card | None:
    """The first of the cards that is sure to win this trick, and leave a hand that could claim."""
    trick = view.trick
    assert trick
    winners = cards_that_would_win(trick, cards)
    holdings = possible_holdings(view) if winners else {}
    for card in winners:
        rest = list(view.hand)
        rest.remove(card)
        if all(_is_safe_from(seat, held, trick, card, rest) for seat, held in holdings.items()):
            return card
    return None


def _is_safe_from(seat: int, held: list[Card], trick: Trick, card: Card, rest: list[Card]) -> bool:
    """Whether the seat can take no trick, with any hand that is drawn from `held`."""
    if seat not in dict(trick.plays):
        place = places_under(trick.trump)
        (led, _), (suit, strength) = place[(*trick.cards, card)[0]], place[card]
        for other_suit, other_strength in map(place.__getitem__, held):
            if other_strength > strength if other_suit is suit else other_suit is trick.trump.suit:
                return False
        # If it has the suit it must follow, and it is most dangerous if it plays its lowest.
        if following := [each for each in held if place[each][0] is led]:
            held = held.copy()
            held.remove(min(following, key=place.__getitem__))
    return takes_the_rest(trick.trump, rest, held)
