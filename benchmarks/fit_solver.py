"""Fits the weights in bideuchre/solver/core/weights.py, and rewrites that file.

The method is simultaneous perturbation stochastic approximation (SPSA). Each random deal is solved
twice, with every weight nudged at random one way and then the other. The weights move a little
towards whichever searched fewer positions. It starts from the weights that are there.

Usage: python benchmarks/fit_solver.py [DEALS]
"""

import importlib.util
import math
import re
import shutil
import sys
import tempfile
from itertools import count, cycle
from pathlib import Path
from random import Random

from bideuchre import Deck, Variant, presets, solver
from bideuchre.solver import cores
from bideuchre.solver.session import Session

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))
import hatch_build  # noqa: E402

WEIGHTS = Path("bideuchre/solver/core/weights.py")
NUMBER = re.compile(r"(?:(?<=Final = )|(?<=\()|(?<=, ))-?\d+")
BRIDGE = Variant(ranks="2 3 4 5 6 7 8 9 10 J Q K A", copies=1, hand_size=11)
VARIANTS = (presets.STANDARD, presets.STANDARD, presets.KITTY, presets.DOUBLE, BRIDGE)
FIRST_SEED = 1_000_000  # The benchmark's deals have lower seeds.
LEARNING_RATE = 0.03


def tunable_core(source, folder):
    """A build of the core that reads each weight from its list `TUNED`."""
    shutil.copytree(ROOT / hatch_build.SOLVER, folder / hatch_build.SOLVER)
    places = count()
    looked_up = NUMBER.sub(lambda _: f"TUNED[{next(places)}]", source)
    values = re.findall(r"(?m)^(\w+): Final = ([^#\n]+)", looked_up)
    lines = (f"{name}: Final = {value!r}\n" for name, value in values)
    array = f"TUNED = memoryview(bytearray({4 * next(places)})).cast('i')\n"
    (folder / WEIGHTS).write_text(f"{''.join(lines)}{array}def tuned(): return TUNED")
    (folder / WEIGHTS).with_suffix(".pxd").write_text("cdef int[::1] TUNED\n")
    binary = hatch_build.compile_core(folder, folder / "build", is_editable=False)
    spec = importlib.util.spec_from_file_location("bideuchre.solver._compiled", binary)
    sys.modules.pop(spec.name, None)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    cores.IN_USE = cores.Core(module.Board, module.Search, module.Playout)
    return module.tuned()


def nudges(source):
    """How far to nudge each weight. One that is multiplied by a count gets a smaller nudge."""
    return [
        4 if "_PER_" in line else 20 for line in source.splitlines() for _ in NUMBER.findall(line)
    ]


def random_positions(chance):
    for seed, variant in enumerate(cycle(VARIANTS), FIRST_SEED):
        hands, _ = Deck(variant).shuffled(seed=seed).deal(dealer=0)
        trump, maker = chance.choice(variant.trumps), chance.randrange(variant.players)
        yield solver.Position(variant, hands, trump=trump, maker=maker, leader=0)


def cost(position, tuned, weights):
    for place, weight in enumerate(weights):
        tuned[place] = round(weight)
    session = Session(position)
    session.tricks()
    return math.log(session.work + 1000)  # An easy deal matters little, however it goes.


def fit(source, tuned, deals):
    chance, weights, sizes = Random(0), list(map(int, NUMBER.findall(source))), nudges(source)
    for done, position in zip(range(deals), random_positions(chance), strict=False):
        nudge = [chance.choice((-size, size)) for size in sizes]
        up, down = (
            cost(position, tuned, [w + sign * n for w, n in zip(weights, nudge, strict=True)])
            for sign in (1, -1)
        )
        step = LEARNING_RATE * (1 - done / deals) * (down - up) / 2
        weights = [w + step * n for w, n in zip(weights, nudge, strict=True)]
    return map(round, weights)


if __name__ == "__main__":
    source = (ROOT / WEIGHTS).read_text()
    with tempfile.TemporaryDirectory() as folder:
        deals = int(sys.argv[1]) if sys.argv[1:] else 40_000
        fitted = fit(source, tunable_core(source, Path(folder)), deals)
    (ROOT / WEIGHTS).write_text(NUMBER.sub(lambda _: str(next(fitted)), source))
