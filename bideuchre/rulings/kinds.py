"""Rulings: decisions that the table makes outside the turns of the game.

Users see one flat class, `Ruling`. Each kind is a subclass of it that says which parts it has, and
code that handles rulings matches on all of them, so mypy finds any place that lacks a new kind.
"""

from collections.abc import Mapping
from typing import Any, TypeAlias, get_args

from attrs import field, fields_dict, frozen

from bideuchre.basics.values import to_json_data


@frozen(kw_only=True, eq=False, repr=False)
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

    ply: int = 0
    type: str
    seat: int | None = None
    tricks_won: tuple[int, ...] | None = None
    points: tuple[int, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The ruling as plain JSON data. Parts that it lacks are null."""
        return {name: to_json_data(getattr(self, name)) for name in fields_dict(Ruling)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruling) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.ply, self.type))

    def __repr__(self) -> str:
        parts = (f"{name}={getattr(self, name)!r}" for name in fields_dict(Ruling))
        return f"Ruling({', '.join(parts)})"


@frozen(eq=False, repr=False)
class Claim(Ruling):
    """The seat takes all the remaining tricks."""

    seat: int
    type: str = field(default="claim", init=False)


@frozen(eq=False, repr=False)
class Concession(Ruling):
    """The seat's team gives up all the remaining tricks."""

    seat: int
    type: str = field(default="concede", init=False)


@frozen(eq=False, repr=False)
class Settlement(Ruling):
    """The table agrees on the final tricks of the deal, by team."""

    tricks_won: tuple[int, ...]
    type: str = field(default="settle", init=False)


@frozen(eq=False, repr=False)
class CaughtRenege(Ruling):
    """The table finds that the seat failed to follow suit, which ends the deal."""

    seat: int
    type: str = field(default="renege", init=False)


@frozen(eq=False, repr=False)
class Misdeal(Ruling):
    """The deal is void, and the same seat deals again."""

    type: str = field(default="misdeal", init=False)


@frozen(eq=False, repr=False)
class Adjustment(Ruling):
    """The table adds these points, by team, to the deal that was just scored."""

    points: tuple[int, ...]
    type: str = field(default="adjust", init=False)


@frozen(eq=False, repr=False)
class Resignation(Ruling):
    """The seat's team gives up the game."""

    seat: int
    type: str = field(default="resign", init=False)


# The rulings that end the play early, and leave a deal that is still scored.
PlayRuling: TypeAlias = Claim | Concession | Settlement | CaughtRenege
AnyRuling: TypeAlias = PlayRuling | Misdeal | Adjustment | Resignation

KINDS_OF_RULING: Mapping[str, Any] = {
    str(fields_dict(kind)["type"].default): kind for kind in get_args(AnyRuling)
}


def ruling_of(kind: str, parts: Any, ply: int = 0) -> AnyRuling:
    """The ruling of this kind, with those of the parts that it has. They are not checked."""
    make = KINDS_OF_RULING[kind]
    ruling: AnyRuling = make(*(parts[name] for name in make.__match_args__), ply=ply)
    return ruling
