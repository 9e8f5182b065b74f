"""`Trump`, and how it orders the cards: the joker, the bowers, high and low."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum, StrEnum, auto
from functools import cache
from typing import TypeAlias

from bideuchre.basics.values import LenientEnumType
from bideuchre.cards.card import (
    SUITED_CARDS,
    Card,
    CardLike,
    Cards,
    CardsLike,
    Rank,
    Suit,
    parse_cards,
)
from bideuchre.cards.text import read_trump, unreadable_trump
from bideuchre.problems import Code, InvalidDeal, Problem

TrumpLike: TypeAlias = str | Enum


class Trump(StrEnum, metaclass=LenientEnumType):
    """The trump of a deal: a suit, or no trump with either high or low cards winning.

    Examples:
        >>> Trump.parse("NT↓")
        <Trump.LOW: 'low'>
        >>> Trump.HEARTS.suit_of("JD")
        <Suit.HEARTS: 'hearts'>
    """

    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()
    HIGH = auto()
    LOW = auto()

    @classmethod
    def parse(cls, text: TrumpLike) -> Trump:
        """Read a trump, in any form that people type.

        Args:
            text: Text such as "hearts", "♥", "no trump" or "low". A member of your own enum is
                read by its name, as it is in a card.

        Raises:
            ParseError: The text names no trump.
        """
        return cls(text)  # type: ignore[arg-type]

    @property
    def suit(self) -> Suit | None:
        """The trump suit; None for high and low."""
        return _TRUMP_SUITS.get(self)

    def suit_of(self, card: CardLike) -> Suit:
        """The suit that the card plays as: the left bower and the joker are of the trump suit.

        Args:
            card: A card, or its text.

        Raises:
            InvalidDeal: The card is the joker, and there is no trump suit.
        """
        return _place(self, card)[0]

    def strength(self, card: CardLike) -> int:
        """The card's strength within the suit that it plays as. Higher is better.

        Only the order of these numbers has a meaning, and only within one suit.

        Args:
            card: A card, or its text.

        Raises:
            InvalidDeal: The card is the joker, and there is no trump suit.
        """
        return _place(self, card)[1]

    @classmethod
    def _missing_(cls, value: object) -> Trump:
        if isinstance(value, str) and (name := read_trump(value)):
            return cls(name)
        raise unreadable_trump(value)


_TRUMP_SUITS = {Trump[suit.name]: suit for suit in Suit}


def _place(trump: Trump, card: CardLike) -> tuple[Suit, int]:
    if place := places_under(trump).get(Card.parse(card)):
        return place
    message = f"The joker is the best trump, so it has no place in {trump}, which has no trumps."
    raise InvalidDeal(Problem(Code.TRUMP_NOT_ALLOWED, message, cards=(Card.JOKER,), found=trump))


@cache
def places_under(trump: Trump) -> Mapping[Card, tuple[Suit, int]]:
    """The suit and the strength of every card that can be played under a trump."""
    direction = -1 if trump is Trump.LOW else 1
    places = {card: (card.suit, direction * card.rank) for card in SUITED_CARDS}
    if suit := trump.suit:
        same_colour = next(s for s in Suit if s is not suit and s.is_red == suit.is_red)
        places[Card(Rank.JACK, same_colour)] = (suit, Rank.ACE + 1)
        places[Card(Rank.JACK, suit)] = (suit, Rank.ACE + 2)
        places[Card.JOKER] = (suit, Rank.ACE + 3)
    return places


def sort_cards(cards: CardsLike, trump: TrumpLike | None = None) -> tuple[Card, ...]:
    """The cards as a player fans them: trumps first, colours alternating, best card first.

    With no trump named yet, the cards are in the order of high. The joker always comes first.

    Args:
        cards: The cards, or their text.
        trump: The trump, if it is known.

    Raises:
        ParseError: A card or the trump cannot be read.

    Examples:
        >>> print(*sort_cards("AS 9H JD AH JH 9D", "hearts"))
        JH JD AH 9H 9D AS
    """
    trump = None if trump is None else Trump.parse(trump)
    return fanned(parse_cards(cards), trump)


def fanned(cards: Iterable[Card], trump: Trump | None) -> tuple[Card, ...]:
    """`sort_cards`, for arguments that need no parsing."""
    return Cards(sorted(cards, key=_fan(trump or Trump.HIGH).__getitem__))


@cache
def _fan(trump: Trump) -> Mapping[Card, tuple[int, int]]:
    suits = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]
    first = suits.index(trump.suit or Suit.SPADES)
    return {Card.JOKER: (-1, 0)} | {
        card: ((suits.index(suit) - first) % len(suits), -strength)
        for card, (suit, strength) in places_under(trump).items()
    }
