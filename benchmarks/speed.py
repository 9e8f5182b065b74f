"""Speed and memory. Each comparison is a ratio of CPU time, from short rounds taken in turn.

Usage: python benchmarks/speed.py [--long]
"""

import gc
import json
import platform
import random
import statistics
import time
import tracemalloc
from functools import partial
from itertools import count

import pyspiel
from common import IS_LONG

from bideuchre import (
    Deal,
    Deck,
    Game,
    HouseRule,
    Record,
    Variant,
    presets,
    simulate,
    validate_record,
)
from bideuchre.bots import HeuristicBot

ROUNDS, DEALS = 200 if IS_LONG else 30, 25
STANDARD, EUCHRE = presets.STANDARD, pyspiel.load_game("euchre")
ENDLESS = STANDARD.derive(target=10**9, outright_target=2 * 10**9)
DECK = Deck(STANDARD)
choice, seeds = random.Random(1).choice, count()


def our_deal():
    hands, kitty = DECK.shuffled(seed=next(seeds)).deal(dealer=0)
    return Deal(STANDARD, hands, kitty, dealer=0)


def our_play(deal):
    decisions = 0
    while not deal.is_over:
        deal = deal.apply(choice(deal.legal_actions()))
        decisions += 1
    return decisions


def their_deal():
    """The quickest way we found: its chances are all equal, so their odds need not be fetched."""
    state = EUCHRE.new_initial_state()
    while state.is_chance_node():
        state.apply_action(choice(state.legal_actions()))
    return state


def their_play(state):
    decisions = 0
    while not state.is_terminal():
        state.apply_action(choice(state.legal_actions()))
        decisions += 1
    return decisions


def their_usual_loop(_):
    """One loop that samples `chance_outcomes` to deal, as OpenSpiel's interface intends."""
    state, decisions = EUCHRE.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(choice(state.chance_outcomes())[0])
        else:
            state.apply_action(choice(state.legal_actions()))
            decisions += 1
    return decisions


def game_play(game):
    first, game = game.ply, game.apply("deal")
    while not game.deal.is_over:
        game = game.apply(choice(game.legal_actions()))
    return game.ply - first - 1


def replay(start_and_actions):
    state, actions = start_and_actions
    for action in actions:
        state = state.apply(action)
    return len(actions)


def rate(work, inputs):
    """Things done in a second of CPU time, where `work` says how many it did."""
    start = time.process_time()
    done = sum(map(work, inputs))
    return done / (time.process_time() - start)


def compare(label, first, second):
    rates = [(first(), second()) for _ in range(ROUNDS)]
    low, middle, high = statistics.quantiles(a / b for a, b in rates)
    one, other = (statistics.median(column) for column in zip(*rates, strict=True))
    print(f"{label}: {middle:.2f} (quartiles {low:.2f}, {high:.2f}; {one:,.0f} and {other:,.0f}/s)")


def whole(deal, play):
    return lambda: rate(lambda _: play(deal()), range(DEALS))


def once_each(play):
    return lambda deal: play(deal) > 0


def played(deals, choose):
    game = Game(ENDLESS, seed=1)
    while game.deal_number < deals or game.phase != "deal":
        game = game.apply(choose(game))
    return game


def at_random(game):
    return choice(game.legal_actions())


def kilobytes(make):
    gc.collect()
    tracemalloc.start()
    kept = make()
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    del kept
    return f"{size / 1024:,.0f} KB"


def meet_variants(number):
    for target in range(1000, 1000 + number):
        game = Game(Variant(target=target, outright_target=10**6)).apply("deal").apply("12H")
        while game.ply < 7:
            game = game.apply(HeuristicBot().choose(game.view(game.to_act)))


def request(saved):
    """What a web app does for one move: load, apply some text, send a view and save."""
    game = Game.from_json(saved)
    game = game.apply(str(game.legal_actions()[0]), seat=game.to_act)
    return bool(json.dumps(game.view(0).to_dict()) + game.to_json())


class Mercy(HouseRule):
    def winning_team(self, team, variant, standing, /):
        low, high = sorted(standing.scores)
        return standing.scores.index(high) if high - low >= 30 else team


def simulated(*rules):
    variant = presets.ONTARIO.derive(house_rules=rules)
    return lambda: rate(lambda seed: simulate(variant, games=1, seed=seed).deals, [next(seeds)])


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print("The games differ: OpenSpiel's euchre has 5 cards to a hand, and Standard has 12.")
    for unit, counting in (("Deals", once_each), ("Decisions", lambda play: play)):
        ours, usual = whole(our_deal, counting(our_play)), counting(their_usual_loop)
        compare(f"{unit} against its quickest loop", ours, whole(their_deal, counting(their_play)))
        compare(f"{unit} against its usual loop", ours, whole(lambda: None, usual))
    young, old = played(1, at_random), played(10_000, at_random)
    gc.freeze()
    games = [
        (Game(ENDLESS, dealer=deal.dealer).deal_cards(deal.dealt), [a for _, a in deal.history])
        for deal in old.deals[:DEALS]
    ]
    deals = [(game.deal, actions) for game, actions in games]
    compare(
        "Cost of Game.apply against Deal.apply",
        lambda: rate(replay, deals),
        lambda: rate(replay, games),
    )
    in_young, in_old = whole(lambda: young, game_play), whole(lambda: old, game_play)
    compare("Cost of a move in deal 10,001 against deal 2", in_young, in_old)

    bot_game = played(200, lambda game: HeuristicBot().choose(game.view(game.to_act)))
    midway = bot_game
    for _ in range(30):
        midway = midway.undo()
    print(f"A view: {1e6 / rate(lambda seat: bool(midway.view(seat)), [0, 1] * 2000):.0f} µs")
    views = [bot_game.at(ply).view(seat) for ply in range(200) for seat in range(4)]
    print(f"Its dict: {1e6 / rate(lambda view: bool(view.to_dict()), views):.0f} µs")
    refused = rate(lambda action: not midway.is_legal(action), ["bid 1 low"] * 10_000)
    print(f"is_legal for an illegal move: {1e6 / refused:.1f} µs")
    late = next(g for g in map(bot_game.at, count()) if g.deal_number >= 15 and g.phase == "play")
    requests = rate(request, [late.to_json()] * ROUNDS)
    print(f"A request in deal {late.deal_number}: {1e3 / requests:.1f} ms")
    for rule in ("shutout_costs_bid", "defenders_may_fold", Mercy(), "score_floor"):
        compare(f"Cost of simulate under {rule} against none", simulated(), simulated(rule))
    text = str(Record.from_game(bot_game))
    checked = rate(lambda text: len(validate_record(text).deals), [text] * 10)
    print(f"Records checked in full: {checked:,.0f} deals/s")
    print(f"A game after 20 deals: {kilobytes(lambda: played(20, at_random))}")
    for number in (300, 900) if IS_LONG else ():
        print(f"Kept after {number:,} variants: {kilobytes(partial(meet_variants, number))}")


if __name__ == "__main__":
    main()
