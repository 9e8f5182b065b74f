"""Hands packed into integers. All the bit work of the engine is here.

Each of the 52 cards has three bits that count its copies, so `hand - ONE_COPY[card]` parts with
a card. A count starts at 3, so its top bit marks that the card is held. A set of cards is those
marks alone: `hand & cards` is the set of them that the hand holds, and is false if it has none.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from bideuchre.cards.card import EVERY_CARD, Card, Rank, Suit

Hand: TypeAlias = int
CardSet: TypeAlias = int  # Where one is taken, a hand will do too.
T = TypeVar("T")

ONE_COPY = {card: 1 << 3 * place for place, card in enumerate(EVERY_CARD)}
MARK = {card: 0b100 * one for card, one in ONE_COPY.items()}
_ONE_OF_EACH = sum(ONE_COPY.values())
_EMPTY = 0b011 * _ONE_OF_EACH


def pack(cards: Iterable[Card], hand: Hand = _EMPTY) -> Hand:
    """The hand with these cards added, of which no more than four may be alike."""
    for card in cards:
        hand += ONE_COPY[card]
    return hand


def among(cards: Iterable[Card]) -> CardSet:
    return sum(map(MARK.__getitem__, set(cards)))


def unpack(hand: Hand) -> tuple[Card, ...]:
    """The cards of a hand, copies included, in the order of a new deck."""
    counts = hand - _EMPTY
    return tuple(
        card for card in distinct_cards(hand) for _ in range(counts // ONE_COPY[card] & 0b111)
    )


def size(hand: Hand) -> int:
    counts = hand - _EMPTY
    return sum((counts & _ONE_OF_EACH << bit).bit_count() << bit for bit in range(3))


def comes_from(deck: Hand, hands: Sequence[Hand], cards_left: int) -> bool:
    """Whether the hands can be taken from the deck, to leave this many cards."""
    # Taking a copy that is not there borrows from the next card's bits, which swells the count.
    rest = deck - sum(hands) + len(hands) * _EMPTY
    if not cards_left:
        return rest == _EMPTY
    return rest > _EMPTY and size(rest) == cards_left


def holds(cards: CardSet, card: Card) -> bool:
    return cards & MARK[card] != 0


def in_order_of(hand: Hand, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards of a hand: first those that are left of the cards dealt, in that order."""
    kept = []
    for card in dealt:
        if holds(hand, card):
            hand -= ONE_COPY[card]
            kept.append(card)
    return (*kept, *unpack(hand))


def one_for_each_card(make: Callable[[Card], T]) -> Callable[[CardSet], tuple[T, ...]]:
    """A quick function from a set to `make(card)` for each of its cards, in a deck's order."""
    made = [(MARK[card], make(card)) for card in EVERY_CARD]
    # Whole hands seldom recur, but holdings in one suit do, so those are remembered.
    known: dict[CardSet, tuple[T, ...]] = {}

    def for_each(cards: CardSet) -> tuple[T, ...]:
        try:
            return known.get(cards) or (
                known[cards & _CLUBS]
                + known[cards & _DIAMONDS]
                + known[cards & _HEARTS]
                + known[cards & _SPADES]
            )
        except KeyError as unknown:
            (holding,) = unknown.args
        if len(known) >= _MOST_HOLDINGS:
            known.clear()
        known[holding] = tuple(value for mark, value in made if holding & mark)
        return for_each(cards)

    return for_each


_MOST_HOLDINGS = 8192  # A deck of nines to aces has 253.
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (among(Card(rank, suit) for rank in Rank) for suit in Suit)
distinct_cards = one_for_each_card(lambda card: card)
