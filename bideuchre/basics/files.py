"""Files: reading them within a limit, and turning their bytes into text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from bideuchre.basics.words import quote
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
