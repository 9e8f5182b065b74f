"""Hands packed into integers. All the bit work of the engine is here.

Each of the 52 cards has three bits that count its copies. So `hand & cards` is the part of a
hand that lies among some cards, and an empty hand is false.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeAlias, TypeVar

from bideuchre.cards import Card, Rank, Suit

Hand: TypeAlias = int
T = TypeVar("T")

EVERY_CARD = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_ONE_COPY = {card: 1 << 3 * place for place, card in enumerate(EVERY_CARD)}
_ALL_COPIES = {card: 0b111 * one for card, one in _ONE_COPY.items()}
_ONE_OF_EACH = sum(_ONE_COPY.values())


def pack(cards: Iterable[Card]) -> Hand:
    """The hand that holds these cards, of which no more than seven may be alike."""
    return sum(map(_ONE_COPY.__getitem__, cards))


def among(cards: Iterable[Card]) -> Hand:
    """Every copy of these cards, to take the part of a hand that lies among them."""
    return sum(map(_ALL_COPIES.__getitem__, set(cards)))


def unpack(hand: Hand) -> tuple[Card, ...]:
    """The cards of a hand, copies included, in the order of a new deck."""
    return tuple(
        card
        for card in distinct_cards(hand)
        for _ in range((hand & _ALL_COPIES[card]) // _ONE_COPY[card])
    )


def size(hand: Hand) -> int:
    return sum((hand & _ONE_OF_EACH << bit).bit_count() << bit for bit in range(3))


def holds(hand: Hand, card: Card) -> bool:
    return hand & _ALL_COPIES[card] != 0


def without(hands: tuple[Hand, ...], seat: int, card: Card) -> tuple[Hand, ...]:
    """All the hands, after one seat has parted with a card."""
    changed = list(hands)
    changed[seat] -= _ONE_COPY[card]
    return tuple(changed)


def joined(hands: tuple[Hand, ...], seat: int, cards: Iterable[Card]) -> tuple[Hand, ...]:
    """All the hands, after one seat has taken some cards."""
    changed = list(hands)
    changed[seat] += pack(cards)
    return tuple(changed)


def one_for_each_card(make: Callable[[Card], T]) -> Callable[[Hand], tuple[T, ...]]:
    """A fast function from a hand to `make(card)` for each different card in it."""
    made = [(_ALL_COPIES[card], make(card)) for card in EVERY_CARD]
    clubs, diamonds, hearts, spades = (among(Card(rank, suit) for rank in Rank) for suit in Suit)

    # Whole hands seldom recur, but holdings in one suit do: a double deck has 729 of them.
    @lru_cache(maxsize=4096)
    def of_suit(part: Hand) -> tuple[T, ...]:
        return tuple(value for copies, value in made if part & copies)

    def of_hand(hand: Hand) -> tuple[T, ...]:
        return (
            of_suit(hand & clubs)
            + of_suit(hand & diamonds)
            + of_suit(hand & hearts)
            + of_suit(hand & spades)
        )

    return of_hand


distinct_cards = one_for_each_card(lambda card: card)
