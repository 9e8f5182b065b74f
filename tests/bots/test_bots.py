import pytest
from hypothesis import given
from hypothesis import strategies as st

from bideuchre import Deal, Deck, Game, Variant, parse_cards, presets
from bideuchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from bideuchre.testing.strategies import variants
from tests.table import after, codes, each_preset, ontario, refusal, shuffled_deal, won_with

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


def ending(hands, *cards, bid="1S"):
    rules = presets.STANDARD.derive(copies=1, hand_size=len(hands[0].split()), special_bids=())
    deal = won_with(Deal(rules, hands, dealer=3), bid)
    return after(deal, *(f"play {card}" for card in cards))


@pytest.mark.parametrize("kind", [RandomBot, HeuristicBot])
@given(variants(jokers=True, draws=True, house_rules=True), st.integers())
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


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(effort=0.1)])
def test_a_bot_answers_a_fold_offer_in_a_deal_of_one_trick(bot):
    rules = {"players": 3, "teams": 3, "hand_size": 1, "kitty_size": 5, "special_bids": ()}
    variant = Variant(**rules, house_rules=["defenders_may_fold"])
    deal = won_with(shuffled_deal(variant), "1H")
    while not deal.is_over:
        deal = deal.apply(bot.choose(deal.view(deal.to_act)))
    assert deal.score


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot()])
def test_a_defender_who_needs_both_tricks_lets_its_partner_try(bot):
    hands = ["AD KH AC", "9D JS 9C", "10D 9H QC", "QD AH 10H"]
    deal = ending(hands, "AD", "9D", "10D", "QD", "KH", bid="2S")
    assert str(bot.choose(deal.view(1))) == "play 9C"


def test_a_defender_who_needs_one_trick_takes_it_at_once():
    hands = ["AD KH AC", "9D JS 9C", "10D 9H QC", "QD AH 10H"]
    assert choice(ending(hands, "AD", "9D", "10D", "QD", "KH", bid="3S")) == "play JS"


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
    """The last seat could win with the ace, and does so only if the trick is the other side's."""
    hands = ["9C 9H", "KC 10H", "10C KH", "AC QC"]
    assert choice(ending(hands, "9C", "KC", "10C")) == "play QC"
    hands[1:3] = hands[2:0:-1]
    assert choice(ending(hands, "9C", "10C", "KC")) == "play AC"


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


def test_a_defender_leaves_the_other_defender_a_trick_that_sets_the_maker():
    hands = ["9S JD QD 9D KS AC AH", "KH JH KD AS 10H JC JS", "AD 10D QS 10S 10C KC 9H"]
    deal = after(Deal("kitty_3", hands, "QC QH 9C", dealer=1), "3S", "5D", "p", "trump D")
    deal = after(deal, "discard 9S", "discard 9C", "discard KS")
    cards = "JD KD 10D AC JC 10C AH 10H 9H QC JH KC AS 10S 9D QH KH"
    assert choice(after(deal, *(f"play {card}" for card in cards.split()))) == "play QS"


def test_it_does_not_bid_every_trick_without_the_top_trump():
    six = presets.KITTY.derive(copies=1, hand_size=6, kitty_size=0)
    assert choice(holding(six, "AH KH QH 10H 9H JD")) == "bid 5 hearts"


def test_it_jumps_no_further_than_is_safe_where_tricks_score_anyway():
    assert choice(holding("hoosier", "AS JH 10H KC KC QC JC JC AD AD")) == "bid 6 clubs"


def test_it_does_not_call_for_cards_on_a_weak_hand():
    assert choice(holding("ontario", "AS KS KS AC AD AD JD JD")) in (
        "bid 5 diamonds",
        "bid 6 diamonds",
    )


def test_it_bids_moon_rather_than_the_same_tricks_for_less():
    rules = presets.HOOSIER.derive(special_bids=presets.HOOSIER.special_bids[:1])
    hands = holding(rules, "JS JS JC JC AS AS KS KS AH AH").dealt
    assert choice(Deal(rules, hands, dealer=2).apply("9H")) == "bid Moon spades"


def test_it_does_not_double_into_a_redouble():
    ladder = [
        {"name": name, "points": points, "tricks": 5, "alone": False, "over_previous": points > 8}
        for name, points in (("Game", 8), ("Double", 16), ("Redouble", 32))
    ]
    rules = presets.HOOSIER.derive(target=500, max_bid=4, special_bids=ladder)
    calls = [choice(shuffled_deal(rules, seed).apply("Game H")) for seed in range(20)]
    assert calls.count("pass") >= 18


def test_it_takes_no_risk_when_one_trick_in_defence_wins_the_game():
    hands = holding("hoosier", "JS JS JC AS KS AH QH KD 10D QC").dealt

    def call(scores):
        game = Game("hoosier", dealer=2, scores=scores).deal_cards(hands).apply("6H")
        return choice(game)

    assert (call((0, 0)), call((31, 10))) == ("bid 7 spades", "pass")


def test_a_defender_draws_trump_when_it_has_the_best_of_them():
    deal = ending(
        ["9C 9S 10S 9H KD", "AC JS JC KS AH", "10C KH QH QS QD", "QC AS 10H 9D 10D"],
        "9C",
        "AC",
        "10C",
        "QC",
    )
    assert choice(deal) == "play JS"


def test_the_maker_drives_out_the_top_trump_with_a_high_one():
    hands = ["JC AS 9S QH 10D", "10H 9D QS KS AD", "9C JS 10C 10S JD", "9H KH AH JH QD"]
    assert choice(ending(hands)) == "play JC"


def test_it_keeps_its_last_stopper_at_no_trump():
    hands = ["AC KC AH 10H QC", "KH 9H 9D JD 10D", "9C 9S 10S JS QS", "10C AS KS AD KD"]
    assert choice(ending(hands, "AC", bid="1NT")) == "play 9D"


def test_it_makes_its_strong_suit_trump_rather_than_leave_it_to_be_ruffed():
    hands = ["KS AH KH JH QC 10C 9C", "AS QS JS 10S 9S KD JD", "QH 9H AC KC JC 10D 9D"]
    assert choice(won_with(Deal("kitty_3", hands, "10H AD QD", dealer=2), "5NT")) != "trump clubs"
