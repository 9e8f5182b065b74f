"""Cards, suits and ranks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from enum import Enum, IntEnum, StrEnum, auto
from functools import lru_cache
from typing import Any, ClassVar, NoReturn, Self, SupportsIndex, TypeAlias

from attrs import frozen

from bideuchre.basics.mixins import FormatsAsText, NoSubclasses, PrettyPrintsAsRepr, SvgDisplay
from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import LenientEnumType, as_sequence, construct_unchecked
from bideuchre.basics.words import counted, fold, quote
from bideuchre.cards.foreign import HasRankAndSuit, HasValueAndSuit, face_of
from bideuchre.cards.text import JOKER, RANK_WORDS, RANKS, SUIT_WORDS, read_by_suit, read_cards
from bideuchre.problems import ParseError, unreadable


class Suit(StrEnum, metaclass=LenientEnumType):
    """A suit. You can give one by its name, its initial or its sign.

    Examples:
        >>> Suit("♥") is Suit("H") is Suit("heart") is Suit.HEARTS
        True
    """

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
        if isinstance(value, str) and (suit := SUIT_WORDS.get(fold(value))):
            return cls(suit)
        raise unreadable(f"{quote(value)} is not a suit: clubs, diamonds, hearts or spades.")


_SIGNS = dict(zip(Suit, "♣♦♥♠", strict=True))


class Rank(IntEnum, metaclass=LenientEnumType):
    """A rank, with the ace high. Wherever a rank is accepted, you can pass its text.

    Examples:
        >>> Rank("J") is Rank("jack") is Rank.JACK
        True
    """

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
        return RANKS[self - Rank.TWO]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def _missing_(cls, value: object) -> Self:
        if isinstance(value, str) and (symbol := RANK_WORDS.get(fold(value))):
            return cls(Rank.TWO + RANKS.index(symbol))
        raise unreadable(f"{quote(value)} is not a rank: 2 to 10, J, Q, K or A.")


@frozen(init=False, eq=False, repr=False, getstate_setstate=False)
class Card(NoSubclasses, PrettyPrintsAsRepr, FormatsAsText, SvgDisplay, PydanticType):
    """A playing card. Copies of a card are equal in every way, and a card never equals text.

    Attributes:
        rank: Its rank.
        suit: Its suit as printed. Ask `Trump.suit_of` for the suit that it plays as.
        JOKER: The joker. It has no rank or suit, so asking for one raises AttributeError.

    Raises:
        ParseError: The rank or the suit is not one.

    Examples:
        >>> Card.parse("ten of hearts")
        Card('10', 'H')
        >>> str(Card("J", "diamonds"))
        'JD'
    """

    rank: Rank
    suit: Suit
    JOKER: ClassVar[Card]

    def __new__(cls, rank: str | Enum, suit: str | Enum) -> Card:
        # There are only 53 instances, so comparing and hashing them costs next to nothing.
        return _BY_FACE[Rank(rank), Suit(suit)]  # type: ignore[arg-type]

    @classmethod
    def parse(cls, text: CardLike) -> Card:
        """Read one card, in any form that people type or that programs keep.

        Args:
            text: Text such as "JS", "J♠" or "jack of spades". Or your own card: a mapping or an
                object with a `rank` or a `value`, and a `suit`. Each may be text, or a member of
                your enum, which is read by its name. A rank may also be a number from 2 to 10.
                The rank "joker" needs no suit. A `Card` is returned as it is.

        Raises:
            ParseError: It is not exactly one card.

        Examples:
            >>> Card.parse({"rank": 9, "suit": "hearts"})
            Card('9', 'H')
        """
        if isinstance(text, Card):
            return text
        if not isinstance(text, str):
            face = face_of(text)
            return Card(*face) if face else Card.JOKER
        cards = parse_cards(text)
        if len(cards) != 1:
            raise unreadable(f"{quote(text)} is {counted(len(cards), 'card')}, not one.")
        return cards[0]

    @property
    def is_joker(self) -> bool:
        """Whether this is `Card.JOKER`."""
        return self is Card.JOKER

    @classmethod
    def _from_json_data(cls, data: Any) -> Card:
        return Card.parse(data)

    def __str__(self) -> str:
        return _SPELLING[self]

    def __repr__(self) -> str:
        return f"Card({str(self)[:-1]!r}, {str(self)[-1]!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank, self.suit)


class _Joker(Card):
    __slots__ = ()
    # So that `attrs.asdict` asks for no rank.
    __attrs_attrs__ = ()  # type: ignore[assignment]

    def _missing(self) -> NoReturn:
        raise AttributeError(
            "The joker has no rank or suit. Test is_joker first, or ask Trump.suit_of for the suit "
            "that a card plays as."
        )

    rank = suit = property(_missing)

    def __repr__(self) -> str:
        return "Card.JOKER"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card.parse, (JOKER,)


Card.JOKER = object.__new__(_Joker)
_BY_FACE = {(rank, suit): construct_unchecked(Card, rank, suit) for suit in Suit for rank in Rank}
SUITED_CARDS = tuple(_BY_FACE.values())
EVERY_CARD = (*SUITED_CARDS, Card.JOKER)
_SPELLING = {card: f"{card.rank}{card.suit[0].upper()}" for card in SUITED_CARDS}
_SPELLING[Card.JOKER] = JOKER
_BY_SPELLING = {text: card for card, text in _SPELLING.items()}

CardLike: TypeAlias = Card | str | Mapping[str, object] | HasRankAndSuit | HasValueAndSuit
CardsLike: TypeAlias = str | Iterable[CardLike]
"""An argument for several cards: one string, or a list of anything that `Card.parse` reads."""


class Cards(tuple[Card, ...]):
    """A tuple in which you can look for a card in any form that `Card.parse` reads."""

    __slots__ = ()

    def __contains__(self, card: Any) -> bool:
        is_a_card = isinstance(card, Card | str | Mapping) or any(
            hasattr(card, part) for part in ("rank", "suit")
        )
        return is_a_card and tuple.__contains__(self, Card.parse(card))

    def count(self, card: CardLike, /) -> int:
        return super().count(Card.parse(card))

    def index(self, card: CardLike, /, *limits: SupportsIndex) -> int:
        return super().index(Card.parse(card), *limits)


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """Read cards from text in any form that people type, or from a list of cards and texts.

    Args:
        cards: One text with all the cards, or a list in which each item is one card.

    Raises:
        ParseError: Something in it is not a card.

    Examples:
        >>> print(*parse_cards("9s, 10s: 9d10d"))
        9S 10S 9D 10D
        >>> print(*parse_cards("♠ A K ♥ J J"))
        AS KS JH JH
        >>> print(*parse_cards("AQ9h KJs"))
        AH QH 9H KS JS
    """
    if isinstance(cards, str):
        return Cards(_parse_hand(cards))
    if isinstance(cards, tuple) and set(map(type, cards)) <= {Card}:
        return Cards(cards)
    listed = as_sequence(list(cards) if isinstance(cards, Set) else cards)
    if listed is None:
        raise unreadable(f'{quote(cards)} is not cards. Give a list, or text such as "JS AS".')
    return Cards(map(Card.parse, listed))


def parse_plain_cards(text: str) -> tuple[Card, ...]:
    """Like `parse_cards`, but without the looser forms, which could be a player's name."""
    spellings = text.split()
    if not all(map(_BY_SPELLING.__contains__, spellings)):
        spellings = read_cards(text)
    return tuple(map(_BY_SPELLING.__getitem__, spellings))


def _parse_hand(text: str) -> tuple[Card, ...]:
    try:
        return parse_plain_cards(text)
    except ParseError:
        if re.search(r"[^.\s]\s*\.\s*$", text):  # It ends in one full stop.
            with suppress(ParseError):
                return _parse_hand(text.rstrip()[:-1])
        if (spellings := read_by_suit(text)) is None:
            raise
        return tuple(map(_BY_SPELLING.__getitem__, spellings))


@lru_cache(maxsize=64)
def new_deck(ranks: tuple[Rank, ...], copies: int, jokers: int) -> tuple[Card, ...]:
    """An unshuffled deck: clubs, diamonds, hearts and spades from low to high, then any joker."""
    suited = (Card(rank, suit) for suit in Suit for rank in ranks for _ in range(copies))
    return (*suited, *[Card.JOKER] * jokers)
