import pytest

from bideuchre import Contract, Game, HouseRule, Scorer, ScoreSheet, Variant, presets
from tests.table import codes, played_on, refusal

FIRST_TO_52 = {"win_by": "points", "outright_target": None}


def score(bid, tricks, reneged_by=None, base=presets.STANDARD, **changes):
    variant = base.derive(**changes)
    contract = Contract.parse(variant, bid, maker=0)
    return Scorer(variant).score(contract, tricks, reneged_by=reneged_by)


def winner(before, bid, tricks, deals_played=0, **changes):
    variant = Variant(**changes)
    sheet = ScoreSheet(variant, before, deals_played)
    return sheet.add(Contract.parse(variant, bid, maker=0), tricks).winning_team


def moon(**fields):
    return {"special_bids": [{"name": "Moon", "points": 20, **fields}]}


@pytest.mark.parametrize(
    ("bid", "tricks", "changes", "points"),
    [
        pytest.param("5", (5, 7), {}, (5, 7), id="exactly the bid makes it"),
        pytest.param("5", (9, 3), {}, (5, 3), id="makers score the bid"),
        pytest.param("5", (9, 3), {"makers_score": "tricks"}, (9, 3), id="or their tricks"),
        pytest.param("5", (4, 8), {}, (-5, 8), id="a set costs the bid"),
        pytest.param("5", (4, 8), {"set_penalty": 2}, (-2, 8), id="or the set penalty"),
        pytest.param("5", (4, 8), {"set_penalty": 0}, (0, 8), id="which may be nothing"),
        pytest.param("5", (9, 3), {"defenders_score": "when_set"}, (5, 0), id="when_set, made"),
        pytest.param("5", (4, 8), {"defenders_score": "when_set"}, (-5, 8), id="when_set, set"),
        pytest.param("5", (4, 8), {"defenders_score": "never"}, (-5, 0), id="never"),
        pytest.param("moon", (12, 0), moon(), (20, 0), id="a special bid scores its points"),
        pytest.param("moon", (11, 1), moon(), (-20, 1), id="and loses them"),
        pytest.param("moon", (11, 1), moon(penalty=7), (-7, 1), id="or its penalty"),
        pytest.param("moon", (11, 1), moon(penalty=0), (0, 1), id="which may be nothing too"),
        pytest.param("moon", (11, 1), moon(tricks=10), (20, 1), id="whatever it took"),
        pytest.param(
            "moon", (1, 11), {**moon(), "set_penalty": 2}, (-20, 11), id="not set_penalty"
        ),
    ],
)
def test_the_points_of_a_deal(bid, tricks, changes, points):
    assert score(bid, tricks, **changes).points == points


def test_each_defending_team_scores_its_own_tricks():
    assert score("5", (4, 4, 2), base=presets.HOOSIER_3).points == (-5, 4, 2)


def test_makers_who_renege_are_set_whatever_they_took():
    result = score("6", (9, 3), reneged_by=2)
    assert (result.made, result.points) == (False, (-6, 3))


@pytest.mark.parametrize(("tricks", "points"), [((2, 3), (6, 0)), ((9, 3), (9, 0))])
def test_a_defenders_renege_gives_the_makers_at_least_their_bid(tricks, points):
    assert score("6", tricks, reneged_by=1, makers_score="tricks").points == points


def test_other_teams_score_as_usual_after_a_renege():
    assert score("4", (2, 3, 2), reneged_by=1, base=presets.KITTY_3).points == (4, 0, 2)


def test_the_reason_is_a_sentence():
    assert score("5", (4, 8)).reason == (
        "The makers needed 5 tricks and took 4, so they are set and lose 5; the defenders score 8."
    )


@pytest.mark.parametrize("tricks", [(5, 6), (7, 6), (12,), (13, -1), (True, 11), "66", None])
def test_trick_counts_are_by_team_and_add_up(tricks):
    assert codes(refusal(score, "5", tricks)) == ["wrong_trick_count"]


def test_a_contract_of_another_variant_is_not_scored():
    foreign = Contract.parse("hoosier", "alone", maker=0)
    assert codes(refusal(Scorer("standard").score, foreign, (12, 0))) == ["bid_not_allowed"]
    assert codes(refusal(Scorer("standard").score, None, (0, 0))) == ["unreadable"]


def test_a_contract_takes_its_special_bid_whole_not_by_name():
    assert "Contract.parse" in str(refusal(Contract, maker=0, tricks=8, special="Moon"))


BY_BID = {"win_by": "making_bid", "outright_target": None}
BY_EITHER = {"win_by": "making_or_setting", "outright_target": None}
MAKERS_WIN = {**FIRST_TO_52, "both_over": "makers"}


@pytest.mark.parametrize(
    ("before", "bid", "tricks", "changes", "team"),
    [
        pytest.param((48, 0), "4", (7, 5), {}, 0, id="crossing with the bid wins"),
        pytest.param((47, 0), "4", (7, 5), {}, None, id="one short does not"),
        pytest.param((47, 0), "4", (7, 5), {"target": 51}, 0, id="but for a lower target"),
        pytest.param((0, 50), "4", (7, 5), {}, None, id="crossing on defence does not"),
        pytest.param((52, 0), "4", (7, 5), {}, None, id="nor a bid made from above"),
        pytest.param((0, 55), "4", (7, 5), {}, 1, id="the outright target wins anyhow"),
        pytest.param((0, 55), "4", (7, 5), {"outright_target": 61}, None, id="wherever it is"),
        pytest.param((48, 58), "4", (7, 5), {}, 0, id="makers at 52 beat defenders at 60"),
        pytest.param((56, 55), "4", (7, 5), {}, None, id="a tie goes on"),
        pytest.param((0, 50), "4", (7, 5), FIRST_TO_52, 1, id="points lets anyone out"),
        pytest.param((48, 50), "4", (7, 5), FIRST_TO_52, 1, id="the higher of two wins"),
        pytest.param((48, 50), "4", (7, 5), MAKERS_WIN, 0, id="unless the makers do"),
        pytest.param((60, 50), "4", (3, 9), MAKERS_WIN, 1, id="but only if they made it"),
        pytest.param((52, 0), "4", (7, 5), BY_BID, 0, id="making_bid wins from above"),
        pytest.param((70, 60), "4", (3, 9), BY_BID, None, id="a set lets nobody out"),
        pytest.param((70, 50), "4", (3, 9), BY_EITHER, 1, id="unless setting counts"),
        pytest.param((0, 50), "4", (7, 5), BY_EITHER, None, id="defenders must set it"),
        pytest.param((-16, 0), "4", (3, 9), {"losing_score": -20}, 1, id="a losing score ends it"),
        pytest.param((-15, 0), "4", (3, 9), {"losing_score": -20}, None, id="only once reached"),
        pytest.param((0, 0), "4", (7, 5), {"deal_limit": 1}, 1, id="the deal limit ends it"),
        pytest.param((0, 0), "4", (7, 5), {"deal_limit": 2}, None, id="not before"),
        pytest.param((1, 0), "4", (7, 5), {"deal_limit": 1}, None, id="nor on a tie"),
    ],
)
def test_the_end_of_the_game(before, bid, tricks, changes, team):
    assert winner(before, bid, tricks, **changes) == team


def test_a_game_past_its_deal_limit_ends_when_the_tie_breaks():
    assert winner((5, 5), "4", (7, 5), deals_played=3, deal_limit=2) == 1


def test_the_first_step_that_finds_a_team_decides_even_by_a_tie():
    variant = presets.KITTY_3.derive(win_by="making_or_setting", outright_target=40)
    contract = Contract.parse(variant, "4", maker=0)
    sheet = ScoreSheet(variant, (50, 30, 30)).add(contract, (1, 3, 3))
    assert (sheet.scores, sheet.winning_team) == ((46, 33, 33), None)


def test_a_sheet_keeps_its_rows_and_counts_adjustments():
    contract, empty = Contract.parse("ontario", "5", maker=0), ScoreSheet("ontario")
    sheet = empty.add(contract, (6, 2)).add(contract, (4, 4), adjustment=(0, -1))
    assert [(row.points, row.scores) for row in sheet.rows] == [((6, 2), (6, 2)), ((-5, 4), (1, 5))]
    assert (empty.rows, empty.scores, sheet.deals_played) == ((), (0, 0), 2)


def test_nothing_is_added_after_the_win():
    contract = Contract.parse("hoosier", "alone", maker=0)
    sheet = ScoreSheet("hoosier").add(contract, (10, 0))
    assert codes(refusal(sheet.add, contract, (10, 0))) == ["game_over"]


def test_a_house_rule_replaces_the_points_and_the_ending():
    class OneEach(HouseRule):
        def points(self, points, variant, outcome, /):
            return (1, 1)

        def winning_team(self, team, variant, standing, /):
            return 1 if standing.deals_played == 3 else None

    game = played_on(Game(presets.ONTARIO.derive(house_rules=[OneEach()]), seed=1))
    assert (game.scores, game.winning_team, game.deal.points) == ((3, 3), 1, (1, 1))
