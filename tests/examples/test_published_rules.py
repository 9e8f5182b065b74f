"""The examples of published rules give what those rules say."""

import runpy
from pathlib import Path
from unittest.mock import patch

import pytest

from bideuchre import Auction, Contract, Game, Scorer, ScoreSheet, load_variant
from bideuchre.testing import check_variant
from bideuchre.variant.rule_data import DEFINED
from tests.table import shuffled_deal, won_with

EXAMPLES = Path(__file__).parents[2] / "examples"
with patch.dict(DEFINED):  # The manual runs its own copy of this file, and the names would clash.
    runpy.run_path(str(EXAMPLES / "house_rules" / "published.py"))
    MMBP = load_variant(EXAMPLES / "house_rules" / "mmbp.toml")
    HOSS = load_variant(EXAMPLES / "house_rules" / "hoss-and-pfeffer.toml")
    HASENPFEFFER = load_variant(EXAMPLES / "house_rules" / "hasenpfeffer.toml")
LADIES = load_variant(EXAMPLES / "variants" / "pepper-ladies.toml")


@pytest.mark.parametrize(
    ("bid", "tricks", "points"),
    [
        ("4", (6, 0), (6, -4)),
        ("4", (5, 1), (5, 1)),
        ("12", (6, 0), (12, -12)),
        ("4", (0, 6), (-4, 6)),
    ],
)
def test_in_mmbp_defenders_with_no_trick_lose_the_bid(bid, tricks, points):
    assert Scorer(MMBP).score(Contract.parse(MMBP, bid, maker=0), tricks).points == points


@pytest.mark.parametrize(("trump", "leader"), [("spades", 0), ("high", 3), ("low", 1)])
def test_in_mmbp_the_trump_decides_who_leads(trump, leader):
    deal = won_with(shuffled_deal(MMBP), "4").apply(f"trump {trump}")
    assert (deal.apply("decline") if trump == "spades" else deal).to_act == leader


def test_in_mmbp_a_fold_gives_the_makers_six_and_costs_the_defenders_nothing():
    deal = won_with(shuffled_deal(MMBP), "4").apply("trump spades")
    assert deal.apply("declare fold").points == (6, 0)


@pytest.mark.parametrize(
    ("start", "tricks", "winner"),
    [((0, 63), (5, 7), None), ((0, 64), (5, 7), 1), ((0, 64), (6, 6), None), ((58, 0), (6, 6), 0)],
)
def test_in_hoss_and_pfeffer_defenders_go_out_only_from_64(start, tricks, winner):
    sheet = ScoreSheet(HOSS, start).add(Contract.parse(HOSS, "6 clubs", maker=0), tricks)
    assert sheet.winning_team == winner


def test_in_hasenpfeffer_the_jokers_holder_must_bid_three_if_all_pass():
    deal = Game(HASENPFEFFER, seed=2, dealer=3).apply("deal").deal
    (holder,) = (seat for seat, hand in enumerate(deal.hands) if "Joker" in hand)
    while deal.phase == "auction":
        assert len(deal.history) < 4 or len(deal.legal_actions()) == 1
        deal = deal.apply(deal.legal_actions()[0])
    assert (deal.contract.maker, deal.contract.tricks) == (holder, 3)


def test_ladies_needs_seven_and_no_trump_six():
    calls = ("5 high", "6 high", "6 low", "7 low", "Big Pepper low")
    auction = Auction(LADIES, dealer=3)
    assert [call for call in calls if auction.is_legal(call)] == ["6 high", "7 low", calls[-1]]


@pytest.mark.parametrize("variant", [MMBP, HOSS, HASENPFEFFER], ids=str)
def test_they_obey_every_law(variant):
    check_variant(variant, examples=12)
