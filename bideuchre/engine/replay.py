"""Replaying deals onto a game, through all the usual checks.

Undo, saved games, records and the test kit all rebuild a game from the logs here.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from bideuchre.cards.card import CardsLike
from bideuchre.engine.deal import Deal
from bideuchre.moves.actions import ActionLike
from bideuchre.rulings.kinds import AnyRuling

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
    actions: Sequence[ActionLike] = ()
    rulings: Sequence[AnyRuling] = ()


def log_of(deal: Deal | None, rulings: Iterable[AnyRuling] = ()) -> DealLog:
    if deal is None:
        return DealLog(None, (), list(rulings))
    return DealLog((deal.dealt, deal.kitty), [action for _, action in deal.history], list(rulings))


def logs_of(game: Game) -> list[DealLog]:
    """The whole game so far. The first log has no cards, and holds any rulings before the deal."""
    logs, rulings, ply = [], deque(cast("tuple[AnyRuling, ...]", game.rulings)), 0
    for deal in (None, *game.deals):
        cards, actions, _ = log_of(deal)
        ply += 1 + len(actions) if deal else 0
        logs.append(DealLog(cards, actions, due := take_rulings_after(ply, rulings)))
        ply += len(due)
    return logs


def take_rulings_after(ply: int, rulings: deque[AnyRuling]) -> list[AnyRuling]:
    """Remove and return the rulings that come straight after this ply, with no action between."""
    due: list[AnyRuling] = []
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
            yield (game := replay(game, DealLog(None, (), [ruling])))


def replay(game: Game, *logs: DealLog) -> Game:
    """The game after everything in the logs."""
    for log in logs:
        game = game._after_log(log)  # noqa: SLF001
    return game
