"""The referee's verdict on a record."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import repeat
from operator import add
from typing import Any

from attrs import evolve, frozen

from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import fields_to_json_data
from bideuchre.basics.words import capitalized, counted, first_few, gains_and_totals, listed
from bideuchre.bidding.auction import calls_to_json_data
from bideuchre.bidding.contract import Contract, as_on_a_sheet, took_on_a_sheet
from bideuchre.cards.card import Card
from bideuchre.moves.actions import Action, as_called
from bideuchre.play.trick import Trick
from bideuchre.problems import Code, Report
from bideuchre.rulings.kinds import Adjustment, AnyRuling, Misdeal, Resignation, ruling_of
from bideuchre.scoring.outcome import Score
from bideuchre.variant.variant import Variant


class Depth(IntEnum):
    """How much of a deal could be checked. A lower number is a deeper check.

    Examples:
        >>> from bideuchre import validate_record
        >>> validate_record("Contract: Player 1 5 hearts\\nTook: 6, 2", "ontario").deals[0].depth
        <Depth.RESULTS: 3>
    """

    HANDS = 1
    """Every hand, and each card that was moved or played."""
    PLAYS = 2
    """The written bids and tricks, where a hand, the kitty, a move or a trick is missing."""
    RESULTS = 3
    """Only the contract and the tricks taken."""


@frozen(kw_only=True)
class DealReport(PydanticType):
    """What the referee found in one deal of a record.

    Attributes:
        number: The deal's number.
        depth: How much of it could be checked.
        dealer: The dealer's seat, if known.
        dealt: Each seat's hand as written; None for one that was left out.
        kitty: The kitty as written; None if it was left out.
        actions: The actions before the play that were followed, as (seat, action).
        contract: The contract, with its trump and declarations. None if there is none, or none yet.
        thrown_in: Whether everyone passed.
        tricks: The tricks that were followed. The last may be short.
        tricks_won: Tricks taken by team; None if the deal is unfinished or could not be followed.
        points: What the deal counts for, by team; None if it is unfinished or unknown. A deal
            after the end of the game counts for nothing.
        reason: Why it counts for that; None if that could not be worked out.
        adjustment: Points that the table added or took, by team, if any.
        scores: The totals after the deal, by team.
        ruling: After a renege, caught or not, the score under the ruling on the first one.
        ended_by: How the table ended the deal, if it did: "claim", "concede", "settle", "renege"
            or "misdeal", with the seat concerned or None.
        resigned: The seat that gave up the game in or after this deal, if any.
        maker_is_known: False if only the makers' team is written. One of its seats then stands in.
        trick_numbers: The number of each of `tricks`, since a record may leave some out.
        unproved: A sentence for each thing that matters but could be neither proved nor disproved.
        made: Whether the contract was made; None if there is none, or its result is unknown.
        date: The deal's date as it is written, or else the game's.
        dealer_name: Who dealt, if known. A pad may say so without giving the seats.
        maker_name: Who won the auction, if known.
        declared: The declarations as a pad gives them, such as "Bob fold".

    Examples:
        >>> from bideuchre import validate_record
        >>> (deal,) = validate_record("Contract: Player 1 5 hearts\\nTook: 4, 4", "ontario").deals
        >>> str(deal.contract), deal.points
        ('5 hearts', (-5, 4))
    """

    number: int
    depth: Depth
    dealer: int | None
    dealt: tuple[tuple[Card, ...] | None, ...]
    kitty: tuple[Card, ...] | None
    actions: tuple[tuple[int, Action], ...]
    contract: Contract | None
    thrown_in: bool
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, ...] | None
    points: tuple[int, ...] | None
    reason: str | None
    adjustment: tuple[int, ...] | None
    scores: tuple[int, ...]
    ruling: Score | None
    ended_by: tuple[str, int | None] | None = None
    resigned: int | None = None
    maker_is_known: bool = True
    trick_numbers: tuple[int, ...] = ()
    unproved: tuple[str, ...] = ()
    made: bool | None = None
    date: str | None = None
    dealer_name: str | None = None
    maker_name: str | None = None
    declared: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The deal's report as plain JSON data."""
        actions = calls_to_json_data(self.actions)
        return fields_to_json_data(self) | {"depth": int(self.depth), "actions": actions}


@frozen(kw_only=True)
class RecordReport(Report):
    """A `Report` on a record. It also has the game as it was played, with correct scores.

    Attributes:
        variant: The rules; None if the record could not be read that far.
        names: The players' names, by seat.
        deals: A report on each deal.
        scores: The totals at the end of the record, or of the game if that came first.
        winning_team: The team that won, if any did.
        is_over: Whether the game was won or drawn.
        teams: What to call each team: its own name, or its players'.
        columns: For a score pad, whether its teams' columns were read as "totals" or "points".

    Examples:
        >>> from bideuchre import validate_record
        >>> report = validate_record("Start: 50, 40\\nContract: Player 1 5\\nTook: 6, 2", "ontario")
        >>> report.ok, report.scores, report.winning_team
        (True, (56, 42), 0)
    """

    variant: Variant | None = None
    names: tuple[str, ...] = ()
    deals: tuple[DealReport, ...] = ()
    scores: tuple[int, ...] = ()
    winning_team: int | None = None
    is_over: bool = False
    teams: tuple[str, ...] = ()
    columns: str | None = None

    @property
    def is_proved(self) -> bool:
        """Whether there is no problem, and every deal is finished and was checked in full.

        `ok` says only that no problem was found in what is written.
        """
        return self.ok and bool(self.deals) and not leaves_gaps(self)

    def __str__(self) -> str:
        if not leaves_gaps(self):
            return Report.__str__(self)
        verdict = f"{capitalized(verdict_on(self))}."
        return "\n".join([*map(str, self.problems), *what_was_checked(self), verdict])

    def to_rows(self) -> list[dict[str, str | int | bool | None]]:
        """A flat dict for each deal, as `pandas.DataFrame` and `csv.DictWriter` take them.

        The keys are `deal`, `date`, `dealer`, `maker`, `makers`, `bid`, `trump`, `declared` and
        `made`, and then `tricks_0`, `points_0` and `total_0`, and so on for each team. People and
        teams are given by name, and the scores are the corrected ones. What is unknown is None.
        """
        return [_row(deal, self.teams) for deal in self.deals]

    def to_dict(self) -> dict[str, Any]:
        """The report as plain JSON data."""
        return Report.to_dict(self) | {"is_proved": self.is_proved}


def _row(deal: DealReport, teams: Sequence[str]) -> dict[str, str | int | bool | None]:
    contract = deal.contract
    row: dict[str, str | int | bool | None] = {
        "deal": deal.number,
        "date": deal.date,
        "dealer": deal.dealer_name,
        "maker": deal.maker_name,
        "makers": teams[contract.maker % len(teams)] if contract else None,
        "bid": as_called(evolve(contract.bid, trump=None)) if contract else None,
        "trump": contract.trump.value if contract and contract.trump else None,
        "declared": "; ".join(deal.declared) or None,
        "made": deal.made,
    }
    by_team = {"tricks": deal.tricks_won, "points": deal.points, "total": deal.scores}
    for team in range(len(teams)):
        row |= {f"{key}_{team}": each[team] if each else None for key, each in by_team.items()}
    return row


def leaves_gaps(report: RecordReport) -> bool:
    """Whether some deal could not be checked in full."""
    return any(deal.depth is not Depth.HANDS or deal.unproved for deal in report.deals)


def verdict_on(report: RecordReport) -> str:
    """How many problems there are, and whether there may be more."""
    if not report.problems:
        gaps = " found, but some things were not checked"
        return f"no problems{gaps if leaves_gaps(report) else ''}"
    gaps = ", and some things were not checked"
    return f"{counted(len(report.problems), 'problem')}{gaps if leaves_gaps(report) else ''}"


def what_was_checked(report: RecordReport) -> Iterator[str]:
    """A line on the depths of the deals, and then one for each thing that is unproved."""
    depths = Counter(map(_how_deeply, sorted(report.deals, key=lambda deal: deal.depth)))
    counts = (f"{counted(count, 'deal')} {how}" for how, count in depths.items())
    is_all_read = all(problem.code is not Code.UNREADABLE for problem in report.problems)
    yield f"Checked{'' if is_all_read else ', as far as it could be read'}: {listed(counts)}."
    deals_by_sentence: dict[str, list[int]] = {}
    for deal in report.deals:
        for sentence in deal.unproved:
            deals_by_sentence.setdefault(sentence, []).append(deal.number)
    for sentence, numbers in deals_by_sentence.items():
        yield f"{'Deals' if len(numbers) > 1 else 'Deal'} {first_few(numbers)}: {sentence}"


def _how_deeply(deal: DealReport) -> str:
    if deal.depth is Depth.RESULTS:
        return "by results only"
    if not any(trick.cards for trick in deal.tricks):
        return "with no card played"
    if deal.depth is Depth.PLAYS:
        return "by the plays"
    return "as far as it goes" if deal.points is None else "with every card"


def rulings_in(deal: DealReport) -> list[AnyRuling]:
    """The rulings that the report tells of, in the order in which they were made."""
    rulings: list[AnyRuling] = []
    if deal.ended_by:
        kind, seat = deal.ended_by
        rulings.append(ruling_of(kind, {"seat": seat, "tricks_won": deal.tricks_won or ()}))
    if deal.adjustment:
        rulings.append(Adjustment(deal.adjustment))
    if deal.resigned is not None:
        rulings.append(Resignation(deal.resigned))
    return rulings


def contract_told(report: RecordReport, deal: DealReport) -> str:
    """The contract in words, as in "Ann 5 hearts (fold by Dee)".

    Where the record does not say which partner bid or declared, their team's name is used.
    """
    assert deal.contract
    made, maker, teams = deal.contract.declarations, deal.contract.maker, report.teams
    named = {seat for seat, offer in made if f"{report.names[seat]} {offer.name}" in deal.declared}
    named |= {maker} if deal.maker_is_known else set()
    who = [name if s in named else teams[s % len(teams)] for s, name in enumerate(report.names)]
    return f"{who[maker]} {as_on_a_sheet(deal.contract, who)}"


def sheet_rows(report: RecordReport) -> Iterator[Sequence[object]]:
    """A row for each deal, with each team's points and running total."""
    yield ("Deal", "Bid", "Took", *report.teams)
    width = max((len(str(total)) for deal in report.deals for total in deal.scores), default=0)
    for deal in report.deals:
        bid, took = "thrown in" if deal.thrown_in else "", ""
        if deal.contract and report.variant:
            bid = contract_told(report, deal)
            if deal.tricks_won:
                took = took_on_a_sheet(report.variant, deal.contract, deal.tricks_won)
        if Misdeal() in rulings_in(deal):
            bid = "misdeal"
        points = deal.points if deal.contract or any(deal.points or ()) else None
        if deal.adjustment:
            points = tuple(map(add, deal.points or repeat(0), deal.adjustment))
        yield (deal.number, bid, took, *gains_and_totals(points, deal.scores, width))
