"""The five objects alone play the same game as `Deal`, take foreign cards, and can be stored."""

import json
import runpy
from collections import namedtuple
from enum import Enum, IntEnum
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given

from bideuchre import (
    Auction,
    Card,
    Contract,
    Deal,
    Deck,
    IllegalAction,
    InvalidDeal,
    Play,
    Preparation,
    Scorer,
    ScoreSheet,
    Trick,
    Trump,
    presets,
    sort_cards,
    svg,
    validate_hand,
)
from bideuchre.testing import strategies
from tests.house_rules.rules import PartnerLeads
from tests.table import NAMES, after, codes, refusal

VARIANTS = strategies.variants(jokers=True, house_rules=True) | strategies.variants().map(
    lambda variant: variant.derive(house_rules=[PartnerLeads()])
)


def stored(value):
    return json.loads(json.dumps(value.to_dict()))


@given(VARIANTS.flatmap(lambda variant: strategies.deals(variant, phase="over")))
def test_a_loop_of_the_pieces_gives_the_same_turns_winners_and_points_as_a_deal(played):
    variant, dealer = played.variant, played.dealer
    deal = Deal(variant, played.dealt, played.kitty, dealer=dealer)
    auction, history = Auction(variant, dealer=dealer), iter(played.history)

    def in_step_with_the_deal(state):
        nonlocal deal
        while not state.is_over:
            seat, action = next(history)
            assert (state.to_act, state.legal_actions()) == (seat, deal.legal_actions())
            state, deal = state.apply(action), deal.apply(action)
        return state

    auction = in_step_with_the_deal(auction)
    assert Auction.from_dict(variant, stored(auction)) == auction
    assert (auction.contract is None) == (played.contract is None)
    if not auction.contract:
        return
    assert Contract.from_dict(variant, stored(auction.contract)) == auction.contract
    ready = in_step_with_the_deal(Preparation(variant, auction.contract, deal.dealt, deal.kitty))
    contract, hands = ready.contract, [list(hand) for hand in ready.hands]
    assert (contract, ready.hands) == (deal.contract, deal.hands)
    assert Contract.from_dict(variant, stored(contract)) == contract
    if not ready.needs_play:
        assert Scorer(variant).score(contract).points == played.points
        return
    trick = Trick.first(variant, contract, dealer=dealer, trump=contract.trump)
    tricks_won = [0] * variant.teams
    for seat, action in history:
        assert (trick, trick.to_act) == (deal.trick, seat)
        legal = {Play(card) for card in hands[seat] if trick.is_legal(card, hand=hands[seat])}
        assert legal == set(deal.legal_actions())
        trick, deal = trick.play(action.card, hand=hands[seat]), deal.apply(action)
        hands[seat].remove(action.card)
        if trick.is_over:
            assert Trick.from_dict(variant, stored(trick)) == trick
            tricks_won[variant.team_of(trick.winner)] += 1
            trick = trick.next()
    assert Scorer(variant).score(contract, tricks_won).points == played.points


def test_a_lone_makers_partner_gets_no_turn():
    trick = Trick.first("ontario", Contract.parse("ontario", "Moon hearts", maker=0), dealer=3)
    assert trick.play("JH").play("QH").to_act == 3


@pytest.mark.parametrize(
    ("variant", "bid", "trump"),
    [
        (presets.KITTY, "6", None),
        (presets.ONTARIO.derive(name_trump="after_auction"), "5", None),
        (presets.ONTARIO.derive(name_trump="after_auction"), "5", "low"),
        (presets.ONTARIO, "5 hearts", "spades"),
    ],
)
def test_the_first_trick_needs_a_trump_that_the_maker_could_name(variant, bid, trump):
    contract = Contract.parse(variant, bid, maker=0)
    error = refusal(Trick.first, variant, contract, dealer=3, trump=trump)
    assert (type(error), codes(error)) == (InvalidDeal, ["trump_not_allowed"])


def test_only_a_complete_trick_has_a_next():
    assert type(refusal(Trick("ontario", trump="high", leader=0).play("AS").next)) is IllegalAction


def test_a_deck_keeps_the_callers_order():
    cards = list(Deck("ontario").shuffled(seed=1))
    assert Deck("ontario", map(str, cards)) == Deck("ontario").shuffled(seed=1)


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ([], ["wrong_card_count"]),
        (["9C"], ["not_in_deck", "wrong_card_count"]),
        (["JC", "AS"], ["too_many_copies"]),
        (["?"], ["unreadable"]),
    ],
)
def test_a_deck_must_be_exactly_the_variants(first, expected):
    error = refusal(Deck, "ontario", [*first, *Deck("ontario")[1:]])
    assert (type(error), codes(error)) == (InvalidDeal, expected)


Face = namedtuple("Face", "rank suit")
Ranks, Suits = IntEnum("Ranks", "ACE JACK JOKER"), Enum("Suits", {"HEARTS": "spades"})


@pytest.mark.parametrize(
    ("card", "text"),
    [
        (Face(Ranks.JACK, Suits.HEARTS), "JH"),
        ({"rank": 10, "suit": "♠", "image": "10s.png"}, "10S"),
        (SimpleNamespace(rank="Ace", suit="c"), "AC"),
        (SimpleNamespace(rank=Ranks.JOKER), "Joker"),
        ({"rank": "JOKER", "suit": None}, "Joker"),
    ],
)
def test_a_foreign_card_is_read_by_its_names(card, text):
    assert Card.parse(card) is Card.parse(text)


@pytest.mark.parametrize(
    "card",
    [Face(11, "H"), Face(1, "H"), Face(True, "H"), Face("11", "H"), Face(9, 2), {"rank": "J"}, {}],
)
def test_a_foreign_card_that_could_be_misread_is_refused(card):
    assert codes(refusal(Card.parse, card)) == ["unreadable"]


def test_a_foreign_card_is_accepted_wherever_a_card_is():
    jack, deck = Face("J", "D"), Deck("ontario")
    assert (jack in deck, deck.count(jack), deck[deck.index(jack)]) == (True, 2, Card("J", "D"))
    assert (Trump.HEARTS.suit_of(jack), Play(jack)) == ("hearts", Play("JD"))
    assert (svg.card(jack), sort_cards({jack})) == (svg.card("JD"), (Card("J", "D"),))
    assert validate_hand("ontario", [Face(rank, suit) for rank in "JQKA" for suit in "CD"])


FIVE = Contract.parse("ontario", "5 hearts", maker=1)
SHEET = ScoreSheet("ontario", (10, 20), 3).add(FIVE, (2, 6)).add(FIVE, (1, 1), 3).adjust((0, -2))
TRICK = (
    Trick("ontario", trump="hearts", leader=1, sitting_out=[3])
    .play("AS")
    .play("JD", hand=None)
    .play("QS")
)
AUCTION = after(Auction("ontario", dealer=3), "4H", "5S")


@pytest.mark.parametrize("sheet", [ScoreSheet("ontario"), SHEET, SHEET.resign(0)])
def test_a_sheet_comes_back(sheet):
    loaded = ScoreSheet.from_dict("ontario", stored(sheet), names=NAMES)
    assert (loaded, loaded.names) == (sheet, NAMES)


@pytest.mark.parametrize(
    ("value", "path", "new", "code"),
    [
        (AUCTION, ("calls", 1, "action"), "3 clubs", "bid_too_low"),
        (AUCTION, ("calls", 1, "seat"), 2, "out_of_turn"),
        (AUCTION, ("calls",), "4H 5S", "unreadable"),
        (TRICK, ("winner",), 1, "wrong_winner"),
        (TRICK, ("plays", 2, "seat"), 3, "out_of_turn"),
        (TRICK, ("plays", 2), {}, "unreadable"),
        (FIVE, ("text",), "6 hearts", "wrong_contract"),
        (FIVE, ("trump",), "low", "trump_not_allowed"),
        (SHEET, ("rows", 0, "points"), [2, 7], "wrong_score"),
        (SHEET, ("scores",), [0, 0], "wrong_score"),
        (SHEET, ("winning_team",), 0, "wrong_winner"),
        (SHEET, ("deals_played",), 1, "unreadable"),
    ],
)
def test_stored_data_that_the_rules_do_not_give_is_refused(value, path, new, code):
    data = part = stored(value)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = new
    assert codes(refusal(type(value).from_dict, "ontario", data)) == [code]


def test_the_example_app_plays_a_deal_of_every_preset(capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / "own_loop.py"), run_name="__main__")
    printed = capsys.readouterr().out
    assert printed.count("The makers needed") == len(presets.ALL)
