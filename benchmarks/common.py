"""What the benchmarks share. With `--long`, each makes the run that the manual quotes."""

import sys

from bideuchre import Game
from bideuchre.bots import HeuristicBot

IS_LONG = "--long" in sys.argv


def row(*cells):
    texts = (f"{cell:,.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(texts)} |", flush=True)


def shown(estimate):
    return f"{estimate.value:+.2f} ± {estimate.high - estimate.value:.2f}"


def views_of_games(variant, deals):
    """The view at each real choice in the first deal of so many games between heuristic bots."""
    for seed in range(deals):
        game = Game(variant, seed=seed).apply("deal")
        while not game.deal.is_over:
            view = game.view(game.to_act)
            if len(view.legal_actions) > 1:
                yield view
            game = game.apply(HeuristicBot().choose(view))
