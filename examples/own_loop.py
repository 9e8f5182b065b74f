"""A deal of Bid Euchre in an app that has its own cards and its own loop.

It takes only `Deck`, `Auction`, `Trick` and `Scorer` from the library. The players choose at
random.
"""

import random
from dataclasses import dataclass
from enum import Enum

from bideuchre import Auction, Card, Deck, Scorer, Trick, presets

RULES = presets.DOUBLE  # It has no kitty and no exchange, so no cards move before the play.
NAMES = ("North", "East", "South", "West")

Suit = Enum("Suit", "CLUBS DIAMONDS HEARTS SPADES")
Rank = Enum("Rank", "NINE TEN JACK QUEEN KING ACE")


@dataclass(frozen=True)
class MyCard:
    """The library accepts this wherever it takes a card, because it has a rank and a suit."""

    rank: Rank
    suit: Suit


def play_deal(rng: random.Random, dealer: int) -> None:
    cards = [MyCard(rank, suit) for suit in Suit for rank in Rank] * 2
    rng.shuffle(cards)
    # The deck checks our cards and deals them. It hands back the library's, so we map them to ours.
    mine = {Card.parse(card): card for card in cards}
    hands = [[mine[card] for card in hand] for hand in Deck(RULES, cards).deal(dealer=dealer).hands]

    auction = Auction(RULES, dealer=dealer, names=NAMES)
    while not auction.is_over:
        auction = auction.apply(rng.choice(auction.legal_actions()[:7]))
    if (contract := auction.contract) is None:
        print("Everyone passed.")
        return
    print(f"{NAMES[contract.maker]} bid {contract}.")

    tricks_won = [0] * RULES.teams
    trick = Trick.first(RULES, contract, dealer=dealer, names=NAMES)
    for _ in range(RULES.hand_size):
        while trick.to_act is not None:
            hand = hands[trick.to_act]
            card = rng.choice([card for card in hand if trick.is_legal(card, hand=hand)])
            trick = trick.play(card, hand=hand)
            hand.remove(card)
        assert trick.winner is not None
        print(*trick.cards, "goes to", NAMES[trick.winner])
        tricks_won[RULES.team_of(trick.winner)] += 1
        trick = trick.next()
    print(Scorer(RULES).score(contract, tricks_won).reason)


if __name__ == "__main__":
    play_deal(random.Random(1), dealer=3)
