"""The solver beside DDS, and its playouts beside OpenSpiel. All times are of the processor."""

import statistics
import time
from itertools import cycle

from endplay.dds.solve import SolveMode, solve_board
from endplay.dealer import generate_deals
from endplay.types import Denom
from speed import compare, rate, their_deal, their_play, whole

from bideuchre import Deck, presets, solver
from bideuchre.solver import cores

PLAYOUTS = 2000


def positions(variant, count, first_seed=0):
    """Random deals at the first lead, with each trump and each maker in turn."""
    for seed, trump in zip(range(first_seed, first_seed + count), cycle(variant.trumps)):
        hands, _ = Deck(variant).shuffled(seed=seed).deal(dealer=0)
        maker = seed // len(variant.trumps) % variant.players
        yield solver.Position(variant, hands, trump=trump, maker=maker, leader=maker)


def bridge_deals(count):
    for deal, trump in zip(generate_deals(produce=count, seed=1), cycle(Denom)):
        deal.trump = trump
        yield deal


def with_dds(deal):
    """Its quickest question that gives the tricks: one best card, and not all of them."""
    return solve_board(deal, SolveMode.OptimalOne)


def milliseconds(solve, problem):
    start = time.process_time()
    solve(problem)
    return 1000 * (time.process_time() - start)


def summary(times):
    return statistics.median(times), statistics.mean(times), max(times)


def row(label, *figures):
    print("|", " | ".join([label, *(f"{figure:,.2f}" for figure in figures)]), "|")


def beside_dds(count=200):
    pairs = zip(positions(presets.STANDARD, count), bridge_deals(count), strict=True)
    times = [(milliseconds(solver.best_tricks, a), milliseconds(with_dds, b)) for a, b in pairs]
    ours, theirs = map(summary, zip(*times, strict=True))
    print("The games differ: Standard has 12 tricks and twins, and bridge has 13 tricks.")
    print("| Milliseconds a deal | Median | Mean | Worst |")
    row("Standard", *ours)
    row("Bridge, by DDS", *theirs)
    row("Ours over DDS's", *(a / b for a, b in zip(ours, theirs, strict=True)))


def each_preset():
    print("| Milliseconds a deal | Median | Mean | Worst | Uncompiled over compiled |")
    for variant in presets.ALL:
        deals = list(positions(variant, 200))
        times = [milliseconds(solver.best_tricks, position) for position in deals]
        compiled, cores.IN_USE = cores.IN_USE, cores.PLAIN
        slowly = sum(milliseconds(solver.best_tricks, position) for position in deals[:6])
        cores.IN_USE = compiled
        row(variant.name, *summary(times), slowly / sum(times[:6]))


def playouts_beside_openspiel():
    deals = cycle(positions(presets.STANDARD, 60))

    def decisions(position):
        return sum(solver.playouts(position, PLAYOUTS, seed=1)) * sum(map(len, position.hands))

    compare(
        "Decisions of playouts against OpenSpiel's quickest loop",
        lambda: rate(decisions, [next(deals)]),
        whole(their_deal, their_play),
    )


if __name__ == "__main__":
    assert solver.COMPILED, "The solver is not compiled. Install again, with a C compiler."
    beside_dds()
    playouts_beside_openspiel()
    each_preset()
