"""Run by CI on a free-threaded Python: the GIL stays off, and threads can solve side by side."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bideuchre import solver

deals = json.loads((Path(__file__).parents[1] / "tests/solver/whole_deals.json").read_text())


def solve(deal):
    preset, trump, hands, _ = deal
    position = solver.Position(preset, hands.split(" / "), trump=trump, maker=0, leader=0)
    return solver.best_tricks(position)


with ThreadPoolExecutor(8) as pool:
    assert list(pool.map(solve, deals)) == [tricks for *_, tricks in deals]
assert solver.COMPILED
assert not sys._is_gil_enabled()  # noqa: SLF001
