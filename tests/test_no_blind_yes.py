"""The objects never say yes without checking, and never ignore part of what they are given."""

import json
import pickle
from collections import namedtuple
from enum import Enum, IntEnum, StrEnum

import pytest

from bideuchre import (
    Auction,
    Bid,
    Card,
    Deck,
    Game,
    HouseRule,
    InvalidDeal,
    InvalidSave,
    ParseError,
    Suit,
    Trick,
    Trump,
    Variant,
    View,
    every_action,
    house_rules,
    parse_action,
    presets,
)
from tests.table import HANDS, after, each_preset, ontario, refusal

MyCard = namedtuple("MyCard", "rank suit")
LED = Trick("ontario", trump="hearts", leader=0).play("JD")
METHODS = pytest.mark.parametrize("method", [Trick.check, Trick.is_legal, Trick.play])


@METHODS
def test_a_card_off_suit_needs_the_hand(method):
    with pytest.raises(ParseError, match="hand="):
        method(LED, "QS")
    method(LED, "QS", hand=None)
    method(LED, "QH")


@METHODS
def test_any_card_needs_the_hand_under_a_rule_for_the_cards(method):
    trick = Trick(Variant(house_rules=["must_trump"]), trump="hearts", leader=0)
    with pytest.raises(ParseError, match="hand="):
        method(trick, "AS")


def test_what_is_wrong_with_any_hand_needs_none():
    assert LED.check("9S").code == "not_in_deck"


def test_a_trick_that_a_hook_is_given_needs_no_hand():
    class Curious(HouseRule):
        def trick_winner(self, seat, trick, /):
            assert trick.is_over or trick.is_legal("QC")
            return seat

    rules = presets.ONTARIO.derive(house_rules=[Curious(), "must_trump"])
    assert Trick(rules, trump="hearts", leader=0).play("AS", hand=None).winner_so_far == 0


@pytest.mark.parametrize(
    ("hand", "code"),
    [("AH QH", "too_many_copies"), ("9S 10S JS QS KS AS 9C QH", "wrong_card_count")],
)
def test_a_hand_that_cannot_exist_is_refused(hand, code):
    trick = Trick("kitty_3", trump="hearts", leader=0).play("AH")
    errors = [refusal(trick.legal_cards, hand)]
    errors += (refusal(call, "QH", hand=hand) for call in (trick.check, trick.is_legal, trick.play))
    assert {(type(error), error.problems[0].code) for error in errors} == {(InvalidDeal, code)}


def test_in_reads_a_card_in_any_form():
    deal = ontario("5 hearts", "pass", "pass", "pass", "play JH")
    view = deal.view(1)
    dealt = Deck("ontario").deal(dealer=3).hands
    for cards in (LED.legal_cards("QH QS"), view.hand, view.unseen, deal.hands[1], dealt[0]):
        assert isinstance(cards, tuple)
        mine = MyCard(str(cards[0].rank), str(cards[0].suit))
        assert all(card in cards for card in (cards[0], str(cards[0]), mine, mine._asdict()))
        assert (cards.index(mine), cards.count(mine)) == (0, cards.count(cards[0]))
        assert not any(other in cards for other in ("9H", None, 5))
    assert "JH" in deal.trick.cards
    with pytest.raises(ParseError):
        assert {"rank": 12, "suit": "hearts"} in view.hand


@each_preset
def test_in_reads_an_action_as_check_does(variant):
    game, texts = Game(variant, seed=1), [*map(str, every_action(variant)), "?", "JH", "4H"]
    for _ in range(14):
        view = game.view(game.to_act)
        stored = View.from_dict(view.to_dict()), pickle.loads(pickle.dumps(view))
        lists = [game.legal_actions(), *(each.legal_actions for each in (view, *stored))]
        for text in texts[game.ply :: 5]:
            assert [text in legal for legal in lists] == [game.is_legal(text)] * 4
        assert all(lists[0][-1].to_dict() in legal for legal in lists)
        game = game.apply(lists[0][-1])


def test_in_reads_what_a_hook_is_given_and_what_it_leaves():
    class NoMoon(HouseRule):
        def legal_calls(self, calls, auction, /):
            assert "pass" in calls
            return [call for call in calls if getattr(call, "special", None) != "Moon"]

        def legal_cards(self, cards, trick, hand, /):
            return ["JH"] if "JH" in cards and "JH" in hand else cards

    rules = [NoMoon(), NoMoon()]
    calls = Auction(presets.ONTARIO.derive(house_rules=rules), dealer=3).legal_actions()
    assert ("alone2 ♠" in calls, "Moon spades" in calls) == (True, False)
    assert len(ontario("5 hearts", "p", "p", "p", house_rules=rules).legal_actions()) == 1


@pytest.mark.parametrize(
    "action",
    [
        {"type": "bid", "tricks": 8, "trump": "hearts", "alone": True},
        {"type": "pass", "seat": 2},
        {"text": "pass", "seat": 2},
        {"type": "pass", "tricks": 5},
        {"text": "bid 5 hearts", "tricks": 6},
        {"text": "bid 5 hearts", "card": "JH"},
        {"text": 5, "type": "pass"},
    ],
)
def test_a_key_that_an_action_does_not_have_is_refused(action):
    assert Auction("ontario", dealer=3).check(action).code == "unreadable"


def test_an_action_may_repeat_its_own_parts_in_any_spelling():
    assert parse_action("ontario", {"text": "5H", "trump": "♥", "card": None}) == Bid(5, "hearts")


def test_a_save_with_a_repeated_key_is_refused():
    text = after(Game("ontario").deal_cards(HANDS), "pass").to_json()
    with pytest.raises(InvalidSave, match="twice"):
        Game.from_json(text.replace('"seed":', '"seed": "1", "seed":'))


@pytest.mark.parametrize(
    "suit",
    [
        StrEnum("S", {"HEARTS": "C"}).HEARTS,
        StrEnum("S", {"HEARTS": "clubs"}).HEARTS,
        StrEnum("S", {"COEUR": "H"}).COEUR,
        IntEnum("S", {"HEARTS": 0}).HEARTS,
        Enum("S", {"hearts": object()}).hearts,
    ],
)
def test_a_member_of_an_enum_means_the_same_everywhere(suit):
    assert Card.parse(MyCard("A", suit)).suit is Card("A", suit).suit is Suit.HEARTS
    trumps = {Trump(suit), Bid(5, suit).trump, Trick("ontario", trump=suit, leader=0).trump}
    assert trumps == {Trump.parse(suit), house_rules.MinBidIn(trump=suit, tricks=3).trump}
    assert trumps == {Trump.HEARTS}


def test_ranks_and_no_trump_are_read_by_name_too():
    assert Card(IntEnum("R", {"JACK": 10}).JACK, "H") is Card("J", "H")
    assert Trump.parse(Enum("T", ["NO_TRUMP"]).NO_TRUMP) is Trump.HIGH


def dropping_empties(data):
    if isinstance(data, dict):
        return {key: dropping_empties(v) for key, v in data.items() if v is not None and v != []}
    return list(map(dropping_empties, data)) if isinstance(data, list) else data


@pytest.mark.parametrize("variant", [*presets.ALL, Variant(target=None, deal_limit=8)], ids=str)
def test_a_whole_dict_gives_the_same_rules_without_its_nulls_and_empty_lists(variant):
    assert Variant.from_dict(dropping_empties(json.loads(json.dumps(variant.to_dict())))) == variant


def test_a_short_dict_is_still_changes_to_the_standard_game():
    assert Variant.from_dict({"min_bid": 3}).diff("standard") == {"min_bid": (3, 1)}


def test_a_dropped_setting_is_not_given_its_default():
    class Favours(HouseRule):
        trumps: tuple[Trump, ...] = (Trump.SPADES,)

        def points(self, points, variant, outcome, /):
            return points

    data = dropping_empties(Variant(house_rules=[Favours(trumps=())]).to_dict())
    assert refusal(Variant.from_dict, data).problems[0].rule == "setting_is_missing"
