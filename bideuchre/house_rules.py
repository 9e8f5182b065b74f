"""The built-in house rules. In a file, each goes by its name in snake case, such as "must_trump".

They use only the public hooks of `HouseRule`, so they are also examples to copy from.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from bideuchre.basics.words import counted, listed
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump, TrumpLike
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.rules.outcome import Outcome
from bideuchre.rules.trick import Trick
from bideuchre.variant.facts import tricks_of_every_bid
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant

__all__ = ["LastTwinWins", "MinBidIn", "MultiplyPoints", "MustTrump", "ShutoutCostsBid"]


class ShutoutCostsBid(HouseRule):
    """Defenders who take no trick lose the number bid, or the points of a special bid.

    It does not apply to a deal that a renege decided.

    Examples:
        >>> from bideuchre import Contract, Scorer
        >>> club = Variant(house_rules=[ShutoutCostsBid()])
        >>> Scorer(club).score(Contract.parse(club, "7 clubs", maker=0), (12, 0)).points
        (7, -7)
    """

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        if outcome.reneged_by is not None:
            return points
        contract = outcome.contract
        loss = contract.special.points if contract.special else contract.tricks
        return [
            -loss if team != outcome.makers and not outcome.tricks_won[team] else scored
            for team, scored in enumerate(points)
        ]


class MultiplyPoints(HouseRule):
    """Every team's points are multiplied in some trumps.

    A contract with no trump, as a score pad may have, cannot be scored and raises `InvalidDeal`.

    Attributes:
        times: What the points are multiplied by.
        trumps: The trumps in which they are. You can pass them as text.

    Examples:
        >>> MultiplyPoints(times=2, trumps=["spades", "high"]).describe()
        'In spades or high, all points are multiplied by 2.'
    """

    times: int
    trumps: tuple[Trump, ...]

    if TYPE_CHECKING:

        def __init__(self, *, times: int, trumps: Iterable[TrumpLike]) -> None: ...

    def describe(self) -> str:
        trumps = listed(self.trumps, "or") or "none of the trumps"
        return f"In {trumps}, all points are multiplied by {self.times}."

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        if (trump := outcome.contract.trump) is None:
            message = f"{outcome.contract} cannot be scored without its trump. {self.describe()}"
            raise InvalidDeal(Problem(Code.TRUMP_NOT_ALLOWED, message, field="contract"))
        return [scored * self.times for scored in points] if trump in self.trumps else points

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if self.times < 2:
            effect = {1: "has no effect", 0: "scores nothing"}.get(self.times, "makes gains losses")
            yield f"{effect} with times = {self.times}. Give 2 or more."
        if not set(self.trumps) & set(variant.trumps):
            yield "has no effect: it lists no trump that is played here."


class MinBidIn(HouseRule):
    """One trump needs a contract for at least so many tricks.

    Attributes:
        trump: The trump. You can pass it as text.
        tricks: The fewest tricks that it may be played for.

    Examples:
        >>> MinBidIn(trump="low", tricks=7).describe()
        'To play low, the bid must be for at least 7 tricks.'
    """

    trump: Trump
    tricks: int

    if TYPE_CHECKING:

        def __init__(self, *, trump: TrumpLike, tricks: int) -> None: ...

    def describe(self) -> str:
        tricks = counted(self.tricks, "trick")
        return f"To play {self.trump}, the bid must be for at least {tricks}."

    def legal_trumps(
        self,
        trumps: tuple[Trump, ...],
        variant: Variant,
        tricks: int,
        special: SpecialBid | None,
        /,
    ) -> Iterable[Trump]:
        return [trump for trump in trumps if trump is not self.trump or tricks >= self.tricks]

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        levels = tricks_of_every_bid(variant)
        if self.trump not in variant.trumps:
            yield f"has no effect: {self.trump} is not played here."
        elif self.tricks <= min(levels):
            yield f"has no effect: every bid is for at least {counted(self.tricks, 'trick')}."
        elif self.tricks > max(levels):
            yield f"rules out {self.trump}: no bid is for {self.tricks} tricks or more."


class MustTrump(HouseRule):
    """A player who cannot follow suit must play a trump, if they hold one.

    Examples:
        >>> trick = Trick(Variant(house_rules=[MustTrump()]), trump="hearts", leader=0)
        >>> print(*trick.play("AS", hand=None).legal_cards("JD AC 9H"))
        JD 9H
    """

    def legal_cards(
        self, cards: tuple[Card, ...], trick: Trick, hand: tuple[Card, ...], /
    ) -> Iterable[Card]:
        # A seat that can follow suit has only that suit in `cards`, so it is not affected.
        trumps = [card for card in cards if trick.trump.suit_of(card) is trick.trump.suit]
        return trumps if trick.cards and trumps else cards


class LastTwinWins(HouseRule):
    """Of identical best cards, the last one played wins the trick.

    Examples:
        >>> trick = Trick(Variant(house_rules=[LastTwinWins()]), trump="hearts", leader=0)
        >>> trick.play("AS").play("AS").winner_so_far
        1
    """

    def trick_winner(self, seat: int, trick: Trick, /) -> int:
        best = dict(trick.plays)[seat]
        return [player for player, card in trick.plays if card == best][-1]

    def _doubts(self, variant: Variant, /) -> Iterator[str]:
        if variant.copies == 1:
            yield "has no effect: the deck has only one of each card."
