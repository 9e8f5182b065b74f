"""Records as data: an app's log or its results, judged by the same referee as text."""

import csv
import io
import json
from importlib.resources import files

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import (
    Code,
    Deal,
    InvalidDeal,
    ParseError,
    Record,
    RecordReport,
    every_action,
    validate_deal,
    validate_record,
)
from bideuchre.testing import strategies
from tests.mutation import mutated
from tests.table import HANDS, played_on, refusal

SCHEMA = jsonschema.Draft202012Validator(
    json.loads((files("bideuchre") / "schemas/record.json").read_text())
)
NAMES = ["Ann", "Bob", "Cy", "Dee"]
VARIANTS = strategies.variants(jokers=True, house_rules=True)


def states_of(deal):
    state = Deal(deal.variant, deal.dealt, deal.kitty, dealer=deal.dealer)
    for _, action in deal.history:
        yield state
        state = state.apply(action)


def log_of(deal):
    actions = [
        {"seat": seat, "action": str(action), "legal": list(map(str, state.legal_actions()))}
        for state, (seat, action) in zip(states_of(deal), deal.history, strict=True)
    ]
    hands = [list(map(str, hand)) for hand in deal.dealt]
    kitty = list(map(str, deal.kitty))
    return {"dealer": deal.dealer, "hands": hands, "kitty": kitty, "actions": actions}


def found(data, variant=None):
    return [(str(p.code), p.field) for p in validate_record(data, variant).problems]


PLAYED = played_on(Deal("ontario", HANDS, dealer=3).apply("4H").apply("p").apply("p").apply("p"))
LOG = log_of(PLAYED)
GAME = {
    "variant": {"base": "ontario", "target": 40},
    "players": NAMES,
    "start": [1, 2],
    "deals": [
        LOG | {"took": list(PLAYED.tricks_won), "points": list(PLAYED.points)},
        {"dealer": "Ann", "contract": {"maker": "Bob", "bid": "5 spades"}, "took": [3, 5]},
        {"contract": "none"},
        LOG | {"dealer": 2, "actions": ["pass", "4H", "pass", "pass"], "ruling": "Conceded: Bob"},
    ],
}


def test_a_game_reads_alike_as_a_dict_as_json_and_as_a_file(tmp_path):
    SCHEMA.validate(GAME)
    report = validate_record(GAME)
    assert report.ok
    assert [deal.points for deal in report.deals] == [PLAYED.points, (3, 5), (0, 0), (8, 0)]
    (path := tmp_path / "game.json").write_text(json.dumps(GAME, indent=1), encoding="utf-16")
    assert validate_record(json.dumps(GAME)) == validate_record(path) == report
    assert validate_record(str(Record.parse(GAME))) == report


@given(VARIANTS.flatmap(strategies.deals))
def test_any_legal_log_is_accepted_and_scored_as_the_engine_scores_it(deal):
    SCHEMA.validate(log := log_of(deal))
    report = validate_record(log, deal.variant)
    assert report.problems == ()
    assert (report.deals[0].points, report.is_proved) == (deal.points, deal.is_over)
    assert Record.parse(log, variant=deal.variant).to_game().deals[0].history == deal.history


@settings(max_examples=150)
@given(VARIANTS.flatmap(strategies.deals), st.data())
def test_an_action_that_a_deal_refuses_is_a_problem_with_the_same_code(deal, data):
    held = [f"play {card}" for card in deal.hands[deal.to_act or 0]] or ["pass"]
    any_action = st.sampled_from([str(action) for action in every_action(deal.variant)])
    action = data.draw(st.sampled_from(held) | any_action)
    seat = data.draw(st.sampled_from([deal.to_act] * 5 + [0])) or 0
    log = log_of(deal)
    log["actions"].insert(0, "deal")
    log["actions"].append({"seat": seat, "action": action})
    problem = deal.check(action, seat=seat)
    expected = [(problem.code, f"actions[{len(deal.history) + 1}]")] if problem else []
    assert found(log, deal.variant) == expected


def with_entry(index, **changes):
    actions = [*LOG["actions"]]
    actions[index] = actions[index] | changes
    return LOG | {"actions": actions}


def test_a_wrong_list_of_legal_actions_is_reported_once_and_the_deal_is_still_scored():
    log = LOG | {"actions": [entry | {"legal": [entry["action"]]} for entry in LOG["actions"]]}
    report = validate_record(log, "ontario")
    (problem,) = report.problems
    assert (problem.code, problem.field, problem.line) == (
        "wrong_legal_actions",
        "actions[0]",
        None,
    )
    assert list(map(str, problem.expected)) == LOG["actions"][0]["legal"]
    assert list(map(str, problem.found)) == ["bid 4 hearts"]
    assert report.scores == PLAYED.points
    assert validate_record(Record.parse(log, variant="ontario")) == report


def test_legal_ignores_order_repeats_and_spelling():
    legal = LOG["actions"][5]["legal"]
    assert not found(with_entry(5, legal=[*legal[::-1], legal[0].upper()]), "ontario")


def test_lists_that_need_an_unknown_hand_are_unproved():
    log = with_entry(5, legal=[]) | {"hands": [HANDS[0], None, None, HANDS[3]]}
    report = validate_record(log, "ontario")
    assert report.ok
    assert [("Player 2" in text, "Player 3" in text) for text in report.deals[0].unproved] == [
        (True, False),
        (False, True),
    ]
    assert found(with_entry(4, legal=[]) | {"hands": log["hands"]}, "ontario")


def test_the_play_goes_on_after_a_renege():
    index, state = next(
        (index, state)
        for index, state in enumerate(states_of(PLAYED))
        if state.trick and len(state.legal_actions()) < len(set(state.hands[state.to_act]))
    )
    card = next(c for c in state.hands[state.to_act] if not state.is_legal(f"play {c}"))
    before = [entry["action"] for entry in LOG["actions"][:index]]
    report = validate_record(LOG | {"actions": [*before, f"play {card}", "pass"]}, "ontario")
    assert [(p.code, p.field) for p in report.problems] == [
        ("must_follow_suit", f"actions[{index}]"),
        ("wrong_phase", f"actions[{index + 1}]"),
    ]
    assert '"ruling"' in report.problems[0].message


RESULT = {"contract": {"maker": 1, "bid": "5 spades"}, "took": [3, 5]}


@pytest.mark.parametrize(
    ("data", "code", "field"),
    [
        (RESULT | {"pionts": [3, 5]}, "unreadable", "pionts"),
        (RESULT | {"points": [3, 6]}, "wrong_score", "points"),
        (RESULT | {"points": [3, 5.5]}, "unreadable", "points"),
        (RESULT | {"total": [3, True]}, "unreadable", "total"),
        (RESULT | {"took": [3, 6]}, "wrong_trick_count", "took"),
        (RESULT | {"took": [3]}, "unreadable", "took"),
        (RESULT | {"dealer": 4}, "no_such_seat", "dealer"),
        (RESULT | {"dealer": "1"}, "unreadable", "dealer"),
        (RESULT | {"contract": {"maker": 1, "bid": "9 spades"}}, "bid_not_allowed", "contract"),
        (RESULT | {"contract": {"maker": 1, "bid": "pass"}}, "unreadable", "contract"),
        (RESULT | {"ruling": "Misdeal; Misdeal", "took": None}, "unreadable", "ruling"),
        (RESULT | {"ruling": "Renege: Zed"}, "unreadable", "ruling"),
        (RESULT | {"players": ["Ann"]}, "unreadable", "players"),
        (RESULT | {"start": "0, 0"}, "unreadable", "start"),
        (RESULT | {"variant": {"min_bid": 99}}, "invalid_variant", "variant.min_bid"),
        (RESULT | {"variant": None}, "unknown_variant", "variant"),
        ({"deals": [RESULT], "took": [3, 5]}, "unreadable", "took"),
        ({"deals": [RESULT, 7]}, "unreadable", "deals[1]"),
        ({"deals": [RESULT | {"took": None}, RESULT]}, "wrong_trick_count", "deals[0]"),
        ({"deals": [RESULT | {"dealer": 0}] * 2}, "wrong_dealer", "deals[1].dealer"),
        ({"deals": []}, "unreadable", None),
        ({"took": [3, 5]}, "wrong_contract", "took"),
        (LOG | {"dealer": None}, "unreadable", "actions[0]"),
        (LOG | {"hands": HANDS[:3]}, "wrong_card_count", "hands"),
        (LOG | {"hands": [None, "JS", None, None]}, "wrong_card_count", "hands[1]"),
        (LOG | {"hands": [None, "JX", None, None]}, "unreadable", "hands[1]"),
        (LOG | {"contract": RESULT["contract"]}, "wrong_contract", "contract"),
        (
            LOG | {"actions": [{"type": "pass", "seat": None, "action": "p"}]},
            "unreadable",
            "actions[0].type",
        ),
        (LOG | {"actions": [{"type": "pass", "player": 2}]}, "unreadable", "actions[0]"),
        (with_entry(6, action="play ZZ"), "unreadable", "actions[6]"),
        (with_entry(6, legal=["play ZZ"]), "unreadable", "actions[6].legal"),
        (with_entry(6, seat=0), "out_of_turn", "actions[6]"),
    ],
)
def test_a_problem_has_a_path_and_speaks_of_keys(data, code, field):
    (problem,) = validate_record({"variant": "ontario"} | data).problems
    assert (problem.code, problem.field, problem.line) == (code, field, None)
    assert not any(word in problem.message for word in ("line", "Line", ':"'))


def test_a_key_that_json_repeats_is_refused():
    text = '{"variant": "ontario", "deals": [{"contract": "none", "contract": "none"}]}'
    assert found(text) == [("unreadable", "deals[0].contract")]


def test_a_log_out_of_order_cannot_become_a_record_or_a_game():
    error = refusal(Record.parse, with_entry(6, seat=0), variant="ontario")
    assert (type(error), error.problems[0].field) == (ParseError, "actions[6]")
    error = refusal(Record.parse({"deals": [RESULT]}, variant="ontario").to_game)
    assert (type(error), error.problems[0].field) == (InvalidDeal, "deals[0]")


class Frame:
    columns = to_dict = None


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("games/tuesday.csv", "pass it as a Path"),
        (r"C:\Club night\pad.txt", "pass it as a Path"),
        (Frame(), 'to_dict("records")'),
        (io.StringIO(), "file.read()"),
        (f"// Tuesday\n{json.dumps(RESULT)}", "JSON has no comments"),
        (f"/* Tuesday */ {json.dumps(RESULT, indent=1)}", "JSON has no comments"),
        ('{ // Tuesday\n"dealer": 0}', "JSON has no comments"),
        (f"{json.dumps(RESULT)} // Tuesday", "JSON has no comments"),
        (f"```json\n{json.dumps(RESULT, indent=1)}\n```", "Markdown"),
        (f"Here it is:\n\n```\n{json.dumps(RESULT)}\n```", "Markdown"),
        (f"Our game\n{json.dumps(RESULT, indent=1)}", "after some other text"),
        (str(RESULT), "Pass the dict itself"),
        ([LOG], '{"deals"'),
        (json.dumps(RESULT)[:-3], "damaged at column"),
        (f"{json.dumps(RESULT)}\n" * 2, "one at a time"),
        ('{"deals":' + "[" * 100_000, "nested too deeply"),
        (7, "a Path, a dict or a list"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else type(value).__name__,
)
def test_other_things_are_told_what_to_pass(source, words):
    (problem,) = validate_record(source, "ontario").problems
    assert problem.code is Code.UNREADABLE
    assert words in problem.message


def test_row_dicts_are_a_pad():
    text = "Bidder,Bid,Tricks,Us,Them\nUs,5 hearts,6,6,2\nThem,4,,10,6\nUs,5,4,6,10\n"
    rows = list(csv.DictReader(io.StringIO(text)))
    report = validate_record(text, "ontario")
    assert (report.scores, [problem.line for problem in report.problems]) == ((5, 10), [4])
    assert validate_record(rows, "ontario") == report
    rows[0]["Tricks"], rows[1]["Tricks"] = 6.0, float("nan")  # This is what a DataFrame gives.
    assert validate_record(rows, "ontario") == report


def test_validate_deal_takes_hands_by_name():
    hands = dict(zip(NAMES, HANDS, strict=True))
    assert validate_deal("ontario", hands).ok
    for names, seat in ((None, 1), (NAMES[::-1], 2)):
        (problem,) = validate_deal("ontario", hands | {"Bob": ""}, names=names).problems
        assert (problem.seat, "Bob's hand" in problem.message) == (seat, True)
    assert "Zed" in str(validate_deal("ontario", hands, names=["Zed", *NAMES[1:]]))


@settings(max_examples=300)
@given(mutated(GAME) | mutated(LOG | {"variant": "ontario"}) | mutated({"deals": GAME["deals"]}))
def test_only_a_report_comes_back_from_damaged_data(data):
    report = validate_record(data, None if "variant" in data else "ontario")
    assert isinstance(report, RecordReport)
    assert json.dumps(report.to_dict())
    assert all(problem.line is None for problem in report.problems)
    if report.ok:
        SCHEMA.validate(data)
