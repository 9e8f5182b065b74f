"""Reading another program's card: a mapping or an object that has a `rank` and a `suit`."""

from collections.abc import Mapping
from enum import Enum
from typing import Protocol

from bideuchre.basics.values import as_int, is_whole
from bideuchre.basics.words import fold, quote
from bideuchre.problems import unreadable

# Programs disagree on the numbers of the picture cards and the ace, but not on these.
_NUMBERED_RANKS = range(2, 11)


class HasRankAndSuit(Protocol):
    @property
    def rank(self) -> object: ...

    @property
    def suit(self) -> object: ...


def face_of(card: object) -> tuple[str | Enum, str | Enum] | None:
    """The rank and the suit as they are named, or None for the joker. Raises ParseError."""
    rank = _part(card, "rank")
    if rank is None:
        raise unreadable(
            f'{quote(card)} is not a card. Give a Card, text such as "JS", or anything that has a '
            "rank and a suit."
        )
    if (
        not isinstance(rank, Enum)
        and is_whole(number := as_int(rank))
        and number in _NUMBERED_RANKS
    ):
        rank = str(number)
    if not isinstance(rank, str | Enum):
        raise unreadable(
            f"{quote(card)} has the rank {quote(rank)}. Programs number their cards differently, "
            'so a number must be from 2 to 10. Give other ranks by name, such as "J" or "ace".'
        )
    if fold(rank.name if isinstance(rank, Enum) else rank) == "joker":
        return None
    if not isinstance(suit := _part(card, "suit"), str | Enum):
        has = "no suit" if suit is None else f"the suit {quote(suit)}"
        raise unreadable(
            f'{quote(card)} has {has}. Give its suit by name, such as "H" or "hearts".'
        )
    return rank, suit


def _part(card: object, name: str) -> object:
    return card.get(name) if isinstance(card, Mapping) else getattr(card, name, None)
