"""`Deal`: from the cards as dealt to the score, by way of an auction and tricks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import define, evolve

from bideuchre import _hands, presets
from bideuchre._hands import Hand
from bideuchre._piles import read_deal
from bideuchre._preparation import Chosen, Preparation
from bideuchre._seats import team_of
from bideuchre._sight import cards_seen_moving, events_after_dealing, read_viewer
from bideuchre._steps import first_leader, sitting_out
from bideuchre._turns import TakesTurns
from bideuchre.actions import Action, Phase, Play
from bideuchre.auction import Auction
from bideuchre.cards import Card, CardsLike, sort_cards
from bideuchre.contract import Contract
from bideuchre.deck import DealtCards
from bideuchre.events import DealStarted, Event
from bideuchre.problems import Code, Problem
from bideuchre.scoring import Score, Scorer, read_scorer
from bideuchre.trick import Trick
from bideuchre.variant import Variant
from bideuchre.view import View

_plays_from = _hands.one_for_each_card(Play)


class _BeforePlay(NamedTuple):
    """All that the play leaves unchanged, kept together so that playing a card copies little."""

    cards: DealtCards
    scorer: type[Scorer]
    auction: Auction
    preparation: Preparation | None = None


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Deal(TakesTurns):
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

    _before: _BeforePlay
    _hands: tuple[Hand, ...]
    _tricks: tuple[Trick, ...]
    _trick: Trick | None
    _to_act: int | None
    _phase: Phase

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
        auction = Auction(variant, dealer=dealer, names=names)
        cards = read_deal(variant, hands, kitty, auction.names)
        self._before = _BeforePlay(cards, read_scorer(scorer), auction)
        self._hands = tuple(map(_hands.pack, cards.hands))
        self._tricks, self._trick = (), None
        self._to_act, self._phase = auction.to_act, Phase.AUCTION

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
        return self._before.cards.hands

    @property
    def kitty(self) -> tuple[Card, ...]:
        """The kitty as it was dealt."""
        return self._before.cards.kitty

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The hands as they are held now: in the order dealt, then any cards received."""
        return tuple(map(_in_dealt_order, self._hands, self.dealt))

    @property
    def face_down(self) -> tuple[Card, ...]:
        """The cards that lie face down now: the kitty until it is taken, then the discards."""
        preparation = self._before.preparation
        return preparation.face_down if preparation else self.kitty

    @property
    def auction(self) -> Auction:
        """The auction, in progress or over."""
        return self._before.auction

    @property
    def contract(self) -> Contract | None:
        """The contract, with the trump as it now stands. None in the auction, or if all passed."""
        preparation = self._before.preparation
        return preparation.contract if preparation else None

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play, because their partner goes alone."""
        return sitting_out(self.variant, self.contract)

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, which is empty before the lead. None outside the play."""
        return self._trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The complete tricks."""
        return self._tricks

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """Tricks taken so far, by team."""
        variant = self.variant
        won = [0] * variant.teams
        for trick in self._tricks:
            winner = trick.winner
            assert winner is not None
            won[team_of(variant, winner)] += 1
        return tuple(won)

    @property
    def score(self) -> Score | None:
        """The points and their reason. None until the deal is over, and if it was thrown in."""
        contract = self.contract
        if contract is None or self._to_act is not None:
            return None
        return self._before.scorer(self.variant).score(contract, self.tricks_won)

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
        preparation = self._before.preparation
        done = preparation.done if preparation else ()
        return (
            *self.auction.history,
            *((move.step.seat, move.action) for move in done if isinstance(move, Chosen)),
            *((seat, Play(card)) for trick in self._all_tricks for seat, card in trick.plays),
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """All that the seat to act may do, without repeats.

        Calls are in the order of `Auction.legal_actions`, trumps in the order of `Trump`, and
        cards in the order of a new deck: clubs, diamonds, hearts, spades, each from low to high.
        """
        seat, trick = self._to_act, self._trick
        if seat is None:
            return ()
        if trick is not None:
            return _plays_from(trick._playable(self._hands[seat]))
        before = self._before
        return (before.preparation or before.auction).legal_actions()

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
        contract, trick = self.contract, self._trick
        hand = () if seat is None else _hands.unpack(self._hands[seat])
        return cards_seen_moving(self._before.preparation, seat) | {
            "variant": self.variant,
            "names": self.names,
            "seat": seat,
            "dealer": self.dealer,
            "hand": sort_cards(hand, contract.trump if contract else None),
            "card_counts": tuple(map(_hands.size, self._hands)),
            "calls": self.auction.history,
            "contract": contract,
            "sitting_out": self.sitting_out,
            "trick": trick,
            "last_trick": self._tricks[-1]
            if self._tricks and not (trick and trick.cards)
            else None,
            "tricks": self._tricks,
            "tricks_won": self.tricks_won,
        }

    def _events(self, seat: int | None, number: int, ply: int) -> Iterator[Event]:
        """What the seat saw, given the deal's number and the ply of its dealing."""
        hand = () if seat is None else sort_cards(self.dealt[seat])
        yield DealStarted(ply=ply, deal_number=number, dealer=self.dealer, hand=hand)
        preparation = self._before.preparation
        yield from events_after_dealing(self.auction, preparation, self._all_tricks, seat, ply)

    @property
    def _all_tricks(self) -> tuple[Trick, ...]:
        return (*self._tricks, self._trick) if self._trick else self._tricks

    @property
    def _ply(self) -> int:
        return len(self.history)

    def _objection(self, action: Action) -> Problem | None:
        if isinstance(action, Play):
            trick, seat = self._trick, self._to_act
            assert trick is not None
            assert seat is not None
            problem = trick._objection(action.card, self._hands[seat])
            return problem and evolve(problem, trick=len(self._tricks) + 1)
        if preparation := self._before.preparation:
            return preparation.objection(action, self.names)
        return self._before.auction._objection(action)

    def _after(self, action: Action) -> Deal:
        if not isinstance(action, Play):
            return self._after_call_or_choice(action)
        trick, seat = self._trick, self._to_act
        assert trick is not None
        assert seat is not None
        new = object.__new__(Deal)
        new._before, new._tricks, new._phase = self._before, self._tricks, self._phase
        new._hands = _hands.without(self._hands, seat, action.card)
        trick = trick._after(action.card)
        if trick._to_act is None:
            new._tricks += (trick,)
            if not new._hands[seat]:
                new._trick, new._to_act, new._phase = None, None, Phase.OVER
                return new
            trick = trick._next()
        new._trick, new._to_act = trick, trick._to_act
        return new

    def _after_call_or_choice(self, action: Action) -> Deal:
        cards, scorer, auction, preparation = self._before
        if preparation:
            preparation = preparation.after(action)
        else:
            auction = auction._after(action)
            if contract := auction.contract:
                preparation = Preparation.begin(auction.variant, contract, self._hands, cards.kitty)
        new = object.__new__(Deal)
        new._before = _BeforePlay(cards, scorer, auction, preparation)
        new._hands = preparation.hands if preparation else self._hands
        new._tricks, new._trick = (), None
        if preparation is None:
            new._phase, new._to_act = auction._phase, auction._to_act
        elif preparation.to_do:
            new._phase, new._to_act, _ = preparation.choice
        else:
            new._trick = first_trick(
                auction.variant, preparation.contract, auction.dealer, auction.names
            )
            new._phase, new._to_act = Phase.PLAY, new._trick.leader
        return new

    def _too_late(self) -> Problem:
        how = "every trick has been played" if self.contract else "everyone passed"
        return Problem(Code.WRONG_PHASE, f"The deal is over: {how}.")

    def __repr__(self) -> str:
        return f"<Deal of {self.variant.name!r}: phase {self._phase}, to act {self._to_act}>"


def first_trick(variant: Variant, contract: Contract, dealer: int, names: tuple[str, ...]) -> Trick:
    assert contract.trump
    return Trick(
        variant,
        trump=contract.trump,
        leader=first_leader(variant, contract, dealer),
        sitting_out=sitting_out(variant, contract),
        names=names,
    )


def _in_dealt_order(hand: Hand, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
    left, kept = Counter(_hands.unpack(hand)), []
    for card in dealt:
        if left[card]:
            left[card] -= 1
            kept.append(card)
    return (*kept, *left.elements())
