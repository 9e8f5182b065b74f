"""What a seat can work out, held against every way that the hidden cards could lie."""

import json
import random
from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given

from bideuchre import Deal, Deck, Variant, View, every_action, parse_action
from bideuchre.testing import strategies
from tests.table import codes, ontario, refusal, texts


def takes_all(deal, seat):
    """Whether the seat wins every trick to come, though all the others try to stop it."""
    if deal.is_over:
        return True

    def holds(action):
        later = deal.apply(action)
        is_lost = len(later.tricks) > len(deal.tricks) and later.tricks[-1].winner != seat
        return not is_lost and takes_all(later, seat)

    return (any if deal.to_act == seat else all)(map(holds, deal.legal_actions()))


def exchange(order, alone):
    bid = {"name": "Best", "points": 9, "exchange": 1, "alone": alone}
    return {"special_bids": [bid], "exchange_order": order, "ranks": "J A", "hand_size": 3}


@pytest.mark.parametrize(
    "changes",
    [
        {"players": 2, "ranks": "J K A", "copies": 1, "hand_size": 4, "kitty_size": 2},
        {"players": 3, "teams": 3, "ranks": "J A", "hand_size": 4, "kitty_size": 1},
        {
            "ranks": "J K A",
            "copies": 1,
            "hand_size": 3,
            "jokers": 1,
            "allow_high": False,
            "allow_low": False,
        },
        *(
            exchange(order, alone)
            for order in ("blind", "receive_first", "give_first")
            for alone in (True, False)
        ),
        exchange("with_kitty", True) | {"kitty_size": 2},
    ],
    ids=range(10),
)
def test_a_claim_is_never_wrong(changes):
    variant, rng, claims = Variant(**{"special_bids": []} | changes), random.Random(1), 0
    for seed in range(400):
        deal = Deal(variant, *Deck(variant).shuffled(seed=seed).deal(dealer=0), dealer=0)
        deal = deal.apply(rng.choice(deal.legal_actions()[-4:]))
        while not deal.is_over:
            view = deal.view(deal.to_act)
            if view.can_claim:
                claims += len(view.hand) > 1
                assert takes_all(deal, view.seat)
            deal = deal.apply(rng.choice(deal.legal_actions()))
    assert claims >= 3


def test_a_claim_holds_for_every_lie_of_the_cards_and_none_that_is_plain_is_missed():
    variant = Variant(
        players=2, ranks="J A", copies=1, hand_size=3, special_bids=[], allow_low=False
    )
    verdicts = {}
    for order in permutations(variant.cards, 6):
        if all(list(half) == sorted(half, key=str) for half in (order[:3], order[3:])):
            deal = Deal(variant, (order[:3], order[3:]), dealer=1).apply("3 hearts")
            verdicts.setdefault(deal.view(0), []).append(takes_all(deal, 0))
    assert {view: view.can_claim for view in verdicts} == {v: all(ok) for v, ok in verdicts.items()}
    assert 0 < sum(view.can_claim for view in verdicts) < len(verdicts)


def test_a_card_given_to_the_maker_is_not_unseen_but_still_spoils_a_claim():
    variant = Variant(
        **exchange("blind", False) | {"hand_size": 2, "copies": 1}, first_lead="dealer_left"
    )
    deal = Deal(variant, ("JH AH", "JS AS", "AC AD", "JC JD"), dealer=3)
    for action in ("p", "p", "best high", "discard AC", "give AH"):
        deal = deal.apply(action)
    view = deal.view(0)
    assert (texts(view.hand), "AH" in texts(view.unseen)) == (["JH", "AC"], False)
    assert not view.can_claim


def test_unseen_is_the_deck_less_the_hand_the_play_and_ones_own_discards():
    deal = ontario("alone 1 H", "p", "p", "p")
    assert [deal.view(seat).cards_to_move for seat in (0, 1, None)] == [1, 0, 0]
    deal = deal.apply("discard QC").apply("give JH").apply("play JH")
    assert [len(deal.view(seat).unseen) for seat in (0, 1, 2, None)] == [23, 23, 24, 31]
    assert Counter(texts(deal.view(0).unseen))["QC"] == 0


@given(strategies.games(strategies.variants(jokers=True, draws=True), rulings=True))
def test_a_view_and_its_actions_come_back_from_json(game):
    for seat in (None, game.to_act or 0):
        view = game.view(seat)
        assert View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    for action in every_action(game.variant)[::7]:
        sent = action.to_dict()
        forms = (sent, {"text": sent["text"]}, sent | {"text": None})
        assert {parse_action(game.variant, form) for form in forms} == {action}


@pytest.mark.parametrize("key", ["variant", "hand", "seat", "calls", "trick", "scores", "phase"])
def test_a_spoilt_view_is_refused_with_its_key(key):
    data = ontario("5H", "p", "p", "p").view(0).to_dict()
    for spoilt in (data | {key: 99}, {k: v for k, v in data.items() if k != key}):
        assert [problem.field for problem in refusal(View.from_dict, spoilt).problems] == [key]


@pytest.mark.parametrize(
    "sent",
    [
        {},
        {"type": "bid"},
        {"type": "play"},
        {"type": "pass", "text": "bid 5 hearts"},
        {"text": "5H", "type": "bid", "tricks": 6, "trump": "H"},
    ],
)
def test_an_action_dict_that_is_unclear_is_refused(sent):
    assert codes(refusal(ontario().apply, sent)) == ["unreadable"]
