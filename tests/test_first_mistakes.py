"""Mistakes that newcomers make with house rules and the five objects, and what they are told."""

import subprocess
import sys
from enum import Enum

import pytest

import bideuchre
from bideuchre import Auction, Bid, HouseRule, Trick, Trump
from tests.table import ontario, refusal


def test_a_stored_result_that_is_wrong_is_told_with_the_right_one():
    stored = ontario("moon H", "play JH", "play QH", "play KH").tricks[0].to_dict()
    error = refusal(Trick.from_dict, "ontario", stored | {"winner": 3})
    assert str(error) == "The stored trick has winner = 3, but the rules give 0."


def test_a_setting_without_a_type_is_told_to_get_one():
    class Untyped(HouseRule):
        bonus = 3

    assert "annotation" in str(refusal(Untyped, bonus=4))


def test_a_rule_that_keeps_state_is_told_that_it_is_frozen():
    class Counting(HouseRule):
        def __init__(self):
            self.count = 0

    with pytest.raises(AttributeError, match="Counting is frozen"):
        Counting()


@pytest.mark.parametrize(
    "name",
    [
        "Card",
        "Deck",
        "Auction",
        "Preparation",
        "Trick",
        "Scorer",
        "Contract",
        "ScoreSheet",
        "Deal",
        "Game",
        "Variant",
        "View",
    ],
)
def test_a_subclass_that_would_be_lost_is_refused(name):
    with pytest.raises(TypeError, match=rf"^{name} cannot be subclassed.* Mine .* HouseRule"):
        type("Mine", (getattr(bideuchre, name),), {})


def test_an_auction_given_as_a_contract_is_told_where_its_contract_is():
    auction = Auction("ontario", dealer=3).apply("moon H")
    assert "auction.contract" in str(refusal(Trick.first, "ontario", auction, dealer=3))


def test_a_suit_of_the_callers_own_enum_serves_as_trump():
    suits = Enum("Suits", "CLUBS HEARTS")
    assert Trick("ontario", trump=suits.HEARTS, leader=0).trump is Trump.HEARTS
    assert Bid(5, suits.CLUBS) == Bid(5, "clubs")


def test_a_plugin_can_import_the_file_beside_it(tmp_path):
    (tmp_path / "neighbour.py").write_text("print('imported')")
    (tmp_path / "mine.py").write_text("import neighbour")
    command = ["-m", "bideuchre", "rules", "ontario", "--plugin", tmp_path / "mine.py"]
    assert subprocess.check_output([sys.executable, *command], text=True).startswith("imported")
