"""Reading files: within a limit, as text, and as JSON in which no key is given twice."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from attrs import evolve

from bideuchre.basics.words import printable, quote
from bideuchre.problems import Code, ParseError, Problem, unreadable

KB = 1024
MB = 1024 * KB
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def decode(data: str | bytes | bytearray, what: str, limit: int) -> str:
    """The text of a file in Unicode or Windows-1252. Raises ParseError."""
    if not isinstance(data, str | bytes | bytearray):
        raise unreadable(f"A {what} is text or bytes, not {quote(data)}.")
    if len(data) > limit or (isinstance(data, str) and _utf8_size(data) > limit):
        size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        message = f"This is too large for a {what}, which may be up to {size}."
        raise ParseError(Problem(Code.TOO_LARGE, message, expected=limit))
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    import chardet  # noqa: PLC0415 (It is slow to import, and most programs pass only text.)

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)
    try:
        return data.decode(found["encoding"] or "utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        message = f"This {what} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        raise unreadable(message) from None


def read_up_to(path: str | os.PathLike[str], limit: int) -> bytes:
    """The file's bytes. One byte past the limit is enough for `decode` to refuse it."""
    with open_to_read(path) as file:
        return file.read(limit + 1)


@contextmanager
def open_to_read(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """The open file. Raises ParseError if it cannot be opened or read."""
    try:
        with open(path, "rb") as file:
            yield file
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise unreadable(
            f"{quote(os.path.basename(path) or str(path))} cannot be read: {cause}."
        ) from None


def _utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


def path_to(path: str, key: object) -> str:
    name = key if isinstance(key, str) and 0 < len(key) <= 60 else quote(key)
    return f"{path}.{name}" if path else name


def at_path(problem: Problem, path: str) -> Problem:
    """The problem, placed in data. The empty path is the whole of it."""
    message = f"{printable(path)}: {problem.message}" if path else problem.message
    return evolve(problem, message=message, field=path or None, line=None)


class _WithRepeats(dict[str, Any]):
    """A JSON object in which some keys came more than once."""

    repeated: list[str]


def load_json(text: str) -> Any:
    """Raises ParseError if the text is not JSON, or if it repeats a key."""
    has_repeats = False

    def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal has_repeats
        if len(plain := dict(pairs)) == len(pairs):
            return plain
        has_repeats, marked = True, _WithRepeats(plain)
        marked.repeated = [key for key, count in Counter(k for k, _ in pairs).items() if count > 1]
        return marked

    try:
        data = json.loads(text, object_pairs_hook=make_object)
        repeats = list(_repeated_keys(data, "")) if has_repeats else []
    except json.JSONDecodeError as error:
        raise unreadable(_why_not_json(text, error)) from None
    except (RecursionError, ValueError):
        raise unreadable("This JSON is nested too deeply, or has too long a number.") from None
    if repeats:
        twice = Problem(Code.UNREADABLE, "This key is given twice. Keep one.")
        raise ParseError(*(at_path(twice, path) for path in repeats))
    return data


def _repeated_keys(value: object, path: str) -> Iterator[str]:
    if isinstance(value, _WithRepeats):
        yield from (path_to(path, key) for key in value.repeated)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _repeated_keys(item, path_to(path, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _repeated_keys(item, f"{path}[{index}]")


def _why_not_json(text: str, error: json.JSONDecodeError) -> str:
    if error.msg == "Extra data" and text[error.pos] == "{":
        return (
            "This holds several JSON objects, and not one game. Pass them one at a time. "
            "bideuchre check takes a file with a record on each line."
        )
    line = f"line {error.lineno}, " if error.lineno > 1 else ""
    where = f"{line}column {error.colno}"
    if text.startswith(("//", "/*", "#"), error.pos):
        return f"There is a comment at {where}, but JSON has no comments. Delete it."
    return f"This JSON is damaged at {where}: {error.msg.removesuffix(' at')}."
