from itertools import islice
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import Deal, Game, HouseRule, IllegalAction, Trump, Variant, analyse, presets, solver
from bideuchre.bots import HeuristicBot, SearchBot, rollouts
from bideuchre.bots.determinization import likely_deals
from bideuchre.solver import cores
from bideuchre.testing import strategies
from tests.bots.test_bots import choice, ending, holding
from tests.table import HANDS, after, codes, ontario, refusal, shuffled_deal, states, won_with

BOT = SearchBot(effort=0.25)


def ranking(state, bot=BOT):
    return {str(action): points for action, points in bot.rank(state.view(state.to_act))}


@settings(max_examples=40)
@given(strategies.variants(jokers=True, draws=True, house_rules=True), st.integers(0, 99))
def test_it_ranks_every_action_of_any_variant_by_its_seed_and_the_view(variant, seed):
    phases = {game.phase: game for game in states(Game(variant, seed=seed), seed, limit=30)}
    for game in (game for game in phases.values() if not game.is_over):
        view, bot = game.view(game.to_act), SearchBot(seed=seed, effort=0.05)
        actions, points = zip(*bot.rank(view), strict=True)
        assert sorted(map(str, actions)) == sorted(map(str, view.legal_actions))
        assert [*points] == sorted(points, reverse=True)
        assert SearchBot(seed=str(seed), effort=0.05).choose(view) == actions[0]


def test_a_sure_result_is_ranked_at_its_very_points():
    assert ranking(ending(["JS JC", "9S 9C", "AC KC", "QC AD"], bid="2S")) == {
        "play JS": 2,
        "play JC": 2,
    }
    deal = ending(["9C 9H", "10C KH", "KC 10H", "AC QC"], "9C", "10C", "KC", "AC", "QC", "9H", "KH")
    assert ranking(deal) == {"play 10H": -3}


@pytest.mark.parametrize("core", [cores.IN_USE, cores.PLAIN], ids=["in use", "plain"])
def test_it_plays_for_the_points_of_a_house_rule(monkeypatch, core):
    class OnlyClubsPay(HouseRule):
        def points(self, points, variant, outcome, /):
            return points if outcome.contract.trump is Trump.CLUBS else (0, 0)

    monkeypatch.setattr(cores, "IN_USE", core)
    hand, rules = "JS JS JC AS KS AC AH AD", presets.ONTARIO.derive(house_rules=[OnlyClubsPay()])
    assert "spades" in next(iter(ranking(holding("ontario", hand))))
    assert "clubs" in next(iter(ranking(holding(rules, hand))))


def test_near_the_end_it_plays_for_the_game():
    hands = holding("hoosier", "JS JS JC AS KS AH QH KD 10D QC").dealt
    games = (
        Game("hoosier", dealer=2, scores=s).deal_cards(hands).apply("6H")
        for s in ((0, 0), (31, 10))
    )
    assert [next(iter(ranking(game, SearchBot()))) for game in games] == ["bid 7 spades", "pass"]


def test_a_few_lucky_samples_seldom_make_it_raise_its_partner_without_the_aces():
    mine, *others = holding("ontario", "KS QS KH KC AD KD KD JD").dealt
    deal = after(Deal("ontario", [*others[:2], mine, others[2]], dealer=3), "5C", "p")
    calls = [next(iter(ranking(deal, SearchBot(seed=seed)))) for seed in range(12)]
    assert calls.count("pass") >= 11


def test_it_never_slips_where_it_can_tell_every_card():
    """With two players and the whole deck dealt, all that is unseen is in the other hand."""
    rules = Variant(players=2, copies=1, ranks="J Q K A", hand_size=8, special_bids=())

    def slips(bot, seed):
        deal = won_with(shuffled_deal(rules, seed), "4S")
        while not deal.is_over:
            deal = deal.apply(bot.choose(deal.view(deal.to_act)))
        return len(analyse(deal).slips)

    assert sum(slips(BOT, seed) for seed in range(4)) == 0
    assert sum(slips(HeuristicBot(), seed) for seed in range(4)) > 0


def test_guesses_fit_the_view_and_give_a_bidder_its_suit():
    deal = after(ontario("p", "6S", "p", "p"), "play AC", "play KC")
    view = deal.view(3)

    def spades(deals):
        deals = list(islice(deals, 60))
        assert all(guess.view(3) == view for guess in deals)
        return fmean(sum(Trump.SPADES.suit_of(c) == "spades" for c in d.dealt[1]) for d in deals)

    assert spades(likely_deals(view, "1")) > spades(solver.sample_deals(view, seed=1)) + 0.7


def test_a_hidden_maker_is_taken_to_have_discarded_as_a_sensible_player_would():
    deal = after(won_with(shuffled_deal(presets.KITTY), "5H"), "trump H")
    while deal.phase == "discard":
        deal = deal.apply(f"discard {deal.view(0).hand[0]}")
    assert next(likely_deals(deal.view(0), "")).view(0) == deal.view(0)
    for guess in islice(likely_deals(deal.view(1), ""), 20):
        assert guess.view(1) == deal.view(1)
        assert all(Trump.HEARTS.suit_of(card) != "hearts" for card in guess.face_down)


@pytest.mark.parametrize(
    ("variant", "bid", "hand"),
    [
        ("standard", "Alone hearts", "9S 9S 10S 10S QS 9C 9C 10C 10C QC 9D 10D"),
        ("ontario", "Alone 2 hearts", "JS JS QS QS JC JC QC QD"),
        ("more", "7 Alone hearts", "JS JS QS QS JC JC QC QD"),
        ("kitty3", "Moon hearts", "9S 10S QS 9C 10C 9D 10D"),
    ],
)
def test_a_defender_with_nothing_believes_a_lone_bid(variant, bid, hand):
    deal = holding(presets.get(variant).derive(target=1000, outright_target=2000), hand)
    # The maker gets a hand that fits its bid, or else its first lead would give the bluff away.
    deal = next(likely_deals(after(deal, "pass", bid).view(0), "maker"))
    while deal.phase != "play" or deal.to_act != 0 or len(deal.legal_actions()) == 1:
        deal = deal.apply("pass" if deal.phase == "auction" else choice(deal))
    stake = deal.contract.special.points / (deal.variant.teams - 1)
    hints = [SearchBot(seed=seed).rank(deal.view(0))[0].points for seed in range(4)]
    assert fmean(hints) < -0.2 * stake


@pytest.mark.parametrize("core", [cores.IN_USE, cores.PLAIN], ids=["in use", "plain"])
@pytest.mark.parametrize(("players", "hand_size"), [(2, 48), (8, 12), (4, 15)])
def test_where_solving_would_cost_too_much_it_does_less(monkeypatch, core, players, hand_size):
    work, spend = [], rollouts.Rollouts._spend
    monkeypatch.setattr(cores, "IN_USE", core)
    monkeypatch.setattr(rollouts.Rollouts, "_spend", lambda f, n: work.append(n) or spend(f, n))
    rules = Variant(copies=4, players=players, hand_size=hand_size, special_bids=())
    deal = won_with(shuffled_deal(rules), "1S")
    assert deal.is_legal(SearchBot(effort=0.1).choose(deal.view(0)))
    assert 0 < sum(work) < 400_000


def test_with_no_time_for_one_guess_it_follows_the_rules_of_thumb():
    for deal in states(Deal("ontario", HANDS, dealer=3), limit=20):
        view = deal.view(deal.to_act)
        assert SearchBot(effort=1e-9).choose(view) == HeuristicBot().choose(view)


@pytest.mark.parametrize("effort", [0, -1, 1001, float("nan"), "1", True, None])
def test_an_effort_must_be_a_sensible_number(effort):
    assert codes(refusal(SearchBot, effort=effort)) == ["unreadable"]


@pytest.mark.parametrize("suit", ["clubs", "spades"])
def test_a_rule_for_points_always_gets_a_trump(suit):
    class Favourite(HouseRule):
        suit: str

        def points(self, points, variant, outcome, /):
            bonus = 50 * (outcome.contract.trump.value == self.suit)
            return [n + bonus * (team == outcome.makers) for team, n in enumerate(points)]

    deal = ontario(name_trump="after_auction", house_rules=[Favourite(suit=suit)])
    assert ranking(deal)
    assert next(iter(ranking(won_with(deal, "4")))) == f"trump {suit}"


def test_an_untried_discard_ranks_below_those_that_were_tried():
    ranked = [*ranking(ontario("alone 2 H", "p", "p", "p"))]
    assert ranked[-2:] == ["discard JD", "discard JH"]


@pytest.mark.parametrize("order", ["blind", "give_first", "receive_first"])
def test_a_huge_exchange_does_not_stall_it(order):
    swap = {"name": "Swap", "points": 40, "exchange": 20, "alone": False}
    ranks = "2 3 4 5 6 7 8 9 10 J Q K A"
    deal = shuffled_deal(
        Variant(ranks=ranks, hand_size=20, special_bids=[swap], exchange_order=order)
    ).apply("swap S")
    while deal.phase != "play" or deal.to_act != 2:
        deal = deal.apply(deal.legal_actions()[0])
    assert deal.is_legal(SearchBot(effort=0.01).choose(deal.view(2)))


def test_a_hint_out_of_turn_says_whose_turn_it_is():
    view = Game("ontario", dealer=3).apply("deal").view(1)
    with pytest.raises(IllegalAction, match="nothing for you to choose now: it is Player 1's turn"):
        SearchBot().rank(view)
