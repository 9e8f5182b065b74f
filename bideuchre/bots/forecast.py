"""Forecasting a contract: the probability of each number of tricks that its makers could take.

The forecast is a bell curve around the expected tricks. Those come from the viewer's own hand, and
are shifted by what the other players' bids say about theirs.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import sqrt
from operator import mul
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.bidding.terms import exchange_of, plays_alone
from bideuchre.bots.hand_strength import HandStrength, Setting, ordinary_setting
from bideuchre.cards.card import Card
from bideuchre.cards.shuffle import shuffle
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.moves.actions import Bid
from bideuchre.play.trick_rules import first_leader
from bideuchre.variant.facts import deck_of, partners_each, team_of
from bideuchre.variant.variant import Variant

# These two are in tricks, and are multiplied by the square root of the hand size.
SPREAD = 0.45  # The standard deviation of the result around its forecast.
OVERBID = 0.12  # How far above their expected tricks players are assumed to bid.
# A hand's *surplus* is its expected tricks beyond those of an average hand. This much of it counts
# towards another seat's contract: more if both are in the same trump.
_SAME_TRUMP, _OTHER_TRUMP = 0.7, 0.2
_SHUFFLES = 48
SAFE_SWEEP = 0.7  # The chance from which a bid for every trick is no gamble.

Distribution = Sequence[float]  # The chance that the makers take no tricks, one, two and so on.


class TypicalHands:
    """How strong hands usually are in a variant, estimated from a few fixed shuffles.

    Attributes:
        average: For each trump, the tricks that a random hand expects as the maker.
        best: The distribution of the tricks that a random hand expects in its best trump.
    """

    def __init__(self, variant: Variant) -> None:
        decks = (shuffle(deck_of(variant), "usual", number) for number in range(_SHUFFLES))
        setting = ordinary_setting(variant, variant.kitty_size)
        tricks = [
            [HandStrength(variant, hand, trump).tricks(setting) for trump in variant.trumps]
            for hand in (deck[: variant.hand_size] for deck in decks)
        ]
        self.average = dict(zip(variant.trumps, map(fmean, zip(*tricks, strict=True)), strict=True))
        best = [max(by_trump) for by_trump in tricks]
        self.best = NormalDist(fmean(best), stdev(best) + 0.1)
        self._overbid = OVERBID * sqrt(variant.hand_size)
        self.promised = cache(self._promised)

    def chance_to_bid(self, bid: int) -> float:
        """The chance that an unseen hand is good enough for so many tricks."""
        return 1 - self.best.cdf(bid - self._overbid)

    def _promised(self, bid: int) -> float:
        """The tricks that a player who made this bid expects: the mean of a truncated normal."""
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
    """Forecasts for any contract, from one seat's view.

    Attributes:
        tricks: For each trump, the tricks that the hand expects in an ordinary contract.
        surplus: The same, less the tricks that an average hand expects.
    """

    def __init__(self, view: View) -> None:
        variant = self._variant = view.variant
        self._team, self._heard = team_of(variant, view.seat or 0), bids_heard(view)
        self._dealer, self._typical = view.dealer, typical_hands(variant)
        self._kitty = variant.kitty_size if len(view.hand) == variant.hand_size else 0
        self._hands, self.surplus, self.tricks = _in_each_trump(variant, view.hand)
        self._has_exchanged = bool(view.received)
        self._own: dict[tuple[Trump, Setting], Distribution] = {}

    def of_own(self, contract: Contract) -> Distribution:
        """The forecast if the viewer plays this contract, which must have its trump."""
        assert contract.trump
        setting = setting_of(self._variant, contract, self._dealer, self._kitty)
        key = contract.trump, setting._replace(gifts=0) if self._has_exchanged else setting
        if (odds := self._own.get(key)) is None:
            odds = self._own[key] = self._as_maker(*key)
        return odds

    def of_other(self, contract: Contract) -> Distribution:
        """The forecast for another seat's contract, whose trump may not be known yet."""
        surplus = self.surplus[contract.trump] if contract.trump else fmean(self.surplus.values())
        sits_out = contract.special and contract.special.alone and self._sign(contract) > 0
        tricks = self._typical.promised(contract.tricks)
        tricks += 0 if sits_out else self._sign(contract) * _SAME_TRUMP * surplus
        return bell_curve(round(tricks, 1), self._variant.hand_size, SPREAD)

    def _as_maker(self, trump: Trump, setting: Setting) -> Distribution:
        hand, heard = self._hands[trump], 0.0
        for bid in self._heard:
            # A partner who sits out and gives no cards has no effect, so that bid is left out.
            if (sign := self._sign(bid)) < 0 or setting.has_partner or setting.gifts:
                shown = (
                    self._typical.promised(bid.tricks) - self._typical.average[bid.trump or trump]
                )
                heard += sign * shown * (_SAME_TRUMP if bid.trump is trump else _OTHER_TRUMP)
        return odds_of(hand, setting, heard)

    def _sign(self, contract: Contract) -> float:
        """A partner's strength counts fully for us. A rival's is shared among all that it meets."""
        is_ours = team_of(self._variant, contract.maker) == self._team
        return 1 if is_ours else -1 / (self._variant.teams - 1)


class _Hand(NamedTuple):
    """For each trump, a hand's strength, its surplus and its expected tricks."""

    strength: Mapping[Trump, HandStrength]
    surplus: Mapping[Trump, float]
    tricks: Mapping[Trump, float]


@lru_cache(maxsize=64)
def _in_each_trump(variant: Variant, hand: tuple[Card, ...]) -> _Hand:
    setting = ordinary_setting(variant, variant.kitty_size if len(hand) == variant.hand_size else 0)
    strength = {trump: HandStrength(variant, hand, trump) for trump in variant.trumps}
    tricks = {trump: each.tricks(setting) for trump, each in strength.items()}
    average = typical_hands(variant).average
    return _Hand(strength, {trump: tricks[trump] - average[trump] for trump in tricks}, tricks)


@lru_cache(maxsize=4096)
def setting_of(variant: Variant, contract: Contract, dealer: int, kitty: int) -> Setting:
    partners = partners_each(variant)
    return Setting(
        has_partner=partners > 0 and not plays_alone(variant, contract),
        leads=first_leader(variant, contract, dealer) == contract.maker,
        gifts=exchange_of(contract) * partners,
        kitty=kitty,
    )


@lru_cache(maxsize=256)
def odds_of(hand: HandStrength, setting: Setting, heard: float = 0) -> Distribution:
    """The forecast for the hand's own contract. The other bids add `heard` to its tricks."""
    # A sweep has its own model, whose chance is lowered if the opponents have shown strength.
    sweep = hand.chance_of_sweep(setting) ** (1 - min(heard, 0))
    short = short_of_a_sweep(round(hand.tricks(setting) + heard, 1), hand.size, hand.sure_tricks)
    return (*[chance * (1 - sweep) for chance in short], sweep)


@lru_cache(maxsize=1024)
def short_of_a_sweep(mean: float, most: int, sure: int) -> Distribution:
    """The bell curve, given that some trick is lost and that the sure tricks are not."""
    odds, sure = bell_curve(mean, most, SPREAD), min(sure, most - 1)
    short = [*[0.0] * sure, sum(odds[: sure + 1]) + 1e-9, *odds[sure + 1 : -1]]
    total = sum(short)
    return tuple(chance / total for chance in short)


@lru_cache(maxsize=1024)
def bell_curve(mean: float, most: int, spread: float) -> Distribution:
    """A normal distribution over 0 to `most` tricks. Its deviation is `spread * sqrt(most)`."""
    curve = NormalDist(mean, spread * sqrt(most) or 1)
    at_most = (curve.cdf(tricks + 0.5) for tricks in range(most))
    return tuple(more - less for less, more in pairwise((0.0, *at_most, 1.0)))


def expected(odds: Distribution, worth: Sequence[float]) -> float:
    return float(sum(map(mul, odds, worth)))
