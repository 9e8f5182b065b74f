"""How true SearchBot's hints are: the points of its best hint, less those that it then brings.

Each deal is played by HeuristicBot, with the target out of reach. At one choice the best hint is
taken instead. A call counts as the maker's if it is a bid, and as a defender's if it is a pass over
another team's bid. A card is the first at which the seat has a choice.

Usage: python benchmarks/hints.py [--long]
"""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from common import IS_LONG, deals_of, lead_of, mean_with_reach, row, step

from bideuchre import Phase, presets
from bideuchre.bots import SearchBot
from bideuchre.house_rules import DefendersMayFold, MayGoAlone, ShutoutCostsBid

CHOICES, MOST_DEALS = (150, 6000) if IS_LONG else (8, 300)
OFFERS = [MayGoAlone(times=2), DefendersMayFold(), ShutoutCostsBid()]
SIDES = "maker", "defender"
COLUMNS = [*product(SIDES, ("number", "special"))]


def column_of(deal, after):
    """The side and the kind of bid, judged only by what the seat to act knows."""
    if not (standing := after.auction.standing_bid):
        return None
    maker, bid = standing
    if maker != deal.to_act and deal.variant.team_of(maker) == deal.variant.team_of(deal.to_act):
        return None
    return "maker" if maker == deal.to_act else "defender", "special" if bid.special else "number"


def choices_in(variant, phases, seed, count, deals=MOST_DEALS):
    """For each phase and column, up to so many deals that are waiting for such a choice."""
    found = defaultdict(list)

    def is_worth_playing(deal):
        kind = "special" if deal.contract.special else "number"
        is_short = any(len(found[Phase.PLAY, (side, kind)]) < count for side in SIDES)
        return Phase.PLAY in phases and is_short and len(deal.tricks) < 2

    for deal in deals_of(variant, seed, deals):
        seen = set()
        while not deal.is_over and (deal.phase is not Phase.PLAY or is_worth_playing(deal)):
            after = step(deal)
            key = deal.phase, column_of(deal, after)
            if key[0] in phases and key[1] and key not in seen and len(deal.legal_actions()) > 1:
                seen.add(key)
                found[key] += [deal][: count - len(found[key])]
            deal = after
    return found


def error_of(deal):
    team, best = deal.variant.team_of(deal.to_act), SearchBot().rank(deal.view(deal.to_act))[0]
    deal = deal.apply(best.action)
    while not deal.is_over:
        deal = step(deal)
    return best.points - lead_of(deal, team)


def shown(errors):
    return mean_with_reach(errors) if len(errors) >= CHOICES / 4 else "-"


def tables():
    for preset in presets.ALL:
        endless = preset.derive(name=preset.name, target=1000, outright_target=2000)
        yield endless, (Phase.AUCTION, Phase.PLAY)
        yield endless.derive(name=preset.name, house_rules=OFFERS), (Phase.DECLARE,)


if __name__ == "__main__":
    print("| Too high by | Choice |", " | ".join(map(", ".join, COLUMNS)), "|")
    with ProcessPoolExecutor() as pool:
        for variant, phases in tables():
            found = choices_in(variant, phases, "bench", CHOICES)
            for phase in phases:
                errors = ([*pool.map(error_of, found[phase, column])] for column in COLUMNS)
                row(variant, phase, *map(shown, errors))
