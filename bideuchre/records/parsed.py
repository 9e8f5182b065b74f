"""`ParsedRecord`: what a record says, as typed values that have not been judged yet.

The parsers of text, score pads and data all build these classes, and the referee reads only these.
"""

import operator
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from attrs import Factory, define, evolve, frozen

from bideuchre.basics.files import at_path
from bideuchre.basics.words import first_few
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.dealing.dealt import Owner
from bideuchre.moves.actions import Action, Bid, Pass
from bideuchre.moves.seats import team_names
from bideuchre.problems import Code, ParseError, Problem
from bideuchre.rulings.kinds import Claim, Concession, Misdeal, Settlement
from bideuchre.variant.variant import Variant

T_co = TypeVar("T_co", covariant=True)
Cards = tuple[Card, ...]
ByTeam = tuple[int, ...]

MOST_PROBLEMS = 1000


@frozen(kw_only=True)
class Advice:
    """Each attribute is named for what the record lacks. Some are format strings."""

    deal: str
    dealer: str
    contract: str
    players: str
    teams: str
    trump: str
    renege: str
    result: str
    tricks: str


FOR_TEXT = Advice(
    deal='A deal needs hands, "Bids:" or "Contract:", and a score pad needs a header row with a '
    '"Bid" column.',
    dealer='Add "Dealer:" above.',
    contract='Add "Bids:" or "Contract:".',
    players='At the top, list everyone clockwise, as in "Players: Ann, Bob, Cy, Dee".',
    teams=' If it is a team, name the teams in a "Teams:" line.',
    trump='there is no "Trump:" line',
    renege='add the line "Renege: {name}"',
    result="stops after {played} of its {tricks}, so it has no score. Write the rest, or give the "
    'tricks taken after "Took:".',
    tricks='after "Took:"',
)
FOR_A_PAD = evolve(
    FOR_TEXT,
    contract="Fill in the bid.",
    result="has a bid but no result. Fill in its tricks or its scores.",
    tricks="in the Tricks column",
)
FOR_DATA = Advice(
    deal='A deal needs "hands", "actions" or "contract".',
    dealer='Give the deal a "dealer".',
    contract='Give the deal its "actions" or its "contract".',
    players='List everyone clockwise in "players".',
    teams="",
    trump='"actions" names no other',
    renege='give the deal the "ruling" "Renege: {name}"',
    result='stops after {played} of its {tricks}, so it has no score. Give the rest in "actions", '
    'or the tricks taken in "took".',
    tricks='in "took"',
)


class Located(NamedTuple, Generic[T_co]):
    """A value, and the line that it was read from. The line is 0 if there was no file.

    Data has no lines, so there the number stands for one of the record's `paths`.
    """

    value: T_co
    line: int = 0


class ParsedCall(NamedTuple):
    seat: int | None  # Who made the call, if the record says.
    call: Pass | Bid


class ParsedContract(NamedTuple):
    maker: int
    bid: Bid
    by_team: bool = False  # The record names only the team, and `maker` is its first seat.
    is_final: bool = False  # The record says that this is the trump that was played.


class ParsedDeclaration(NamedTuple):
    name: str
    seat: int | None = None  # None if the record names nobody.
    by_team: bool = False  # The record names only the team, and `seat` is its first seat.

    def text(self, names: Sequence[str], teams: Sequence[str]) -> str:
        side = teams if self.by_team else names
        return self.name if self.seat is None else f"{side[self.seat]} {self.name}"


class ParsedTrick(NamedTuple):
    number: int | None
    cards: Cards
    taker: int | None  # Who the record says took it, as in "-> Ann".
    seats: tuple[int, ...] = ()  # Who played each card, if the record says.
    card_lines: tuple[int, ...] = ()  # Where each card is, if they are not all on one line.


class LogEntry(NamedTuple):
    """One action of an app's log, and what the app claims about it."""

    action: Action
    seat: int | None = None
    legal: tuple[Action, ...] | None = None


class Remark(NamedTuple):
    """Free text such as a "Note:" or a "Date:". It is kept, but not judged."""

    keyword: str
    text: str


# A pad may say who dealt and who bid without giving anyone's seat. Those are kept as remarks.
UNSEATED_DEALER, UNSEATED_BIDDER = "unseated dealer", "unseated bidder"


# A caught renege is apart from these, because a deal may have several "Renege:" lines.
EarlyEnding: TypeAlias = Claim | Concession | Settlement | Misdeal


@define
class ParsedDeal:
    """The lines of one deal. Most fields are named for a keyword, and are empty without it.

    Attributes:
        piles: The hands and the kitty.
        in_part: The owners of the piles that end in "...", of which only some cards are given.
        contract: Its value is None for "Contract: none", a deal that was thrown in.
        took: The tricks of each team, or one number for the makers' tricks alone.
        winner: A seat of the winning team. Its value is None for a drawn game.
        sums: A score pad's last row of sums, if it differs from this deal's own totals.
        made: Whether the "Result" says that the bid was made.
        is_forgotten: The contract is written as "?".
        ended_by_team: The claim or the concession names only a team, by its first seat.
        declined: The seats that are written as declining, in order. Any later line implies the
            declines before it, so these matter only where the deal stops after one.
        log: An app's actions in order. They are also filed under `bids`, `trick` and the rest.
        unreadable: The keywords of lines that could not be parsed. Those lines are reported
            already, so the referee does not also complain of what they leave unknown.
        follows_gap: The deal's number is out of sequence, so deals may be missing before it.
    """

    number: int
    line: int = 0
    dealer: Located[int] | None = None
    piles: dict[Owner, Located[Cards]] = Factory(dict)
    in_part: set[Owner] = Factory(set)
    bids: list[Located[ParsedCall]] = Factory(list)
    contract: Located[ParsedContract | None] | None = None
    trump: Located[Trump] | None = None
    declared: list[Located[ParsedDeclaration]] = Factory(list)
    declined: list[Located[int]] = Factory(list)
    discard: list[Located[Cards]] = Factory(list)
    give: list[Located[Cards]] = Factory(list)
    trick: list[Located[ParsedTrick]] = Factory(list)
    renege: list[Located[int]] = Factory(list)
    took: Located[ByTeam] | None = None
    points: Located[ByTeam] | None = None
    adjust: list[Located[ByTeam]] = Factory(list)
    early_end: Located[EarlyEnding] | None = None
    resigned: Located[int] | None = None
    total: Located[ByTeam] | None = None
    winner: Located[int | None] | None = None
    sums: Located[ByTeam] | None = None
    made: Located[bool] | None = None
    is_forgotten: bool = False
    ended_by_team: bool = False
    log: list[Located[LogEntry]] = Factory(list)
    remarks: list[Remark] = Factory(list)
    unreadable: set[str] = Factory(set)
    follows_gap: bool = False

    @property
    def ending(self) -> EarlyEnding | None:
        return self.early_end.value if self.early_end else None

    @property
    def is_misdeal(self) -> bool:
        return isinstance(self.ending, Misdeal)

    @property
    def adjustment(self) -> ByTeam | None:
        """The sum of the deal's adjustments, if it has any."""
        return plus(*(located.value for located in self.adjust)) if self.adjust else None

    def with_takers(self, takers: Iterable[int | None]) -> "ParsedDeal":
        """The deal with "-> Name" after each of its first tricks."""
        named = zip(self.trick, chain(takers, repeat(None)), strict=False)
        tricks = [Located(trick._replace(taker=seat), line) for (trick, line), seat in named]
        return evolve(self, trick=tricks)

    @property
    def is_blank(self) -> bool:
        """Whether the deal gives nothing but its dealer and remarks."""
        return self == ParsedDeal(
            self.number, self.line, self.dealer, remarks=self.remarks, follows_gap=self.follows_gap
        )


@define
class ParsedRecord:
    """A whole record.

    Attributes:
        start: The totals before the first deal.
        has_start: Whether the record gives those. If not, they are zeros.
        numbered: True for a score pad, and for a text record that has a "Deal" line.
        version: The format that the record says it has. If it does not say, it may be the oldest.
        problems: The lines that could not be parsed.
        disputed_rules: The problems with the rules that the record states, if the caller gave a
            variant of its own.
        has_players: Whether the record gives the names. If not, they are the defaults.
        teams: The teams' own names, if the record gives any.
        quoted_names: The players' names that the record puts in quotes.
        columns: For a score pad, whether the teams' columns were read as "totals" or "points".
        paths: For data, the path that each "line" from 1 stands for, such as "deals[0].took".
        is_cut_short: Reading stopped early, because the record has too many problems.
    """

    variant: Variant
    names: tuple[str, ...]
    start: ByTeam
    has_start: bool = False
    start_is_unreadable: bool = False
    numbered: bool = False
    title: tuple[str, ...] = ()
    deals: list[ParsedDeal] = Factory(list)
    version: int = 1
    problems: list[Problem] = Factory(list)
    disputed_rules: list[Problem] = Factory(list)
    has_players: bool = False
    teams: tuple[str, ...] = ()
    remarks: list[Remark] = Factory(list)
    quoted_names: tuple[str, ...] = ()
    advice: Advice = FOR_TEXT
    columns: str | None = None
    paths: list[str] | None = None
    is_cut_short: bool = False

    @property
    def team_names(self) -> tuple[str, ...]:
        return self.teams or tuple(team_names(self.variant, self.names))

    @property
    def needs_start(self) -> bool:
        """Whether a rule sees the totals, and the record begins after the first deal."""
        return self.variant.house_rules.need_totals and any(d.number > 1 for d in self.deals[:1])

    @property
    def start_to_write(self) -> ByTeam | None:
        return self.start if any(self.start) or (self.has_start and self.needs_start) else None

    def as_reported(self, problems: Iterable[Problem]) -> tuple[Problem, ...]:
        """The problems in the order of the input, each with its line, or for data its path."""
        if self.paths is None:
            ordered = sorted_by_line(problems)
        else:
            by_line = sorted(problems, key=lambda problem: problem.line or 0)
            ordered = tuple(at_path(each, self.paths[(each.line or 1) - 1]) for each in by_line)
        return within_the_limit(ordered, self.is_cut_short)

    def cause_of(self, problem: Problem) -> object:
        """A key that is equal for problems which `as_reported` merges into one."""
        return _cause_of(problem) if self.paths is None else object()


def within_the_limit(
    problems: tuple[Problem, ...], is_cut_short: bool = False
) -> tuple[Problem, ...]:
    """At most `MOST_PROBLEMS`. If that many were reached, the last one says so."""
    if len(problems) < MOST_PROBLEMS and not is_cut_short:
        return problems
    message = f"Checking stops at {MOST_PROBLEMS:,} problems, so the rest was not checked."
    return (
        *problems[: MOST_PROBLEMS - 1],
        Problem(Code.TOO_LARGE, message, expected=MOST_PROBLEMS, rule="too_many_problems"),
    )


def first_remark(remarks: Iterable[Remark], keyword: str) -> str | None:
    return next((remark.text for remark in remarks if remark.keyword == keyword), None)


def no_deal(advice: Advice) -> Problem:
    return Problem(Code.UNREADABLE, f"There is no deal in this record. {advice.deal}", line=1)


def second_game(line: int) -> ParseError:
    message = "Another game begins here, but a file holds one game. Save each in a file of its own."
    return ParseError(Problem(Code.UNREADABLE, message, line=line))


def plus(*rows: ByTeam) -> ByTeam:
    return tuple(map(sum, zip(*rows, strict=True)))


def minus(row: ByTeam, other: ByTeam) -> ByTeam:
    return tuple(map(operator.sub, row, other))


def sorted_by_line(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """The problems in order of their lines. Lines that are unreadable for one cause are merged."""
    by_cause: dict[object, list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: problem.line or 0):
        by_cause.setdefault(_cause_of(problem), []).append(problem)
    return tuple(_with_repeats(*same) for same in by_cause.values())


def _cause_of(problem: Problem) -> object:
    if problem.code is not Code.UNREADABLE:
        return object()  # It is merged with no other.
    return problem.message if problem.rule == problem.code else problem.rule


def _with_repeats(first: Problem, *repeats: Problem) -> Problem:
    lines = list(dict.fromkeys(problem.line for problem in repeats if problem.line != first.line))
    if not lines:
        return first
    also = f"The same goes for {'lines' if len(lines) > 1 else 'line'} {first_few(lines)}."
    return evolve(first, message=f"{first.message} {also}")
