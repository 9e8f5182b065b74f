"""What to call, and which trump to name."""

from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from bideuchre.bots.strength import Strength
from bideuchre.cards.trump import Trump
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Bid, NameTrump, Pass
from bideuchre.rules.contract import Contract
from bideuchre.rules.ladder import Rung, ladder_of
from bideuchre.rules.scoring import Scorer
from bideuchre.variant.facts import most_calls, partners_each, team_of
from bideuchre.variant.variant import Variant

# The least chance of making it at which a bid is worth calling.
_OVER_OPPONENT, _OVER_PARTNER, _TO_SAVE_THE_DEAL, _TO_SHUT_OUT = 0.5, 0.7, 0.35, 0.65


class _Prospect(NamedTuple):
    gain: float
    odds: float
    rung: Rung
    bid: Bid


@lru_cache(maxsize=64)
def _payoffs(variant: Variant) -> tuple[tuple[float, ...], ...]:
    """For each bid and each number of tricks taken, the makers' lead over a defending team."""
    scorer, others = Scorer(variant), variant.teams - 1

    def lead(rung: Rung, taken: int) -> float:
        contract = Contract(maker=0, tricks=rung.tricks, special=rung.special)
        tricks = (taken, variant.hand_size - taken, *[0] * (others - 1))
        makers, *defenders = scorer.score(contract, tricks).points
        return makers - sum(defenders) / others

    return tuple(
        tuple(lead(rung, taken) for taken in range(variant.hand_size + 1))
        for rung in ladder_of(variant).rungs
    )


def choose_call(view: View) -> Action:
    prospects = _prospects(view)
    bids = [(seat, call) for seat, call in view.calls if isinstance(call, Bid)]
    limit = most_calls(view.variant)
    is_last_turn = limit is not None and len(view.calls) >= limit - view.variant.players
    is_last = view.seat == view.dealer and (is_last_turn or limit is None)
    if not bids:
        needed = _TO_SAVE_THE_DEAL if is_last else _OVER_OPPONENT
    elif team_of(view.variant, bids[-1][0]) == team_of(view.variant, view.seat or 0):
        needed = _OVER_PARTNER
        # Taking a partner's bid for the same number gains nothing.
        held = ladder_of(view.variant).rung_of(bids[-1][1])
        prospects = [each for each in prospects if each.rung is not held]
    else:
        needed = _OVER_OPPONENT
    sound = [each for each in prospects if each.odds >= needed]
    if not sound and isinstance(view.legal_actions[0], Pass):
        return view.legal_actions[0]
    best = max(sound or prospects, key=lambda each: each.gain)
    if not is_last and is_last_turn:  # There is no second chance.
        safe = (each for each in sound if each.odds >= _TO_SHUT_OUT and not each.rung.special)
        best = max((best, *safe), key=lambda each: each.rung.height)
    return best.bid


def _prospects(view: View) -> list[_Prospect]:
    """Each height of bid that is legal, with the trump that suits it best."""
    variant, ladder = view.variant, ladder_of(view.variant)
    strengths = {trump: Strength(variant, view.hand, trump) for trump in variant.trumps}
    tricks = {trump: hand.tricks(variant.kitty_size) for trump, hand in strengths.items()}
    usual: dict[Trump, list[float]] = {}
    prospects = []
    legal = (bid for bid in view.legal_actions if isinstance(bid, Bid))
    for rung, run in groupby(legal, ladder.rung_of):
        assert rung
        # A bid that names no trump yet stands for each that could be named.
        bids = {trump: bid for bid in run for trump in ([bid.trump] if bid.trump else rung.trumps)}
        if rung.special:
            choices = {t: _special_odds(variant, rung, strengths[t]) for t in bids}
            trump = max(choices, key=lambda trump: choices[trump][rung.tricks])
            at_least = choices[trump]
        else:
            trump = max(bids, key=tricks.__getitem__)
            if trump not in usual:
                usual[trump] = strengths[trump].odds(tricks[trump])
            at_least = usual[trump]
        exactly = (more - less for more, less in pairwise((*at_least, 0.0)))
        payoffs = _payoffs(variant)[rung.height - 1]
        gain = sum(odds * payoff for odds, payoff in zip(exactly, payoffs, strict=True))
        prospects.append(_Prospect(gain, at_least[rung.tricks], rung, bids[trump]))
    return prospects


def _special_odds(variant: Variant, rung: Rung, hand: Strength) -> list[float]:
    assert rung.special
    gifts = rung.special.exchange * partners_each(variant)
    if rung.tricks < variant.hand_size:
        return hand.odds(hand.tricks(variant.kitty_size + gifts, alone=rung.special.alone))
    # A partner who plays on may cover one loser, but unlike a gift cannot choose which.
    help_ = not rung.special.alone and partners_each(variant) > 0
    return [1.0] * variant.hand_size + [hand.odds_of_all(gifts, variant.kitty_size + help_)]


def choose_trump(view: View) -> Action:
    variant, contract = view.variant, view.contract
    assert contract

    def promise(action: Action) -> float:
        assert isinstance(action, NameTrump)
        hand = Strength(variant, view.hand, action.trump)
        if contract.special and contract.tricks == variant.hand_size:
            return hand.odds_of_all(contract.special.exchange * partners_each(variant), 0)
        return hand.tricks(alone=bool(view.sitting_out))

    return max(view.legal_actions, key=promise)
