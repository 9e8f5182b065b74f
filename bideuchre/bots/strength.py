"""How good a hand is."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import erf, prod, sqrt
from typing import NamedTuple

from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.rules.deck import Deck
from bideuchre.variant.facts import copies_of, partners_each
from bideuchre.variant.variant import Variant

# Tricks for each of the counts in `Strength.counts`, by (has a trump suit, has partners in play).
# They are least-squares fits to deals that this bot played out: see benchmarks/fit_bot.py.
WEIGHTS = {
    (True, True): (0.71, 0.38, 0.39, 0.63, 0.28),
    (True, False): (0.45, 0.47, 0.54, 0.71, 0.48),
    (False, True): (0.59, 0.0, 0.63, 0.0, 0.22),
    (False, False): (-0.22, 0.0, 0.73, 0.45, 0.78),
}
_SPREAD = 0.5  # The error of those fits, for each square root of the hand size.
_DRAWN_BY_A_LEAD = 1.5  # Threats removed by each better card of our own, itself included.
_GIFT_WINS, _KITTY_CARD_WINS = 0.85, 0.45


class Place(NamedTuple):
    """Where a card stands under a trump: its suit, and how many cards of that suit beat it."""

    suit: Suit
    beaten_by: int


@lru_cache(maxsize=256)
def places(variant: Variant, trump: Trump) -> Mapping[Card, Place]:
    above: Counter[Suit] = Counter()
    found: dict[Card, Place] = {}
    for card in sort_cards(Deck(variant), trump):
        suit = trump.suit_of(card)
        found.setdefault(card, Place(suit, above[suit]))
        above[suit] += 1
    return found


def by_suit(cards: Iterable[Card], place: Mapping[Card, Place]) -> dict[Suit, list[Card]]:
    """Each suit best first."""
    suits: dict[Suit, list[Card]] = {}
    for card in sorted(cards, key=lambda card: place[card].beaten_by):
        suits.setdefault(place[card].suit, []).append(card)
    return suits


def _above(value: float, mean: float, spread: float) -> float:
    """The chance that a normally distributed quantity exceeds the value."""
    return (1 - erf((value - mean) / (spread * sqrt(2)))) / 2


class Strength:
    """A hand, weighed for one trump."""

    def __init__(self, variant: Variant, hand: Sequence[Card], trump: Trump) -> None:
        self._variant, self._has_trumps = variant, trump.suit is not None
        place, trump_suit = places(variant, trump), trump.suit
        unseen = max(variant.deck_size - len(hand), 1)
        self._opponents = opponents = variant.players - partners_each(variant) - 1
        hostile = min(opponents * variant.hand_size / unseen, 0.95)
        usual_length = variant.hand_size / len(Suit)
        self.chances: dict[Suit, list[float]] = {}
        self._length = 0.0
        for suit, cards in by_suit(hand, place).items():
            # Each better card that is out is a threat, until leading our own has drawn it.
            self.chances[suit] = [
                (1 - hostile) ** max(place[card].beaten_by - ahead * _DRAWN_BY_A_LEAD, 0)
                for ahead, card in enumerate(cards)
            ]
            if suit is trump_suit:
                self._length = len(cards) - usual_length
            elif trump_suit is None:
                self._length += max(len(cards) - usual_length, 0) * self.chances[suit][0]
        if trump_suit and trump_suit not in self.chances:
            self._length = -usual_length
        self._trumps = self.chances.get(trump_suit, []) if trump_suit else []
        all_trumps = sum(
            copies_of(variant, card) for card in place if place[card].suit is trump_suit
        )
        self._trumps_each = (all_trumps - len(self._trumps)) * variant.hand_size / unseen

    def counts(self, to_come: int) -> tuple[float, ...]:
        """A fair share of the tricks, top trumps, top side cards, length, and cards to come."""
        variant, trumps = self._variant, sum(self._trumps)
        side = sum(map(sum, self.chances.values())) - trumps
        return variant.hand_size / variant.teams, trumps, side, self._length, to_come

    def tricks(self, to_come: int = 0, *, alone: bool = False) -> float:
        """How many tricks the team can expect as makers."""
        weights = WEIGHTS[self._has_trumps, partners_each(self._variant) > 0 and not alone]
        return sum(map(prod, zip(weights, self.counts(to_come), strict=True)))

    def odds(self, expected: float) -> list[float]:
        """The chance of taking at least 0 tricks, at least 1, and so on."""
        size = self._variant.hand_size
        spread = _SPREAD * sqrt(size)
        return [1.0, *(_above(tricks - 0.5, expected, spread) for tricks in range(1, size + 1))]

    def odds_of_all(self, gifts: int, kitty: int) -> float:
        """The chance of taking every trick, once the worst cards have made way for new ones."""
        cards = [chance for suit in self.chances.values() for chance in suit]
        cards += [_GIFT_WINS] * gifts + [_KITTY_CARD_WINS] * kitty
        # The cards' chances are not independent: a partner's best fill the very gaps we fear.
        odds: float = prod(sorted(cards, reverse=True)[: self._variant.hand_size]) ** (
            1 / (1 + gifts / 8 + kitty / 8)
        )
        if self._has_trumps:  # Side winners are safe only once the other trumps are drawn.
            rounds = len(self._trumps) + 0.5 * gifts + 0.25 * kitty
            outlasts_us = _above(rounds + 0.5, self._trumps_each, sqrt(self._trumps_each) + 0.1)
            odds *= (1 - outlasts_us) ** self._opponents
        return odds
