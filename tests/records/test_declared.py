"""Declarations in text records, score pads and data."""

from itertools import islice

import pytest

from bideuchre import Game, Record, presets, validate_record
from bideuchre.analysis.steering import vectors
from bideuchre.house_rules import DefendersMayFold, MayGoAlone
from tests.table import HANDS, NAMES, after, codes

CLUB = presets.ONTARIO.derive(
    house_rules=[MayGoAlone(times=2), DefendersMayFold(unless_trump=["clubs"]), "shutout_costs_bid"]
)
EACH = presets.ONTARIO.derive(house_rules=[MayGoAlone(), DefendersMayFold(each=True)])
THREE = presets.KITTY_3.derive(house_rules=["defenders_may_fold"])
HEADER = "Players: Ann, Bob, Cy, Dee\nTeams: Us, Them\n"


def report_on(lines, variant=CLUB):
    return validate_record(HEADER + lines.replace(" | ", "\n"), variant)


@pytest.mark.parametrize(
    ("variant", "lines", "scores"),
    [
        (CLUB, "Contract: Ann 5 hearts | Declared: Bob fold", (8, 0)),
        (CLUB, "Contract: Ann 5 | Declared: Them folded. | Took: 8", (8, 0)),
        (CLUB, "Contract: Us 5 hearts | Declared: Dee: fold", (8, 0)),
        (CLUB, "Contract: Cy 5 hearts | Declared: alone; fold", (16, 0)),
        (CLUB, "Contract: Cy 5 hearts | Declared: alone, fold", (16, 0)),
        (CLUB, "Contract: Us 5 hearts | Declared: alone | Renege: Cy | Took: 1, 1", (-10, 1)),
        (CLUB, "Contract: Cy 5 hearts | Declared: Cy alone | Points: 12, 2", (12, 2)),
        (CLUB, "Contract: Cy 5 hearts | Declared: Cy alone | Claimed: Us | Took: 8", (16, -5)),
        (EACH, "Contract: Ann 5 hearts | Declared: Them fold", (8, 0)),
        (EACH, "Contract: Ann 5 hearts | Declared: Bob fold | Conceded: Them", (8, 0)),
        (EACH, "Contract: Ann 5 hearts | Declared: Bob fold | Trick: JH QH AH | Took: 6", (6, 2)),
    ],
)
def test_what_people_write_is_scored_and_is_written_back(variant, lines, scores):
    report = report_on(lines, variant)
    assert (report.problems, report.scores) == ((), scores)
    record = Record.parse(HEADER + lines.replace(" | ", "\n"), variant=variant)
    for written in (str(record), record.to_csv()):
        again = validate_record(written)
        assert (again.problems, again.scores) == ((), scores)


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ("Contract: Ann 5 clubs | Declared: fold", "not_offered"),
        ("Contract: Ann 5 hearts | Declared: Us fold", "not_offered"),
        ("Contract: Ann 5 hearts | Declared: Bob surrender", "not_offered"),
        ("Contract: Ann 5 hearts | Declared: fold | Declared: alone", "not_offered"),
        ("Contract: Ann 5 hearts | Declared: Bobby fold", "unreadable"),
        ("Contract: Ann 5 hearts | Declared: fold | Took: 7, 1", "wrong_trick_count"),
        ("Contract: Ann 5 hearts | Declared: fold | Points: 8, -5", "wrong_score"),
        ("Contract: Ann 5 hearts | Declared: fold | Trick: JH QH", "wrong_phase"),
        ("Contract: Ann 5 hearts | Declared: fold | Conceded: Bob", "wrong_phase"),
        ("Contract: Ann 5 hearts | Declared: fold | Renege: Ann", "no_renege"),
        ("Contract: Ann Alone 2 hearts | Declared: fold | Discard: QC QC", "wrong_phase"),
        ("Contract: Ann 5 hearts | Declared: alone | Renege: Cy | Took: 6, 2", "no_renege"),
        ("Contract: none | Declared: fold", "wrong_phase"),
    ],
)
def test_one_mistake_is_one_problem(lines, code):
    assert codes(report_on(lines)) == [code]


@pytest.mark.parametrize(
    ("result", "expected"),
    [("Took: 5", []), ("Points: 5, 0, 2", []), ("Took: 5, 1, 1", ["wrong_trick_count"])],
)
def test_one_of_three_teams_folds(result, expected):
    text = f"Contract: Player 1 5 hearts\nDeclared: Player 2 fold\n{result}"
    report = validate_record(text, THREE)
    assert codes(report) == expected
    assert expected or report.deals[0].tricks_won == (5, 0, 2)


def test_an_unfinished_deal_goes_on_after_its_last_decline():
    game = after(Game(EACH, dealer=3, names=NAMES).deal_cards(HANDS), "Moon hearts", "decline")
    text = str(Record.from_game(game))
    assert Record.parse(text).to_game().history == game.history
    assert Record.parse(text.replace("Declined: Bob", "")).to_game().to_act == 1
    assert codes(validate_record(text.replace("Declined: Bob", "Declined: Cy"))) == ["not_offered"]
    led = after(game, "decline", "play JH")
    assert Record.parse(str(Record.from_game(led))).to_game().history == led.history


def test_a_fold_with_every_hand_is_proved():
    game = after(Game(CLUB, dealer=3).deal_cards(HANDS), "Moon hearts", "declare fold")
    assert validate_record(str(Record.from_game(game))).is_proved


def test_a_log_names_who_declared_even_if_its_dealer_comes_from_the_rotation():
    folded = ["Moon hearts", "declare fold"]
    data = {"players": NAMES, "deals": [{"dealer": 3, "actions": folded}, {"actions": folded}]}
    lines = str(Record.parse(data, variant=CLUB)).splitlines()
    assert [line for line in lines if "Declared" in line] == [
        "Declared: Bob fold",
        "Declared: Cy fold",
    ]


@pytest.mark.parametrize(
    ("last", "code"),
    [(["declare double"], "not_offered"), (["declare fold", "play JH"], "wrong_phase")],
)
def test_a_log_is_refused_as_a_deal_would_refuse_it(last, code):
    assert codes(validate_record({"dealer": 3, "actions": ["Moon hearts", *last]}, CLUB)) == [code]


def test_a_pad_of_an_earlier_format_may_have_a_team_called_declared():
    report = validate_record("Bidder,Bid,Declared,Them\nThem,5 hearts,2,6", "ontario")
    assert (report.problems, report.scores) == ((), (2, 6))


def test_vectors_reach_every_declaration_both_made_and_declined():
    answers = set()
    for vector in islice(vectors(CLUB, "0"), 30):
        assert validate_record(vector).is_proved
        entries = (each for each in vector["deals"][0]["actions"] if "decline" in each["legal"])
        answers |= {(each["legal"][1], each["action"] == "decline") for each in entries}
    assert len(answers) == 4
