"""The published games, and the fields and the built-in rules that they need."""

import subprocess
import sys

import pytest

from bideuchre import Auction, Game, Record, Variant, every_action, presets, validate_record
from bideuchre.testing import check_variant
from tests.table import NAMES, after, codes, refusal, shuffled_deal, texts, won_with

SHAWNS, MIDWEST = presets.get("pagat-shawn"), presets.get("pagat-midwest")


@pytest.mark.parametrize("key", presets.PUBLISHED)
def test_each_is_known_by_key_and_by_name_and_obeys_the_laws(key):
    variant = presets.PUBLISHED[key]
    assert variant is presets.get(key) is presets.get(variant.name.upper())
    assert Variant.from_toml(f'base = "{key}"') == Variant.from_toml(variant.to_toml()) == variant
    assert variant.warnings() == ()
    check_variant(variant, examples=4)


def test_none_is_built_before_it_is_asked_for():
    code = "from bideuchre import presets as p; print(p._built.cache_info().currsize)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "8\n"
    assert (len(presets.ALL), "ontario" in presets.PUBLISHED) == (8, False)


def test_a_pad_may_name_one():
    report = validate_record("Variant: Kokomo\nBidder,Bid,Us,Them\nUs,6 hearts,7,4\n")
    assert (report.ok, report.variant) == (True, presets.PUBLISHED["pagat-kokomo"])


def test_a_bid_with_below_ranks_among_the_numbers():
    in_clubs = [call for call in texts(every_action(SHAWNS)) if call.endswith("clubs")]
    assert in_clubs[-4:] == ["bid 7 clubs", "bid 7 Alone clubs", "bid 8 clubs", "bid 8 Alone clubs"]
    start = Auction(SHAWNS, dealer=3)
    assert after(start, "7 high", "7 Alone clubs", "8 clubs", "pass").contract.maker == 2
    assert start.apply("8 clubs").check("7 Alone high").code == "bid_too_low"
    assert "It ranks just below a bid of 8." in SHAWNS.describe()


def test_over_previous_means_the_special_bid_listed_before():
    bids = [{"name": "Little", "points": 12, "below": 5}]
    bids += [{"name": "Big", "points": 24, "over_previous": True}]
    start = Auction(Variant(special_bids=bids), dealer=3)
    assert start.apply("Little clubs").is_legal("Big clubs")
    assert "only over Little" in start.apply("11 clubs").check("Big clubs").message


@pytest.mark.parametrize(
    ("belows", "rules"),
    [
        ((3, 3, 12, None), []),
        ((2,), ["below_no_number_bid"]),
        ((13, 5), ["below_no_number_bid"]),
        ((6, 5), ["special_bids_out_of_order"]),
        ((None, 5), ["special_bids_out_of_order"]),
    ],
)
def test_below_must_be_a_number_bid_and_in_rising_order(belows, rules):
    bids = [{"name": f"Bid {'ABCD'[n]}", "points": 20, "below": b} for n, b in enumerate(belows)]
    if rules:
        error = refusal(Variant, min_bid=3, special_bids=bids)
        assert [problem.rule for problem in error.problems] == rules
    else:
        assert Variant(min_bid=3, special_bids=bids).warnings() == ()


def test_the_dealer_may_speak_first():
    club = presets.ONTARIO.derive(first_bidder="dealer", first_lead="dealer_left")
    game = after(Game(club, dealer=3, names=NAMES), "deal", "3 clubs", "p", "p", "p")
    assert ([seat for seat, _ in game.deal.history], game.to_act) == ([3, 0, 1, 2], 0)
    assert "Bids: 3 clubs, pass" in str(Record.from_game(game))
    assert validate_record(game).ok
    assert "ends with the player on the dealer's right" in club.describe()


@pytest.mark.parametrize("change", [{"all_pass": "dealer_bids"}, {"dealer_may_match": "special"}])
def test_some_rules_need_the_dealer_to_speak_last(change):
    (problem,) = refusal(Variant, first_bidder="dealer", **change).problems
    assert problem.field == "first_bidder"


def test_must_open_binds_only_the_first_call():
    start = Auction("pagat-indiana", dealer=3)
    assert codes(refusal(start.apply, "pass")) == ["house_rule"]
    assert after(start, "3 clubs", "4 clubs", "pass", "pass").is_legal("pass")


def test_the_maker_may_take_fewer_cards_once():
    deal = won_with(shuffled_deal(MIDWEST), "Alone clubs")
    assert texts(deal.legal_actions()) == ["decline", *(f"declare take {n}" for n in range(3))]
    assert deal.apply("declare take 0").phase == "play"
    moves = [deal.apply(answer).view(0).cards_to_move for answer in ("declare take 1", "decline")]
    assert moves == [1, 3]
    assert won_with(shuffled_deal(MIDWEST), "5 clubs").phase == "play"


def test_only_the_exchanges_on_offer_are_printed():
    assert "**declare** take 0, take 1 or take 2." in MIDWEST.describe()
    assert "**declare** take 1." in presets.get("pagat-alber").describe()
    assert (
        "no effect" in presets.DOUBLE.derive(house_rules=["may_take_fewer"]).warnings()[0].message
    )
