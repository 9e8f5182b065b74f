"""SearchBot against HeuristicBot on duplicate deals, and how long each takes over a move.

Usage: python benchmarks/bots.py [--long]
"""

import statistics
import time
from concurrent.futures import ProcessPoolExecutor

from common import IS_LONG, row, shown, views_of_games

from bideuchre import Variant, compare, presets
from bideuchre.bots import HeuristicBot, SearchBot

DEALS, TIMED_DEALS = (150, 3) if IS_LONG else (10, 1)
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A"
HUGE = (
    Variant(
        name="Two hands of 104", ranks=RANKS, copies=4, players=2, hand_size=104, special_bids=()
    ),
    Variant(name="Four hands of 52", ranks=RANKS, copies=4, hand_size=52),
    Variant(name="Eight hands of 13", ranks=RANKS, players=8, hand_size=13),
)


def milliseconds(bot, view):
    start = time.process_time()
    bot.choose(view)
    return 1000 * (time.process_time() - start)


def times():
    print("| Milliseconds a move | SearchBot's mean | Longest | HeuristicBot's mean | Longest |")
    for variant in (*presets.ALL, *HUGE):
        if variant in HUGE:  # Their first moves are the slowest.
            views = [*views_of_games(variant, 1)][:12]
        else:
            views = [*views_of_games(variant, TIMED_DEALS)]
        spent = [
            [milliseconds(bot, view) for view in views] for bot in (SearchBot(), HeuristicBot())
        ]
        row(variant, *(figure(each) for each in spent for figure in (statistics.mean, max)))


def strength():
    print(f"| SearchBot's lead on {DEALS} deals | Points a deal | Tricks a deal |")
    leads = []
    with ProcessPoolExecutor() as pool:
        for variant in presets.ALL:
            bots = SearchBot(), HeuristicBot()
            found = compare(variant, *bots, deals=DEALS, seed="bench", executor=pool)
            leads.append(found.points)
            row(variant, shown(found.points), shown(found.tricks))
    reach = sum((lead.high - lead.value) ** 2 for lead in leads) ** 0.5 / len(leads)
    row("Mean", f"{statistics.mean(lead.value for lead in leads):+.2f} ± {reach:.2f}", "")


if __name__ == "__main__":
    times()
    strength()
