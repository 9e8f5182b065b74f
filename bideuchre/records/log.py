"""Sorting an app's log of actions into the parts of a written deal: bids, discards, tricks."""

from typing import assert_never

from attrs import evolve

from bideuchre.records.parsed import Located, LogEntry, ParsedCall, ParsedDeal, ParsedTrick
from bideuchre.rules.actions import Bid, Discard, Give, NameTrump, Pass, Play, StartDeal
from bideuchre.rules.contract import Contract
from bideuchre.rules.ladder import ladder_of
from bideuchre.variant.variant import Variant


def with_log(variant: Variant, deal: ParsedDeal, log: list[Located[LogEntry]]) -> ParsedDeal:
    """The deal with this log, and with each action filed by its kind. Nothing is judged here."""
    deal = evolve(deal, log=log, bids=[], trump=None, discard=[], give=[], trick=[])
    plays = []
    for entry, line in log:
        match action := entry.action:
            case Pass() | Bid():
                deal.bids.append(Located(ParsedCall(None, action), line))
            case NameTrump():
                deal.trump = deal.trump or Located(action.trump, line)
            case Discard() | Give():
                moves = deal.discard if isinstance(action, Discard) else deal.give
                moves.append(Located((action.card,), line))
            case Play():
                plays.append((action.card, line))
            case StartDeal():
                pass
            case _:
                assert_never(action)
    size = _trick_size(variant, deal)
    for start in range(0, len(plays), size):
        cards, lines = zip(*plays[start : start + size], strict=True)
        deal.trick.append(Located(ParsedTrick(None, cards, None, card_lines=lines), lines[0]))
    return deal


def _trick_size(variant: Variant, deal: ParsedDeal) -> int:
    """How many seats play under the last bid. That does not depend on who made it."""
    bids = [call for (_, call), _ in deal.bids if isinstance(call, Bid)]
    rung = ladder_of(variant).rung_of(bids[-1]) if bids else None
    contract = Contract(maker=0, tricks=rung.tricks, special=rung.special) if rung else None
    return variant.players - len(contract.sitting_out(variant) if contract else ())
