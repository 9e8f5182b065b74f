"""A variant's bids in rising order, and which may be called over which."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import field, frozen

from bideuchre.basics.messages import Message
from bideuchre.cards.trump import Trump
from bideuchre.moves.action_reading import Calls
from bideuchre.moves.actions import Bid, Pass
from bideuchre.moves.hooks import answers, caches_answers, forbidden_by, some_of
from bideuchre.moves.refusals import objection_to
from bideuchre.variant.choices import TrumpOrder
from bideuchre.variant.facts import bid_names_trump, bids_in_order, may_be_matched, rules_with
from bideuchre.variant.fields import SpecialBid
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant


@frozen
class Rung:
    """One number or special bid, with all the trumps that it may be played in.

    Its `height` is its place on the ladder, from 1.
    """

    height: int
    tricks: int
    special: SpecialBid | None
    trumps: tuple[Trump, ...]
    for_stuck_dealer: bool
    # Each house rule that was asked for this rung's trumps, with the trumps that it left.
    narrowed_by: tuple[tuple[HouseRule, tuple[Trump, ...]], ...] = field(default=(), eq=False)

    @property
    def name(self) -> str:
        return self.special.name if self.special else str(self.tricks)

    def bid(self, trump: Trump | None) -> Bid:
        return Bid(special=self.name, trump=trump) if self.special else Bid(self.tricks, trump)


def trump_objection(
    variant: Variant, trump: Trump, tricks: int | None = None, special: SpecialBid | None = None
) -> Message | None:
    """Why the trump may not be named at all, or not for this contract."""
    if trump not in variant.trumps:
        return objection_to("trump_not_played", found=trump)
    if trump.suit:
        return None
    if special and not special.allow_no_trump:
        return objection_to("trump_must_be_a_suit", found=trump, bid=special.name)
    if tricks is not None and tricks < (variant.min_no_trump_bid or 0):
        return objection_to("no_trump_needs_more", found=trump, tricks=variant.min_no_trump_bid)
    return None


class Ladder:
    """All the bids of a variant, with the legal answers to each worked out in advance.

    Get one from `ladder_of`.

    Attributes:
        rungs: The numbers and the special bids that can be bid, from the lowest.
        levels: For each bid with its trump, a number that is higher for a bid that beats it.
        calls_over: By the level of the standing bid, the legal calls.
        dealers_calls_over: The same for the dealer, who may be allowed to match a bid.
        stuck_calls: The legal calls of a dealer who may not pass.
    """

    def __init__(self, variant: Variant) -> None:
        self.variant, self._every_rung = variant, tuple(_rungs(variant))
        self.needs_a_view = "auction" in variant.house_rules.by_phase
        self.has_rules_for_calls = bool(rules_with(variant, "legal_calls"))
        # A house rule may leave a rung with no trump. That rung is kept only to explain a refusal.
        self.rungs = tuple(rung for rung in self._every_rung if rung.trumps)
        self._by_name = {r.name if r.special else r.tricks: r for r in self._every_rung}
        self._rung_of = {bid: rung for rung in self.rungs for bid in _bids_on(variant, rung)}
        worth = {
            bid: (rung.height, _trump_rank(variant, bid)) for bid, rung in self._rung_of.items()
        }
        # Bids that neither beat nor lose to each other share a level. Level 0 is no bid at all.
        level_of = {key: level for level, key in enumerate(sorted(set(worth.values())), start=1)}
        self.levels = {bid: level_of[key] for bid, key in worth.items()}
        one_of_each = {level: bid for bid, level in self.levels.items()}
        standing = [one_of_each.get(level) for level in range(len(level_of) + 1)]
        self.calls_over = tuple(self._calls(bid, self._beats) for bid in standing)
        self.dealers_calls_over = tuple(
            self._calls(bid, self._beats_or_matches) for bid in standing
        )
        self.unbeatable_levels = {
            level for level, calls in enumerate(self.calls_over) if level and calls == (Pass(),)
        }
        stuck_bids = (bid for bid, rung in self._rung_of.items() if rung.for_stuck_dealer)
        self.stuck_calls = Calls.of(variant, (*stuck_bids, *self.calls_over[0][1:]))

    def _calls(self, standing: Bid | None, takes: Callable[[Bid, Bid | None], bool]) -> Calls:
        return Calls.of(
            self.variant, (Pass(), *(bid for bid in self.levels if takes(bid, standing)))
        )

    def _beats(self, bid: Bid, standing: Bid | None) -> bool:
        rung = self._rung_of[bid]
        if rung.special and rung.special.over_previous:
            return standing is not None and standing.special == self._listed_before(rung.special)
        is_higher = standing is None or self.levels[bid] > self.levels[standing]
        return is_higher and not rung.for_stuck_dealer

    def _beats_or_matches(self, bid: Bid, standing: Bid | None) -> bool:
        if standing and self.levels[bid] == self.levels[standing]:
            return may_be_matched(self.variant, special=bool(bid.special))
        return self._beats(bid, standing)

    def rung_of(self, bid: Bid) -> Rung | None:
        return self._by_name.get(bid.special if bid.tricks is None else bid.tricks)  # type: ignore[arg-type]

    def rung_above(self, height: int) -> Rung | None:
        return next((rung for rung in self.rungs if rung.height > height), None)

    def contract_objection(self, bid: Bid) -> Message | None:
        """Why no auction could end in this bid. Its trump may be still to come."""
        rung = self.rung_of(bid)
        if rung is None:
            return self._no_such_bid(bid)
        if bid.trump is None:
            return _house_objection(rung, None)
        return self.trump_objection(rung, bid.trump)

    def why_not(self, bid: Bid, standing: Bid | None, legal: Sequence[Pass | Bid]) -> Message:
        """Why a bid is not among the legal calls over the standing one."""
        rung = self.rung_of(bid)
        if rung is None:
            return self._no_such_bid(bid)
        names_trump = bid_names_trump(self.variant, special=bool(rung.special))
        is_allowed_by_fields = bid.trump and not trump_objection(
            self.variant, bid.trump, rung.tricks, rung.special
        )
        trump = bid.trump if names_trump and is_allowed_by_fields else None
        if objection := _house_objection(rung, trump):
            return objection
        is_open = any(isinstance(call, Bid) and self._rung_of[call] is rung for call in legal)
        if is_open and bid not in self.levels:
            return self._wrong_trump(rung, bid.trump)
        if rung.for_stuck_dealer:
            return objection_to("only_when_stuck", bid=rung.name, min_bid=self.variant.min_bid)
        if standing and rung.height <= self._rung_of[standing].height:
            return objection_to(self._too_low(rung, standing, legal), standing_bid=standing)
        assert rung.special
        previous = self._listed_before(rung.special)
        return objection_to("only_over_previous", bid=rung.name, previous=previous)

    def _listed_before(self, special: SpecialBid) -> str:
        return self.variant.special_bids[self.variant.special_bids.index(special) - 1].name

    def lowest(self, legal: Sequence[Pass | Bid]) -> Bid | None:
        """The lowest of the legal bids, without its trump."""
        return next((self._rung_of[bid].bid(None) for bid in legal if isinstance(bid, Bid)), None)

    def _too_low(self, rung: Rung, standing: Bid, legal: Sequence[Pass | Bid]) -> str:
        if self.lowest(legal) is None:
            return "only_dealer_may_match"
        if rung is not self._rung_of[standing] or standing.trump is None:
            return "bid_too_low"
        is_ranked = self.variant.trump_order is not TrumpOrder.EQUAL and not rung.special
        return "trump_too_low" if is_ranked else "trumps_are_equal"

    def _wrong_trump(self, rung: Rung, trump: Trump | None) -> Message:
        if not bid_names_trump(self.variant, special=bool(rung.special)):
            return objection_to("trump_comes_later", bid=rung.name, expected=(), found=trump)
        objection = trump and self.trump_objection(rung, trump)
        return objection or objection_to("trump_missing", expected=rung.trumps, found=None)

    def trump_objection(self, rung: Rung, trump: Trump) -> Message | None:
        objection = trump_objection(self.variant, trump, rung.tricks, rung.special)
        if objection and rung.trumps:
            return objection.with_parts(expected=rung.trumps)
        return _house_objection(rung, None if objection else trump)

    def _no_such_bid(self, bid: Bid) -> Message:
        return objection_to(
            "no_such_number" if bid.special is None else "no_such_special_bid",
            min_bid=self.variant.min_bid,
            max_bid=self.variant.highest_bid,
            special_bids=tuple(special.name for special in self.variant.special_bids),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return ladder_of, (self.variant,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ladder) and self.variant == other.variant

    def __hash__(self) -> int:
        return hash(self.variant)


def _rungs(variant: Variant) -> Iterator[Rung]:
    for height, (tricks, special) in enumerate(bids_in_order(variant), start=1):
        trumps = tuple(t for t in Trump if not trump_objection(variant, t, tricks, special))
        narrowed = answers(
            variant, "legal_trumps", trumps, (variant, tricks, special), _READ_TRUMPS
        )
        trumps = narrowed[-1][1] if narrowed else trumps
        for_stuck_dealer = not special and tricks < variant.min_bid
        yield Rung(height, tricks, special, trumps, for_stuck_dealer, tuple(narrowed))


_READ_TRUMPS = some_of(Trump, "trumps", may_be_empty=True)


def _house_objection(rung: Rung, trump: Trump | None) -> Message | None:
    """Why a house rule forbids this trump on this rung, or with None the whole rung."""
    for rule, left in rung.narrowed_by:
        if not left or (trump and trump not in left):
            return forbidden_by(rule, "legal_trumps", expected=rung.trumps, found=trump)
    return None


def _bids_on(variant: Variant, rung: Rung) -> Iterator[Bid]:
    names_trump = bid_names_trump(variant, special=bool(rung.special))
    return map(rung.bid, rung.trumps if names_trump else (None,))


def _trump_rank(variant: Variant, bid: Bid) -> int:
    """Where trumps are ranked, low is below the suits and high above them, among number bids."""
    if variant.trump_order is TrumpOrder.EQUAL or bid.special:
        return 0
    return (bid.trump is Trump.HIGH) - (bid.trump is Trump.LOW)


@caches_answers(64)
def ladder_of(variant: Variant) -> Ladder:
    return Ladder(variant)
