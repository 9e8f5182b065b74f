"""How the library says no: problems, the errors that carry them, and reports."""

from bideuchre.basics.problems import (
    BidEuchreError,
    Code,
    IllegalAction,
    InvalidDeal,
    InvalidSave,
    InvalidVariant,
    ParseError,
    Problem,
    Report,
    TooMuchWork,
)

__all__ = [
    "BidEuchreError",
    "Code",
    "IllegalAction",
    "InvalidDeal",
    "InvalidSave",
    "InvalidVariant",
    "ParseError",
    "Problem",
    "Report",
    "TooMuchWork",
]
