"""Variants on disk."""

import os

from bideuchre.basics.files import read_up_to
from bideuchre.basics.problems import Code, InvalidVariant, ParseError, Problem
from bideuchre.basics.words import quote
from bideuchre.variant.toml import LARGEST_VARIANT
from bideuchre.variant.variant import Variant


def load_variant(path: str | os.PathLike[str]) -> Variant:
    """Read a variant from a TOML file, as `Variant.from_toml` does from text.

    Raises:
        InvalidVariant: With every fault; or the file is missing, too large or not TOML.
    """
    if not isinstance(path, str | os.PathLike):
        raise InvalidVariant(Problem(Code.UNREADABLE, f"{quote(path)} is not a path."))
    try:
        return Variant.from_toml(read_up_to(path, LARGEST_VARIANT))
    except ParseError as error:
        raise InvalidVariant(*error.problems) from None
