"""Who may see the cards that move before the play. Views and events both get that from here."""

from collections.abc import Iterable
from typing import Any

from bideuchre.cards.card import Card
from bideuchre.cards.trump import sort_cards
from bideuchre.engine.preparation import Done
from bideuchre.problems import IllegalAction
from bideuchre.rules.before_play import Step
from bideuchre.rules.seats import seat_problem
from bideuchre.variant.variant import Variant


def read_viewer(variant: Variant, seat: int | None) -> int | None:
    if seat is not None and (problem := seat_problem(variant, seat)):
        raise IllegalAction(problem)
    return None if seat is None else int(seat)


def cards_seen(step: Step, cards: tuple[Card, ...], viewer: int | None) -> tuple[Card, ...]:
    """Cards are seen by the seat that parts with them and by the seat that gets them."""
    sees = viewer is not None and viewer in (step.giver, step.receiver)
    return sort_cards(cards) if sees else ()


def cards_seen_moving(steps: Iterable[Done], viewer: int | None) -> dict[str, Any]:
    """The fields of a view that say which cards came and went."""
    seen = dict.fromkeys(("kitty", "discarded", "given", "received"), tuple[Card, ...]())
    for step, _, cards in steps:
        if viewer == step.giver:
            field = "discarded" if step.receiver is None else "given"
        else:
            field = "received" if step.in_exchange else "kitty"
        seen[field] += cards_seen(step, cards, viewer)
    return seen
