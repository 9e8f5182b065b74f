"""Who sees which cards move. Views and events both take their secrets from here alone."""

from collections.abc import Iterable
from typing import Any

from bideuchre.basics.problems import IllegalAction
from bideuchre.cards.card import Card
from bideuchre.cards.trump import sort_cards
from bideuchre.engine.plan import PickedUp, Taken
from bideuchre.rules.actions import NameTrump
from bideuchre.rules.seats import seat_problem
from bideuchre.variant.variant import Variant


def read_viewer(variant: Variant, seat: int | None) -> int | None:
    if seat is not None and (problem := seat_problem(variant, seat)):
        raise IllegalAction(problem)
    return None if seat is None else int(seat)


def cards_seen(taken: Taken, viewer: int | None) -> tuple[Card, ...]:
    """Cards are seen by the seat that moves them and by the seat that is given them."""
    if isinstance(taken, PickedUp):
        return sort_cards(taken.cards) if viewer == taken.step.seat else ()
    if isinstance(taken.action, NameTrump) or viewer is None:
        return ()
    return (taken.action.card,) if viewer in (taken.step.seat, taken.step.to) else ()


def cards_seen_moving(steps: Iterable[Taken], viewer: int | None) -> dict[str, Any]:
    """The fields of a view that say which cards came and went."""
    seen = dict.fromkeys(("kitty", "discarded", "given", "received"), tuple[Card, ...]())
    for taken in steps:
        if isinstance(taken, PickedUp):
            field = "kitty" if taken.step.is_kitty else "received"
        elif taken.step.to is None:
            field = "discarded"
        else:
            field = "given" if viewer == taken.step.seat else "received"
        seen[field] += cards_seen(taken, viewer)
    return seen
