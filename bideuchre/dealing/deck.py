"""`Deck`: shuffling, cutting and dealing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, final, overload

from attrs import define

from bideuchre import presets
from bideuchre.basics.mixins import NoSubclasses, PrettyPrintsAsRepr
from bideuchre.basics.values import as_int, construct_unchecked, is_whole
from bideuchre.basics.words import quote
from bideuchre.cards.card import Card, CardLike, Cards, CardsLike
from bideuchre.cards.shuffle import read_seed, shuffle
from bideuchre.dealing.dealt import DealtCards, read_deck
from bideuchre.moves.seats import clockwise_from, left_of, read_seat
from bideuchre.problems import Code, InvalidDeal, Problem, unreadable
from bideuchre.variant.facts import deck_of
from bideuchre.variant.variant import Variant


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Deck(NoSubclasses, PrettyPrintsAsRepr, Sequence[Card]):
    """A variant's cards, top first.

    Args:
        variant: The rules, or a preset's name.
        cards: The cards in your own order, top first. Without them, the deck runs from the lowest
            club to the ace of spades, and then any joker.

    Raises:
        InvalidVariant: There is no such preset.
        InvalidDeal: The cards are not exactly this variant's deck.

    Examples:
        >>> hands, kitty = Deck("ontario").shuffled(seed=7).cut(11).deal(dealer=3)
        >>> len(hands), len(hands[0]), kitty
        (4, 8, ())
    """

    _variant: Variant
    _cards: tuple[Card, ...]

    def __init__(self, variant: Variant | str, cards: CardsLike | None = None) -> None:
        self._variant = presets.get(variant)
        self._cards = deck_of(self._variant) if cards is None else read_deck(self._variant, cards)

    @property
    def variant(self) -> Variant:
        """The rules that say which cards these are."""
        return self._variant

    def shuffled(self, *, seed: int | str | None = None, deal_number: int = 1) -> Deck:
        """The deck in a new order, which is the same for the same arguments for ever.

        Args:
            seed: `7` and `"7"` are the same seed. With none, the order cannot be foreseen.
            deal_number: A `Game` with this seed shuffles a new deck like this for that deal.

        Raises:
            ParseError: The seed is neither an integer nor text, or the number is below 1.
        """
        if not is_whole(deal_number := as_int(deal_number)) or deal_number < 1:
            raise unreadable(f"Deals count from 1, so {quote(deal_number)} is none.", "deal_number")
        return construct_unchecked(
            Deck, self._variant, shuffle(self._cards, read_seed(seed), deal_number)
        )

    def cut(self, count: int) -> Deck:
        """The deck after a cut.

        Args:
            count: How many cards to move from the top to the bottom.

        Raises:
            InvalidDeal: The deck does not have that many.
        """
        if not is_whole(count := as_int(count)) or not 0 <= count <= len(self):
            message = f"A cut moves 0 to {len(self)} cards of this deck, not {quote(count)}."
            raise InvalidDeal(Problem(Code.WRONG_CARD_COUNT, message, field="count"))
        return construct_unchecked(Deck, self._variant, self._cards[count:] + self._cards[:count])

    def deal(self, *, dealer: int) -> DealtCards:
        """Deal in packets from the dealer's left, then the kitty. The rest stays out of play.

        Args:
            dealer: The dealer's seat.

        Raises:
            InvalidDeal: There is no such seat.
        """
        return deal_out(self._variant, self._cards, read_seat(self._variant, dealer, "dealer"))

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: Any) -> bool:
        return card in Cards(self._cards)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return self._cards[index]

    def count(self, value: CardLike) -> int:
        """How many copies of the card the deck holds.

        Args:
            value: The card, or its text.
        """
        return self._cards.count(Card.parse(value))

    def index(self, value: CardLike, start: int = 0, stop: int | None = None) -> int:
        """How far from the top the first copy of the card lies.

        Args:
            value: The card, or its text.
            start: Where to begin looking.
            stop: Where to stop looking.

        Raises:
            ValueError: The card is not there.
        """
        return self._cards.index(Card.parse(value), start, len(self) if stop is None else stop)

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards for {self._variant.name!r}>"


def deal_out(variant: Variant, cards: tuple[Card, ...], dealer: int) -> DealtCards:
    dealt, size = itemgetter(*_places(variant, dealer))(cards), variant.hand_size
    hands = [Cards(dealt[start : start + size]) for start in range(0, len(dealt), size)]
    return DealtCards(tuple(hands), Cards(cards[len(dealt) : len(dealt) + variant.kitty_size]))


@lru_cache(maxsize=256)
def _places(variant: Variant, dealer: int) -> tuple[int, ...]:
    """How far from the top of the deck each card lies, for one seat after another."""
    places: list[list[int]] = [[] for _ in range(variant.players)]
    top = 0
    for held in range(0, variant.hand_size, variant.packet):
        packet = min(variant.packet, variant.hand_size - held)
        for seat in clockwise_from(variant, left_of(variant, dealer)):
            places[seat] += range(top, top + packet)
            top += packet
    return tuple(chain(*places))
