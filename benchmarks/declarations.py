"""Each bot's answers to offers, against always declining and always declaring.

HeuristicBot plays until the first offer. The rest is then played once for each way in which that
team might answer, with every other move left to HeuristicBot.

Usage: python benchmarks/declarations.py [--long]
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from common import IS_LONG, deals_of, lead_of, mean_with_reach, row, step

from bideuchre import Phase, load_variant, presets
from bideuchre.bots import HeuristicBot, SearchBot
from bideuchre.house_rules import DefendersMayFold, MayGoAlone, ShutoutCostsBid

OFFERS, MOST_DEALS = (600, 12_000) if IS_LONG else (20, 300)
PEPPER = load_variant(Path(__file__).parents[1] / "examples" / "variants" / "pepper.toml")
FOLDING = [DefendersMayFold(), ShutoutCostsBid()]
TABLES = (
    PEPPER.derive(name="Folding in Pepper", house_rules=FOLDING),
    presets.ONTARIO.derive(name="Folding in Ontario", house_rules=FOLDING),
    presets.STANDARD.derive(name="Folding in Standard, not fitted on", house_rules=FOLDING),
    PEPPER.derive(name="Going alone in Pepper", house_rules=[MayGoAlone(exchange=1, times=2)]),
    presets.ONTARIO.derive(name="Going alone in Ontario", house_rules=[MayGoAlone(times=2)]),
    presets.KITTY.derive(
        name="Going alone in Kitty", house_rules=[MayGoAlone(exchange=2, times=2)]
    ),
)
ANSWERS = (
    HeuristicBot().choose,
    SearchBot().choose,
    lambda view: view.legal_actions[0],
    lambda view: view.legal_actions[1],
)


def first_offers(variant):
    for deal in deals_of(variant, "bench", MOST_DEALS):
        while not deal.is_over and deal.phase not in (Phase.DECLARE, Phase.PLAY):
            deal = step(deal)
        if deal.phase is Phase.DECLARE:
            yield deal


def leads(start):
    """The team's lead for each of `ANSWERS`."""
    team, found = start.variant.team_of(start.to_act), []
    for answer in ANSWERS:
        deal = start
        while not deal.is_over:
            is_asked = deal.phase is Phase.DECLARE and deal.variant.team_of(deal.to_act) == team
            deal = deal.apply(answer(deal.view(deal.to_act))) if is_asked else step(deal)
        found.append(lead_of(deal, team))
    return found


if __name__ == "__main__":
    print("| Lead in points an offer | Offers | HeuristicBot over never | Over always |", end="")
    print(" SearchBot over never | Over always |")
    with ProcessPoolExecutor() as pool:
        for table in TABLES:
            offers = [*first_offers(table.derive(target=1000, outright_target=2000))]
            specials = [deal for deal in offers if deal.contract.special]
            for name, deals in ((table, offers), ("Against special bids", specials)):
                if len(found := [*pool.map(leads, islice(deals, OFFERS), chunksize=10)]) > 9:
                    gaps = ([each[b] - each[r] for each in found] for b in (0, 1) for r in (2, 3))
                    row(name, len(found), *map(mean_with_reach, gaps))
