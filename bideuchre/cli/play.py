"""The command `play`: a game in the terminal against bots."""

import os
import shutil
import sys
import tempfile
import textwrap
import time
from pathlib import Path

import click

from bideuchre import BidEuchreError, Game, Phase, Variant, parse_cards, presets
from bideuchre.basics.words import fold, printable, quote
from bideuchre.bots import Bot, SearchBot
from bideuchre.cli import commentary
from bideuchre.cli.failures import fail
from bideuchre.cli.inputs import BOT, HOW_TO_NAME, VARIANT, read_file, say_what_search_lacks
from bideuchre.cli.terminal import rules_text, say
from bideuchre.engine.saves import LARGEST_SAVE
from bideuchre.moves.action_reading import find_call, how_to_call
from bideuchre.problems import unreadable

_SEAT = 0
_BOTS = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")
_PAUSE = 0.4


@click.command(epilog=HOW_TO_NAME)
@click.argument("variant", type=VARIANT, required=False)
@click.option("--name", default="South", show_default=True, help="What the table calls you.")
@click.option("--bots", type=BOT, default="heuristic", show_default=True, help="Who else plays.")
@click.option("--seed", help="Deal the same cards as another game with this seed.")
@click.option(
    "--save",
    type=click.Path(readable=False, writable=True, path_type=Path),
    help="Write the game here after each move, and resume from it if it exists.",
)
def play(
    variant: Variant | None, name: str, bots: Bot, seed: str | None, save: Path | None
) -> None:
    """Play a game against bots. VARIANT is Standard unless you name another."""
    if save:
        check_save_path(save)
    try:
        if save and save.exists() and save.stat().st_size:
            game = _resume(save, variant, seed)
        else:
            variant = variant or presets.STANDARD
            others = [bot for bot in _BOTS if fold(bot) != fold(name)]
            game = Game(variant, seed=seed, names=[name, *others[: variant.players - 1]])
    except BidEuchreError as error:
        raise click.UsageError(printable(str(error.problems[0]))) from None
    _Table(game, bots, save).run()


def _resume(save: Path, variant: Variant | None, seed: str | None) -> Game:
    game = Game.from_json(read_file(str(save), LARGEST_SAVE))
    if variant not in (None, game.variant) or seed not in (None, game.seed):
        message = f"{save} holds another game, of {game.variant}. Give only --save to resume it."
        raise click.UsageError(printable(message))
    return game


class _Table:
    def __init__(self, game: Game, bot: Bot, save: Path | None) -> None:
        self._game, self._save, self._bot = game, save, bot
        self._has_searched = isinstance(bot, SearchBot)

    def run(self) -> None:
        say_what_search_lacks([self._bot], self._game.variant)
        self._move_to(self._game)
        self._say(*commentary.introduction(self._game.view(_SEAT)))
        while not self._game.is_over:
            game = self._game
            if game.deal is None:
                self._move_to(game.apply("deal"))
            elif game.to_act == _SEAT or game.phase is Phase.DEAL:
                if not self._take_turn():
                    return
            else:
                due = time.monotonic() + (_PAUSE if sys.stdout.isatty() else 0)
                action = self._bot.choose(game.view(game.to_act))
                time.sleep(max(due - time.monotonic(), 0))
                self._move_to(game.apply(action))
        self._say(commentary.standing(self._game.view(_SEAT)))

    def _say(self, *lines: str) -> None:
        width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
        for line in lines:
            for part in textwrap.wrap(printable(line), width, break_on_hyphens=False) or [""]:
                say(part, names=self._game.names)

    def _move_to(self, game: Game) -> None:
        since, self._game = self._game.ply, game
        if self._save:
            try:
                write_atomically(self._save, game.to_json())
            except OSError as error:
                fail(f"{self._save} cannot be written: {error.strerror}")
        view = game.view(_SEAT)
        for event in game.events(_SEAT, since=since):
            self._say(*commentary.comment(event, view))

    def _take_turn(self) -> bool:
        """Asks until the game has moved. False if the player leaves."""
        game = self._game
        self._say(*commentary.situation(game.view(_SEAT)))
        while self._game is game:
            self._say(commentary.question(game.view(_SEAT)))
            try:
                typed = input("> ") if sys.stdin else "quit"
            except (EOFError, KeyboardInterrupt):
                typed = "quit"
            if fold(typed) in ("quit", "exit", "q"):
                self._say("", f"Saved in {self._save}." if self._save else "Goodbye.")
                return False
            try:
                self._obey(typed)
            except BidEuchreError as error:
                self._say(*map(str, error.problems))
        return True

    def _obey(self, typed: str) -> None:
        game, word = self._game, fold(typed)
        if word in ("help", "?"):
            self._say(*commentary.HELP)
        elif word == "rules":
            self._say(*rules_text(game.variant))
        elif word == "score":
            self._say(commentary.standing(game.view(_SEAT)))
        elif word == "hint":
            if not self._has_searched:
                say_what_search_lacks([SearchBot()], game.variant)
            self._has_searched = True
            self._say(*commentary.hints(game.view(game.to_act)))
        elif word == "review":
            for line in commentary.review(game):
                say(line, names=game.names)
        elif word == "undo":
            self._undo()
        elif word in ("claim", "concede"):
            self._move_to(game.claim(_SEAT) if word == "claim" else game.concede(_SEAT))
        elif word:
            # All of several discards are applied, or none.
            for action in _in_full(game, typed):
                game = game.apply(action, seat=game.to_act if game.phase is Phase.DEAL else _SEAT)
            self._move_to(game)
        elif len(only := game.legal_actions()) == 1:
            self._move_to(game.apply(only[0]))

    def _undo(self) -> None:
        game = self._game
        while game.ply:
            game = game.undo()
            if game.to_act == _SEAT and game.phase is not Phase.DEAL:
                # Cards that were laid down together come back together.
                while _cards_due(game) and _cards_due(earlier := game.undo()) > _cards_due(game):
                    game = earlier
                self._say("Your last move is taken back.")
                self._move_to(game)
                return
        self._say("You have made no move to take back.")


def _cards_due(game: Game) -> int:
    return game.view(_SEAT).cards_to_move


def _in_full(game: Game, typed: str) -> list[str]:
    """The actions that the typed text means. A bare card or trump gets the verb of the phase."""
    phase, part = game.phase, fold(typed).removeprefix(game.phase)
    if phase is Phase.DECLARE:
        answers = {fold(label): str(a) for a, label in game.view(_SEAT).explain().labels.items()}
        if answer := ({"decline": "decline"} | answers).get(fold(typed)):
            return [answer]
    if phase in (Phase.TRUMP, Phase.DECLARE, Phase.PLAY):
        return [f"{phase} {part}"]
    if due := _cards_due(game):
        if len(cards := parse_cards(part)) > due:
            raise unreadable(f"That is {len(cards)} cards, but there are only {due} to {phase}.")
        return [f"{phase} {card}" for card in cards]
    if phase is Phase.AUCTION and not find_call(game.variant, typed):
        raise unreadable(f"{quote(typed)} is not a call. {how_to_call(game.variant, typed)}")
    return [typed]


def check_save_path(path: Path) -> None:
    target = Path(os.path.realpath(path))
    if str(path) == "-" or (os.path.lexists(target) and not target.is_file()):
        fail(f"{quote(str(path))} is not a file. --save needs one, to write after each move")


def write_atomically(path: Path, text: str) -> None:
    """A crash leaves the old save or the new one. A new file is private: it holds every card."""
    path = Path(os.path.realpath(path))
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".bideuchre.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
