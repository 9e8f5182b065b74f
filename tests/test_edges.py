"""The rules at their limits, and from seats other than the first."""

import pickle

import pytest

from bideuchre import (
    Auction,
    Bid,
    Contract,
    Deck,
    HouseRule,
    Scorer,
    ScoreSheet,
    Trick,
    Variant,
    presets,
)
from tests.table import after, codes, refusal, texts

SIX = Variant(players=6, hand_size=4, special_bids=[])
JACKS = Variant(players=2, ranks="J", hand_size=4, special_bids=[])


def played(trick, cards):
    for card in cards.split():
        trick = trick.play(card, hand=None)
    return trick


def test_a_cut_of_no_cards_or_of_all_leaves_the_deck_as_it_is():
    deck = Deck("ontario").shuffled(seed=1)
    assert deck.cut(0) == deck == deck.cut(32)


@pytest.mark.parametrize("number", [0, -1, True, "1"])
def test_shuffles_are_numbered_from_one(number):
    (problem,) = refusal(Deck("ontario").shuffled, seed=1, deal_number=number).problems
    assert (problem.code, problem.field) == ("unreadable", "deal_number")


def test_the_last_packet_only_fills_the_hand():
    deck = Deck(JACKS.derive(ranks="J Q K", copies=1, packet=3))
    assert deck.deal(dealer=1).hands == ((*deck[0:3], deck[6]), (*deck[3:6], deck[7]))


def test_a_deck_finds_a_card_between_two_places():
    deck = Deck(JACKS.derive(copies=1, hand_size=2))
    assert (deck.index("JC"), deck.index("JS"), deck.index("JH", 1, 3)) == (0, 3, 2)
    with pytest.raises(ValueError, match="not in"):
        deck.index("JH", 0, 2)


@pytest.mark.parametrize("highest", [5, 6, 7])
def test_number_bids_run_up_to_the_highest_and_then_nothing_beats_them(highest):
    variant = Variant(max_bid=highest, special_bids=[], name_trump="after_auction")
    auction = Auction(variant, dealer=0)
    assert auction.legal_actions()[1:] == tuple(map(Bid, range(1, highest + 1)))
    assert auction.apply(Bid(highest)).is_over


def test_a_bid_that_may_only_follow_another_does_not_beat_itself_or_a_higher_one():
    bids = [
        {"name": "Moon", "points": 12},
        {"name": "Sun", "points": 24, "over_previous": True},
        {"name": "Stars", "points": 36},
        {"name": "Sky", "points": 48},
    ]
    auction = after(Auction(Variant(special_bids=bids), dealer=0), "moon H", "sun H")
    assert auction.check("sun S").code == "bid_too_low"
    assert auction.apply("stars H").check("sun S").code == "bid_too_low"


@pytest.mark.parametrize(
    "parts",
    [{}, {"tricks": 5, "special": "Moon"}, {"tricks": "5"}, {"tricks": True}, {"special": 5}],
)
def test_a_bid_is_either_a_number_or_a_name(parts):
    assert codes(refusal(Bid, **parts)) == ["unreadable"]


@pytest.mark.parametrize("players", [2, 4, 6, 8])
def test_a_trick_needs_two_seats_that_play(players):
    variant = SIX.derive(players=players)
    two = Trick(variant, trump="high", leader=0, sitting_out=range(2, players))
    assert played(two, "9S AS").winner == 1
    error = refusal(Trick, variant, trump="high", leader=0, sitting_out=range(1, players))
    assert codes(error) == ["out_of_turn"]


@pytest.mark.parametrize("copies", [1, 2, 3, 4])
def test_a_trick_may_hold_every_copy_of_a_card_and_no_more(copies):
    trick = played(Trick(SIX.derive(copies=copies), trump="high", leader=0), "AS " * copies)
    problem = trick.check("AS")
    assert (problem.code, problem.seat) == ("too_many_copies", copies)
    assert (problem.expected, problem.found) == (copies, copies + 1)


def test_the_suit_to_follow_is_that_of_the_first_card_not_the_last():
    trick = played(Trick("standard", trump="hearts", leader=0), "9S AD")
    assert (trick.suit_led, texts(trick.legal_cards("KS KD"))) == ("spades", ["KS"])
    problem = trick.check("KD", hand="KS KD")
    assert (problem.code, problem.expected) == ("must_follow_suit", "spades")


def test_tricks_are_equal_only_under_the_same_rules():
    def trick(trump):
        return Trick("ontario", trump=trump, leader=0).play("JD")

    assert trick("hearts") == pickle.loads(pickle.dumps(trick("hearts")))
    assert trick("hearts") != trick("spades") != trick("hearts")


def test_auctions_are_equal_only_under_the_same_rules():
    assert Auction(Variant(), dealer=0) == Auction(Variant(), dealer=0)
    assert Auction(Variant(), dealer=0) != Auction(Variant(target=50), dealer=0)


def test_equal_states_are_equal_and_hash_alike_however_many_others_came_between():
    def made():
        rules = Variant()
        return Auction(rules, dealer=0), Trick(rules, trump="high", leader=0), Deck(rules)

    first = made()
    for number in range(300):
        Auction(JACKS.derive(deal_limit=number + 1), dealer=0)
        Trick(JACKS, trump="high", leader=0, names=["Ann", f"Guest {number}"])
    assert (made(), hash(made())) == (first, hash(first))


def test_each_part_of_the_rules_gives_back_what_it_was_made_with():
    trick = Trick("ontario", trump="high", leader=1, sitting_out=[3, 2])
    assert (trick.leader, trick.sitting_out) == (1, (2, 3))
    assert {trick.variant, Deck("ontario").variant, ScoreSheet("ontario").variant} == {
        presets.ONTARIO
    }


def test_every_seat_of_the_largest_table_has_a_name_of_its_own():
    assert len(set(Auction(SIX.derive(players=8), dealer=0).names)) == 8


def winner(variant, before, maker, tricks):
    contract = Contract.parse(variant, "4", maker=maker)
    return ScoreSheet(variant, before).add(contract, tricks).winning_team


@pytest.mark.parametrize("win_by", ["making_bid", "crossing_with_bid", "making_or_setting"])
@pytest.mark.parametrize(
    ("before", "maker", "tricks"), [((0, 50), 0, (7, 5)), ((50, 0), 1, (5, 7))]
)
def test_a_made_contract_lets_no_defender_out_whichever_team_made_it(win_by, before, maker, tricks):
    assert winner(Variant(win_by=win_by), before, maker, tricks) is None


def test_either_team_goes_out_by_setting_the_other():
    variant = Variant(win_by="making_or_setting")
    assert winner(variant, (45, 0), 1, (9, 3)) == 0
    assert winner(variant, (0, 45), 0, (3, 9)) == 1


def test_a_tie_goes_on_however_high_the_totals():
    variant = Variant(target=1000, win_by="points", outright_target=None)
    assert winner(variant, (996, 995), 0, (7, 5)) is None


def test_falling_past_the_losing_score_ends_the_game_too():
    assert winner(Variant(losing_score=-20), (-19, 0), 0, (3, 9)) == 1


@pytest.mark.parametrize(
    ("maker", "offender", "points"),
    [(1, 0, (0, 4, 2)), (0, 2, (4, 3, 0)), (2, 1, (2, 0, 4))],
)
def test_a_defenders_renege_costs_only_that_team_wherever_it_sits(maker, offender, points):
    contract = Contract.parse(presets.KITTY_3, "4", maker=maker)
    score = Scorer(presets.KITTY_3).score(contract, (2, 3, 2), reneged_by=offender)
    assert (score.made, score.points) == (True, points)


def test_there_are_no_more_trick_counts_than_teams():
    contract = Contract.parse("ontario", "4", maker=0)
    assert codes(refusal(Scorer("ontario").score, contract, (4, 4, 0))) == ["wrong_trick_count"]


@pytest.mark.parametrize("team", [-1, 3])
def test_a_rule_cannot_give_the_game_to_a_team_that_does_not_exist(team):
    odd = type("Odd", (HouseRule,), {"winning_team": lambda *_: team})
    sheet = ScoreSheet(presets.ONTARIO.derive(house_rules=[odd()]))
    contract = Contract.parse("ontario", "4", maker=0)
    assert codes(refusal(sheet.add, contract, (4, 4))) == ["faulty_house_rule"]


def test_there_are_no_more_names_than_seats():
    (problem,) = refusal(Auction, "ontario", dealer=0, names=list("ABCDE")).problems
    assert (problem.code, problem.field) == ("unreadable", "names")
