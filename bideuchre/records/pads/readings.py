"""Choosing among the ways to read a pad, by which of them the referee finds the fewest problems in.

A team's column may hold running totals or each deal's points. A pair of tricks such as "6-2" may be
in the order of the teams, or have the makers first. Each choice is made once for the whole pad, and
if nothing decides it then that is a problem.
"""

import re
from typing import TypeAlias

from attrs import Factory, define, evolve

from bideuchre.basics.words import by_team, fold, listed, quote
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.records.parsed import Located, ParsedDeal, ParsedRecord, minus
from bideuchre.records.referee.referee import referee
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

_Scores: TypeAlias = tuple[int | None, ...]  # None for a cell that is empty.


@define
class OpenCells:
    """The cells whose meaning is not known yet. A deal is given by its index.

    Attributes:
        holds: What the headings say that the teams' columns hold: "totals", "points" or None.
        scores: By the deal, and by what the columns hold or else "sums".
        pairs: The Tricks cells that mean something else if the makers come first.
    """

    holds: set[str | None]
    scores: dict[tuple[int, str | None], Located[_Scores]] = Factory(dict)
    pairs: dict[int, Located[str]] = Factory(dict)


def is_open_pair(variant: Variant, deal: ParsedDeal, cell: str) -> bool:
    """Whether the deal's tricks are two bare numbers whose order matters.

    A pair that is short of a whole deal, as after a renege, is always in the order of the teams.
    """
    tricks, contract = deal.took.value if deal.took else (), deal.contract and deal.contract.value
    is_bare = re.match(r"\+?[0-9]+ ?(?:\W|t)", fold(cell)) is not None
    is_a_whole_deal = len(set(tricks)) == variant.teams == 2 and sum(tricks) == variant.hand_size
    return bool(is_bare and is_a_whole_deal and contract and team_of(variant, contract.maker))


def best_reading(record: ParsedRecord, cells: OpenCells, header_row: int) -> ParsedRecord:
    """The record with the open cells filled in. Raises ParseError if its columns are ambiguous."""
    if cells.pairs:
        record = _with_pairs_decided(record, cells)
    return _best_fit(_with_scores_each_way(record, cells), header_row)


def _with_pairs_decided(record: ParsedRecord, cells: OpenCells) -> ParsedRecord:
    def mistakes(reading: ParsedRecord) -> int:
        # That a game would have ended sooner does not show how its tricks were written.
        reports = map(referee, _with_scores_each_way(reading, cells))
        return min(sum(p.code is not Code.GAME_OVER for p in each.problems) for each in reports)

    swapped = evolve(record, deals=record.deals.copy())
    for place in cells.pairs:
        took = record.deals[place].took
        assert took
        swapped.deals[place] = evolve(
            record.deals[place], took=Located(took.value[::-1], took.line)
        )
    if lead := mistakes(swapped) - mistakes(record):
        return record if lead > 0 else swapped
    for place, (cell, line) in cells.pairs.items():
        deal, first_team = record.deals[place], record.team_names[0]
        assert deal.took
        message = (
            f"{quote(cell)} could have the makers first, or {first_team} first, and the pad does "
            f"not show which. Write only the makers' tricks: {listed(deal.took.value, 'or')}."
        )
        record.problems.append(
            Problem(Code.UNREADABLE, message, line=line, deal=deal.number, rule="order_of_tricks")
        )
        deal.took = None
        deal.unreadable.add("took")
    return record


def _with_scores_each_way(record: ParsedRecord, cells: OpenCells) -> list[ParsedRecord]:
    if None not in cells.holds:
        said = "totals" if "totals" in cells.holds else next(iter(cells.holds), None)
        return [_with_scores(record, cells, said)]
    readings = [_with_scores(record, cells, "totals"), _with_scores(record, cells, "points")]
    if any(deal.adjust for deal in record.deals):
        readings.append(_with_scores(record, cells, "points", net=True))
    return readings


def _with_scores(
    record: ParsedRecord, cells: OpenCells, columns: str | None, *, net: bool = False
) -> ParsedRecord:
    """The record if the columns hold "totals" or "points".

    With `net`, the points of a deal are taken to include its adjustment already.
    """
    deals, totals, zero = [], record.start, (0,) * record.variant.teams
    for place, written in enumerate(record.deals):
        deals.append(deal := evolve(written))
        for holds in ("points", "totals", "sums"):
            scores = cells.scores.get((place, None if holds == columns else holds))
            if not (scores := scores or cells.scores.get((place, holds))):
                continue
            # An empty cell beside a filled one means that nothing changed.
            filled = zip(scores.value, zero if holds == "points" else totals, strict=True)
            numbers = tuple(old if new is None else new for new, old in filled)
            if holds == "points":
                adjustment = deal.adjustment if net else None
                deal.points = Located(minus(numbers, adjustment or zero), scores.line)
            elif deal.total is None:
                deal.total, totals = Located(numbers, scores.line), numbers
            elif numbers != totals:
                deal.sums = Located(numbers, scores.line)
    return evolve(record, deals=deals, problems=record.problems.copy(), columns=columns)


def _best_fit(candidates: list[ParsedRecord], header_row: int) -> ParsedRecord:
    """Choose whether a pad's team columns hold totals or points: whichever has fewer problems."""
    if len(candidates) == 1:
        return candidates[0]
    reports = [(referee(record), record) for record in candidates]
    fewest = min(len(report.problems) for report, _ in reports)
    (report, record), *rivals = (each for each in reports if len(each[0].problems) == fewest)
    is_readable = not (record.problems or record.is_cut_short)
    # A mistake that both readings have may be what hides the answer, so it is reported instead.
    rivals = [each for each in rivals if not report.problems or each[0].problems != report.problems]
    if is_readable and (others := {rival.scores for rival, _ in rivals} - {report.scores}):
        team = record.team_names[0]
        message = (
            "The teams' columns fit running totals as well as each deal's points, and the score "
            f"would be {by_team(report.scores)} or {by_team(others.pop())}. Say which in their "
            f"headings, as in {quote(f'{team} total')} or {quote(f'{team} points')}."
        )
        raise ParseError(Problem(Code.UNREADABLE, message, line=header_row))
    return record
