"""What a deal holds, and all that can be read from it. `Deal` adds how it moves on."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from attrs import define, field

from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import Hand
from bideuchre.cards.trump import sort_cards
from bideuchre.engine.plan import Move, Plan, Taken, face_down, steps_taken
from bideuchre.engine.sight import cards_seen_moving, read_viewer
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Phase, Play
from bideuchre.rules.auction import Auction
from bideuchre.rules.contract import Contract
from bideuchre.rules.scoring import Score, Scorer
from bideuchre.rules.seats import team_of
from bideuchre.rules.trick import Trick, trick_of
from bideuchre.rules.trick_rules import ToBeat, trick_rules
from bideuchre.rules.turns import TakesTurns
from bideuchre.variant.variant import Variant


@define(repr=False, unsafe_hash=True)
class Table:
    """All that moving a card leaves unchanged, kept together so that a move copies little."""

    dealt: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    scorer: type[Scorer]
    auction: Auction
    plan: Plan | None = field(default=None, eq=False)


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class DealState(TakesTurns):
    _table: Table
    _moves: tuple[Move, ...]  # The actions between the auction and the play.
    _tricks: tuple[tuple[int, tuple[Card, ...]], ...]  # The winner and the cards of each.
    _cards: tuple[Card, ...]  # The trick in progress.
    # The rest follows from those.
    _hands: list[Hand] = field(eq=False)  # Copied, never changed.
    _options: tuple[Action, ...] = field(eq=False)  # Empty unless a card is to be moved.
    _to_beat: ToBeat = field(eq=False)  # This and the next are set only in the play.
    _winning: int = field(eq=False)
    _to_act: int | None = field(eq=False)
    _phase: Phase = field(eq=False)

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self.auction.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self.auction.names

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self.auction.dealer

    @property
    def phase(self) -> Phase:
        """What the deal is waiting for."""
        return self._phase

    @property
    def dealt(self) -> tuple[tuple[Card, ...], ...]:
        """The hands as they were dealt."""
        return self._table.dealt

    @property
    def kitty(self) -> tuple[Card, ...]:
        """The kitty as it was dealt."""
        return self._table.kitty

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The hands as they are held now: in the order dealt, then any cards received."""
        return tuple(map(packed.in_order_of, self._hands, self.dealt))

    @property
    def face_down(self) -> tuple[Card, ...]:
        """The cards that lie face down now: the kitty until it is taken, then the discards."""
        return face_down(self.kitty, self._steps_taken())

    @property
    def auction(self) -> Auction:
        """The auction, in progress or over."""
        return self._table.auction

    @property
    def contract(self) -> Contract | None:
        """The contract, with the trump as it now stands. None in the auction, or if all passed."""
        plan = self._table.plan
        return plan.contract if plan else None

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play, because their partner goes alone."""
        plan = self._table.plan
        return plan.sitting_out if plan else ()

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, which is empty before the lead. None outside the play."""
        return self._tricks_from(len(self._tricks))[0] if self._phase is Phase.PLAY else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The complete tricks."""
        return self._tricks_from(0)[:-1]

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """Tricks taken so far, by team."""
        variant = self.variant
        teams = [team_of(variant, winner) for winner, _ in self._tricks]
        return tuple(map(teams.count, range(variant.teams)))

    @property
    def score(self) -> Score | None:
        """The points and their reason. None until the deal is over, and if it was thrown in."""
        contract = self.contract
        if contract is None or self._to_act is not None:
            return None
        return self._table.scorer(self.variant)._score_of_checked(contract, self.tricks_won, None)

    @property
    def points(self) -> tuple[int, ...] | None:
        """Points by team; None until the deal is over, and zeros if it was thrown in."""
        if self._to_act is not None:
            return None
        score = self.score
        return score.points if score else (0,) * self.variant.teams

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """Each action so far, as (seat, action). It includes the secret ones."""
        plan = self._table.plan
        movers = (choice.seat for choice in plan.choices) if plan else ()
        return (
            *self.auction.history,
            *zip(movers, self._moves, strict=False),
            *((seat, Play(card)) for trick in self._tricks_from(0) for seat, card in trick.plays),
        )

    def view(self, seat: int | None) -> View:
        """What the seat may see, or with None a spectator. The scores are this deal's alone.

        Raises:
            IllegalAction: There is no such seat.
        """
        score = self.score
        return View(
            **self._seen_by(read_viewer(self.variant, seat)),
            ply=self._ply,
            phase=self._phase,
            to_act=self._to_act,
            legal_actions=self.legal_actions() if seat == self._to_act else (),
            deal_number=1,
            score=score,
            scores=score.points if score else (0,) * self.variant.teams,
            deals_played=int(score is not None),
        )

    def _seen_by(self, seat: int | None) -> dict[str, Any]:
        """The fields of a view that come from the deal: what is public, and the seat's own."""
        contract, tricks = self.contract, self._tricks_from(0)
        hand = () if seat is None else packed.unpack(self._hands[seat])
        return cards_seen_moving(self._steps_taken(), seat) | {
            "variant": self.variant,
            "names": self.names,
            "seat": seat,
            "dealer": self.dealer,
            "hand": sort_cards(hand, contract.trump if contract else None),
            "card_counts": tuple(map(packed.size, self._hands)),
            "calls": self.auction.history,
            "contract": contract,
            "sitting_out": self.sitting_out,
            "trick": tricks[-1] if self._phase is Phase.PLAY else None,
            "last_trick": tricks[-2] if self._tricks and not self._cards else None,
            "tricks": tricks[:-1],
            "tricks_won": self.tricks_won,
        }

    def _steps_taken(self) -> Iterable[Taken]:
        plan = self._table.plan
        return steps_taken(plan, self.kitty, self._moves) if plan else ()

    def _tricks_from(self, first: int) -> tuple[Trick, ...]:
        """The tricks from this place on, made on request. The last is the incomplete one."""
        plan = self._table.plan
        if not (plan and plan.contract.trump):
            return ()
        rules = trick_rules(self.variant, plan.contract.trump, plan.sitting_out, self.names)
        leader, tricks = self._tricks[first - 1][0] if first else plan.first_leader, []
        for winner, cards in self._tricks[first:]:
            tricks.append(trick_of(rules, leader, cards))
            leader = winner
        return (*tricks, trick_of(rules, leader, self._cards))

    @property
    def _ply(self) -> int:
        played = sum(len(cards) for _, cards in self._tricks) + len(self._cards)
        return len(self.auction.history) + len(self._moves) + played

    def __repr__(self) -> str:
        return f"<Deal of {self.variant.name!r}: phase {self._phase}, to act {self._to_act}>"
