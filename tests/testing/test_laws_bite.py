"""For each law, a planted fault that it must catch."""

import subprocess
import sys

import attrs
import pytest

from bideuchre import Deal, Game, HouseRule, Record, presets, validate_record
from bideuchre.engine import narration
from bideuchre.moves import stored
from bideuchre.records import games
from bideuchre.testing import LAW_NAMES, check_variant
from tests.table import refusal

SMALL = presets.KITTY.derive(
    ranks="J Q",
    hand_size=2,
    kitty_size=1,
    special_bids=[{"name": "Best", "points": 5, "exchange": 1}],
)


def broken(law, *rules):
    with pytest.raises(AssertionError, match=f"breaks the law {law}: ") as caught:
        check_variant(SMALL.derive(house_rules=rules), skip=set(LAW_NAMES) - {law})
    return str(caught.value)


def test_a_vanishing_discard_is_caught(monkeypatch):
    monkeypatch.setattr(Deal, "face_down", property(lambda deal: deal.kitty * (not deal.contract)))
    assert "Lost: [" in broken("cards_are_conserved")


def test_a_deal_that_gets_stuck_is_caught(monkeypatch):
    legal = Deal.legal_actions
    monkeypatch.setattr(Deal, "legal_actions", lambda d: () if d.phase == "give" else legal(d))
    assert "nothing is legal" in broken("a_deal_ends")


def test_a_judge_that_disagrees_with_the_list_is_caught(monkeypatch):
    monkeypatch.setattr(Game, "legal_actions", lambda game: game._legal[:1])
    assert "leaves out" in broken("check_agrees_with_legal_actions")


def test_a_kitty_shown_to_everyone_is_caught(monkeypatch):
    seen = narration.cards_seen
    monkeypatch.setattr(
        narration, "cards_seen", lambda step, cards, _: seen(step, cards, step.seat)
    )
    assert "cannot see" in broken("views_keep_secrets")


@pytest.mark.parametrize("leak", [lambda game: game.seed, lambda game: str(game.deal.hands[1])])
def test_a_secret_in_a_repr_is_caught(monkeypatch, leak):
    monkeypatch.setattr(Game, "__repr__", leak)
    assert "the repr for Player" in broken("views_keep_secrets")


def test_a_refusal_that_gives_away_a_card_is_caught(monkeypatch):
    monkeypatch.setattr(Game, "_turn_problem", lambda game, seat: game.is_over and game._too_late())
    assert "the problems for " in broken("views_keep_secrets")


def test_a_save_that_loses_the_order_of_a_hand_is_caught(monkeypatch):
    monkeypatch.setattr(stored, "spaced", lambda cards: " ".join(sorted(map(str, cards))))
    assert "not the game that was saved" in broken("saves_round_trip")


def test_a_record_that_loses_a_line_is_caught(monkeypatch):
    noted = games._written_deal
    monkeypatch.setattr(games, "_written_deal", lambda *a: attrs.evolve(noted(*a), trump=None))
    broken("records_round_trip")


def test_a_rule_that_favours_a_team_is_caught_with_the_smallest_record():
    class Biased(HouseRule):
        def points(self, points, variant, outcome, /):
            return points[0] + 1, points[1]

    case = broken("turning_the_table_turns_the_result", Biased()).partition("found:\n\n")[2]
    assert validate_record(case)
    (deal,) = Record.parse(case).to_game().deals
    assert deal.contract.tricks == 1


def test_a_game_that_nobody_can_win_is_caught():
    class Endless(HouseRule):
        def winning_team(self, team, variant, standing, /):
            return None

    assert "Nobody wins" in broken("a_game_can_be_won", Endless())


def test_a_penalty_for_overtricks_is_caught_unless_that_law_is_skipped():
    class Exact(HouseRule):
        def points(self, points, variant, outcome, /):
            over = outcome.tricks_won[outcome.makers] > outcome.contract.tricks
            return (0, 0) if over else points

    law = "one_more_trick_never_lowers_points"
    assert "tricks went 1, 1, but only 0 if they went 2, 0" in broken(law, Exact())
    check_variant(SMALL.derive(house_rules=[Exact()]), skip=law, examples=10)


def test_a_rule_for_points_that_raises_is_reported():
    class Careless(HouseRule):
        def points(self, points, variant, outcome, /):
            return (1 // outcome.tricks_won[0], 0)

    assert "ZeroDivisionError" in broken("a_deal_ends", Careless())


def test_every_broken_law_of_ones_own_is_named():
    def nobody_is_set(game):
        assert all(row.made for row in game.sheet.rows)

    def nobody_goes_alone(game):
        return not game.deal.sitting_out

    with pytest.raises(AssertionError) as caught:
        check_variant(SMALL, laws=[nobody_is_set, nobody_goes_alone], skip=LAW_NAMES)
    assert "law nobody_is_set" in str(caught.value)
    assert "law nobody_goes_alone" in str(caught.value)


def test_laws_that_share_a_name_are_each_tried():
    with pytest.raises(AssertionError) as caught:
        check_variant(SMALL, laws=[lambda game: False, lambda game: game.is_over], skip=LAW_NAMES)
    assert str(caught.value).count("It returned False.") == 2


@pytest.mark.parametrize("options", [{"laws": LAW_NAMES}, {"skip": None}, {"examples": 0}])
def test_a_wrong_option_is_not_blamed_on_the_variant(options):
    (problem,) = refusal(check_variant, SMALL, **options).problems
    assert (problem.code, problem.field) == ("unreadable", *options)


def test_a_misspelt_law_is_not_skipped_in_silence():
    assert 'Did you mean "a_deal_ends"?' in str(refusal(check_variant, SMALL, skip="deal_ends"))


def test_without_hypothesis_the_error_says_what_to_install():
    code = "import sys; sys.modules['hypothesis'] = None; import bideuchre.testing"
    assert b".[testing]" in subprocess.run([sys.executable, "-c", code], capture_output=True).stderr


@pytest.mark.parametrize("state", [Deal, Game])
def test_an_apply_that_lets_a_spectator_move_is_caught(monkeypatch, state):
    apply = state.apply
    monkeypatch.setattr(state, "apply", lambda self, action, seat=...: apply(self, action))
    assert "from a spectator" in broken("apply_agrees_with_check")
