"""The figures of simulations, a column for each."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from bideuchre.analysis.estimate import Estimate

if TYPE_CHECKING:
    from bideuchre.analysis.simulation import Simulation

CAUTION = "Brackets hold 95% confidence intervals. The figures show how bots play, not people."


def _shown(estimate: Estimate | None, form: str = ".0%") -> str:
    if estimate is None:
        return "-"
    low, high = (format(end, form).removesuffix("%") for end in (estimate.low, estimate.high))
    return f"{estimate.value:{form}} [{low}-{high}]"


def side_by_side(results: Sequence[Simulation]) -> Iterator[tuple[object, ...]]:
    yield ("", *(r.variant.name for r in results))
    yield ("Games (unfinished)", *(f"{r.games} ({r.unfinished})" for r in results))
    if any(r.drawn for r in results):
        yield ("Drawn", *(r.drawn for r in results))
    yield ("Deals to a game", *(_shown(r.deals_per_game, ".1f") for r in results))
    yield ("Thrown in", *(_shown(r.thrown_in, ".1%") for r in results))
    yield ("Contracts made", *(_shown(r.made) for r in results))
    yield ("First dealer wins", *(_shown(r.first_dealer_wins) for r in results))
    yield ("  with no edge", *(f"{1 / r.variant.teams:.0%}" for r in results))
    for team in range(max(r.variant.teams for r in results)):
        wins = (_shown(r.wins[team]) if team < len(r.wins) else "" for r in results)
        yield (f"Team {team + 1} wins", *wins)
    columns = [{bid.bid: bid for bid in result.bids} for result in results]
    called = dict.fromkeys(bid.bid for result in results for bid in result.bids if bid.contracts)
    for name in sorted(called, key=lambda bid: int(bid) if bid.isdecimal() else sys.maxsize):
        bids = [column.get(name) for column in columns]
        yield (f"Bid {name}: won", *(_shown(bid.won, ".1%") if bid else "" for bid in bids))
        yield ("  made", *(_shown(bid.made) if bid else "" for bid in bids))
