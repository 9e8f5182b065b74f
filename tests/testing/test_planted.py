"""`check_variant` finds each planted bug by the user's own law, and passes the mended rule."""

from functools import partial

import pytest
from hypothesis import Phase, settings

from bideuchre.testing import LAW_NAMES, check_variant, search
from tests.testing.planted import BUGS, table_of

# These cover each hook, and are quick. `python -m tests.testing.planted` tries all the bugs.
QUICK = [
    *("FirstLeadIsTrump", "LastPlayerMustTrump", "RaiseByTwoUpToTheTop", "DoubledPenalty"),
    *("RightOfMakerLeadsAgainstALoner", "BonusForASweep", "WinByFive", "RedoubleCountsFour"),
]


@pytest.fixture
def no_shrinking(monkeypatch):
    """Shrinking takes most of the time, and other tests show that it works."""
    monkeypatch.setattr(search, "settings", partial(settings, phases=[Phase.generate]))


@pytest.mark.parametrize("name", QUICK)
def test_the_bug_is_caught_and_its_rule_is_named(name, no_shrinking):
    variant, law = table_of(name, buggy=True)
    with pytest.raises(AssertionError, match=f"(?s)Look at {name}\\..*smallest case found"):
        check_variant(variant, laws=[law], skip=LAW_NAMES, examples=100)


@pytest.mark.filterwarnings("ignore:The house rule")
@pytest.mark.parametrize("name", BUGS)
def test_the_mended_rule_passes(name):
    variant, law = table_of(name, buggy=False)
    check_variant(variant, laws=[law], skip=LAW_NAMES, examples=4)


def test_of_several_hooks_the_one_that_the_last_move_asked_comes_first(no_shrinking):
    variant, law = table_of("WinByFive", buggy=True)
    variant = variant.derive(house_rules=["must_trump", *variant.house_rules])
    with pytest.raises(AssertionError, match=r"Look at WinByFive\.winning_team, then must_trump"):
        check_variant(variant, laws=[law], skip=LAW_NAMES, examples=100)


def test_the_summary_counts_what_a_law_was_given_and_is_the_same_each_time():
    variant, seen = table_of("RedoubleCountsFour", buggy=False)[0], []
    summary = check_variant(variant, laws=[seen.append], examples=3)
    assert summary.states == len(seen)
    assert summary.games == sum(game.ply == 1 for game in seen) > summary.endings > 0
    assert [(each.hook, 0 < each.changed < each.asked) for each in summary.hooks] == [
        ("offers", True),
        ("points", True),
    ]
    assert check_variant(variant, laws=[seen.append], examples=3) == summary


def test_games_start_on_each_side_of_the_target_but_never_after_a_win():
    def leading_totals(preset):
        totals = set()
        laws = [lambda game: totals.add(max(game.scores)) if game.ply == 1 else None]
        check_variant(preset, laws=laws, skip=LAW_NAMES, examples=15)
        return totals

    def a_clear_leader_on_the_target_has_won(game):
        best, *others = sorted(game.scores, reverse=True)
        assert game.is_over or best < game.variant.target or best == others[0]

    assert leading_totals("ontario") >= {51, 52, 53}
    check_variant(
        "kitty_3", laws=[a_clear_leader_on_the_target_has_won], skip=LAW_NAMES, examples=15
    )
