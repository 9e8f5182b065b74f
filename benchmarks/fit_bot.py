"""Fits the weights by which HeuristicBot turns a hand into expected tricks.

It plays out deals of every preset with a seat forced to bid its best trump, and prints new
WEIGHTS for bideuchre/bots/strength.py. Run it again after changing how the bot plays.
"""

from collections import defaultdict

import numpy as np

from bideuchre import Bid, Deal, Deck, Trump, presets
from bideuchre.bots import HeuristicBot
from bideuchre.bots.strength import Strength

DEALS = 500
bot, samples = HeuristicBot(), defaultdict(list)
for preset in presets.ALL:
    variant = preset.derive(min_bid=1, kitty_changes_trump=False)
    for seed in range(DEALS):
        hands, kitty = Deck(variant).shuffled(seed=seed).deal(dealer=1)
        choices = [t for t in variant.trumps if bool(t.suit) == (seed % 3 > 0)] or [Trump.CLUBS]
        weighed = {trump: Strength(variant, hands[2], trump) for trump in choices}
        trump = max(weighed, key=lambda trump: weighed[trump].tricks())
        deal = Deal(variant, hands, kitty, dealer=1).apply(Bid(1, trump))
        while not deal.is_over:
            calling = deal.phase == "auction"
            deal = deal.apply("pass" if calling else bot.choose(deal.view(deal.to_act)))
        scale = variant.hand_size**-0.5
        row = (*weighed[trump].counts(variant.kitty_size), deal.tricks_won[2 % variant.teams])
        samples[bool(trump.suit), variant.players > variant.teams].append(np.array(row) * scale)

for kind, rows in sorted(samples.items(), reverse=True):
    counts, taken = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    weights = np.linalg.lstsq(counts, taken)[0]
    spread = np.std(counts @ weights - taken)
    print(f"    {kind}: {tuple(round(float(w), 2) for w in weights)},  # spread {spread:.2f}")
