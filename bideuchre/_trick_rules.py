"""The rules of a trick, as tables: whose turn it is, what follows suit, and what wins."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from attrs import field, frozen

from bideuchre import _hands
from bideuchre._hands import Hand
from bideuchre._seats import clockwise_from
from bideuchre.cards import Card, Suit, Trump
from bideuchre.variant import Variant


def playable(hand: Hand, suit_led: Hand) -> Hand:
    """Follow the suit led if you can; otherwise play anything."""
    return hand & suit_led or hand


@frozen(eq=False, repr=False)
class Lead:
    """What follows from the suit led."""

    suit: Suit
    following: Hand
    power: Mapping[Card, int]


@cache
def _leads(trump: Trump) -> Mapping[Card, Lead]:
    """For each card, what follows from leading it."""
    suits = {card: trump.suit_of(card) for card in _hands.EVERY_CARD}

    def lead(led: Suit) -> Lead:
        # The best trump wins, else the best card of the suit led.
        def standing(card: Card) -> tuple[bool, bool, int]:
            return suits[card] is trump.suit, suits[card] is led, trump.strength(card)

        power = {card: place for place, card in enumerate(sorted(suits, key=standing))}
        return Lead(led, _hands.among(card for card in suits if suits[card] is led), power)

    by_suit = {suit: lead(suit) for suit in Suit}
    return {card: by_suit[suit] for card, suit in suits.items()}


@frozen(repr=False)
class TrickRules:
    """What all the tricks of a deal share."""

    variant: Variant
    trump: Trump
    sitting_out: tuple[int, ...]
    names: tuple[str, ...]
    leads: Mapping[Card, Lead] = field(eq=False)
    # For each leader: the seats in the order that they play, then None for "complete".
    turns: tuple[tuple[int | None, ...], ...] = field(eq=False)

    def winning(self, leader: int, cards: tuple[Card, ...]) -> int:
        """The seat whose card is best so far."""
        power, best = self.leads[cards[0]].power, cards[0]
        for card in cards:
            if power[card] > power[best]:  # So of equal cards the first played wins.
                best = card
        return self.turns[leader][cards.index(best)]  # type: ignore[return-value]

    def __reduce__(self) -> tuple[Any, ...]:
        return trick_rules, (self.variant, self.trump, self.sitting_out, self.names)


@lru_cache(maxsize=256)
def trick_rules(
    variant: Variant, trump: Trump, sitting_out: tuple[int, ...], names: tuple[str, ...]
) -> TrickRules:
    turns = tuple(
        (*(seat for seat in clockwise_from(variant, leader) if seat not in sitting_out), None)
        for leader in range(variant.players)
    )
    return TrickRules(variant, trump, sitting_out, names, _leads(trump), turns)
