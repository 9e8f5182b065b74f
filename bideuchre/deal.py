"""`Deal`: from the cards as dealt to the score, by way of an auction and tricks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from types import EllipsisType
from typing import Any

from attrs import define, evolve, field

from bideuchre import _hands, presets
from bideuchre._hands import ALL_COPIES, ONE_COPY, Hand
from bideuchre._piles import pack_if_sound, read_deal
from bideuchre._preparation import Chosen, Preparation, first_trick, prepare
from bideuchre._seats import read_names, read_seat, team_of
from bideuchre._sight import cards_seen_moving, events_after_dealing, read_viewer
from bideuchre._steps import sitting_out
from bideuchre._trick_rules import TrickRules, playable
from bideuchre._turns import TakesTurns
from bideuchre.actions import Action, Phase, Play
from bideuchre.auction import Auction
from bideuchre.cards import Card, CardsLike, sort_cards
from bideuchre.contract import Contract
from bideuchre.deck import DealtCards
from bideuchre.events import DealStarted, Event
from bideuchre.problems import Code, IllegalAction, Problem
from bideuchre.scoring import Score, Scorer, read_scorer
from bideuchre.trick import Trick, trick_of
from bideuchre.variant import Variant
from bideuchre.view import View

__all__ = ["Deal"]

_plays_from = _hands.one_for_each_card(Play)
# Looked up once, since the play is the hot path.
_blank, _OVER = object.__new__, Phase.OVER


@define(repr=False, unsafe_hash=True)
class _BeforePlay:
    """All that the play leaves unchanged, kept together so that playing a card copies little."""

    cards: DealtCards
    scorer: type[Scorer]
    auction: Auction
    preparation: Preparation | None = None
    rules: TrickRules | None = None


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
    _hands: Sequence[Hand] = field(eq=tuple)  # Copied, never changed.
    _tricks: tuple[Trick, ...]
    # The trick in progress. It becomes a Trick only on request, so a card makes one object.
    _leader: int
    _cards: tuple[Card, ...]
    _playable: Hand  # The cards that may be played now: none, outside the play.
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
        auction = _opening(
            variant, read_seat(variant, dealer, "dealer"), read_names(variant, names)
        )
        if packed := pack_if_sound(variant, hands, kitty):
            cards = DealtCards(hands, kitty)  # type: ignore[arg-type]
        else:
            cards = read_deal(variant, hands, kitty, auction.names)
            packed = tuple(map(_hands.pack, cards.hands))
        self._before = _BeforePlay(cards, read_scorer(scorer), auction)
        self._hands, self._tricks, self._cards = packed, (), ()
        self._leader = self._playable = 0
        self._to_act, self._phase = auction._to_act, auction._phase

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
        rules = self._before.rules
        return trick_of(rules, self._leader, self._cards) if rules and self._playable else None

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
            won[team_of(variant, trick._rules.winning(trick._leader, trick._cards))] += 1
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
        if self._playable:
            return _plays_from(self._playable)
        if self._to_act is None:
            return ()
        before = self._before
        return (before.preparation or before.auction).legal_actions()

    def apply(self, action: Action | str, *, seat: int | EllipsisType | None = ...) -> Deal:
        """The deal after the action. This one stays as it is.

        Raises:
            IllegalAction: With the problem that `check` gives.
        """
        # Most actions are a card from `legal_actions`, and those need no further judging.
        if not (
            type(action) is Play
            and self._playable & ALL_COPIES[action.card]
            and (seat is ... or seat is self._to_act)
        ):
            verdict = self._judge(action, seat)
            if isinstance(verdict, Problem):
                raise IllegalAction(verdict)
            if not isinstance(verdict, Play):
                return self._after(verdict)
            action = verdict

        card = action.card
        new = _blank(Deal)
        new._before = before = self._before
        new._hands = hands = [*self._hands]
        rules, seat, leader = before.rules, self._to_act, self._leader
        assert rules is not None
        assert seat is not None
        hands[seat] -= ONE_COPY[card]
        cards = self._cards + (card,)  # noqa: RUF005 - unpacking is twice as slow
        new._to_act = seat = rules.turns[leader][len(cards)]
        new._phase = self._phase
        if seat is not None:
            new._tricks, new._leader, new._cards = self._tricks, leader, cards
            new._playable = playable(hands[seat], rules.leads[cards[0]].following)
            return new
        new._tricks = self._tricks + (trick_of(rules, leader, cards),)  # noqa: RUF005
        new._to_act = new._leader = winner = rules.winning(leader, cards)
        new._cards, new._playable = (), hands[winner]
        if not hands[winner]:
            new._to_act, new._phase = None, _OVER
        return new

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
        contract = self.contract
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
            "trick": self.trick,
            "last_trick": self._tricks[-1] if self._tricks and not self._cards else None,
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
        return (*self._tricks, trick) if (trick := self.trick) else self._tricks

    @property
    def _ply(self) -> int:
        return len(self.history)

    def _objection(self, action: Action) -> Problem | None:
        if isinstance(action, Play):
            if self._playable & ALL_COPIES[action.card]:
                return None
            trick, seat = self.trick, self._to_act
            assert trick is not None
            assert seat is not None
            problem = trick._objection(action.card, self._hands[seat])
            return problem and evolve(problem, trick=len(self._tricks) + 1)
        before = self._before
        if before.preparation:
            return before.preparation.objection(action, before.auction)
        return before.auction._objection(action)

    def _after(self, action: Action) -> Deal:
        if isinstance(action, Play):
            return self.apply(action)
        before = self._before
        auction, preparation = before.auction, before.preparation
        if preparation:
            preparation = preparation.after(action)
        else:
            auction = auction._after(action)
            if auction._to_act is None and auction._standing:
                preparation = prepare(auction, tuple(self._hands), before.cards.kitty)
        new, rules = _blank(Deal), None
        new._hands = preparation.hands if preparation else self._hands
        new._tricks = new._cards = ()
        new._leader = new._playable = 0
        if preparation is None:
            new._phase, new._to_act = auction._phase, auction._to_act
        elif preparation.choice:
            new._phase, new._to_act, _ = preparation.choice
        else:
            trick = first_trick(
                preparation.variant, preparation.contract, auction._dealer, auction._names
            )
            new._to_act = new._leader = trick._leader
            rules, new._phase, new._playable = trick._rules, Play.phase, new._hands[trick._leader]
        new._before = _BeforePlay(before.cards, before.scorer, auction, preparation, rules)
        return new

    def _too_late(self) -> Problem:
        how = "every trick has been played" if self.contract else "everyone passed"
        return Problem(Code.WRONG_PHASE, f"The deal is over: {how}.")

    def __repr__(self) -> str:
        return f"<Deal of {self.variant.name!r}: phase {self._phase}, to act {self._to_act}>"


# An auction is immutable and holds no cards, so deals can share their first.
@lru_cache(maxsize=64)
def _opening(variant: Variant, dealer: int, names: tuple[str, ...]) -> Auction:
    return Auction(variant, dealer=dealer, names=names)


def _in_dealt_order(hand: Hand, dealt: tuple[Card, ...]) -> tuple[Card, ...]:
    left, kept = Counter(_hands.unpack(hand)), []
    for card in dealt:
        if left[card]:
            left[card] -= 1
            kept.append(card)
    return (*kept, *left.elements())
