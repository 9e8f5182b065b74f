"""Saves, the referee, the bots and the test kit all obey a rule that sees the table."""

import json
import pickle
from itertools import islice

import pytest

from bideuchre import (
    Bid,
    Deal,
    Game,
    Record,
    View,
    analyse,
    compare,
    simulate,
    solver,
    validate_record,
)
from bideuchre.analysis.steering import vectors
from bideuchre.bots import HeuristicBot, RandomBot, SearchBot
from bideuchre.house_rules import MustHoldTrump, ScoreFloor
from bideuchre.testing import check_variant
from tests.house_rules.rules import ontario_with
from tests.house_rules.table_rules import (
    DefendersStopNearTheEnd,
    FinalDealDoubles,
    GiveYourBest,
    NoBuriedTrumps,
    NoMoonBelowZero,
    TrumpMustBeBroken,
)
from tests.house_rules.test_table_rules import PASSES, game_under
from tests.table import HANDS, after, codes, played_on, refusal, states

BEFORE_THE_PLAY = (NoMoonBelowZero(), MustHoldTrump(), NoBuriedTrumps(), GiveYourBest())
FOR_POINTS = (DefendersStopNearTheEnd(), FinalDealDoubles(), ScoreFloor(lowest=-3))
CLUB = ontario_with(*BEFORE_THE_PLAY, TrumpMustBeBroken(), *FOR_POINTS, deal_limit=6)
GAME = played_on(Game(CLUB, seed=3, scores=(-2, 40), deals_played=2))
FLOOR = ontario_with(ScoreFloor())


def test_a_game_and_each_view_are_stored_and_come_back():
    assert Game.from_json(GAME.to_json()) == pickle.loads(pickle.dumps(GAME)) == GAME
    assert GAME.undo().apply(GAME.deal.history[-1][1]) == GAME
    for game in map(GAME.at, range(0, GAME.ply + 1, 2)):
        view = game.view(game.to_act)
        assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
        assert view.explain().task


def test_a_stored_view_with_a_forbidden_action_is_refused():
    stored = game_under(NoMoonBelowZero()).view(0).to_dict()
    assert "legal_actions" in str(refusal(View.from_dict, stored | {"scores": [-1, 0]}))


def test_each_form_of_the_record_gives_the_same_scores():
    record = Record.from_game(GAME)
    for form in (str(record), record.to_dict(), record.to_csv()):
        report = validate_record(form, variant=CLUB)
        assert (report.problems, report.scores) == ((), GAME.scores)
    assert validate_record(GAME).is_proved
    assert validate_record(GAME.deal).is_proved
    assert record.to_game().scores == GAME.scores


def test_the_printed_rules_and_the_explanation_say_them():
    assert all(rule.describe() in " ".join(CLUB.describe().split()) for rule in CLUB.house_rules)
    game = game_under(NoMoonBelowZero(), ScoreFloor(), scores=(2, 0))
    assert NoMoonBelowZero().describe() in game.view(0).explain().task
    assert "loses 2" in game.apply("5 hearts").view(1).explain().terms


def played_without(rule, *actions, scores=(0, 0)):
    """The record of a deal that ignored the rule, and the report on it under the rule."""
    game = after(game_under(scores=scores), *actions)
    while not game.deal.is_over:
        game = game.apply(game.legal_actions()[0])
    data = Record.from_game(game).to_dict()
    return game, data, validate_record(data, variant=ontario_with(rule))


@pytest.mark.parametrize(
    ("rule", "actions", "seat"),
    [
        (NoMoonBelowZero(), ("Moon hearts",), 0),
        (NoBuriedTrumps(), ("Alone 1 hearts", *PASSES, "discard JD"), 0),
        (GiveYourBest(), ("Alone 1 spades", *PASSES, "discard QC", "give QD"), 2),
        (TrumpMustBeBroken(), ("5 hearts", *PASSES, "play JH"), 0),
    ],
)
def test_a_forbidden_action_is_one_problem_and_the_deal_is_scored_as_played(rule, actions, seat):
    game, _, report = played_without(rule, *actions, scores=(-1, 0))
    assert [(each.code, each.seat) for each in report.problems] == [("house_rule", seat)]
    assert report.scores == game.scores


def test_a_forbidden_card_is_a_renege():
    _, data, report = played_without(TrumpMustBeBroken(), "5 hearts", *PASSES, "play JH")
    assert report.deals[0].ruling.reneged_by == 0
    kept = {key: data["deals"][0][key] for key in ("dealer", "hands", "actions")}
    caught = validate_record(kept | {"ruling": "Renege: Player 1"}, variant=report.variant)
    assert (caught.problems, caught.scores) == ((), report.deals[0].ruling.points)


def test_a_logs_legal_lists_are_checked_with_the_hook():
    def report_on(game):
        entry = {"action": "pass", "legal": [str(action) for action in game.legal_actions()]}
        log = {"start": [-1, 0], "dealer": 3, "hands": HANDS, "actions": [entry]}
        return validate_record(log, variant=ontario_with(NoMoonBelowZero()))

    assert codes(report_on(game_under(NoMoonBelowZero(), scores=(-1, 0)))) == []
    assert codes(report_on(game_under())) == ["wrong_legal_actions"]


PLAYERS = "Players: Ann, Bob, Cy, Dee\n"
BIDS = "Dealer: Dee\nBids: Ann 5 hearts, Bob pass, Cy pass, Dee pass\nTook: 4, 4\n"
DEALT = "".join(
    f"{name}: {hand}\n" for name, hand in zip(PLAYERS[9:-1].split(", "), HANDS, strict=True)
)


@pytest.mark.parametrize(
    ("rule", "text", "is_unproved"),
    [
        (MustHoldTrump(), DEALT + BIDS, False),
        (MustHoldTrump(), "Dealer: Dee\n" + DEALT, False),
        (MustHoldTrump(), BIDS, True),
        (MustHoldTrump(), DEALT + "Contract: Ann 5 hearts\nTook: 4, 4", True),
        (NoMoonBelowZero(), "Deal 3\n" + DEALT + BIDS, True),
        (NoMoonBelowZero(), "Start: 0, 0\nDeal 3\n" + DEALT + BIDS, False),
        (NoBuriedTrumps(), BIDS, False),
        (NoBuriedTrumps(), DEALT + BIDS.replace("5 hearts", "Alone 1 hearts"), True),
        (TrumpMustBeBroken(), DEALT + BIDS, True),
        (ScoreFloor(), BIDS + "Points: 0, 4", False),
        (ScoreFloor(), "Deal 3\n" + BIDS + "Points: -2, 4", True),
    ],
)
def test_a_deal_that_the_rule_could_not_judge_is_unproved(rule, text, is_unproved):
    report = validate_record(PLAYERS + text, variant=ontario_with(rule))
    assert report.problems == ()
    assert any("house rule" in each for each in report.deals[0].unproved) == is_unproved


def test_a_record_that_lacks_the_totals_cannot_become_a_game():
    text = str(Record.from_game(played_on(Game(FLOOR, seed=1, deals_played=2), limit=9)))
    assert Record.parse(text).to_game().deals_played == 2
    assert "totals" in str(refusal(Record.parse(text.replace("Start: 0, 0\n", "")).to_game))


@pytest.mark.parametrize("has_tricks", [True, False])
@pytest.mark.parametrize("has_points", [True, False])
def test_one_wrong_sum_stays_one_problem(has_tricks, has_points):
    text = PLAYERS + "Deal 1\nContract: Ann 3 hearts\nPoints: 3, 5\nTotal: 4, 5\n"
    text += "Deal 2\nContract: Ann 7 hearts\n" + "Took: 2, 6\n" * has_tricks
    text += "Points: -4, 6\n" * has_points + "Total: 0, 11\n"
    text += "Deal 3\nContract: Ann 4 hearts\nPoints: 4, 4\nTotal: 4, 15"
    report = validate_record(text, variant=FLOOR)
    assert [(each.code, each.deal) for each in report.problems] == [("wrong_score", 1)]
    assert report.scores == (4, 15)


def test_points_that_ignore_the_floor_are_wrong():
    pad = "Bidder,Bid,Tricks,Us,Them\nUs,3 hearts,3,3,5\nUs,7 hearts,2,{},11\n"
    assert codes(validate_record(pad.format(0), variant=FLOOR)) == []
    assert codes(validate_record(pad.format(-4), variant=FLOOR)) == ["wrong_score"]


def test_sampled_deals_obey_the_rules():
    start = after(game_under(*CLUB.house_rules, scores=(-1, 9)), "5 clubs", "6 spades", "p", "p")
    for game in islice(states(start), 0, 30, 6):
        for sample in islice(solver.sample_deals(game.view(2), seed=1), 5):
            assert Deal.from_dict(game.variant, sample.to_dict()).view(2).scores == (-1, 9)


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(effort=0.1), RandomBot()], ids=repr)
def test_bots_choose_only_legal_actions(bot):
    for variant in (CLUB, ontario_with(*BEFORE_THE_PLAY, *FOR_POINTS)):
        game = Game(variant, seed=1, scores=(-3, 0))
        while game.deal_number < 4 and not game.is_over:
            game = game.apply(bot.choose(game.view(game.to_act)))
        assert game.sheet.rows


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(effort=0.2)], ids=repr)
def test_a_team_at_the_floor_has_nothing_to_lose(bot):
    def overcall(total):
        game = game_under(ScoreFloor(), scores=(0, total))
        return bot.choose(after(game, "6 hearts", "p", "p").view(3))

    assert [isinstance(overcall(total), Bid) for total in (30, 0, 30)] == [False, True, False]


def test_analysis_and_vectors_work_under_the_rules():
    variant = ontario_with(*BEFORE_THE_PLAY, *FOR_POINTS, deal_limit=3)
    assert analyse(played_on(Game(variant, seed=2)).deal).verdict
    assert simulate(CLUB, games=2).games == 2
    assert compare(CLUB, HeuristicBot(), RandomBot(), deals=4).deals == 4
    for vector in islice(vectors(CLUB, "1"), 12):
        assert validate_record(vector).is_proved


def test_the_kit_reaches_each_rule_and_no_secret_leaks():
    check_variant(CLUB, examples=30)
