"""The kinds of value that a field can have. Each one validates a value, and describes itself."""

from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from bideuchre.basics.values import as_int, as_sequence, is_whole
from bideuchre.basics.words import did_you_mean, fold, quote
from bideuchre.cards.card import Rank
from bideuchre.problems import ParseError
from bideuchre.variant.choices import Choice

_MOST_NAMES = 10


class Unfit(Exception):
    """A value is not of its kind. The argument, if any, is a further hint."""


class Kind(Protocol):
    @property
    def unfit(self) -> tuple[str, dict[str, object]]:
        """The rule key and the facts of the fault to report for a value that does not fit."""

    def read(self, value: object) -> object:
        """The value, typed. Raises Unfit."""

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of the value as `to_dict` writes it."""


def is_none(value: object) -> bool:
    """Whether the value is None. TOML has no null, so the text "none" also counts."""
    return value is None or (isinstance(value, str) and fold(value) == "none")


def _unquoted(value: object) -> str:
    return " Leave out the quotes." if isinstance(value, str) else ""


def span(least: int | None, most: int | None, optional: bool) -> str:
    if least is None or most is None:
        text = f"of {most} or less" if least is None else f"of {least} or more"
    else:
        text = f"from {least} to {most}"
    return text + (', or "none"' if optional else "")


class Whole(NamedTuple):
    least: int | None = None
    most: int | None = None
    optional: bool = False

    @property
    def unfit(self) -> tuple[str, dict[str, object]]:
        return "not_a_whole_number", self._asdict()

    def read(self, value: object) -> int | None:
        if self.optional and is_none(value):
            return None
        if not is_whole(value := as_int(value)):
            raise Unfit(_unquoted(value) if quote(value).strip('"-').isdigit() else "")
        if (self.least is not None and value < self.least) or (
            self.most is not None and value > self.most
        ):
            raise Unfit
        return int(value)

    def schema(self) -> dict[str, Any]:
        limits = {"minimum": self.least, "maximum": self.most}
        return {"type": ["integer", "null"] if self.optional else "integer"} | {
            word: limit for word, limit in limits.items() if limit is not None
        }


class Flag:
    unfit: tuple[str, dict[str, object]] = "not_a_flag", {}

    def read(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise Unfit(_unquoted(value) if quote(value).lower() in ('"true"', '"false"') else "")
        return value

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Text:
    unfit: tuple[str, dict[str, object]] = "not_a_text", {}

    def read(self, value: object) -> str:
        # Half of a surrogate pair is no character, and no file could hold it.
        if not isinstance(value, str) or any("\ud800" <= char <= "\udfff" for char in value):
            raise Unfit(" Put it in quotes." if is_whole(value) else "")
        return str(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


class Names:
    unfit: tuple[str, dict[str, object]] = "not_names", {"most": _MOST_NAMES}

    def read(self, value: object) -> tuple[str, ...]:
        names = (value,) if isinstance(value, str) else as_sequence(value)
        if names is None or len(names) > _MOST_NAMES:
            raise Unfit
        return tuple(map(Text().read, names))

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": Text().schema(), "maxItems": _MOST_NAMES}


class OneOf(NamedTuple):
    choices: type[Choice]

    @property
    def unfit(self) -> tuple[str, dict[str, object]]:
        return "not_a_choice", {"choices": tuple(choice.value for choice in self.choices)}

    def read(self, value: object) -> StrEnum:
        if isinstance(value, str) and fold(value) in list(self.choices):
            return self.choices(fold(value))
        raise Unfit(did_you_mean(value, self.choices))

    def schema(self) -> dict[str, Any]:
        return {"enum": [choice.value for choice in self.choices]}


class Ranks:
    unfit: tuple[str, dict[str, object]] = "not_ranks", {}

    def read(self, value: object) -> tuple[Rank, ...]:
        words = value.replace(",", " ").split() if isinstance(value, str) else value
        items = as_sequence(words)
        if items is None or not all(
            is_whole(as_int(item)) or isinstance(item, str) for item in items
        ):
            raise Unfit
        try:
            ranks = sorted(map(Rank, items))
        except ParseError as error:
            raise Unfit(f" {error}") from None
        if Rank.JACK not in ranks:
            raise Unfit(" Add J: the bowers are jacks.")
        if len(set(ranks)) < len(ranks):
            raise Unfit(" For more than one of each card, set copies.")
        return tuple(ranks)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}
