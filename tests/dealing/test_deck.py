import hashlib
from collections import Counter
from itertools import permutations

import pytest

from bideuchre import Deck, Game, Variant, presets, validate_deal, validate_hand
from tests.table import HANDS, NAMES, codes, each_preset, refusal, texts

JACKS = Variant(players=2, ranks="J", copies=1, hand_size=2, special_bids=[])


def test_a_deck_holds_each_rank_of_each_suit_in_its_copies():
    assert Counter(texts(Deck("ontario"))) == {r + s: 2 for r in "JQKA" for s in "CDHS"}
    assert "JS" in Deck("ontario")
    assert "9S" not in Deck("ontario")


def test_a_cut_moves_the_top_cards_to_the_bottom():
    assert texts(Deck(JACKS).cut(1)) == ["JD", "JH", "JS", "JC"]


@pytest.mark.parametrize("count", [-1, 5, True, "1"])
def test_a_cut_stays_within_the_deck(count):
    assert codes(refusal(Deck(JACKS).cut, count)) == ["wrong_card_count"]


def test_cards_go_out_one_at_a_time_from_the_dealers_left():
    hands, _ = Deck(JACKS).deal(dealer=0)
    assert [texts(hand) for hand in hands] == [["JD", "JS"], ["JC", "JH"]]


def test_the_last_packet_may_be_short_and_the_kitty_comes_after_the_hands():
    deck = Deck(JACKS.derive(ranks="J Q K", hand_size=3, packet=2, kitty_size=2))
    hands, kitty = deck.deal(dealer=1)
    assert hands == ((deck[0], deck[1], deck[4]), (deck[2], deck[3], deck[5]))
    assert kitty == deck[6:8]


def test_a_seeded_shuffle_never_changes():
    assert (
        " ".join(texts(Deck("kitty_3").shuffled(seed=7)))
        == "AH JC 10C 10D AC QS AD QC 9D 10H 9C JS KH JH JD KC KD 9H KS QH QD 10S AS 9S"
    )
    game = Game("ontario", seed="club night").apply("deal")
    assert (game.deal.dealer, " ".join(texts(game.deal.dealt[0]))) == (2, "AS QH QD JC AS JS KD KS")


def test_the_shuffle_is_the_documented_one():
    deck = Deck("standard")
    stream = hashlib.shake_256("bideuchre\0deal 3\0sé".encode()).digest(8 * len(deck))
    order = sorted(range(len(deck)), key=lambda place: stream[8 * place : 8 * place + 8])
    assert list(deck.shuffled(seed="sé", deal_number=3)) == [deck[place] for place in order]


def test_an_integer_seed_is_its_text():
    assert Deck("ontario").shuffled(seed=7) == Deck("ontario").shuffled(seed="7")


def test_shuffles_are_uniform():
    counts = Counter(tuple(Deck(JACKS).shuffled(seed=seed)) for seed in range(4800))
    chi_square = sum((counts[order] - 200) ** 2 / 200 for order in permutations(Deck(JACKS)))
    assert chi_square < 49.7  # 23 degrees of freedom, p = 0.001


def test_without_a_seed_no_two_games_are_alike():
    assert Deck("standard").shuffled() != Deck("standard").shuffled()
    assert len(bytes.fromhex(Game("standard").seed)) * 8 >= 128


@pytest.mark.parametrize("seed", [True, 1.5, b"7"])
def test_a_seed_is_an_integer_or_a_string(seed):
    assert codes(refusal(Deck("ontario").shuffled, seed=seed)) == ["unreadable"]


@each_preset
def test_what_a_deck_deals_is_valid(variant):
    assert validate_deal(variant, *Deck(variant).shuffled(seed=1).deal(dealer=0))


def test_a_hand_gets_every_problem_listed():
    report = validate_hand("ontario", "9S JS JS JS KS")
    assert not report
    assert codes(report) == ["not_in_deck", "wrong_card_count", "too_many_copies"]
    assert [texts(problem.cards) for problem in report.problems] == [["9S"], [], ["JS"]]
    assert report.to_dict()["problems"][2]["found"] == 3


def test_an_impossible_deal_names_the_surplus_and_the_missing():
    report = validate_deal("ontario", [*HANDS[:3], HANDS[3].replace("QS", "QC")], names=NAMES)
    assert str(report) == (
        "There are 3 copies of QC in Ann's hand and Dee's hand, but the deck has only 2. "
        "Missing from the deal: QS."
    )


def test_the_kitty_counts_towards_the_copies():
    hands, kitty = Deck(presets.KITTY_3).deal(dealer=0)
    assert codes(validate_deal("kitty_3", hands, [hands[0][0], *kitty[1:]])) == ["too_many_copies"]
    assert codes(validate_deal("kitty_3", hands)) == ["wrong_card_count"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("ontaro", HANDS), ["unknown_variant"]),
        ((None, HANDS), ["unknown_variant"]),
        (("ontario", None), ["unreadable"]),
        (("ontario", "JS"), ["unreadable"]),
        (("ontario", HANDS[:3]), ["wrong_card_count"]),
        (("ontario", [*HANDS, ""]), ["wrong_card_count"]),
        (("ontario", [7, "what", *HANDS[2:]]), ["unreadable", "unreadable"]),
        (("ontario", HANDS, 7), ["unreadable"]),
    ],
)
def test_validating_never_raises(arguments, expected):
    assert codes(validate_deal(*arguments)) == expected
    assert not validate_hand(arguments[0], 7)
