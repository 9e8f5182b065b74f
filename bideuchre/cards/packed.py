"""Hands packed into integers, like the bitboards of a chess engine. All the bit work is here.

Each of the 53 cards has a three-bit field that counts its copies, so `hand - ONE_COPY[card]`
removes a card. The fields start at 3 and not at 0, so that a field's top bit, its `MARK`, is set
exactly when the hand holds the card. A `CardSet` has only marks. So `hand & cards` is the set of
those cards that the hand holds, and is zero if it holds none of them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from bideuchre.cards.card import EVERY_CARD, Card, Rank, Suit

Hand: TypeAlias = int
CardSet: TypeAlias = int  # A hand can also be used as the set of its cards.
T = TypeVar("T")

_SHIFT = {card: 3 * place for place, card in enumerate(EVERY_CARD)}
ONE_COPY = {card: 1 << shift for card, shift in _SHIFT.items()}
MARK = {card: 0b100 * one for card, one in ONE_COPY.items()}
_ONE_OF_EACH = sum(ONE_COPY.values())
EMPTY = 0b011 * _ONE_OF_EACH


def pack(cards: Iterable[Card]) -> Hand:
    """The hand of these cards, of which no more than four may be alike."""
    hand = EMPTY
    for card in cards:
        hand += ONE_COPY[card]
    return hand


def among(cards: Iterable[Card]) -> CardSet:
    """The set of these cards."""
    return sum(map(MARK.__getitem__, set(cards)))


def unpack(hand: Hand) -> tuple[Card, ...]:
    """The cards of a hand, copies included, in the order of a new deck."""
    counts = hand - EMPTY
    cards: tuple[Card, ...] = ()
    for card in distinct_cards(hand):
        cards += (card,) * (counts >> _SHIFT[card] & 0b111)
    return cards


def size(hand: Hand) -> int:
    counts = hand - EMPTY
    return (
        (counts & _ONE_OF_EACH).bit_count()
        + 2 * (counts >> 1 & _ONE_OF_EACH).bit_count()
        + 4 * (counts >> 2 & _ONE_OF_EACH).bit_count()
    )


def comes_from(deck: Hand, hands: Sequence[Hand], cards_left: int) -> bool:
    """Whether the hands can be taken from the deck, to leave this many cards."""
    # Subtracting a copy that is not there borrows from the next card's field, and so leaves too
    # large a count.
    rest = deck - sum(hands) + len(hands) * EMPTY
    if not cards_left:
        return rest == EMPTY
    return rest > EMPTY and size(rest) == cards_left


def holds(cards: CardSet, card: Card) -> bool:
    return cards & MARK[card] != 0


def in_order_of(hand: Hand, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards of a hand: those that were dealt, in the order dealt, and then any received."""
    kept = []
    for card in dealt:
        if holds(hand, card):
            hand -= ONE_COPY[card]
            kept.append(card)
    return (*kept, *unpack(hand))


def one_for_each_card(make: Callable[[Card], T]) -> Callable[[CardSet], tuple[T, ...]]:
    """Build a fast function that maps a card set to a tuple of `make(card)`, in deck order."""
    made = {MARK[card]: make(card) for card in EVERY_CARD}
    # Most decks run from nine to ace, which gives only 64 holdings in each suit. The answers for
    # those are worked out in advance, and a whole hand's answer is four of them joined.
    holdings: dict[CardSet, tuple[T, ...]] = {}
    for suit in (_CLUBS, _DIAMONDS, _HEARTS, _SPADES):
        in_suit: dict[CardSet, tuple[T, ...]] = {0: ()}
        for mark in filter(suit.__and__, made):
            in_suit |= {lower | mark: (*values, made[mark]) for lower, values in in_suit.items()}
        holdings |= in_suit

    def one_by_one(cards: CardSet) -> tuple[T, ...]:
        return tuple([value for mark, value in made.items() if cards & mark])

    def for_each(cards: CardSet) -> tuple[T, ...]:
        if cards in holdings:
            return holdings[cards]
        if cards & _RARE:
            return one_by_one(cards)
        return (
            holdings[cards & _CLUBS]
            + holdings[cards & _DIAMONDS]
            + holdings[cards & _HEARTS]
            + holdings[cards & _SPADES]
        )

    return for_each


_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (
    among(Card(rank, suit) for rank in Rank if rank >= Rank.NINE) for suit in Suit
)
_RARE = among(EVERY_CARD) - _CLUBS - _DIAMONDS - _HEARTS - _SPADES
distinct_cards = one_for_each_card(lambda card: card)
