"""Who may see the cards that move before the play. Views and events both get that from here."""

from collections.abc import Iterable
from typing import Any

from bideuchre.cards.card import Card
from bideuchre.cards.trump import fanned
from bideuchre.engine.preparation import Done
from bideuchre.problems import IllegalAction
from bideuchre.rules.before_play import Step
from bideuchre.rules.seats import seat_problem
from bideuchre.variant.variant import Variant


def read_viewer(variant: Variant, seat: int | None) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < variant.players):
        return seat
    if problem := seat_problem(variant, seat):
        raise IllegalAction(problem)
    return int(seat)


def cards_seen(step: Step, cards: tuple[Card, ...], viewer: int | None) -> tuple[Card, ...]:
    """Cards are seen by the seat that parts with them and by the seat that gets them."""
    return fanned(cards, None) if seen_in(step, viewer) else ()


def seen_in(step: Step, viewer: int | None) -> str | None:
    """The field of the viewer's view that shows the cards of this step. None if they are hidden."""
    if viewer is None or viewer not in (step.giver, step.receiver):
        return None
    if viewer == step.giver:
        return "discarded" if step.receiver is None else "given"
    return "received" if step.in_exchange else "kitty"


def cards_seen_moving(steps: Iterable[Done], viewer: int | None) -> dict[str, Any]:
    """The fields of a view that say which cards came and went. Empty ones are left out."""
    seen: dict[str, tuple[Card, ...]] = {}
    for step, _, cards in steps:
        if field := seen_in(step, viewer):
            seen[field] = seen.get(field, ()) + cards_seen(step, cards, viewer)
    return seen
