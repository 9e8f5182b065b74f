"""The ways in which tables bend the score. Seat 0 is the maker, in deals of eight tricks."""

import pytest

from bideuchre import Contract, Game, Record, Scorer, ScoreSheet, presets, simulate, validate_record
from tests.house_rules.rules import Mercy
from tests.table import codes, played_on, refusal

PEPPER = [{"name": "Pepper", "points": 14, "penalty": 10, "shutout_penalty": 3}]
FOUR_SIDES = {"teams": 4, "special_bids": []}
ONE_DEAL = presets.ONTARIO.derive(target=None, deal_limit=1, ties="stand")


@pytest.mark.parametrize(
    ("changes", "bid", "tricks", "reneged_by", "points"),
    [
        ({"made_bonus": 2}, "5", (6, 2), None, (8, 2)),
        ({"made_bonus": 2}, "5", (4, 4), None, (-5, 4)),
        ({"made_bonus": 2}, "5", (1, 1), 1, (7, 0)),
        ({"made_bonus": 2}, "moon", (8, 0), None, (24, 0)),
        ({"defenders_score": "bid_when_set"}, "5", (4, 4), None, (-5, 5)),
        ({"defenders_score": "bid_when_set"}, "5", (5, 3), None, (5, 0)),
        (
            {"defenders_score": "bid_when_set", "special_bids": PEPPER},
            "pepper",
            (7, 1),
            None,
            (-10, 14),
        ),
        ({"shutout_penalty": 5}, "5", (8, 0), None, (8, -5)),
        ({"shutout_penalty": 5}, "5", (7, 1), None, (7, 1)),
        ({"shutout_penalty": 5}, "moon", (8, 0), None, (24, 0)),
        ({"shutout_penalty": 5}, "5", (3, 0), 0, (-5, 0)),
        ({"shutout_penalty": 5, **FOUR_SIDES}, "5", (4, 4, 0, 0), None, (-5, 4, -5, -5)),
        ({"shutout_penalty": 5, "special_bids": PEPPER}, "pepper", (8, 0), None, (14, -3)),
        ({"renege_ruling": "all_tricks"}, "5", (1, 2), 3, (8, 0)),
        ({"renege_ruling": "all_tricks"}, "5", (1, 2), 2, (-5, 8)),
        ({"renege_points": 2, "renege_ruling": "all_tricks"}, "moon", (1, 0), 1, (2, -2)),
        ({"renege_points": 2, **FOUR_SIDES}, "5", (1, 0, 0, 0), 0, (-2, 2, 2, 2)),
    ],
)
def test_the_points_of_a_deal(changes, bid, tricks, reneged_by, points):
    variant = presets.ONTARIO.derive(**changes)
    contract = Contract.parse(variant, bid, maker=0)
    score = Scorer(variant).score(contract, tricks, reneged_by=reneged_by)
    assert (score.points, score.tricks_won) == (points, tricks)


def level(variant, **options):
    return ScoreSheet(variant, **options).add(Contract.parse(variant, "4", maker=0), (4, 4))


def test_a_tie_stands_or_is_played_on():
    drawn = level(ONE_DEAL)
    assert (drawn.is_over, drawn.winning_team, drawn.undo().is_over) == (True, None, False)
    assert codes(refusal(drawn.add, drawn.rows[0].contract, (4, 4))) == ["game_over"]
    assert not level(ONE_DEAL.derive(ties="play_on")).is_over
    assert not level(ONE_DEAL.derive(deal_limit=2)).is_over


def test_a_rule_for_the_ending_leaves_a_draw_standing():
    assert level(ONE_DEAL.derive(house_rules=[Mercy()])).is_over


def test_a_drawn_game_is_over_everywhere():
    gains = played_on(Game(ONE_DEAL, seed=1)).scores
    game = played_on(Game(ONE_DEAL, seed=1, scores=gains[::-1]))
    assert (game.is_over, game.view(None).is_over, game.winning_team) == (True, True, None)
    assert (game.events(0)[-1].type, game.check("deal").code) == ("game_drawn", "game_over")
    assert Game.from_json(game.to_json()) == game
    text = str(Record.from_game(game))
    report = validate_record(text)
    assert (text.endswith("Winner: none\n"), report.ok, report.is_over) == (True, True, True)
    assert codes(validate_record(text.replace("Winner: none", "Winner: Player 1"))) == [
        "wrong_winner"
    ]
    assert codes(validate_record(f"{text}Deal 9\nContract: none".replace("Deal 9", "Deal"))) == [
        "game_over"
    ]


def test_a_simulation_counts_draws_apart_from_wins():
    """Two tricks, and a bid of one that scores one: a deal is drawn whenever they are shared."""
    small = ONE_DEAL.derive(makers_score="bid", hand_size=2, max_bid=1, special_bids=[])
    figures = simulate(small, games=30)
    assert 0 < figures.drawn < 30
    assert sum(wins.value for wins in figures.wins) == pytest.approx(1)
    assert simulate(small.derive(ties="play_on"), games=30).drawn == 0


def test_a_score_pad_gives_the_stuck_bid_to_the_dealer_alone():
    variant = presets.MORE.derive(stuck_bid=2)
    text = "Dealer: Player 1\nContract: Player {} 2\nTook: 4, 4"
    assert validate_record(text.format(1), variant).scores == (2, 4)
    assert codes(validate_record(text.format(2), variant)) == ["bid_not_allowed"]


@pytest.mark.parametrize(
    ("tricks", "reneged_by", "reason"),
    [
        (
            (0, 8),
            None,
            "The makers needed 5 tricks and took 8, so they score 8; the defenders lose 5.",
        ),
        ((1, 2), 0, "A defender reneged, so the makers score 5; the defenders score 0."),
        ((1, 2), 3, "The makers reneged, so they are set and lose 5; the defenders score 1."),
    ],
)
def test_the_reason_names_the_right_side_and_its_points(tricks, reneged_by, reason):
    variant = presets.ONTARIO.derive(shutout_penalty=5)
    contract = Contract.parse(variant, "5", maker=1)
    assert Scorer(variant).score(contract, tricks, reneged_by=reneged_by).reason == reason
