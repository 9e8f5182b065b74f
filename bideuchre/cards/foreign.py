"""Reading another program's card: a mapping or an object that has a rank and a suit."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import Protocol

from bideuchre.basics.values import as_int, is_whole
from bideuchre.basics.words import fold, quote
from bideuchre.problems import unreadable

# Programs disagree on the numbers of the picture cards and the ace, but not on these.
_NUMBERED_RANKS = range(2, 11)
_HIGH_CARD = re.compile(r"(?:jack|queen|king|ace|[jqka][cdhs]?)(?![a-z])")
_WANTED = (
    'A card has a "rank" or a "value", and a "suit", as in {"rank": "J", "suit": "hearts"}. '
    'Text such as "JH" will do too.'
)


class HasRankAndSuit(Protocol):
    @property
    def rank(self) -> object: ...

    @property
    def suit(self) -> object: ...


class HasValueAndSuit(Protocol):
    @property
    def value(self) -> object: ...

    @property
    def suit(self) -> object: ...


def face_of(card: object) -> tuple[str | Enum, str | Enum] | None:
    """The rank and the suit as they are named, or None for the joker. Raises ParseError."""
    rank = _part(card, "rank")
    if rank is None and not isinstance(card, Enum):  # Every member of an enum has some value.
        rank = _value_as_rank(card)
    if not isinstance(rank, Enum) and is_whole(number := as_int(rank)):
        if number not in _NUMBERED_RANKS:
            raise unreadable(
                f"{quote(card)} has the rank {quote(rank)}. Programs number their cards "
                "differently, so a number must be from 2 to 10. Give other ranks by name, such as "
                '"J" or "ace".'
            )
        rank = str(number)
    if not isinstance(rank, str | Enum):
        raise unreadable(f"{quote(card)} is not a card. {_WANTED}")
    if fold(rank.name if isinstance(rank, Enum) else rank) == "joker":
        return None
    if not isinstance(suit := _part(card, "suit"), str | Enum):
        has = "no suit" if suit is None else f"the suit {quote(suit)}"
        raise unreadable(f"{quote(card)} has {has}. {_WANTED}")
    return rank, suit


def _value_as_rank(card: object) -> object:
    """Some programs mean by "value" what a card counts for, so that a king has the value 10."""
    value = _part(card, "value")
    if is_whole(as_int(value)) or (isinstance(value, str) and value.isdecimal()):
        for key in ("name", "face", "code", "label"):
            name = _part(card, key)
            name = name.name if isinstance(name, Enum) else name
            if isinstance(name, str) and _HIGH_CARD.match(fold(name)):
                raise unreadable(f"The value of {quote(card)} is not its rank. {_WANTED}")
    return value


def _part(card: object, name: str) -> object:
    if not isinstance(card, Mapping):
        return getattr(card, name, None)
    values = [value for key, value in card.items() if isinstance(key, str) and key.lower() == name]
    if any(value != values[0] for value in values[1:]):
        raise unreadable(f"{quote(card)} gives its {name} twice.")
    return next(iter(values), None)
