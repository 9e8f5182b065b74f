"""How good a hand is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import erf, exp, log, sqrt
from operator import mul
from typing import NamedTuple

from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.rules.early_ends import takes_the_rest
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import deck_of, partners_each
from bideuchre.variant.variant import Variant

# Both tables are fits to deals that HeuristicBot played out: see benchmarks/fit_bot.py.
# Tricks for each of `Strength.counts`, by (has a trump suit, has partners in play).
WEIGHTS = {
    (True, True): (0.69, 0.37, 0.42, 0.63, 0.27),
    (True, False): (0.35, 0.51, 0.58, 0.84, 0.46),
    (False, True): (0.65, 0.0, 0.61, -0.06, 0.18),
    (False, False): (0.22, 0.0, 0.67, 0.15, 0.53),
}
# Log odds of taking every trick for each of `Strength.gaps`, by whether there is a trump suit.
SWEEP = {
    True: (0.9, -0.58, -0.24, -0.71, -2.16, -0.38, 0.41, -0.06, 0.39),
    False: (0.89, -0.39, 0.0, -0.83, 0.0, 0.0, -0.13, -0.29, 0.3),
}
_DRAWN_BY_A_LEAD = 1.5  # Threats removed by each better card of our own, itself included.


class Place(NamedTuple):
    """Where a card stands under a trump: its suit, and how many cards of that suit beat it."""

    suit: Suit
    beaten_by: int


@lru_cache(maxsize=256)
def places(variant: Variant, trump: Trump) -> Mapping[Card, Place]:
    above: Counter[Suit] = Counter()
    found: dict[Card, Place] = {}
    for card in sort_cards(deck_of(variant), trump):
        suit = trump.suit_of(card)
        found.setdefault(card, Place(suit, above[suit]))
        above[suit] += 1
    return found


@lru_cache(maxsize=256)
def whole_suits(variant: Variant, trump: Trump) -> Mapping[Suit, list[Card]]:
    return by_suit(deck_of(variant), places(variant, trump))


def by_suit(cards: Iterable[Card], place: Mapping[Card, Place]) -> dict[Suit, list[Card]]:
    """Each suit best first."""
    suits: dict[Suit, list[Card]] = {}
    for card in sorted(cards, key=place.__getitem__):
        suits.setdefault(place[card].suit, []).append(card)
    return suits


def above(value: float, mean: float, spread: float) -> float:
    """The chance that a normally distributed quantity exceeds the value."""
    return (1 - erf((value - mean) / (spread * sqrt(2)))) / 2


class Strength:
    """A hand, weighed for one trump."""

    def __init__(self, variant: Variant, hand: tuple[Card, ...], trump: Trump) -> None:
        self._variant, self._hand, self._trump = variant, hand, trump
        self._has_trumps = trump.suit is not None
        place, size = places(variant, trump), variant.hand_size
        self._opponents = variant.players - partners_each(variant) - 1
        self._share = size / max(variant.deck_size - len(hand), 1)  # Of the unseen cards, a hand's.
        safe, usual_length = 1 - min(self._opponents * self._share, 0.95), size / len(Suit)
        suits = by_suit(hand, place)
        # Each better card that is out is a threat, until leading our own has drawn it.
        chances = {
            suit: [
                safe ** max(place[card].beaten_by - ahead * _DRAWN_BY_A_LEAD, 0)
                for ahead, card in enumerate(cards)
            ]
            for suit, cards in suits.items()
        }
        if trump.suit:
            self._trumps = chances.pop(trump.suit, [])
            self._length = len(self._trumps) - usual_length
            out = list(whole_suits(variant, trump)[trump.suit])
            for card in suits.get(trump.suit, ()):
                out.remove(card)
            self._trumps_out = [place[card].beaten_by for card in out]
            self._own_trumps = [place[card].beaten_by for card in suits.get(trump.suit, ())]
        else:
            self._trumps, self._trumps_out, self._own_trumps = [], [], []
            self._length = sum(max(len(s) - usual_length, 0) * s[0] for s in chances.values())
        self._side = [chance for suit in chances.values() for chance in suit]

    def counts(self, to_come: int) -> tuple[float, ...]:
        """A fair share of the tricks, top trumps, top side cards, length, and cards to come."""
        fair = self._variant.hand_size / self._variant.teams
        return fair, sum(self._trumps), sum(self._side), self._length, to_come

    def tricks(self, to_come: int = 0, *, alone: bool = False) -> float:
        """How many tricks the team can expect as makers."""
        weights = WEIGHTS[self._has_trumps, partners_each(self._variant) > 0 and not alone]
        return float(sum(map(mul, weights, self.counts(to_come))))

    @cached_property
    def sure_tricks(self) -> int:
        """Each of our trumps that loses uses up one of theirs that is as good."""
        counts = (
            held - sum(other <= place for other in self._trumps_out)
            for held, place in enumerate(self._own_trumps, start=1)
        )
        return max([0, *counts])

    def gaps(self, gifts: int, kitty: int, alone: bool) -> tuple[float, ...]:
        """What stands between the hand and every trick, once its worst side cards have gone."""
        size, to_come = self._variant.hand_size, gifts + kitty
        kept = sorted(self._side, reverse=True)[: max(size - len(self._trumps) - to_come, 0)]
        in_trumps, in_side = (-sum(map(log, cards)) for cards in (self._trumps, kept))
        theirs = len(self._trumps_out) * self._share
        outlasted = above(len(self._trumps) + 0.5, theirs, sqrt(theirs) + 0.1) * self._opponents
        outlasted *= bool(self._trumps_out)
        top = -log(self._trumps[0]) if self._trumps else 0
        has_help = not alone and partners_each(self._variant) > 0
        in_all = log(in_trumps + in_side + 5 * outlasted + 0.1 + 0.3 * to_come)  # Few or none.
        return 1, in_all, sqrt(in_trumps), sqrt(in_side), outlasted, top, gifts, kitty, has_help

    def odds_of_all(self, gifts: int, kitty: int, *, alone: bool) -> float:
        """The chance of taking every trick."""
        if self.sure_tricks >= self._variant.hand_size or self._runs_from_the_top():
            return 1.0
        log_odds = sum(map(mul, SWEEP[self._has_trumps], self.gaps(gifts, kitty, alone)))
        odds = 1 / (1 + exp(-max(log_odds, -50)))
        # The top trump takes a trick for whoever holds it.
        return min(odds, self._trumps[0] if self._trumps else 0.02) if self._has_trumps else odds

    def _runs_from_the_top(self) -> bool:
        if self._variant.first_lead is not FirstLead.MAKER or min(self._trumps + self._side) < 1:
            return False
        unseen = Counter(deck_of(self._variant)) - Counter(self._hand)
        return takes_the_rest(self._trump, self._hand, [*unseen.elements()])


strength = lru_cache(maxsize=256)(Strength)
