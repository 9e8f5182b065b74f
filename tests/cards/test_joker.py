import copy
import pickle

import attrs
import pytest

from bideuchre import Card, Deck, Trick, Trump, parse_cards, presets, sort_cards, validate_hand
from tests.table import codes, refusal, texts

RULES = presets.ONTARIO.derive(jokers=1, allow_high=False)


@pytest.mark.parametrize("typed", ["Joker", "JOKER", "jkr", "🃏"])
def test_the_joker_is_read_as_people_type_it(typed):
    assert Card.parse(typed) is Card.JOKER
    for hand in (f"AS{typed}", f"♠ A, {typed}", f"A... {typed}"):
        assert texts(parse_cards(hand)) == ["AS", "Joker"]


@pytest.mark.parametrize("part", ["rank", "suit"])
def test_the_joker_has_no_rank_or_suit(part):
    assert (Card.JOKER.is_joker, Card("J", "S").is_joker) == (True, False)
    with pytest.raises(AttributeError, match="is_joker"):
        getattr(Card.JOKER, part)


def test_there_is_one_joker_and_ordinary_python_works_on_it():
    assert pickle.loads(pickle.dumps(Card.JOKER)) is copy.deepcopy(Card.JOKER) is Card.JOKER
    assert attrs.asdict(Deck(RULES))
    assert (len(Deck(RULES)), Deck(RULES)[-1], repr(Card.JOKER)) == (33, Card.JOKER, "Card.JOKER")


def test_the_joker_is_the_best_trump_and_follows_as_one():
    trick = Trick(RULES, trump="hearts", leader=0).play("JH")
    assert texts(trick.legal_cards("Joker AS QH")) == ["QH", "Joker"]
    assert "joker is the best heart" in trick.check("AS", hand="Joker AS").message
    assert trick.play("JH").play("Joker").winner_so_far == 2


def test_the_joker_sorts_first_and_has_no_place_without_trumps():
    assert [sort_cards("JS Joker", trump)[0] for trump in (None, *Trump)] == [Card.JOKER] * 7
    for ask in (Trump.HIGH.suit_of, Trump.LOW.strength):
        assert codes(refusal(ask, "Joker")) == ["trump_not_allowed"]


def test_a_deck_has_one_joker_or_none_whatever_its_copies():
    assert codes(validate_hand(RULES, "Joker Joker JS JS AS AS KS KS")) == ["too_many_copies"]
    assert codes(validate_hand("ontario", "Joker QS JS JS AS AS KS KS")) == ["not_in_deck"]
    trick = Trick(RULES, trump="hearts", leader=0).play("Joker")
    assert trick.check("Joker").code == "too_many_copies"
