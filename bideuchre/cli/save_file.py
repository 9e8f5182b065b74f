"""The file behind `play --save`."""

import os
import shutil
import tempfile
from pathlib import Path

from bideuchre.basics.words import quote
from bideuchre.cli.failures import fail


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
