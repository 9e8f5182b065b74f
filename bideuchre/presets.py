"""The eight published variants."""

from bideuchre.variant.presets import (
    ALL,
    DOUBLE,
    HOOSIER,
    HOOSIER_3,
    KITTY,
    KITTY_3,
    MORE,
    ONTARIO,
    STANDARD,
    get,
)

__all__ = [
    "ALL",
    "DOUBLE",
    "HOOSIER",
    "HOOSIER_3",
    "KITTY",
    "KITTY_3",
    "MORE",
    "ONTARIO",
    "STANDARD",
    "get",
]
