import json

import jsonschema
import pytest
from hypothesis import given

from bideuchre import HouseRule, Variant, presets
from bideuchre.testing.strategies import variants
from bideuchre.variant.faults import FAULTS
from tests.table import codes, refusal

SCHEMA = json.loads(json.dumps(Variant.json_schema()))


@given(variants(jokers=True, draws=True, house_rules=True, table_rules=True))
def test_any_variant_fits_the_schema(variant):
    jsonschema.Draft202012Validator(SCHEMA).validate(variant.to_dict())


def test_the_form_starts_as_the_standard_game_and_speaks_in_words():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    fields = SCHEMA["properties"]
    assert {name: field["default"] for name, field in fields.items()} == Variant().to_dict()
    controls = [*fields.values(), *fields["special_bids"]["items"]["properties"].values()]
    controls += [option for field in fields.values() for option in field.get("oneOf", ())]
    assert [c for c in controls if "_" in c["title"] + c["description"]] == []
    assert (fields["players"]["minimum"], fields["players"]["maximum"]) == (2, 8)


def bid(**fields):
    return {"special_bids": [{"name": "Moon", "points": 24} | fields]}


for module in ("club_a", "club_b"):
    type("InTwoModules", (HouseRule,), {"__module__": module})

SIX = {"players": 6, "hand_size": 8}

CASES = {
    "not_a_table": [],
    "unknown_field": {"colour": 1},
    "given_twice": {"min_bid": 1, "MIN_BID": 1},
    "not_a_whole_number": {"players": 9},
    "not_a_flag": {"allow_low": 1},
    "not_a_text": {"name": 1},
    "not_a_choice": {"ties": "toss"},
    "not_ranks": {"ranks": "A K"},
    "not_names": bid(also_called=1),
    "not_a_list_of_bids": {"special_bids": 1},
    "too_many_special_bids": {"special_bids": [{"name": f"M{n}", "points": 1} for n in range(21)]},
    "not_a_list_of_rules": {"house_rules": 1},
    "too_many_house_rules": {"house_rules": ["must_trump"] * 21},
    "not_a_house_rule": {"house_rules": [1]},
    "unknown_house_rule": {"house_rules": ["must_sing"]},
    "ambiguous_house_rule": {"house_rules": ["InTwoModules"]},
    "unknown_setting": {"house_rules": [{"rule": "must_trump", "always": True}]},
    "setting_is_missing": {"house_rules": [{"rule": "min_bid_in", "trump": "low"}]},
    "unfit_setting": {"house_rules": [{"rule": "min_bid_in", "trump": "low", "tricks": "7"}]},
    "declared_twice": {"house_rules": ["may_go_alone", {"rule": "may_go_alone", "times": 2}]},
    "declaration_is_a_bid": bid(name="Decline") | {"house_rules": ["may_go_alone"]},
    "negative_exchange": {"house_rules": [{"rule": "may_go_alone", "exchange": -1}]},
    "teams_do_not_divide": {"teams": 3},
    "deck_too_small": {"hand_size": 13},
    "more_than_the_hand": {"max_bid": 13},
    "min_bid_above_hand": {"min_bid": 13},
    "min_bid_above_max_bid": {"min_bid": 6, "max_bid": 5},
    "outright_without_target": {"target": None, "outright_target": 9, "deal_limit": 1},
    "outright_not_above_target": {"target": 60},
    "crossing_needs_outright": {"outright_target": None},
    "no_ending": {"target": None},
    "joker_without_trump": {"jokers": 1},
    "nobody_is_stuck": {"stuck_bid": 1, "min_bid": 2},
    "stuck_bid_too_high": {"stuck_bid": 1, "all_pass": "dealer_bids"},
    "no_trumps_to_rank": {"trump_order": "low_suit_high", "name_trump": "after_auction"},
    "several_innocent_teams": {"base": "kitty_3", "renege_ruling": "all_tricks"},
    "bid_not_a_table": {"special_bids": [1]},
    "bid_lacks_field": {"special_bids": [{"name": "Moon"}]},
    "bid_needs_too_many": bid(tricks=13),
    "exchange_without_partner": {"teams": 4},
    "exchange_too_large": bid(exchange=13),
    "partners_cannot_share": SIX | bid(exchange=1, alone=False),
    "give_first_to_several": SIX | {"exchange_order": "give_first"},
    "with_kitty_not_alone": bid(exchange=1, alone=False) | {"exchange_order": "with_kitty"},
    "below_no_number_bid": bid(below=13),
    "special_bids_out_of_order": {
        "special_bids": [{"name": "A", "points": 9}, {"name": "B", "points": 9, "below": 5}]
    },
    "dealer_cannot_be_stuck": {"first_bidder": "dealer", "all_pass": "dealer_bids"},
    "dealer_cannot_match": {"first_bidder": "dealer", "dealer_may_match": "any"},
    "no_previous_bid": bid(over_previous=True),
    "name_is_empty": bid(name=" "),
    "name_has_a_mark": bid(name="a,b"),
    "name_is_a_number_bid": bid(name="5"),
    "name_is_an_action": bid(name="pass"),
    "name_is_taken": bid(also_called=["moon"]),
}


@pytest.mark.parametrize("rule", sorted(FAULTS.keys() - {"house_rules_share_a_name"}))  # In saving.
def test_each_fault_has_its_own_rule_and_is_plain_data(rule):
    (problem,) = refusal(Variant.from_dict, CASES[rule]).problems
    assert json.loads(json.dumps(problem.to_dict()))["rule"] == rule


def test_a_conflict_gives_each_value_and_says_which_were_inherited():
    (problem,) = refusal(presets.ONTARIO.derive, min_bid=9).problems
    assert problem.facts == {
        "min_bid": 9,
        "hand_size": 8,
        "inherited": ("hand_size",),
        "base": "Ontario",
    }


def test_a_fault_in_a_special_bid_says_which_bid_and_which_field():
    bids = [{"name": "Moon", "points": 24}, {"name": "Sun", "points": 0}]
    (problem,) = refusal(Variant, special_bids=bids).problems
    where = [problem.facts[key] for key in ("bid_number", "bid_name", "bid_field")]
    assert (problem.field, where) == ("special_bids", [2, "Sun", "points"])


def test_a_variant_knows_its_cards_and_its_teams():
    assert (len(presets.ONTARIO.cards), str(presets.ONTARIO.cards[0])) == (16, "JC")
    assert [presets.ONTARIO.team_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert codes(refusal(presets.ONTARIO.team_of, 4)) == ["no_such_seat"]
