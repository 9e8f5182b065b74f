"""What a player can do, and when."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any, ClassVar, Self, TypeAlias, assert_never

from attrs import field, frozen

from bideuchre.basics.mixins import FormatsAsText
from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import as_int, construct_unchecked, is_whole, to_json_data
from bideuchre.basics.words import fold, quote, spaced
from bideuchre.cards.card import EVERY_CARD, Card, CardLike
from bideuchre.cards.trump import Trump, TrumpLike
from bideuchre.problems import unreadable


class Phase(StrEnum):
    """The stage of the game, which decides the kind of action that comes next.

    Examples:
        >>> from bideuchre import Game
        >>> Game("ontario").apply("deal").phase
        <Phase.AUCTION: 'auction'>
    """

    DEAL = auto()
    AUCTION = auto()
    TRUMP = auto()
    DECLARE = auto()
    DISCARD = auto()
    GIVE = auto()
    PLAY = auto()
    OVER = auto()


def task_of(phase: Phase) -> str:
    """What the seat to act must do, as in "It is Ann's turn to name trump"."""
    match phase:
        case Phase.DEAL:
            task = "deal"
        case Phase.AUCTION:
            task = "bid or pass"
        case Phase.TRUMP:
            task = "name trump"
        case Phase.DECLARE:
            task = "declare or decline"
        case Phase.DISCARD:
            task = "discard"
        case Phase.GIVE:
            task = "give a card to the maker"
        case Phase.PLAY:
            task = "play a card"
        case Phase.OVER:
            task = "do nothing"
        case _:
            assert_never(phase)
    return task


class AnyAction(FormatsAsText, PydanticType):
    __slots__ = ()
    type: ClassVar[str]
    phase: ClassVar[Phase]

    def to_dict(self) -> dict[str, Any]:
        """The action's text, type and parts as plain JSON data. Parts it lacks are null."""
        return _parts_of(self).copy()

    def __str__(self) -> str:
        return self.type


@lru_cache(maxsize=1024)  # A view lists up to a hundred actions, and the same ones recur.
def _parts_of(action: AnyAction) -> dict[str, Any]:
    parts = ("tricks", "special", "trump", "card", "name")
    return {"text": str(action), "type": action.type} | {
        part: to_json_data(getattr(action, part, None)) for part in parts
    }


def _tricks(tricks: int | None) -> int | None:
    return as_int(tricks)


def _trump(trump: TrumpLike) -> Trump:
    return Trump.parse(trump)


def optional_trump(trump: TrumpLike | None) -> Trump | None:
    return None if trump is None else Trump.parse(trump)


@frozen
class StartDeal(AnyAction):
    """Shuffle and deal. It is the dealer's action.

    Examples:
        >>> print(StartDeal())
        deal
    """

    type: ClassVar[str] = "deal"
    phase: ClassVar[Phase] = Phase.DEAL


@frozen
class Pass(AnyAction):
    """Make no bid.

    Examples:
        >>> print(Pass())
        pass
    """

    type: ClassVar[str] = "pass"
    phase: ClassVar[Phase] = Phase.AUCTION


@frozen(cache_hash=True)
class Bid(AnyAction):
    """Bid a number of tricks, or a special bid: `bid 5 hearts`, `bid Moon`.

    Attributes:
        tricks: The number bid; None for a special bid.
        trump: None where trump is named after the auction.
        special: The special bid's name as the variant spells it; None for a number bid.

    Raises:
        ParseError: It has both a number and a name, or neither, or the trump cannot be read.

    Examples:
        >>> print(Bid(5, "H"), Bid(special="Moon", trump="high"), sep="; ")
        bid 5 hearts; bid Moon high
    """

    type: ClassVar[str] = "bid"
    phase: ClassVar[Phase] = Phase.AUCTION
    tricks: int | None = field(default=None, converter=_tricks)
    trump: Trump | None = field(default=None, converter=optional_trump)
    special: str | None = field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        is_number = is_whole(self.tricks) and self.special is None
        if not is_number and not (self.tricks is None and isinstance(self.special, str)):
            raise unreadable(
                "A bid has either a whole number of tricks or the name of a special bid, not "
                f"tricks={quote(self.tricks)} and special={quote(self.special)}."
            )

    def __str__(self) -> str:
        return f"bid {as_called(self)}"


def as_called(call: Pass | Bid) -> str:
    """'pass', '5 hearts', 'Moon': a call as it is said."""
    if isinstance(call, Pass):
        return str(call)
    return spaced(part for part in (call.tricks, call.special, call.trump) if part is not None)


@frozen
class NameTrump(AnyAction):
    """As the maker, name trump after the auction or the kitty.

    Attributes:
        trump: The trump. You can pass its text.

    Examples:
        >>> print(NameTrump("♣"))
        trump clubs
    """

    type: ClassVar[str] = "trump"
    phase: ClassVar[Phase] = Phase.TRUMP
    trump: Trump = field(converter=_trump)

    def __str__(self) -> str:
        return f"trump {self.trump}"


def _name(name: str) -> str:
    if not isinstance(name, str) or not fold(name):
        raise unreadable(f'A declaration has a name, such as "fold", not {quote(name)}.')
    return fold(name)


@frozen
class Declare(AnyAction):
    """Make a declaration that a house rule offers.

    Attributes:
        name: The offer's name.

    Examples:
        >>> print(Declare("fold"))
        declare fold
    """

    type: ClassVar[str] = "declare"
    phase: ClassVar[Phase] = Phase.DECLARE
    name: str = field(converter=_name)

    def __str__(self) -> str:
        return f"declare {self.name}"


@frozen
class Decline(AnyAction):
    """Turn down every declaration that is on offer now.

    Examples:
        >>> print(Decline())
        decline
    """

    type: ClassVar[str] = "decline"
    phase: ClassVar[Phase] = Phase.DECLARE


@frozen(init=False, eq=False, getstate_setstate=False)
class CardAction(AnyAction):
    card: Card
    _by_card: ClassVar[Mapping[Card, Any]]

    def __init_subclass__(cls) -> None:
        if CardAction in cls.__bases__:
            cls._by_card = {card: construct_unchecked(cls, card) for card in EVERY_CARD}

    def __new__(cls, card: CardLike) -> Self:
        # Like the cards, each has one instance, so a game's history costs little to keep.
        action: Self = cls._by_card[card if type(card) is Card else Card.parse(card)]
        return action

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.card,)

    def __str__(self) -> str:
        return self.type + " " + str(self.card)


class Discard(CardAction):
    """As the maker, lay one card face down, for the kitty or an exchange.

    Attributes:
        card: The card. You can pass its text.

    Examples:
        >>> print(Discard("9C"))
        discard 9C
    """

    __slots__ = ()
    type: ClassVar[str] = "discard"
    phase: ClassVar[Phase] = Phase.DISCARD


class Give(CardAction):
    """As a partner, give one card to the maker.

    Attributes:
        card: The card. You can pass its text.

    Examples:
        >>> print(Give("AS"))
        give AS
    """

    __slots__ = ()
    type: ClassVar[str] = "give"
    phase: ClassVar[Phase] = Phase.GIVE


class Play(CardAction):
    """Play one card to the trick.

    Attributes:
        card: The card. You can pass its text.

    Examples:
        >>> print(Play("ten of hearts"))
        play 10H
    """

    __slots__ = ()
    type: ClassVar[str] = "play"
    phase: ClassVar[Phase] = Phase.PLAY


Action: TypeAlias = StartDeal | Pass | Bid | NameTrump | Declare | Decline | Discard | Give | Play
"""Any action. Each has a `type`, the `phase` that it belongs to, and `to_dict()`."""

Answer: TypeAlias = Declare | Decline
# The actions between the auction and the play.
Move: TypeAlias = NameTrump | Answer | Discard | Give

ActionLike: TypeAlias = Action | str | Mapping[str, Any]
