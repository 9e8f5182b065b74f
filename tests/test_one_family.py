"""The objects take the same kinds of argument, and each can be stored at any moment."""

import json

import pytest
from hypothesis import given, settings

from bideuchre import (
    Auction,
    Contract,
    Deal,
    Deck,
    Game,
    HouseRule,
    Play,
    Preparation,
    Record,
    Scorer,
    ScoreSheet,
    Trick,
    View,
    presets,
    solver,
    validate_record,
)
from bideuchre.testing import strategies
from tests.table import HANDS, NAMES, after, codes, played_on, refusal, shuffled_deal, won_with

GAMES = strategies.variants(house_rules=True).flatmap(lambda v: strategies.games(v, rulings=True))
TRICK = Trick("ontario", trump="hearts", leader=0, names=NAMES)
LATER = presets.ONTARIO.derive(name_trump="after_auction")


def through_json(state):
    data = json.loads(json.dumps(state.to_dict()))
    return type(state).from_dict(state.variant, data, names=state.names)


@pytest.mark.parametrize("play", [Play("JH"), "play JH", Play("JH").to_dict(), {"text": "play jh"}])
def test_a_trick_takes_a_play_in_any_form(play):
    assert TRICK.play(play, hand=HANDS[0], seat=0) == TRICK.play("JH")
    assert TRICK.check(play, hand=HANDS[1]).code == "card_not_held"


@pytest.mark.parametrize("seat", [1, None, 4, True, "0"])
def test_a_trick_checks_the_seat_first_and_as_an_auction_does(seat):
    problem = TRICK.check("nonsense", hand="JS JS JS", seat=seat)
    assert problem.rule == Auction("ontario", dealer=3).check("nonsense", seat=seat).rule
    assert codes(refusal(TRICK.play, "JH", seat=seat)) == [problem.code]
    assert not TRICK.is_legal("JH", seat=seat)


@pytest.mark.parametrize(
    ("action", "rule"),
    [("discard JH", "wrong_phase"), ("pass", "wrong_phase"), ("play XX", "not_a_card")],
)
def test_a_trick_refuses_another_action(action, rule):
    assert TRICK.check(action).rule == rule


@pytest.mark.parametrize("variant", [presets.KITTY, LATER])
def test_a_contract_is_not_final_while_its_trump_is_open(variant):
    deal = won_with(shuffled_deal(variant), "5" if variant is LATER else "5 hearts")
    won, named = deal.auction.contract, deal.apply("trump clubs").contract
    assert (won.is_final, deal.contract.is_final, named.is_final) == (False, False, True)
    assert Contract.from_dict(variant, won.to_dict()) == won
    assert "trump=" in str(refusal(Trick.first, variant, won, dealer=3))
    assert Trick.first(variant, named, dealer=3) == Trick.first(variant, won, dealer=3, trump="C")
    tricks = (5, variant.hand_size - 5)
    assert Scorer(variant).score(won, tricks).points == tricks
    assert validate_record({"contract": won.to_dict(), "took": tricks}, variant).scores == tricks


def test_a_stored_view_whose_open_contract_says_that_it_is_final_still_opens():
    view = won_with(shuffled_deal(presets.KITTY), "5 hearts").view(0)
    data = view.to_dict()
    data["contract"]["is_final"] = True
    assert View.from_dict(data) == view


def test_a_preparation_can_be_stored_after_every_move():
    variant = presets.KITTY.derive(house_rules=[{"rule": "may_go_alone", "exchange": 2}])
    contract = Contract.parse(variant, "6 hearts", maker=1)
    state = Preparation(variant, contract, *Deck(variant).shuffled(seed=1).deal(dealer=0))
    moves = []
    while not state.is_over:
        assert through_json(state) == state
        moves.append((state.to_act, state.legal_actions()[-1]))
        state = through_json(state).apply(moves[-1][1])
    assert (state.history, len(moves)) == (tuple(moves), 10)
    data = state.to_dict()
    data["actions"].reverse()
    assert codes(refusal(Preparation.from_dict, variant, data)) == ["wrong_phase"]


@settings(max_examples=80)
@given(GAMES)
def test_any_deal_and_any_sheet_can_be_stored_and_refereed(game):
    for deal in game.deals:
        assert through_json(deal) == deal
        report = validate_record(deal)
        assert (report.problems, report.scores) == ((), deal.points or report.scores)
    if game.sheet.rows:
        report = validate_record(str(Record.parse(game.sheet)))
        assert (report.problems, report.scores) == ((), game.scores)
        assert (report.is_over, report.winning_team) == (game.is_over, game.winning_team)
    assert game.deals_played == game.view(None).deals_played


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"points": [9, 9]}, "wrong_score"),
        ({"ruling": {"type": "claim", "seat": 0, "ply": 5}}, "wrong_claim"),
        ({"ruling": {"type": "adjust", "points": [1, 1], "ply": 5}}, "wrong_phase"),
        ({"actions": []}, "wrong_phase"),
        ({"hands": HANDS[:3]}, "wrong_card_count"),
    ],
)
def test_a_stored_deal_goes_through_the_usual_checks(change, code):
    game = after(Game("ontario", dealer=3).deal_cards(HANDS), "5 hearts", "p", "p", "p").concede(0)
    assert validate_record(game.deal).deals[0].ended_by == ("concede", 0)
    assert codes(refusal(Deal.from_dict, "ontario", game.deal.to_dict() | change)) == [code]


def test_a_sheet_of_a_team_that_gave_up_at_once_is_a_record():
    assert validate_record(ScoreSheet("ontario").resign(0)).winning_team == 1


class Multiplied(HouseRule):
    times: int

    def points(self, points, variant, outcome, /):
        return [self.times * each for each in points]


def test_a_save_takes_the_points_of_a_mended_rule_only_if_it_is_asked_to():
    variant = presets.HOOSIER.derive(house_rules=[Multiplied(times=1)])
    game = played_on(Game(variant, seed=1), limit=100)
    saved = game.to_dict()
    saved["variant"]["house_rules"][0]["times"] = 2
    assert "rescore=True" in str(refusal(Game.from_dict, saved))
    mended = Game.from_json(json.dumps(saved), rescore=True)
    assert (mended.history, mended.scores) == (game.history, tuple(2 * n for n in game.scores))
    assert codes(refusal(Game.from_dict, saved | {"ply": 3}, rescore=True)) == ["unreadable"]
    saved["variant"]["house_rules"][0]["times"] = 40
    assert codes(refusal(Game.from_dict, saved, rescore=True)) == ["game_over"]


def test_the_table_of_tricks_asks_for_a_dealer_who_decides_the_lead():
    variant = presets.ONTARIO.derive(first_lead="dealer_left")
    assert refusal(solver.trick_table, variant, HANDS).problems[0].field == "dealer"
    assert solver.trick_table(variant, HANDS, dealer=3) != solver.trick_table(
        variant, HANDS, dealer=0
    )
