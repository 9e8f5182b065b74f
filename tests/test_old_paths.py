import inspect
import subprocess
import sys

import pytest

from bideuchre import IllegalAction

OFFERED = {
    "actions": "Action Bid Discard Give NameTrump Pass Phase Play StartDeal parse_action",
    "auction": "Auction",
    "cards": "Card CardsLike Rank Suit Trump parse_cards sort_cards",
    "contract": "Contract",
    "deal": "Deal",
    "deck": "DealtCards Deck",
    "game": "Game",
    "problems": "BidEuchreError Code IllegalAction InvalidDeal InvalidSave InvalidVariant "
    "ParseError Problem Report",
    "records.record": "Record validate_record",
    "records.report": "DealReport Depth RecordReport",
    "score_sheet": "ScoreRow ScoreSheet",
    "scoring": "Outcome Score Scorer Standing",
    "simulation": "BidFigures Estimate Simulation simulate",
    "trick": "Trick",
    "validation": "validate_deal validate_hand",
    "variant": "Variant",
    "variant_files": "load_variant",
    "view": "View",
    "basics.problems": "IllegalAction Problem",
    "engine.ruling": "Ruling",
    "variant.files": "load_variant",
}


@pytest.mark.parametrize("first", ["deal", "problems"])
def test_the_module_paths_of_the_first_release_still_import(first):
    lines = [f"import bideuchre.{first}"]
    for module, names in OFFERED.items():
        for name in names.split():
            lines.append(f"from bideuchre.{module} import {name}")
            lines.append(f"assert {name} is bideuchre.{name} is bideuchre.{module}.{name}")
    assert subprocess.run([sys.executable, "-c", "\n".join(lines)]).returncode == 0


def test_an_old_path_can_be_found_before_anything_is_imported():
    code = "from importlib.util import find_spec; assert find_spec('bideuchre.game')"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_an_error_has_its_source_and_its_short_path_in_a_traceback():
    assert inspect.getsource(IllegalAction).startswith("class IllegalAction(")
    assert IllegalAction.__module__ == "bideuchre.problems"
