"""Files: reading them within a limit, and turning their bytes into text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

import charset_normalizer

from bideuchre.basics.words import quote
from bideuchre.problems import Code, ParseError, Problem, unreadable

KB = 1024
MB = 1024 * KB
_ENCODINGS = ["utf_8", "utf_32", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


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
    readings = charset_normalizer.from_bytes(
        bytes(data), cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False
    )
    # The library ranks its guesses, but can put valid UTF-8 below a misreading, as it does for a
    # short file with the name Олег. So UTF-8 is preferred whenever it is among them.
    text = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if text is None:
        raise unreadable(
            f"This {what} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(text).lstrip("\ufeff")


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
