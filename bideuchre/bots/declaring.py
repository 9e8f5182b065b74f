"""Answering offers by expected utility. Only an offer's effects count here, and never its name.

Each answer gives a contract, which is priced as if nothing more were declared. The auction's
forecast for it is adjusted for the seats that would sit out, and for the viewer's own hand.
"""

from math import comb, exp, log
from operator import mul
from typing import NamedTuple

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import defenders_of
from bideuchre.bots.forecast import (
    SPREAD,
    Distribution,
    Forecast,
    bell_curve,
    setting_of,
    short_of_a_sweep,
    typical_hands,
)
from bideuchre.bots.hand_strength import HandStrength, TrickFeatures, ordinary_setting
from bideuchre.bots.utility import Utility
from bideuchre.engine.inference import moment_of
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action
from bideuchre.moves.seats import partners_of

# Of the tricks that a seat would have taken, this share goes to the other side if it sits out.
_LOST_BY_SITTING_OUT = 0.7
_OWN_HAND = 0.7  # How much of the viewer's surplus shows in its own tricks.
_LEAST_TRICKS, _LEAST_CHANCE = 0.1, 0.001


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
