"""The eight presets, and the published games that are also known by name."""

from bideuchre.variant.presets import (
    ALL,
    DOUBLE,
    HOOSIER,
    HOOSIER_3,
    KITTY,
    KITTY_3,
    MORE,
    ONTARIO,
    PUBLISHED,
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
    "PUBLISHED",
    "STANDARD",
    "get",
]
