"""What the benchmarks share. With `--long`, each makes the run that the manual quotes."""

import statistics
import sys

from bideuchre import Deal, Deck, Game
from bideuchre.bots import HeuristicBot

IS_LONG = "--long" in sys.argv


def row(*cells):
    texts = (f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def shown(estimate):
    return f"{estimate.value:+.2f} ± {estimate.high - estimate.value:.2f}"


def mean_with_reach(values):
    """The mean, and how far its 95% interval reaches."""
    reach = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):+.1f} ± {reach:.1f}"


def deals_of(variant, seed, count):
    for number in range(count):
        dealer = number % variant.players
        cards = Deck(variant).shuffled(seed=f"{seed} {number}").deal(dealer=dealer)
        yield Deal(variant, *cards, dealer=dealer)


def step(deal):
    return deal.apply(HeuristicBot().choose(deal.view(deal.to_act)))


def lead_of(deal, team):
    """The team's points less the mean of the other teams'."""
    return deal.points[team] - (sum(deal.points) - deal.points[team]) / (deal.variant.teams - 1)


def views_of_games(variant, deals):
    """The view at each real choice in the first deal of so many games between heuristic bots."""
    for seed in range(deals):
        game = Game(variant, seed=seed).apply("deal")
        while not game.deal.is_over:
            view = game.view(game.to_act)
            if len(view.legal_actions) > 1:
                yield view
            game = game.apply(HeuristicBot().choose(view))
