"""Fits the weights by which HeuristicBot judges a hand, for `hand_strength` and `bidding`.

It plays out deals in which one seat is made to bid, and regresses the results on the features of
that seat's hand. Run it again after changing a feature, or how the bot plays its cards. It takes
about five minutes. Then run `bidding.py`, which checks the forecasts in whole games.
"""

import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
from common import deals_of, step

from bideuchre import Bid, Deal, Deck, SpecialBid, load_variant, presets
from bideuchre.analysis.simulation import ask
from bideuchre.bots import HeuristicBot
from bideuchre.bots.bidding import defence_features
from bideuchre.bots.hand_strength import HandStrength, Setting, ordinary_setting

DEALS, MAKER = 1500, 2
ONE_DECK = presets.DOUBLE.derive(name="One deck", copies=1, hand_size=6)
PEPPER = load_variant(Path(__file__).parents[1] / "examples" / "variants" / "pepper.toml")
DEFENDED = (PEPPER, presets.ONTARIO, presets.MORE, presets.HOOSIER, presets.KITTY_3)
TABLES = [*product((*presets.ALL, ONE_DECK), ("maker", "maker_left"))]


def best_hand(variant, rng, tries, judge, trumps):
    """The shuffled deck and the trump that `judge` likes best, out of so many shuffles.

    Picking among fair shuffles gives strong hands as they really come, which stacking would not.
    """
    cards = [*Deck(variant)]
    hands = [tuple(rng.sample(cards, variant.hand_size)) for _ in range(tries)]
    hand, trump = max(product(hands, trumps), key=lambda pair: judge(HandStrength(variant, *pair)))
    return hand, trump


def tricks_taken(variant, rng, hand, bid):
    """The makers' tricks, when the other cards are dealt at random and the other seats pass."""
    rest, size = [*Deck(variant)], variant.hand_size
    for card in hand:
        rest.remove(card)
    rng.shuffle(rest)
    hands = [[rest.pop() for _ in range(size)] for _ in range(variant.players - 1)]
    hands.insert(MAKER, hand)
    deal = Deal(variant, hands, rest[: variant.kitty_size], dealer=MAKER - 1).apply(bid)
    while not deal.is_over:
        deal = deal.apply("pass" if deal.phase == "auction" else ask(HeuristicBot(), deal))
    return deal.tricks_won[variant.team_of(MAKER)]


def samples_of(table):
    """Each sample has its purpose, the variant, the hand, the trump, the setting and the tricks."""
    preset, first_lead = table
    rng, size = random.Random(f"{preset.name} {first_lead}"), preset.hand_size
    exchanges = range(max(size // 4, 2) + 1 if preset.players > preset.teams else 1)
    lone = [SpecialBid(name=f"Lone{'x' * n}", points=20, exchange=n) for n in exchanges]
    variant = preset.derive(min_bid=1, special_bids=lone, first_lead=first_lead)
    variant = variant.derive(kitty_changes_trump=False)
    ordinary = ordinary_setting(variant, variant.kitty_size)._replace(leads=first_lead == "maker")
    samples = []

    def play(purpose, special, tries, trumps):
        setting = ordinary
        if special:
            setting = Setting(False, ordinary.leads, special.exchange, ordinary.kitty)

        def judge(hand):
            return hand.chance_of_sweep(setting) if purpose == "sweep" else hand.tricks(setting)

        hand, trump = best_hand(variant, rng, tries, judge, trumps)
        bid = Bid(special=special.name, trump=trump) if special else Bid(1, trump)
        taken = tricks_taken(variant, rng, hand, bid)
        samples.append((purpose, variant, hand, trump, setting, taken))

    for _ in range(DEALS):
        play("tricks", None, rng.choice((1, 1, 3)), variant.trumps)
        is_suit = rng.random() < 0.6
        trumps = [trump for trump in variant.trumps if bool(trump.suit) == is_suit]
        special = rng.choice([*lone, None])
        play("sweep", special, rng.choice((1, 3, 9)) * size * (1 if is_suit else 3), trumps)
        if preset.players > preset.teams:
            play("tricks", rng.choice(lone), rng.choice((1, 3, 10)), variant.trumps)
    return samples


def logistic(features, outcomes):
    """Logistic regression by Newton's method, with a slight pull towards zero."""
    weights = np.zeros(features.shape[1])
    for _ in range(30):
        odds = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (odds * (1 - odds)) @ features + np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (outcomes - odds) - weights)
    return weights


def fit(samples):
    rows = defaultdict(list)
    for purpose, variant, hand, trump, setting, taken in samples:
        strength, size = HandStrength(variant, hand, trump), variant.hand_size
        if purpose == "sweep":
            row = np.array((*strength.sweep_features(setting), taken == size))
        else:  # The error grows with the root of the hand size, so each row is divided by that.
            row = np.array((*strength.trick_features(setting), taken)) / size**0.5
        key = setting.help if purpose == "sweep" else strength.help_with_tricks(setting)
        rows[purpose, bool(trump.suit), key].append(row)
    for purpose, *key in sorted(rows, reverse=True):
        table = np.array(rows[purpose, *key])
        features, outcomes = table[:, :-1], table[:, -1]
        if purpose == "sweep":
            kind, weights = "SweepFeatures", logistic(features, outcomes)
        else:
            kind, weights = "TrickFeatures", np.linalg.lstsq(features, outcomes)[0]
        print(f"    {tuple(key)}: {kind}{tuple(round(float(each), 2) + 0 for each in weights)},")


def defences_of(preset):
    """A defender's features after the bots' own auction, and whether the makers then swept."""
    variant, rows = preset.derive(house_rules=["defenders_may_fold", "shutout_costs_bid"]), []
    for number, start in enumerate(deals_of(variant, "fit", 4 * DEALS)):
        deal = start
        while not deal.is_over and deal.phase != "declare":
            deal = step(deal)
        if deal.is_over:
            continue
        needs_every_trick = deal.contract.tricks == variant.hand_size
        if needs_every_trick or number < DEALS / 2:  # The rare kind needs more deals.
            features = defence_features(deal.view(deal.to_act), deal.contract)
            while not deal.is_over:
                deal = deal.apply("decline") if deal.phase == "declare" else step(deal)
            is_swept = deal.tricks_won[deal.score.makers] == variant.hand_size
            rows.append((needs_every_trick, *features, is_swept))
    return rows


def fit_defence(rows):
    for key in (False, True):
        table = np.array([row[1:] for row in rows if row[0] == key], dtype=float)
        weights = logistic(table[:, :-1], table[:, -1])
        print(f"    {key}: DefenceFeatures{tuple(round(float(each), 2) for each in weights)},")


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        fit(sample for samples in pool.map(samples_of, TABLES) for sample in samples)
        fit_defence([row for rows in pool.map(defences_of, DEFENDED) for row in rows])
