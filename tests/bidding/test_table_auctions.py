"""The ways in which tables bend the auction. Dee deals, so Ann speaks first."""

import pytest

from bideuchre import Auction, Bid, Contract, Game, presets
from tests.table import NAMES, after, ontario, texts

RANKED = {"trump_order": "low_suit_high", "allow_low": True}
STUCK = {"min_bid": 4, "stuck_bid": 2, "all_pass": "dealer_bids"}


def auction(calls="", **changes):
    start = Auction(presets.ONTARIO.derive(**changes), dealer=3, names=NAMES)
    return after(start, *filter(None, calls.split(", ")))


def result(state):
    return (state.contract.maker, str(state.contract)) if state.contract else state.to_act


@pytest.mark.parametrize(
    ("calls", "outcome"),
    [
        ("p, p, p, p", 0),
        ("p, p, p, p, p, p, p, p", None),
        ("4H, p, p, p", (0, "4 hearts")),
        ("p, 4H, p, p, 5S, 6H, p", 3),
        ("p, 4H, p, p, 5S, 6H, p, 7C", (3, "7 clubs")),
        ("p, p, p, p, p, p, 4H, p", (2, "4 hearts")),
    ],
)
def test_two_rounds_end_with_the_dealers_second_turn(calls, outcome):
    assert result(auction(calls, auction_style="twice")) == outcome


def test_with_two_rounds_the_dealer_is_stuck_only_in_the_second():
    first = auction("p, p, p", auction_style="twice", **STUCK)
    assert (first.check("pass"), first.check("2H").code) == (None, "bid_not_allowed")
    second = after(first, "p", "p", "p", "p")
    assert (second.check("pass").code, second.check("2H")) == ("dealer_must_bid", None)


def test_only_special_bids_leave_their_trump_for_later():
    start = ontario(name_trump="specials_after")
    assert [start.check(call).code for call in ("5", "moon H")] == ["trump_not_allowed"] * 2
    assert after(start, "5H", "p", "p", "p").phase == "play"
    called = after(start, "alone 2", "p", "p", "p")
    assert (called.phase, called.apply("trump S").phase) == ("trump", "discard")


@pytest.mark.parametrize(
    ("standing", "level"),
    [("5 low", "clubs diamonds hearts spades high"), ("5C", "high"), ("5 high", "")],
)
def test_ranked_trumps_run_low_then_the_suits_then_high(standing, level):
    bids = auction(standing, **RANKED).legal_actions()[1:]
    assert " ".join(bid.trump for bid in bids if bid.tricks == 5) == level


def test_ranked_trumps_do_not_rank_special_bids():
    assert auction("alone 2 low", **RANKED).check("alone 2 high").code == "bid_too_low"
    assert "low is below the suits" in auction("5H", **RANKED).check("5S").message


@pytest.mark.parametrize(
    ("rule", "number", "special"),
    [("never", False, False), ("special", False, True), ("any", True, True)],
)
def test_the_dealer_alone_may_match(rule, number, special):
    assert auction("5H, p, p", dealer_may_match=rule).is_legal("5S") is number
    assert auction("alone 1 H, p, p", dealer_may_match=rule).is_legal("alone 1 S") is special
    assert not auction("alone 1 H", dealer_may_match=rule).is_legal("alone 1 S")


def test_a_match_needs_a_trump_of_the_same_rank():
    state = auction("5H, p, p", dealer_may_match="any", **RANKED)
    assert (state.check("5C"), state.check("5 low").code) == (None, "bid_too_low")


def test_a_match_ignores_over_previous():
    bids = [{"name": "A", "points": 9}, {"name": "B", "points": 18, "over_previous": True}]
    state = auction("A H, B H, p, B S", dealer_may_match="special", special_bids=bids)
    assert result(state) == (3, "B spades")
    assert "B may be called only over A" in auction(special_bids=bids).check("B H").message


@pytest.mark.parametrize(
    ("style", "calls", "outcome"),
    [
        ("once", "moon H", 1),
        ("once", "moon H, p, p, moon S", (3, "Moon spades")),
        ("open", "p, p, moon H, p", 0),
        ("open", "p, p, p, moon H", (3, "Moon hearts")),
        ("until_passed", "4H, 5H, moon H, p", (2, "Moon hearts")),
        ("until_passed", "4H, 5H, 6H, p, moon H", (0, "Moon hearts")),
    ],
)
def test_the_top_bid_ends_the_auction_unless_the_dealer_could_match(style, calls, outcome):
    assert result(auction(calls, auction_style=style, dealer_may_match="special")) == outcome


def test_the_others_can_only_pass_while_the_dealer_may_match():
    state = auction("moon H", dealer_may_match="special")
    assert texts(state.legal_actions()) == ["pass"]
    assert "only the dealer may match" in state.check("moon S").message


def test_the_stuck_bid_is_the_stuck_dealers_alone():
    assert auction(**STUCK).check("2H").code == "bid_not_allowed"
    assert auction("4H, p, p", **STUCK).check("2S").code == "bid_not_allowed"
    stuck = auction("p, p, p", min_no_trump_bid=3, **STUCK)
    assert sorted({bid.tricks for bid in stuck.legal_actions() if bid.tricks}) == [2, 4, 5, 6, 7, 8]
    assert (stuck.check("2NT").code, stuck.check("p").expected) == ("trump_not_allowed", Bid(2))


def test_a_stuck_bid_can_be_overbid_from_the_lowest_bid():
    state = auction("p, p, p, 2H", auction_style="open", **STUCK)
    assert (state.to_act, state.legal_actions()[1].tricks) == (0, 4)


def test_the_same_dealer_deals_again_only_after_a_throw_in():
    game = Game(presets.ONTARIO.derive(all_pass="same_dealer"), seed=1, dealer=3)
    game = after(game, "deal", "p", "p", "p", "p")
    assert (game.to_act, game.deal_number) == (3, 1)
    game = after(game, "deal", "moon H")
    while game.phase == "play":
        game = game.apply(game.legal_actions()[0])
    assert game.to_act == 0


def test_the_lead_can_be_on_the_makers_left():
    assert ontario("p", "5H", "p", "p", first_lead="maker_left").to_act == 2


@pytest.mark.parametrize(
    ("order", "phases"),
    [("receive_first", "tddgd"), ("with_kitty", "tgddd")],
)
def test_an_exchange_with_the_kitty_holds_back_all_the_discards(order, phases):
    best = {"name": "Best", "points": 20, "exchange": 1}
    rules = presets.KITTY.derive(kitty_size=2, exchange_order=order, special_bids=[best])
    game, met = after(Game(rules, seed=1), "deal", "best H"), ""
    while game.phase != "play":
        game, met = game.apply(game.legal_actions()[0]), met + game.phase[0]
    assert (met, len(game.deal.hands[game.to_act])) == (phases, 11)


@pytest.mark.parametrize("typed", ["12 hearts", "bid twelve H", "12♥", "Small  one H"])
def test_a_special_bid_goes_by_a_number_or_another_name_and_is_written_by_its_own(typed):
    bids = [
        {"name": "12", "points": 12, "also_called": "Small one"},
        {"name": "120", "points": 120},
    ]
    contract = Contract.parse(presets.ONTARIO.derive(special_bids=bids), typed, maker=0)
    assert (str(contract), contract.tricks, contract.special.points) == ("12 hearts", 8, 12)
