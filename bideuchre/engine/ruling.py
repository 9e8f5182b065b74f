"""`Ruling`: something that the table decided, outside the turns of the game."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from bideuchre.basics.values import in_order, plain_fields


@frozen(kw_only=True)
class Ruling:
    """One entry of `Game.rulings`.

    Attributes:
        ply: Its place among the game's actions and rulings, from 1.
        type: "claim", "concede", "settle", "renege", "misdeal", "adjust" or "resign".
        seat: Who claimed, conceded, reneged or resigned.
        tricks_won: The tricks that were settled on, by team.
        points: The adjustment, by team.
    """

    ply: int
    type: str
    seat: int | None = None
    tricks_won: tuple[int, ...] | None = None
    points: tuple[int, ...] | None = None

    def to_dict(self) -> dict[str, Any]:
        """The ruling as plain JSON data. Parts that it lacks are null."""
        return plain_fields(self)


def read_ruling_dict(data: Mapping[str, Any]) -> Ruling:
    by_team = {key: in_order(data[key]) for key in ("tricks_won", "points")}
    return Ruling(ply=data["ply"], type=data["type"], seat=data["seat"], **by_team)
