"""The rules of a trick, as tables: whose turn it is, what follows suit, and what wins."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from attrs import field, frozen

from bideuchre.cards import packed
from bideuchre.cards.card import EVERY_CARD, Card, Suit
from bideuchre.cards.packed import CardSet
from bideuchre.cards.trump import Trump
from bideuchre.rules.seats import turns_of_trick
from bideuchre.variant.variant import Variant


def playable(hand: CardSet, suit_led: CardSet) -> CardSet:
    """Follow the suit led if you can; otherwise play anything."""
    return hand & suit_led or hand


@frozen(eq=False, repr=False)
class ToBeat:
    """The best card of a trick so far, as the next player meets it."""

    suit_led: Suit | None
    following: CardSet
    beaten_by: Mapping[Card, ToBeat]


@cache
def nothing_led(trump: Trump) -> ToBeat:
    """Where each trick starts. Any card beats it, and leads its suit."""

    def best_first(suit: Suit | None) -> list[Card]:
        cards = (card for card in EVERY_CARD if trump.suit_of(card) is suit)
        return sorted(cards, key=trump.strength, reverse=True)

    leads: dict[Card, ToBeat] = {}
    for led in Suit:
        suit, better = best_first(led), dict[Card, ToBeat]()
        following = packed.among(suit)
        # The best trump wins, else the best card of the suit led. No card beats its own copy,
        # so of equal cards the first played wins.
        for card in dict.fromkeys(best_first(trump.suit) + suit):
            better[card] = ToBeat(led, following, better.copy())
        leads |= {card: better[card] for card in suit}
    return ToBeat(None, 0, leads)


@frozen(repr=False)
class TrickRules:
    """What all the tricks of a deal share."""

    variant: Variant
    trump: Trump
    sitting_out: tuple[int, ...]
    names: tuple[str, ...]
    leads: Mapping[Card, ToBeat] = field(eq=False)
    turns: tuple[tuple[int, ...], ...] = field(eq=False)  # For each leader, the seats in order.

    def winning(self, leader: int, cards: tuple[Card, ...]) -> int:
        """The seat whose card is best so far."""
        best = cards[0]
        beaten_by = self.leads[best].beaten_by
        for card in cards:
            if card in beaten_by:
                best, beaten_by = card, beaten_by[card].beaten_by
        return self.turns[leader][cards.index(best)]

    def __reduce__(self) -> tuple[Any, ...]:
        return trick_rules, (self.variant, self.trump, self.sitting_out, self.names)


@lru_cache(maxsize=256)
def trick_rules(
    variant: Variant, trump: Trump, sitting_out: tuple[int, ...], names: tuple[str, ...]
) -> TrickRules:
    turns = turns_of_trick(variant, sitting_out)
    return TrickRules(variant, trump, sitting_out, names, nothing_led(trump).beaten_by, turns)
