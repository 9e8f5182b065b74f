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


def face_of(card: object) -> tuple[str, str] | None:
    """The rank and the suit as text, or None for the joker. Raises ParseError."""
    rank = as_int(_part(card, "rank"))
    if rank is None:
        raise unreadable(
            f'{quote(card)} is not a card. Give a Card, text such as "JS", or anything that has a '
            "rank and a suit."
        )
    if is_whole(rank) and rank in _NUMBERED_RANKS:
        rank = str(rank)
    if not isinstance(rank, str):
        raise unreadable(
            f"{quote(card)} has the rank {quote(rank)}. Programs number their cards differently, "
            'so a number must be from 2 to 10. Give other ranks by name, such as "J" or "ace".'
        )
    if fold(rank) == "joker":
        return None
    if not isinstance(suit := _part(card, "suit"), str):
        has = "no suit" if suit is None else f"the suit {quote(suit)}"
        raise unreadable(
            f'{quote(card)} has {has}. Give its suit by name, such as "H" or "hearts".'
        )
    return rank, suit


def _part(card: object, name: str) -> object:
    """The rank or the suit. An enum's member is read by name, since its value may be anything."""
    part = card.get(name) if isinstance(card, Mapping) else getattr(card, name, None)
    return part.name if isinstance(part, Enum) else part
