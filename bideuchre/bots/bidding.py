"""What each call, and each trump that could be named, is likely to bring in points."""

from attrs import evolve

from bideuchre.bots.forecast import Forecast, expected, usual_in
from bideuchre.bots.stakes import Stakes
from bideuchre.cards.trump import Trump
from bideuchre.engine.inference import highest_bid
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Bid, NameTrump
from bideuchre.rules.contract import Contract, contract_of
from bideuchre.rules.ladder import Rung, ladder_of
from bideuchre.rules.seats import clockwise_from
from bideuchre.variant.facts import most_calls, team_of


def weigh_calls(view: View, stakes: Stakes) -> dict[Action, float]:
    bidder = _Bidder(view, stakes)
    return {call: bidder.weigh(call) for call in view.legal_actions}


def best_call(view: View, stakes: Stakes) -> Action:
    """To be quick, it weighs bids in only its two best trumps, and in its best suit."""
    bidder = _Bidder(view, stakes)
    trumps = bidder.forecast.trumps_best_first()
    likely = (None, *trumps[:2], next((trump for trump in trumps if trump.suit), None))
    calls = [call for call in view.legal_actions if getattr(call, "trump", None) in likely]
    return max(calls or view.legal_actions, key=bidder.weigh)


def weigh_trumps(view: View, stakes: Stakes) -> dict[Action, float]:
    assert view.contract
    forecast, contract = Forecast(view), view.contract
    return {
        action: _as_maker(forecast, stakes, contract, action.trump)
        for action in view.legal_actions
        if isinstance(action, NameTrump)
    }


def _as_maker(forecast: Forecast, stakes: Stakes, contract: Contract, trump: Trump) -> float:
    named = contract if contract.trump is trump else evolve(contract, trump=trump)
    return expected(forecast.of_own(contract, trump), stakes.by_tricks(named))


class _Bidder:
    def __init__(self, view: View, stakes: Stakes) -> None:
        assert view.seat is not None
        self._view, self._seat, self._stakes = view, view.seat, stakes
        self.forecast, self._ladder = Forecast(view), ladder_of(view.variant)
        later = clockwise_from(view.variant, view.seat)[1:]
        if limit := most_calls(view.variant):
            later = later[: limit - len(view.calls) - 1]
        self._rivals = [seat for seat in later if team_of(view.variant, seat) != stakes.team]
        self._overcalls: dict[int, tuple[float, float]] = {}

    def weigh(self, call: Action) -> float:
        return self._bid(call) if isinstance(call, Bid) else self._pass()

    def _bid(self, bid: Bid) -> float:
        rung = self._rung(bid)
        contract = contract_of(self._view.variant, self._seat, bid)
        # A bid that names no trump yet stands for the best that could be named.
        trumps = [bid.trump] if bid.trump else rung.trumps
        worth = max(_as_maker(self.forecast, self._stakes, contract, trump) for trump in trumps)
        return self._unless_outbid(worth, rung.height)

    def _pass(self) -> float:
        if not (contract := highest_bid(self._view)):
            return self._unless_outbid(0, 0)
        return self._unless_outbid(self._others(contract), self._rung(contract.bid).height)

    def _others(self, contract: Contract) -> float:
        return expected(self.forecast.of_other(contract), self._stakes.by_tricks(contract))

    def _unless_outbid(self, worth: float, height: int) -> float:
        """An opponent who has yet to speak takes over a contract that is good for us, if able."""
        if not self._rivals or height == len(self._ladder.rungs):
            return worth
        if height not in self._overcalls:
            variant, rung = self._view.variant, self._ladder.rungs[height]
            stands = (1 - usual_in(variant).chance_to_bid(rung.tricks)) ** len(self._rivals)
            theirs = contract_of(variant, self._rivals[-1], rung.bid(None))
            self._overcalls[height] = stands, self._others(theirs)
        stands, otherwise = self._overcalls[height]
        return stands * worth + (1 - stands) * min(otherwise, worth)

    def _rung(self, bid: Bid) -> Rung:
        rung = self._ladder.rung_of(bid)
        assert rung
        return rung
