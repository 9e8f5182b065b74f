"""What the terminal table says to help its player: hints, and a look back at a deal."""

from collections.abc import Iterator

from bideuchre import Game, View, analyse, solver
from bideuchre.bidding.terms import needs_play
from bideuchre.bots import SearchBot
from bideuchre.cli.analyse import UNCOMPILED

_HINTS = 3
_MOST_WORK = 30_000_000 if solver.COMPILED else 300_000  # Either takes a few seconds.


def hints(view: View) -> Iterator[str]:
    best, *others = SearchBot().rank(view)[:_HINTS]
    yield best.describe()
    yield from (other.describe(best) for other in others)


def review(game: Game) -> Iterator[str]:
    """Review the last finished deal. A deal in progress would give away the other hands."""
    deal = next((deal for deal in reversed(game.deals) if deal.score), None)
    if not (deal and deal.score):
        yield "No deal has been played out yet."
        return
    if not solver.COMPILED:
        yield from UNCOMPILED
    contract, taken = deal.score.contract, deal.tricks_won[deal.score.makers]
    took = f", whose side took {taken}" if needs_play(deal.variant, contract) else ""
    yield f"The last deal: {contract}, by {deal.names[contract.maker]}{took}."
    try:
        yield from str(analyse(deal, max_work=_MOST_WORK)).splitlines()
    except solver.TooMuchWork:
        yield "It would take too long to solve."
