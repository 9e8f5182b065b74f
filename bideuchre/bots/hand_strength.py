"""Hand evaluation: how many tricks a hand should take as the maker, and its chance to take them
all.

Each card gets a chance of winning a trick, from how many better cards may be out against it. Those
chances are summed into a few features. A linear regression turns the features into tricks, and a
logistic regression into the chance of a *sweep*, which is taking every trick.
`benchmarks/fit_bot.py`
fits both to deals that `HeuristicBot` plays out.
"""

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


class TrickFeatures(NamedTuple):
    """What predicts the makers' tricks. The weights have the same shape.

    Attributes:
        fair_share: The tricks of the deal, divided by the number of teams.
        trump_winners: The expected winners among the trumps.
        extra_length: Trumps beyond the average length. With no trump suit, the extra length of each
            suit, times the chance that its top card wins.
        early_winners: The expected winners in other suits, while the opponents can still follow.
        late_winners: The other side winners, as far as there are spare trumps to protect them.
        cards_to_come: Cards that the maker will get from the kitty or a partner.
    """

    fair_share: float
    trump_winners: float
    extra_length: float
    early_winners: float
    late_winners: float
    cards_to_come: float


class SweepFeatures(NamedTuple):
    """What predicts a sweep. A *risk* is minus the log of the chance that some cards all win.

    Attributes:
        intercept: Always 1.
        log_total_risk: The log of all the risks together. It tells a few losers from none at all.
        trump_risk: The square root of the risk in trumps.
        side_risk: The same for the side cards that the maker will keep.
        outlasted: The expected number of opponents who hold more trumps than the maker.
        top_trump_risk: The risk of the best trump.
        gifts: The cards that partners will give.
        kitty: The cards of the kitty.
        has_partner: 1 if a partner plays.
    """

    intercept: float
    log_total_risk: float
    trump_risk: float
    side_risk: float
    outlasted: float
    top_trump_risk: float
    gifts: float
    kitty: float
    has_partner: float


# The key is whether there is a trump suit, and whether the maker has a partner in play.
TRICK_WEIGHTS = {
    (True, True): TrickFeatures(0.73, 0.37, 0.57, 0.43, 0.87, 0.26),
    (True, False): TrickFeatures(0.36, 0.53, 0.77, 0.61, 0.88, 0.48),
    (False, True): TrickFeatures(0.67, 0.0, -0.05, 0.59, 0.0, 0.17),
    (False, False): TrickFeatures(0.22, 0.0, 0.09, 0.72, 0.0, 0.46),
}
# These give log odds. The key is whether there is a trump suit.
SWEEP_WEIGHTS = {
    True: SweepFeatures(0.72, -0.84, -0.07, -0.55, -2.55, -0.35, 0.53, -0.01, 0.47),
    False: SweepFeatures(0.87, -0.31, 0.0, -0.93, 0.0, 0.0, -0.18, -0.29, 0.51),
}
_DRAWN_BY_A_LEAD = (
    1.5  # Each of our higher cards removes this many threats: itself, and a little more.
)
_MOST_HELD_BY_OPPONENTS = 0.95  # The cap on the chance that an opponent holds a given unseen card.
_TRUMPS_TO_PROTECT_ALL = 3  # With this many spare trumps, every late winner counts in full.
_SWEEP_WITH_NO_TRUMPS = 0.02  # The cap on the chance of a sweep by a hand that holds no trump.
# What goes into `log_total_risk`, besides the risks of the cards.
_BASE_RISK, _RISK_IF_OUTLASTED, _RISK_PER_CARD_TO_COME = 0.1, 5, 0.3


class Place(NamedTuple):
    """Where a card stands under a trump: its suit, and how many cards of that suit beat it."""

    suit: Suit
    beaten_by: int


@lru_cache(maxsize=256)
def places(variant: Variant, trump: Trump) -> Mapping[Card, Place]:
    better: Counter[Suit] = Counter()
    found: dict[Card, Place] = {}
    for card in sort_cards(deck_of(variant), trump):
        suit = trump.suit_of(card)
        found.setdefault(card, Place(suit, better[suit]))
        better[suit] += 1
    return found


@lru_cache(maxsize=256)
def whole_suits(variant: Variant, trump: Trump) -> Mapping[Suit, list[Card]]:
    return by_suit(deck_of(variant), places(variant, trump))


def by_suit(cards: Iterable[Card], place: Mapping[Card, Place]) -> dict[Suit, list[Card]]:
    """The cards of each suit, best first."""
    suits: dict[Suit, list[Card]] = {}
    for card in sorted(cards, key=place.__getitem__):
        suits.setdefault(place[card].suit, []).append(card)
    return suits


def chance_above(value: float, mean: float, spread: float) -> float:
    """The chance that a normally distributed quantity exceeds the value."""
    return (1 - erf((value - mean) / (spread * sqrt(2)))) / 2


class HandStrength:
    """One hand, evaluated for one trump."""

    def __init__(self, variant: Variant, hand: tuple[Card, ...], trump: Trump) -> None:
        self._variant, self._hand, self._trump = variant, hand, trump
        self._has_trump_suit, self._whole = trump.suit is not None, whole_suits(variant, trump)
        self._opponents = variant.players - partners_each(variant) - 1
        # The chance that a given other seat holds a given unseen card.
        self._share = variant.hand_size / max(variant.deck_size - len(hand), 1)
        harmless = 1 - min(self._opponents * self._share, _MOST_HELD_BY_OPPONENTS)
        place = places(variant, trump)
        suits = by_suit(hand, place)
        # A card wins if no opponent holds any of the better cards that are left once our own
        # higher cards have been led. This has that chance for each card, by suit.
        self._chances = {
            suit: [
                harmless ** max(place[card].beaten_by - ahead * _DRAWN_BY_A_LEAD, 0)
                for ahead, card in enumerate(cards)
            ]
            for suit, cards in suits.items()
        }
        self._trumps: list[float] = []
        # Our trumps and the unseen trumps, each given as the number of cards that beat it.
        self._own_trumps, self._trumps_out = list[int](), list[int]()
        if trump.suit:
            self._trumps = self._chances.pop(trump.suit, [])
            self._own_trumps = [place[card].beaten_by for card in suits.get(trump.suit, ())]
            self._trumps_out = [place[card].beaten_by for card in self._whole[trump.suit]]
            for own in self._own_trumps:
                self._trumps_out.remove(own)
        self._side = [chance for suit in self._chances.values() for chance in suit]

    def tricks(self, to_come: int = 0, *, alone: bool = False) -> float:
        """How many tricks the team can expect as makers, with so many cards still to come."""
        weights = TRICK_WEIGHTS[
            self._has_trump_suit, partners_each(self._variant) > 0 and not alone
        ]
        return float(sum(map(mul, weights, self.trick_features))) + weights.cards_to_come * to_come

    @cached_property
    def trick_features(self) -> TrickFeatures:
        """The features with no cards to come."""
        size, suits = self._variant.hand_size, self._chances.values()
        fair, average_length, side = size / self._variant.teams, size / len(Suit), sum(self._side)
        if not self._has_trump_suit:
            length = sum(max(len(suit) - average_length, 0) * suit[0] for suit in suits)
            return TrickFeatures(fair, 0, length, side, 0, 0)
        early = 0.0
        for suit, chances in self._chances.items():
            others_length = (len(self._whole[suit]) - len(chances)) * self._share
            for rounds_before, chance in enumerate(chances):
                early += chance * _clamp(others_length - rounds_before)
        spare_trumps = len(self._trumps) - len(self._trumps_out) * self._share
        late = (side - early) * _clamp(spare_trumps / _TRUMPS_TO_PROTECT_ALL)
        extra_trumps = len(self._trumps) - average_length
        return TrickFeatures(fair, sum(self._trumps), extra_trumps, early, late, 0)

    @cached_property
    def sure_tricks(self) -> int:
        """The trump tricks that cannot be lost, wherever the other cards lie.

        Of our best `held` trumps, each one that loses uses up an unseen trump that is as good.
        """
        counts = (
            held - sum(other <= place for other in self._trumps_out)
            for held, place in enumerate(self._own_trumps, start=1)
        )
        return max([0, *counts])

    def sweep_features(self, gifts: int, kitty: int, alone: bool) -> SweepFeatures:
        """The features, once the worst side cards have been discarded for the cards to come."""
        size, to_come = self._variant.hand_size, gifts + kitty
        kept = sorted(self._side, reverse=True)[: max(size - len(self._trumps) - to_come, 0)]
        trump_risk, side_risk = (-sum(map(log, cards)) for cards in (self._trumps, kept))
        outlasted = 0.0
        if self._trumps_out:  # An opponent's length in trumps is taken as roughly Poisson.
            mean = len(self._trumps_out) * self._share
            outlasted = chance_above(len(self._trumps) + 0.5, mean, sqrt(mean) + 0.1)
            outlasted *= self._opponents
        total_risk = trump_risk + side_risk + _RISK_IF_OUTLASTED * outlasted
        return SweepFeatures(
            intercept=1,
            log_total_risk=log(total_risk + _BASE_RISK + _RISK_PER_CARD_TO_COME * to_come),
            trump_risk=sqrt(trump_risk),
            side_risk=sqrt(side_risk),
            outlasted=outlasted,
            top_trump_risk=-log(self._trumps[0]) if self._trumps else 0,
            gifts=gifts,
            kitty=kitty,
            has_partner=not alone and partners_each(self._variant) > 0,
        )

    def chance_of_sweep(self, gifts: int, kitty: int, *, alone: bool) -> float:
        if self.sure_tricks >= self._variant.hand_size or self._runs_from_the_top():
            return 1.0
        features = self.sweep_features(gifts, kitty, alone)
        log_odds = sum(map(mul, SWEEP_WEIGHTS[self._has_trump_suit], features))
        chance = 1 / (1 + exp(-max(log_odds, -50)))
        if not self._has_trump_suit:
            return chance
        # A sweep is no likelier than that our best trump is the best one in play.
        return min(chance, self._trumps[0] if self._trumps else _SWEEP_WITH_NO_TRUMPS)

    def _runs_from_the_top(self) -> bool:
        """Whether the maker leads, and can then cash every card whatever the others hold."""
        if self._variant.first_lead is not FirstLead.MAKER or min(self._trumps + self._side) < 1:
            return False
        unseen = Counter(deck_of(self._variant)) - Counter(self._hand)
        return takes_the_rest(self._trump, self._hand, [*unseen.elements()])


def _clamp(share: float) -> float:
    return min(max(share, 0), 1)


cached_strength = lru_cache(maxsize=256)(HandStrength)
