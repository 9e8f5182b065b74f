"""The values that a `Scorer` takes and returns: how a deal went, and where the game stands."""

from typing import Any, NamedTuple, TypeVar

from attrs import field, fields, frozen

from bideuchre.basics.mixins import FieldsToDict
from bideuchre.bidding.contract import Contract

T = TypeVar("T")


class Totals(NamedTuple):
    """Where a game stands before a deal. The names are the keywords of `Scorer.score`."""

    scores: tuple[int, ...]
    deals_played: int


@frozen(kw_only=True)
class Outcome:
    """How a deal went, before any points: what the hook `points` is given.

    Attributes:
        contract: The contract, with the trump as it was played.
        makers: The maker's team. The maker's seat is `contract.maker`.
        tricks_won: Tricks taken, by team. After a renege they may fall short of a whole deal.
        made: Whether the contract counts as made, after any ruling on a renege.
        reneged_by: The seat whose renege decided the deal, if any.
        scores_before: The totals before this deal, by team, if a house rule sets `reads_totals`.
        deals_before: The number of scored deals before this one, on the same condition.

    Examples:
        >>> from bideuchre import Scorer
        >>> contract = Contract.parse("ontario", "5 hearts", maker=0)
        >>> outcome = Outcome(contract=contract, makers=0, tricks_won=(4, 4), made=False)
        >>> Scorer("ontario").points(outcome)
        (-5, 4)
    """

    contract: Contract
    makers: int
    tricks_won: tuple[int, ...]
    made: bool
    reneged_by: int | None = None
    _scores_before: tuple[int, ...] | None = field(default=None, repr=False)
    _deals_before: int | None = field(default=None, repr=False)

    @property
    def scores_before(self) -> tuple[int, ...]:
        """The totals before this deal, by team. A rule that reads them must set `reads_totals`."""
        return _if_supplied(self._scores_before, "scores_before")

    @property
    def deals_before(self) -> int:
        """The number of scored deals before this one. A rule must set `reads_totals` for it too."""
        return _if_supplied(self._deals_before, "deals_before")


def _if_supplied(value: T | None, name: str) -> T:
    if value is None:
        raise AttributeError(f"To read {name}, add reads_totals = True to the house rule's class.")
    return value


def parts_of(outcome: Outcome) -> dict[str, Any]:
    """The keywords that would build it again, for a subclass to add to."""
    return {each.alias: getattr(outcome, each.name) for each in fields(type(outcome))}


@frozen(kw_only=True)
class Score(Outcome, FieldsToDict):
    """An `Outcome` with its points: what `Scorer.score` gives.

    Attributes:
        points: Points for the deal, by team.
        reason: Why, in words: the points by the fields, and then each house rule that changed them.

    Examples:
        >>> from bideuchre import Scorer
        >>> score = Scorer("ontario").score(Contract.parse("ontario", "Moon high", maker=1), (0, 8))
        >>> score.made, score.points
        (True, (0, 24))
    """

    points: tuple[int, ...]
    reason: str
    _scores_before: tuple[int, ...] | None = field(default=None, repr=False, eq=False)
    _deals_before: int | None = field(default=None, repr=False, eq=False)


@frozen(kw_only=True)
class Standing:
    """Where a game stands after a scored deal: what the hook `winning_team` is given.

    Attributes:
        scores: The totals, by team.
        before: The totals before this deal.
        outcome: This deal.
        deals_played: Scored deals, this one included.

    Examples:
        >>> from bideuchre import Scorer
        >>> score = Scorer("ontario").score(Contract.parse("ontario", "5 clubs", maker=0), (6, 2))
        >>> standing = Standing(scores=(56, 42), before=(50, 40), outcome=score, deals_played=12)
        >>> Scorer("ontario").winning_team(standing)
        0
    """

    scores: tuple[int, ...]
    before: tuple[int, ...]
    outcome: Outcome
    deals_played: int
