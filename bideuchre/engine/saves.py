"""The shape of a saved game. Whether its contents are legal is for the replay to say."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import NoneType, UnionType
from typing import Any

from attrs import evolve, fields_dict

from bideuchre.basics.files import MB, decode
from bideuchre.basics.problems import BidEuchreError, Code, InvalidSave, Problem
from bideuchre.basics.values import is_whole
from bideuchre.basics.words import listed, quote, spaced
from bideuchre.engine.deal import Deal
from bideuchre.rules.scoring import Scorer
from bideuchre.variant.variant import Variant

FORMAT = 1
LARGEST_SAVE = 50 * MB

_GAME: Mapping[str, type | UnionType] = {
    "format": int,
    "variant": dict,
    "scorer": str | NoneType,
    "names": list,
    "seed": str,
    "start": dict,
    "deals": list,
    "ply": int,
    "scores": list,
    "winning_team": int | NoneType,
}
_START: Mapping[str, type | UnionType] = {"dealer": int, "scores": list, "deals_played": int}
_DEAL: Mapping[str, type | UnionType] = {
    "hands": list,
    "kitty": str,
    "actions": list,
    "points": list | NoneType,
}
# A field that Variant gains later must be left out of this, since older saves lack it.
_VARIANT: Mapping[str, type | UnionType] = dict.fromkeys(fields_dict(Variant), object)


def scorer_name(scorer: type[Scorer]) -> str | None:
    """Without its module, so that moving the class does not lock anyone out of their saves."""
    return None if scorer is Scorer else scorer.__name__


def saved_deal(deal: Deal) -> dict[str, Any]:
    points = deal.points
    return {
        "hands": [spaced(hand) for hand in deal.dealt],
        "kitty": spaced(deal.kitty),
        "actions": [str(action) for _, action in deal.history],
        "points": None if points is None else list(points),
    }


@contextmanager
def as_invalid_save(deal: int | None = None) -> Iterator[None]:
    try:
        yield
    except InvalidSave:
        raise
    except BidEuchreError as error:
        where = "The save is damaged" + (f" in deal {deal}" if deal else "")
        raise InvalidSave(
            *(
                evolve(problem, message=f"{where}. {problem.message}", deal=deal)
                for problem in error.problems
            )
        ) from None


def read_json(text: str | bytes) -> Any:
    try:
        return json.loads(decode(text, "saved game", LARGEST_SAVE))
    except BidEuchreError as error:
        raise InvalidSave(*error.problems) from None
    except RecursionError:
        raise damaged("It is nested too deeply.") from None
    except ValueError as error:
        raise damaged(f"It is not JSON: {error}.") from None


def check_shape(data: Any, scorer: type[Scorer]) -> None:
    if isinstance(data, Mapping) and is_whole(version := data.get("format")) and version != FORMAT:
        if version < FORMAT:
            raise damaged(f"There is no format {version}.", "format")
        message = f"This game was saved in format {version}. Upgrade bideuchre to open it."
        raise InvalidSave(
            Problem(Code.NEWER_FORMAT, message, field="format", expected=FORMAT, found=version)
        )
    _check_keys(data, _GAME, "A saved game")
    _check_keys(data["variant"], _VARIANT, "Its variant")
    _check_keys(data["start"], _START, "Its start")
    for deal in data["deals"]:
        _check_keys(deal, _DEAL, "A deal")
    saved, given = data["scorer"], scorer_name(scorer)
    if saved != given:
        needed = f"the scorer {quote(saved)}" if saved else "no scorer of its own"
        message = (
            f"This game was saved with {needed}. Load it with the same, or it would be rescored."
        )
        raise InvalidSave(
            Problem(Code.WRONG_SCORER, message, field="scorer", expected=saved, found=given)
        )


def _check_keys(data: object, kinds: Mapping[str, type | UnionType], what: str) -> None:
    if not isinstance(data, Mapping):
        raise damaged(f"{what} must be a JSON object.")
    if missing := [key for key in kinds if key not in data]:
        raise damaged(f"{what} lacks {listed(missing)}.", missing[0])
    for key, value in data.items():
        if key not in kinds:
            raise damaged(f"{what} has no place for {quote(key)}.")
        if not isinstance(value, kinds[key]) or (
            isinstance(value, bool) and kinds[key] is not object
        ):
            raise damaged(f"{what} cannot have {type(value).__name__} as its {key}.", key)


def check_result(field: str, saved: object, replayed: object, scorer: type[Scorer]) -> None:
    """What the save says came of its actions must be what comes of them now."""
    if saved == replayed:
        return
    message = f"The save has {field} = {quote(saved)}, but its replay gives {quote(replayed)}."
    if scorer is Scorer or field == "ply":
        raise damaged(message, field)
    message += f" Has {scorer.__name__} changed since the game was saved?"
    raise InvalidSave(Problem(Code.WRONG_SCORER, message, field=field))


def damaged(why: str, field: str | None = None) -> InvalidSave:
    return InvalidSave(Problem(Code.UNREADABLE, f"The save is damaged. {why}", field=field))
