import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from bideuchre import compare
from bideuchre.bots import HeuristicBot, RandomBot
from bideuchre.cli.simulate import workers


def test_compare_gives_the_librarys_figures_and_a_verdict(run):
    found = compare("more", RandomBot(seed=0), HeuristicBot(), deals=30)
    assert (
        json.loads(run("compare", "more", "random", "--deals", "30", "--json").output)
        == found.to_dict()
    )
    output = run("compare", "more", "random", "--deals", "30").output
    assert f"Lead in points a deal: {found.points.value:+.2f} ±" in output
    assert "The second bot is better." in output
    assert "do not tell" in run("compare", "more", "heuristic", "--deals", "30").output


@pytest.mark.parametrize("deals", ["2", "29"])
def test_too_few_deals_get_no_verdict_and_no_interval(run, deals):
    output = run("compare", "more", "random", "--deals", deals).output
    assert "Too few deals to tell the bots apart. Play at least 30." in output
    assert "better" not in output
    assert "±" not in output


def test_a_bot_of_ones_own_is_named_by_its_module(run, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("mine.py").write_text(
        "class Meek:\n  def choose(self, view): return view.legal_actions[0]"
    )
    assert "Auctions won: 0%" in run("compare", "ontario", "mine:Meek", "--deals", "4").output


@pytest.mark.parametrize(
    ("name", "why"),
    [("clever", "no bot called"), ("nowhere:Bot", "No module named"), ("os:sep", "is not a bot")],
)
def test_what_is_no_bot_is_refused(run, monkeypatch, name, why):
    monkeypatch.setattr(sys, "path", [*sys.path])
    result = run("compare", "ontario", name)
    assert (result.exit_code, why in result.output) == (2, True)


def test_simulate_seats_a_bot_for_each_team(run):
    teams = ("--bots", "random", "--bots", "heuristic")
    found = json.loads(run("simulate", "more", "--games", "4", *teams, "--json").output)
    assert [wins["value"] for wins in found["wins"]] == [0, 1]
    assert "each of 3 teams" in run("simulate", "kitty_3", *teams).output


@pytest.mark.parametrize(
    "command", [("compare", "more"), ("simulate", "more", "--bots"), ("play", "more", "--bots")]
)
def test_a_bots_illegal_move_is_reported_plainly(run, monkeypatch, command):
    monkeypatch.setattr(sys, "path", [*sys.path])
    Path("faulty.py").write_text("class Mute:\n  def choose(self, view): return None")
    result = run(*command, "faulty.py:Mute", stdin="3H\n")
    assert (result.exit_code, "a bot made a move that is not allowed" in result.output) == (2, True)


@pytest.mark.parametrize("is_compiled", [True, False])
def test_the_search_bot_comes_with_a_warning_if_it_is_not_compiled(run, monkeypatch, is_compiled):
    monkeypatch.setattr("bideuchre.solver.COMPILED", is_compiled)
    for command in (
        ("play", "--bots", "search", "--seed", "1"),
        ("compare", "more", "search", "search", "--deals", "2", "--jobs", "1"),
    ):
        assert run(*command, stdin="").stderr.count("not compiled") == (not is_compiled)


def test_the_commands_say_once_that_the_search_bot_has_only_rules_of_thumb(run):
    Path("must.toml").write_text('base = "more"\nhouse_rules = ["must_trump"]')
    for command, typed in (
        (("play", "must.toml", "--seed", "1"), "hint\nhint\n"),
        (("play", "must.toml", "--seed", "1", "--bots", "search"), "hint\n"),
        (("compare", "must.toml", "search", "search", "--deals", "2", "--jobs", "1"), ""),
        (("simulate", "must.toml", "--bots", "search", "--games", "1", "--jobs", "1"), ""),
    ):
        assert run(*command, stdin=typed).stderr.count("only rules of thumb") == 1
    assert "rules of thumb" not in run("play", "must.toml", "--seed", "1", stdin="").stderr


@pytest.mark.parametrize(("platform", "processes"), [("win32", 61), ("linux", 100)])
def test_windows_gets_no_more_processes_than_it_can_wait_on(monkeypatch, platform, processes):
    monkeypatch.setitem(workers.__wrapped__.__globals__, "sys", SimpleNamespace(platform=platform))
    with workers(100) as pool:
        assert pool._max_workers == processes
