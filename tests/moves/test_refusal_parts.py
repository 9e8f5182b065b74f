"""What a refusal tells a program: its code, and the seat, field, deal and trick at fault."""

import pytest

from bideuchre import Auction, Deal, Deck, Game, InvalidDeal, parse_cards, presets, validate_deal
from tests.table import HANDS, after, codes, ontario, played_on, refusal

CARDS = tuple(map(parse_cards, HANDS))


@pytest.mark.parametrize("trick", [1, 2, 3, 4])
def test_a_refused_card_has_the_number_of_its_trick(trick):
    deal = played_on(ontario("4H", "p", "p", "p"), limit=4 * (trick - 1) + 1)
    problem = deal.check("play 2C")
    assert (problem.code, problem.trick) == ("card_not_held", trick)


def test_a_card_not_held_in_an_exchange_is_the_fault_of_the_seat_to_act():
    deal = ontario("alone 1 H", "p", "p", "p")
    assert deal.check("discard AC").seat == 0
    assert deal.apply("discard KS").check("give AC").seat == 2


@pytest.mark.parametrize("text", ["play ZZ", "discard 1X", "give", "trump purple"])
def test_an_action_whose_card_or_trump_cannot_be_read_is_unreadable(text):
    problem = ontario().check(text)
    assert (problem.code, problem.seat) == ("unreadable", 0)


def test_a_call_after_the_auction_is_won_comes_too_late():
    auction = after(Auction("ontario", dealer=3), "4H", "p", "p", "p")
    assert auction.check("5S").code == "wrong_phase"


def test_the_lowest_bid_is_refused_for_its_trump_when_nothing_stands():
    rules = presets.ONTARIO.derive(special_bids=[])
    assert Auction(rules, dealer=3).check("1 low").code == "trump_not_allowed"


@pytest.mark.parametrize(
    ("hands", "kitty", "parts"),
    [
        ((CARDS[0], CARDS[1][1:], *CARDS[2:]), (), ("wrong_card_count", 1, None, 8, 7)),
        (CARDS[:3], (), ("wrong_card_count", None, "hands", 4, 3)),
        ((*CARDS[:3], CARDS[3][1:]), CARDS[3][:1], ("wrong_card_count", None, "kitty", 0, 1)),
    ],
    ids=["a hand", "the hands", "the kitty"],
)
def test_a_wrong_count_of_cards_says_whose_and_how_many(hands, kitty, parts):
    problem = refusal(Deal, "ontario", hands, kitty, dealer=0).problems[-1]
    assert (problem.code, problem.seat, problem.field, problem.expected, problem.found) == parts


def test_too_many_copies_are_one_seats_fault_only_if_it_holds_them_all():
    def at_fault(seat, old, new):
        hands = list(HANDS)
        hands[seat] = hands[seat].replace(old, new)
        (problem,) = validate_deal("ontario", hands).problems
        return problem.code, problem.seat

    assert at_fault(2, "KC", "QD") == ("too_many_copies", 2)
    assert at_fault(1, "KC", "QD") == ("too_many_copies", None)


def test_the_whole_deck_makes_no_deal_if_it_is_shared_out_unevenly():
    hands = (CARDS[0] + CARDS[1][:1], CARDS[1][1:], CARDS[2] + CARDS[3][:1], CARDS[3][1:])
    problems = refusal(Deal, "ontario", hands, (), dealer=0).problems
    assert [(each.seat, each.found) for each in problems] == [(0, 9), (1, 7), (2, 9), (3, 7)]


def test_hands_of_the_right_size_must_still_come_from_one_deck():
    error = refusal(Deal, "ontario", (CARDS[0],) * 4, (), dealer=0)
    assert set(codes(error)) == {"too_many_copies"}


def test_cards_that_should_be_out_of_play_make_up_for_no_hand_or_kitty():
    # Each of these deals as many cards in all as it should.
    rules = presets.ONTARIO.derive(hand_size=4, kitty_size=4, special_bids=[])
    hands, kitty = Deck(rules).deal(dealer=0)
    for piles in (((*hands, kitty), ()), (hands[:3], hands[3] + kitty)):
        assert codes(refusal(Deal, rules, *piles, dealer=0)) == ["wrong_card_count"] * 2


def test_a_tuple_may_hold_cards_as_text_but_nothing_else():
    as_text = tuple(tuple(hand.split()) for hand in HANDS)
    assert Deal("ontario", as_text, (), dealer=0).dealt == CARDS
    error = refusal(Deal, "ontario", (([],) * 8, *CARDS[1:]), (), dealer=0)
    assert isinstance(error, InvalidDeal)
    assert [(problem.code, problem.seat) for problem in error.problems] == [("unreadable", 0)]


def test_a_deal_keeps_no_list_that_its_caller_could_change():
    for hands, kitty in ((list(CARDS), ()), (tuple(map(list, CARDS)), ()), (CARDS, [])):
        deal = Deal("ontario", hands, kitty, dealer=0)
        assert (deal.dealt, deal.kitty) == (CARDS, ())


def save():
    """Three deals, each thrown in."""
    return after(Game("ontario", seed=1), *("deal", "p", "p", "p", "p") * 3).to_dict()


def fault_in(data):
    (problem,) = refusal(Game.from_dict, data).problems
    return problem


@pytest.mark.parametrize("number", [1, 2, 3])
def test_an_illegal_action_in_a_save_has_the_number_of_its_deal(number):
    data = save()
    data["deals"][number - 1]["actions"][0] = "bid 9 hearts"
    assert (fault_in(data).code, fault_in(data).deal) == ("bid_not_allowed", number)


def test_save_formats_count_from_one():
    problem = fault_in(save() | {"format": 0})
    assert (problem.code, problem.field) == ("unreadable", "format")


def test_a_save_with_a_rule_that_this_release_lacks_is_from_a_later_one():
    data = save()
    data["variant"]["rule_of_the_future"] = True
    assert (fault_in(data).code, fault_in(data).field) == ("newer_format", "variant")


def test_a_wrong_ply_in_a_save_is_damage():
    (problem,) = refusal(Game.from_dict, Game("ontario", seed=1).to_dict() | {"ply": 1}).problems
    assert (problem.code, problem.field) == ("unreadable", "ply")


def test_a_save_of_just_fifty_megabytes_is_not_too_large():
    game = Game("ontario", seed=1)
    assert Game.from_json(game.to_json().encode().ljust(50 * 2**20)) == game
