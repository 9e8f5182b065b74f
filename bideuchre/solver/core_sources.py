"""Lists and hashes the core's source files, to compile them and to detect an outdated binary.

The build runs this file by itself, so it imports nothing from the package.
"""

import hashlib
from pathlib import Path

# Each module comes after those that it imports.
MODULES = (
    "layout",
    "board",
    "quick_tricks",
    "suit_facts",
    "weights",
    "card_weights",
    "move_ordering",
    "transposition_table",
    "search",
    "playout",
)


def source_files(suffix: str) -> list[Path]:
    paths = (Path(__file__).with_name("core") / f"{name}{suffix}" for name in MODULES)
    return [path for path in paths if path.exists()]


def fingerprint() -> str:
    """A hash of the sources, by which an editable install knows that its binary is out of date."""
    sources = (*source_files(".py"), *source_files(".pxd"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()
