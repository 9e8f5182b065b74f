"""Checking the values that callers pass in, and converting our values to JSON data."""

from collections.abc import Callable, Iterable, Mapping, Set
from contextlib import nullcontext, suppress
from enum import Enum, EnumType, StrEnum
from functools import lru_cache
from itertools import islice
from operator import index, methodcaller
from typing import Any, TypeGuard, TypeVar, cast

import attrs

T = TypeVar("T")
A = TypeVar("A", bound=attrs.AttrsInstance)

# TOML's own limit. It also keeps every total short enough for Python to print.
_LARGEST = 2**63
_MOST_ITEMS = 10_000  # Far more than any list of seats, hands or cards.
_PLAIN = frozenset((str, int, bool, float, type(None)))


def is_whole(value: object) -> TypeGuard[int]:
    """Whether the value is an integer that we can count with. A bool is not."""
    return isinstance(value, int) and not isinstance(value, bool) and -_LARGEST <= value < _LARGEST


def as_int(value: T) -> T:
    """Convert another library's integer, such as NumPy's, to an int. Other values are unchanged."""
    if type(value) not in (int, bool) and hasattr(value, "__index__"):
        with suppress(TypeError):  # An array has the method too.
            return cast("T", index(value))
    return value


def as_sequence(value: object) -> tuple[Any, ...] | None:
    """The items of an ordered collection. None for text, a set, a dict or an endless iterator."""
    if isinstance(value, (tuple, list)):
        return tuple(value)
    if not is_collection(value) or isinstance(value, str | Set):
        return None
    items = tuple(islice(value, _MOST_ITEMS + 1))
    return items if len(items) <= _MOST_ITEMS else None


def is_collection(value: object) -> TypeGuard[Iterable[Any]]:
    if isinstance(value, bytes | Mapping):
        return False
    return isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0  # NumPy's scalars have 0.


def to_json_data(value: object) -> Any:
    """The value as JSON data. A value with no parts, such as a card, becomes its text."""
    kind: Any = type(value)
    return value if kind in _PLAIN else _json_converter(kind)(value)


@lru_cache(maxsize=256)
def _json_converter(kind: Any) -> Callable[[Any], Any]:
    """A view has hundreds of values, so the choice is made once for each type."""
    if issubclass(kind, str | int | float):
        return str.__str__ if issubclass(kind, StrEnum) else lambda value: value
    if hasattr(kind, "to_dict"):
        return methodcaller("to_dict")
    if issubclass(kind, tuple | list):
        return lambda items: [i if type(i) in _PLAIN else to_json_data(i) for i in items]
    if issubclass(kind, Mapping):
        return lambda items: {key: to_json_data(item) for key, item in items.items()}
    return str


def fields_to_json_data(value: attrs.AttrsInstance, **given: Any) -> dict[str, Any]:
    """Every public field of an attrs instance as JSON can hold it, and then any others given."""
    data = {name: getattr(value, name) for name in _public_fields(type(value))}
    for name, item in data.items():
        if type(item) not in _PLAIN and name not in given:
            data[name] = to_json_data(item)
    return data | given


@lru_cache(maxsize=256)
def _public_fields(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in attrs.fields(kind) if not field.name.startswith("_"))


def construct_unchecked(cls: type[T], *fields: object) -> T:
    """Build an attrs instance from fields that are known to be valid, skipping its constructor."""
    value = object.__new__(cls)
    value.__attrs_init__(*fields)  # type: ignore[attr-defined]
    return value


def evolve_unchecked(value: A, **changes: object) -> A:
    """Like `attrs.evolve`, but skipping the constructor and its checks."""
    fields = attrs.fields(type(value))
    return construct_unchecked(
        type(value), *(changes.get(f.alias, getattr(value, f.name)) for f in fields)
    )


class LenientEnumType(EnumType):
    """Lets an enum read more than its own values, through its `_missing_`.

    A member of another enum is read by its name, because its value may mean anything. Only if the
    name is no word of ours, and the value is text, is the value read.
    """

    def __call__(cls, value: object) -> Any:  # type: ignore[override]
        if isinstance(value, Enum):
            if isinstance(value, cls):
                return value
            with suppress(ValueError) if isinstance(value.value, str) else nullcontext():
                return cls(str(value.name).replace("_", " "))
            return cls(value.value)
        if not isinstance(value, str):
            value = as_int(value)
            # The usual lookup would crash on an odd value, such as an array.
            if not isinstance(value, float) and not is_whole(value):
                return cls._missing_(value)  # type: ignore[attr-defined]
        return super().__call__(value)
