"""`Forecast`: how many tricks a contract will bring, from one hand and what the bids have said."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt
from operator import mul
from statistics import NormalDist, fmean, stdev

from bideuchre.bots.strength import Strength, above, strength
from bideuchre.cards.shuffle import shuffle
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.rules.actions import Bid
from bideuchre.rules.contract import Contract, contract_of
from bideuchre.variant.facts import deck_of, partners_each, team_of
from bideuchre.variant.variant import Variant

# In tricks for each square root of the hand size: how far a result strays from its forecast, and
# how far a player will bid above what they expect.
_SPREAD, _STRETCH = 0.45, 0.12
# How much of one hand's surplus tells on another's contract, in the same trump and in any other.
_SAME_TRUMP, _OTHER_TRUMP = 0.7, 0.2
_SHUFFLES = 48

Odds = Sequence[float]  # The chance that the makers take no tricks, one, two and so on.


class Usual:
    """What hands are worth in a variant, in tricks as the maker, from a few fixed shuffles."""

    def __init__(self, variant: Variant) -> None:
        decks = (shuffle(deck_of(variant), "usual", number) for number in range(_SHUFFLES))
        tricks = [
            [Strength(variant, hand, trump).tricks(variant.kitty_size) for trump in variant.trumps]
            for hand in (deck[: variant.hand_size] for deck in decks)
        ]
        self.average = dict(zip(variant.trumps, map(fmean, zip(*tricks, strict=True)), strict=True))
        best = [max(by_trump) for by_trump in tricks]
        self.best = NormalDist(fmean(best), stdev(best) + 0.1)
        self._stretch = _STRETCH * sqrt(variant.hand_size)

    def chance_to_bid(self, bid: int) -> float:
        """The chance that an unseen hand is good enough for so many tricks."""
        return 1 - self.best.cdf(bid - self._stretch)

    def promised(self, bid: int) -> float:
        """The mean of the hands that are good enough."""
        least, chance = bid - self._stretch, self.chance_to_bid(bid)
        if chance < 1e-6:
            return least
        return self.best.mean + self.best.variance * self.best.pdf(least) / chance


usual_in = lru_cache(maxsize=64)(Usual)


def bids_heard(view: View) -> list[Contract]:
    """The last bid of each other seat."""
    bids = {seat: call for seat, call in view.calls if isinstance(call, Bid) and seat != view.seat}
    return [contract_of(view.variant, seat, bid) for seat, bid in bids.items()]


class Forecast:
    def __init__(self, view: View) -> None:
        variant = self._variant = view.variant
        self._team, self._heard = team_of(variant, view.seat or 0), bids_heard(view)
        self._hands = {trump: strength(variant, view.hand, trump) for trump in variant.trumps}
        self._usual = usual_in(variant)
        self._to_come = variant.kitty_size * (len(view.hand) == variant.hand_size)
        self._surplus = {
            trump: hand.tricks(self._to_come) - self._usual.average[trump]
            for trump, hand in self._hands.items()
        }
        self._own: dict[tuple[Trump, bool, int], Odds] = {}

    def trumps_best_first(self) -> list[Trump]:
        return sorted(self._hands, key=lambda t: -self._surplus[t] - self._usual.average[t])

    def of_own(self, contract: Contract, trump: Trump) -> Odds:
        special = contract.special
        gifts = special.exchange * partners_each(self._variant) if special else 0
        if (key := (trump, bool(special and special.alone), gifts)) not in self._own:
            self._own[key] = self._as_maker(*key)
        return self._own[key]

    def of_other(self, contract: Contract) -> Odds:
        """For a contract of another seat's, whose trump may not be known yet."""
        surplus = self._surplus[contract.trump] if contract.trump else fmean(self._surplus.values())
        sits_out = contract.special and contract.special.alone and self._sign(contract) > 0
        tricks = self._usual.promised(contract.tricks)
        tricks += 0 if sits_out else self._sign(contract) * _SAME_TRUMP * surplus
        return odds_around(round(tricks, 1), self._variant.hand_size, _SPREAD)

    def _as_maker(self, trump: Trump, alone: bool, gifts: int) -> Odds:
        size, hand = self._variant.hand_size, self._hands[trump]
        heard = sum(
            self._sign(bid)
            * (self._usual.promised(bid.tricks) - self._usual.average[bid.trump or trump])
            * (_SAME_TRUMP if bid.trump is trump else _OTHER_TRUMP)
            for bid in self._heard
            if gifts or not alone or self._sign(bid) < 0
        )
        tricks = hand.tricks(self._to_come + gifts, alone=alone) + heard
        odds, sure = odds_around(round(tricks, 1), size, _SPREAD), min(hand.sure_tricks, size - 1)
        # The curve knows nothing of its two ends: the tricks that cannot be lost, and all of them.
        short = [*[0.0] * sure, sum(odds[: sure + 1]) + 1e-9, *odds[sure + 1 : -1]]
        sweep = hand.odds_of_all(gifts, self._to_come, alone=alone) ** (1 - min(heard, 0))
        scale = (1 - sweep) / sum(short)
        return [*(chance * scale for chance in short), sweep]

    def _sign(self, contract: Contract) -> float:
        is_ours = team_of(self._variant, contract.maker) == self._team
        return 1 if is_ours else -1 / (self._variant.teams - 1)


@lru_cache(maxsize=1024)
def odds_around(mean: float, most: int, spread: float) -> Odds:
    """A bell curve over 0 to `most` tricks, whose spread is for each square root of `most`."""
    more_than = (above(tricks + 0.5, mean, spread * sqrt(most)) for tricks in range(most))
    return tuple(more - less for more, less in pairwise((1.0, *more_than, 0.0)))


def expected(odds: Odds, worth: Sequence[float]) -> float:
    return float(sum(map(mul, odds, worth)))
