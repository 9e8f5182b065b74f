"""Every rule that refuses a move is met for real, and said in French from its parts."""

import runpy
from pathlib import Path

from bideuchre import (
    Auction,
    Bid,
    BidEuchreError,
    Game,
    HouseRule,
    Preparation,
    Record,
    Trick,
    every_action,
    presets,
    solver,
)
from bideuchre.moves.refusals import REFUSALS
from tests.table import NAMES, after, states

FRENCH = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "french.py"))
CHAIN = [
    {"name": "A", "points": 9, "allow_no_trump": False},
    {"name": "B", "points": 18, "over_previous": True},
]
SMALL = presets.ONTARIO.derive(
    hand_size=4, special_bids=CHAIN, target=None, deal_limit=2, ties="stand"
)
TABLES = [
    SMALL.derive(min_bid=2, stuck_bid=1, all_pass="dealer_bids", min_no_trump_bid=3),
    SMALL.derive(jokers=1, allow_high=False, name_trump="after_auction", teams=4),
    SMALL.derive(trump_order="low_suit_high", dealer_may_match="any"),
]
ODD = ["?", "JS", "play", "trump x", "9 hearts", "2", "2 low", "2 high", "A high", Bid(special="C")]


class NoOvercalls(HouseRule):
    def legal_calls(self, calls, auction, /):
        return calls[:1] if auction.standing_bid else calls


def attempts():
    for variant in TABLES:
        actions = [*every_action(variant), *ODD]
        start = Game(variant, seed=1, dealer=3, names=NAMES)
        games = [*(game for seed in range(4) for game in states(start, seed, limit=45))]
        games += [after(start, "deal", *calls) for calls in ("ppp", "")]
        for game in games:
            yield from ((game.apply, action) for action in actions)
            yield from ((rule, 1) for rule in (game.claim, game.concede, game.adjust))
            yield from ((game.settle, tricks) for tricks in ((0, 4), (9,)))
            yield from ((lambda s, g=game: g.apply("p", seat=s), s) for s in (None, 0, 9))
            yield from ((game.adjust, (1, 0)), (Game.misdeal, game), (Game.reveal, game))
            if game.deal:
                yield from ((game.deal.apply, "p"), (game.deal.auction.apply, "p"))
    start = Game(TABLES[2], seed=1, dealer=3, names=NAMES)
    yield after(start, "deal", "A H", "B H").apply, "B S"
    yield after(start, "deal", "A H", "p", "p", "p").concede, 2
    yield after(start, "deal", "p", "p", "p", "p").deal.apply, "p"
    yield Game(TABLES[1], names=NAMES).resign(0).apply, "p"
    strict = Game(SMALL.derive(house_rules=["must_trump", NoOvercalls()]), dealer=3, names=NAMES)
    yield from ((after(strict, "deal", "2 H").apply, call) for call in ("1 S", "3 S"))
    playing = after(strict, "deal", "2 H", "p", "p", "p")
    yield from ((playing.claim, 0), (solver.best_tricks, playing.deal))
    trick = Trick(TABLES[1], trump="hearts", leader=0, names=NAMES).play("JH").play("JH")
    yield from ((trick.play, "JH"), (trick.play, "9H"), (trick.play("AH").play("AH").play, "KH"))
    yield Trick.next, trick
    yield Auction(SMALL.derive(house_rules=["must_hold_trump"]), dealer=3).apply, "p"
    folding = SMALL.derive(teams=4, house_rules=["defenders_may_fold"])
    asked = after(Game(folding, dealer=3, names=NAMES), "deal", "2 H", "p", "p", "p")
    yield asked.apply, "declare double"
    yield after(asked, "declare fold", "decline", "decline").settle, (0, 4, 0, 0)
    for who in ("", "Player 1"):
        record = Record.parse(f"Contract: Player 1 2\nDeclared: {who} stay", variant=folding)
        yield Record.to_game, record
    yield Preparation(playing.variant, playing.deal.contract, playing.deal.dealt).apply, "p"
    yield from ((lambda hand: trick.play("AS", hand=hand), h) for h in ("AS Joker", "AS JD"))


def test_every_refusal_is_met_and_has_a_french_sentence():
    said = {}
    for call, argument in attempts():
        try:
            call(argument)
        except BidEuchreError as error:
            (problem,) = error.problems
            said[problem.rule] = FRENCH["in_french"](problem, NAMES)
            assert said[problem.rule] != problem.message
    assert said.keys() == REFUSALS.keys() == FRENCH["PHRASES"].keys()
    assert said["only_over_previous"] == "B ne s'annonce que sur A."
