"""What a record says, typed but not yet judged."""

import operator
from typing import Generic, NamedTuple, TypeVar

from attrs import Factory, define

from bideuchre.basics.problems import Code, Problem
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.rules.actions import Bid, Pass
from bideuchre.rules.dealt import Owner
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


class TrickNote(NamedTuple):
    number: int | None
    cards: Cards
    taker: int | None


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
    bids: list[Noted[CallNote]] = Factory(list)
    contract: Noted[ContractNote | None] | None = None
    trump: Noted[Trump] | None = None
    discard: list[Noted[Cards]] = Factory(list)
    give: list[Noted[Cards]] = Factory(list)
    trick: list[Noted[TrickNote]] = Factory(list)
    renege: list[Noted[int]] = Factory(list)
    took: Noted[ByTeam] | None = None
    points: Noted[ByTeam] | None = None
    adjust: list[Noted[ByTeam]] = Factory(list)
    early_end: Noted[EndNote] | None = None
    resigned: Noted[int] | None = None
    total: Noted[ByTeam] | None = None
    winner: Noted[int | None] | None = None  # A value of None is a draw.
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
        return self == DealNotes(self.number, self.line, self.dealer, follows_gap=self.follows_gap)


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


NO_DEAL = Problem(
    Code.UNREADABLE,
    'There is no deal in this record. A deal needs hands, "Bids:" or "Contract:".',
    line=1,
)


def plus(*rows: ByTeam) -> ByTeam:
    return tuple(map(sum, zip(*rows, strict=True)))


def minus(row: ByTeam, other: ByTeam) -> ByTeam:
    return tuple(map(operator.sub, row, other))


def by_line(problem: Problem) -> int:
    return problem.line or 0
