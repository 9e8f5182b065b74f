"""`Auction`: who speaks, what they may call, and when it ends."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from types import EllipsisType
from typing import Any, final

from attrs import define, field

from bideuchre import presets
from bideuchre.basics.values import evolve_unchecked
from bideuchre.basics.words import printable
from bideuchre.bidding.contract import Contract, contract_of
from bideuchre.bidding.ladder import Ladder, ladder_of
from bideuchre.bidding.terms import as_won
from bideuchre.moves import hooks
from bideuchre.moves.action_reading import as_action
from bideuchre.moves.actions import Action, ActionLike, Bid, Pass, Phase, as_called
from bideuchre.moves.refusals import objection_to, refusal
from bideuchre.moves.seats import clockwise_from, left_of, read_names, read_seat
from bideuchre.moves.stored import StoredDict
from bideuchre.moves.turns import TakesTurns
from bideuchre.problems import Code, Problem
from bideuchre.variant.choices import AuctionStyle, FirstBidder
from bideuchre.variant.facts import may_be_matched, most_calls, rules_with, sticks_the_dealer
from bideuchre.variant.house_rule import HouseRule, faulty
from bideuchre.variant.variant import Variant, with_first_rules_of


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Auction(TakesTurns):
    """The bidding of one deal. It needs no cards.

    Args:
        variant: The rules, or a preset's name.
        dealer: The dealer's seat. The variant's `first_bidder` says who speaks first.
        names: What messages call the players.

    Raises:
        InvalidDeal: There is no such seat as the dealer.
        ParseError: There is not one different name for each seat.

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
    _level: int
    _waiting: tuple[int, ...]  # Who speaks, in order, if nobody bids again.
    _to_act: int | None
    _phase: Phase
    _legal: tuple[Pass | Bid, ...] = field(eq=False)

    def __init__(
        self, variant: Variant | str, *, dealer: int, names: Iterable[str] | None = None
    ) -> None:
        variant = presets.get(variant)
        self._ladder = ladder_of(variant)
        self._names = read_names(variant, names)
        self._dealer = read_seat(variant, dealer, "dealer")
        self._history, self._standing, self._level = (), None, 0
        rounds = 2 if variant.auction_style is AuctionStyle.TWICE else 1
        dealer_opens = variant.first_bidder is FirstBidder.DEALER
        first = self._dealer if dealer_opens else left_of(variant, self._dealer)
        self._wait_for(rounds * clockwise_from(variant, first))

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
        return as_won(self.variant, contract_of(self.variant, *self._standing))

    def legal_actions(self) -> tuple[Pass | Bid, ...]:
        """Pass, then the bids from low to high, each with its trumps in the order of `Trump`."""
        if self._ladder.needs_a_view:
            _refuse_without_a_view(self.variant)
        return self._legal

    def to_dict(self) -> dict[str, Any]:
        """The dealer and the calls, as plain JSON data."""
        return {"dealer": self._dealer, "calls": calls_to_json_data(self._history)}

    @classmethod
    def from_dict(
        cls, variant: Variant | str, data: Mapping[str, Any], *, names: Iterable[str] | None = None
    ) -> Auction:
        """The auction that `to_dict` gave. Its calls are replayed through the usual checks.

        Args:
            variant: The rules, or a preset's name.
            data: What `to_dict` returned. A view's dict has the same keys, and also works.
            names: What messages call the players.

        Raises:
            ParseError: It is not an auction's dict.
            InvalidDeal: There is no such seat as its dealer.
            IllegalAction: A call is illegal, or out of turn.
        """
        stored = StoredDict(data, "the stored auction")
        auction = cls(variant, dealer=stored["dealer"], names=names)
        _refuse_without_a_view(auction.variant)
        for call in stored.entries("calls", "call"):
            auction = auction.apply(call["action"], seat=call["seat"])
        return auction

    def _wait_for(self, seats: tuple[int, ...]) -> None:
        """Finish a new state, in which these seats will speak in order unless somebody bids."""
        is_unbeatable = self._level in self._ladder.unbeatable_levels
        if not seats or (is_unbeatable and not self._dealer_could_match()):
            self._waiting, self._to_act, self._phase, self._legal = (), None, Phase.OVER, ()
            return
        self._waiting, self._to_act, self._phase = seats, seats[0], Pass.phase
        self._legal = self._calls_by_the_fields()
        if self._ladder.has_rules_for_calls:
            self._legal = self._house_answers()[-1][1]

    def _calls_by_the_fields(self) -> tuple[Pass | Bid, ...]:
        ladder = self._ladder
        if self._to_act != self._dealer:
            return ladder.calls_over[self._level]
        if len(self._waiting) > 1 or self._standing or not sticks_the_dealer(ladder.variant):
            return ladder.dealers_calls_over[self._level]
        if not ladder.stuck_calls:
            rule = rules_with(ladder.variant, "legal_trumps")[-1]
            raise faulty(type(rule), "legal_trumps", "leaves no bid for a dealer who may not pass")
        return ladder.stuck_calls

    def _house_answers(self) -> list[tuple[HouseRule, tuple[Pass | Bid, ...]]]:
        variant, calls = self.variant, self._calls_by_the_fields()
        ladder = ladder_of(with_first_rules_of(variant, "legal_calls", 0))
        without_hook = evolve_unchecked(self, ladder=ladder, legal=calls)
        read: Any = hooks.some_of(partial(as_action, variant), "calls")
        return hooks.answers(variant, "legal_calls", calls, (without_hook,), read)

    def _dealer_could_match(self) -> bool:
        assert self._standing
        holder, bid = self._standing
        return (
            may_be_matched(self._ladder.variant, special=bool(bid.special))
            and holder != self._dealer
            and not self._is_out(self._dealer)
        )

    def _is_out(self, seat: int) -> bool:
        """Whether the seat has passed for good."""
        is_final = self.variant.auction_style is AuctionStyle.UNTIL_PASSED
        return is_final and (seat, Pass()) in self._history

    def _judge(self, action: ActionLike, seat: int | EllipsisType | None) -> Action:
        if self._ladder.needs_a_view:
            _refuse_without_a_view(self.variant)
        return super()._judge(action, seat)

    def _objection(self, action: Action) -> Problem:
        ladder, standing = self._ladder, self._standing and self._standing[1]
        by_the_fields, lowest = self._calls_by_the_fields(), ladder.lowest(self._legal)
        if action in by_the_fields:
            rule = hooks.first_to_forbid(action, self._house_answers())
            assert rule
            objection = hooks.forbidden_by(rule, "legal_calls")
        elif isinstance(action, Bid):
            objection = ladder.why_not(action, standing, by_the_fields)
            if objection.code is Code.BID_TOO_LOW and not lowest and ladder.lowest(by_the_fields):
                objection = objection_to("no_bid_is_left", standing_bid=standing)
        else:
            objection = objection_to("dealer_must_bid")
        return objection.to_problem(
            self._names, seat=self._to_act, action=action, expected=lowest, found=action
        )

    def _after(self, action: Action) -> Auction:
        seat, ladder = self._to_act, self._ladder
        assert seat is not None
        assert isinstance(action, (Pass, Bid))
        auction: Auction = object.__new__(Auction)
        auction._ladder, auction._names, auction._dealer = ladder, self._names, self._dealer
        auction._history = (*self._history, (seat, action))
        if isinstance(action, Bid):
            auction._standing, auction._level = (seat, action), ladder.levels[action]
            auction._wait_for(self._may_answer(seat))
        else:
            auction._standing, auction._level = self._standing, self._level
            auction._wait_for(self._waiting[1:])
        return auction

    def _may_answer(self, bidder: int) -> tuple[int, ...]:
        """Who may speak after this seat's bid, in order."""
        variant = self._ladder.variant
        if variant.auction_style is AuctionStyle.ONCE:
            return self._waiting[1:]
        others = tuple(s for s in clockwise_from(variant, bidder)[1:] if not self._is_out(s))
        limit = most_calls(variant)
        return others[: limit - len(self._history) - 1] if limit else others

    def _too_late(self) -> Problem:
        if self._standing is None:
            return refusal("thrown_in")
        return refusal("auction_won", self._names, maker=self._standing[0], bid=self._standing[1])

    def __repr__(self) -> str:
        calls = ", ".join(as_called(call) for _, call in self._history) or "no calls"
        return f"<Auction of {self.variant.name!r}: {printable(calls)}>"


def _refuse_without_a_view(variant: Variant) -> None:
    hooks.refuse_without_a_view(variant, "an Auction", Phase.AUCTION)


def auction_under(variant: Variant, auction: Auction) -> Auction:
    """The same auction, under a variant that differs only in the hook `legal_actions`."""
    return evolve_unchecked(auction, ladder=ladder_of(variant))


def calls_to_json_data(calls: Iterable[tuple[int, Action]]) -> list[dict[str, Any]]:
    return [{"seat": seat, "action": action.to_dict()} for seat, action in calls]
