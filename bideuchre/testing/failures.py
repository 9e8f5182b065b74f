"""Running one law, and saying why it fails."""

import reprlib
import traceback
from collections.abc import Callable, Coroutine, Generator
from typing import Any, NamedTuple, TypeAlias

from hypothesis.errors import UnsatisfiedAssumption

from bideuchre import Game, InvalidVariant
from bideuchre.basics.tracebacks import is_users_file, user_traceback

Law: TypeAlias = Callable[[Game], object]

_SHORT = reprlib.Repr()
_SHORT.maxother = _SHORT.maxstring = 300
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = _SHORT.maxdict = 16


class LawBroken(AssertionError):
    """What `check_variant` raises. Its text reports every law that is broken.

    Args:
        message: The report.

    Attributes:
        law: The function of the first. Your own laws come before the built-in ones.
        game: The smallest game that was found to break it, so `law(game)` fails again. None for a
            built-in law that needs no game.

    Examples:
        >>> from bideuchre.testing import check_variant
        >>> try:
        ...     check_variant("ontario", laws=[lambda game: game.phase != "play"], examples=2)
        ... except LawBroken as broken:
        ...     print(broken.game.phase, broken.law(broken.game))
        play False
    """

    def __init__(self, message: str, law: Callable[..., object], game: Game | None) -> None:
        super().__init__(message)
        self.law, self.game = law, game

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.law, self.game)


class Breach(NamedTuple):
    """A law that is broken.

    Attributes:
        game: The state that breaks it. None if the law needs no game.
        is_crash: A rule raised an error at the next move of that game. The law makes that move.
    """

    law: Callable[..., object]
    why: str
    game: Game | None = None
    is_crash: bool = False


def name_of_law(law: Callable[..., object]) -> str:
    return getattr(law, "__name__", repr(law))


def why_not(law: Callable[..., object], *arguments: object) -> str | None:
    """Why the law fails, or None if it holds. Raises TypeError if it gives no clear answer."""
    try:
        answer = law(*arguments)
    except UnsatisfiedAssumption:
        raise
    except Exception as error:  # Whatever a law trips over is a finding.
        shown = "" if isinstance(error, InvalidVariant) else _local_variables(error)
        return told(error) + shown
    if answer is None or isinstance(answer, bool):
        return "It returned False." if answer is False else None
    if isinstance(answer, Generator | Coroutine):
        answer.close()  # Otherwise Python warns that it was never run.
    raise TypeError(
        f"The law {name_of_law(law)} returned {type(answer).__name__}, which is no verdict. Use "
        "assert, or return True or False. A law cannot yield, and cannot be async."
    )


def told(error: BaseException) -> str:
    if isinstance(error, AssertionError):
        where = traceback.extract_tb(error.__traceback__)[-1]
        return str(error) or f"This failed, at line {where.lineno}: {where.line}"
    shown = user_traceback(error)
    if isinstance(error, InvalidVariant):
        return shown
    summary = f"{type(error).__name__}: {error}"
    return f"{summary}\n{shown}" if shown.startswith("Traceback") else summary


def _local_variables(error: Exception) -> str:
    """Those of the user's own functions, since outside pytest a bare `assert` shows no values."""
    values: dict[str, Any] = {}
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if is_users_file(frame.f_code.co_filename):
            values |= frame.f_locals
    # Names such as "@py_assert1" and ".0" belong to pytest and to comprehensions.
    shown = (name for name in values if name.isidentifier())
    return "".join(f"\n    {name} = {_SHORT.repr(values[name])}" for name in shown)
