"""Test vectors: played deals with the legal actions at every turn, for testing another engine.

Random bidding nearly always ends in the highest special bid, which is then set. So the deals go
round a schedule. It aims at a number and at each special bid in turn, with the cards stacked for
the maker, stacked against, and then dealt fairly.
"""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import Any

from bideuchre.analysis.steering import Recipe, follow, script
from bideuchre.basics.values import to_json_data
from bideuchre.bidding.ladder import Rung, ladder_of
from bideuchre.cards.trump import Trump
from bideuchre.engine.deal import Deal
from bideuchre.engine.table_rules import deal_options
from bideuchre.variant.facts import most_calls
from bideuchre.variant.variant import Variant

_FAIRLY, _FOR_THE_MAKER, _AGAINST_THE_MAKER = range(3)


def vectors(variant: Variant, seed: str) -> Iterator[dict[str, Any]]:
    """An endless run of records as data, each of one deal."""
    chance = Random(seed)
    for goals, stacked in cycle(_schedule(variant)):
        recipe = Recipe(
            goal=chance.choice(goals),
            wait=chance.randrange(most_calls(variant) or variant.players),
            trump=chance.randrange(len(Trump)),
            stacked=stacked,
            seed=chance.randrange(1, 2**63),
        )
        dealer = chance.randrange(variant.players)
        planned = script(recipe, variant, dealer)
        deal = Deal(variant, *planned.cards, dealer=dealer, **deal_options(variant))
        states = list(follow(planned, deal))
        yield {"variant": variant.to_dict(), "deals": [_as_data(states)]}


def _schedule(variant: Variant) -> list[tuple[list[Rung | None], int]]:
    """For each deal of one round, the bids that it may aim at and how its cards are stacked."""
    rungs = ladder_of(variant).rungs
    numbers: list[Rung | None] = [rung for rung in rungs if not rung.special]
    specials: list[list[Rung | None]] = [[rung] for rung in rungs if rung.special]
    schedule: list[tuple[list[Rung | None], int]] = []
    for goals in filter(None, [numbers, *specials]):
        # Fair deals come most often, since stacked hands seldom have to discard or to overtrump.
        schedule += [(numbers or goals, _FAIRLY), (goals, _FOR_THE_MAKER)]
        schedule += [(goals, _FAIRLY), (goals, _AGAINST_THE_MAKER), (numbers or goals, _FAIRLY)]
    return [*schedule, ([None], _FAIRLY)]


def _as_data(states: list[Deal]) -> dict[str, Any]:
    deal = states[-1]
    actions = [
        {"seat": seat, "action": str(action), "legal": list(map(str, before.legal_actions()))}
        for before, (seat, action) in zip(states, deal.history, strict=False)
    ]
    return {
        "dealer": deal.dealer,
        "hands": to_json_data(deal.dealt),
        "kitty": to_json_data(deal.kitty),
        "actions": actions,
        "took": to_json_data(deal.tricks_won),
        "points": to_json_data(deal.points),
    }
