"""The solver beside DDS, and its playouts beside OpenSpiel. All times are of the processor.

Usage: python benchmarks/solver.py [--long]
"""

import statistics
import time
from itertools import cycle

from common import IS_LONG, row
from endplay.dds.solve import SolveMode, solve_board
from endplay.types import Deal as BridgeDeal
from endplay.types import Denom, Player
from speed import compare, rate, their_deal, their_play, whole

from bideuchre import Deck, Suit, Variant, presets, solver
from bideuchre.solver import cores
from bideuchre.solver.session import Session

DEALS, PLAYOUTS = 1000 if IS_LONG else 100, 2000
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A"
BRIDGE = Variant(ranks=RANKS, copies=1, hand_size=13)
SHORT_BRIDGE = Variant(ranks=RANKS[2:], copies=1, hand_size=12)


def positions(variant, count, trumps=None):
    """Random deals at the first lead, with each trump and each maker in turn."""
    trumps = trumps or variant.trumps
    for seed, trump in zip(range(count), cycle(trumps)):
        hands, _ = Deck(variant).shuffled(seed=seed).deal(dealer=0)
        maker = seed // len(trumps) % variant.players
        yield solver.Position(variant, hands, trump=trump, maker=maker, leader=maker)


def for_dds(position):
    """The same cards as a bridge deal. In a trump suit it is another game, as it has no bowers."""

    def holding(hand, suit):
        cards = sorted((card for card in hand if card.suit is suit), key=lambda card: -card.rank)
        return "".join(str(card)[:-1].replace("10", "T") for card in cards)

    hands = (".".join(holding(hand, suit) for suit in reversed(Suit)) for hand in position.hands)
    trump = Denom[position.trump.value] if position.trump.suit else Denom.nt
    return BridgeDeal(f"N:{' '.join(hands)}", first=Player(position.leader), trump=trump)


def with_dds(deal):
    """Its quickest question that gives the tricks: one best card, and not all of them."""
    return next(iter(solve_board(deal, SolveMode.OptimalOne)))[1]


def timed(solve, problem):
    start = time.process_time()
    tricks = solve(problem)
    return 1000 * (time.process_time() - start), tricks


def summary(times):
    return statistics.median(times), statistics.mean(times), max(times)


def beside_dds(title, ours, theirs):
    """Each solver takes a deal in turn. Where the deals are the same, so must the answers be."""
    times = []
    for position, same_size in zip(ours, theirs, strict=True):
        our_time, tricks = timed(solver.best_tricks, position)
        their_time, their_tricks = timed(with_dds, for_dds(same_size))
        assert position != same_size or tricks == their_tricks
        times.append((our_time, their_time))
    own, dds = map(summary, zip(*times, strict=True))
    print(f"| {title}, in ms a deal | Median | Mean | Worst |")
    row("bideuchre", *own)
    row("DDS", *dds)
    row("Ours over DDS's", *(a / b for a, b in zip(own, dds, strict=True)))


def positions_searched(position):
    session = Session(position)
    session.tricks()
    return session.work


def each_preset():
    print("| Milliseconds a deal | Median | Mean | Worst | Median positions | Uncompiled, times |")
    for variant in presets.ALL:
        deals, few = list(positions(variant, DEALS // 5)), 6 if IS_LONG else 1
        times = [timed(solver.best_tricks, position)[0] for position in deals]
        searched = statistics.median_low(map(positions_searched, deals))
        compiled, cores.IN_USE = cores.IN_USE, cores.PLAIN
        slowly = sum(timed(solver.best_tricks, position)[0] for position in deals[:few])
        cores.IN_USE = compiled
        row(variant.name, *summary(times), f"{searched:,}", round(slowly / sum(times[:few])))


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
    beside_dds(
        "Standard, and bridge cut to 48 cards",
        positions(presets.STANDARD, DEALS),
        positions(SHORT_BRIDGE, DEALS),
    )
    no_trump = list(positions(BRIDGE, DEALS // 2, ["high"]))
    beside_dds("The same 52-card deals at no-trump", no_trump, no_trump)
    playouts_beside_openspiel()
    each_preset()
