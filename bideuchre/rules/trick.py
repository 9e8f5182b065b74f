"""`Trick`: following suit, and who wins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, final

from attrs import define

from bideuchre.basics.display import SvgDisplay
from bideuchre.basics.messages import Message
from bideuchre.basics.values import (
    PrettyPrintsAsRepr,
    construct_unchecked,
    is_collection,
    to_json_data,
)
from bideuchre.basics.words import listed, quote, spaced
from bideuchre.cards import packed
from bideuchre.cards.card import Card, CardsLike, Suit, parse_cards
from bideuchre.cards.packed import CardSet, Hand
from bideuchre.cards.trump import Trump
from bideuchre.problems import (
    Code,
    IllegalAction,
    InvalidDeal,
    ParseError,
    Problem,
    unreadable,
)
from bideuchre.rules.actions import Play
from bideuchre.rules.card_problems import card_not_in_deck, card_problem, card_too_often
from bideuchre.rules.dealt import cards_in_deck, not_in_deck, too_many_copies
from bideuchre.rules.hooks import answers, ask, first_to_forbid, forbidden_by, one_of, some_of
from bideuchre.rules.ladder import trump_objection
from bideuchre.rules.refusals import refusal, with_opening
from bideuchre.rules.seats import read_names, read_seat
from bideuchre.rules.trick_rules import TrickRules
from bideuchre.variant import presets
from bideuchre.variant.facts import changes_the_play, copies_of, rules_with
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Trick(PrettyPrintsAsRepr, SvgDisplay):
    """One trick, empty, in progress or complete.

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
        trump: Trump | str,
        leader: int,
        sitting_out: Iterable[int] = (),
        names: Iterable[str] | None = None,
    ) -> None:
        variant, trump = presets.get(variant), Trump(trump)
        if objection := trump_objection(variant, trump):
            opening = "There can be no such trick"
            raise InvalidDeal(
                with_opening(objection, opening).to_problem(field="trump", expected=variant.trumps)
            )
        if not is_collection(sitting_out):
            raise unreadable(f"sitting_out lists seats, so it cannot be {quote(sitting_out)}.")
        absent = tuple(sorted({read_seat(variant, seat, "sitting_out") for seat in sitting_out}))
        leader = read_seat(variant, leader, "leader")
        if leader in absent or len(absent) > variant.players - 2:
            message = "The leader and at least one other seat must play, so they cannot sit out."
            raise InvalidDeal(Problem(Code.OUT_OF_TURN, message, field="sitting_out"))
        self._rules = trick_rules(variant, trump, absent, read_names(variant, names))
        self._leader, self._cards = leader, ()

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
        return self._cards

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
            InvalidDeal: The hand has a card that is not in the deck, or too many copies.
        """
        held, seat = self._read_hand(hand), self.to_act
        if seat is None:
            return ()
        return packed.distinct_cards(self._rules.playable(seat, self._cards, held))

    def check(self, card: Card | str, *, hand: CardsLike | None = None) -> Problem | None:
        """Why the card cannot be played next, or None if it can. Only a faulty house rule raises.

        Args:
            card: The card, or its text.
            hand: The player's cards. Only if they are given is it checked that the card is among
                them, and that it follows suit.
        """
        try:
            card, held = Card.parse(card), None if hand is None else self._read_hand(hand)
        except (ParseError, InvalidDeal) as error:
            return error.problems[0]
        seat, variant = self.to_act, self._rules.variant
        if seat is None:
            return refusal("trick_over", found=card)
        if card not in cards_in_deck(variant):
            return card_not_in_deck(variant, self._rules.names, seat, Play(card))
        if held is not None and (
            problem := card_problem(self._rules, self._cards, seat, card, held)
        ):
            return problem
        if (count := self._cards.count(card) + 1) > copies_of(variant, card):
            return card_too_often(variant, self._rules.names, seat, Play(card), count)
        return None

    def play(self, card: Card | str, *, hand: CardsLike | None = None) -> Trick:
        """The trick with one more card. This one stays as it is.

        Args:
            card: The card, or its text.
            hand: The player's cards, as for `check`.

        Raises:
            IllegalAction: With the problem that `check` gives.
        """
        if problem := self.check(card, hand=hand):
            raise IllegalAction(problem)
        return trick_of(self._rules, self._leader, (*self._cards, Card.parse(card)))

    def to_dict(self) -> dict[str, Any]:
        """The leader, the plays, the suit led and the winner, as plain JSON data."""
        return {
            "leader": self._leader,
            "plays": [{"seat": seat, "card": str(card)} for seat, card in self.plays],
            "suit_led": to_json_data(self.suit_led),
            "winner": self.winner,
        }

    def _read_hand(self, hand: CardsLike) -> Hand:
        cards, variant = Counter(parse_cards(hand)), self._rules.variant
        if strays := tuple(card for card in cards if card not in cards_in_deck(variant)):
            message = f"The hand has {not_in_deck(variant, strays)}"
            raise InvalidDeal(Problem(Code.NOT_IN_DECK, message, cards=strays))
        for card, count in cards.items():
            if count > copies_of(variant, card):
                raise InvalidDeal(too_many_copies(variant, card, count, "in the hand"))
        return packed.pack(cards.elements())

    def __repr__(self) -> str:
        return f"<Trick in {self.trump}, seat {self._leader} leads: [{spaced(self._cards)}]>"


class _HouseTrickRules(TrickRules):
    """The rules of a trick where house rules change the play.

    The trick that is given to a hook has rules in which that hook is `muted`, so that a hook can
    ask the trick questions without calling itself.
    """

    def __init__(self, key: tuple[Any, ...], muted: frozenset[str]) -> None:
        super().__init__(*key)
        self._muted = muted
        self.narrows_cards = self._asks("legal_cards")
        self._changes_winner = self._asks("trick_winner")

    def playable(self, seat: int, played: tuple[Card, ...], hand: Hand) -> CardSet:
        if found := self._legal_cards_answers(seat, played, hand):
            return packed.among(found[-1][1])
        return super().playable(seat, played, hand)

    def house_objection(
        self, seat: int, played: tuple[Card, ...], hand: Hand, card: Card
    ) -> Message | None:
        if not packed.holds(super().playable(seat, played, hand), card):
            return None
        rule = first_to_forbid(card, self._legal_cards_answers(seat, played, hand))
        return forbidden_by(rule, "legal_cards") if rule else None

    def winner(self, leader: int, cards: tuple[Card, ...]) -> int:
        winner, seats = super().winner(leader, cards), self.turns[leader][: len(cards)]
        if not self._changes_winner:
            return winner

        def read(given: object, _: int) -> int:
            return one_of(
                seats, given, f"a seat that has played to the trick: {listed(seats, 'or')}"
            )

        trick = trick_of(self._without("trick_winner"), leader, cards)
        return ask(self.variant, "trick_winner", winner, (trick,), read)

    def _legal_cards_answers(
        self, seat: int, played: tuple[Card, ...], hand: Hand
    ) -> list[tuple[HouseRule, tuple[Card, ...]]]:
        if not self.narrows_cards or hand == packed.EMPTY:
            return []
        cards = packed.distinct_cards(super().playable(seat, played, hand))
        leader = self.turns[seat][-len(played)]
        trick = trick_of(self._without("legal_cards"), leader, played)
        return answers(
            self.variant, "legal_cards", cards, (trick, packed.unpack(hand)), _READ_CARDS
        )

    def _asks(self, hook: str) -> bool:
        return hook not in self._muted and bool(rules_with(self.variant, hook))

    def _without(self, hook: str) -> TrickRules:
        return trick_rules(*self._key, self._muted | {hook})

    def __reduce__(self) -> tuple[Any, ...]:
        return trick_rules, (*self._key, self._muted)


_READ_CARDS = some_of(Card.parse, "cards")


@lru_cache(maxsize=256)
def trick_rules(
    variant: Variant,
    trump: Trump,
    sitting_out: tuple[int, ...],
    names: tuple[str, ...],
    muted: frozenset[str] = frozenset(),
) -> TrickRules:
    key = (variant, trump, sitting_out, names)
    return _HouseTrickRules(key, muted) if changes_the_play(variant) else TrickRules(*key)


def trick_of(rules: TrickRules, leader: int, cards: tuple[Card, ...]) -> Trick:
    """A trick of cards that have been judged already."""
    return construct_unchecked(Trick, rules, leader, cards)


def plays_in(*tricks: Trick | None) -> list[tuple[int, Card]]:
    """Each card of the tricks, in order, as (seat, card)."""
    return [play for trick in tricks if trick for play in trick.plays]
