"""How well HeuristicBot plays each preset. Usage: python benchmarks/bots.py [GAMES]"""

import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from bideuchre import Bid, Game, Pass, presets
from bideuchre.bots import HeuristicBot

MOST_DEALS = 200
BOT = HeuristicBot()


def casual(view, rng):
    """Passes 55% of the time, otherwise makes one of the six lowest bids, and plays at random."""
    bids = [action for action in view.legal_actions if isinstance(action, Bid)]
    if not bids:
        return rng.choice(view.legal_actions)
    return Pass() if Pass() in view.legal_actions and rng.random() < 0.55 else rng.choice(bids[:6])


def careless(view, rng):
    """The bot, with its card play alone swapped for random play."""
    return rng.choice(view.legal_actions) if view.phase == "play" else BOT.choose(view)


def heuristic(view, rng):
    return BOT.choose(view)


def play(variant, seed, first_team, others):
    game, rng = Game(variant, seed=seed), random.Random(seed)
    while not game.is_over and game.deal_number <= MOST_DEALS:
        player = others if game.to_act % variant.teams else first_team
        game = game.apply(player(game.view(game.to_act), rng))
    return game


def measure(variant, games):
    def wins(first_team, others):
        won = sum(play(variant, s, first_team, others).winning_team == 0 for s in range(games))
        return f"{won / games:.0%}"

    spent = []

    def timed(view, rng):
        start = time.process_time()
        action = BOT.choose(view)
        spent.append(time.process_time() - start)
        return action

    own = [play(variant, seed, timed, timed) for seed in range(games)]
    rows = [row for game in own for row in game.sheet.rows]
    special = [row.made for row in rows if row.contract.special]
    return (
        variant.name,
        wins(heuristic, casual),
        f"{wins(careless, heuristic)} of a fair {1 / variant.teams:.0%}",
        f"{sum(row.made for row in rows) / len(rows):.0%}",
        f"{sum(special)} of {len(special)}",
        sum(not game.is_over for game in own),
        f"{1000 * sum(spent) / len(spent):.2f}",
    )


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 300
    heading = ("Preset", "Wins against casual", "Wins with random card play", "Contracts made")
    heading += ("Special bids made", "Unfinished", "ms a move")
    with ProcessPoolExecutor() as pool:
        results = pool.map(measure, presets.ALL, [games] * len(presets.ALL))
        for row in (heading, ["---"] * len(heading), *results):
            print("|", " | ".join(map(str, row)), "|")
