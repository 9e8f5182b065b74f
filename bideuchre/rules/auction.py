"""`Auction`: who speaks, what they may call, and when it ends."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import define

from bideuchre.basics.problems import Code, Problem
from bideuchre.basics.words import printable
from bideuchre.rules.actions import Action, Bid, Pass, Phase, as_called
from bideuchre.rules.contract import Contract
from bideuchre.rules.ladder import Ladder, ladder_of
from bideuchre.rules.seats import clockwise_from, left_of, read_names, read_seat
from bideuchre.rules.turns import TakesTurns
from bideuchre.variant import presets
from bideuchre.variant.choices import AllPass, AuctionStyle, TrumpNaming
from bideuchre.variant.variant import Variant

_ONCE, _OVER = AuctionStyle.ONCE, Phase.OVER  # Looking a member up on its enum is slow.


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Auction(TakesTurns):
    """The bidding of one deal. It needs no cards.

    Args:
        variant: The rules, or a preset's name.
        dealer: The dealer's seat. The seat on its left speaks first.
        names: What messages call the players.

    Examples:
        >>> auction = Auction("ontario", dealer=3)
        >>> for call in ("pass", "4 hearts", "5 spades", "pass"):
        ...     auction = auction.apply(call)
        >>> auction.contract.maker, str(auction.contract)
        (2, '5 spades')
    """

    _ladder: Ladder
    _names: tuple[str, ...]
    _dealer: int
    _history: tuple[tuple[int, Pass | Bid], ...]
    _standing: tuple[int, Bid] | None
    _height: int
    _waiting: tuple[int, ...]  # Who speaks, in order, if nobody bids again.
    _to_act: int | None
    _phase: Phase

    def __init__(
        self, variant: Variant | str, *, dealer: int, names: Iterable[str] | None = None
    ) -> None:
        variant = presets.get(variant)
        self._ladder = ladder_of(variant)
        self._names = read_names(variant, names)
        self._dealer = read_seat(variant, dealer, "dealer")
        self._history, self._standing, self._height = (), None, 0
        self._waiting = clockwise_from(variant, left_of(variant, dealer))
        self._to_act, self._phase = self._waiting[0], Phase.AUCTION

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._ladder.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._names

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._dealer

    @property
    def history(self) -> tuple[tuple[int, Pass | Bid], ...]:
        """Each call so far, as (seat, call)."""
        return self._history

    @property
    def standing_bid(self) -> tuple[int, Bid] | None:
        """The highest bid so far, as (seat, bid); None if nobody has bid."""
        return self._standing

    @property
    def contract(self) -> Contract | None:
        """The winning bid. None until the auction is over, and if all passed."""
        if self._to_act is not None or self._standing is None:
            return None
        maker, bid = self._standing
        rung = self._ladder.rungs[self._height - 1]
        return Contract(maker=maker, tricks=rung.tricks, trump=bid.trump, special=rung.special)

    def legal_actions(self) -> tuple[Pass | Bid, ...]:
        """Pass, then the bids from low to high, each with its trumps in the order of `Trump`."""
        if self._to_act is None:
            return ()
        calls = self._ladder.calls_over[self._height]
        return calls[1:] if self._dealer_is_stuck() else calls

    def _dealer_is_stuck(self) -> bool:
        return (
            self._standing is None
            and self._to_act == self._dealer
            and self._ladder.variant.all_pass is AllPass.DEALER_BIDS
        )

    def _objection(self, action: Action) -> Problem | None:
        seat = self._to_act
        assert seat is not None
        if isinstance(action, Bid):
            if action in self._ladder.bids_over[self._height]:
                return None
            code, reason = self._ladder.why_not(action, self._standing and self._standing[1])
            message = f"{self._names[seat]} cannot {printable(str(action))}: {reason}."
            expected, found = self._parts(code, action)
            return Problem(code, message, seat=seat, expected=expected, found=found)
        if self._dealer_is_stuck():
            return Problem(
                Code.DEALER_MUST_BID,
                f"{self._names[seat]} cannot pass: when everyone else has passed, the dealer must "
                f"bid. The lowest bid is {self.variant.min_bid}.",
                seat=seat,
                expected=self._ladder.rungs[0].bid(None),
                found=action,
            )
        return None

    def _parts(self, code: Code, bid: Bid) -> tuple[object, object]:
        """What would have been right, and what was there instead."""
        ladder = self._ladder
        if code is Code.TRUMP_NOT_ALLOWED and (rung := ladder.rung_of(bid)):
            wanted = ladder.variant.name_trump is TrumpNaming.WITH_BID
            return rung.trumps if wanted else (), bid.trump
        return ladder.rungs[self._height].bid(None), bid

    def _after(self, action: Action) -> Auction:
        seat = self._to_act
        assert seat is not None
        assert isinstance(action, (Pass, Bid))
        new = object.__new__(Auction)
        new._ladder, new._names, new._dealer = self._ladder, self._names, self._dealer
        new._history = (*self._history, (seat, action))
        if isinstance(action, Bid):
            new._standing, new._height = (seat, action), self._ladder.heights[action]
            unbeatable = new._height == len(self._ladder.rungs)
            new._waiting = () if unbeatable else self._may_answer(seat)
        else:
            new._standing, new._height = self._standing, self._height
            new._waiting = self._waiting[1:]
        if new._waiting:
            new._to_act, new._phase = new._waiting[0], self._phase
        else:
            new._to_act, new._phase = None, _OVER
        return new

    def _may_answer(self, bidder: int) -> tuple[int, ...]:
        """Who may speak after a bid, in order."""
        variant = self._ladder.variant
        if variant.auction_style is _ONCE:
            return self._waiting[1:]
        others = clockwise_from(variant, bidder)[1:]
        if variant.auction_style is AuctionStyle.OPEN:
            return others
        passed = {seat for seat, call in self._history if isinstance(call, Pass)}
        return tuple(seat for seat in others if seat not in passed)

    def _too_late(self) -> Problem:
        if self._standing is None:
            outcome = "everyone passed, so the deal is thrown in"
        else:
            outcome = f"{self._names[self._standing[0]]} won it with {as_called(self._standing[1])}"
        return Problem(Code.WRONG_PHASE, f"The auction is over: {outcome}.")

    def __repr__(self) -> str:
        calls = ", ".join(as_called(call) for _, call in self._history) or "no calls"
        return f"<Auction of {self.variant.name!r}: {printable(calls)}>"
