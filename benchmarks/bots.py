"""Both bots against the HeuristicBot of 0.1.0, on duplicate deals that nothing was tuned on.

It takes about an hour on two cores. Usage: python benchmarks/bots.py [heuristic | search] [DEALS]
"""

import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from release import ReleasedBot, released

from bideuchre import Game, compare, presets
from bideuchre.bots import HeuristicBot, SearchBot

BOTS = {"heuristic": (HeuristicBot(), 2000, 30), "search": (SearchBot(), 100, 3)}


def seconds_a_move(variant, bot, deals):
    """Of the processor, over the moves that are not forced, in a game against itself."""
    spent, played = [], 0
    while played < deals:
        game = Game(variant, seed=played)
        while not game.is_over and played < deals:
            view, start = game.view(game.to_act), time.process_time()
            game, took = game.apply(bot.choose(view)), time.process_time() - start
            spent += [took] * (len(view.legal_actions) > 1)
            played += game.deal.is_over
    return statistics.mean(spent), max(spent)


def shown(estimate):
    return f"{estimate.value:+.2f} ± {estimate.high - estimate.value:.2f}"


if __name__ == "__main__":
    released()
    for name in sys.argv[1:2] or BOTS:
        bot, deals, timed = BOTS[name]
        deals = int(sys.argv[2]) if sys.argv[2:] else deals
        print(f"| {bot}, {deals} deals | Points | Tricks | Auctions won | ms a move | Longest |")
        with ProcessPoolExecutor() as pool:
            for variant in presets.ALL:
                found = compare(
                    variant, bot, ReleasedBot(), deals=deals, seed="bench", executor=pool
                )
                mean, longest = seconds_a_move(variant, bot, timed)
                cells = (variant, shown(found.points), shown(found.tricks))
                cells += (
                    f"{found.auctions_won.value:.0%}",
                    f"{1e3 * mean:.2f}",
                    f"{1e3 * longest:.0f}",
                )
                print("|", " | ".join(map(str, cells)), "|", flush=True)
