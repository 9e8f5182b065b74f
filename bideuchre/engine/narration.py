"""A game told as events, as one seat saw it."""

from collections.abc import Iterable, Iterator
from itertools import chain

from bideuchre.cards.trump import sort_cards
from bideuchre.engine import events, sight
from bideuchre.engine.deal import Deal
from bideuchre.engine.plan import Chosen, PickedUp, Taken
from bideuchre.rules.actions import NameTrump
from bideuchre.rules.score_sheet import ScoreSheet


def events_since(
    latest_first: Iterable[Deal],
    sheet: ScoreSheet,
    viewer: int | None,
    number: int,
    ply: int,
    since: int,
) -> tuple[events.Event, ...]:
    """Works back from the latest deal, which has this number and ply, only as far as it must."""
    by_deal: list[list[events.Event]] = []
    if sheet.winning_team is not None:
        by_deal.append([events.GameWon(ply=ply, team=sheet.winning_team)])
    rows = reversed(sheet._rows)
    for deal in latest_first:
        if ply <= since:
            break
        start = ply - deal._ply
        by_deal.append(list(_narrate(deal, viewer, number, start)))
        if score := deal.score:
            by_deal[-1].append(events.DealScored(ply=ply, score=score, scores=next(rows).scores))
        ply, number = start - 1, number - 1
    return tuple(event for event in chain(*reversed(by_deal)) if event.ply > since)


def _narrate(deal: Deal, viewer: int | None, number: int, ply: int) -> Iterator[events.Event]:
    """From the dealing, which has this ply, to the last card."""
    hand, auction = () if viewer is None else sort_cards(deal.dealt[viewer]), deal.auction
    yield events.DealStarted(ply=ply, deal_number=number, dealer=deal.dealer, hand=hand)
    for seat, call in auction.history:
        ply += 1
        yield events.Called(ply=ply, seat=seat, action=call)
    if contract := auction.contract:
        yield events.AuctionWon(ply=ply, contract=contract, sitting_out=deal.sitting_out)
    elif auction.is_over:
        yield events.ThrownIn(ply=ply)
    for taken in deal._steps_taken():
        ply += isinstance(taken, Chosen)
        yield _as_seen(taken, viewer, ply)
    for trick_number, trick in enumerate(deal._tricks_from(0), start=1):
        for seat, card in trick.plays:
            ply += 1
            yield events.CardPlayed(ply=ply, seat=seat, card=card)
        if trick.winner is not None:
            yield events.TrickWon(ply=ply, seat=trick.winner, trick_number=trick_number)


def _as_seen(taken: Taken, viewer: int | None, ply: int) -> events.Event:
    seat, cards = taken.step.seat, sight.cards_seen(taken, viewer)
    if isinstance(taken, PickedUp):
        kind = events.KittyTaken if taken.step.is_kitty else events.DiscardsTaken
        return kind(ply=ply, seat=seat, count=taken.step.size, cards=cards or None)
    if isinstance(taken.action, NameTrump):
        return events.TrumpNamed(ply=ply, seat=seat, trump=taken.action.trump)
    card = cards[0] if cards else None
    if taken.step.to is None:
        return events.CardDiscarded(ply=ply, seat=seat, card=card)
    return events.CardGiven(ply=ply, seat=seat, to=taken.step.to, card=card)
