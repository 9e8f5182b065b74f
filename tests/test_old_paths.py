import subprocess
import sys

import pytest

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
}


@pytest.mark.parametrize("first", ["deal", "problems"])
def test_the_module_paths_of_the_first_release_still_import(first):
    lines = [f"import bideuchre.{first}"]
    for module, names in OFFERED.items():
        for name in names.split():
            lines.append(f"from bideuchre.{module} import {name}")
            lines.append(f"assert {name} is bideuchre.{name} is bideuchre.{module}.{name}")
    assert subprocess.run([sys.executable, "-c", "\n".join(lines)]).returncode == 0
