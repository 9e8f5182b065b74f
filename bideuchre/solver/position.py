"""`Position`: open hands at some point of the play."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import TypeVar

from attrs import frozen

from bideuchre import presets
from bideuchre.basics.values import as_sequence, construct_unchecked
from bideuchre.basics.words import counted
from bideuchre.cards import packed
from bideuchre.cards.card import Card, CardsLike, parse_cards
from bideuchre.cards.trump import Trump, TrumpLike
from bideuchre.dealing.dealt import cards_in_deck, not_in_deck, too_many_copies
from bideuchre.engine.deal import Deal
from bideuchre.moves.hooks import change_of_play
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import (
    count_by_team,
    read_names,
    read_seat,
    read_sitting_out,
    turns_of_trick,
)
from bideuchre.play.trick import Trick, trick_rules
from bideuchre.play.trick_rules import why_not_card
from bideuchre.problems import BidEuchreError, Code, IllegalAction, InvalidDeal, Problem, unreadable
from bideuchre.solver.core.layout import MAX_TRICKS
from bideuchre.variant.facts import copies_of, team_of
from bideuchre.variant.variant import Variant

T = TypeVar("T")

LARGEST_HAND = MAX_TRICKS


@frozen(init=False)
class Position:
    """The cards that are left, and whose turn it is.

    Args:
        variant: The rules, or a preset's name.
        hands: The cards of each seat. That of a seat which sits out is ignored.
        trump: The trump of the deal.
        maker: A seat of the side whose tricks are counted.
        leader: The seat that leads, or led, to the trick in progress.
        trick: The cards already played to it, which are no longer in `hands`.
        sitting_out: Seats that take no part.

    Raises:
        InvalidDeal: No deal could come to this, a hand has more than 15 cards, or a house rule
            changes the play. All the problems found are listed.

    Examples:
        >>> from bideuchre.solver import best_tricks
        >>> hands = ["JH AS", "JD", "QH KS", "AH QS"]
        >>> best_tricks(Position("ontario", hands, trump="hearts", maker=0, leader=1, trick="KH"))
        1
    """

    variant: Variant
    hands: tuple[tuple[Card, ...], ...]
    trump: Trump
    maker: int
    leader: int
    trick: tuple[Card, ...]
    sitting_out: tuple[int, ...]

    def __init__(
        self,
        variant: Variant | str,
        hands: Iterable[CardsLike],
        *,
        trump: TrumpLike,
        maker: int,
        leader: int,
        trick: CardsLike = (),
        sitting_out: Iterable[int] = (),
    ) -> None:
        variant, problems = presets.get(variant), list[Problem]()
        refuse_changed_play(variant)

        def read(reader: Callable[[], T], otherwise: T) -> T:
            try:
                return reader()
            except BidEuchreError as error:
                problems.extend(error.problems)
                return otherwise

        absent: tuple[int, ...] = read(lambda: read_sitting_out(variant, sitting_out), ())
        given: tuple[CardsLike, ...] = read(lambda: _read_hands(variant, hands), ())
        self.__attrs_init__(
            variant,
            tuple(
                () if seat in absent else read(partial(parse_cards, hand), ())
                for seat, hand in enumerate(given)
            ),
            read(lambda: Trick(variant, trump=trump, leader=0).trump, Trump.SPADES),
            read(lambda: read_seat(variant, maker, "maker"), 0),
            read(lambda: read_seat(variant, leader, "leader"), 0),
            read(lambda: parse_cards(trick), ()),
            absent,
        )
        # A check is skipped if an earlier problem would make it report mere consequences.
        is_readable = not problems
        problems += (card_problems := list(_card_problems(self)))
        if is_readable and (seat_problems := list(_seat_problems(self))):
            problems += seat_problems
        elif is_readable:
            problems += _size_problems(self)
            problems += () if card_problems else _reneges(self)
        if problems:
            raise InvalidDeal(*problems)


def refuse_changed_play(variant: Variant) -> None:
    """The search knows only the ordinary rules of a trick, and must not answer for any others."""
    if objection := change_of_play(variant, "solver_under_house_rule"):
        raise InvalidDeal(objection.to_problem(field="house_rules"))


def seats_in_play(position: Position) -> tuple[int, ...]:
    """The seats that do not sit out, in order from the leader."""
    return turns_of_trick(position.variant, position.sitting_out)[position.leader]


def whole_hands(position: Position) -> list[tuple[Card, ...]]:
    """The hands of `seats_in_play`, as they were before the trick in progress."""
    seats = enumerate(seats_in_play(position))
    return [position.hands[seat] + position.trick[turn : turn + 1] for turn, seat in seats]


def _read_hands(variant: Variant, hands: Iterable[CardsLike]) -> tuple[CardsLike, ...]:
    given = as_sequence(hands)
    if given is None or len(given) != variant.players:
        message = f"There must be a list of hands, one for each of {variant.players} seats."
        raise InvalidDeal(Problem(Code.WRONG_CARD_COUNT, message, field="hands"))
    return given


def _card_problems(position: Position) -> Iterator[Problem]:
    variant = position.variant
    for card, count in Counter(chain(*position.hands, position.trick)).items():
        if card not in cards_in_deck(variant):
            yield Problem(
                Code.NOT_IN_DECK, f"There is {not_in_deck(variant, [card])}", cards=(card,)
            )
        elif count > copies_of(variant, card):
            yield too_many_copies(variant, card, count, "in this position")


def _seat_problems(position: Position) -> Iterator[Problem]:
    variant, seats = position.variant, seats_in_play(position)
    for field in ("maker", "leader"):
        if (seat := getattr(position, field)) in position.sitting_out:
            yield Problem(Code.OUT_OF_TURN, f"The {field} cannot sit out.", seat=seat, field=field)
    if all(team_of(variant, seat) == team_of(variant, position.maker) for seat in seats):
        yield Problem(Code.OUT_OF_TURN, "Some defender must play.", field="sitting_out")
    elif len(position.trick) >= len(seats):
        message = (
            f"A trick in progress has fewer than {len(seats)} cards, not {len(position.trick)}."
        )
        yield Problem(Code.WRONG_CARD_COUNT, message, field="trick", found=len(position.trick))


def _size_problems(position: Position) -> Iterator[Problem]:
    sizes = dict(zip(seats_in_play(position), map(len, whole_hands(position)), strict=True))
    usual = Counter(sizes.values()).most_common(1)[0][0]
    if usual > LARGEST_HAND:
        message = f"Hands of up to {LARGEST_HAND} cards can be solved, not of {usual}."
        yield Problem(Code.TOO_LARGE, message, field="hands", expected=LARGEST_HAND, found=usual)
    elif usual > position.variant.hand_size:
        message = (
            f"These hands have {usual} cards, but only {position.variant.hand_size} are dealt."
        )
        yield Problem(Code.WRONG_CARD_COUNT, message, field="hands", found=usual)
    for seat, size in sizes.items():
        if size != usual:
            played = " with the one in the trick," if size > len(position.hands[seat]) else ""
            message = f"Seat {seat} has {counted(size, 'card')},{played} but others have {usual}."
            yield Problem(Code.WRONG_CARD_COUNT, message, seat=seat, expected=usual, found=size)


def _reneges(position: Position) -> Iterator[Problem]:
    rules = trick_rules(
        position.variant, position.trump, position.sitting_out, read_names(position.variant, None)
    )
    for turn, (seat, hand) in enumerate(
        zip(seats_in_play(position), whole_hands(position), strict=True)
    ):
        for card in position.trick[turn : turn + 1]:
            played, held = position.trick[:turn], packed.pack(hand)
            if not packed.holds(rules.playable(seat, played, held), card):
                problem = why_not_card(rules, played, seat, card, held)
                yield problem


def position_of(state: Position | Deal) -> tuple[Position, int]:
    """The position, and the tricks that the makers have taken before it."""
    if isinstance(state, Position):
        return state, 0
    if not isinstance(state, Deal):
        raise unreadable(f"The solver takes a Position or a Deal, not {type(state).__name__}.")
    refuse_changed_play(state.variant)
    contract, tricks, trick = state.contract, state.tricks, state.trick
    if not (contract and contract.trump and (trick or tricks)):
        raise IllegalAction(refusal("not_in_play"))
    # The engine has checked the deal already, and the search bot comes here thousands of times.
    position = construct_unchecked(
        Position,
        state.variant,
        tuple(() if seat in state.sitting_out else hand for seat, hand in enumerate(state.hands)),
        contract.trump,
        contract.maker,
        trick.leader if trick else tricks[-1].winner or 0,
        trick.cards if trick else (),
        state.sitting_out,
    )
    if problems := list(_size_problems(position)):
        raise InvalidDeal(*problems)
    taken = count_by_team(state.variant, (past.winner or 0 for past in tricks))
    return position, taken[team_of(state.variant, contract.maker)]
