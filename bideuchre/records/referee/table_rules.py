"""Judging a written deal by the rules that see the table, which have the hook `legal_actions`.

That hook is given a player's view, and only a real `Deal` has one. So the deal is replayed on one,
for as long as the record gives the totals, every card and every action. A forbidden action is
reported, and the replay goes on as the table did.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import repeat, takewhile

from attrs import evolve

from bideuchre.engine.deal import Deal, after_legal_action
from bideuchre.engine.table_rules import allowed_actions, table_objection
from bideuchre.moves.actions import Action, CardAction, Declare, Phase, Play, StartDeal
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.records.parsed import Located, LogEntry
from bideuchre.records.referee.findings import Findings, at_line
from bideuchre.records.referee.log import wrong_list
from bideuchre.variant.variant import without_views


def check_table_rules(deal: Findings) -> Findings:
    """The findings with each forbidden action, and with any forbidden card among the reneges."""
    if not (deal.variant.house_rules.by_phase and (states := _as_dealt(deal))):
        return deal
    found: list[Problem] = []
    is_whole = not (deal.preparation.moves_left_out or deal.play.has_gaps)
    for entry, line in _entries(deal):
        if (states[0].to_act, states[0].phase) != (entry.seat, entry.action.phase):
            is_whole = False  # The table gave a trick to the wrong player.
            break
        if entry.action.phase in deal.variant.house_rules.by_phase:
            found += _problems_with(deal, states, entry, line)
        states = [after_legal_action(state, entry.action) for state in states]
    deal = evolve(deal, asked_until=states[0].phase, is_asked_throughout=is_whole)
    return _with_reported(deal, found)


def _as_dealt(deal: Findings) -> list[Deal]:
    """The deal before its first call, from each of the totals. Empty if too little is known."""
    if deal.dealer is not None and deal.has_every_pile and deal.bidding.auction:
        variant, piles = without_views(deal.variant), deal.piles
        cards = [piles[seat] for seat in range(variant.players)], piles.get("kitty")
        with suppress(InvalidDeal):  # The first step has reported those hands.
            return [
                Deal(variant, *cards, dealer=deal.dealer, names=deal.names, **totals._asdict())
                for totals in deal.assumptions.totals
            ]
    return []


def _entries(deal: Findings) -> Iterator[Located[LogEntry]]:
    """Each action that was followed, with its seat, up to the first that is left out."""
    written = deal.written
    log = (each for each in written.log if not isinstance(each.value.action, StartDeal))
    lines: dict[Phase, Iterator[int]] = {
        Phase.AUCTION: (line for _, line in written.bids),
        Phase.TRUMP: repeat(written.trump.line if written.trump else written.line),
        Phase.DECLARE: (line for _, line in written.declared),
        Phase.DISCARD: (line for cards, line in written.discard for _ in cards),
        Phase.GIVE: (line for cards, line in written.give for _ in cards),
        Phase.PLAY: (each.line for each in deal.play.written for _ in each.trick.cards),
    }
    actions: list[tuple[int, Action]] = [*deal.actions_before_play]
    for each in takewhile(lambda each: not each.unwritten_before, deal.play.written):
        actions += ((seat, Play(card)) for seat, card in each.trick.plays)
    for seat, action in actions:
        if isinstance(action, CardAction) and deal.preparation.moves_left_out:
            return
        has_a_line = action.phase is not Phase.DECLARE or isinstance(action, Declare)
        line = next(lines[action.phase], written.line) if has_a_line else written.line
        logged, line = next(log, Located(LogEntry(action), line))
        yield Located(LogEntry(action, seat, logged.legal), line)


def _problems_with(
    deal: Findings, states: list[Deal], entry: LogEntry, line: int
) -> Iterator[Problem]:
    """What is wrong by both the right totals and the table's, so that a wrong sum is not blamed."""
    assert entry.seat is not None
    variant, views = deal.variant, [state.view(entry.seat) for state in states]
    verdicts = []
    if entry.legal is not None:
        allowed = (allowed_actions(variant, view) for view in views)
        verdicts.append([wrong_list(deal, entry.seat, each, entry.legal, line) for each in allowed])
    if entry.action in views[0].legal_actions:  # Otherwise it is a renege, and is reported already.
        verdicts.append([table_objection(variant, view, entry.action) for view in views])
    yield from (at_line(first, line) for first, *others in verdicts if first and all(others))


def _with_reported(deal: Findings, found: list[Problem]) -> Findings:
    """Report the first wrong list, and each forbidden action but a card that the table caught."""
    lists = [each for each in (*deal.problems, *found) if each.code is Code.WRONG_LEGAL_ACTIONS]
    turns = [(each.number, seat) for each in deal.play.written for seat, _ in each.trick.plays]
    reneges = sorted(
        (*deal.play.reneges, *(each for each in found if each.trick)),
        key=lambda renege: turns.index((renege.trick or 0, renege.seat or 0)),
    )
    caught = {seat for seat, _ in deal.written.renege}
    new = (
        each for each in found if each not in lists[1:] and not (each.trick and each.seat in caught)
    )
    return evolve(deal, play=evolve(deal.play, reneges=tuple(reneges))).with_problems(*new)
