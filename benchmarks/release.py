"""This checkout against the last release: a check for regressions, and not a published figure.

The release is taken from git, built, and loaded beside this package. Speeds are ratios of processor
time, from short rounds taken in turn.

Usage: python benchmarks/release.py [speed] [heuristic] [search]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

import attrs
from common import row, shown, views_of_games

import bideuchre
from bideuchre import Deal, compare, presets, simulate
from bideuchre.bots import HeuristicBot, SearchBot

RELEASE = "6b332d0"
BUILT = Path(__file__).parent.parent / ".venv" / f"release-{RELEASE}"


@cache
def released():
    if not BUILT.exists():
        with tempfile.TemporaryDirectory() as source:
            archive = subprocess.check_output(["git", "archive", RELEASE])
            subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
            pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
            subprocess.run([*pip, "--target", BUILT, source], check=True)
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if "bideuchre" in name}
    sys.path.insert(0, str(BUILT))
    package = import_module("bideuchre")
    for name in ("bots", "solver"):
        setattr(package, name, import_module(f"bideuchre.{name}"))
    sys.path.pop(0)
    sys.modules.update(ours)
    assert package.Deal is not Deal
    assert package.solver.COMPILED
    return package


@attrs.frozen
class ReleasedBot:
    """A bot of the release, by the name of its class."""

    name: str

    def choose(self, view):
        theirs = released_view(view)
        choice = getattr(released().bots, self.name)().choose(theirs)
        return view.legal_actions[theirs.legal_actions.index(choice)]


def released_view(view):
    """A view of a preset, made again from the release's own types."""
    old, contract = released(), view.contract
    variant = old.presets.get(view.variant.name)
    same = "names seat ply to_act deal_number dealer card_counts sitting_out tricks_won scores"
    return old.View(
        **{name: getattr(view, name) for name in [*same.split(), "deals_played"]},
        variant=variant,
        phase=old.Phase(str(view.phase)),
        legal_actions=tuple(_action(variant, action) for action in view.legal_actions),
        calls=tuple((seat, _action(variant, call)) for seat, call in view.calls),
        contract=contract and old.Contract.parse(variant, str(contract), maker=contract.maker),
        **{
            name: tuple(map(_card, getattr(view, name)))
            for name in ("hand", "kitty", "discarded", "given", "received")
        },
        trick=view.trick and _trick(variant, view.trick),
        tricks=tuple(_trick(variant, trick) for trick in view.tricks),
    )


@cache
def _card(card):
    return released().Card.parse(str(card))


@cache
def _action(variant, action):
    return released().parse_action(variant, str(action))


@lru_cache(maxsize=64)
def _trick(variant, trick):
    old = released().Trick(
        variant, trump=str(trick.trump), leader=trick.leader, sitting_out=trick.sitting_out
    )
    for card in trick.cards:
        old = old.play(_card(card))
    return old


def seconds(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def simulated_deals_a_second(package, name, seed):
    spent, found = seconds(lambda: package.simulate(name, games=2, seed=seed))
    return found.deals / spent


def speed():
    old = released()
    print(
        "| Preset | Deals a second in simulate, over the release's | SearchBot's time, likewise |"
    )
    for variant in presets.ALL:
        rates = [
            [simulated_deals_a_second(each, variant.name, seed) for each in (bideuchre, old)]
            for seed in range(24)
        ]
        times = [
            (
                seconds(SearchBot().choose, view)[0],
                seconds(old.bots.SearchBot().choose, released_view(view))[0],
            )
            for view in views_of_games(variant, deals=4)
        ]
        ours, theirs = map(sum, zip(*times, strict=True))
        # The first rounds are left out, because they fill the caches.
        row(variant, statistics.median(a / b for a, b in rates[4:]), ours / theirs)


def heuristic():
    print("| Preset | HeuristicBot's lead in points a deal | Its share of whole games |")
    new, old = HeuristicBot(), ReleasedBot("HeuristicBot")
    with ProcessPoolExecutor() as pool:
        for variant in presets.ALL:
            lead = compare(variant, new, old, deals=2000, seed="release", executor=pool).points
            bots = [old if variant.team_of(seat) else new for seat in range(variant.players)]
            wins = simulate(variant, games=300, bots=bots, seed="release", executor=pool).wins[0]
            row(variant, shown(lead), f"{shown(wins)}, against {1 / variant.teams:.2f}")


def search():
    print("| Preset | SearchBot's lead in points a deal |")
    new, old = SearchBot(), ReleasedBot("SearchBot")
    with ProcessPoolExecutor() as pool:
        for variant in presets.ALL:
            row(variant, shown(compare(variant, new, old, deals=80, executor=pool).points))


if __name__ == "__main__":
    released()
    for part in (speed, heuristic, search):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
