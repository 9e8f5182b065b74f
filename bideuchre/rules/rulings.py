"""Rulings: decisions that the table makes outside the turns of the game.

Inside the library each kind of ruling is its own type, and code that handles rulings matches on
all of them, so that mypy finds any place that a new kind was not added to. The public `Ruling` is
one flat class with the kind as text. The functions at the end convert between the two.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias, get_args

import attrs
from attrs import frozen

from bideuchre.basics.values import as_sequence, fields_to_json_data


@frozen
class Claim:
    """The seat takes all the remaining tricks."""

    type: ClassVar[str] = "claim"
    seat: int


@frozen
class Concession:
    """The seat's team gives up all the remaining tricks."""

    type: ClassVar[str] = "concede"
    seat: int


@frozen
class Settlement:
    """The table agrees on the final tricks of the deal, by team."""

    type: ClassVar[str] = "settle"
    tricks_won: tuple[int, ...]


@frozen
class CaughtRenege:
    """The table finds that the seat failed to follow suit, which ends the deal."""

    type: ClassVar[str] = "renege"
    seat: int


@frozen
class Misdeal:
    """The deal is void, and the same seat deals again."""

    type: ClassVar[str] = "misdeal"


@frozen
class Adjustment:
    """The table adds these points, by team, to the deal that was just scored."""

    type: ClassVar[str] = "adjust"
    points: tuple[int, ...]


@frozen
class Resignation:
    """The seat's team gives up the game."""

    type: ClassVar[str] = "resign"
    seat: int


# The rulings that end the play early, and leave a deal that is still scored.
PlayRuling: TypeAlias = Claim | Concession | Settlement | CaughtRenege
AnyRuling: TypeAlias = PlayRuling | Misdeal | Adjustment | Resignation


@frozen(kw_only=True)
class Ruling:
    """A decision that the table made outside the turns of the game: one entry of `Game.rulings`.

    Attributes:
        ply: Its place among the game's actions and rulings, from 1.
        type: "claim", "concede", "settle", "renege", "misdeal", "adjust" or "resign".
        seat: Who claimed, conceded, reneged or resigned.
        tricks_won: The tricks that were settled on, by team.
        points: The adjustment, by team.

    Examples:
        >>> from bideuchre import Game
        >>> Game("ontario").apply("deal").misdeal().rulings
        (Ruling(ply=2, type='misdeal', seat=None, tricks_won=None, points=None),)
    """

    ply: int
    type: str
    seat: int | None = None
    tricks_won: tuple[int, ...] | None = None
    points: tuple[int, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The ruling as plain JSON data. Parts that it lacks are null."""
        return fields_to_json_data(self)


_TYPE_BY_NAME: Mapping[str, Any] = {kind.type: kind for kind in get_args(AnyRuling)}
RULING_NAMES = tuple(_TYPE_BY_NAME)


def to_public(ruling: AnyRuling, ply: int) -> Ruling:
    return Ruling(ply=ply, type=ruling.type, **attrs.asdict(ruling, recurse=False))


def from_public(ruling: Ruling) -> AnyRuling:
    """The ruling as its own type. Its `type` must be one of `RULING_NAMES`."""
    kind = _TYPE_BY_NAME[ruling.type]
    typed: AnyRuling = kind(*(getattr(ruling, name) for name in attrs.fields_dict(kind)))
    return typed


def read_ruling_dict(data: Mapping[str, Any]) -> Ruling:
    by_team = {key: as_sequence(data[key]) for key in ("tricks_won", "points")}
    return Ruling(ply=data["ply"], type=data["type"], seat=data["seat"], **by_team)
