import pytest

from bideuchre import Auction, Bid, Contract, presets
from tests.table import NAMES, after, codes, refusal, texts

MOONS = [
    {"name": "Moon", "points": 12},
    {"name": "Double Moon", "points": 24, "over_previous": True},
]


def auction(*calls, **changes):
    return after(Auction(presets.ONTARIO.derive(**changes), dealer=3, names=NAMES), *calls)


def speakers(state):
    return [seat for seat, _ in state.history]


def test_the_dealers_left_speaks_first_and_turns_go_left():
    assert speakers(after(Auction("ontario", dealer=1), "p", "p", "p", "p")) == [2, 3, 0, 1]


def test_the_highest_bidder_is_the_maker_once_it_is_over():
    state = auction("pass", "4H", "5S")
    assert (state.contract, state.standing_bid) == (None, (2, Bid(5, "S")))
    assert state.apply("pass").contract == Contract(maker=2, tricks=5, trump="spades")


@pytest.mark.parametrize("bid", ["5S", "5NT", "4H"])
def test_no_trump_outranks_another(bid):
    problem = auction("5C").check(bid)
    assert (problem.code, problem.seat) == ("bid_too_low", 1)
    assert "The lowest bid that will do is 6" in problem.message


def test_special_bids_beat_every_number_and_those_listed_before_them():
    assert auction("8C").is_legal("alone 2 C")
    assert auction("alone 2 C").check("8C").code == "bid_too_low"
    assert auction("alone 2 C").is_legal("alone 1 C")
    assert auction("alone 1 C").check("alone 2 C").code == "bid_too_low"


def test_seven_alone_beats_a_bid_of_eight():
    assert Auction("more", dealer=0).apply("8H").is_legal("7 alone H")


def test_overbidding_a_partner_is_legal():
    assert auction("4H", "pass").is_legal("5S")


def test_once_round_ends_after_the_dealer():
    assert auction("1H", "2H", "3H", "4H").is_over


def test_until_passed_skips_those_who_passed_and_ends_when_one_is_left():
    state = auction("p", "1H", "2H", "p", "3H", "4H", "p", auction_style="until_passed")
    assert (speakers(state), state.contract.maker) == ([0, 1, 2, 3, 1, 2, 1], 2)


def test_until_passed_ends_at_once_if_only_the_dealer_bids():
    assert auction("p", "p", "p", "1H", auction_style="until_passed").is_over


def test_an_open_auction_lets_a_seat_bid_after_its_pass():
    state = auction("p", "1H", "p", "p", "2H", "p", "p", auction_style="open")
    assert state.to_act == 3
    assert state.apply("p").contract.maker == 0


@pytest.mark.parametrize("style", ["once", "until_passed", "open"])
def test_it_ends_at_once_when_no_bid_could_beat_the_standing_one(style):
    assert auction("moon H", auction_style=style).is_over
    assert auction("6H", auction_style=style, special_bids=[], max_bid=6).is_over


@pytest.mark.parametrize("style", ["once", "until_passed", "open"])
def test_when_all_pass_there_is_no_contract(style):
    state = auction("p", "p", "p", "p", auction_style=style)
    assert (state.is_over, state.contract, state.legal_actions()) == (True, None, ())
    assert state.check("pass").code == "wrong_phase"


def test_a_stuck_dealer_may_make_any_bid_but_may_not_pass():
    stuck = auction("p", "p", "p", all_pass="dealer_bids")
    assert stuck.check("pass").code == "dealer_must_bid"
    assert stuck.legal_actions() == auction().legal_actions()[1:]
    assert auction("p", "1H", "p", all_pass="dealer_bids").is_legal("pass")


@pytest.mark.parametrize(
    ("changes", "refused", "code", "allowed"),
    [
        ({"min_bid": 3}, "2H", "bid_not_allowed", "3H"),
        ({"max_bid": 6}, "7H", "bid_not_allowed", "6H"),
        ({"min_no_trump_bid": 4}, "3NT", "trump_not_allowed", "4NT"),
        ({"allow_high": False}, "4NT", "trump_not_allowed", "4H"),
        ({"name_trump": "after_auction"}, "4H", "trump_not_allowed", "4"),
    ],
)
def test_a_field_narrows_the_bids(changes, refused, code, allowed):
    assert auction().is_legal(refused)
    assert auction(**changes).check(refused).code == code
    assert auction(**changes).is_legal(allowed)


def test_low_is_legal_only_where_it_is_allowed():
    assert auction().check("4 low").code == "trump_not_allowed"
    assert auction(allow_low=True).is_legal("4 low")


def test_a_bid_needs_its_trump_and_its_tricks():
    assert auction().check("4").code == "trump_not_allowed"
    assert auction().check("9H").code == "bid_not_allowed"
    assert auction().check(Bid(special="Pepper", trump="H")).code == "bid_not_allowed"


def test_a_special_bid_may_forbid_no_trump():
    state = auction(special_bids=[{"name": "Best", "points": 12, "allow_no_trump": False}])
    assert state.check("best high").code == "trump_not_allowed"


def test_the_no_trump_minimum_binds_special_bids_too():
    state = auction(min_no_trump_bid=8, special_bids=[{"name": "Most", "points": 9, "tricks": 7}])
    assert state.check("most high").code == "trump_not_allowed"


def test_over_previous_needs_the_bid_just_before_it():
    assert auction("8H", special_bids=MOONS).check("double moon H").code == "bid_not_allowed"
    assert auction("moon H", special_bids=MOONS).is_legal("double moon H")


def test_legal_calls_come_in_the_documented_order():
    assert texts(auction("7H", special_bids=MOONS, allow_low=True).legal_actions()) == ["pass"] + [
        f"bid {height} {trump}"
        for height in ("8", "Moon")
        for trump in ("clubs", "diamonds", "hearts", "spades", "high", "low")
    ]


@pytest.mark.parametrize(
    ("text", "maker", "code"),
    [
        ("pass", 0, "unreadable"),
        (None, 0, "unreadable"),
        ("9H", 0, "bid_not_allowed"),
        ("4 low", 0, "trump_not_allowed"),
        ("4H", 4, "no_such_seat"),
        ("4H", True, "no_such_seat"),
    ],
)
def test_a_contract_must_be_one_that_the_variant_has(text, maker, code):
    assert codes(refusal(Contract.parse, "ontario", text, maker=maker)) == [code]
