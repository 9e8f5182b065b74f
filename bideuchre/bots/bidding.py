"""Choosing a call, a trump or the answer to an offer, by expected utility.

Each choice leads to a contract. Its worth is the worth of each result, weighted by the forecast.
Only an offer's effects count, and never its name. The contract after an answer is priced as if
nothing more were declared, with the forecast adjusted for the seats that would sit out.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import comb, exp, inf, log, sqrt
from operator import mul
from typing import NamedTuple

from attrs import evolve

from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.terms import defenders_of
from bideuchre.bots.forecast import (
    SAFE_SWEEP,
    SPREAD,
    Distribution,
    Forecast,
    bell_curve,
    expected,
    setting_of,
    short_of_a_sweep,
    typical_hands,
)
from bideuchre.bots.hand_strength import HandStrength, TrickFeatures, ordinary_setting
from bideuchre.bots.utility import Utility, points_vary_by_trump
from bideuchre.cards.trump import Trump
from bideuchre.engine.inference import highest_bid, moment_of
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Bid, NameTrump
from bideuchre.moves.hooks import caches_answers
from bideuchre.moves.seats import clockwise_from, partners_of
from bideuchre.variant.facts import most_calls, rules_with, team_of
from bideuchre.variant.variant import Variant

_NEARLY_AS_GOOD = 0.15  # In tricks, and multiplied by the square root of the hand size.
# Of the tricks that a seat would have taken, this share goes to the other side if it sits out.
_LOST_BY_SITTING_OUT = 0.7
_OWN_HAND = 0.7  # How much of the viewer's surplus shows in its own tricks.
_LEAST_TRICKS, _LEAST_CHANCE = 0.1, 0.001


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


class DefenceFeatures(NamedTuple):
    """What tells a defender whether the makers will take every trick.

    The weights of these features are kept in the same class.

    Attributes:
        intercept: Always 1.
        log_odds_by_the_bid: The log odds of that, if nothing but the bid were known. It is 0
            for a bid of every trick, which says the same at any size of hand.
        has_trump_suit: Whether a suit is trump.
        cards_to_come: The cards that the maker gets from the kitty or a partner.
        surplus: The defender's expected tricks beyond those of an average hand.
        trump_winners: The expected winners among the defender's trumps.
    """

    intercept: float
    log_odds_by_the_bid: float
    has_trump_suit: float
    cards_to_come: float
    surplus: float
    trump_winners: float


# These give log odds, and are fitted by `benchmarks/fit_bot.py`. The key is whether the contract is
# for every trick.
DEFENCE_WEIGHTS = {
    False: DefenceFeatures(-0.12, 0.69, -0.46, -0.12, -0.77, -1.69),
    True: DefenceFeatures(0.93, 0.0, -0.13, -0.15, -0.3, -2.0),
}


def weigh_answers(view: View, utility: Utility) -> dict[Action, float]:
    now, forecast = moment_of(view), Forecast(view)
    assert now
    return {
        answer: _worth(view, utility, forecast, now.after(answer).contract)
        for answer in view.legal_actions
    }


def _worth(view: View, utility: Utility, forecast: Forecast, contract: Contract) -> float:
    variant, size = view.variant, view.variant.hand_size
    if not (defenders := defenders_of(variant, contract)):
        return utility.worth(contract, size)
    odds = _makers_tricks(view, forecast, contract)
    if utility.team not in defenders or len(defenders) == 1:
        return sum(chance * utility.worth(contract, taken) for taken, chance in enumerate(odds))
    # One of several defending teams also cares how the tricks fall among them.
    own, each = _own_tricks(view, forecast, contract), _tricks_of_a_defender(view, contract)
    share = own / (own + each * (len(defenders) - 1))
    return sum(
        chance * also * utility.worth(contract, taken, ours)
        for taken, chance in enumerate(odds)
        for ours, also in enumerate(_binomial(size - taken, share))
    )


def _makers_tricks(view: View, forecast: Forecast, contract: Contract) -> Distribution:
    variant, size = view.variant, view.variant.hand_size
    assert contract.trump
    absent, partners = contract.sitting_out(variant), partners_of(variant, contract.maker)
    defenders = [s for s in range(variant.players) if s not in (contract.maker, *partners)]
    given_up = _LOST_BY_SITTING_OUT * len(set(absent) & set(defenders)) / len(defenders)
    if view.seat == contract.maker:
        return _with_tricks_given_up(forecast.of_own(contract), given_up)
    own, each = _own_tricks(view, forecast, contract), _tricks_of_a_defender(view, contract)
    lost = each * len(defenders)
    if view.seat in absent:
        lost += _LOST_BY_SITTING_OUT * each if view.seat in partners else 0
    else:
        lost += each - own if view.seat in partners else own - each
    odds = bell_curve(round(size - lost, 1), size, SPREAD)
    if view.seat in absent or view.seat in partners:
        return _with_tricks_given_up(odds, given_up)
    weights = DEFENCE_WEIGHTS[contract.tricks == size]
    log_odds = sum(map(mul, weights, defence_features(view, contract)))
    sweep, short = 1 / (1 + exp(-log_odds)), short_of_a_sweep(round(size - lost, 1), size, 0)
    odds = _with_tricks_given_up([*(chance * (1 - sweep) for chance in short), sweep], given_up)
    most = size - HandStrength(variant, view.hand, contract.trump).sure_tricks
    return [*odds[:most], sum(odds[most:])]


def defence_features(view: View, contract: Contract) -> DefenceFeatures:
    variant, size, trump = view.variant, view.variant.hand_size, contract.trump
    assert trump
    promised = round(typical_hands(variant).promised(contract.tricks), 1)
    by_the_bid = max(bell_curve(promised, size, SPREAD)[size], _LEAST_CHANCE)
    features = HandStrength(variant, view.hand, trump).trick_features(ordinary_setting(variant))
    setting = setting_of(variant, contract, view.dealer, variant.kitty_size)
    return DefenceFeatures(
        intercept=1,
        log_odds_by_the_bid=0 if contract.tricks == size else log(by_the_bid / (1 - by_the_bid)),
        has_trump_suit=trump.suit is not None,
        cards_to_come=setting.gifts + setting.kitty,
        surplus=Forecast(view).surplus[trump],
        trump_winners=TrickFeatures(*features).trump_winners,
    )


def _tricks_of_a_defender(view: View, contract: Contract) -> float:
    """What one defender with an ordinary hand takes against this bid."""
    variant = view.variant
    lost = variant.hand_size - typical_hands(variant).promised(contract.tricks)
    return max(lost / (variant.players - variant.players // variant.teams), _LEAST_TRICKS)


def _own_tricks(view: View, forecast: Forecast, contract: Contract) -> float:
    assert contract.trump
    surplus = forecast.surplus[contract.trump]
    return max(_tricks_of_a_defender(view, contract) + _OWN_HAND * surplus, _LEAST_TRICKS)


def _with_tricks_given_up(odds: Distribution, chance: float) -> Distribution:
    """The makers' tricks if each one that they would have lost comes to them with this chance."""
    later = [0.0] * len(odds)
    for taken, before in enumerate(odds):
        for more, also in enumerate(_binomial(len(odds) - 1 - taken, chance)):
            later[taken + more] += before * also
    return later


def _binomial(count: int, chance: float) -> Distribution:
    return [comb(count, n) * chance**n * (1 - chance) ** (count - n) for n in range(count + 1)]
