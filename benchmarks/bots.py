"""Both bots against the HeuristicBot of 0.1.0, on duplicate deals that nothing was tuned on.

It takes about an hour on two cores. Usage: python benchmarks/bots.py [BOT [PRESET...]]
"""

import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from release import ReleasedBot, released

from bideuchre import Game, compare, presets
from bideuchre.bots import HeuristicBot, SearchBot

# The deals to compare on with short hands and with long ones, and the deals to time.
BOTS = {"heuristic": (HeuristicBot(), 2000, 2000, 30), "search": (SearchBot(), 300, 100, 3)}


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


def row(variant, bot, deals, timed, pool):
    found = compare(variant, bot, ReleasedBot(), deals=deals, seed="bench", executor=pool)
    mean, longest = seconds_a_move(variant, bot, timed)
    leads = (shown(found.points), shown(found.tricks), f"{found.auctions_won.value:.0%}")
    cells = (variant, deals, *leads, f"{1e3 * mean:.2f}", f"{1e3 * longest:.0f}")
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    released()
    for name in sys.argv[1:2] or BOTS:
        bot, for_short_hands, for_long_hands, timed = BOTS[name]
        print(f"| {bot} | Deals | Points | Tricks | Auctions won | ms a move | Longest |")
        with ProcessPoolExecutor() as pool:
            for variant in map(presets.get, sys.argv[2:] or presets.ALL):
                deals = for_short_hands if variant.hand_size <= 8 else for_long_hands
                print(row(variant, bot, deals, timed, pool), flush=True)
