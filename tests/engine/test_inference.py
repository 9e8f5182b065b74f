from collections import Counter

import pytest

from bideuchre import Card
from bideuchre.engine.inference import unseen_cards
from tests.table import ontario


@pytest.mark.parametrize(
    ("order", "exchange", "seat", "twin"),
    [
        ("give_first", ["discard AS", "give KC"], 0, None),
        ("give_first", ["discard KS", "give KS"], 0, "KS"),
        ("receive_first", ["give KC", "discard KC"], 2, "KC"),
    ],
)
def test_a_card_that_comes_back_leaves_its_twin_unseen(order, exchange, seat, twin):
    deal = ontario("alone 1 H", "p", "p", "p", *exchange, exchange_order=order)
    unseen = Counter(unseen_cards(deal.view(seat)))
    assert all(unseen[card] for card in deal.hands[1] + deal.hands[3])
    assert not twin or unseen[Card.parse(twin)] == 1
