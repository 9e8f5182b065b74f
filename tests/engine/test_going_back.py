import pytest

from bideuchre import Game, ParseError, presets
from tests.table import HANDS, after, played_on, refusal, states

PASSES = ("p", "p", "p", "p")


def test_at_gives_the_game_as_it_was_at_every_ply():
    rules = presets.KITTY_3.derive(deal_limit=4)
    start = Game(rules, seed=1, scores=(5, 0, -5), deals_played=2)
    thrown_in = [after(start, *("deal", "p", "p", "p")[:count]) for count in range(4)]
    history = [*thrown_in, *states(thrown_in[-1].apply("p"))]
    game = history[-1]
    assert game.is_over
    assert [game.at(ply) for ply in range(game.ply + 1)] == history


def test_going_back_keeps_cards_that_were_dealt_by_hand():
    dealt = Game("ontario", seed=1, dealer=3).deal_cards(HANDS)
    assert after(dealt, *PASSES, "deal", "4H").at(2) == dealt.apply("p")


def test_a_game_taken_back_from_its_win_plays_on_to_the_same_end():
    won = played_on(Game("ontario", seed=1, scores=(50, 50)))
    earlier = won.at(won.ply - 3)
    assert (earlier.winning_team, earlier.phase) == (None, "play")
    assert after(earlier, *(action for _, action in won.history[-3:])) == won


@pytest.mark.parametrize("ply", [-1, 3, True, 1.0, "1", None])
def test_a_game_goes_only_to_a_ply_that_it_has_had(ply):
    error = refusal(after(Game("ontario", seed=1), "deal", "p").at, ply)
    assert isinstance(error, ParseError)
    assert [(problem.code, problem.field) for problem in error.problems] == [("unreadable", "ply")]
