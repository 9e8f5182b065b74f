"""Bidding by expected utility: each call is scored by its forecast, and by what each result is
worth.
"""

from attrs import evolve

from bideuchre.bots.forecast import Forecast, expected, typical_hands
from bideuchre.bots.utility import Utility
from bideuchre.cards.trump import Trump
from bideuchre.engine.inference import highest_bid
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Bid, NameTrump
from bideuchre.rules.contract import Contract, contract_of
from bideuchre.rules.ladder import Rung, ladder_of
from bideuchre.rules.seats import clockwise_from
from bideuchre.variant.facts import most_calls, team_of


def weigh_calls(view: View, utility: Utility) -> dict[Action, float]:
    bidder = _Bidder(view, utility)
    return {call: bidder.weigh(call) for call in view.legal_actions}


def best_call(view: View, utility: Utility) -> Action:
    """The call with the highest score. For speed, only the likeliest trumps are considered."""
    bidder = _Bidder(view, utility)
    trumps = bidder.forecast.trumps_best_first()
    # These are the two best trumps and the best suit. None stands for calls that name no trump.
    likely = (None, *trumps[:2], next((trump for trump in trumps if trump.suit), None))
    calls = [call for call in view.legal_actions if getattr(call, "trump", None) in likely]
    return max(calls or view.legal_actions, key=bidder.weigh)


def weigh_trumps(view: View, utility: Utility) -> dict[Action, float]:
    assert view.contract
    forecast, contract = Forecast(view), view.contract
    return {
        action: _as_maker(forecast, utility, contract, action.trump)
        for action in view.legal_actions
        if isinstance(action, NameTrump)
    }


def _as_maker(forecast: Forecast, utility: Utility, contract: Contract, trump: Trump) -> float:
    named = contract if contract.trump is trump else evolve(contract, trump=trump)
    return expected(forecast.of_own(contract, trump), utility.by_tricks(named))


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

    def weigh(self, call: Action) -> float:
        return self._bid(call) if isinstance(call, Bid) else self._pass()

    def _bid(self, bid: Bid) -> float:
        rung = self._rung(bid)
        contract = contract_of(self._view.variant, self._seat, bid)
        # A bid that names no trump yet stands for the best that could be named.
        trumps = [bid.trump] if bid.trump else rung.trumps
        worth = max(_as_maker(self.forecast, self._utility, contract, trump) for trump in trumps)
        return self._unless_outbid(worth, rung.height)

    def _pass(self) -> float:
        if not (contract := highest_bid(self._view)):
            return self._unless_outbid(0, 0)
        return self._unless_outbid(self._others(contract), self._rung(contract.bid).height)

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

    def _rung(self, bid: Bid) -> Rung:
        rung = self._ladder.rung_of(bid)
        assert rung
        return rung
