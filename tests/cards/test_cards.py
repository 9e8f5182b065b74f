import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bideuchre import (
    Bid,
    Card,
    Discard,
    Give,
    NameTrump,
    ParseError,
    Pass,
    Play,
    Rank,
    StartDeal,
    Suit,
    Trump,
    Variant,
    parse_action,
    parse_cards,
    sort_cards,
)
from tests.table import codes, refusal, texts


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("JS js sj", "JS JS JS"),
        ("10h Th 0H H10 hT", "10H 10H 10H 10H 10H"),
        ("J♠ ♠J J♤ J♠️ 10❤️", "JS JS JS JS 10H"),
        ("🂡🂫 🂽 🃎 🃚", "AS JS QH KD 10C"),
        ("Jack of Spades, nine of hearts; KNAVE of clubs 10 of diamonds", "JS 9H JC 10D"),
        ("9s,10s: 9d10d;\tas\u00a0ks", "9S 10S 9D 10D AS KS"),
        ("JHAHKH", "JH AH KH"),
        ("SQDKD10", "QS KD 10D"),
        ("♠ A K 9 ♥ J J", "AS KS 9S JH JH"),
        ("♠AK10♥JJ", "AS KS 10S JH JH"),
        ("♠A K ♥J J", "AS KS JH JH"),
        ("♠ A ♥ - ♦ Q", "AS QD"),
        ("♠ A ♥ ♦ Q ♣", "AS QD"),
        ("AK9.JJ..QT", "AS KS 9S JH JH QC 10C"),
        ("-.10 9.-.A", "10H 9H AC"),
        ("  ", ""),
    ],
)
def test_cards_are_read_as_people_type_them(text, cards):
    assert texts(parse_cards(text)) == cards.split()


@pytest.mark.parametrize(
    "text",
    ["1H", "11S", "JX", "J", "S", "♠", "J♠ ♠", "🂬", "AK.Q.J", "A.K.Q.X", "S A K", "J♠ K", "jack"],
)
def test_what_is_not_cards_is_not_guessed(text):
    assert codes(refusal(parse_cards, text)) == ["unreadable"]


@pytest.mark.parametrize("value", [None, 7, b"JS", [7], {"JS": 1}, ["JS AS"]])
def test_a_wrong_type_is_not_cards(value):
    assert isinstance(refusal(parse_cards, value), ParseError)


@given(st.text(st.sampled_from("JQ10ATshdc♠♥.,- of🂫") | st.characters()))
def test_any_text_is_cards_or_a_parse_error(text):
    try:
        cards = parse_cards(text)
    except ParseError:
        return
    assert parse_cards(" ".join(texts(cards))) == cards


def test_a_card_is_a_value_and_not_its_text():
    jack = Card.parse("jack of diamonds")
    assert (jack.rank, jack.suit, f"{jack:>3}") == (Rank.JACK, Suit.DIAMONDS, " JD")
    assert jack == Card("J", "♦") == pickle.loads(pickle.dumps(jack)) == copy.deepcopy(jack)
    assert jack != "JD"
    with pytest.raises(AttributeError):
        jack.rank = Rank.ACE


@pytest.mark.parametrize(
    ("trump", "forms"),
    [
        (Trump.HEARTS, ["hearts", "Heart", "H", "♥", "♥️"]),
        (Trump.HIGH, ["high", "hi", "no trump", "No-Trump", "NT", "NT↑"]),
        (Trump.LOW, ["low", "lo", "NT low", "low no trump", "NT↓"]),
    ],
)
def test_trumps_are_read_as_people_type_them(trump, forms):
    assert {Trump.parse(form) for form in forms} == {trump}


@pytest.mark.parametrize(
    ("trump", "bower"), [("hearts", "JD"), ("diamonds", "JH"), ("spades", "JC"), ("clubs", "JS")]
)
def test_the_left_bower_is_a_trump_and_not_of_its_printed_suit(trump, bower):
    assert Trump(trump).suit_of(bower) == Suit(trump)


@pytest.mark.parametrize(
    ("trump", "best_first"),
    [
        ("hearts", "JH JD AH KH QH 10H 9H 2H"),
        ("hearts", "AS KS QS JS 10S 9S"),
        ("high", "AD KD QD JD 10D 9D"),
        ("low", "9D 10D JD QD KD AD"),
    ],
)
def test_cards_rank_by_the_trump(trump, best_first):
    assert texts(sort_cards(reversed(best_first.split()), trump)) == best_first.split()


@pytest.mark.parametrize(
    ("variant", "forms", "action"),
    [
        ("ontario", ["4H", "bid 4 hearts", "Four Hearts", "4 in hearts", "BID4♥"], Bid(4, "H")),
        ("ontario", ["6NT", "six no-trump"], Bid(6, "high")),
        ("ontario", ["pass", "P", " Pass "], Pass()),
        ("ontario", ["alone2 ♠", "bid ALONE  2 in spades"], Bid(special="Alone 2", trump="S")),
        ("more", ["7 alone H", "7aloneh"], Bid(special="7 Alone", trump="H")),
        ("more", ["7 H"], Bid(7, "H")),
        ("ontario", ["bid 5", "5"], Bid(5)),
        ("ontario", ["deal"], StartDeal()),
        ("ontario", ["trump NT↓"], NameTrump("low")),
        ("ontario", ["discard nine of clubs"], Discard("9C")),
        ("ontario", ["Give A♠"], Give("AS")),
        ("ontario", ["play th"], Play("10H")),
    ],
)
def test_actions_are_read_as_people_type_them(variant, forms, action):
    assert {parse_action(variant, form) for form in [*forms, str(action)]} == {action}


def test_another_tables_name_for_a_bid_is_no_synonym():
    assert '"Alone 2", "Alone 1" or "Moon"' in str(refusal(parse_action, "ontario", "shooter H"))


def test_a_bare_card_gets_the_verb_that_it_lacks():
    assert '"play JD"' in str(refusal(parse_action, "ontario", "JD"))


@pytest.mark.parametrize("names", [["Moon", "Moon Hig"], ["Bid"], ["Trump"], ["5 in"], ["Pas"]])
def test_bids_with_awkward_names_read_back(names):
    variant = Variant(special_bids=[{"name": name, "points": 1} for name in names])
    bids = [Bid(special=name, trump=trump) for name in names for trump in Trump] + [Bid(5, "H")]
    assert [parse_action(variant, str(bid)) for bid in bids] == bids


def test_actions_work_in_match():
    match parse_action("ontario", "play JS"):
        case Discard(_):
            pytest.fail("a play is no discard")
        case Play(card):
            assert card == Card.parse("JS")


@pytest.mark.parametrize("parts", [{}, {"tricks": True}, {"tricks": 5, "special": "Moon"}])
def test_a_bid_is_a_number_or_a_name(parts):
    assert codes(refusal(Bid, **parts)) == ["unreadable"]
