from bideuchre import Contract, IllegalAction, ScoreSheet, Variant
from tests.table import codes, refusal

FOUR = Contract.parse("standard", "4", maker=0)


def test_undo_takes_off_the_last_row_with_its_adjustment():
    empty = ScoreSheet("standard", (10, 20), deals_played=3)
    one = empty.add(FOUR, (7, 5))
    two = one.add(FOUR, (3, 9), adjustment=(0, -2))
    assert (two.undo(), two.undo().undo()) == (one, empty)
    assert (two.undo().scores, two.undo().deals_played) == ((14, 25), 4)
    assert (two.scores, two.deals_played) == ((10, 32), 5)


def test_undoing_the_winning_deal_lets_the_game_go_on():
    won = ScoreSheet("standard", (48, 0)).add(FOUR, (7, 5))
    assert (won.winning_team, won.undo().winning_team) == (0, None)
    assert won.undo().add(FOUR, (3, 9)).scores == (44, 9)


def test_the_totals_that_a_sheet_starts_from_cannot_be_undone():
    error = refusal(ScoreSheet("standard", (10, 20), deals_played=3).undo)
    assert isinstance(error, IllegalAction)
    assert codes(error) == ["nothing_to_undo"]


def test_deals_before_the_sheet_count_towards_the_limit():
    first = ScoreSheet(Variant(deal_limit=4), deals_played=2).add(FOUR, (7, 5))
    assert (first.deals_played, first.winning_team) == (3, None)
    assert first.add(FOUR, (7, 5)).winning_team == 1


def test_a_sheet_as_data_has_its_start_its_rows_and_its_winner():
    data = ScoreSheet("standard", (48, 0), deals_played=1).add(FOUR, (7, 5)).to_dict()
    (row,) = data.pop("rows")
    expected = {
        "start": [48, 0],
        "scores": [52, 5],
        "deals_played": 2,
        "winning_team": 0,
        "is_over": True,
    }
    assert {key: data[key] for key in expected} == expected
    assert (row["points"], row["adjustment"], row["scores"]) == ([4, 5], [0, 0], [52, 5])
