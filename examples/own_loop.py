"""A deal of each preset, in an app that has its own cards and its own loop.

It takes `Deck`, `Auction`, `Preparation`, `Trick` and `Scorer` from the library. As in a web app,
nothing but JSON text is kept between two moves. The players choose at random.
"""

import json
import random
from dataclasses import dataclass
from enum import Enum
from typing import Any

from bideuchre import (
    Action,
    Auction,
    Card,
    Contract,
    Deck,
    Play,
    Preparation,
    Scorer,
    Trick,
    Variant,
    presets,
)

Suit = Enum("Suit", "CLUBS DIAMONDS HEARTS SPADES")
Rank = Enum("Rank", "NINE TEN JACK QUEEN KING ACE")
State = dict[str, Any]


@dataclass(frozen=True)
class MyCard:
    """The library accepts this wherever it takes a card, because it has a rank and a suit."""

    rank: Rank
    suit: Suit


# The library hands back its own cards, and this turns them into ours.
MINE = {Card.parse(card): card for card in (MyCard(rank, suit) for suit in Suit for rank in Rank)}


def new_deal(rules: Variant, rng: random.Random, dealer: int) -> State:
    cards = [MINE[card] for card in Deck(rules)]
    rng.shuffle(cards)
    hands, kitty = Deck(rules, cards).deal(dealer=dealer)
    return {
        "dealer": dealer,
        "hands": [[str(card) for card in hand] for hand in hands],
        "kitty": [str(card) for card in kitty],
        "auction": Auction(rules, dealer=dealer).to_dict(),
    }


def choices(rules: Variant, state: State) -> tuple[int | None, tuple[Action, ...]]:
    """The seat to act, and what it may do."""
    if "trick" in state:
        trick = Trick.from_dict(rules, state["trick"])
        assert trick.to_act is not None
        return trick.to_act, tuple(map(Play, trick.legal_cards(state["hands"][trick.to_act])))
    if "preparation" in state:
        preparation = Preparation.from_dict(rules, state["preparation"])
        return preparation.to_act, preparation.legal_actions()
    auction = Auction.from_dict(rules, state["auction"])
    return auction.to_act, auction.legal_actions()


def move(rules: Variant, state: State, seat: int, action: str) -> None:
    """Apply what a client sent. An illegal action, or one out of turn, raises IllegalAction."""
    if "trick" in state:
        hand = state["hands"][seat]
        trick = Trick.from_dict(rules, state["trick"]).play(action, hand=hand, seat=seat)
        hand.remove(str(trick.cards[-1]))
        after_card(rules, state, trick)
    elif "preparation" in state:
        preparation = Preparation.from_dict(rules, state["preparation"]).apply(action, seat=seat)
        after_preparing(rules, state, preparation)
    else:
        auction = Auction.from_dict(rules, state["auction"]).apply(action, seat=seat)
        after_call(rules, state, auction)


def after_call(rules: Variant, state: State, auction: Auction) -> None:
    state["auction"] = auction.to_dict()
    if auction.contract:
        preparation = Preparation(rules, auction.contract, state["hands"], state["kitty"])
        after_preparing(rules, state, preparation)
    elif auction.is_over:
        state["result"] = "Everyone passed."


def after_preparing(rules: Variant, state: State, preparation: Preparation) -> None:
    state["preparation"] = preparation.to_dict()
    # Where a house rule lets the defenders fold, there may be nothing to play.
    if preparation.is_over and not preparation.needs_play:
        state["result"] = Scorer(rules).score(preparation.contract).reason
    elif preparation.is_over:
        state["contract"] = preparation.contract.to_dict()
        state["hands"] = [[str(card) for card in hand] for hand in preparation.hands]
        state["trick"] = Trick.first(rules, preparation.contract, dealer=state["dealer"]).to_dict()
        state["tricks_won"] = [0] * rules.teams


def after_card(rules: Variant, state: State, trick: Trick) -> None:
    if trick.winner is not None:
        state["tricks_won"][rules.team_of(trick.winner)] += 1
        trick = trick.next()
    state["trick"] = trick.to_dict()
    if sum(state["tricks_won"]) == rules.hand_size:
        contract = Contract.from_dict(rules, state["contract"])
        state["result"] = Scorer(rules).score(contract, state["tricks_won"]).reason


def play_deal(rules: Variant, rng: random.Random) -> str:
    stored = json.dumps(new_deal(rules, rng, dealer=0))
    while "result" not in (state := json.loads(stored)):
        seat, actions = choices(rules, state)
        assert seat is not None
        move(rules, state, seat, str(rng.choice(actions[:7])))
        stored = json.dumps(state)
    return str(state["result"])


if __name__ == "__main__":
    for rules in presets.ALL:
        print(f"{rules.name}: {play_deal(rules, random.Random(1))}")
