"""HeuristicBot against copies of itself that always decline or always declare, on duplicate deals.

Usage: python benchmarks/declarations.py [--long]
"""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from attrs import frozen
from common import IS_LONG, row, shown

from bideuchre import Phase, compare, load_variant, presets
from bideuchre.bots import HeuristicBot
from bideuchre.house_rules import DefendersMayFold, MayGoAlone, ShutoutCostsBid

DEALS = 5000 if IS_LONG else 200
PEPPER = load_variant(Path(__file__).parents[1] / "examples" / "variants" / "pepper.toml")
FOLDING = [DefendersMayFold(), ShutoutCostsBid()]
ALONE = [MayGoAlone(times=2)]
TABLES = (
    PEPPER.derive(name="Folding in Pepper", house_rules=FOLDING),
    presets.ONTARIO.derive(name="Folding in Ontario", house_rules=FOLDING),
    presets.KITTY_3.derive(name="Folding in 3-player kitty", house_rules=FOLDING),
    PEPPER.derive(name="Going alone in Pepper", house_rules=ALONE),
    presets.ONTARIO.derive(name="Going alone in Ontario", house_rules=ALONE),
)


@frozen
class Always:
    """Plays as HeuristicBot, but answers every offer with the action at this place."""

    place: int

    def choose(self, view):
        if view.phase is Phase.DECLARE:
            return view.legal_actions[self.place]
        return HeuristicBot().choose(view)


if __name__ == "__main__":
    print(f"| Lead in points a deal, on {DEALS:,} deals | Always declines | Always declares |")
    with ProcessPoolExecutor() as pool:
        for table in TABLES:
            found = (
                compare(table, HeuristicBot(), rival, deals=DEALS, seed="bench", executor=pool)
                for rival in (Always(0), Always(1))
            )
            row(table, *(shown(each.points) for each in found))
