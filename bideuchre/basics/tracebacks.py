"""Showing an error from a user's own code, such as a house rule."""

import traceback
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def is_users_file(filename: str) -> bool:
    return not (Path(filename).is_relative_to(_PACKAGE) or filename.startswith("<frozen"))


def user_traceback(error: BaseException) -> str:
    """The error and its notes, with the traceback of its cause, less the library's own frames."""
    cause = error.__cause__ or error
    frames = [f for f in traceback.extract_tb(cause.__traceback__) if is_users_file(f.filename)]
    lines = [] if cause is error and frames else [f"{error}\n"]
    lines += (f"{note}\n" for note in getattr(error, "__notes__", ()))
    if frames or isinstance(cause, SyntaxError):
        lines += ("Traceback (most recent call last):\n", *traceback.format_list(frames))
        lines += traceback.format_exception_only(cause)
    return "".join(lines).rstrip()
