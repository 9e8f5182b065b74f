"""A deal of each preset between bots, three things that the library refuses, and an analysis."""

import subprocess
import sys
from pathlib import Path

from bideuchre import Game, Record, presets, validate_deal
from bideuchre.bots import HeuristicBot

NAMES = ("Ann", "Bob", "Cy", "Dee")
HANDS = (
    "JD JH AH KH AS KS QC QC",
    "JD QH AD KD JS QS AC KC",
    "JH AH QD QD AS JS JC KC",
    "KH QH AD KD KS QS AC JC",
)


def heading(text: str) -> None:
    print(f"\n{f' {text} ':=^80}\n", flush=True)


def command(*arguments: str, record: str = "", status: int = 0) -> None:
    """Runs `bideuchre ...`, with the record as its standard input."""
    done = subprocess.run(
        [sys.executable, "-m", "bideuchre", *arguments],
        input=record.encode(),
        cwd=Path(__file__).parent,
    )
    if done.returncode != status:
        sys.exit(f"bideuchre {arguments[0]} ended with status {done.returncode}")


for variant in presets.ALL:
    game = Game(variant, seed="demo", names=NAMES[: variant.players])
    while not game.sheet.rows:
        game = game.apply(HeuristicBot().choose(game.view(game.to_act)))
    heading(variant.name)
    command("show", "-", record=str(Record.from_game(game)))

heading("An impossible deal")
print(validate_deal("ontario", [*HANDS[:3], HANDS[3].replace("QS", "QC")], names=NAMES))

heading("A renege, refused")
game = Game("ontario", dealer=3, names=NAMES).deal_cards(HANDS)
for action in ("4 hearts", "pass", "pass", "pass", "play AH"):
    game = game.apply(action)
print("Ann bids 4 hearts and leads AH. Bob tries AD.")
print(game.check("play AD"))

heading("A disputed hand, settled from the plays alone")
command("check", "records/disputed-hand.txt", status=1)

heading("Could it have been made?")
command("analyse", "records/one-short.txt")
