import copy
import json
import pickle

import pytest

from bideuchre import Bid, Card, Contract, Deck, Game, Pass, StartDeal, Trump, Variant
from tests.table import HANDS, after, codes, each_preset, played_on, refusal

THROWN_IN = ("deal", "p", "p", "p", "p")


def test_the_first_dealer_is_random():
    assert {Game("ontario", seed=seed).to_act for seed in range(40)} == {0, 1, 2, 3}


def test_the_deal_moves_left_also_after_one_thrown_in():
    game = after(Game("ontario", dealer=3), *THROWN_IN)
    assert (game.phase, game.to_act, game.legal_actions()) == ("deal", 0, (StartDeal(),))
    assert (game.scores, game.sheet.rows, game.deal.is_over) == ((0, 0), (), True)


def test_a_deal_thrown_in_does_not_count_towards_the_limit():
    assert not after(Game(Variant(deal_limit=1), scores=(3, 0)), *THROWN_IN).is_over


def test_the_shuffle_of_a_deal_depends_only_on_the_seed_and_its_number():
    game = Game("ontario", seed=5, dealer=0).deal_cards(HANDS)
    game = after(game, *THROWN_IN[1:], "deal")
    assert game.deal.dealt == Deck("ontario").shuffled(seed=5, deal_number=2).deal(dealer=1).hands


def test_cards_are_dealt_only_between_deals():
    assert codes(refusal(Game("ontario").apply("deal").deal_cards, HANDS)) == ["wrong_phase"]
    assert Game("ontario").check("pass").code == "wrong_phase"


@each_preset
def test_a_game_runs_to_its_winner_and_stops(variant):
    game = played_on(Game(variant, seed=3))
    assert (game.phase, game.to_act, game.legal_actions()) == ("over", None, ())
    assert game.scores[game.winning_team] >= variant.target
    assert game.scores == tuple(map(sum, zip(*(deal.points for deal in game.deals), strict=True)))
    assert game.check("deal").code == "game_over"


def test_a_game_is_its_history():
    game = played_on(Game("kitty", seed=2), limit=150)
    again = Game("kitty", seed="2")
    for seat, action in game.history:
        again = again.apply(action, seat=seat)
    assert (again, hash(again), again.ply) == (game, hash(game), 150)
    assert again != played_on(Game("kitty", seed=2), limit=149)


def test_a_game_copies_and_pickles_by_value():
    game = played_on(Game("kitty", seed=2), limit=150)
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game == copy.deepcopy(game) == copy.copy(game)
    assert played_on(twin) == played_on(game)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"dealer": 4}, "no_such_seat"),
        ({"dealer": True}, "no_such_seat"),
        ({"scores": (1,)}, "unreadable"),
        ({"scores": ("1", "2")}, "unreadable"),
        ({"deals_played": -1}, "unreadable"),
        ({"names": "ABCD"}, "unreadable"),
        ({"names": ["A", "B", "C"]}, "unreadable"),
        ({"names": ["A", "B", "C", " "]}, "unreadable"),
        ({"names": ["Ann", "B", "C", "ANN "]}, "unreadable"),
        ({"names": ["Ann", "B", "C", "A\u200bnn"]}, "unreadable"),
    ],
)
def test_a_bad_option_is_refused_with_its_name(options, code):
    (problem,) = refusal(Game, "ontario", **options).problems
    assert (problem.code, problem.field) == (code, *options)


def test_errors_cross_process_borders():
    error = refusal(Game("ontario").apply, "pass")
    assert pickle.loads(pickle.dumps(error)).problems == error.problems


class Foreign:
    """An integer that is no int, as NumPy's are."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_another_librarys_integers_are_taken_as_our_own():
    def play(number):
        rules = Variant(min_bid=number(2))
        deck = Deck(rules).shuffled(seed=number(5), deal_number=number(2)).cut(number(3))
        game = Game(
            rules,
            seed=number(5),
            dealer=number(3),
            scores=map(number, (1, 2)),
            deals_played=number(1),
        )
        game = game.deal_cards(*deck.deal(dealer=number(3)))
        game = game.apply(Bid(number(4), "hearts"), seat=number(0))
        sheet = game.sheet.add(Contract(maker=number(1), tricks=number(4)), map(number, (5, 7)))
        told = game.view(number(1)), game.check("pass", seat=number(2)), sheet, game
        return json.dumps([x.to_dict() for x in (*told, *game.events(number(1), since=number(1)))])

    assert play(Foreign) == play(int)


@pytest.mark.parametrize(
    ("moves", "action", "code", "expected", "found"),
    [
        (["5H"], "4S", "bid_too_low", Bid(6), Bid(4, "S")),
        (["8H"], "4S", "bid_too_low", Bid(special="7 Alone"), Bid(4, "S")),
        ([], "2H", "bid_not_allowed", Bid(3), Bid(2, "H")),
        (["p", "p", "p"], "pass", "dealer_must_bid", Bid(3), Pass()),
        ([], "5", "trump_not_allowed", tuple(Trump), None),
        ([], "play JD", "wrong_phase", "auction", "play"),
        (["5H", "p", "p", "p"], "play AC", "card_not_held", None, Card("A", "C")),
        (["5H", "p", "p", "p", "play JD"], "play AD", "must_follow_suit", "hearts", Card("A", "D")),
    ],
)
def test_a_refusal_has_the_parts_to_translate_it_by(moves, action, code, expected, found):
    game = after(Game("more", dealer=3).deal_cards(HANDS), *moves)
    (problem,) = refusal(game.apply, action).problems
    assert (problem.code, problem.expected, problem.found) == (code, expected, found)
    assert (problem.seat, problem.deal) == (game.to_act, 1)
