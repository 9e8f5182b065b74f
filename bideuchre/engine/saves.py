"""A saved game: its shape, how a game becomes one, and how one is replayed."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from types import UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    NotRequired,
    TypedDict,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from attrs import evolve

from bideuchre.basics.files import MB, decode
from bideuchre.basics.json_text import load_json
from bideuchre.basics.values import is_whole, to_json_data
from bideuchre.basics.words import listed, quote, spaced
from bideuchre.engine.deal import Deal
from bideuchre.engine.replay import DealLog, replay, take_rulings_after
from bideuchre.problems import BidEuchreError, Code, InvalidSave, Problem, is_about_house_rules
from bideuchre.rules.rulings import RULING_NAMES, AnyRuling, Ruling, from_public, read_ruling_dict
from bideuchre.rules.scoring import Scorer
from bideuchre.variant.formats import FORMAT_1_FIELDS, format_for, in_format, unknown_fields
from bideuchre.variant.rule_names import check_names
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.game import Game

FORMAT = 3
LARGEST_SAVE = 50 * MB


class SavedStart(TypedDict):
    dealer: int
    scores: list[int]
    deals_played: int


class SavedDeal(TypedDict):
    hands: list[str]
    kitty: str
    actions: list[str]
    points: list[int] | None


class SavedRuling(TypedDict):
    ply: int
    type: str
    seat: int | None
    tricks_won: list[int] | None
    points: list[int] | None


class SavedGame(TypedDict):
    """The shape of a save. Both the check on loading and the JSON Schema are built from it."""

    format: int
    variant: dict[str, Any]
    scorer: str | None
    names: list[str]
    seed: str
    start: SavedStart
    deals: list[SavedDeal]
    ply: int
    scores: list[int]
    winning_team: int | None
    rulings: NotRequired[list[SavedRuling]]  # Since format 2.


def save(game: "Game") -> SavedGame:
    check_names(game.variant.house_rules)
    start, rules, rulings = game.at(0), game.variant.to_dict(), game.rulings
    version = max(format_for(game.variant), 2 if rulings else 1)
    assert start.to_act is not None
    saved = SavedGame(
        format=version,
        variant=in_format(rules, version),
        scorer=_scorer_name(game.scorer),
        names=list(game.names),
        seed=game.seed,
        start=SavedStart(
            dealer=start.to_act, scores=list(start.scores), deals_played=start.deal_number
        ),
        deals=[_saved_deal(deal) for deal in game.deals],
        ply=game.ply,
        scores=list(game.scores),
        winning_team=game.winning_team,
    )
    if rulings:
        saved["rulings"] = to_json_data(rulings)
    return saved


def _saved_deal(deal: Deal) -> SavedDeal:
    return SavedDeal(
        hands=[spaced(hand) for hand in deal.dealt],
        kitty=spaced(deal.kitty),
        actions=[str(action) for _, action in deal.history],
        points=to_json_data(deal.points),
    )


def _scorer_name(scorer: type[Scorer]) -> str | None:
    """The class's name without its module, so that saves still open after the class is moved."""
    return None if scorer is Scorer else scorer.__name__


def read_json(text: str | bytes) -> Any:
    try:
        return load_json(decode(text, "saved game", LARGEST_SAVE))
    except BidEuchreError as error:
        raise InvalidSave(*error.problems) from None


def restore(new_game: "type[Game]", data: Any, scorer: type[Scorer]) -> "Game":
    """The game in a save. Only its shape is checked first, since replaying it checks the rest."""
    _check_format(data)
    _check_shape(data, SavedGame, "A saved game")
    saved: SavedGame = data
    _check_scorer(saved["scorer"], scorer)
    with _as_invalid_save():
        variant, names = _restored_variant(saved["variant"]), saved["names"]
        game = new_game(variant, seed=saved["seed"], names=names, scorer=scorer, **saved["start"])
        rulings = deque(map(read_ruling_dict, saved.get("rulings", ())))
        game = replay(game, DealLog(None, (), _rulings_after(0, rulings)))
    for deal in saved["deals"]:
        with _as_invalid_save(game.deal_number + 1):
            due = _rulings_after(game.ply + 1 + len(deal["actions"]), rulings)
            game = replay(game, DealLog((deal["hands"], deal["kitty"]), deal["actions"], due))
        _check_result("points", deal["points"], to_json_data(game.deal and game.deal.points), game)
    if rulings:
        raise _damaged(f"Its ruling at ply {rulings[0].ply} has no place in the game.", "rulings")
    for field in ("ply", "scores", "winning_team"):
        _check_result(field, data[field], to_json_data(getattr(game, field)), game)
    return game


def _rulings_after(ply: int, rulings: deque[Ruling]) -> Iterator[AnyRuling]:
    for ruling in take_rulings_after(ply, rulings):
        if ruling.type not in RULING_NAMES:
            raise _damaged(f"There is no ruling called {quote(ruling.type)}.", "rulings")
        yield from_public(ruling)


def _check_format(data: object) -> None:
    """Refuse a newer format. Do this first, because nothing else in such a save can be trusted."""
    if not isinstance(data, Mapping) or not is_whole(version := data.get("format")):
        return
    if version < 1:
        raise _damaged(f"There is no format {version}.", "format")
    if version > FORMAT:
        raise _newer(f"in format {version}", "format", expected=FORMAT, found=version)
    if isinstance(variant := data.get("variant"), Mapping) and (new := unknown_fields(variant)):
        raise _newer(f"with the rule {quote(new[0])}, which this release lacks", "variant")


def _newer(how: str, field: str, **parts: Any) -> InvalidSave:
    message = f"This game was saved {how}. Upgrade bideuchre to open it."
    return InvalidSave(Problem(Code.NEWER_FORMAT, message, field=field, **parts))


_keys_of = cache(get_type_hints)


def _check_shape(data: object, shape: Any, what: str) -> None:
    if not isinstance(data, Mapping):
        raise _damaged(f"{what} must be a JSON object.")
    kinds = _keys_of(shape)
    if missing := [key for key in kinds if key not in data and key in shape.__required_keys__]:
        raise _damaged(f"{what} lacks {listed(missing)}.", missing[0])
    for key, value in data.items():
        if key not in kinds:
            raise _damaged(f"{what} has no place for {quote(key)}.")
        if is_typeddict(kind := kinds[key]):
            _check_shape(value, kind, f"Its {key}")
        elif not _is_a(value, kind):
            raise _damaged(f"{what} cannot have {type(value).__name__} as its {key}.", key)
        elif get_origin(kind) is list and is_typeddict(item_shape := get_args(kind)[0]):
            for item in value:
                _check_shape(item, item_shape, f"One of its {key}")


def _is_a(value: object, kind: Any) -> bool:
    options = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    classes = tuple(get_origin(option) or option for option in options)
    return isinstance(value, classes) and not isinstance(value, bool)


def _check_scorer(saved: str | None, scorer: type[Scorer]) -> None:
    if saved != (given := _scorer_name(scorer)):
        needed = f"the scorer {quote(saved)}" if saved else "no scorer of its own"
        message = (
            f"This game was saved with {needed}. Load it with the same, or it would be rescored."
        )
        raise InvalidSave(
            Problem(Code.WRONG_SCORER, message, field="scorer", expected=saved, found=given)
        )


def _restored_variant(data: Mapping[str, Any]) -> Variant:
    """A field that came after format 1 may be absent, and then has its default."""
    if missing := [name for name in FORMAT_1_FIELDS if name not in data]:
        raise _damaged(f"Its variant lacks {listed(missing)}.", missing[0])
    return Variant.from_dict(data)


def _check_result(field: str, saved: object, replayed: object, game: "Game") -> None:
    """Check that replaying the actions gives the result that was saved with them."""
    if saved == replayed:
        return
    message = f"The save has {field} = {quote(saved)}, but its replay gives {quote(replayed)}."
    if game.variant.house_rules:
        message += " A house rule may have changed since the game was saved."
    if game.scorer is Scorer or field == "ply":
        raise _damaged(message, field)
    message += f" Has {game.scorer.__name__} changed since the game was saved?"
    raise InvalidSave(Problem(Code.WRONG_SCORER, message, field=field))


@contextmanager
def _as_invalid_save(deal: int | None = None) -> Iterator[None]:
    try:
        yield
    except InvalidSave:
        raise
    except BidEuchreError as error:
        if error.problems[0].code is Code.FAULTY_HOUSE_RULE:
            raise
        if is_about_house_rules(error):
            raise InvalidSave(*error.problems) from None
        where = "The save is damaged" + (f" in deal {deal}" if deal else "")
        raise InvalidSave(
            *(
                evolve(problem, message=f"{where}. {problem.message}", deal=deal)
                for problem in error.problems
            )
        ) from None


def _damaged(why: str, field: str | None = None) -> InvalidSave:
    return InvalidSave(Problem(Code.UNREADABLE, f"The save is damaged. {why}", field=field))
