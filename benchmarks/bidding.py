"""Whether HeuristicBot's bids are sound: its forecasts against what happens, in whole games.

Each contract is compared with a replay of the same deal in which its maker passes instead. A bid is
left out if it may be a last-ditch gamble, because another team is within one deal of the target. So
is a bid that was forced on a stuck dealer.

Usage: python benchmarks/bidding.py [--long]
"""

import statistics
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from attrs import evolve
from common import IS_LONG, row

from bideuchre import Bid, Game, Pass, load_variant, presets
from bideuchre.analysis.simulation import ask
from bideuchre.bots import HeuristicBot
from bideuchre.bots.forecast import Forecast

GAMES, BOT = 600 if IS_LONG else 60, HeuristicBot()
VARIANTS = (
    *presets.ALL,
    presets.ONTARIO.derive(name="Ontario, dealer's left leads", first_lead="dealer_left"),
    load_variant(Path(__file__).parent.parent / "examples/variants/partners-best.toml"),
)


def lead(game, team):
    points = game.deal.points
    return points[team] - (sum(points) - points[team]) / (len(points) - 1)


def played_out(game):
    """The game at the end of the deal, and as it was just before the last bid."""
    before_bid = None
    while not game.deal.is_over:
        action = ask(BOT, game)
        before_bid = game if isinstance(action, Bid) else before_bid
        game = game.apply(action)
    return game, before_bid


def contracts_of(variant, seed):
    """For each contract: its kind, its forecast, whether it was made, and its gain over a pass."""
    game, found = Game(variant, seed=f"bidding {seed}"), []
    while not game.is_over and game.deal_number < 100:
        game, before = played_out(game.apply("deal"))
        if not before or not before.is_legal(Pass()):
            continue
        contract, team = game.deal.contract, game.deal.score.makers
        if is_in_danger(before, team):
            continue
        if_passed, _ = played_out(before.apply(Pass()))
        forecast = Forecast(before.view(contract.maker))
        bid = game.deal.auction.contract
        odds = forecast.of_own(evolve(bid, trump=bid.trump or contract.trump))
        kind = "A number" if contract.tricks < variant.hand_size else "All, as a number"
        gain = lead(game, team) - lead(if_passed, team)
        kind = contract.special.name if contract.special else kind
        found.append((kind, sum(odds[contract.tricks :]), game.deal.score.made, gain))
    return found


def is_in_danger(game, team):
    """Whether another team could reach the target on this deal, over the bid that stands."""
    _, standing = game.deal.auction.standing_bid or (None, None)
    specials = game.variant.special_bids
    worth = [each.points for each in specials if standing and each.name == standing.special]
    others = (score for other, score in enumerate(game.scores) if other != team)
    return max(others) + max([game.variant.hand_size, *worth]) >= game.variant.target


if __name__ == "__main__":
    print("| Variant | Bid | Contracts | Forecast | Made | Points gained over a pass |")
    with ProcessPoolExecutor() as pool:
        for variant in VARIANTS:
            by_kind = defaultdict(list)
            for found in pool.map(partial(contracts_of, variant), range(GAMES), chunksize=10):
                for kind, *figures in found:
                    by_kind[kind].append(figures)
            for kind, contracts in sorted(by_kind.items()):
                forecasts, made, gains = zip(*contracts, strict=True)
                reach = 2 * statistics.pstdev(gains) / len(gains) ** 0.5
                shares = (f"{statistics.fmean(each):.0%}" for each in (forecasts, made))
                gain = f"{statistics.fmean(gains):+.1f} ± {reach:.1f}"
                row(variant, kind, len(contracts), *shares, gain)
