"""`Deal`: from the cards as dealt to the score, by way of an auction and tricks."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache, partial, reduce
from types import EllipsisType
from typing import Any

from attrs import evolve

from bideuchre.basics.problems import Code, Problem
from bideuchre.cards import packed
from bideuchre.cards.card import CardsLike
from bideuchre.cards.packed import ONE_COPY, Hand
from bideuchre.engine.deal_state import DealState, Table
from bideuchre.engine.plan import Move, cards_picked_up, plan_of
from bideuchre.rules.actions import Action, CardAction, Discard, Give, NameTrump, Phase, Play
from bideuchre.rules.auction import Auction
from bideuchre.rules.contract import trump_problem, trumps_for
from bideuchre.rules.dealt import read_and_pack
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.rules.seats import read_names, read_seat
from bideuchre.rules.trick import card_not_held
from bideuchre.rules.trick_rules import playable
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

_plays_from = packed.one_for_each_card(Play)
_discards_from, _gifts_from = packed.one_for_each_card(Discard), packed.one_for_each_card(Give)
_PLAY, _OVER = Phase.PLAY, Phase.OVER  # Looking a member up on its enum is slow.


class Deal(DealState):
    """One deal, with every card in it. Show a player only `view(seat)`.

    Args:
        variant: The rules, or a preset's name.
        hands: The cards of each seat.
        kitty: The kitty, where the variant has one.
        dealer: The dealer's seat.
        names: What messages call the players.
        scorer: A subclass of `Scorer` to use in its place.

    Raises:
        InvalidDeal: The cards could not have been dealt. Every problem is listed.

    Examples:
        >>> from bideuchre import Deck
        >>> deal = Deal("kitty", *Deck("kitty").shuffled(seed=1).deal(dealer=0), dealer=0)
        >>> while not deal.is_over:
        ...     deal = deal.apply(deal.legal_actions()[-1])
        >>> str(deal.contract), sum(deal.tricks_won)
        ('Shooter low', 11)
    """

    __slots__ = ()

    def __init__(
        self,
        variant: Variant | str,
        hands: Iterable[CardsLike],
        kitty: CardsLike | None = None,
        *,
        dealer: int,
        names: Iterable[str] | None = None,
        scorer: type[Scorer] | None = None,
    ) -> None:
        variant = presets.get(variant)
        auction = _opening(
            variant, read_seat(variant, dealer, "dealer"), read_names(variant, names)
        )
        dealt, kitty, self._hands = read_and_pack(variant, hands, kitty, auction._names)
        self._table = Table(dealt, kitty, read_scorer(scorer), auction)
        self._moves = self._tricks = self._cards = self._options = ()
        self._to_act, self._phase = auction._to_act, auction._phase

    def legal_actions(self) -> tuple[Action, ...]:
        """All that the seat to act may do, without repeats.

        Calls are in the order of `Auction.legal_actions`, trumps in the order of `Trump`, and
        cards in the order of a new deck: clubs, diamonds, hearts, spades, each from low to high.
        """
        if self._options:
            return self._options
        plan = self._table.plan
        if plan is None or self._to_act is None:
            return self._table.auction.legal_actions()
        return tuple(map(NameTrump, trumps_for(self.variant, plan.contract)))

    def apply(self, action: Action | str, *, seat: int | EllipsisType | None = ...) -> Deal:
        """The deal after the action. This one stays as it is.

        Raises:
            IllegalAction: With the problem that `check` gives.
        """
        # Most actions are a card from `legal_actions`, and those need no further judging.
        if not (
            isinstance(action, CardAction)
            and action in self._options
            and (seat is ... or seat is self._to_act)
        ):
            return self._after(self._allowed(action, seat))
        if self._phase is not _PLAY:
            return self._after(action)

        # Playing a card is written out here, since one more call would cost it a twentieth.
        card, seat, to_beat = action.card, self._to_act, self._to_beat
        new, plan = _blank(), self._table.plan
        assert plan is not None
        assert seat is not None
        new._table, new._moves = self._table, self._moves
        new._hands = hands = self._hands.copy()
        hands[seat] -= ONE_COPY[card]
        if card in to_beat.beaten_by:
            to_beat, winning = to_beat.beaten_by[card], seat
        else:
            winning = self._winning
        cards = self._cards + (card,)
        if len(cards) < plan.trick_size:
            new._tricks, new._cards = self._tricks, cards
            new._to_beat, new._winning = to_beat, winning
            new._to_act = seat = plan.next_seat[seat]
            new._options = _plays_from(playable(hands[seat], to_beat.following))
            new._phase = _PLAY
        else:
            new._tricks, new._cards = self._tricks + ((winning, cards),), ()
            new._to_beat = plan.nothing_led
            new._options = _plays_from(hands[winning])
            new._to_act, new._phase = (winning, _PLAY) if new._options else (None, _OVER)
        return new

    def _objection(self, action: Action) -> Problem | None:
        seat, plan = self._to_act, self._table.plan
        if plan is None:
            return self._table.auction._objection(action)
        assert seat is not None
        if isinstance(action, NameTrump):
            return trump_problem(self.variant, plan.contract, action.trump, self.names[seat])
        assert isinstance(action, CardAction)
        if action in self._options:
            return None
        if trick := self.trick:
            problem = trick._objection(action.card, self._hands[seat])
            return problem and evolve(problem, trick=len(self._tricks) + 1)
        return card_not_held(self.names[seat], seat, action.type, action.card)

    def _after(self, action: Action) -> Deal:
        table = self._table
        plan, hands = table.plan, self._hands
        if plan is None:
            auction = table.auction._after(action)
            if auction._to_act is None and auction._standing:
                plan = plan_of(auction._ladder.variant, auction._dealer, auction._standing)
            table = Table(table.dealt, table.kitty, table.scorer, auction, plan)
            return _before_play(table, (), hands)
        if isinstance(action, (Discard, Give)):
            _, seat, to = plan.choices[len(self._moves)]
            hands = hands.copy()
            hands[seat] -= ONE_COPY[action.card]
            if to is not None:
                hands[to] += ONE_COPY[action.card]
        elif isinstance(action, NameTrump):
            won = plan.contract.maker, evolve(plan.contract.bid, trump=action.trump)
            table = evolve(table, plan=plan_of(self.variant, self.dealer, won))
        else:
            return self.apply(action)
        return _before_play(table, self._moves + (action,), hands)

    def _too_late(self) -> Problem:
        how = "every trick has been played" if self.contract else "everyone passed"
        return Problem(Code.WRONG_PHASE, f"The deal is over: {how}.")

    def _undone(self) -> Deal:
        """Replaying is cheap, and spares every deal from keeping its past states."""
        return _replayed(self._table, [action for _, action in self.history[:-1]])

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (evolve(self._table, plan=None), [action for _, action in self.history])


_blank = partial(object.__new__, Deal)


def _before_play(table: Table, moves: tuple[Move, ...], hands: list[Hand]) -> Deal:
    """The deal at its next decision. Cards that are due to be picked up need none."""
    new, plan, made = _blank(), table.plan, len(moves)
    new._table, new._moves, new._hands = table, moves, hands
    new._tricks = new._cards = new._options = ()
    if plan is None:
        new._phase, new._to_act = table.auction._phase, table.auction._to_act
        return new
    if made in plan.pickups:
        pickup = plan.pickups[made]
        new._hands = hands = hands.copy()
        cards = cards_picked_up(pickup, table.kitty, moves)
        hands[pickup.seat] = packed.pack(cards, hands[pickup.seat])
    if made < len(plan.choices):
        new._phase, new._to_act, to = plan.choices[made]
        if new._phase is not NameTrump.phase:
            new._options = (_discards_from if to is None else _gifts_from)(hands[new._to_act])
    else:
        new._to_act = leader = plan.first_leader
        new._phase, new._to_beat = _PLAY, plan.nothing_led
        new._options = _plays_from(hands[leader])
    return new


def _replayed(table: Table, actions: Iterable[Action]) -> Deal:
    auction = table.auction
    opening = _opening(auction.variant, auction.dealer, auction.names)
    hands = list(map(packed.pack, table.dealt))
    start = _before_play(evolve(table, auction=opening, plan=None), (), hands)
    return reduce(Deal._after, actions, start)


# An auction is immutable and holds no cards, so deals can share their first.
@lru_cache(maxsize=64)
def _opening(variant: Variant, dealer: int, names: tuple[str, ...]) -> Auction:
    return Auction(variant, dealer=dealer, names=names)
