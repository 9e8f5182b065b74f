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
# Tricks for each of `Strength.counts` and for each card to come,
# by (has a trump suit, has partners in play).
WEIGHTS = {
    (True, True): (0.73, 0.37, 0.57, 0.43, 0.87, 0.26),
    (True, False): (0.36, 0.53, 0.77, 0.61, 0.88, 0.48),
    (False, True): (0.67, 0.0, -0.05, 0.59, 0.0, 0.17),
    (False, False): (0.22, 0.0, 0.09, 0.72, 0.0, 0.46),
}
# Log odds of taking every trick for each of `Strength.gaps`, by whether there is a trump suit.
SWEEP = {
    True: (0.72, -0.84, -0.07, -0.55, -2.55, -0.35, 0.53, -0.01, 0.47),
    False: (0.87, -0.31, 0.0, -0.93, 0.0, 0.0, -0.18, -0.29, 0.51),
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
        self._has_trumps, self._whole = trump.suit is not None, whole_suits(variant, trump)
        self._opponents = variant.players - partners_each(variant) - 1
        # Of the unseen cards, this share is in each other hand.
        self._share = variant.hand_size / max(variant.deck_size - len(hand), 1)
        place, safe = places(variant, trump), 1 - min(self._opponents * self._share, 0.95)
        suits = by_suit(hand, place)
        # Each better card that is out is a threat, until leading our own has drawn it.
        self._chances = {
            suit: [
                safe ** max(place[card].beaten_by - ahead * _DRAWN_BY_A_LEAD, 0)
                for ahead, card in enumerate(cards)
            ]
            for suit, cards in suits.items()
        }
        self._trumps: list[float] = []
        self._own_trumps, self._trumps_out = list[int](), list[int]()  # By what beats each.
        if trump.suit:
            self._trumps = self._chances.pop(trump.suit, [])
            self._own_trumps = [place[card].beaten_by for card in suits.get(trump.suit, ())]
            self._trumps_out = [place[card].beaten_by for card in self._whole[trump.suit]]
            for own in self._own_trumps:
                self._trumps_out.remove(own)
        self._side = [chance for suit in self._chances.values() for chance in suit]

    @cached_property
    def counts(self) -> tuple[float, ...]:
        """A fair share of the tricks, and then what the hand has beyond any other."""
        size, suits = self._variant.hand_size, self._chances.values()
        fair, usual_length, side = size / self._variant.teams, size / len(Suit), sum(self._side)
        if not self._has_trumps:
            length = sum(max(len(suit) - usual_length, 0) * suit[0] for suit in suits)
            return fair, 0, length, side, 0
        # A side winner is early if the others can still follow. A late one needs the trumps drawn.
        early = sum(
            chance * min(max((len(self._whole[suit]) - len(chances)) * self._share - at, 0), 1)
            for suit, chances in self._chances.items()
            for at, chance in enumerate(chances)
        )
        spare = len(self._trumps) - len(self._trumps_out) * self._share
        late = (side - early) * min(max(spare / 3, 0), 1)
        return fair, sum(self._trumps), len(self._trumps) - usual_length, early, late

    def tricks(self, to_come: int = 0, *, alone: bool = False) -> float:
        """How many tricks the team can expect as makers."""
        weights = WEIGHTS[self._has_trumps, partners_each(self._variant) > 0 and not alone]
        return float(sum(map(mul, weights, (*self.counts, to_come))))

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
