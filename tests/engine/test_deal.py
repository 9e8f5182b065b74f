import copy
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bideuchre import (
    Card,
    Deal,
    Deck,
    Discard,
    Give,
    IllegalAction,
    InvalidDeal,
    Play,
    Variant,
    parse_cards,
    presets,
    validate_deal,
)
from bideuchre.cards.card import EVERY_CARD
from bideuchre.testing import strategies
from tests.table import (
    HANDS,
    after,
    codes,
    ontario,
    played_on,
    refusal,
    shuffled_deal,
    states,
    texts,
    won_with,
)

FOUR_HEARTS = ("4H", "p", "p", "p")
WITH_PARTNER = [{"name": "Best", "points": 12, "exchange": 1, "alone": False}]
ALONE = [{"name": "Best", "points": 12, "exchange": 1}]


def steps(deal):
    """The phase and seat of each decision before the play."""
    return [(s.phase, s.to_act) for s in states(deal) if s.phase not in ("play", "over")]


def best(order, bids):
    return ontario("best H", exchange_order=order, special_bids=bids)


def test_a_deal_that_all_pass_is_thrown_in_for_nothing():
    deal = ontario("p", "p", "p", "p")
    assert (deal.is_over, deal.contract, deal.score, deal.points) == (True, None, None, (0, 0))


def test_after_the_auction_the_maker_names_trump_within_the_contracts_limits():
    deal = ontario("p", "3", "p", "p", name_trump="after_auction", min_no_trump_bid=4)
    assert (deal.phase, deal.to_act, deal.contract.trump) == ("trump", 1, None)
    assert deal.check("trump high").code == "trump_not_allowed"
    assert deal.apply("trump clubs").trick.trump == "clubs"


def test_the_kitty_joins_the_hand_before_trump_may_change_and_the_tricks_needed_stay():
    deal = won_with(shuffled_deal(presets.KITTY), "6H")
    assert sorted(texts(deal.hands[0])) == sorted(texts(deal.dealt[0] + deal.kitty))
    assert steps(deal) == [("trump", 0)] + [("discard", 0)] * 4
    changed = deal.apply("trump low")
    assert (str(changed.contract), str(changed.auction.contract)) == ("6 low", "6 hearts")


def test_the_maker_may_discard_any_card_and_it_counts_for_nobody():
    deal = won_with(shuffled_deal(presets.KITTY), "6H").apply("trump H")
    assert {action.card for action in deal.legal_actions()} == set(deal.hands[0])
    over = played_on(deal)
    assert (len(over.face_down), sum(over.tricks_won)) == (4, 11)


def test_without_kitty_changes_trump_the_trump_stays_as_bid():
    deal = won_with(shuffled_deal(presets.KITTY.derive(kitty_changes_trump=False)), "6H")
    assert steps(deal) == [("discard", 0)] * 4


@pytest.mark.parametrize(("changes_trump", "held"), [(True, 15), (False, 11)])
def test_trump_is_asked_once_before_the_kitty_or_after_it(changes_trump, held):
    variant = presets.KITTY.derive(name_trump="after_auction", kitty_changes_trump=changes_trump)
    deal = won_with(shuffled_deal(variant), "6")
    assert len(deal.hands[0]) == held
    assert steps(deal) == [("trump", 0)] + [("discard", 0)] * 4


def test_the_kitty_comes_before_the_exchange():
    deal = won_with(shuffled_deal(presets.KITTY.derive(special_bids=ALONE)), "best H")
    assert steps(deal) == [("trump", 0)] + [("discard", 0)] * 5 + [("give", 2)]


def test_in_a_blind_exchange_neither_sees_the_others_cards_before_choosing():
    deal = best("blind", WITH_PARTNER).apply("discard KS")
    assert deal.check("give KS").code == "card_not_held"
    hands = deal.apply("give QD").hands
    assert (texts(hands[0])[-1], texts(hands[2])[-1]) == ("QD", "KS")


def test_a_maker_who_receives_first_may_discard_a_card_just_received():
    deal = after(best("receive_first", WITH_PARTNER), "give QD", "discard QD")
    assert (deal.phase, deal.hands) == ("play", deal.dealt)


def test_a_partner_who_is_given_first_may_give_the_card_back():
    deal = after(best("give_first", ALONE), "discard KS", "give KS")
    assert (deal.phase, deal.hands) == ("play", deal.dealt)


@pytest.mark.parametrize(
    ("order", "moves"),
    [("blind", ("discard KS", "give QD")), ("receive_first", ("give QD", "discard KS"))],
)
def test_a_partner_who_sits_out_never_gets_the_discards(order, moves):
    deal = after(best(order, ALONE), *moves)
    assert (deal.face_down, len(deal.hands[2])) == ((Card.parse("KS"),), 7)


def test_partners_give_in_turn_from_the_makers_left():
    variant = Variant(players=6, hand_size=8, special_bids=ALONE)
    deal = shuffled_deal(variant, dealer=2).apply("best H")
    assert steps(deal) == [("discard", 3), ("discard", 3), ("give", 5), ("give", 1)]
    assert deal.sitting_out == (1, 5)


def test_the_partner_sits_out_only_when_the_bid_is_alone():
    assert won_with(shuffled_deal(presets.HOOSIER), "moon H").sitting_out == ()
    over = played_on(won_with(shuffled_deal(presets.HOOSIER), "alone H"))
    assert {len(trick.cards) for trick in over.tricks} == {3}
    assert over.hands[2] == over.dealt[2]


def test_alone_means_nothing_without_partners():
    assert won_with(shuffled_deal(presets.KITTY_3), "moon H").sitting_out == ()


def test_the_maker_leads_unless_the_dealers_left_does():
    assert ontario("p", "p", "4H", "p").to_act == 2
    assert ontario("p", "p", "4H", "p", first_lead="dealer_left").to_act == 0


def test_the_first_lead_passes_over_a_seat_that_sits_out():
    assert ontario("p", "p", "moon H", first_lead="dealer_left").to_act == 1


def test_the_winner_leads_next():
    deal = ontario(*FOUR_HEARTS, "play JD", "play QH", "play JH", "play KH")
    assert (deal.to_act, deal.tricks_won, deal.trick.cards, deal.points) == (2, (1, 0), (), None)


def test_every_trick_is_played_even_after_the_contract_is_decided():
    assert len(played_on(ontario("1H", "p", "p", "p")).tricks) == 8


def test_legal_cards_come_once_each_in_the_order_of_a_new_deck():
    cards = [str(action.card) for action in ontario(*FOUR_HEARTS).legal_actions()]
    assert cards == ["QC", "JD", "JH", "KH", "AH", "KS", "AS"]


def test_hands_keep_the_order_dealt():
    deal = ontario(*FOUR_HEARTS, "play AH")
    assert deal.dealt == tuple(map(parse_cards, HANDS))
    assert deal.hands[0] == parse_cards("JD JH KH AS KS QC QC")


@pytest.mark.parametrize(
    ("moves", "action", "who", "code"),
    [
        ((), "pass", {"seat": 2}, "out_of_turn"),
        ((), "pass", {"seat": None}, "out_of_turn"),
        ((), "pass", {"seat": 4}, "no_such_seat"),
        ((), "pass", {"seat": False}, "no_such_seat"),
        ((), "pass", {"seat": "0"}, "no_such_seat"),
        ((), "bid lots", {}, "unreadable"),
        ((), None, {}, "unreadable"),
        ((), Card.parse("JD"), {}, "unreadable"),
        ((), "play JD", {}, "wrong_phase"),
        ((), "deal", {}, "wrong_phase"),
        (("p", "p", "p", "p"), "pass", {}, "wrong_phase"),
        (FOUR_HEARTS, "pass", {}, "wrong_phase"),
        (FOUR_HEARTS, "play AC", {}, "card_not_held"),
        (FOUR_HEARTS, "play 2C", {}, "card_not_held"),
        (FOUR_HEARTS, "play AC", {"seat": 1}, "out_of_turn"),
        ((*FOUR_HEARTS, "play JD"), "play AD", {}, "must_follow_suit"),
        (("alone 2 H", "p", "p", "p", "discard KS"), "discard KS", {}, "card_not_held"),
    ],
)
def test_a_refused_action_changes_nothing(moves, action, who, code):
    deal = ontario(*moves)
    error = refusal(deal.apply, action, **who)
    assert isinstance(error, IllegalAction)
    assert error.problems == (deal.check(action, **who),)
    assert codes(error) == [code]
    assert deal == ontario(*moves)


def test_impossible_cards_make_no_deal():
    error = refusal(Deal, "ontario", [HANDS[0]] * 4, dealer=0)
    assert isinstance(error, InvalidDeal)
    assert set(codes(error)) == {"too_many_copies"}


def test_a_deal_is_immutable():
    with pytest.raises(AttributeError):
        ontario().hands = ()


def test_a_deal_pickles_at_every_moment_and_plays_on():
    rules = presets.KITTY.derive(special_bids=WITH_PARTNER)
    start = won_with(shuffled_deal(rules), "best H")
    for deal in (shuffled_deal(rules), *states(start)):
        twin = pickle.loads(pickle.dumps(deal))
        assert (twin, hash(twin), twin.hands) == (deal, hash(deal), deal.hands)
        assert played_on(twin) == played_on(deal)


@pytest.mark.parametrize("kind", [Discard, Give, Play])
def test_actions_of_a_kind_with_the_same_card_are_equal_however_they_were_made(kind):
    action = kind("jack of spades")
    assert action == kind(card=Card("J", "S")) == pickle.loads(pickle.dumps(action))
    assert action == copy.deepcopy(action) == attrs.evolve(kind("AS"), card="JS")
    assert [other("JS") == action for other in (Discard, Give, Play)].count(True) == 1


@given(strategies.variants(), st.data())
def test_a_deal_accepts_just_the_cards_that_validate(variant, data):
    hands, kitty = Deck(variant).shuffled(seed=data.draw(st.integers())).deal(dealer=0)
    piles = [list(pile) for pile in (*hands, kitty)]
    places = [(pile, place) for pile in piles for place in range(len(pile))]
    # Many copies of one card, since eight would pass for the next card in a packed hand.
    card = data.draw(st.sampled_from(EVERY_CARD))
    for pile, place in data.draw(st.permutations(places))[: data.draw(st.integers(0, 9))]:
        pile[place] = card
    *hands, kitty = map(tuple, piles)
    if report := validate_deal(variant, hands, kitty):
        assert Deal(variant, tuple(hands), kitty, dealer=0).dealt == tuple(hands)
    else:
        assert refusal(Deal, variant, tuple(hands), kitty, dealer=0).problems == report.problems
