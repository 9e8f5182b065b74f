"""Plain data: telling what callers handed in, and turning our values into JSON's."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from enum import StrEnum
from operator import index
from typing import Any, TypeGuard, TypeVar, cast

import attrs

T = TypeVar("T")

# TOML's own limit. It also keeps every total short enough for Python to print.
_LARGEST = 2**63


def is_whole(value: object) -> TypeGuard[int]:
    """Whether the value is an integer that we can count with. A bool is not."""
    return isinstance(value, int) and not isinstance(value, bool) and -_LARGEST <= value < _LARGEST


def as_int(value: T) -> T:
    """Another library's integer, such as NumPy's, as Python's own. All else stays as it is."""
    if type(value) not in (int, bool) and hasattr(value, "__index__"):
        with suppress(TypeError):  # An array has the method too.
            return cast("T", index(value))
    return value


def in_order(value: object) -> tuple[Any, ...] | None:
    """The items of a list or the like; None for text and for things with no order."""
    if isinstance(value, (tuple, list)) or (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | Set)
    ):
        return tuple(value)
    return None


def plain(value: object) -> Any:
    """The value as JSON can hold it. Whatever has no parts, a card for one, is its text."""
    if isinstance(value, StrEnum):
        return value.value
    if value is None or isinstance(value, str | int | float):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return str(value)


def plain_fields(value: attrs.AttrsInstance) -> dict[str, Any]:
    """Every field of an attrs instance as JSON can hold it."""
    return {field.name: plain(getattr(value, field.name)) for field in attrs.fields(type(value))}


class Terse:
    """Hypothesis and IPython would print every private field, secrets and tables included."""

    __slots__ = ()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


def assembled(cls: type[T], *fields: object) -> T:
    """An attrs instance from fields that are known to be sound, past its checking constructor."""
    value = object.__new__(cls)
    value.__attrs_init__(*fields)  # type: ignore[attr-defined]
    return value
