"""A deal told as events, as one seat saw it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from typing import TYPE_CHECKING

from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.trump import sort_cards
from bideuchre.engine import events, sight
from bideuchre.engine.deal import Deal
from bideuchre.engine.preparation import Done, Move, Preparation
from bideuchre.engine.ruling import Ruling
from bideuchre.rules.actions import Action, NameTrump
from bideuchre.rules.before_play import Step
from bideuchre.rules.contract import Contract
from bideuchre.rules.seats import seats_of

if TYPE_CHECKING:
    from bideuchre.engine.game import Game


def narrate(deal: Deal, viewer: int | None, number: int, ply: int) -> Iterator[events.Event]:
    """From the dealing, which has this ply, to the last card."""
    hand, auction = () if viewer is None else sort_cards(deal.dealt[viewer]), deal.auction
    yield events.DealStarted(ply=ply, deal_number=number, dealer=deal.dealer, hand=hand)
    for seat, call in auction.history:
        ply += 1
        yield events.Called(ply=ply, seat=seat, action=call)
    if contract := auction.contract:
        yield events.AuctionWon(ply=ply, contract=contract, sitting_out=deal.sitting_out)
        for step, action, cards in _steps_done(deal, contract):
            ply += action is not None
            yield _as_seen(step, action, sight.cards_seen(step, cards, viewer), ply)
    elif auction.is_over:
        yield events.ThrownIn(ply=ply)
    for trick_number, trick in enumerate(filter(None, (*deal.tricks, deal.trick)), start=1):
        for seat, card in trick.plays:
            ply += 1
            yield events.CardPlayed(ply=ply, seat=seat, card=card)
        if trick.winner is not None:
            yield events.TrickWon(ply=ply, seat=trick.winner, trick_number=trick_number)


def closing_events(game: Game, ruling: Ruling | None) -> Iterator[events.Event]:
    """What came of the game's last ply, which was this ruling or else an action."""
    ply, score = game.ply, game.deal.score if game.deal else None
    if ruling:
        yield _as_event(ruling, game)
    if score and not (ruling and ruling.type in ("adjust", "resign")):
        yield events.DealScored(ply=ply, score=score, scores=game.scores)
    if (team := game.winning_team) is not None:
        yield events.GameWon(ply=ply, team=team, seats=seats_of(game.variant, team))
    elif game.is_over:
        yield events.GameDrawn(ply=ply)


def _as_event(ruling: Ruling, game: Game) -> events.Event:
    ply = ruling.ply
    if ruling.seat is not None:
        return _BY_A_SEAT[ruling.type](ply=ply, seat=ruling.seat)
    if ruling.tricks_won:
        return events.Settled(ply=ply, tricks_won=ruling.tricks_won)
    if ruling.points:
        return events.Adjusted(
            ply=ply, points=ruling.points, scores=game.scores, is_over=game.is_over
        )
    return events.Misdealt(ply=ply)


_BY_A_SEAT: dict[str, Callable[..., events.Event]] = {
    "claim": events.Claimed,
    "concede": events.Conceded,
    "renege": events.RenegeRuled,
    "resign": events.Resigned,
}


def _steps_done(deal: Deal, contract: Contract) -> tuple[Done, ...]:
    hands = list(map(packed.pack, deal.dealt))
    start = Preparation.begin(deal.variant, contract, hands, deal.kitty)
    moves = (action for _, action in deal.history if isinstance(action, Move))
    return reduce(Preparation.after, moves, start).done


def _as_seen(step: Step, action: Action | None, cards: tuple[Card, ...], ply: int) -> events.Event:
    seat = step.seat
    if step.picks_up:
        kind = events.DiscardsTaken if step.in_exchange else events.KittyTaken
        return kind(ply=ply, seat=seat, count=step.picks_up, cards=cards or None)
    if isinstance(action, NameTrump):
        return events.TrumpNamed(ply=ply, seat=seat, trump=action.trump)
    card = cards[0] if cards else None
    if step.receiver is None:
        return events.CardDiscarded(ply=ply, seat=seat, card=card)
    return events.CardGiven(ply=ply, seat=seat, to=step.receiver, card=card)
