"""`ScoreSheet`: the running score of a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from operator import add
from typing import Any, final

from attrs import define, frozen
from attrs import field as attribute

from bideuchre import presets
from bideuchre.basics import values
from bideuchre.basics.mixins import HtmlDisplay, NoSubclasses, PrettyPrintsAsRepr
from bideuchre.basics.persistent_list import PersistentList
from bideuchre.basics.words import by_team, gains_and_totals, quote, table
from bideuchre.bidding.contract import Contract, as_on_a_sheet, took_on_a_sheet
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import read_names, team_names
from bideuchre.moves.stored import StoredDict
from bideuchre.problems import Code, IllegalAction, Problem, read_count, unreadable
from bideuchre.scoring.outcome import Score, Standing, parts_of
from bideuchre.scoring.scorer import Ending, Scorer, after_resigning, ending_after, read_by_team
from bideuchre.variant.variant import Variant


@frozen(kw_only=True)
class ScoreRow(Score):
    """One line of a score sheet: a `Score`, and where it leaves the game.

    Attributes:
        adjustment: Points that the table added or took by its own ruling, by team.
        scores: The running totals, by team.

    Examples:
        >>> contract = Contract.parse("ontario", "5 clubs", maker=0)
        >>> (row,) = ScoreSheet("ontario", scores=(10, 10)).add(contract, (6, 2)).rows
        >>> row.points, row.scores
        ((6, 2), (16, 12))
    """

    adjustment: tuple[int, ...]
    scores: tuple[int, ...]


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class ScoreSheet(NoSubclasses, PrettyPrintsAsRepr, HtmlDisplay):
    """The running score of a game. It needs no cards.

    Args:
        variant: The rules, or a preset's name.
        scores: The totals to start from, by team. They win nothing until a deal is added.
        deals_played: Scored deals before these, which count towards a `deal_limit`.
        names: The players' names, by seat. They serve only to print the sheet.

    Raises:
        ParseError: The scores, the count of deals or the names do not fit the variant.

    Examples:
        >>> sheet = ScoreSheet("standard", scores=(48, 40))
        >>> sheet = sheet.add(Contract.parse("standard", "4 hearts", maker=0), (7, 5))
        >>> sheet.scores, sheet.winning_team
        ((52, 45), 0)
    """

    _variant: Variant
    _names: tuple[str, ...] = attribute(eq=False)
    _start: tuple[int, ...]
    _deals_before: int
    _rows: PersistentList[ScoreRow]
    _ending: Ending | None
    _resigned: int | None  # The team that gave up.

    def __init__(
        self,
        variant: Variant | str,
        scores: Iterable[int] | None = None,
        deals_played: int = 0,
        *,
        names: Iterable[str] | None = None,
    ) -> None:
        self._variant = presets.get(variant)
        self._names = read_names(self._variant, names)
        self._start = read_by_team(self._variant, scores, "scores")
        deals_played = read_count(deals_played, "deals_played", 0)
        self._deals_before, self._rows, self._ending = deals_played, PersistentList(), None
        self._resigned = None

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._names

    @property
    def rows(self) -> tuple[ScoreRow, ...]:
        """One row for each deal added. A deal that was thrown in has none."""
        return tuple(self._rows)

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by team."""
        last = self._rows.last
        return last.scores if last else self._start

    @property
    def deals_played(self) -> int:
        """How many deals have been scored."""
        return self._deals_before + len(self._rows)

    @property
    def winning_team(self) -> int | None:
        """The team that has won; None while the game goes on, and after a draw."""
        return self._ending.winning_team if self._ending else None

    @property
    def is_over(self) -> bool:
        """Whether the game has been won or drawn."""
        return self._ending is not None

    def add(
        self,
        contract: Contract,
        tricks_won: Iterable[int] | None = None,
        reneged_by: int | None = None,
        *,
        adjustment: Iterable[int] | None = None,
    ) -> ScoreSheet:
        """The sheet with one more deal. This one stays as it is.

        Args:
            contract: What the maker promised.
            tricks_won: The tricks taken, by team. Leave them out if no defender stayed in.
            reneged_by: The seat that reneged, if one did. Its team loses the deal.
            adjustment: Points that the table adds to this deal, by team.

        Raises:
            InvalidDeal: No deal of this variant could have gone so.
            IllegalAction: The game is already over.
        """
        self._refuse_if(self.is_over)
        scorer = Scorer(self._variant)
        before, played = self.scores, self.deals_played
        score = scorer.score(
            contract, tricks_won, reneged_by=reneged_by, scores=before, deals_played=played
        )
        adjustment = read_by_team(self._variant, adjustment, "adjustment")
        scores = tuple(map(sum, zip(before, score.points, adjustment, strict=True)))
        row = ScoreRow(**parts_of(score), adjustment=adjustment, scores=scores)
        standing = Standing(scores=scores, before=before, outcome=score, deals_played=played + 1)
        return self._with(self._rows.plus(row), ending_after(scorer, standing))

    def adjust(self, points: Iterable[int]) -> ScoreSheet:
        """The sheet with these points, by team, added to its last row. The end is judged again.

        Args:
            points: The points for each team. A penalty is negative.

        Raises:
            IllegalAction: It has no rows, or a team has resigned.
        """
        self._refuse_if(self._resigned is not None)
        if (row := self._rows.last) is None:
            raise IllegalAction(refusal("nothing_to_adjust"))
        both = map(add, row.adjustment, read_by_team(self._variant, points, "points"))
        return self.undo().add(row.contract, row.tricks_won, row.reneged_by, adjustment=both)

    def resign(self, team: int) -> ScoreSheet:
        """The sheet after a team gives up. The highest of the others wins, or they draw.

        Args:
            team: The team that gives up.

        Raises:
            IllegalAction: The game is already over.
        """
        self._refuse_if(self.is_over)
        if not values.is_whole(team := values.as_int(team)) or not 0 <= team < self._variant.teams:
            raise unreadable(f"There is no team {quote(team)} at this table.", "team")
        return values.evolve_unchecked(
            self, ending=after_resigning(team, self.scores), resigned=team
        )

    def undo(self) -> ScoreSheet:
        """The sheet without its last entry: a resignation, or else a row.

        Raises:
            IllegalAction: It has no rows.
        """
        if self._resigned is not None:
            return values.evolve_unchecked(self, ending=None, resigned=None)
        if not self._rows:
            raise IllegalAction(Problem(Code.NOTHING_TO_UNDO, "The sheet has no row to undo."))
        return self._with(self._rows.without_last(), None)

    def as_table(self) -> list[list[str]]:
        """The cells that `str` prints, row by row, with the headings first."""
        variant, names, rows, start = self._variant, self._names, self.rows, self._start
        numbered = [f"Team {team + 1}" for team in range(variant.teams)]
        teams = numbered if names == read_names(variant, None) else team_names(variant, names)
        width = max(len(str(total)) for total in chain(start, *(row.scores for row in rows)))
        lines = [["#", "Bid", "Took", *teams]]
        if any(start) or not rows:
            lines.append(["", "At the start", "", *gains_and_totals(None, start, width)])
        # A sheet numbers only the scored deals, which a game does not.
        for number, row in enumerate(rows, start=self._deals_before + 1):
            bid = f"{names[row.contract.maker]}: {as_on_a_sheet(row.contract, names)}"
            points = [*map(add, row.points, row.adjustment)]
            took = took_on_a_sheet(variant, row.contract, row.tricks_won)
            lines.append([str(number), bid, took, *gains_and_totals(points, row.scores, width)])
        return [[cell.strip() for cell in line] for line in lines]

    def to_dict(self) -> dict[str, Any]:
        """The sheet as plain JSON data. It holds no secrets."""
        return {
            "start": list(self._start),
            "rows": values.to_json_data(self.rows),
            "scores": list(self.scores),
            "deals_played": self.deals_played,
            "winning_team": self.winning_team,
            "is_over": self.is_over,
            "resigned": self._resigned,
        }

    @classmethod
    def from_dict(
        cls, variant: Variant | str, data: Mapping[str, Any], *, names: Iterable[str] | None = None
    ) -> ScoreSheet:
        """The sheet that `to_dict` gave. Each row is scored again.

        Args:
            variant: The rules, or a preset's name.
            data: What `to_dict` returned.
            names: The players' names, by seat.

        Raises:
            ParseError: It is not a sheet's dict.
            InvalidDeal: A row is impossible, or a stored result is not what the rules give.
            IllegalAction: A row comes after the end of the game.
        """
        stored = StoredDict(data, "the stored score sheet")
        rows = stored.entries("rows", "row")
        deals_before = read_count(stored["deals_played"], "deals_played", len(rows)) - len(rows)
        sheet = cls(variant, stored["start"], deals_before, names=names)
        for row in rows:
            contract = Contract.from_dict(sheet.variant, row["contract"], names=sheet.names)
            sheet = sheet.add(
                contract, row["tricks_won"], row["reneged_by"], adjustment=row["adjustment"]
            )
        for row, replayed in zip(rows, sheet.rows, strict=True):
            # The reason is not compared, because its wording may change between releases.
            results = ("makers", "made", "points", "scores")
            row.check_results(Code.WRONG_SCORE, **{key: getattr(replayed, key) for key in results})
        if (team := stored.get("resigned")) is not None:
            sheet = sheet.resign(team)
        stored.check_results(Code.WRONG_SCORE, scores=sheet.scores)
        stored.check_results(
            Code.WRONG_WINNER, winning_team=sheet.winning_team, is_over=sheet.is_over
        )
        return sheet

    def _with(self, rows: PersistentList[ScoreRow], ending: Ending | None) -> ScoreSheet:
        start = (self._variant, self._names, self._start, self._deals_before)
        return values.construct_unchecked(ScoreSheet, *start, rows, ending, None)

    def _refuse_if(self, is_over: bool) -> None:
        if is_over:
            message = f"The game is over at {by_team(self.scores)}. Start a new sheet to play on."
            raise IllegalAction(Problem(Code.GAME_OVER, message))

    def __str__(self) -> str:
        return "\n".join(table(self.as_table(), left=3))

    def __repr__(self) -> str:
        return f"<ScoreSheet of {self._variant.name!r}: {by_team(self.scores)}>"
