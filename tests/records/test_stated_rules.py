"""The caller's variant is the rules, whatever form the record has."""

import json

import pytest

from bideuchre import Game, HouseRule, ParseError, Record, presets, validate_record
from tests.table import HANDS, after, codes

BONUS = presets.ONTARIO.derive(name="Club", made_bonus=20, min_bid=2)


class NobodyWins(HouseRule):
    def winning_team(self, team, variant, standing, /):
        return None


def every_form(variant):
    game = after(Game(variant, dealer=3).deal_cards(HANDS), "5 hearts", "pass", "pass", "pass")
    game = game.settle((6, 2))
    record = Record.from_game(game)
    data = record.to_dict()
    forms = [str(record), record.to_csv(), data, json.dumps(data), game, game.to_json()]
    return [*forms, record, Record.parse(data)]


@pytest.mark.parametrize("form", every_form(BONUS), ids=range(8))
def test_a_rule_that_differs_is_one_problem_and_is_not_obeyed(form):
    report = validate_record(form, "ontario")
    (problem,) = (each for each in report.problems if each.code != "wrong_score")
    assert (problem.code, problem.facts["fields"]) == ("wrong_variant", ("min_bid", "made_bonus"))
    assert "made_bonus = 20" in problem.message
    assert (report.variant, report.scores) == (presets.ONTARIO, (6, 2))


@pytest.mark.parametrize("form", every_form(BONUS.derive(house_rules=["must_trump"])), ids=range(8))
def test_names_added_house_rules_and_unstated_fields_are_no_difference(form):
    callers = BONUS.derive(name="Ours", target=99, house_rules=["must_trump", NobodyWins()])
    assert validate_record(form, callers).problems == ()
    before = callers.derive(house_rules=[NobodyWins(), "must_trump"])
    assert codes(validate_record(form, before)) == ["wrong_variant"]


@pytest.mark.parametrize(("version", "expected"), [(3, []), (4, ["wrong_variant"])])
def test_ties_is_no_difference_where_an_old_scorer_may_have_chosen_the_winner(version, expected):
    text = f'Format: {version}\nRule: ties = "stand"\nContract: none'
    callers = presets.ONTARIO.derive(house_rules=[NobodyWins()])
    assert codes(validate_record(text, callers)) == expected
    assert codes(validate_record(text, "ontario")) == ["wrong_variant"]


def test_a_rule_that_could_not_be_played_with_the_callers_is_only_a_difference():
    report = validate_record("Rule: hand_size = 12\nContract: Player 1 5\nTook: 6", "ontario")
    assert (codes(report), report.scores) == (["wrong_variant"], (6, 2))


def test_a_stated_rule_is_not_dropped_by_parsing():
    with pytest.raises(ParseError, match="made_bonus"):
        Record.parse("Rule: made_bonus = 20\nContract: none", variant="ontario")
