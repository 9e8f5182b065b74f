"""Rules that see the table: asking the hook `legal_actions`, which is given a player's view.

The hook gets the view that a `Deal` gives to the seat to act, and so it can learn no secret. A
deal, a stored view and the referee all ask it from here, and all give it the same view.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from attrs import evolve

from bideuchre.moves.action_reading import as_action
from bideuchre.moves.actions import Action, CardAction
from bideuchre.moves.hooks import Question, first_to_forbid, forbidden_by, heard, some_of
from bideuchre.play.trick import trick_under
from bideuchre.problems import Problem
from bideuchre.scoring.outcome import Totals
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant, without_views

if TYPE_CHECKING:
    from bideuchre.engine.view import View

_Answers = list[tuple[HouseRule, tuple[Action, ...]]]


def allowed_actions(variant: Variant, view: View) -> tuple[Action, ...]:
    """Those of the view's legal actions that the variant's rules leave."""
    found = _answers(variant, view)
    return found[-1][1] if found else view.legal_actions


def table_objection(variant: Variant, view: View, action: Action) -> Problem | None:
    """Why a rule forbids one of the view's legal actions, if any does."""
    found = _answers(variant, view)
    if not (rule := first_to_forbid(action, found)):
        return None
    cards = tuple(each.card for each in found[-1][1] if isinstance(each, CardAction))
    chosen = action.card if isinstance(action, CardAction) else action
    problem = forbidden_by(rule, "legal_actions").to_problem(
        view.names, seat=view.seat, action=action, cards=cards, found=chosen
    )
    return evolve(problem, trick=len(view.tricks) + 1 if view.trick else None)


def _answers(variant: Variant, view: View) -> _Answers:
    found: _Answers = []
    view = view_under(without_views(variant), view)
    read = some_of(partial(as_action, variant), "actions")
    for rule in variant.house_rules.by_phase.get(view.phase, ()):
        view = evolve(view, legal_actions=found[-1][1]) if found else view
        question = Question(rule, "legal_actions", view.legal_actions, (view,), read)
        found.append((rule, heard(question)))
    return found


def view_under(variant: Variant, view: View) -> View:
    """The same view, under a variant that differs at most in the hook `legal_actions`."""
    if variant == view.variant:
        return view
    return evolve(
        view,
        variant=variant,
        trick=view.trick and trick_under(variant, view.trick),
        last_trick=view.last_trick and trick_under(variant, view.last_trick),
        tricks=tuple(trick_under(variant, trick) for trick in view.tricks),
    )


def totals_before(view: View) -> Totals:
    """Where the game stood before the deal on show."""
    if view.score is None:
        return Totals(view.scores, view.deals_played)
    gains = [view.score.points, *(ruling.points for ruling in view.rulings if ruling.points)]
    return totals_without(view.scores, view.deals_played, gains)


def totals_without(
    scores: Sequence[int], deals_played: int, gains: Sequence[Sequence[int]]
) -> Totals:
    """The totals before a scored deal, given those after it, and its points and adjustments."""
    before = (total - sum(gain[team] for gain in gains) for team, total in enumerate(scores))
    return Totals(tuple(before), deals_played - 1)


def deal_options(variant: Variant, totals: Totals | None = None) -> dict[str, Any]:
    """The keywords that give a `Deal` its totals, if a rule needs them.

    With no totals, it is the first deal of a game.
    """
    if not variant.house_rules.need_totals:
        return {}
    return (totals or Totals((0,) * variant.teams, 0))._asdict()
