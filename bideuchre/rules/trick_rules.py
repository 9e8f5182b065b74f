"""The rules of a trick: whose turn it is, what follows suit, and what wins."""

from functools import cache, partial
from typing import Any

from bideuchre.basics.messages import Message
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.packed import CardSet, Hand
from bideuchre.cards.trump import Trump, places_under
from bideuchre.rules.seats import turns_of_trick
from bideuchre.variant.variant import Variant


def follows_suit(hand: CardSet, suit_led: CardSet) -> CardSet:
    """Follow the suit led if you can; otherwise play anything."""
    return hand & suit_led or hand


def power(trump: Trump, led: Suit, card: Card) -> tuple[bool, bool, int]:
    """The best trump wins, or else the best card of the suit led."""
    suit = trump.suit_of(card)
    return suit is trump.suit, suit is led, trump.strength(card)


@cache
def _by_card_led(trump: Trump) -> tuple[dict[Card, CardSet], dict[Card, dict[Card, int]]]:
    """For each card that may be led: the cards that follow suit, and every card's place."""
    following, places = {}, {}
    for led in Suit:
        suit = [card for card in places_under(trump) if trump.suit_of(card) is led]
        worst_first = sorted(places_under(trump), key=partial(power, trump, led))
        place_of = {card: place for place, card in enumerate(worst_first)}
        for card in suit:
            following[card], places[card] = packed.among(suit), place_of
    return following, places


class TrickRules:
    """What all the tricks of a deal share. Get one from `trick.trick_rules`.

    This class has the ordinary rules. `HouseTrickRules` adds the house rules.
    """

    narrows_cards = False  # Whether `playable` can allow less than following suit does.

    def __init__(
        self, variant: Variant, trump: Trump, sitting_out: tuple[int, ...], names: tuple[str, ...]
    ) -> None:
        self._key = (variant, trump, sitting_out, names)
        self.variant, self.trump, self.sitting_out, self.names = self._key
        self.turns = turns_of_trick(variant, sitting_out)
        self.trick_size = variant.players - len(sitting_out)
        self.following, self._places = _by_card_led(trump)

    def playable(self, seat: int, played: tuple[Card, ...], hand: Hand) -> CardSet:
        """The cards of the hand that the seat may add to those played."""
        return follows_suit(hand, self.following[played[0]]) if played else hand

    def house_objection(
        self, seat: int, played: tuple[Card, ...], hand: Hand, card: Card
    ) -> Message | None:
        """Why a house rule forbids a card that following suit would allow."""
        return None

    def winner(self, leader: int, cards: tuple[Card, ...]) -> int:
        """The seat whose card is best so far. Of equal cards the first played wins."""
        best = cards[0]
        place = self._places[best]
        for card in cards:
            if place[card] > place[best]:
                best = card
        return self.turns[leader][cards.index(best)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrickRules) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return TrickRules, self._key
