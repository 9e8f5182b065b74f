"""A deal of each preset, in an app that has its own cards and its own loop.

It takes `Deck`, `Auction`, `Preparation`, `Trick` and `Scorer` from the library. The players choose
at random.
"""

import random
from dataclasses import dataclass
from enum import Enum

from bideuchre import Auction, Card, Contract, Deck, Preparation, Scorer, Trick, Variant, presets

Suit = Enum("Suit", "CLUBS DIAMONDS HEARTS SPADES")
Rank = Enum("Rank", "NINE TEN JACK QUEEN KING ACE")


@dataclass(frozen=True)
class MyCard:
    """The library accepts this wherever it takes a card, because it has a rank and a suit."""

    rank: Rank
    suit: Suit


# The library hands back its own cards, and this turns them into ours.
MINE = {Card.parse(card): card for card in (MyCard(rank, suit) for suit in Suit for rank in Rank)}


def play_deal(rules: Variant, rng: random.Random, dealer: int) -> None:
    cards = [MINE[card] for card in Deck(rules)]
    rng.shuffle(cards)
    dealt, kitty = Deck(rules, cards).deal(dealer=dealer)

    auction = Auction(rules, dealer=dealer)
    while not auction.is_over:
        auction = auction.apply(rng.choice(auction.legal_actions()[:7]))
    if auction.contract is None:
        print("Everyone passed.")
        return

    preparation = Preparation(rules, auction.contract, dealt, kitty)
    while not preparation.is_over:
        preparation = preparation.apply(rng.choice(preparation.legal_actions()))
    contract = preparation.contract
    print(f"Seat {contract.maker} plays {contract}.")

    hands = [[MINE[card] for card in hand] for hand in preparation.hands]
    # Where a house rule lets the defenders fold, there may be nothing to play.
    tricks_won = play(rules, rng, contract, hands, dealer) if preparation.needs_play else None
    print(Scorer(rules).score(contract, tricks_won).reason)


def play(
    rules: Variant, rng: random.Random, contract: Contract, hands: list[list[MyCard]], dealer: int
) -> list[int]:
    tricks_won = [0] * rules.teams
    trick = Trick.first(rules, contract, dealer=dealer, trump=contract.trump)
    for _ in range(rules.hand_size):
        while trick.to_act is not None:
            hand = hands[trick.to_act]
            card = rng.choice([card for card in hand if trick.is_legal(card, hand=hand)])
            trick = trick.play(card, hand=hand)
            hand.remove(card)
        assert trick.winner is not None
        print(*trick.cards, "goes to seat", trick.winner)
        tricks_won[rules.team_of(trick.winner)] += 1
        trick = trick.next()
    return tricks_won


if __name__ == "__main__":
    for rules in presets.ALL:
        print(f"\n{rules.name}")
        play_deal(rules, random.Random(1), dealer=0)
