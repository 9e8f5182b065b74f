import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bideuchre import Discard, Game, Record, __version__, presets, validate_record
from bideuchre.solver import COMPILED
from tests.records.samples import FULL, PLAYS, edited, reneged
from tests.table import after


def test_the_version(run):
    version, solver = run("--version").output.splitlines()
    assert version == f"bideuchre {__version__}"
    assert (solver == "The solver is compiled.") == COMPILED


def test_a_legal_record_gets_its_score_and_depth(run):
    result = run("check", "-", stdin=PLAYS)
    assert (result.exit_code, result.output.splitlines()) == (
        0,
        [
            "<stdin>: Score: Ann and Cy 6, Bob and Dee 2. The game is not over.",
            "  Checked: 1 deal by the plays.",
            "<stdin>: no problems found, but some things were not checked.",
        ],
    )


def test_a_broken_rule_is_given_as_file_line_message(run):
    Path("night.txt").write_text(reneged(FULL))
    result = run("check", "night.txt")
    assert result.exit_code == 1
    assert result.output.startswith("night.txt:12: Bob reneged in trick 2")


@pytest.mark.parametrize("file", ["missing.txt", ".", "garbled.txt", "long.txt"])
@pytest.mark.parametrize("command", ["check", "show"])
def test_a_file_that_cannot_be_read_exits_with_two(run, command, file):
    Path("garbled.txt").write_text(edited(FULL, "Dealer", "Delaer"))
    Path("long.txt").write_text("x" * 10_001)
    assert run(command, file).exit_code == 2


def test_json_is_one_line_for_each_file_and_the_worst_status_counts(run):
    Path("good.txt").write_text(FULL)
    result = run("check", "--json", "missing.txt", "good.txt")
    missing, good = map(json.loads, result.output.splitlines())
    assert (result.exit_code, missing["problems"][0]["code"]) == (2, "unreadable")
    assert good == {"file": "good.txt"} | validate_record(FULL).to_dict()


def test_the_variant_can_be_given(run):
    text = edited(FULL, "Variant: Ontario", "")
    assert run("check", "--variant", "ontario", "-", stdin=text).exit_code == 0
    assert 'Did you mean "Ontario"?' in run("check", "--variant", "ontaro", "-").output


def test_show_tells_the_deal_and_the_score_sheet(run):
    lines = [" ".join(line.split()) for line in run("show", "-", stdin=FULL).output.splitlines()]
    assert "2. Ann AH, Bob JD, Cy JH, Dee KH -> Cy" in lines
    assert "1 Ann 5 hearts 6-2 +6 6 +2 2" in lines


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("command", ["check", "show"])
def test_a_terminal_gets_suit_signs_but_no_control_character_from_the_file(tmp_path, command):
    file = tmp_path / "record.txt"
    file.write_text(reneged(FULL).replace("Bob", "B\x1b]0;x\x07\x9b\u202eob"), encoding="utf-8")
    reader, terminal = os.openpty()
    env = os.environ | {"PYTHONIOENCODING": "utf-8", "NO_COLOR": ""}
    subprocess.run([sys.executable, "-m", "bideuchre", command, file], stdout=terminal, env=env)
    shown = os.read(reader, 65536).decode()
    os.close(reader), os.close(terminal)
    assert "\x1b[31m\x1b[1mJ♦" in shown
    assert not any(mark in shown for mark in ("\x1b]", "\x07", "\x9b", "\u202e"))


def test_a_deal_with_no_card_played_is_not_called_checked_in_full(run):
    output = run("check", "-", stdin=FULL[: FULL.index("Trick 1")]).output
    assert ("in full" in output, "1 deal with no card played" in output) == (False, True)


def test_show_writes_a_pad_alone_and_its_problems_apart(run):
    result = run("show", "--csv", "-", stdin=edited(FULL, "Total: 6", "Total: 7"))
    assert (result.exit_code, "totals are 6, 2" in result.stderr) == (1, True)
    assert result.stdout.splitlines()[-1] == "1,Dee,Ann,5,hearts,6,6,2,,"
    assert "running totals" in run("check", "-", stdin=result.stdout).output


def test_a_pad_that_was_not_all_read_is_not_called_checked(run):
    pad = "Variant:,Ontario\nBidder,Bid,Tricks,Us,Them\nUs,5H,6,6,2\nBob,5H,6,8,9\n"
    assert "Checked, as far as it could be read:" in run("check", "-", stdin=pad).output


def test_show_tells_the_kitty_the_declarations_and_the_end(run):
    variant = presets.KITTY.derive(house_rules=[{"rule": "defenders_may_fold", "each": True}])
    game = Game(variant, seed=7, dealer=3, names=["Ann", "Bob", "Cy", "Dee"], scores=(50, 0))
    game = after(game, "deal", "pass", "pass", "pass", "pass", "deal")
    game = after(game, "6 hearts", "pass", "pass", "pass", "trump clubs", "decline", "declare fold")
    discards = game.view(1).hand[:4]
    game = after(game, *map(Discard, discards)).settle((0, 11)).resign(1)
    told = run("show", "-", stdin=str(Record.from_game(game))).output
    lines = [line.strip() for line in told.splitlines()]
    assert "Everyone passes, and the deal is thrown in." in lines
    start = lines.index("Bob names clubs.")
    assert lines[start + 1 : start + 3] == [
        f"Bob discards {' '.join(map(str, discards))}.",
        "Contract: Bob 6 clubs (fold by Ann), without Ann.",
    ]
    assert "Score: Ann and Cy 50, Bob and Dee 11. Ann and Cy won." in lines
