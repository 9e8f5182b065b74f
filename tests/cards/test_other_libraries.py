"""Cards and trumps as other programs write them."""

from enum import Enum
from types import SimpleNamespace

import pytest

from bideuchre import Card, ParseError, Trump, parse_action, parse_cards


@pytest.mark.parametrize(
    ("given", "cards"),
    [
        ([{"value": "JACK", "suit": "HEARTS", "code": "JH"}, {"value": "JOKER"}], "JH Joker"),
        ([SimpleNamespace(value="10", suit="Spades", name="10 of Spades")], "10S"),
        ([{"RANK": "q", "Suit": "clubs", "value": 10}], "QC"),
        ("jack_of_hearts spades-10, ACE_CLUBS 9-of-diamonds heart_k", "JH 10S AC 9D KH"),
        ("clubs A-K-9, hearts J", "AC KC 9C JH"),
        ("Spades: A-10; hearts: -", "AS 10S"),
        ("♣ A-K-9 ♥ J", "AC KC 9C JH"),
    ],
)
def test_they_are_read(given, cards):
    assert parse_cards(given) == parse_cards(cards)


class Numbered(Enum):
    SEVEN_OF_CLUBS = 5
    suit = property(lambda self: "clubs")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"rank": {"name": "Jack"}}, '"rank" or a "value", and a "suit"'),
        ({"face": "J", "colour": "red"}, '"rank" or a "value", and a "suit"'),
        ({"value": 11, "suit": "H"}, "from 2 to 10"),
        ({"name": "King", "value": 10, "suit": "H"}, "is not its rank"),
        ({"rank": "J", "Rank": "Q", "suit": "H"}, "twice"),
        (Numbered.SEVEN_OF_CLUBS, "is not a card"),
        ("clubs_11", "is not a card"),
        ("hearts J, 9 spades", "is not a card"),
    ],
)
def test_what_could_be_misread_is_refused(given, words):
    with pytest.raises(ParseError, match=words):
        Card.parse(given)


@pytest.mark.parametrize(
    ("text", "trump"), [("Lo No", "low"), ("High No", "high"), ("no-low", "low"), ("HiNo", "high")]
)
def test_no_is_short_for_no_trump_beside_high_or_low(text, trump):
    assert Trump.parse(text) == parse_action("double", f"6 {text}").trump == trump
