"""Problems that are worded from their parts alone, so that any language could do the same."""

from collections.abc import Mapping
from string import Formatter
from typing import Any, NamedTuple

from bideuchre.basics.problems import Code, Problem
from bideuchre.basics.words import counted, listed, printable, quote, spaced

_PARTS = ("seat", "field", "cards", "expected", "found")


class Sentence(NamedTuple):
    """A code, and a text with `{part}` or `{part:form}` for each part or fact."""

    code: Code
    text: str


class Wording(Formatter):
    """Fills in a text. A form that is no known word is a noun to count."""

    def format_field(self, value: Any, form: str) -> str:
        match form:
            case "":
                return printable(str(value))
            case "quoted":
                return quote(value)
            case "spaced":
                return spaced(value)
            case "and" | "or":
                return listed(value, form)
        return counted(value, form)


def problem_of(rule: str, code: Code, message: str, parts: Mapping[str, Any]) -> Problem:
    """Whatever is not one of a problem's own parts is among its facts."""
    own = {name: value for name, value in parts.items() if name in _PARTS}
    facts = {name: value for name, value in parts.items() if name not in _PARTS}
    return Problem(code, message, rule=rule, facts=facts, **own)
