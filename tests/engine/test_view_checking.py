"""`View.from_dict` accepts every view that a game gives, and none that would fail later."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import Game, ParseError, Variant, View, presets, solver, svg
from bideuchre.bots import HeuristicBot, SearchBot
from bideuchre.testing import strategies
from tests.mutation import mutated
from tests.table import HANDS, after, played_on, refusal, states

VARIANTS = strategies.variants(jokers=True, draws=True, house_rules=True, table_rules=True)
BEST = [{"name": "Best", "points": 12, "exchange": 1, "alone": False}]


@given(VARIANTS.flatmap(lambda variant: strategies.games(variant, rulings=True)))
def test_every_view_of_a_game_comes_back(game):
    for seat in (None, *range(game.variant.players)):
        for state in filter(None, (game, game.deal if not game.rulings else None)):
            view = state.view(seat)
            assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view


def views():
    for order in ("blind", "receive_first", "give_first"):
        variant = presets.KITTY.derive(
            ranks="J Q A", hand_size=4, kitty_size=2, special_bids=BEST, exchange_order=order
        )
        start = Game(variant, seed=1, dealer=3)
        playing = played_on(after(start, "deal", "Best H"), limit=11)
        games = [start, start.apply("deal"), *states(after(start, "deal", "Best H"), limit=21)]
        games += [playing.concede(1).adjust((1, 0)), playing.rule_renege(0), playing.resign(0)]
        yield from (game.view(seat).to_dict() for game in games for seat in {game.to_act, 0, 2})


VIEWS = list(views())


@settings(max_examples=1000)
@given(st.data())
def test_a_mutated_view_is_refused_or_safe_to_use(data):
    one, other = (data.draw(st.sampled_from(VIEWS)) for _ in range(2))
    try:
        view = View.from_dict(data.draw(mutated(one, other)))
    except ParseError:
        return
    if view.to_dict() == one:
        return
    assert view.explain().task
    assert svg.view(view)
    if view.phase not in ("deal", "over"):
        assert (
            next(solver.sample_deals(view, seed=1)).view(view.seat).card_counts == view.card_counts
        )
    for bot in (HeuristicBot(), SearchBot(effort=0.05)) if view.legal_actions else ():
        assert bot.choose(view) in view.legal_actions


BIDDING = Game("ontario", dealer=3).deal_cards(HANDS)
PLAYING = after(BIDDING, "4H", "p", "p", "p", "play AS")
SCORED = PLAYING.concede(1).adjust((1, 0))
SCORE, (CONCESSION, ADJUSTMENT) = (SCORED.view(0).to_dict()[key] for key in ("score", "rulings"))


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [
        (BIDDING, "card_counts", [8, 8]),
        (BIDDING, "card_counts", [8, 10**9, 8, 8]),
        (BIDDING, "hand", []),
        (BIDDING, "hand", ["AS"] * 8),
        (BIDDING, "legal_actions", ["bid 9 hearts"]),
        (BIDDING, "winning_team", 0),
        (PLAYING, "hand", []),
        (PLAYING, "to_act", 2),
        (PLAYING, "sitting_out", [2]),
        (PLAYING, "tricks_won", [3, 0]),
        (SCORED, "score", SCORE | {"makers": [0]}),
        (SCORED, "score", SCORE | {"made": False}),
        (SCORED, "score", SCORE | {"points": [50, 0]}),
        (SCORED, "rulings", [CONCESSION, ADJUSTMENT | {"points": [1]}]),
        (SCORED, "rulings", [CONCESSION | {"type": "bribe"}]),
        (SCORED, "rulings", [CONCESSION | {"seat": None}]),
    ],
)
def test_an_impossible_part_is_named(game, key, value):
    error = refusal(View.from_dict, game.view(game.to_act).to_dict() | {key: value})
    assert (type(error), error.problems[0].field) == (ParseError, key)


def test_a_view_of_an_older_release_still_loads():
    data = PLAYING.view(1).to_dict()
    del data["trick"]["trump"], data["trick"]["sitting_out"], data["rulings"], data["cards_to_move"]
    assert View.from_dict(data) == PLAYING.view(1)


def test_a_deal_settled_before_its_first_card_is_read_as_past_the_exchange():
    """An even exchange leaves the card counts as they were, so only the ruling shows it is over."""
    moon = [{"name": "Moon", "points": 24, "exchange": 1}]
    variant = presets.ONTARIO.derive(special_bids=moon, exchange_order="give_first")
    game = Game(variant, dealer=3).deal_cards(HANDS).apply("Moon H")
    while game.phase != "play":
        game = game.apply(game.legal_actions()[0])
    view = game.settle((8, 0)).view(None)
    assert View.from_dict(view.to_dict()) == view


def test_a_seat_cannot_play_a_suit_that_it_failed_to_follow():
    hands = ("JD JH AH KH AS KS QC QC", "KS AD AD KD JS QS AC KC", "JH AH QD QD AS JS JC KC")
    game = Game("ontario", dealer=3).deal_cards((*hands, "KH QH QH KD JD QS AC JC"))
    plays = ("JH", "AD", "AH", "QH", "AH", "KD")
    data = after(game, "5 H", "p", "p", "p", *(f"play {c}" for c in plays)).view(None).to_dict()
    data["trick"]["plays"][-1]["card"] = "KH"
    assert "after failing to follow" in str(refusal(View.from_dict, data))


def test_the_hidden_cards_must_fit_the_voids():
    """Seat 0 knows that the other spade is in seat 1's hand, so seat 1 cannot have shown out."""
    rules = Variant(players=2, ranks="J", hand_size=4, special_bids=[])
    game = Game(rules, dealer=1).deal_cards(["JS JH JH JD", "JS JC JC JD"])
    data = after(game, "1 high", "pass", "play JS", "play JS", "play JH").view(0).to_dict()
    data["tricks"][0]["plays"][1]["card"] = "JC"
    assert "cannot fit the seats' voids" in str(refusal(View.from_dict, data))
