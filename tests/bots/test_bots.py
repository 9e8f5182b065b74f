import pytest
from hypothesis import given
from hypothesis import strategies as st

from bideuchre import Deal, Deck, Game, parse_cards, presets
from bideuchre.bots import Bot, HeuristicBot, RandomBot
from bideuchre.testing.strategies import variants
from tests.table import after, codes, each_preset, ontario, refusal

FOUR_HEARTS = ("4H", "p", "p", "p")


def choice(state):
    return str(HeuristicBot().choose(state.view(state.to_act)))


def holding(variant, hand):
    """A deal in which seat 0 has this hand and speaks first."""
    variant, rest = presets.get(variant), list(Deck(variant).shuffled(seed=1))
    for card in parse_cards(hand):
        rest.remove(card)
    size, others = variant.hand_size, variant.players - 1
    hands = [hand, *(rest[n * size : (n + 1) * size] for n in range(others))]
    return Deal(variant, hands, rest[others * size :][: variant.kitty_size], dealer=others)


@pytest.mark.parametrize("kind", [RandomBot, HeuristicBot])
@given(variants(jokers=True, draws=True), st.integers())
def test_a_bot_plays_any_variant_by_its_seed_and_the_view_alone(kind, variant, seed):
    game = Game(variant, seed=seed)
    while not game.is_over and game.ply < 80:
        view = game.view(game.to_act)
        action = kind(seed=seed).choose(view)
        assert action == kind(seed=str(seed)).choose(view)
        game = game.apply(action)


@pytest.mark.parametrize("bot", [RandomBot(), HeuristicBot()])
def test_a_bot_needs_a_view_and_its_turn(bot):
    assert isinstance(bot, Bot)
    assert codes(refusal(bot.choose, ontario().view(1))) == ["out_of_turn"]
    assert codes(refusal(bot.choose, ontario())) == ["unreadable"]


def test_random_bots_differ_by_seed():
    assert len({RandomBot(seed=seed).choose(ontario().view(0)) for seed in range(30)}) > 10


@pytest.mark.parametrize(
    ("variant", "hand", "call"),
    [
        ("ontario", "JH JH JD JD AH AH KH KH", "bid Moon hearts"),
        ("standard", "JS JS JC JC AS AS KS KS AH 9D 9D 10C", "bid Alone spades"),
        ("kitty", "9S 9S 10S 10S 9H 9H 10H 10H 9C 9C 9D", "bid Shooter low"),
    ],
)
def test_a_great_hand_makes_a_special_bid(variant, hand, call):
    assert choice(holding(variant, hand)) == call


def test_a_poor_hand_does_not_overcall():
    assert choice(ontario("p", "p", "6S")) == "pass"


def test_the_maker_draws_trump_from_the_top():
    assert choice(ontario(*FOUR_HEARTS)) == "play JH"


def test_it_discards_its_worst_and_gives_its_best():
    deal = ontario("alone 1 H", "p", "p", "p")
    assert choice(deal) == "discard QC"
    assert choice(deal.apply("discard QC")) == "give JH"


def test_it_does_not_beat_its_partner_for_nothing():
    deal = ontario("p", "4H", "p", "p", "play KC", "play JC")
    assert choice(after(ontario(*FOUR_HEARTS), "play JD", "play QH")) == "play JH"
    assert choice(after(deal, "play JC", "play QC", "play AD", "play QD")) == "play KD"


def test_it_remembers_that_the_aces_are_gone():
    deal = holding("kitty_3", "AS KS 9H 10H 9C 10D 9D")
    deal = after(deal, "1NT", "p", "p", "trump high", *(f"discard {card}" for card in deal.kitty))
    deal = deal.apply("play AS")
    while deal.to_act != 0:
        deal = deal.apply(deal.legal_actions()[0])
    assert choice(deal) == "play KS"


@each_preset
def test_its_games_against_itself_end_with_most_contracts_made(variant):
    rows = []
    for seed in range(6):
        game = Game(variant, seed=seed)
        while not game.is_over:
            game = game.apply(HeuristicBot().choose(game.view(game.to_act)))
            assert game.deal_number < 60
        rows += game.sheet.rows
    assert sum(row.made for row in rows) > 0.6 * len(rows)


def test_a_bot_out_of_turn_says_whose_turn_it_is():
    (problem,) = refusal(HeuristicBot().choose, ontario().view(2)).problems
    assert (problem.code, problem.expected, problem.found) == ("out_of_turn", 0, 2)
