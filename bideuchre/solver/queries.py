"""The solver's public functions: the tricks and cards of perfect play, and random playouts."""

from collections.abc import Iterable
from itertools import product

from bideuchre import presets
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.ladder import ladder_of
from bideuchre.cards.card import Card, CardsLike
from bideuchre.cards.shuffle import draw, read_seed
from bideuchre.cards.trump import Trump
from bideuchre.engine.deal import Deal
from bideuchre.moves.seats import read_seat
from bideuchre.play.trick_rules import first_leader
from bideuchre.problems import Code, InvalidDeal, Problem, read_count
from bideuchre.solver import cores
from bideuchre.solver.position import Position, position_of
from bideuchre.solver.session import Session
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.variant import Variant


def best_tricks(position: Position | Deal, *, max_work: int | None = None) -> int:
    """The makers' tricks with perfect play. For a `Deal`, those already taken are included.

    Args:
        position: A position, or a deal in its play.
        max_work: The most positions to look at. With none, it takes as long as it takes.

    Raises:
        IllegalAction: The deal has not reached the play.
        TooMuchWork: `max_work` was not enough.

    Examples:
        >>> hands = ["JH AS", "JD KS", "QH QS", "AH QS"]
        >>> best_tricks(Position("ontario", hands, trump="hearts", maker=0, leader=0))
        2
    """
    start, taken = position_of(position)
    return taken + Session(start, max_work).tricks()


def tricks_by_card(position: Position | Deal, *, max_work: int | None = None) -> dict[Card, int]:
    """For each legal card, `best_tricks` after it. The cards are in the order of a new deck.

    Args:
        position: A position, or a deal in its play.
        max_work: The most positions to look at, for all the cards together.

    Raises:
        IllegalAction: The deal has not reached the play.
        TooMuchWork: `max_work` was not enough.

    Examples:
        >>> hands = ["AS JH", "AH KH", "QH QC", "KC AC"]
        >>> tricks_by_card(Position("ontario", hands, trump="high", maker=0, leader=0))
        {Card('J', 'H'): 0, Card('A', 'S'): 1}
    """
    start, taken = position_of(position)
    session, last, found = Session(start, max_work), None, {}
    for card in session.play.legal():
        last = session.tricks(card, guess=last)
        found[card] = taken + last
    return found


def best_line(position: Position | Deal, *, max_work: int | None = None) -> tuple[Card, ...]:
    """The cards of one perfect play, from the next card to the end of the deal.

    Args:
        position: A position, or a deal in its play.
        max_work: The most positions to look at.

    Raises:
        IllegalAction: The deal has not reached the play.
        TooMuchWork: `max_work` was not enough.

    Examples:
        >>> hands = ["JH AS", "JD KS", "QH QS", "AH QS"]
        >>> print(*best_line(Position("ontario", hands, trump="hearts", maker=0, leader=0)))
        JH JD QH AH AS KS QS QS
    """
    session = Session(position_of(position)[0], max_work)
    return session.perfect_line(session.tricks())


def playouts(
    position: Position | Deal, count: int, *, seed: int | str | None = None
) -> tuple[int, ...]:
    """Play on to the end at random many times, and count the results.

    At each turn, each different legal card is equally likely.

    Args:
        position: A position, or a deal in its play.
        count: How many times to play it out.
        seed: The same seed gives the same counts.

    Returns:
        How many of the playouts gave the makers 0 tricks, 1 trick, 2 tricks and so on.

    Raises:
        IllegalAction: The deal has not reached the play.

    Examples:
        >>> hands = ["JH AS", "JD KS", "QH QS", "AH QS"]
        >>> playouts(Position("ontario", hands, trump="hearts", maker=0, leader=0), 100)
        (0, 0, 100)
    """
    count = read_count(count, "count", 0)
    start, taken = position_of(position)
    board = Session(start).board
    playout = cores.IN_USE.playout(board, draw(read_seed(seed), "playouts", 1)[0])
    tally = [0] * (taken + board.tricks_left + 1)
    for _ in range(count):
        tally[taken + playout.makers_tricks()] += 1
    return tuple(tally)


def trick_table(
    variant: Variant | str,
    hands: Iterable[CardsLike],
    *,
    dealer: int | None = None,
    max_work: int | None = None,
) -> dict[tuple[int, Trump], int]:
    """`best_tricks` for each maker and trump, with partners playing and no cards changing hands.

    Args:
        variant: The rules, or a preset's name.
        hands: The cards of each seat.
        dealer: The dealer's seat. It is needed only if it decides who leads.
        max_work: The most positions to look at for each entry.

    Returns:
        The makers' tricks, by (maker, trump).

    Raises:
        InvalidDeal: No deal could give these hands, or they have more than 15 cards. Or the dealer
            is needed and was left out.
        TooMuchWork: `max_work` was not enough.

    Examples:
        >>> trick_table("ontario", ["JH AS", "JD KS", "QH QS", "AH QS"])[0, Trump.HEARTS]
        2
    """
    variant = presets.get(variant)
    if dealer is None and variant.first_lead is FirstLead.DEALER_LEFT:
        message = "The player on the dealer's left leads at this table, so pass dealer=."
        raise InvalidDeal(Problem(Code.NO_SUCH_SEAT, message, field="dealer"))
    dealer = read_seat(variant, 0 if dealer is None else dealer, "dealer")
    held = Position(variant, hands, trump=variant.trumps[0], maker=0, leader=0).hands
    table: dict[tuple[int, Trump], int] = {}
    for maker, trump in product(range(variant.players), variant.trumps):
        # A house rule may choose the leader by the contract, so this takes the trump's lowest.
        numbers = (
            r.tricks for r in ladder_of(variant).rungs if trump in r.trumps and not r.special
        )
        contract = Contract(maker=maker, tricks=next(numbers, variant.min_bid), trump=trump)
        leader = first_leader(variant, contract, dealer)
        position = Position(variant, held, trump=trump, maker=maker, leader=leader)
        partners = table.get((maker - variant.teams, trump))
        table[maker, trump] = Session(position, max_work).tricks(guess=partners)
    return table
