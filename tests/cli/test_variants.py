import json
from pathlib import Path

import pytest

from bideuchre import Deal, load_variant, presets, rules_page, simulate
from tests.records.samples import FULL

CLUB = 'base = "ontario"\nname = "Club"\nranks = "J A"\nhand_size = 2\ntarget = 6\n'


@pytest.fixture
def club(run):
    Path("club.toml").write_text(CLUB)
    return load_variant("club.toml")


def test_rules_prints_the_sheet_of_a_preset_or_a_file(run, club):
    assert run("rules", "kitty").stdout == presets.KITTY.describe()
    assert run("rules", "club.toml").stdout == club.describe()


def test_warnings_stay_out_of_the_sheet(run):
    Path("odd").write_text("kitty_changes_trump = false")
    result = run("rules", "odd")
    assert ("no effect" in result.stderr, "no effect" in result.stdout) == (True, False)


def test_diff_shows_only_what_differs(run, club):
    lines = [
        line.split() for line in run("rules", "club.toml", "--diff", "ontario").stdout.splitlines()
    ]
    assert lines[3:6] == [["hand_size"], ["Club:", "2"], ["Ontario:", "8"]]
    assert len(lines) == 9


@pytest.mark.parametrize("command", ["rules", "variants", "test", "simulate", "play"])
def test_every_command_lists_the_faults_of_a_file(run, command):
    Path("bad.toml").write_text("min_bidd = 3\ncopies = 9")
    result = run(command, "bad.toml")
    assert (result.exit_code, result.stderr.count("bad.toml: ")) == (2, 2)
    assert "No such file" in run(command, "none.toml").stderr


def test_check_takes_a_variant_file(run):
    Path("high.toml").write_text('base = "ontario"\nmin_bid = 6')
    assert run("check", "--variant", "high.toml", "-", stdin=FULL).exit_code == 1


def test_variants_has_a_row_for_each_preset_and_then_each_published_game(run):
    rows, published = (part.splitlines()[1:] for part in run("variants").stdout.split("\n\n"))
    assert all(row.startswith(v.name) for row, v in zip(rows, presets.ALL, strict=True))
    assert [row.split()[0] for row in published] == list(presets.PUBLISHED)


def test_test_passes_sound_rules_and_fails_on_a_broken_law(run, club, monkeypatch):
    assert run("test", "club.toml", "--skip", "views_keep_secrets").stdout.endswith(
        "Club passes.\n"
    )
    assert run("test", "club.toml", "--skip", "nonsense").exit_code == 2
    monkeypatch.setattr(Deal, "face_down", ())
    result = run("test", "club.toml", "--skip", "views_keep_secrets")
    assert (result.exit_code, "cards_are_conserved" in result.stdout) == (1, True)


def test_simulate_sets_variants_side_by_side_or_gives_json(run, club):
    assert run("simulate", "club.toml", "kitty_3", "--games", "2").stdout.split()[:2] == [
        "Club",
        "3-player",
    ]
    printed = run("simulate", "club.toml", "--games", "12", "--seed", "5", "--json").stdout
    assert json.loads(printed) == simulate(club, games=12, seed=5).to_dict()


def test_the_rules_come_as_a_page_to_print(run):
    assert run("rules", "kitty", "--html").output == rules_page("kitty")
    assert run("rules", "kitty", "--html", "--diff", "more").exit_code == 2


@pytest.mark.parametrize(
    "command",
    [
        "check - --variant",
        "show - --variant",
        "analyse - --variant",
        "play",
        "rules",
        "rules ontario --diff",
        "variants",
        "vectors --deals 1",
        "simulate --games 1",
    ],
)
def test_every_command_prints_the_warnings_of_its_variant_once(run, tmp_path, command):
    (tmp_path / "club.toml").write_text("kitty_changes_trump = false")
    assert run(*command.split(), "club.toml", stdin="").stderr.count("has no effect") == 1
