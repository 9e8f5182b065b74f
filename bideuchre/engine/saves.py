"""A saved game: how a game becomes one, and how one of any format is replayed."""

from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from attrs import evolve

from bideuchre.basics.files import MB, decode, load_json
from bideuchre.basics.values import is_whole, to_json_data
from bideuchre.basics.words import capitalized, listed, quote
from bideuchre.engine.deal import Deal
from bideuchre.engine.replay import DealLog, replay, take_rulings_after
from bideuchre.moves.stored import StoredDict, cards_and_actions, stored_cards
from bideuchre.problems import (
    BidEuchreError,
    Code,
    InvalidSave,
    InvalidVariant,
    Problem,
    is_about_house_rules,
    unreadable,
)
from bideuchre.rulings.checking import read_ruling
from bideuchre.rulings.kinds import AnyRuling
from bideuchre.variant.choices import Ties
from bideuchre.variant.facts import rules_with
from bideuchre.variant.reading import FORMAT_1_FIELDS, unknown_fields
from bideuchre.variant.rule_data import DEFINED, check_names
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.game import Game

FORMAT = 5
LARGEST_SAVE = 50 * MB


def save(game: "Game", start: Mapping[str, object]) -> dict[str, Any]:
    check_names(game.variant.house_rules)
    return {
        "format": FORMAT,
        "variant": game.variant.to_dict(),
        "names": list(game.names),
        "seed": game.seed,
        "start": to_json_data(start),
        "deals": [_saved_deal(deal) for deal in game.deals],
        "rulings": to_json_data(game.rulings),
        "ply": game.ply,
        "scores": list(game.scores),
        "winning_team": game.winning_team,
    }


def _saved_deal(deal: Deal) -> dict[str, Any]:
    moves = cards_and_actions(deal.dealt, deal.kitty, deal.history)
    return moves | {"points": to_json_data(deal.points)}


def read_json(text: str | bytes) -> Any:
    try:
        return load_json(decode(text, "saved game", LARGEST_SAVE))
    except BidEuchreError as error:
        raise InvalidSave(*error.problems) from None


def restore(new_game: "type[Game]", data: Any, *, rescore: bool) -> "Game":
    """The game in a save, replayed through all the usual checks. Raises InvalidSave.

    A key that has no place is refused, because it would be lost at the next save.
    """
    _refuse_newer(data)
    with _as_invalid_save():
        saved = StoredDict(data, "a saved game")
        game = _start(new_game, saved)
        rulings = deque(_rulings(game.variant, saved))
        game = replay(game, DealLog(None, (), take_rulings_after(0, rulings)))
        deals = saved.entries("deals", "deal")
    for deal in deals:
        if rescore and game.is_over:
            message = f"With the new points, the game would have ended at deal {game.deal_number}."
            raise InvalidSave(Problem(Code.GAME_OVER, message, deal=game.deal_number + 1))
        with _as_invalid_save(game.deal_number + 1):
            cards, actions = stored_cards(deal), deal.typed("actions", list)
            due = take_rulings_after(game.ply + 1 + len(actions), rulings)
            game = replay(game, DealLog(cards, actions, due))
            _check_results(deal, rescore, points=game.deal and game.deal.points)
    with _as_invalid_save():
        if rulings:
            raise unreadable(f"Its ruling at ply {rulings[0].ply} has no place.", "rulings")
        _check_results(
            saved, rescore, ply=game.ply, scores=game.scores, winning_team=game.winning_team
        )
    return game


def _start(new_game: "type[Game]", saved: StoredDict) -> "Game":
    if (version := saved.typed("format", int)) < 1:
        raise unreadable(f"There is no format {version}.", "format")
    # A field that came after format 1 may be absent, and then has its default.
    rules = StoredDict(saved["variant"], "its variant")
    if missing := [name for name in FORMAT_1_FIELDS if name not in rules]:
        raise unreadable(f"Its variant lacks {listed(missing)}.", missing[0])
    variant, start = Variant.from_dict(saved["variant"]), StoredDict(saved["start"], "its start")
    if saved.get("scorer") is not None:  # Formats 1 to 3 could name a subclass of `Scorer`.
        variant = _with_stored_scorer(variant, saved.typed("scorer", str))
    game = new_game(
        variant,
        seed=saved.typed("seed", str),
        names=saved.typed("names", list),
        dealer=start.typed("dealer", int),
        scores=start.typed("scores", list),
        deals_played=start.typed("deals_played", int),
    )
    start.refuse_unread_keys()
    return game


def _with_stored_scorer(variant: Variant, name: str) -> Variant:
    """The variant of a save, with the rule that has the name of its scorer.

    A scorer ran after the variant's rules, and one that had `winning_team` let no game be drawn.
    """
    if (rule := capitalized(name)) not in DEFINED:  # A rule's name cannot begin in lower case.
        message = (
            f"This game was saved with the scorer {quote(name)}. To open it, define a HouseRule "
            f"called {quote(rule)} with the same points and winning_team, as the changelog shows."
        )
        raise InvalidVariant(Problem(Code.UNKNOWN_HOUSE_RULE, message, field="scorer", found=name))
    scored = variant.derive(name=variant.name, house_rules=[*variant.house_rules, rule])
    ends_games = len(rules_with(scored, "winning_team")) > len(rules_with(variant, "winning_team"))
    return scored.derive(name=variant.name, ties=Ties.PLAY_ON) if ends_games else scored


def _rulings(variant: Variant, saved: StoredDict) -> Iterator[AnyRuling]:
    for stored in saved.entries("rulings", "ruling") if "rulings" in saved else ():
        yield read_ruling(variant, stored)
        stored.refuse_unread_keys()


def _check_results(stored: StoredDict, rescore: bool, **replayed: object) -> None:
    """Check the last keys of a stored dict, which are the results that its replay must give."""
    for key, value in replayed.items():
        is_of_the_score = key != "ply"
        if to_json_data(stored[key]) == (value := to_json_data(value)) or (
            rescore and is_of_the_score
        ):
            continue
        message = f"It has {key} = {quote(stored[key])}, but its replay gives {quote(value)}."
        if is_of_the_score:
            message += " If a rule has been mended since, pass rescore=True to take the new points."
        raise unreadable(message, key)
    stored.refuse_unread_keys()


def _refuse_newer(data: object) -> None:
    """Do this first, because nothing else in a save of a newer format can be trusted."""
    if not isinstance(data, Mapping) or not is_whole(version := data.get("format")):
        return
    if version > FORMAT:
        raise _newer(f"in format {version}", "format", expected=FORMAT, found=version)
    if isinstance(variant := data.get("variant"), Mapping) and (new := unknown_fields(variant)):
        raise _newer(f"with the rule {quote(new[0])}, which this release lacks", "variant")


def _newer(how: str, field: str, **parts: Any) -> InvalidSave:
    message = f"This game was saved {how}. Upgrade bideuchre to open it."
    return InvalidSave(Problem(Code.NEWER_FORMAT, message, field=field, **parts))


@contextmanager
def _as_invalid_save(deal: int | None = None) -> Iterator[None]:
    try:
        yield
    except BidEuchreError as error:
        if error.problems[0].code is Code.FAULTY_HOUSE_RULE:
            raise
        if is_about_house_rules(error):
            raise InvalidSave(*error.problems) from None
        where = "The save is damaged" + (f" in deal {deal}" if deal else "")
        problems = (evolve(p, message=f"{where}. {p.message}", deal=deal) for p in error.problems)
        raise InvalidSave(*problems) from None
