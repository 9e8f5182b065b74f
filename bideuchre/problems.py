"""How the library reports what is wrong: problems, the errors that carry them, and reports."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any

from attrs import Factory, frozen
from attrs import field as attribute

import bideuchre  # The annotations need Card, which cannot be imported yet.
from bideuchre.basics.mixins import FieldsToDict, FormatsAsText, HtmlDisplay
from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import as_int, fields_to_json_data, is_whole
from bideuchre.basics.words import quote


class Code(StrEnum):
    """The kind of a problem. Codes are stable; the wording of messages is not.

    Examples:
        >>> from bideuchre import Auction
        >>> Auction("ontario", dealer=3).apply("5 hearts").check("4 clubs").code
        <Code.BID_TOO_LOW: 'bid_too_low'>
    """

    UNREADABLE = auto()
    TOO_LARGE = auto()
    INVALID_VARIANT = auto()
    UNKNOWN_VARIANT = auto()
    DOUBTFUL_RULE = auto()
    NOT_IN_DECK = auto()
    TOO_MANY_COPIES = auto()
    WRONG_CARD_COUNT = auto()
    OUT_OF_TURN = auto()
    NO_SUCH_SEAT = auto()
    WRONG_PHASE = auto()
    GAME_OVER = auto()
    NOTHING_TO_UNDO = auto()
    BID_TOO_LOW = auto()
    BID_NOT_ALLOWED = auto()
    TRUMP_NOT_ALLOWED = auto()
    DEALER_MUST_BID = auto()
    CARD_NOT_HELD = auto()
    MUST_FOLLOW_SUIT = auto()
    WRONG_DEALER = auto()
    WRONG_CONTRACT = auto()
    WRONG_WINNER = auto()
    WRONG_TRICK_COUNT = auto()
    WRONG_SCORE = auto()
    NO_RENEGE = auto()
    NEWER_FORMAT = auto()
    WRONG_CLAIM = auto()
    HOUSE_RULE = auto()
    UNKNOWN_HOUSE_RULE = auto()
    FAULTY_HOUSE_RULE = auto()
    WRONG_LEGAL_ACTIONS = auto()
    NOT_OFFERED = auto()
    WRONG_VARIANT = auto()


@frozen
class Problem(FormatsAsText, PydanticType, FieldsToDict):
    """One thing that is wrong, in words for a player and in parts for a program.

    Attributes:
        code: What kind of problem it is.
        message: What happened, the rule that it breaks, and what would be right.
        seat: The seat at fault.
        field: The field of a variant or a save, or the argument, that is at fault. For a record
            given as data it is a path, such as `deals[0].actions[7]`.
        cards: The cards concerned.
        expected: What would have been right.
        found: What was there instead.
        line: The line of the record, from 1.
        deal: The number of the deal, from 1.
        trick: The number of the trick, from 1.
        rule: A stable key for the sentence, finer than the code. Where the manual lists none, it
            is the code.
        facts: What else the sentence says, by name, so that it can be said in another language.

    Examples:
        >>> from bideuchre import Auction
        >>> problem = Auction("ontario", dealer=3).check("pass", seat=2)
        >>> problem.rule, problem.seat, problem.expected
        ('not_your_turn', 2, 0)
        >>> print(problem)
        Player 3 must wait: it is Player 1's turn to bid or pass.
    """

    code: Code
    message: str
    seat: int | None = attribute(default=None, kw_only=True)
    field: str | None = attribute(default=None, kw_only=True)
    cards: tuple["bideuchre.Card", ...] = attribute(default=(), kw_only=True)
    expected: object = attribute(default=None, kw_only=True)
    found: object = attribute(default=None, kw_only=True)
    line: int | None = attribute(default=None, kw_only=True)
    deal: int | None = attribute(default=None, kw_only=True)
    trick: int | None = attribute(default=None, kw_only=True)
    rule: str = attribute(
        default=Factory(lambda self: str(self.code), takes_self=True), kw_only=True
    )
    facts: Mapping[str, Any] = attribute(factory=dict, kw_only=True, hash=False)

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class BidEuchreError(ValueError):
    """The base class of every error that the library raises for bad input.

    Attributes:
        problems: Everything that is wrong. There is at least one.

    Examples:
        >>> from bideuchre import Variant
        >>> try:
        ...     Variant(players=9, copies=0)
        ... except BidEuchreError as error:
        ...     [problem.field for problem in error.problems]
        ['players', 'copies']
    """

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems: tuple[Problem, ...] = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ParseError(BidEuchreError):
    """Text that cannot be read, or a value of the wrong type that no other error covers.

    Examples:
        >>> from bideuchre import Card
        >>> Card.parse("JS AS")
        Traceback (most recent call last):
        bideuchre.problems.ParseError: "JS AS" is 2 cards, not one.
    """


class InvalidVariant(BidEuchreError):
    """Rules that cannot be played, a preset that does not exist, or a faulty house rule.

    Examples:
        >>> from bideuchre import Variant
        >>> Variant(copies=5)
        Traceback (most recent call last):
        bideuchre.problems.InvalidVariant: copies must be a whole number from 1 to 4, not 5.
    """


class InvalidDeal(BidEuchreError):
    """Cards, seats, a contract or a result that no deal of the variant could have.

    Examples:
        >>> from bideuchre import Deck
        >>> Deck("ontario").cut(40)
        Traceback (most recent call last):
        bideuchre.problems.InvalidDeal: A cut moves 0 to 32 cards of this deck, not 40.
    """


class InvalidSave(BidEuchreError):
    """A saved game that cannot be restored.

    Examples:
        >>> from bideuchre import Game
        >>> Game.from_json("[]")
        Traceback (most recent call last):
        bideuchre.problems.InvalidSave: The save is damaged. A saved game must be a dict, not [].
    """


class TooMuchWork(BidEuchreError):
    """The solver or the sampler reached a limit, such as `max_work`, before it had an answer.

    Examples:
        >>> from bideuchre import Deck, solver
        >>> hands, _ = Deck("standard").shuffled(seed=1).deal(dealer=0)
        >>> try:
        ...     solver.trick_table("standard", hands, max_work=10)
        ... except TooMuchWork as error:
        ...     print(error)
        There is no answer after 10 positions. Raise max_work to go on.
    """


class IllegalAction(BidEuchreError):
    """Something that the rules do not allow at this moment. Nothing has changed.

    Examples:
        >>> from bideuchre import Game
        >>> Game("ontario").undo()
        Traceback (most recent call last):
        bideuchre.problems.IllegalAction: Nothing has happened yet to undo.
    """


@frozen(kw_only=True)
class Report(FormatsAsText, HtmlDisplay, PydanticType):
    """The result of a `validate_` function. It is true only if nothing is wrong.

    Attributes:
        problems: Everything that is wrong, in order.

    Examples:
        >>> from bideuchre import validate_hand
        >>> report = validate_hand("ontario", "JS AS")
        >>> bool(report), str(report)
        (False, 'The hand has 2 cards, but should have 8.')
    """

    problems: tuple[Problem, ...]

    @property
    def ok(self) -> bool:
        """Whether there are no problems."""
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems)) or "No problems."

    def to_dict(self) -> dict[str, Any]:
        """The report as plain JSON data."""
        return {"ok": self.ok} | fields_to_json_data(self)


def is_about_house_rules(error: BidEuchreError) -> bool:
    """Whether the error is that a rule's code is missing or faulty, and not that data is bad."""
    codes = (Code.UNKNOWN_HOUSE_RULE, Code.FAULTY_HOUSE_RULE)
    return any(problem.code in codes for problem in error.problems)


def unreadable(message: str, field: str | None = None) -> ParseError:
    return ParseError(Problem(Code.UNREADABLE, message, field=field))


def read_count(count: int, field: str, least: int) -> int:
    if not is_whole(count := as_int(count)) or count < least:
        raise unreadable(f"{field} must be a whole number from {least}, not {quote(count)}.", field)
    return count
