"""Cards and shortcuts that many tests share."""

import random

import pytest

from bideuchre import BidEuchreError, Deal, Deck, presets

NAMES = ("Ann", "Bob", "Cy", "Dee")
HANDS = (
    "JD JH AH KH AS KS QC QC",
    "JD QH AD KD JS QS AC KC",
    "JH AH QD QD AS JS JC KC",
    "KH QH AD KD KS QS AC JC",
)
each_preset = pytest.mark.parametrize("variant", presets.ALL, ids=str)


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def ontario(*actions, **changes):
    """Dee deals HANDS, so Ann speaks first."""
    return after(Deal(presets.ONTARIO.derive(**changes), HANDS, dealer=3, names=NAMES), *actions)


def shuffled_deal(variant, seed=1, dealer=None):
    """The last seat deals, so seat 0 speaks first."""
    dealer = variant.players - 1 if dealer is None else dealer
    return Deal(variant, *Deck(variant).shuffled(seed=seed).deal(dealer=dealer), dealer=dealer)


def won_with(deal, bid):
    """The deal after the seat to act has bid and everyone else has passed."""
    deal = deal.apply(bid)
    while deal.phase == "auction":
        deal = deal.apply("pass")
    return deal


def modest_choice(rng, state):
    """A random action, but mostly a pass or a low bid, so that contracts get made."""
    actions = state.legal_actions()
    if state.phase == "auction" and rng.random() < 0.9:
        return actions[0] if rng.random() < 0.6 else rng.choice(actions[:7])
    return rng.choice(actions)


def states(state, seed=0, limit=10_000):
    """The state, and each later one under modest random play."""
    rng = random.Random(seed)
    yield state
    for _ in range(limit):
        if state.is_over:
            return
        state = state.apply(modest_choice(rng, state))
        yield state


def played_on(state, seed=0, limit=10_000):
    *_, last = states(state, seed, limit)
    return last


def texts(items):
    return [str(item) for item in items]


def codes(result):
    return [problem.code for problem in result.problems]


def refusal(call, *args, **kwargs):
    with pytest.raises(BidEuchreError) as caught:
        call(*args, **kwargs)
    return caught.value
