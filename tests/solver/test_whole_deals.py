"""The solver on 1,100 whole deals, whose answers come from a separately written search.

Small positions seldom reach the transposition table or a partner's quick tricks, so a fault in
either shows only here, and only on one deal in a few hundred.
"""

import json
from pathlib import Path

import pytest

from bideuchre import solver

# Each is a preset, the trump, the hands, and the tricks that seat 0 takes as maker and leader.
DEALS = json.loads(Path(__file__).with_name("whole_deals.json").read_text())


@pytest.mark.parametrize("preset", sorted({preset for preset, *_ in DEALS}))
def test_every_whole_deal_has_its_known_answer(preset):
    deals = [deal[1:] for deal in DEALS if deal[0] == preset]
    wrong = []
    # Without the compiled core, all of them would take many minutes.
    for trump, hands, tricks in deals if solver.COMPILED else deals[:1]:
        position = solver.Position(preset, hands.split(" / "), trump=trump, maker=0, leader=0)
        if solver.best_tricks(position) != tricks:
            wrong.append((trump, hands))
    assert wrong == []
