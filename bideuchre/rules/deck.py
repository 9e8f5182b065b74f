"""`Deck`: shuffling, cutting and dealing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, starmap
from operator import itemgetter
from typing import Any, NamedTuple, overload

from attrs import define

from bideuchre.basics.problems import Code, InvalidDeal, Problem, unreadable
from bideuchre.basics.values import Terse, as_int, is_whole
from bideuchre.basics.words import quote
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.shuffle import read_seed, shuffle
from bideuchre.rules.seats import clockwise_from, left_of, read_seat
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant


class DealtCards(NamedTuple):
    """What `Deck.deal` hands out.

    Attributes:
        hands: The cards of each seat, in the order dealt.
        kitty: The kitty; empty where the variant has none.
    """

    hands: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Deck(Terse, Sequence[Card]):
    """A variant's cards, top first. A new deck runs from the lowest club to the ace of spades.

    Examples:
        >>> hands, kitty = Deck("ontario").shuffled(seed=7).cut(11).deal(dealer=3)
        >>> len(hands), len(hands[0]), kitty
        (4, 8, ())
    """

    _variant: Variant
    _cards: tuple[Card, ...]

    def __init__(self, variant: Variant | str) -> None:
        self._variant = presets.get(variant)
        self._cards = _new_deck(self._variant)

    @property
    def variant(self) -> Variant:
        """The rules that say which cards these are."""
        return self._variant

    def shuffled(self, *, seed: int | str | None = None, deal_number: int = 1) -> Deck:
        """The deck in a new order, which is the same for the same arguments for ever.

        Args:
            seed: `7` and `"7"` are the same seed. With none, the order cannot be foreseen.
            deal_number: A `Game` with this seed shuffles a new deck like this for that deal.
        """
        if not is_whole(deal_number := as_int(deal_number)) or deal_number < 1:
            raise unreadable(f"Deals count from 1, so {quote(deal_number)} is none.", "deal_number")
        return self._stacked(shuffle(self._cards, read_seed(seed), deal_number))

    def cut(self, count: int) -> Deck:
        """The deck with its top `count` cards moved to the bottom."""
        if not is_whole(count := as_int(count)) or not 0 <= count <= len(self):
            message = f"A cut moves 0 to {len(self)} cards of this deck, not {quote(count)}."
            raise InvalidDeal(Problem(Code.WRONG_CARD_COUNT, message, field="count"))
        return self._stacked(self._cards[count:] + self._cards[:count])

    def deal(self, *, dealer: int) -> DealtCards:
        """Deal in packets from the dealer's left, then the kitty. The rest stays out of play."""
        variant = self._variant
        gather, hands, kitty = _dealing(variant, read_seat(variant, dealer, "dealer"))
        return DealtCards(hands(gather(self._cards)), self._cards[kitty])

    def _stacked(self, cards: tuple[Card, ...]) -> Deck:
        deck = object.__new__(Deck)
        deck._variant, deck._cards = self._variant, cards
        return deck

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return (Card.parse(card) if isinstance(card, str) else card) in self._cards

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[index]

    def count(self, value: Card | str) -> int:
        """How many copies of the card the deck holds."""
        return self._cards.count(Card.parse(value))

    def index(self, value: Card | str, start: int = 0, stop: int | None = None) -> int:
        """How far from the top the first copy of the card lies."""
        return self._cards.index(Card.parse(value), start, len(self) if stop is None else stop)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards for {self._variant.name!r}>"


@lru_cache(maxsize=64)
def _new_deck(variant: Variant) -> tuple[Card, ...]:
    return tuple(
        Card(rank, suit) for suit in Suit for rank in variant.ranks for _ in range(variant.copies)
    )


@lru_cache(maxsize=256)
def _dealing(variant: Variant, dealer: int) -> tuple[itemgetter[Any], itemgetter[Any], slice]:
    """How to gather the cards seat by seat, how to split those into hands, and the kitty."""
    places: list[list[int]] = [[] for _ in range(variant.players)]
    top = 0
    for held in range(0, variant.hand_size, variant.packet):
        packet = min(variant.packet, variant.hand_size - held)
        for seat in clockwise_from(variant, left_of(variant, dealer)):
            places[seat] += range(top, top + packet)
            top += packet
    ends = accumulate(map(len, places), initial=0)
    hands = itemgetter(*starmap(slice, pairwise(ends)))
    return itemgetter(*chain(*places)), hands, slice(top, top + variant.kitty_size)
