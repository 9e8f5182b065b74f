"""The quick ways to read and to judge an action agree with the full ones."""

from hypothesis import given

from bideuchre import Game, InvalidSave, every_action, parse_action
from bideuchre.testing import strategies
from tests.table import refusal

ODD_SEATS = (None, -1, 9, True, 1.0, "0")
ODD_ACTIONS = ("", "play", "JH", "5h", None, 7, {"type": "pass"}, {"text": "bid 99 low"})


@given(strategies.variants(jokers=True, house_rules=True))
def test_an_actions_own_text_reads_as_it_does_when_typed(variant):
    for action in every_action(variant):
        assert parse_action(variant, str(action)) == parse_action(variant, f" {action} ") == action


@given(strategies.games())
def test_is_legal_agrees_with_check_for_any_seat_and_any_action(game):
    for state in filter(None, (game, game.deal, game.deal and game.deal.auction)):
        for action in (*ODD_ACTIONS, *game.legal_actions()[:2], "deal", "pass"):
            for seat in (..., 0, 1, *ODD_SEATS):
                assert state.is_legal(action, seat=seat) == (not state.check(action, seat=seat))


def test_a_caller_may_change_the_dicts_that_it_is_given():
    view = Game("ontario", seed=1, dealer=3).apply("deal").view(0)
    view.to_dict()["legal_actions"][0]["text"] = "changed"
    assert view.to_dict()["legal_actions"][0]["text"] == "pass"


def test_a_move_after_the_end_of_a_saved_deal_is_refused_in_the_words_of_the_game():
    game = Game("more", seed=1).apply("deal")
    while not game.deal.is_over:
        game = game.apply(game.legal_actions()[-1])
    saved = game.to_dict()
    saved["deals"][0]["actions"].append("pass")
    error = refusal(Game.from_dict, saved)
    assert isinstance(error, InvalidSave)
    assert game.check("pass").message in str(error)
