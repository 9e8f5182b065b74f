"""Naming a bot on the command line."""

import os
import sys
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import Any

import click

from bideuchre import Variant, solver
from bideuchre.basics.words import listed, printable, quote
from bideuchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from bideuchre.bots.basic import is_bot
from bideuchre.cli.terminal import say
from bideuchre.variant.facts import changes_the_play

_BUILT_IN: dict[str, Bot] = {
    "random": RandomBot(seed=0),
    "heuristic": HeuristicBot(),
    "search": SearchBot(),
}
HOW_TO_NAME = f"A bot is {', '.join(_BUILT_IN)}, or your own as module:name."


class _NamedBot(click.ParamType):  # type: ignore[type-arg]  # Older clicks take none.
    name = "bot"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Bot:
        if built_in := _BUILT_IN.get(value.lower()):
            return built_in
        if ":" not in value:
            self.fail(f"There is no bot called {quote(value)}. {HOW_TO_NAME}", param, ctx)
        sys.path.append(os.getcwd())
        try:
            found = resolve_name(value.replace(".py:", ":"))
            bot: Bot = found() if isinstance(found, type) else found
        except (ImportError, AttributeError, ValueError, TypeError) as error:
            self.fail(printable(f"{quote(value)} cannot be loaded: {error}"), param, ctx)
        if not is_bot(bot):
            self.fail(f"{quote(value)} is not a bot: it has no method choose.", param, ctx)
        return bot


BOT = _NamedBot()


def say_what_search_lacks(bots: Iterable[Bot], *variants: Variant) -> None:
    if not any(isinstance(bot, SearchBot) for bot in bots):
        return
    if unsolved := [variant.name for variant in variants if changes_the_play(variant)]:
        why = f"A house rule changes the play in {listed(unsolved, 'and')}"
        say(f"{why}, so the search bot and its hints use only rules of thumb there.", err=True)
    if len(unsolved) < len(variants) and not solver.COMPILED:
        say("The solver is not compiled, so the search bot will see less far ahead.", err=True)
