"""`Trick`: following suit, and who wins."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from attrs import define, field, frozen

from bideuchre import _hands, presets
from bideuchre._card_text import unreadable
from bideuchre._hands import Hand
from bideuchre._ladder import trump_objection
from bideuchre._piles import cards_in_deck, not_in_deck, too_many_copies
from bideuchre._plain import plain
from bideuchre._seats import clockwise_from, read_names, read_seat
from bideuchre._words import listed, quote, spaced
from bideuchre.cards import Card, CardsLike, Suit, Trump, parse_cards
from bideuchre.problems import Code, IllegalAction, InvalidDeal, ParseError, Problem
from bideuchre.variant import Variant


@frozen
class _Lead:
    """What follows from the suit led."""

    suit: Suit
    following: Hand
    power: Mapping[Card, int]


@cache
def _leads(trump: Trump) -> Mapping[Card, _Lead]:
    """For each card, what follows from leading it."""
    suits = {card: trump.suit_of(card) for card in _hands.EVERY_CARD}

    def lead(led: Suit) -> _Lead:
        # The best trump wins, else the best card of the suit led.
        def standing(card: Card) -> tuple[bool, bool, int]:
            return suits[card] is trump.suit, suits[card] is led, trump.strength(card)

        power = {card: place for place, card in enumerate(sorted(suits, key=standing))}
        return _Lead(led, _hands.among(card for card in suits if suits[card] is led), power)

    by_suit = {suit: lead(suit) for suit in Suit}
    return {card: by_suit[suit] for card, suit in suits.items()}


@frozen
class _Table:
    """What all the tricks of a deal share."""

    variant: Variant
    trump: Trump
    sitting_out: tuple[int, ...]
    names: tuple[str, ...]
    leads: Mapping[Card, _Lead] = field(eq=False)
    # For each leader: the seats in the order that they play, then None for "complete".
    turns: tuple[tuple[int | None, ...], ...] = field(eq=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _table, (self.variant, self.trump, self.sitting_out, self.names)


@lru_cache(maxsize=256)
def _table(
    variant: Variant, trump: Trump, sitting_out: tuple[int, ...], names: tuple[str, ...]
) -> _Table:
    turns = tuple(
        (*(seat for seat in clockwise_from(variant, leader) if seat not in sitting_out), None)
        for leader in range(variant.players)
    )
    return _Table(variant, trump, sitting_out, names, _leads(trump), turns)


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Trick:
    """One trick, empty, in progress or complete.

    Args:
        variant: The rules, or a preset's name.
        trump: The trump of the deal.
        leader: The seat that plays first.
        sitting_out: Seats that are skipped.
        names: What messages call the players.

    Examples:
        >>> trick = Trick("ontario", trump="hearts", leader=0).play("JD")
        >>> print(*trick.legal_cards("AD QH QS"))
        QH
        >>> trick.play("QH").play("JH").play("JH").winner
        2
    """

    _table: _Table
    _leader: int
    _cards: tuple[Card, ...]
    _to_act: int | None
    _following: Hand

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
            message = f"Trump must be {listed(variant.trumps, 'or')}: {objection[1]}."
            raise InvalidDeal(Problem(objection[0], message, field="trump"))
        if not isinstance(sitting_out, Iterable):
            raise unreadable(f"sitting_out lists seats, so it cannot be {quote(sitting_out)}.")
        absent = tuple(sorted({read_seat(variant, seat, "sitting_out") for seat in sitting_out}))
        leader = read_seat(variant, leader, "leader")
        if leader in absent or len(absent) > variant.players - 2:
            message = "The leader and at least one other seat must play, so they cannot sit out."
            raise InvalidDeal(Problem(Code.OUT_OF_TURN, message, field="sitting_out"))
        self._table = _table(variant, trump, absent, read_names(variant, names))
        self._leader = self._to_act = leader
        self._cards, self._following = (), 0

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._table.variant

    @property
    def trump(self) -> Trump:
        """The trump of the deal."""
        return self._table.trump

    @property
    def leader(self) -> int:
        """The seat that plays first."""
        return self._leader

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that are skipped."""
        return self._table.sitting_out

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards so far, in the order played."""
        return self._cards

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """The cards so far, as (seat, card)."""
        return tuple(zip(self._table.turns[self._leader], self._cards, strict=False))  # type: ignore[arg-type]

    @property
    def to_act(self) -> int | None:
        """The seat that plays next; None when the trick is complete."""
        return self._to_act

    @property
    def is_over(self) -> bool:
        """Whether the trick is complete."""
        return self._to_act is None

    @property
    def suit_led(self) -> Suit | None:
        """The suit to follow; None before the lead."""
        return self._table.leads[self._cards[0]].suit if self._cards else None

    @property
    def winning(self) -> int | None:
        """The seat whose card is best so far; None before the lead."""
        cards, table = self._cards, self._table
        if not cards:
            return None
        # Of equal cards the first played wins, and that is the one that `index` finds.
        best = max(cards, key=table.leads[cards[0]].power.__getitem__)
        return table.turns[self._leader][cards.index(best)]

    @property
    def winner(self) -> int | None:
        """The seat that takes the trick; None until it is complete."""
        return self.winning if self._to_act is None else None

    def legal_cards(self, hand: CardsLike) -> tuple[Card, ...]:
        """The different cards of the hand that may be played next, in the order of a new deck.

        Raises:
            InvalidDeal: The hand has a card that is not in the deck.
        """
        held = self._read_hand(hand)
        return () if self.is_over else _hands.distinct_cards(self._playable(held))

    def check(self, card: Card | str, *, hand: CardsLike | None = None) -> Problem | None:
        """Why the card cannot be played next, or None if it can. It never raises.

        With the player's `hand`, the card must be in it and must follow suit if it can.
        """
        try:
            card, held = Card.parse(card), None if hand is None else self._read_hand(hand)
        except (ParseError, InvalidDeal) as error:
            return error.problems[0]
        seat, variant = self._to_act, self._table.variant
        if seat is None:
            return Problem(Code.WRONG_PHASE, f"{card} comes too late: the trick is complete.")
        if card not in cards_in_deck(variant):
            message = f"{self._table.names[seat]} cannot play {not_in_deck(variant, [card])}"
            return Problem(Code.NOT_IN_DECK, message, seat=seat, cards=(card,))
        if held is not None and (problem := self._objection(card, held)):
            return problem
        if (count := self._cards.count(card) + 1) > variant.copies:
            message = too_many_copies(variant, card, count, "in this trick")
            return Problem(Code.TOO_MANY_COPIES, message, seat=seat, cards=(card,))
        return None

    def play(self, card: Card | str, *, hand: CardsLike | None = None) -> Trick:
        """The trick with one more card. This one stays as it is.

        Raises:
            IllegalAction: With the problem that `check` gives.
        """
        if problem := self.check(card, hand=hand):
            raise IllegalAction(problem)
        return self._after(Card.parse(card))

    def to_dict(self) -> dict[str, Any]:
        """The leader, the plays, the suit led and the winner, as plain JSON data."""
        return {
            "leader": self._leader,
            "plays": [{"seat": seat, "card": str(card)} for seat, card in self.plays],
            "suit_led": plain(self.suit_led),
            "winner": self.winner,
        }

    def _read_hand(self, hand: CardsLike) -> Hand:
        cards, variant = dict.fromkeys(parse_cards(hand)), self._table.variant
        if strays := tuple(card for card in cards if card not in cards_in_deck(variant)):
            message = f"The hand has {not_in_deck(variant, strays)}"
            raise InvalidDeal(Problem(Code.NOT_IN_DECK, message, cards=strays))
        return _hands.pack(cards)

    def _playable(self, hand: Hand) -> Hand:
        """Follow the suit led if you can; otherwise play anything."""
        return hand & self._following or hand

    def _objection(self, card: Card, hand: Hand) -> Problem | None:
        playable = self._playable(hand)
        if _hands.holds(playable, card):
            return None
        seat, suit, trump = self._to_act, self.suit_led, self._table.trump
        assert seat is not None
        name = self._table.names[seat]
        if not _hands.holds(hand, card):
            return card_not_held(name, seat, "play", card)
        options = _hands.distinct_cards(playable)
        aside = left_bower_aside(trump, self._cards[0], card, *options)
        return Problem(
            Code.MUST_FOLLOW_SUIT,
            f"{name} cannot play {card}: {suit} were led, and {name} holds {listed(options)}, so "
            f"must follow suit.{aside}",
            seat=seat,
            cards=options,
            expected=suit,
            found=card,
        )

    def _after(self, card: Card) -> Trick:
        new = object.__new__(Trick)
        new._table = table = self._table
        new._leader = leader = self._leader
        new._cards = cards = self._cards + (card,)  # noqa: RUF005 - unpacking is twice as slow
        new._to_act = table.turns[leader][len(cards)]
        new._following = self._following or table.leads[card].following
        return new

    def _next(self, leader: int | None = None) -> Trick:
        """The empty trick that follows this one. The winner leads, unless a table erred."""
        leader = self.winning if leader is None else leader
        assert leader is not None
        new = object.__new__(Trick)
        new._table, new._cards, new._following = self._table, (), 0
        new._leader = new._to_act = leader
        return new

    def __repr__(self) -> str:
        return f"<Trick in {self.trump}, seat {self._leader} leads: [{spaced(self._cards)}]>"


def left_bower_aside(trump: Trump, *cards: Card) -> str:
    """A sentence to append if the left bower is among the cards: it is what players overlook."""
    for card in cards:
        if trump.suit_of(card) is not card.suit:
            return f" {card} is the left bower: it is a {trump[:-1]} while {trump} are trump."
    return ""


def card_not_held(name: str, seat: int, verb: str, card: Card) -> Problem:
    message = f"{name} cannot {verb} {card}: it is not among the cards that {name} holds."
    return Problem(Code.CARD_NOT_HELD, message, seat=seat, cards=(card,), found=card)
