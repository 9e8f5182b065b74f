"""What a record says, typed but not yet judged."""

import operator
from collections.abc import Iterable
from typing import Generic, NamedTuple, TypeVar

from attrs import Factory, define, evolve

from bideuchre.basics.words import listed
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, Problem
from bideuchre.rules.actions import Bid, Pass
from bideuchre.rules.dealt import Owner
from bideuchre.rules.seats import team_names
from bideuchre.variant.variant import Variant

T_co = TypeVar("T_co", covariant=True)
Cards = tuple[Card, ...]
ByTeam = tuple[int, ...]


class Noted(NamedTuple, Generic[T_co]):
    value: T_co
    line: int = 0


class CallNote(NamedTuple):
    seat: int | None
    call: Pass | Bid


class ContractNote(NamedTuple):
    maker: int
    bid: Bid
    by_team: bool = False  # Only the team is known, and `maker` is its first seat.


class TrickNote(NamedTuple):
    number: int | None
    cards: Cards
    taker: int | None
    seats: tuple[int, ...] = ()  # Who played each card, where that is written.


class Remark(NamedTuple):
    keyword: str
    text: str


class EndNote(NamedTuple):
    """How a deal ended early: by a "claim", "concede", "settle" or "misdeal"."""

    type: str
    seat: int | None = None
    tricks_won: ByTeam | None = None


@define
class DealNotes:
    """One deal's lines. Each field is named for its keyword."""

    number: int
    line: int = 0
    dealer: Noted[int] | None = None
    piles: dict[Owner, Noted[Cards]] = Factory(dict)
    in_part: set[Owner] = Factory(set)  # The piles of which only some cards are remembered.
    bids: list[Noted[CallNote]] = Factory(list)
    contract: Noted[ContractNote | None] | None = None
    trump: Noted[Trump] | None = None
    discard: list[Noted[Cards]] = Factory(list)
    give: list[Noted[Cards]] = Factory(list)
    trick: list[Noted[TrickNote]] = Factory(list)
    renege: list[Noted[int]] = Factory(list)
    took: Noted[ByTeam] | None = None  # One number alone is the makers' tricks.
    points: Noted[ByTeam] | None = None
    adjust: list[Noted[ByTeam]] = Factory(list)
    early_end: Noted[EndNote] | None = None
    resigned: Noted[int] | None = None
    total: Noted[ByTeam] | None = None
    winner: Noted[int | None] | None = None  # A value of None is a draw.
    sums: Noted[ByTeam] | None = None  # A pad's row of sums, below a row that has its own totals.
    remarks: list[Remark] = Factory(list)
    # The keywords of lines that could not be read. What they leave unknown is no further problem.
    lost: set[str] = Factory(set)
    # Its number is out of sequence, so deals may be missing before it.
    follows_gap: bool = False

    @property
    def is_misdeal(self) -> bool:
        return self.early_end is not None and self.early_end.value.type == "misdeal"

    @property
    def adjustment(self) -> ByTeam | None:
        return plus(*(noted.value for noted in self.adjust)) if self.adjust else None

    @property
    def is_blank(self) -> bool:
        """Whether it says nothing, unless who dealt."""
        return self == DealNotes(
            self.number, self.line, self.dealer, remarks=self.remarks, follows_gap=self.follows_gap
        )


@define
class Notes:
    variant: Variant
    names: tuple[str, ...]
    start: ByTeam
    start_is_lost: bool = False
    numbered: bool = False  # Whether it has a "Deal" line.
    title: tuple[str, ...] = ()
    deals: list[DealNotes] = Factory(list)
    problems: list[Problem] = Factory(list)
    has_players: bool = False  # Whether the names were written, and are not just the defaults.
    teams: tuple[str, ...] = ()  # Their own names, if they have any.
    remarks: list[Remark] = Factory(list)
    is_pad: bool = False
    columns: str | None = None  # What a pad's teams' columns were taken for.

    @property
    def team_names(self) -> tuple[str, ...]:
        return self.teams or tuple(team_names(self.variant, self.names))


NO_DEAL = Problem(
    Code.UNREADABLE,
    'There is no deal in this record. A deal needs hands, "Bids:" or "Contract:", and a score pad '
    'needs a header row with a "Bid" column.',
    line=1,
)


def plus(*rows: ByTeam) -> ByTeam:
    return tuple(map(sum, zip(*rows, strict=True)))


def minus(row: ByTeam, other: ByTeam) -> ByTeam:
    return tuple(map(operator.sub, row, other))


def in_order_of_lines(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Sorted, with lines that cannot be read for one and the same cause as one problem."""
    by_cause: dict[object, list[Problem]] = {}
    for place, problem in enumerate(sorted(problems, key=lambda problem: problem.line or 0)):
        cause = problem.message if problem.rule == problem.code else problem.rule
        by_cause.setdefault(cause if problem.code is Code.UNREADABLE else place, []).append(problem)
    return tuple(_with_repeats(*same) for same in by_cause.values())


def _with_repeats(first: Problem, *repeats: Problem) -> Problem:
    lines = list(dict.fromkeys(problem.line for problem in repeats if problem.line != first.line))
    if not lines:
        return first
    shown = [*lines[:3], *([f"{len(lines) - 3} more"] if lines[3:] else [])]
    also = f"The same goes for line{'s' * (len(lines) > 1)} {listed(shown)}."
    return evolve(first, message=f"{first.message} {also}")
