"""The numbers and piles that a table draws from: plies, deals, cards and scores."""

from bideuchre import Game, parse_cards, presets
from tests.table import after, ontario, played_on, shuffled_deal, states, won_with

EXCHANGE = [{"name": "Best", "points": 12, "exchange": 2, "alone": False}]


def test_the_ply_of_a_deals_view_counts_its_actions_of_every_kind():
    deal = shuffled_deal(presets.KITTY.derive(special_bids=EXCHANGE))
    plies = [state.view(None).ply for state in (deal, *states(deal.apply("best H")))]
    # A bid, a trump, four discards, two cards each way, and eleven tricks.
    assert plies == list(range(1 + 1 + 1 + 4 + 4 + 44))


def test_a_deal_on_its_own_is_the_first_and_counts_as_played_once_it_is_scored():
    deal = ontario("4H", "p", "p", "p")
    during, over = deal.view(0), played_on(deal).view(0)
    assert (during.deal_number, during.deals_played, during.scores) == (1, 0, (0, 0))
    assert (over.deal_number, over.deals_played, over.scores) == (1, 1, over.score.points)
    assert ontario("p", "p", "p", "p").view(0).deals_played == 0


def test_before_the_first_deal_nobody_has_cards_or_tricks():
    view = Game("ontario", dealer=2).view(0)
    assert (view.card_counts, view.tricks_won, view.hand) == ((0, 0, 0, 0), (0, 0), ())
    assert (view.dealer, view.deal_number, view.ply) == (2, 0, 0)


def test_deal_numbers_go_on_from_the_deals_played_before():
    game = Game("ontario", seed=1, deals_played=3).apply("deal")
    assert (game.deal_number, after(game, "p", "p", "p", "p", "deal").deal_number) == (4, 5)


def test_the_last_trick_is_the_latest_of_several():
    view = played_on(ontario("4H", "p", "p", "p"), limit=12).view(0)
    assert (len(view.tricks), view.last_trick) == (3, view.tricks[2])


def test_nothing_lies_face_down_once_the_kitty_is_taken():
    deal = shuffled_deal(presets.KITTY)
    assert (deal.face_down, won_with(deal, "6H").face_down) == (deal.kitty, ())


def test_a_partner_takes_the_discards_of_the_exchange_and_leaves_those_of_the_kitty():
    rules = presets.KITTY.derive(special_bids=EXCHANGE, kitty_changes_trump=False)
    deal = played_on(shuffled_deal(rules).apply("best H"), limit=8)
    discards = deal.view(0).discarded
    assert (deal.phase, deal.face_down) == ("play", discards[:4])
    assert set(deal.view(2).received) == set(discards[4:])


def test_a_maker_with_only_copies_of_one_card_has_one_discard():
    rules = presets.ONTARIO.derive(players=2, hand_size=1, kitty_size=1, special_bids=[])
    game = Game(rules, dealer=1).deal_cards(["AS", "KS"], "AS")
    game = after(game, "1H", "trump H")
    assert (game.phase, len(game.legal_actions())) == ("discard", 1)
    assert game.apply("discard AS").view(0).hand == parse_cards("AS")
