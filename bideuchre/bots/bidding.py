"""Bidding by expected utility, from each call's forecast and the worth of each of its results."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf, sqrt

from attrs import evolve

from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bots.forecast import SAFE_SWEEP, Forecast, expected, typical_hands
from bideuchre.bots.utility import Utility, points_vary_by_trump
from bideuchre.cards.trump import Trump
from bideuchre.engine.inference import highest_bid
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Bid, NameTrump
from bideuchre.moves.hooks import caches_answers
from bideuchre.moves.seats import clockwise_from
from bideuchre.variant.facts import most_calls, rules_with, team_of
from bideuchre.variant.variant import Variant

_NEARLY_AS_GOOD = 0.15  # In tricks, and multiplied by the square root of the hand size.


def weigh_calls(view: View, utility: Utility) -> dict[Action, float]:
    bidder = _Bidder(view, utility)
    return {call: bidder.weigh(call) for call in view.legal_actions}


def best_call(view: View, utility: Utility) -> Action:
    """The call with the highest score. For speed, only the likeliest trumps are considered."""
    bidder = _Bidder(view, utility)
    likely = {None, *_likely_trumps(bidder.forecast, view)}  # None is for calls that name no trump.
    calls = [call for call in view.legal_actions if getattr(call, "trump", None) in likely]
    best, most = view.legal_actions[0], -inf
    for call in calls or view.legal_actions:
        if (worth := bidder.weigh(call, to_beat=most)) > most:
            best, most = call, worth
    return best


def _likely_trumps(forecast: Forecast, view: View) -> Sequence[Trump]:
    """The best trump, the best suit, and the second best trump if it is nearly as good.

    If a house rule may favour some trumps, the tricks cannot tell which is best.
    """
    variant, tricks = view.variant, forecast.tricks
    if variant.house_rules and _may_favour_a_trump(variant):
        return variant.trumps
    best_first = sorted(tricks, key=tricks.__getitem__, reverse=True)
    least = tricks[best_first[0]] - _NEARLY_AS_GOOD * sqrt(variant.hand_size)
    best_suit = [trump for trump in best_first if trump.suit][:1]
    return [*best_suit, *(trump for trump in best_first[:2] if tricks[trump] >= least)]


@caches_answers(64)
def _may_favour_a_trump(variant: Variant) -> bool:
    limits_bids = "auction" in variant.house_rules.by_phase
    others = rules_with(variant, "legal_calls", "legal_trumps", "first_leader")
    return bool(limits_bids or others) or points_vary_by_trump(variant)


def weigh_trumps(view: View, utility: Utility) -> dict[Action, float]:
    assert view.contract
    forecast, contract = Forecast(view), view.contract
    return {
        action: _as_maker(forecast, utility, evolve(contract, trump=action.trump))
        for action in view.legal_actions
        if isinstance(action, NameTrump)
    }


def _as_maker(forecast: Forecast, utility: Utility, contract: Contract) -> float:
    odds, worth = forecast.of_own(contract), utility.by_tricks(contract)
    size = len(odds) - 1
    if contract.tricks == size and odds[size] < SAFE_SWEEP:
        # A risky bid for every trick must pay for itself in points. Otherwise the bonus for winning
        # the game would tempt the bot into long shots, which its partner would have to suffer.
        worth = (*worth[:size], min(worth[size], utility.lead(contract, size)))
    return expected(odds, worth)


@lru_cache(maxsize=2048)
def _contracts(variant: Variant, seat: int, bid: Bid) -> tuple[int, tuple[Contract, ...]]:
    """The bid's height, and its contract in each trump that the maker could come to play."""
    rung, contract = ladder_of(variant).rung_of(bid), contract_of(variant, seat, bid)
    assert rung
    trumps = [bid.trump] if bid.trump else rung.trumps
    return rung.height, tuple(evolve(contract, trump=trump) for trump in trumps)


class _Bidder:
    """Scores the calls that are open to one seat."""

    def __init__(self, view: View, utility: Utility) -> None:
        assert view.seat is not None
        self._view, self._seat, self._utility = view, view.seat, utility
        self.forecast, self._ladder = Forecast(view), ladder_of(view.variant)
        later = clockwise_from(view.variant, view.seat)[1:]
        if limit := most_calls(view.variant):
            later = later[: limit - len(view.calls) - 1]
        # These are the opponents whose turn may come after this call.
        self._rivals = [seat for seat in later if team_of(view.variant, seat) != utility.team]
        self._overcalls: dict[int, tuple[float, float]] = {}

    def weigh(self, call: Action, to_beat: float = -inf) -> float:
        """The call's expected utility. If that is not above `to_beat`, it may be overestimated."""
        if not isinstance(call, Bid):
            return self._pass()
        height, contracts = _contracts(self._view.variant, self._seat, call)
        # A bid that names no trump yet stands for the best that could be named.
        worth = max([_as_maker(self.forecast, self._utility, each) for each in contracts])
        # Being outbid never adds to a bid's worth, so a bid that is too poor already can stop here.
        return self._unless_outbid(worth, height) if worth > to_beat else worth

    def _pass(self) -> float:
        if not (contract := highest_bid(self._view)):
            return self._unless_outbid(0, 0)
        height, _ = _contracts(self._view.variant, contract.maker, contract.bid)
        return self._unless_outbid(self._others(contract), height)

    def _others(self, contract: Contract) -> float:
        """The expected utility to us of a contract that another seat plays."""
        return expected(self.forecast.of_other(contract), self._utility.by_tricks(contract))

    def _unless_outbid(self, worth: float, height: int) -> float:
        """The utility of a contract at this height, allowing for the chance that it is outbid.

        An opponent who can make the next bid up is assumed to do so only if that is worse for us.
        """
        if not self._rivals:
            return worth
        if height not in self._overcalls:
            if not (rung := self._ladder.rung_above(height)):
                return worth
            variant = self._view.variant
            stands = (1 - typical_hands(variant).chance_to_bid(rung.tricks)) ** len(self._rivals)
            theirs = contract_of(variant, self._rivals[-1], rung.bid(None))
            self._overcalls[height] = stands, self._others(theirs)
        stands, otherwise = self._overcalls[height]
        return stands * worth + (1 - stands) * min(otherwise, worth)
