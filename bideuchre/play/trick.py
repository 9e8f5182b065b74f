"""`Trick`: following suit, and who wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import EllipsisType
from typing import Any, TypeAlias, cast, final

from attrs import define

from bideuchre import presets
from bideuchre.basics.mixins import NoSubclasses, PrettyPrintsAsRepr, SvgDisplay
from bideuchre.basics.values import construct_unchecked
from bideuchre.basics.words import spaced
from bideuchre.bidding.contract import Contract, read_contract
from bideuchre.bidding.ladder import trump_objection
from bideuchre.bidding.terms import needs_play, refuse_if_offers_are_open
from bideuchre.cards import packed
from bideuchre.cards.card import Card, CardLike, Cards, CardsLike, Suit, parse_cards
from bideuchre.cards.packed import Hand
from bideuchre.cards.trump import Trump, TrumpLike
from bideuchre.dealing.dealt import cards_in_deck, not_in_deck, too_many_copies
from bideuchre.moves.action_reading import parse_action
from bideuchre.moves.actions import Action, ActionLike, AnyAction, Phase, Play, optional_trump
from bideuchre.moves.hooks import refuse_without_a_view
from bideuchre.moves.refusals import refusal, with_opening
from bideuchre.moves.seats import read_names, read_seat, read_sitting_out
from bideuchre.moves.stored import StoredDict
from bideuchre.moves.turns import turn_problem, wrong_phase
from bideuchre.play.trick_rules import (
    HouseTrickRules,
    TrickRules,
    card_not_in_deck,
    card_too_often,
    first_leader,
    why_not_card,
    with_its_trump,
)
from bideuchre.problems import Code, IllegalAction, InvalidDeal, ParseError, Problem, unreadable
from bideuchre.variant.action_text import split_verb
from bideuchre.variant.facts import changes_the_play, copies_of
from bideuchre.variant.variant import Variant

_HandLike: TypeAlias = CardsLike | EllipsisType | None
_SeatLike: TypeAlias = int | EllipsisType | None


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Trick(NoSubclasses, PrettyPrintsAsRepr, SvgDisplay):
    """One trick, empty, in progress or complete.

    To play a deal, start with `Trick.first`, which knows who leads and who sits out.

    Args:
        variant: The rules, or a preset's name.
        trump: The trump of the deal.
        leader: The seat that plays first.
        sitting_out: Seats that are skipped.
        names: What messages call the players.

    Raises:
        InvalidDeal: The variant has no such trump or seat, or the leader sits out.

    Examples:
        >>> trick = Trick("ontario", trump="hearts", leader=0).play("JD")
        >>> print(*trick.legal_cards("AD QH QS"))
        QH
        >>> trick.play("QH").play("JH").play("JH").winner
        2
    """

    _rules: TrickRules
    _leader: int
    _cards: tuple[Card, ...]

    def __init__(
        self,
        variant: Variant | str,
        *,
        trump: TrumpLike,
        leader: int,
        sitting_out: Iterable[int] = (),
        names: Iterable[str] | None = None,
    ) -> None:
        variant, trump = presets.get(variant), Trump.parse(trump)
        if objection := trump_objection(variant, trump):
            opening = "There can be no such trick"
            raise InvalidDeal(
                with_opening(objection, opening).to_problem(field="trump", expected=variant.trumps)
            )
        absent = read_sitting_out(variant, sitting_out)
        leader = read_seat(variant, leader, "leader")
        if leader in absent or len(absent) > variant.players - 2:
            message = "The leader and at least one other seat must play, so they cannot sit out."
            raise InvalidDeal(Problem(Code.OUT_OF_TURN, message, field="sitting_out"))
        self._rules = trick_rules(variant, trump, absent, read_names(variant, names))
        self._leader, self._cards = leader, ()

    @classmethod
    def first(
        cls,
        variant: Variant | str,
        contract: Contract,
        *,
        dealer: int,
        trump: TrumpLike | None = None,
        names: Iterable[str] | None = None,
    ) -> Trick:
        """The first trick of a deal, with the right leader, and without any seat that sits out.

        Args:
            variant: The rules, or a preset's name.
            contract: The contract, from the auction or from a `Preparation`.
            dealer: The dealer's seat.
            trump: The trump that the maker named after the auction or the kitty. It is needed only
                if the contract is not final, or has no trump.
            names: What messages call the players.

        Raises:
            InvalidDeal: The variant has no such contract or seat, or the trump is missing or is
                not allowed. Or a declaration may yet be made, or has left no defender in.

        Examples:
            >>> moon = Contract.parse("ontario", "Moon spades", maker=0)
            >>> trick = Trick.first("ontario", moon, dealer=3)
            >>> trick.leader, trick.sitting_out
            (0, (2,))
        """
        variant = presets.get(variant)
        dealer, names = read_seat(variant, dealer, "dealer"), read_names(variant, names)
        refuse_if_offers_are_open(variant, read_contract(variant, contract))
        contract = with_its_trump(variant, contract, optional_trump(trump), names)
        # Another trump may not have allowed the same declarations, so they are checked again.
        if contract.declarations and not needs_play(variant, read_contract(variant, contract)):
            message = "No defender stayed in, so no trick is played. Go straight to the Scorer."
            raise InvalidDeal(Problem(Code.WRONG_PHASE, message, field="contract"))
        leader = first_leader(variant, contract, dealer)
        return trick_of(rules_of_play(variant, contract, names), leader, ())

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._rules.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._rules.names

    @property
    def trump(self) -> Trump:
        """The trump of the deal."""
        return self._rules.trump

    @property
    def leader(self) -> int:
        """The seat that plays first."""
        return self._leader

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that are skipped."""
        return self._rules.sitting_out

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards so far, in the order played."""
        return Cards(self._cards)

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """The cards so far, as (seat, card)."""
        return tuple(zip(self._rules.turns[self._leader], self._cards, strict=False))

    @property
    def to_act(self) -> int | None:
        """The seat that plays next; None when the trick is complete."""
        seats, played = self._rules.turns[self._leader], len(self._cards)
        return seats[played] if played < len(seats) else None

    @property
    def is_over(self) -> bool:
        """Whether the trick is complete."""
        return self.to_act is None

    @property
    def suit_led(self) -> Suit | None:
        """The suit to follow; None before the lead."""
        return self.trump.suit_of(self._cards[0]) if self._cards else None

    @property
    def winner_so_far(self) -> int | None:
        """The seat whose card is best so far; None before the lead."""
        return self._rules.winner(self._leader, self._cards) if self._cards else None

    @property
    def winner(self) -> int | None:
        """The seat that takes the trick; None until it is complete."""
        return self.winner_so_far if self.to_act is None else None

    def legal_cards(self, hand: CardsLike) -> tuple[Card, ...]:
        """The different cards of the hand that may be played next, in the order of a new deck.

        Args:
            hand: The cards of the seat to act.

        Raises:
            InvalidDeal: Nobody could hold this hand now.
        """
        self._refuse_without_a_view()
        held, seat = self._read_hand(hand), self.to_act
        if seat is None:
            return ()
        return Cards(packed.distinct_cards(self._rules.playable(seat, self._cards, held)))

    def check(
        self, card: CardLike | ActionLike, *, hand: _HandLike = ..., seat: _SeatLike = ...
    ) -> Problem | None:
        """Why the card cannot be played next, or None if it can.

        Args:
            card: The card or its text. Or a `Play`, its text or its dict.
            hand: The player's cards. You may leave them out for a card that leads or follows suit,
                unless a house rule has `legal_cards`. Pass None if the hand is unknown, and the
                card is then checked only against the deck and the trick.
            seat: Who is asking. Any seat but the one to act is out of turn, and so is None,
                a spectator. Left out, the card is taken to come from the seat to act.

        Raises:
            ParseError: The answer depends on the hand, and it was left out or cannot be read.
            InvalidDeal: Nobody could hold this hand now.
        """
        judged = self._judge(card, hand, seat)
        return None if isinstance(judged, Card) else judged()

    def is_legal(
        self, card: CardLike | ActionLike, *, hand: _HandLike = ..., seat: _SeatLike = ...
    ) -> bool:
        """Whether `check` finds nothing wrong. It raises where `check` does.

        Args:
            card: The card or the `Play`, in any form that `check` takes.
            hand: The player's cards, as for `check`.
            seat: Who is asking, as for `check`.
        """
        return isinstance(self._judge(card, hand, seat), Card)

    def play(
        self, card: CardLike | ActionLike, *, hand: _HandLike = ..., seat: _SeatLike = ...
    ) -> Trick:
        """The trick with one more card. This one stays as it is.

        Args:
            card: The card or the `Play`, in any form that `check` takes.
            hand: The player's cards, as for `check`.
            seat: Who is playing, as for `check`. A server should always pass it.

        Raises:
            IllegalAction: With the problem that `check` gives.
            ParseError: The answer depends on the hand, and it was left out or cannot be read.
            InvalidDeal: Nobody could hold this hand now.
        """
        if not isinstance(judged := self._judge(card, hand, seat), Card):
            raise IllegalAction(judged())
        return trick_of(self._rules, self._leader, (*self._cards, judged))

    def next(self) -> Trick:
        """The empty trick that follows this one, led by its winner.

        A trick does not know how many came before it, so stop after `variant.hand_size` tricks.

        Raises:
            IllegalAction: This trick is not complete.
        """
        if (winner := self.winner) is None:
            raise IllegalAction(refusal("trick_not_over", self.names, expected=self.to_act))
        return trick_of(self._rules, winner, ())

    def to_dict(self) -> dict[str, Any]:
        """The trick as plain JSON data, with the suit led and the winner."""
        suit_led = self.suit_led
        return {
            "trump": str(self.trump),
            "sitting_out": list(self.sitting_out),
            "leader": self._leader,
            "plays": [{"seat": seat, "card": str(card)} for seat, card in self.plays],
            "suit_led": suit_led and str(suit_led),
            "winner": self.winner,
        }

    @classmethod
    def from_dict(
        cls, variant: Variant | str, data: Mapping[str, Any], *, names: Iterable[str] | None = None
    ) -> Trick:
        """The trick that `to_dict` gave. Its cards are replayed through the usual checks.

        Args:
            variant: The rules, or a preset's name.
            data: What `to_dict` returned.
            names: What messages call the players.

        Raises:
            ParseError: It is not a trick's dict.
            InvalidDeal: There can be no such trick, or a stored seat or result is wrong.
            IllegalAction: A card cannot have been played.
        """
        stored = StoredDict(data, "the stored trick")
        start = {key: stored[key] for key in ("trump", "leader", "sitting_out")}
        trick = cls(variant, **start, names=names)
        trick._refuse_without_a_view()
        for play in stored.entries("plays", "play"):
            seat, trick = trick.to_act, trick.play(play["card"], hand=None)
            play.check_results(Code.OUT_OF_TURN, seat=seat)
        stored.check_results(Code.WRONG_WINNER, suit_led=trick.suit_led, winner=trick.winner)
        return trick

    def _judge(self, given: Any, hand: _HandLike, asker: _SeatLike) -> Card | Callable[[], Problem]:
        """The card, typed, if it may be played. Otherwise a function that words the refusal."""
        self._refuse_without_a_view()
        seat, rules, played = self.to_act, self._rules, self._cards
        # The turn is checked first, because any other refusal could reveal the player's cards.
        if problem := turn_problem(rules.variant, rules.names, Phase.PLAY, seat, asker):
            return lambda: problem
        held = None if hand is None or hand is ... else self._read_hand(hand)
        try:
            action = _read_play(rules.variant, given)
        except ParseError as error:
            unread = error.problems[0]
            return lambda: unread
        if seat is None:
            found = action.card if isinstance(action, Play) else action
            return partial(refusal, "trick_over", found=found)
        if not isinstance(action, Play):
            return partial(wrong_phase, rules.names, Phase.PLAY, seat, action)
        if (card := action.card) not in cards_in_deck(rules.variant):
            return partial(card_not_in_deck, rules.variant, rules.names, seat, action)
        if held is not None:
            is_allowed = packed.holds(rules.playable(seat, played, held), card)
            return card if is_allowed else partial(why_not_card, rules, played, seat, card, held)
        if (count := played.count(card) + 1) > copies_of(rules.variant, card):
            return partial(card_too_often, rules.variant, rules.names, seat, action, count)
        if hand is ...:
            self._refuse_if_the_hand_matters(card)
        return card

    def _refuse_without_a_view(self) -> None:
        if self._rules.needs_a_view:
            refuse_without_a_view(self.variant, "a Trick", Phase.PLAY)

    def _refuse_if_the_hand_matters(self, card: Card) -> None:
        if self._rules.narrows_cards:
            why = "a house rule limits the cards that may be played"
        elif self._cards and self.trump.suit_of(card) is not self.suit_led:
            why = f"it does not follow {self.suit_led}"
        else:
            return
        if self.variant.house_rules.are_for_a_hook:
            return
        raise unreadable(
            f"Whether {card} may be played depends on the hand, because {why}. Pass the player's "
            "cards as hand=, or hand=None if they are unknown.",
            "hand",
        )

    def _read_hand(self, hand: CardsLike) -> Hand:
        cards, variant = parse_cards(hand), self._rules.variant
        counts, deck = Counter(cards + self._cards), cards_in_deck(variant)
        if strays := tuple(card for card in counts if card not in deck):
            message = f"The hand has {not_in_deck(variant, strays)}"
            raise InvalidDeal(Problem(Code.NOT_IN_DECK, message, cards=strays))
        for card, count in counts.items():
            if count > copies_of(variant, card):
                where = "in the hand and on the table" if card in self._cards else "in the hand"
                raise InvalidDeal(too_many_copies(variant, card, count, where))
        if (size := len(cards)) > variant.hand_size:
            message = f"The hand has {size} cards, but no hand has more than {variant.hand_size}."
            raise InvalidDeal(
                Problem(Code.WRONG_CARD_COUNT, message, expected=variant.hand_size, found=size)
            )
        return packed.pack(cards)

    def __repr__(self) -> str:
        return f"<Trick in {self.trump}, seat {self._leader} leads: [{spaced(self._cards)}]>"


def _read_play(variant: Variant, given: Any) -> Action:
    """The action, where a card alone means playing it. Raises ParseError."""
    if isinstance(given, AnyAction):
        return cast("Action", given)
    try:
        return Play(given)
    except ParseError:
        # What reads as neither gets the error of the one that it looks like.
        is_dict = isinstance(given, Mapping) and given.keys() & {"type", "text"}
        if is_dict or (isinstance(given, str) and split_verb(given)):
            return parse_action(variant, given)
        with suppress(ParseError):
            return parse_action(variant, given)
        raise


@lru_cache(maxsize=256)
def trick_rules(
    variant: Variant, trump: Trump, sitting_out: tuple[int, ...], names: tuple[str, ...]
) -> TrickRules:
    key = (variant, trump, sitting_out, names)
    return HouseTrickRules(key, _trick_with_key) if changes_the_play(variant) else TrickRules(*key)


def rules_of_play(variant: Variant, contract: Contract, names: tuple[str, ...]) -> TrickRules:
    """The rules for the tricks of a contract that has its trump."""
    assert contract.trump
    return trick_rules(variant, contract.trump, contract.sitting_out(variant), names)


def trick_of(rules: TrickRules, leader: int, cards: tuple[Card, ...]) -> Trick:
    """A trick of cards that have been judged already."""
    return construct_unchecked(Trick, rules, leader, cards)


def _trick_with_key(key: tuple[Any, ...], leader: int, cards: tuple[Card, ...]) -> Trick:
    return trick_of(trick_rules(*key), leader, cards)


def trick_under(variant: Variant, trick: Trick) -> Trick:
    """The same trick, under a variant that differs only in the hook `legal_actions`."""
    key = (variant, trick.trump, trick.sitting_out, trick.names)
    return _trick_with_key(key, trick.leader, tuple(trick.cards))


def cards_that_would_win(trick: Trick, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards, all judged already, that would be the best so far if played next."""
    rules = trick_rules(trick.variant, trick.trump, trick.sitting_out, trick.names)
    leader, played, seat = trick.leader, trick.cards, trick.to_act
    return [card for card in cards if rules.winner(leader, (*played, card)) == seat]


def plays_in(*tricks: Trick | None) -> list[tuple[int, Card]]:
    """Each card of the tricks, in order, as (seat, card)."""
    return [play for trick in tricks if trick for play in trick.plays]
