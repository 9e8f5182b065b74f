"""A bot that can afford to lose no trick takes the sure way, if there is one."""

from itertools import combinations
from random import Random

from bideuchre import Deal, Variant, solver
from bideuchre.bots import HeuristicBot
from tests.table import after

ALONE = {"name": "Alone", "points": 12}
ONE_DECK = Variant(copies=1, hand_size=6, first_lead="dealer_left", special_bids=[ALONE])


def test_it_ruffs_too_high_to_be_overruffed():
    hands = ["AD KD 9C 10C JC QC", "JH JD AH KH 10H AS", "QH 9H KC AC 9S 10S", "QD 10D 9D JS QS KS"]
    deal = after(Deal(ONE_DECK, hands, dealer=3), "pass", "Alone hearts")
    while deal.phase == "auction":
        deal = deal.apply("pass")
    deal = deal.apply("play AD")
    assert str(HeuristicBot().choose(deal.view(1))) == "play KH"
    while not deal.is_over:
        deal = deal.apply(HeuristicBot().choose(deal.view(deal.to_act)))
    assert deal.tricks_won == (0, 6)


SMALL = Variant(
    ranks="J K A", copies=1, hand_size=3, first_lead="dealer_left", special_bids=[ALONE]
)


def sure_cards(hand, lead, unseen):
    """The cards with which seat 1 takes every trick, on every lie of the cards."""
    sure = set(hand)
    for first in combinations(unseen, 2):
        for third in combinations([card for card in unseen if card not in first], 3):
            where = {"trump": "H", "maker": 1, "leader": 0, "trick": [lead], "sitting_out": [3]}
            position = solver.Position(SMALL, [first, hand, third, ()], **where)
            sure &= {card for card, n in solver.tricks_by_card(position).items() if n == 3}
            if not sure:
                return sure
    return sure


def test_it_finds_a_sure_card_whenever_trying_every_lie_finds_one():
    chance, found = Random(0), 0
    trumps = [card for card in SMALL.cards if str(card) in ("JH", "JD", "AH", "KH")]
    while found < 8:
        mine = chance.sample(trumps, 2)
        cards = chance.sample([card for card in SMALL.cards if card not in mine], 10)
        hands = [cards[:3], [*mine, cards[3]], cards[4:7], cards[7:]]
        deal = after(Deal(SMALL, hands, dealer=3), "pass", "Alone hearts")
        while deal.phase == "auction":
            deal = deal.apply("pass")
        deal = deal.apply(f"play {cards[0]}")
        sure = sure_cards(hands[1], cards[0], [*cards[1:3], *cards[4:]])
        if 0 < len(sure) < len(deal.legal_actions()):
            found += 1
            assert HeuristicBot().choose(deal.view(1)).card in sure
