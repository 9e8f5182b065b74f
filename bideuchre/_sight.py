"""Who sees which cards move. Views and events both take their secrets from here alone."""

from collections.abc import Iterator, Sequence
from typing import Any

from bideuchre import events
from bideuchre._preparation import Chosen, PickedUp, Preparation
from bideuchre._seats import seat_problem
from bideuchre._steps import sitting_out
from bideuchre.actions import Give, NameTrump
from bideuchre.auction import Auction
from bideuchre.cards import Card, sort_cards
from bideuchre.problems import IllegalAction
from bideuchre.trick import Trick
from bideuchre.variant import Variant


def read_viewer(variant: Variant, seat: int | None) -> int | None:
    if seat is not None and (problem := seat_problem(variant, seat)):
        raise IllegalAction(problem)
    return seat


def events_after_dealing(
    auction: Auction,
    preparation: Preparation | None,
    tricks: Sequence[Trick],
    viewer: int | None,
    ply: int,
) -> Iterator[events.Event]:
    """From the first call to the last card. `ply` is that of the dealing."""
    for seat, call in auction.history:
        ply += 1
        yield events.Called(ply=ply, seat=seat, action=call)
    if contract := auction.contract:
        absent = sitting_out(auction.variant, contract)
        yield events.AuctionWon(ply=ply, contract=contract, sitting_out=absent)
    elif auction.is_over:
        yield events.ThrownIn(ply=ply)
    for move in preparation.done if preparation else ():
        ply += isinstance(move, Chosen)
        yield _as_seen(move, viewer, ply)
    for number, trick in enumerate(tricks, start=1):
        for seat, card in trick.plays:
            ply += 1
            yield events.CardPlayed(ply=ply, seat=seat, card=card)
        if trick.winner is not None:
            yield events.TrickWon(ply=ply, seat=trick.winner, trick_number=number)


def _as_seen(move: Chosen | PickedUp, viewer: int | None, ply: int) -> events.Event:
    seat = move.step.seat
    if isinstance(move, PickedUp):
        kind = events.KittyTaken if move.step.is_kitty else events.DiscardsTaken
        cards = sort_cards(move.cards) if viewer == seat else None
        return kind(ply=ply, seat=seat, count=len(move.cards), cards=cards)
    action, to = move.action, move.step.to
    if isinstance(action, NameTrump):
        return events.TrumpNamed(ply=ply, seat=seat, trump=action.trump)
    if isinstance(action, Give):
        assert to is not None
        card = action.card if viewer in (seat, to) else None
        return events.CardGiven(ply=ply, seat=seat, to=to, card=card)
    return events.CardDiscarded(ply=ply, seat=seat, card=action.card if viewer == seat else None)


def cards_seen_moving(preparation: Preparation | None, viewer: int | None) -> dict[str, Any]:
    """The fields of a view that say which cards came and went."""
    seen: dict[str, tuple[Card, ...]] = dict.fromkeys(
        ("kitty", "discarded", "given", "received"), ()
    )
    for move in preparation.done if preparation else ():
        match _as_seen(move, viewer, 0):
            case events.KittyTaken(cards=tuple(cards)):
                seen["kitty"] += cards
            case events.DiscardsTaken(cards=tuple(cards)):
                seen["received"] += cards
            case events.CardDiscarded(card=Card() as card):
                seen["discarded"] += (card,)
            case events.CardGiven(seat=giver, card=Card() as card):
                seen["given" if giver == viewer else "received"] += (card,)
    return seen
