"""What release 0.3.0 stored for games that had a subclass of `Scorer`. It is never rewritten."""

import json
from pathlib import Path

import pytest

from bideuchre import Game, HouseRule, Record, ScoreSheet, presets, validate_record
from tests.table import codes, refusal

STORED = Path(__file__).with_name("with_scorer")
SAVE = json.loads((STORED / "save.json").read_text())
SCORES = (32, -34)


class TwiceOver(HouseRule):
    def points(self, points, variant, outcome, /):
        return [2 * each for each in points]


class LeadOfTen(HouseRule):
    def winning_team(self, team, variant, standing, /):
        first, second = standing.scores
        return int(second > first) if abs(first - second) >= 10 else None


@pytest.mark.parametrize("name", ["TwiceOver", "twiceOver"])
def test_a_save_gains_the_rule_that_has_the_name_of_its_scorer(name):
    game = Game.from_dict(SAVE | {"scorer": name})
    assert (game.scores, game.variant.name) == (SCORES, SAVE["variant"]["name"])
    assert game.variant.house_rules[1:] == (TwiceOver(),)
    assert Game.from_json(game.to_json()) == game


def test_a_save_whose_rule_is_not_defined_says_what_to_write():
    error = refusal(Game.from_dict, SAVE | {"scorer": "NotYetWritten"})
    assert codes(error) == ["unknown_house_rule"]
    assert 'define a HouseRule called "NotYetWritten"' in str(error)


def test_a_rule_that_gives_other_points_does_not_rescore_a_save():
    (problem,) = refusal(Game.from_dict, SAVE | {"scorer": "LeadOfTen"}).problems
    assert (problem.field, problem.deal) == ("points", 1)


def test_a_level_game_whose_scorer_chose_the_winner_is_not_opened_as_drawn():
    game = Game.from_json((STORED / "level.json").read_bytes())
    assert (game.scores, game.is_over, game.variant.ties) == ((8, 8), False, "play_on")
    assert not Record.parse(STORED / "level.txt", variant=game.variant).to_game().is_over


@pytest.mark.parametrize("file", ["record.txt", "pad.csv"])
def test_a_record_with_its_own_rules_opens_with_the_rule_in_the_callers_variant(file):
    variant = presets.ONTARIO.derive(house_rules=["shutout_costs_bid", TwiceOver()])
    report = validate_record(STORED / file, variant)
    assert (report.problems, report.scores) == ((), SCORES)
    assert not validate_record(STORED / file)


def test_a_stored_sheet_opens_with_the_rule_in_the_callers_variant():
    stored = json.loads((STORED / "sheet.json").read_text())
    assert ScoreSheet.from_dict(Game.from_dict(SAVE).variant, stored).scores == SCORES
