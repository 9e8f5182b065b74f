"""Who may see the cards that move before the play. Views and events both get that from here."""

from collections.abc import Iterable
from typing import Any

from bideuchre.bidding.steps import CardStep, Step
from bideuchre.cards.card import Card
from bideuchre.cards.trump import fanned
from bideuchre.engine.card_moves import Done
from bideuchre.moves.seats import seat_problem
from bideuchre.problems import IllegalAction
from bideuchre.variant.variant import Variant


def read_viewer(variant: Variant, seat: int | None) -> int | None:
    if seat is None or (type(seat) is int and 0 <= seat < variant.players):
        return seat
    if problem := seat_problem(variant, seat):
        raise IllegalAction(problem)
    return int(seat)


def cards_seen(step: Step, cards: tuple[Card, ...], viewer: int | None) -> tuple[Card, ...]:
    """Those of the step's cards that the viewer sees, sorted so that their order tells nothing."""
    return fanned(cards, None) if isinstance(step, CardStep) and step.pile_of(viewer) else ()


def cards_seen_moving(steps: Iterable[Done], viewer: int | None) -> dict[str, Any]:
    """The fields of a view that say which cards came and went. Empty ones are left out."""
    seen: dict[str, tuple[Card, ...]] = {}
    for step, _, cards in steps:
        if isinstance(step, CardStep) and (pile := step.pile_of(viewer)):
            seen[pile] = seen.get(pile, ()) + cards_seen(step, cards, viewer)
    return seen
