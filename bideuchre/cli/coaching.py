"""What the terminal table says to help its player: hints, and a look back at a deal."""

from collections.abc import Iterator

from bideuchre import Game, Phase, View, analyse, solver
from bideuchre.analysis.review import ASSUMES
from bideuchre.bots import SearchBot
from bideuchre.cli.analyse import UNCOMPILED, perfect_line

_HINTS = 3


def hints(view: View) -> Iterator[str]:
    best, *others = SearchBot().rank(view)[:_HINTS]
    if view.phase is Phase.DEAL:
        yield f"Hint: {best.action}."
        return
    yield f"Hint: {best.action}. Expect {best.points:+.1f} points on this deal, net of the others'."
    if others:
        yield f"Next best: {', '.join(f'{hint.action} ({hint.points:+.1f})' for hint in others)}."


def review(game: Game) -> Iterator[str]:
    """Only of a deal that is over, since the solver sees every hand."""
    deal = next((deal for deal in reversed(game.deals) if deal.score), None)
    if not (deal and deal.score):
        yield "No deal has been played out yet."
        return
    if not solver.COMPILED:
        yield from UNCOMPILED
    found, score = analyse(deal), deal.score
    yield f"The last deal: {score.contract}, by {deal.names[score.contract.maker]}"
    yield f"  {found.verdict} They took {score.tricks_won[score.makers]}."
    yield from (f"  {slip}" for slip in found.slips or ["No card cost a trick."])
    yield from perfect_line(deal.names, found)
    yield ASSUMES
