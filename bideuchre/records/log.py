"""Sorting an app's log of actions into the parts of a written deal: bids, discards, tricks."""

from contextlib import suppress
from functools import reduce
from typing import assert_never

from attrs import evolve

from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.ladder import ladder_of
from bideuchre.bidding.sequencer import after_the_auction
from bideuchre.moves.actions import (
    Action,
    Bid,
    Declare,
    Decline,
    Discard,
    Give,
    Move,
    NameTrump,
    Pass,
    Play,
    StartDeal,
)
from bideuchre.moves.seats import read_names
from bideuchre.problems import IllegalAction
from bideuchre.records.parsed import (
    Located,
    LogEntry,
    ParsedCall,
    ParsedDeal,
    ParsedDeclaration,
    ParsedTrick,
)
from bideuchre.variant.variant import Variant, without_views


def with_log(
    variant: Variant, deal: ParsedDeal, log: list[Located[LogEntry]], dealer: int | None
) -> ParsedDeal:
    """The deal with this log, and with each action filed by its kind. Nothing is judged here."""
    actions = [entry.action for entry, _ in log]
    contract, movers = _who_moved(variant, actions, dealer)
    deal = evolve(deal, log=log, bids=[], trump=None, discard=[], give=[], trick=[])
    deal.declared, deal.declined = [], []
    plays, seats, last = [], iter(movers), None
    for entry, line in log:
        action = entry.action
        seat = next(seats, entry.seat) if isinstance(action, Move) else None
        match action:
            case Pass() | Bid():
                deal.bids.append(Located(ParsedCall(None, action), line))
            case NameTrump():
                deal.trump = deal.trump or Located(action.trump, line)
            case Declare():
                deal.declared.append(Located(ParsedDeclaration(action.name, seat), line))
            case Decline():
                if seat is not None and isinstance(actions[-1], Decline):
                    deal.declined.append(Located(seat, line))
            case Discard() | Give():
                moves = deal.discard if isinstance(action, Discard) else deal.give
                # A run of discards, or of one partner's gifts, goes on one line.
                run = moves.pop() if last == (seat, action.phase) else Located((), line)
                moves.append(Located((*run.value, action.card), run.line))
            case Play():
                plays.append((action.card, line))
            case StartDeal():
                pass
            case _:
                assert_never(action)
        last = seat, action.phase
    contract = contract or _last_bid(variant, actions)
    size = variant.players - len(contract.sitting_out(variant) if contract else ())
    for start in range(0, len(plays), size):
        cards, lines = zip(*plays[start : start + size], strict=True)
        deal.trick.append(Located(ParsedTrick(None, cards, None, card_lines=lines), lines[0]))
    return deal


def _who_moved(
    variant: Variant, actions: list[Action], dealer: int | None
) -> tuple[Contract | None, list[int]]:
    """The contract as declared, and the seat of each move, as far as the log is legal."""
    won, seats = None, list[int]()
    if dealer is not None and any(isinstance(action, Move) for action in actions):
        calls = (action for action in actions if isinstance(action, Pass | Bid))
        with suppress(IllegalAction):
            auction = Auction(without_views(variant), dealer=dealer)
            won = reduce(Auction.apply, calls, auction).contract
    if won is None:
        return None, seats
    now, names = after_the_auction(variant, won), read_names(variant, None)
    for move in (action for action in actions if isinstance(action, Move)):
        if now.step is None or now.step.phase is not move.phase:
            break
        seats.append(now.step.seat)
        if now.objection(move, names):
            break
        now = now.after(move)
    return now.contract, seats


def _last_bid(variant: Variant, actions: list[Action]) -> Contract | None:
    """How many seats play under a bid does not depend on who made it, so any maker will do."""
    bids = [action for action in actions if isinstance(action, Bid)]
    rung = ladder_of(variant).rung_of(bids[-1]) if bids else None
    return Contract(maker=0, tricks=rung.tricks, special=rung.special) if rung else None
