"""Forecasting a contract: the probability of each number of tricks that its makers could take.

The forecast is a bell curve around the expected tricks. Those come from the viewer's own hand, and
are shifted by what the other players' bids say about theirs.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from operator import mul
from statistics import NormalDist, fmean, stdev

from bideuchre.bots.hand_strength import HandStrength, cached_strength, chance_above
from bideuchre.cards.shuffle import shuffle
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.rules.actions import Bid
from bideuchre.rules.contract import Contract, contract_of
from bideuchre.variant.facts import deck_of, partners_each, team_of
from bideuchre.variant.variant import Variant

# These two are in tricks, and are multiplied by the square root of the hand size.
_SPREAD = 0.45  # The standard deviation of the result around its forecast.
_OVERBID = 0.12  # How far above their expected tricks players are assumed to bid.
# A hand's *surplus* is its expected tricks beyond those of an average hand. This much of it counts
# towards another seat's contract: more if both are in the same trump.
_SAME_TRUMP, _OTHER_TRUMP = 0.7, 0.2
_SHUFFLES = 48

Distribution = Sequence[float]  # The chance that the makers take no tricks, one, two and so on.


class TypicalHands:
    """How strong hands usually are in a variant, estimated from a few fixed shuffles.

    Attributes:
        average: For each trump, the tricks that a random hand expects as the maker.
        best: The distribution of the tricks that a random hand expects in its best trump.
    """

    def __init__(self, variant: Variant) -> None:
        decks = (shuffle(deck_of(variant), "usual", number) for number in range(_SHUFFLES))
        tricks = [
            [
                HandStrength(variant, hand, trump).tricks(variant.kitty_size)
                for trump in variant.trumps
            ]
            for hand in (deck[: variant.hand_size] for deck in decks)
        ]
        self.average = dict(zip(variant.trumps, map(fmean, zip(*tricks, strict=True)), strict=True))
        best = [max(by_trump) for by_trump in tricks]
        self.best = NormalDist(fmean(best), stdev(best) + 0.1)
        self._overbid = _OVERBID * sqrt(variant.hand_size)

    def chance_to_bid(self, bid: int) -> float:
        """The chance that an unseen hand is good enough for so many tricks."""
        return 1 - self.best.cdf(bid - self._overbid)

    def promised(self, bid: int) -> float:
        """The tricks that a player who made this bid should expect: the mean of a
        truncated normal.
        """
        least, chance = bid - self._overbid, self.chance_to_bid(bid)
        if chance < 1e-6:
            return least
        return self.best.mean + self.best.variance * self.best.pdf(least) / chance


typical_hands = lru_cache(maxsize=64)(TypicalHands)


def bids_heard(view: View) -> list[Contract]:
    """The last bid of each other seat."""
    bids = {seat: call for seat, call in view.calls if isinstance(call, Bid) and seat != view.seat}
    return [contract_of(view.variant, seat, bid) for seat, bid in bids.items()]


class Forecast:
    """Forecasts for any contract, from one seat's view."""

    def __init__(self, view: View) -> None:
        variant = self._variant = view.variant
        self._team, self._heard = team_of(variant, view.seat or 0), bids_heard(view)
        self._hands = {
            trump: cached_strength(variant, view.hand, trump) for trump in variant.trumps
        }
        self._typical = typical_hands(variant)
        self._to_come = variant.kitty_size if len(view.hand) == variant.hand_size else 0
        self._surplus = {
            trump: hand.tricks(self._to_come) - self._typical.average[trump]
            for trump, hand in self._hands.items()
        }
        self._own: dict[tuple[Trump, bool, int], Distribution] = {}

    def trumps_best_first(self) -> list[Trump]:
        return sorted(self._hands, key=lambda t: -self._surplus[t] - self._typical.average[t])

    def of_own(self, contract: Contract, trump: Trump) -> Distribution:
        """The forecast if the viewer plays this contract in this trump."""
        special = contract.special
        gifts = special.exchange * partners_each(self._variant) if special else 0
        if (key := (trump, bool(special and special.alone), gifts)) not in self._own:
            self._own[key] = self._as_maker(*key)
        return self._own[key]

    def of_other(self, contract: Contract) -> Distribution:
        """The forecast for another seat's contract, whose trump may not be known yet."""
        surplus = self._surplus[contract.trump] if contract.trump else fmean(self._surplus.values())
        sits_out = contract.special and contract.special.alone and self._sign(contract) > 0
        tricks = self._typical.promised(contract.tricks)
        tricks += 0 if sits_out else self._sign(contract) * _SAME_TRUMP * surplus
        return bell_curve(round(tricks, 1), self._variant.hand_size, _SPREAD)

    def _as_maker(self, trump: Trump, alone: bool, gifts: int) -> Distribution:
        size, hand = self._variant.hand_size, self._hands[trump]
        # A partner who sits out and gives no cards has no effect, so that bid is left out.
        heard = sum(
            self._sign(bid)
            * (self._typical.promised(bid.tricks) - self._typical.average[bid.trump or trump])
            * (_SAME_TRUMP if bid.trump is trump else _OTHER_TRUMP)
            for bid in self._heard
            if gifts or not alone or self._sign(bid) < 0
        )
        tricks = hand.tricks(self._to_come + gifts, alone=alone) + heard
        odds, sure = bell_curve(round(tricks, 1), size, _SPREAD), min(hand.sure_tricks, size - 1)
        # The bell curve is wrong at both ends. Below, the sure tricks cannot be lost. Above, a
        # sweep has its own model, whose chance is lowered if the opponents have shown strength.
        short = [*[0.0] * sure, sum(odds[: sure + 1]) + 1e-9, *odds[sure + 1 : -1]]
        sweep = hand.chance_of_sweep(gifts, self._to_come, alone=alone) ** (1 - min(heard, 0))
        scale = (1 - sweep) / sum(short)
        return [*(chance * scale for chance in short), sweep]

    def _sign(self, contract: Contract) -> float:
        """How that maker's strength counts: fully for us if a partner, or shared
        among our rivals.
        """
        is_ours = team_of(self._variant, contract.maker) == self._team
        return 1 if is_ours else -1 / (self._variant.teams - 1)


@lru_cache(maxsize=1024)
def bell_curve(mean: float, most: int, spread: float) -> Distribution:
    """A normal distribution over 0 to `most` tricks. Its deviation is `spread * sqrt(most)`."""
    more_than = (chance_above(tricks + 0.5, mean, spread * sqrt(most)) for tricks in range(most))
    return tuple(more - less for more, less in pairwise((1.0, *more_than, 0.0)))


def expected(odds: Distribution, worth: Sequence[float]) -> float:
    return float(sum(map(mul, odds, worth)))
