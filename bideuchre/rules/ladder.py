"""A variant's bids in rising order, and which may be called over which."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

from attrs import frozen

from bideuchre.basics.problems import Code
from bideuchre.basics.words import counted, listed, quote
from bideuchre.cards.trump import Trump
from bideuchre.rules.actions import AnyAction, Bid, Pass, as_called
from bideuchre.variant.facts import bid_names_trump, tricks_needed
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.variant import Variant

# A code, and a reason that follows "Ann cannot bid 5 hearts: ".
Objection = tuple[Code, str]


@frozen
class Rung:
    """One height of bid. No trump outranks another, so a rung holds them all."""

    height: int
    tricks: int
    special: SpecialBid | None
    trumps: tuple[Trump, ...]

    @property
    def name(self) -> str:
        return self.special.name if self.special else str(self.tricks)

    def bid(self, trump: Trump | None) -> Bid:
        return Bid(special=self.name, trump=trump) if self.special else Bid(self.tricks, trump)


class Calls(tuple[Pass | Bid, ...]):
    """A tuple that finds a call by its hash, since comparing it with seventy bids is slow."""

    @cached_property
    def _as_set(self) -> frozenset[Pass | Bid]:
        return frozenset(self)

    def __contains__(self, call: object) -> bool:
        return isinstance(call, AnyAction) and call in self._as_set


def trump_objection(
    variant: Variant, trump: Trump, tricks: int | None = None, special: SpecialBid | None = None
) -> Objection | None:
    """Why the trump may not be named at all, or not for this contract."""
    if trump not in variant.trumps:
        reason = f"{trump} is not played at this table"
    elif trump.suit:
        return None
    elif special and not special.allow_no_trump:
        reason = f"{special.name} must be played with a suit as trump"
    elif tricks is not None and tricks < (variant.min_no_trump_bid or 0):
        reason = f"{trump} needs a contract for at least {variant.min_no_trump_bid} tricks"
    else:
        return None
    return Code.TRUMP_NOT_ALLOWED, reason


class Ladder:
    """Built once for a variant, by `ladder_of`."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        numbers = range(variant.min_bid, variant.highest_bid + 1)
        steps: list[tuple[int, SpecialBid | None]] = [(tricks, None) for tricks in numbers]
        steps += [(tricks_needed(variant, special), special) for special in variant.special_bids]
        self.rungs = tuple(
            Rung(
                height,
                tricks,
                special,
                tuple(t for t in Trump if not trump_objection(variant, t, tricks, special)),
            )
            for height, (tricks, special) in enumerate(steps, start=1)
        )
        self._by_name = {rung.name if rung.special else rung.tricks: rung for rung in self.rungs}
        with_trump = bid_names_trump(variant)
        bids = [
            (rung, [rung.bid(trump) for trump in (rung.trumps if with_trump else (None,))])
            for rung in self.rungs
        ]
        self.calls_over = tuple(
            Calls(
                (Pass(), *(bid for rung, some in bids if _may_follow(rung, height) for bid in some))
            )
            for height in range(len(self.rungs) + 1)
        )
        self.stuck_calls = Calls(self.calls_over[0][1:])
        self.heights = {bid: rung.height for rung, some in bids for bid in some}

    def rung_of(self, bid: Bid) -> Rung | None:
        return self._by_name.get(bid.special if bid.tricks is None else bid.tricks)  # type: ignore[arg-type]

    def contract_objection(self, bid: Bid) -> Objection | None:
        """Why no auction could end in this bid. Its trump may be still to come."""
        rung = self.rung_of(bid)
        if rung is None:
            return self._no_such_bid(bid)
        return None if bid.trump is None else self.trump_objection(rung, bid.trump)

    def why_not(self, bid: Bid, standing: Bid | None) -> Objection:
        """Why a bid is not among those that may be called over the standing one."""
        rung = self.rung_of(bid)
        if rung is None:
            return self._no_such_bid(bid)
        to_beat = standing and self.rung_of(standing)
        height = to_beat.height if to_beat else 0
        if standing and rung.height <= height:
            level = ", and no trump outranks another" if rung is to_beat else ""
            return Code.BID_TOO_LOW, (
                f"it does not beat the standing bid of {as_called(standing)}{level}. "
                f"The lowest bid that does is {self.rungs[height].name}"
            )
        if not _may_follow(rung, height):
            previous = self.rungs[rung.height - 2].name
            return Code.BID_NOT_ALLOWED, f"{rung.name} may be called only over {previous}"
        if not bid_names_trump(self.variant):
            return Code.TRUMP_NOT_ALLOWED, (
                f"trump is named after the auction at this table. Bid just {rung.name}"
            )
        if bid.trump is None:
            return Code.TRUMP_NOT_ALLOWED, f"a bid must name its trump: {listed(rung.trumps, 'or')}"
        objection = self.trump_objection(rung, bid.trump)
        assert objection
        return objection

    def trump_objection(self, rung: Rung, trump: Trump) -> Objection | None:
        if trump in rung.trumps:
            return None
        objection = trump_objection(self.variant, trump, rung.tricks, rung.special)
        assert objection
        return objection[0], f"{objection[1]}. Choose {listed(rung.trumps, 'or')}"

    def _no_such_bid(self, bid: Bid) -> Objection:
        variant = self.variant
        names = [special.name for special in variant.special_bids]
        bids = f"bids run from {variant.min_bid} to {counted(variant.highest_bid, 'trick')}"
        if names:
            bids += f", then {listed(names)}"
        if bid.special is None:
            return Code.BID_NOT_ALLOWED, f"at this table {bids}"
        return (
            Code.BID_NOT_ALLOWED,
            f"this table has no bid called {quote(bid.special)}. Its {bids}",
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return ladder_of, (self.variant,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ladder) and self.variant == other.variant

    def __hash__(self) -> int:
        return hash(self.variant)


def _may_follow(rung: Rung, height: int) -> bool:
    if rung.special and rung.special.over_previous:
        return rung.height == height + 1
    return rung.height > height


@lru_cache(maxsize=64)
def ladder_of(variant: Variant) -> Ladder:
    return Ladder(variant)
