"""`check_variant` beside Hypothesis's own functions, options and tests."""

import subprocess
import sys

import pytest
from hypothesis import assume, event, given, note, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable

from bideuchre import presets
from bideuchre.testing import LAW_NAMES, check_variant


def made_contracts_pay(game):
    assume(game.sheet.rows)
    note("scored"), event("scored")
    row = game.sheet.rows[-1]
    assert row.made == (row.points[row.makers] > 0)


def test_a_law_may_pass_over_a_game_and_still_be_broken_by_another():
    def nobody_is_set(game):
        assume(game.sheet.rows)
        assert game.sheet.rows[-1].made

    check_variant("kitty_3", laws=[made_contracts_pay], skip=LAW_NAMES, examples=20)
    with pytest.raises(AssertionError, match="nobody_is_set: assert False"):
        check_variant("kitty_3", laws=[nobody_is_set], skip=LAW_NAMES, examples=20)


def test_a_law_that_fits_no_game_does_not_pass():
    with pytest.raises(Unsatisfiable, match="never tried"):
        check_variant("kitty_3", laws=[lambda game: assume(False)], skip=LAW_NAMES, examples=3)


@settings(max_examples=3, suppress_health_check=[])
@given(st.integers(1, 3))
def test_it_runs_inside_a_users_own_property(min_bid):
    variant = presets.KITTY_3.derive(min_bid=min_bid)
    check_variant(variant, laws=[made_contracts_pay], examples=4)


PROGRAM = """
from bideuchre.testing import check_variant
CONSTANTS = {constants}
def test():
    check_variant("kitty_3", laws=[lambda game: print("GAME", game.to_json())], examples=2)
"""


def test_the_games_are_the_same_whatever_the_seed_or_the_code_around(tmp_path):
    def games(constants, *options):
        (tmp_path / "test_it.py").write_text(PROGRAM.format(constants=constants))
        command = [sys.executable, "-m", "pytest", "-sq", "-W", "error", *options]
        output = subprocess.check_output(command, cwd=tmp_path, text=True)
        return [line for line in output.splitlines() if line.startswith("GAME")]

    first = games([])
    assert len(set(first)) > 500
    assert games(list(range(100, 900)), "--hypothesis-seed=1") == first
