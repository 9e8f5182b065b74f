import pytest

from bideuchre import Trick
from tests.table import NAMES, codes, refusal, texts


def trick(trump, cards="", **options):
    state = Trick("standard", trump=trump, **{"leader": 0, "names": NAMES} | options)
    for card in cards.split():
        state = state.play(card, hand=None)
    return state


@pytest.mark.parametrize(
    ("trump", "cards", "winner"),
    [
        pytest.param("hearts", "AH JD JH KH", 2, id="right bower beats left"),
        pytest.param("hearts", "AH JD KH AS", 1, id="left bower beats the ace"),
        pytest.param("hearts", "AS AS 9H KS", 2, id="any trump beats the suit led"),
        pytest.param("hearts", "9S AD AC 10S", 3, id="other suits cannot win"),
        pytest.param("hearts", "JS QS 10S 9S", 1, id="a plain jack is below the queen"),
        pytest.param("hearts", "9H JH JH JD", 1, id="first of two right bowers wins"),
        pytest.param("hearts", "AS AS KS KS", 0, id="first of two aces wins"),
        pytest.param("high", "JH JD QH AS", 2, id="high has no bowers or trumps"),
        pytest.param("low", "AH 10H JH 9S", 1, id="under low the ace is worst"),
        pytest.param("low", "KH 9H 9H 10H", 1, id="first of two nines wins under low"),
    ],
)
def test_the_best_card_wins(trump, cards, winner):
    assert trick(trump, cards).winner == winner


def test_there_is_no_winner_until_the_trick_is_complete():
    state = trick("hearts", "9S AS")
    assert (state.winner, state.winner_so_far, state.to_act, state.is_over) == (None, 1, 2, False)


@pytest.mark.parametrize(
    ("trump", "led", "hand", "legal"),
    [
        pytest.param("hearts", "", "AD QH", "AD QH", id="anything may be led"),
        pytest.param("hearts", "9S", "AS JH 9S", "9S AS", id="follow suit"),
        pytest.param("hearts", "9S", "AD JH", "AD JH", id="no need to trump"),
        pytest.param("hearts", "JD", "AD QH", "QH", id="the left bower leads trump"),
        pytest.param("hearts", "9H", "AD JD", "JD", id="the left bower follows trump"),
        pytest.param("hearts", "9D", "AS JD", "JD AS", id="the left bower is no diamond"),
        pytest.param("high", "9D", "AS JD", "JD", id="under high a jack is of its suit"),
        pytest.param("hearts", "9S", "AS AS", "AS", id="twins are one choice"),
    ],
)
def test_a_seat_follows_suit_if_it_can(trump, led, hand, legal):
    assert texts(trick(trump, led).legal_cards(hand)) == legal.split()


def test_a_renege_is_refused_in_a_players_words():
    assert str(refusal(trick("hearts", "9H").play, "AD", hand="AD JD")) == (
        "Bob cannot play AD: hearts were led, and Bob holds JD, so must follow suit. "
        "JD is the left bower: it is a heart while hearts are trump."
    )


def test_seats_that_sit_out_are_skipped():
    state = trick("high", "9S AS KS", leader=1, sitting_out=(2,))
    assert ([seat for seat, _ in state.plays], state.winner) == ([1, 3, 0], 3)


@pytest.mark.parametrize(
    ("cards", "card", "hand", "code"),
    [
        ("9S 9S AS AS", "KS", None, "wrong_phase"),
        ("9S 9S", "9S", None, "too_many_copies"),
        ("", "2S", None, "not_in_deck"),
        ("", "AS", "2S AS", "not_in_deck"),
        ("", "AS", "KS", "card_not_held"),
        ("", "AS", "", "card_not_held"),
        ("", 7, None, "unreadable"),
    ],
)
def test_an_impossible_card_is_refused(cards, card, hand, code):
    assert codes(refusal(trick("high", cards).play, card, hand=hand)) == [code]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"leader": 4}, "no_such_seat"),
        ({"leader": -1}, "no_such_seat"),
        ({"sitting_out": (9,)}, "no_such_seat"),
        ({"sitting_out": 2}, "unreadable"),
        ({"sitting_out": (0,)}, "out_of_turn"),
        ({"trump": "low"}, "trump_not_allowed"),
        ({"trump": None}, "unreadable"),
    ],
)
def test_an_impossible_trick_is_refused(options, code):
    assert codes(refusal(Trick, "ontario", **{"trump": "H", "leader": 0} | options)) == [code]


def test_a_trick_refuses_a_hand_with_more_copies_than_the_deck():
    trick = Trick("ontario", trump="hearts", leader=0)
    assert codes(refusal(trick.legal_cards, "JS JS JS")) == ["too_many_copies"]
    assert refusal(trick.check, "JS", hand="JS " * 5).problems[0].found == 5
