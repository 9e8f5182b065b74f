"""Hands packed into integers. All the bit work of the engine is here.

Each of the 52 cards has three bits that count its copies. So `hand & cards` is the part of a
hand that lies among some cards, `hand - ONE_COPY[card]` parts with a card, and an empty hand
is false.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias, TypeVar

from bideuchre.cards import EVERY_CARD, Card, Rank, Suit

Hand: TypeAlias = int
T = TypeVar("T")

ONE_COPY = {card: 1 << 3 * place for place, card in enumerate(EVERY_CARD)}
ALL_COPIES = {card: 0b111 * one for card, one in ONE_COPY.items()}
_ONE_OF_EACH = sum(ONE_COPY.values())


def pack(cards: Iterable[Card]) -> Hand:
    """The hand that holds these cards, of which no more than seven may be alike."""
    hand = 0
    for card in cards:
        hand += ONE_COPY[card]
    return hand


def among(cards: Iterable[Card]) -> Hand:
    """Every copy of these cards, to take the part of a hand that lies among them."""
    return sum(map(ALL_COPIES.__getitem__, set(cards)))


def unpack(hand: Hand) -> tuple[Card, ...]:
    """The cards of a hand, copies included, in the order of a new deck."""
    return tuple(
        card
        for card in distinct_cards(hand)
        for _ in range((hand & ALL_COPIES[card]) // ONE_COPY[card])
    )


def size(hand: Hand) -> int:
    return sum((hand & _ONE_OF_EACH << bit).bit_count() << bit for bit in range(3))


def comes_from(deck: Hand, hands: Iterable[Hand], cards_left: int) -> bool:
    """Whether the hands can be taken from the deck, to leave this many cards."""
    # Taking a copy that is not there borrows from the next card's bits, which swells the count.
    rest = deck - sum(hands)
    return rest == cards_left == 0 or (rest > 0 and size(rest) == cards_left)


def holds(hand: Hand, card: Card) -> bool:
    return hand & ALL_COPIES[card] != 0


def in_order_of(hand: Hand, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
    """The cards of a hand: first those that are left of the cards dealt, in that order."""
    kept = []
    for card in dealt:
        if holds(hand, card):
            hand -= ONE_COPY[card]
            kept.append(card)
    return (*kept, *unpack(hand))


def one_for_each_card(make: Callable[[Card], T]) -> Callable[[Hand], tuple[T, ...]]:
    """A quick function from a hand to `make(card)` for each different card, in a deck's order."""
    made = [(ALL_COPIES[card], make(card)) for card in EVERY_CARD]
    # Whole hands seldom recur, but holdings in one suit do, so those are remembered.
    known: dict[Hand, tuple[T, ...]] = {}

    def of_hand(hand: Hand) -> tuple[T, ...]:
        try:
            return known.get(hand) or (
                known[hand & _CLUBS]
                + known[hand & _DIAMONDS]
                + known[hand & _HEARTS]
                + known[hand & _SPADES]
            )
        except KeyError as unknown:
            (part,) = unknown.args
        if len(known) >= _MOST_HOLDINGS:
            known.clear()
        known[part] = tuple(value for copies, value in made if part & copies)
        return of_hand(hand)

    return of_hand


_MOST_HOLDINGS = 8192  # A double deck of nines to aces has 2,916.
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = (among(Card(rank, suit) for rank in Rank) for suit in Suit)
distinct_cards = one_for_each_card(lambda card: card)
