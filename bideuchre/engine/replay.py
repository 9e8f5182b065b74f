"""Replaying deals onto a game, through all the usual checks.

Undo, saved games, records and the test kit all rebuild a game with the one loop here.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple, assert_never

from bideuchre.cards.card import CardsLike
from bideuchre.engine.deal import Deal
from bideuchre.rules.actions import ActionLike
from bideuchre.rules.rulings import (
    Adjustment,
    AnyRuling,
    CaughtRenege,
    Claim,
    Concession,
    Misdeal,
    Resignation,
    Ruling,
    Settlement,
    from_public,
)

if TYPE_CHECKING:
    from bideuchre.engine.game import Game


class DealLog(NamedTuple):
    """What happened from one dealing to the next, in order.

    Attributes:
        cards: The hands and the kitty. None if no cards were dealt, as when a team resigns before
            the first deal.
        actions: The calls and the cards.
        rulings: The rulings, which always come after the last action.
    """

    cards: tuple[Iterable[CardsLike], CardsLike | None] | None
    actions: Iterable[ActionLike] = ()
    rulings: Iterable[AnyRuling] = ()


def log_of(deal: Deal | None, rulings: Iterable[Ruling] = ()) -> DealLog:
    typed = [from_public(ruling) for ruling in rulings]
    if deal is None:
        return DealLog(None, (), typed)
    return DealLog((deal.dealt, deal.kitty), [action for _, action in deal.history], typed)


def logs_of(game: Game) -> list[DealLog]:
    """The whole game so far. The first log has no cards, and holds any rulings before the deal."""
    rulings, ply, logs = deque(game.rulings), 0, []
    for deal in (None, *game.deals):
        ply += 1 + len(deal.history) if deal else 0
        logs.append(log_of(deal, due := take_rulings_after(ply, rulings)))
        ply += len(due)
    return logs


def take_rulings_after(ply: int, rulings: deque[Ruling]) -> list[Ruling]:
    """Remove and return the rulings that come straight after this ply, with no action between."""
    due: list[Ruling] = []
    while rulings and rulings[0].ply == ply + len(due) + 1:
        due.append(rulings.popleft())
    return due


def replay_states(game: Game, *logs: DealLog) -> Iterator[Game]:
    """The game as it is, and then after each dealing, action and ruling of the logs."""
    yield game
    for cards, actions, rulings in logs:
        if cards is not None:
            yield (game := game.deal_cards(*cards))
        for action in actions:
            yield (game := game.apply(action))
        for ruling in rulings:
            yield (game := _make_ruling(game, ruling))


def replay(game: Game, *logs: DealLog) -> Game:
    """The game after everything in the logs."""
    return deque(replay_states(game, *logs), maxlen=1).pop()


def _make_ruling(game: Game, ruling: AnyRuling) -> Game:
    match ruling:
        case Claim(seat):
            return game.claim(seat)
        case Concession(seat):
            return game.concede(seat)
        case Settlement(tricks_won):
            return game.settle(tricks_won)
        case CaughtRenege(seat):
            return game.rule_renege(seat)
        case Misdeal():
            return game.misdeal()
        case Adjustment(points):
            return game.adjust(points)
        case Resignation(seat):
            return game.resign(seat)
        case _:
            assert_never(ruling)
