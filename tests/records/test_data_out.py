"""The referee reads what the library writes, and gives it back as data and as rows."""

import csv
import io
import json
from datetime import date
from importlib.resources import files

import jsonschema
import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bideuchre import Contract, Game, Record, presets, validate_record
from bideuchre.basics.words import fold
from bideuchre.cli import inputs, main
from bideuchre.testing import strategies
from tests.records.samples import FULL, edited, reneged, without
from tests.records.test_properties import games
from tests.table import played_on

SCHEMA = jsonschema.Draft202012Validator(
    json.loads((files("bideuchre") / "schemas/record.json").read_text())
)
FOLDING = presets.KITTY_3.derive(house_rules=["defenders_may_fold"])
VARIANTS = strategies.variants(
    jokers=True, draws=True, house_rules=True, table_rules=True
) | st.sampled_from(
    [FOLDING, presets.ONTARIO.derive(house_rules=["defenders_may_fold", "may_go_alone"])]
)
PAD = """Club night
Variant:,Ontario
Event:,Winter league
Date,Deal,Dealer,Team,Bidder,Bid,Tricks,Us,Them,Note
3 March,7,Dee,Us,Ann,5 hearts,6,6,2,Close
3 March,8,Ann,,,pass,,6,2,
4 March,9,,Them,,Moon clubs,7,7,-22,
"""


def verdict(source):
    report = validate_record(source)
    problems = [(problem.code, problem.deal) for problem in report.problems]
    points = [deal.points for deal in report.deals if deal.points]
    return problems, points, report.scores, report.winning_team


@settings(max_examples=60)
@given(VARIANTS.flatmap(lambda variant: strategies.games(variant, rulings=True)))
def test_any_game_goes_to_data_and_back_and_every_form_has_one_verdict(game):
    record = Record.from_game(game)
    data = json.loads(json.dumps(record.to_dict()))
    again = Record.parse(data)
    assert (again, again.to_dict()) == (record, data)
    assert again.to_game(seed=game.seed) == game
    assert Record.parse(game.to_json()) == record
    report = validate_record(data)
    assert (report.ok, report.scores, report.is_over) == (True, game.scores, game.is_over)
    for form in (str(record), record.to_csv()):
        assert verdict(form) == verdict(data) == verdict(Record.parse(form).to_dict())


@settings(max_examples=25)
@given(games(named=True))
def test_the_data_fits_the_schema_whatever_the_names_hold(game):
    game = game if game.is_over else game.resign(1)
    data = Record.from_game(game).to_dict()
    SCHEMA.validate(data)
    assert Record.parse(data) == Record.from_game(game)


def test_what_a_server_has_at_hand_is_read_as_it_is():
    names = ["Ann", "Bob", "Cy"]
    game = played_on(Game(FOLDING, seed=3, names=names), 3, limit=200).at(0).apply("deal")
    while not game.deal.is_over:
        game = game.apply(game.legal_actions()[-1])
    deal = game.deal
    assert deal.contract.declarations
    whole = {"variant": FOLDING.to_dict(), "players": names, "kitty": deal.kitty}
    hands = dict(reversed(list(zip(names, deal.dealt, strict=True))))
    log = whole | {"hands": hands, "actions": game.history, "contract": deal.contract}
    assert validate_record(log).is_proved
    result = {"variant": whole["variant"], "contract": deal.contract.to_dict()}
    result["took"] = list(deal.tricks_won)
    SCHEMA.validate(result)
    assert validate_record(result).scores == validate_record(log).scores == game.scores


@pytest.mark.parametrize(
    ("data", "code", "field"),
    [
        ({"dealer": 0, "actions": [[1, "deal"]]}, "out_of_turn", "actions[0]"),
        ({"dealer": 0, "actions": ["deal", "deal"]}, "wrong_phase", "actions[1]"),
        ({"dealer": 0, "actions": [[2, "pass"]]}, "out_of_turn", "actions[0]"),
        ({"dealer": 0, "hands": {"Zoe": "JS"}}, "unreadable", "hands.Zoe"),
        ({"number": -1, "contract": "none"}, "unreadable", "number"),
        ({"teams": ["Us"], "contract": "none"}, "unreadable", "teams"),
        ({"contract": "none", "note": 7}, "unreadable", "note"),
        (
            {"contract": Contract.parse("ontario", "Moon", maker=0).to_dict() | {"tricks": 5}},
            "wrong_contract",
            "contract",
        ),
    ],
)
def test_a_mistake_in_the_new_forms_has_its_path(data, code, field):
    (problem,) = validate_record(data, "ontario").problems
    assert (problem.code, problem.field) == (code, field)


def test_a_contract_that_is_not_final_is_not_scored():
    game = Game(FOLDING, seed=1).apply("deal")
    while game.phase == "auction":
        game = game.apply(game.legal_actions()[-1])
    data = {"contract": game.deal.auction.contract.to_dict(), "took": [0, 0, FOLDING.hand_size]}
    assert "not final" in str(validate_record(data, FOLDING))


def test_a_save_that_was_tampered_with_is_not_passed():
    saved = played_on(Game("ontario", seed=1), 1, limit=60).to_dict() | {"scores": [99, 0]}
    assert "damaged" in str(validate_record(saved))


def test_a_pad_keeps_its_numbers_dates_notes_and_teams():
    data = Record.parse(PAD).to_dict()
    assert (data["teams"], data["note"]) == (["Us", "Them"], "Club night\nEvent: Winter league")
    assert data["deals"][0] == {
        "number": 7,
        "contract": {"maker": "Us", "bid": "5 hearts"},
        "took": [6, 2],
        "total": [6, 2],
        "date": "3 March",
        "unseated_dealer": "Dee",
        "unseated_bidder": "Ann",
        "note": "Close",
    }
    assert Record.parse(data).to_dict() == data


@pytest.mark.parametrize(
    "text",
    [
        reneged(FULL),
        without(FULL, "Trick"),
        without(FULL, "Hand"),
        edited(FULL, "Total: ", "Total: 1"),
        edited(FULL, "Bids: ", "Bids: Moon clubs, "),
        edited(PAD, "6,6,2", "6,6,3"),
    ],
    ids=range(6),
)
def test_mistakes_and_gaps_survive_as_data(text):
    assert verdict(Record.parse(text).to_dict()) == verdict(text)


def test_rows_are_flat_and_say_only_what_the_pad_says():
    file, rows = io.StringIO(), validate_record(PAD).to_rows()
    writer = csv.DictWriter(file, rows[0])
    writer.writeheader()
    writer.writerows(rows)
    assert file.getvalue().splitlines() == [
        "deal,date,dealer,maker,makers,bid,trump,declared,made,"
        "tricks_0,points_0,total_0,tricks_1,points_1,total_1",
        "7,3 March,Dee,Ann,Us,5,hearts,,True,6,6,6,2,2,2",
        "8,3 March,Ann,,,,,,,0,0,6,0,0,2",
        "9,4 March,,,Them,Moon,clubs,,False,1,1,7,7,-24,-22",
    ]
    assert {type(value) for row in rows for value in row.values()} == {str, int, bool, type(None)}
    data = {"date": date(2026, 3, 3), "deals": [{"contract": "none"}]}
    assert validate_record(data, "ontario").to_rows()[0]["date"] == "2026-03-03"


HEADER = "Variant:,Ontario\nHand,Bidder,Bid,Tricks,Us,Them,Ruling\n"
ROWS = ["1,Us,5 spades,6,6,2,", '2,Them,5 clubs,6,8,6,\n,,,,,,"Adjust: 0, -2"', "3,Us,5 h,6,14,8,"]


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 2, 0), (0, 2, 1)])
def test_a_pad_is_read_in_the_order_of_its_numbers(order):
    pad = HEADER + "\n".join(ROWS[place] for place in order) + "\nTotal,,,,14,8,"
    report = validate_record(pad)
    assert (report.problems, [deal.number for deal in report.deals]) == ((), [1, 2, 3])
    (problem,) = validate_record(pad.replace("6,6,2", "6,6,3")).problems[:1]
    assert pad.splitlines()[problem.line - 1].startswith("1,")


def test_a_pad_that_counts_down_may_have_unused_rows_a_redeal_and_a_gap():
    rows = ["5,,,,,,", "4,,,,,,", ROWS[2], ROWS[1], "2,,pass,,6,2,", ROWS[0]]
    assert verdict(HEADER + "\n".join(rows))[::2] == ([], (14, 8))
    assert "Is a deal missing" in str(validate_record(HEADER + f"{ROWS[2]}\n{ROWS[0]}"))


def test_a_game_column_may_have_only_one_value():
    pad = "Variant:,Ontario\nGame,Bidder,Bid,Tricks,Us,Them\n4,Us,5 h,6,6,2\n{},Us,5 h,6,12,4\n"
    assert verdict(pad.format(4) + "4,,,,,\nTotal,,,,12,4")[::2] == ([], (12, 4))
    (problem,) = validate_record(pad.format(5)).problems
    assert (problem.line, "a file holds one game" in problem.message) == (4, True)


TRAPS = ["Contract", "Bid", "Ann’s", "a\tb", "x;Bid;Tricks", "“Us”", "Hand|Bid", "Bid\tTook", "A."]
TEXTS = st.sampled_from(TRAPS) | st.text(st.characters(categories="LNPSZ"), max_size=8).filter(fold)


@settings(max_examples=100)
@given(TEXTS, TEXTS, TEXTS)
@example("Contract", "Bid", "Ann’s")
def test_a_pad_reads_back_whatever_its_notes_and_teams_say(note, other_note, team):
    deal = {"contract": {"maker": 0, "bid": "5 hearts"}, "took": [6, 2], "note": other_note}
    data = {"teams": [team, "The others"], "note": note, "deals": [deal]}
    pad = Record.parse(data, variant="ontario").to_csv()
    assert verdict(pad)[::2] == ([], (6, 2))
    assert Record.parse(pad).to_csv() == pad


@pytest.mark.parametrize("top", ["Bid", "Club\tnight", "Note: Contract", "Teams: Ann’s, Bob’s"])
def test_the_pad_of_a_typed_record_reads_back(top):
    pad = Record.parse(f"{top}\nVariant: Ontario\nContract: Player 1 5 hearts\nTook: 6, 2").to_csv()
    assert verdict(pad)[::2] == ([], (6, 2))
    assert Record.parse(pad).to_csv() == pad


def test_json_lines_in_utf_16_over_the_limit_is_told_to_be_saved_as_utf_8(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "LARGEST_RECORD", 100)
    (path := tmp_path / "games.jsonl").write_text('{"contract": "none"}\n' * 9, encoding="utf-16")
    assert "if it is saved as UTF-8" in CliRunner().invoke(main, ["check", str(path)]).output


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NAME?", "#DIV/0!", "#NV", "###"])
def test_a_row_that_begins_with_a_spreadsheets_error_is_no_comment(error):
    pad = f"{HEADER}# A comment!\n{ROWS[0]}\n{error},Us,5 hearts,6,12,4,"
    (problem,) = validate_record(pad).problems
    assert (problem.line, error in problem.message) == (5, True)


def test_one_column_too_many_is_named():
    pad = "Variant:,Ontario\nBidder,Bid,Tricks,Us,Them,Location\nUs,5 hearts,6,6,2,The hall"
    assert '"Location" is not one that a pad has' in str(validate_record(pad))


def test_a_game_that_is_not_dealt_yet_has_data_and_a_pad():
    record = Record.from_game(Game("ontario", dealer=2))
    assert Record.parse(record.to_dict()) == record
    assert validate_record(record.to_csv()).ok


def test_a_history_of_several_deals_is_told_to_be_split():
    game = Game("ontario", dealer=3).apply("deal").misdeal().apply("deal")
    assert 'own place in "deals"' in str(validate_record({"actions": game.history}, "ontario"))


def test_hands_by_seat_survive_json():
    deal = Game("ontario", dealer=3).apply("deal").deal
    data = {"dealer": 3, "hands": {seat: [*map(str, h)] for seat, h in enumerate(deal.dealt)}}
    assert Record.parse(json.dumps(data), variant="ontario").to_game().deal.dealt == deal.dealt
