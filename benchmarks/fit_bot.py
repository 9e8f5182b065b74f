"""Fits the weights by which HeuristicBot weighs a hand, for bideuchre/bots/hand_strength.py.

It plays out deals of every preset with one seat made to bid. Run it again after changing how the
bot plays its cards.
"""

import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from bideuchre import Bid, Deal, Deck, SpecialBid, presets
from bideuchre.bots import HeuristicBot
from bideuchre.bots.hand_strength import HandStrength

DEALS, MAKER = 1000, 2
BOT = HeuristicBot()


def stacked_deal(variant, seed, swaps):
    """A deal and a trump, after so many tries to better the maker's hand by one card."""
    rng, size = random.Random(f"{seed}/{swaps}"), variant.hand_size
    cards = rng.sample(list(Deck(variant)), variant.deck_size)
    # An ordinary hand takes the trump that the bot would, since it is those that must be right.
    trumps = [t for t in variant.trumps if not swaps or bool(t.suit) == (seed % 3 > 0)]

    def weighed(cards, trump):
        return HandStrength(variant, tuple(cards[MAKER * size :][:size]), trump)

    trump = max(trumps, key=lambda trump: weighed(cards, trump).tricks())
    for _ in range(swaps):
        other, a, b = cards.copy(), MAKER * size + rng.randrange(size), rng.randrange(len(cards))
        other[a], other[b] = other[b], other[a]
        cards = max(cards, other, key=lambda cards: weighed(cards, trump).tricks(alone=True))
    hands = [cards[seat * size :][:size] for seat in range(variant.players)]
    kitty = cards[variant.players * size :][: variant.kitty_size]
    return Deal(variant, hands, kitty, dealer=1), trump, weighed(cards, trump)


def tricks_after(deal, bid):
    deal = deal.apply(bid)
    while not deal.is_over:
        calling = deal.phase == "auction"
        deal = deal.apply("pass" if calling else BOT.choose(deal.view(deal.to_act)))
    return deal.tricks_won[deal.variant.team_of(MAKER)]


def samples_of(preset):
    """Rows of counts and tricks from ordinary hands, and of gaps and sweeps from great ones."""
    has_partner, size = preset.players > preset.teams, preset.hand_size
    exchanges = range(3 if has_partner else 1)
    lone = [SpecialBid(name=f"Lone{'x' * n}", points=20, exchange=n) for n in exchanges]
    variant = preset.derive(min_bid=1, kitty_changes_trump=False, special_bids=lone)
    rows = defaultdict(list)
    for seed in range(DEALS):
        deal, trump, hand = stacked_deal(variant, seed, 0)
        row = (*hand.trick_features[:-1], variant.kitty_size, tricks_after(deal, Bid(1, trump)))
        rows["TRICK_WEIGHTS", (bool(trump.suit), has_partner)].append(np.array(row) / size**0.5)

        deal, trump, hand = stacked_deal(variant, seed, size * (1, 1, 2, 4, 10)[seed % 5] // 2)
        special = [*lone, None][seed // 6 % (len(lone) + 1)]
        bid = Bid(special=special.name, trump=trump) if special else Bid(1, trump)
        gifts, taken = special.exchange if special else 0, tricks_after(deal, bid)
        row = (*hand.sweep_features(gifts, variant.kitty_size, bool(special)), taken == size)
        rows["SWEEP_WEIGHTS", bool(trump.suit)].append(np.array(row, dtype=float))
        if special and seed % 5 < 2:
            row = (*hand.trick_features[:-1], variant.kitty_size + gifts, taken)
            rows["TRICK_WEIGHTS", (bool(trump.suit), False)].append(np.array(row) / size**0.5 / 2)
    return rows


def logistic(counts, outcomes):
    """Newton's method, with a slight pull towards zero."""
    weights = np.zeros(counts.shape[1])
    for _ in range(30):
        odds = 1 / (1 + np.exp(-counts @ weights))
        curvature = counts.T * (odds * (1 - odds)) @ counts + np.eye(len(weights))
        weights += np.linalg.solve(curvature, counts.T @ (outcomes - odds) - weights)
    return weights


if __name__ == "__main__":
    samples = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for rows in pool.map(samples_of, presets.ALL):
            for key in rows:
                samples[key] += rows[key]
    for table, kind in sorted(samples, reverse=True):
        rows = np.array(samples[table, kind])
        counts, outcomes = rows[:, :-1], rows[:, -1]
        fit = (
            np.linalg.lstsq(counts, outcomes)[0]
            if table == "TRICK_WEIGHTS"
            else logistic(counts, outcomes)
        )
        print(f"{table}  {kind}: {tuple(round(float(weight), 2) for weight in fit)},")
