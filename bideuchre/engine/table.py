"""When the table may make each ruling, and what it does to the deal and the score sheet."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from bideuchre.basics.problems import IllegalAction
from bideuchre.basics.values import in_order
from bideuchre.basics.words import quote
from bideuchre.engine.deal import Deal, EarlyEnd, ended_early
from bideuchre.engine.knowledge import claim_objection
from bideuchre.engine.ruling import Ruling
from bideuchre.rules.actions import Phase
from bideuchre.rules.early_ends import conceding_objection, settling_objection, with_the_rest_to
from bideuchre.rules.refusals import Objection, refusal
from bideuchre.rules.score_sheet import ScoreSheet
from bideuchre.rules.scoring import one_for_each_team
from bideuchre.rules.seats import seat_problem
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.game import Game

RULING_TYPES = ("claim", "concede", "settle", "renege", "misdeal", "adjust", "resign")


def read_ruling(variant: Variant, ply: int, kind: str, given: Any) -> Ruling:
    """A ruling from what the caller gave: a seat, or a number for each team."""
    if kind == "misdeal":
        return Ruling(ply=ply, type=kind)
    if kind == "settle":
        given = in_order(given) or given
        _refuse(settling_objection(variant, given, ()))
        return Ruling(ply=ply, type=kind, tricks_won=one_for_each_team(variant, given))
    if kind == "adjust":
        if (points := one_for_each_team(variant, given)) is None:
            _refuse(Objection("points_not_by_team", teams=variant.teams, given=quote(given)))
        return Ruling(ply=ply, type=kind, points=points)
    if problem := seat_problem(variant, given):
        raise IllegalAction(problem)
    return Ruling(ply=ply, type=kind, seat=int(given))


def after_ruling(
    ruling: Ruling, deal: Deal | None, sheet: ScoreSheet
) -> tuple[Deal | None, ScoreSheet]:
    """Raises IllegalAction."""
    if ruling.type == "adjust":
        _refuse(None if deal and deal.score else Objection("nothing_to_adjust"))
        return deal, sheet.adjust(ruling.points or ())
    in_progress = deal if deal and not deal.is_over else None
    if ruling.type == "resign":
        team = team_of(sheet.variant, ruling.seat or 0)
        return ended_early(in_progress, EarlyEnd()) if in_progress else deal, sheet.resign(team)
    if ruling.type == "misdeal":
        if not in_progress:
            raise IllegalAction(refusal("no_deal_in_progress"))
        return ended_early(in_progress, EarlyEnd()), sheet
    if not (deal and deal.contract and deal.phase is Phase.PLAY):
        raise IllegalAction(refusal("not_in_play"))
    end = _end_of_the_play(ruling, deal)
    return ended_early(deal, end), sheet.add(deal.contract, end.tricks_won or (), end.reneged_by)


def _end_of_the_play(ruling: Ruling, deal: Deal) -> EarlyEnd:
    variant, seat, taken = deal.variant, ruling.seat, deal.tricks_won
    if seat is None:
        _refuse(settling_objection(variant, ruling.tricks_won, taken))
        return EarlyEnd(ruling.tricks_won)
    team, refuse = team_of(variant, seat), partial(_refuse, names=deal.names, seat=seat)
    if ruling.type == "claim":
        refuse(claim_objection(deal.view(seat)))
        return EarlyEnd(with_the_rest_to(variant, team, taken))
    if ruling.type == "concede":
        refuse(conceding_objection(variant, seat, deal.sitting_out))
        return EarlyEnd(with_the_rest_to(variant, 1 - team, taken))
    refuse(Objection("sits_out") if seat in deal.sitting_out else None)
    return EarlyEnd(taken, reneged_by=seat)


def _refuse(
    objection: Objection | None, names: Sequence[str] = (), seat: int | None = None
) -> None:
    if objection:
        raise IllegalAction(objection.worded(names, seat=seat))


def repeat(game: Game, ruling: Ruling) -> Game:
    """The game after a ruling that was made before: in a save, a record or its own past."""
    if ruling.type == "misdeal":
        return game.misdeal()
    make = getattr(game, "rule_renege" if ruling.type == "renege" else ruling.type)
    later: Game = make(ruling.tricks_won or ruling.points or ruling.seat)
    return later
