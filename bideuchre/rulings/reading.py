"""Checking the parts of a ruling that a caller gave, or that was stored."""

from typing import assert_never

from attrs import evolve

from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import quote
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import seat_problem
from bideuchre.moves.stored import StoredDict
from bideuchre.problems import Code, IllegalAction, unreadable
from bideuchre.rulings.early_ends import settling_objection
from bideuchre.rulings.kinds import (
    KINDS_OF_RULING,
    Adjustment,
    AnyRuling,
    CaughtRenege,
    Claim,
    Concession,
    Misdeal,
    Resignation,
    Settlement,
    ruling_of,
)
from bideuchre.scoring.scorer import one_for_each_team
from bideuchre.variant.variant import Variant


def checked_ruling(variant: Variant, ruling: AnyRuling) -> AnyRuling:
    """The ruling with the seat or the numbers that a caller gave, checked and made plain integers.

    Raises IllegalAction.
    """
    match ruling:
        case Claim(seat) | Concession(seat) | CaughtRenege(seat) | Resignation(seat):
            if problem := seat_problem(variant, seat):
                raise IllegalAction(problem)
            return evolve(ruling, seat=int(seat))
        case Settlement(given):
            agreed = as_sequence(given) or given  # An iterator can be read only once.
            if objection := settling_objection(variant, agreed, (), ()):
                raise IllegalAction(objection.to_problem())
            return evolve(ruling, tricks_won=one_for_each_team(variant, agreed) or ())
        case Adjustment(given):
            if (points := one_for_each_team(variant, given)) is None:
                parts = {"teams": variant.teams, "given": quote(given)}
                raise IllegalAction(refusal("points_not_by_team", (), **parts))
            return evolve(ruling, points=points)
        case Misdeal():
            return ruling
        case _:
            assert_never(ruling)


def read_ruling(variant: Variant, stored: StoredDict) -> AnyRuling:
    """The ruling that `Ruling.to_dict` wrote. Raises BidEuchreError."""
    if (kind := stored.typed("type", str)) not in KINDS_OF_RULING:
        raise unreadable(f"There is no ruling called {quote(kind)}.", "rulings")
    ruling = checked_ruling(variant, ruling_of(kind, stored, stored.typed("ply", int)))
    stored.check_results(Code.UNREADABLE, **ruling.to_dict())
    return ruling
