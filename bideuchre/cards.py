"""Cards, suits, ranks and trumps, and how a trump orders the cards."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum, auto
from functools import cache
from typing import Any, Self, TypeAlias

from attrs import frozen

from bideuchre import _card_text
from bideuchre.basics.problems import unreadable
from bideuchre.basics.values import Terse
from bideuchre.basics.words import counted, fold, quote

__all__ = ["Card", "CardsLike", "Rank", "Suit", "Trump", "parse_cards", "sort_cards"]


class Suit(StrEnum):
    """A suit. `Suit("♥")`, `Suit("H")` and `Suit("heart")` are all `Suit.HEARTS`."""

    CLUBS = auto()
    DIAMONDS = auto()
    HEARTS = auto()
    SPADES = auto()

    @property
    def sign(self) -> str:
        """♣, ♦, ♥ or ♠."""
        return _SIGNS[self]

    @property
    def is_red(self) -> bool:
        """Whether the suit is diamonds or hearts."""
        return self in (Suit.DIAMONDS, Suit.HEARTS)

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if isinstance(value, str) and (suit := _card_text.SUIT_WORDS.get(fold(value))):
            return cls(suit)
        raise unreadable(f"{quote(value)} is not a suit: clubs, diamonds, hearts or spades.")


_SIGNS = dict(zip(Suit, "♣♦♥♠", strict=True))


class Rank(IntEnum):
    """A rank, with the ace high. Wherever one is taken, so is its text: "J" or "jack"."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    def __str__(self) -> str:
        return _card_text.RANKS[self - Rank.TWO]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if isinstance(value, str) and (symbol := _card_text.RANK_WORDS.get(fold(value))):
            return cls(Rank.TWO + _card_text.RANKS.index(symbol))
        raise unreadable(f"{quote(value)} is not a rank: 2 to 10, J, Q, K or A.")


@frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Card(Terse):
    """A playing card. Copies of a card are equal in every way, and a card never equals text.

    Attributes:
        rank: Its rank.
        suit: Its suit as printed. Ask `Trump.suit_of` for the suit that it plays as.

    Examples:
        >>> Card.parse("ten of hearts")
        Card('10', 'H')
        >>> str(Card("J", "diamonds"))
        'JD'
    """

    rank: Rank
    suit: Suit

    def __new__(cls, rank: Rank | str, suit: Suit | str) -> Card:
        # There are only 52 instances, so comparing and hashing them costs next to nothing.
        return _BY_FACE[Rank(rank), Suit(suit)]  # type: ignore[arg-type]

    @classmethod
    def parse(cls, text: Card | str) -> Card:
        """Read one card, in any form that people type.

        Raises:
            ParseError: The text is not exactly one card.
        """
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            raise unreadable(f'{quote(text)} is not a card. Give a Card, or text such as "JS".')
        cards = parse_cards(text)
        if len(cards) != 1:
            raise unreadable(f"{quote(text)} is {counted(len(cards), 'card')}, not one.")
        return cards[0]

    def __str__(self) -> str:
        return _SPELLING[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card({str(self)[:-1]!r}, {str(self)[-1]!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank, self.suit)


def _print_card(rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    card.__attrs_init__(rank, suit)
    return card


_BY_FACE = {(rank, suit): _print_card(rank, suit) for suit in Suit for rank in Rank}
EVERY_CARD = tuple(_BY_FACE.values())
_SPELLING = {card: f"{card.rank}{card.suit[0].upper()}" for card in EVERY_CARD}
_BY_SPELLING = {text: card for card, text in _SPELLING.items()}

CardsLike: TypeAlias = str | Iterable[Card | str]
"""Cards as any function takes them: one text, or a list of cards and texts."""


class Trump(StrEnum):
    """What a maker names: a suit, or no trump with the cards running high or low.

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
    def parse(cls, text: str) -> Trump:
        """Read a trump, in any form that people type.

        Raises:
            ParseError: The text names no trump.
        """
        if isinstance(text, str) and (name := _card_text.read_trump(text)):
            return cls(name)
        raise _card_text.unreadable_trump(text)

    @property
    def suit(self) -> Suit | None:
        """The trump suit; None for high and low."""
        return None if self in (Trump.HIGH, Trump.LOW) else Suit(self.value)

    def suit_of(self, card: Card | str) -> Suit:
        """The suit that the card plays as: the left bower belongs to the trump suit."""
        return _standing(self)[Card.parse(card)][0]

    def strength(self, card: Card | str) -> int:
        """The card's place in the suit that it plays as. Higher is better; compare only these."""
        return _standing(self)[Card.parse(card)][1]

    @classmethod
    def _missing_(cls, value: object) -> Trump:
        return cls.parse(value)  # type: ignore[arg-type]


@cache
def _standing(trump: Trump) -> Mapping[Card, tuple[Suit, int]]:
    """The suit and the strength of every card under a trump."""
    direction = -1 if trump is Trump.LOW else 1
    standing = {card: (card.suit, direction * card.rank) for card in EVERY_CARD}
    if suit := trump.suit:
        same_colour = next(s for s in Suit if s is not suit and s.is_red == suit.is_red)
        standing[Card(Rank.JACK, same_colour)] = (suit, Rank.ACE + 1)
        standing[Card(Rank.JACK, suit)] = (suit, Rank.ACE + 2)
    return standing


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Read cards from text in any form that people type, or from a list of cards and texts.

    Raises:
        ParseError: Something in it is not a card.

    Examples:
        >>> print(*parse_cards("9s, 10s: 9d10d"))
        9S 10S 9D 10D
        >>> print(*parse_cards("♠ A K ♥ J J"))
        AS KS JH JH
    """
    if isinstance(cards, str):
        spellings = cards.split()
        if not all(map(_BY_SPELLING.__contains__, spellings)):
            spellings = _card_text.read_cards(cards)
        return tuple(map(_BY_SPELLING.__getitem__, spellings))
    if type(cards) is tuple and set(map(type, cards)) <= {Card}:
        return cards
    if not isinstance(cards, Iterable) or isinstance(cards, bytes | Mapping):
        raise unreadable(f'{quote(cards)} is not cards. Give a list, or text such as "JS AS".')
    return tuple(map(Card.parse, cards))


def sort_cards(cards: CardsLike, trump: Trump | str | None = None) -> tuple[Card, ...]:
    """The cards as a player fans them: trumps first, colours alternating, best card first.

    With no trump named yet, the cards are in the order of high.

    Examples:
        >>> print(*sort_cards("AS 9H JD AH JH 9D", "hearts"))
        JH JD AH 9H 9D AS
    """
    order = _fan(Trump.HIGH if trump is None else Trump(trump))
    return tuple(sorted(parse_cards(cards), key=order.__getitem__))


@cache
def _fan(trump: Trump) -> Mapping[Card, tuple[int, int]]:
    suits = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]
    first = suits.index(trump.suit or Suit.SPADES)
    return {
        card: ((suits.index(suit) - first) % len(suits), -strength)
        for card, (suit, strength) in _standing(trump).items()
    }
