"""The classes of house rule that have been defined, by the names that files know them by.

A file holds only a rule's name and its settings, so a name must mean one behaviour. Running a class
statement again, as in a notebook, replaces the class. But a factory function can make several
classes from one statement, and those can be told apart only by looking at what their code uses.
"""

from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

# By name and then by module: the classes that the latest class statement made, oldest first.
DEFINED: dict[str, dict[str, list[Any]]] = {}

_DEEPEST_CLOSURE = 3  # Functions can refer to each other in a circle.


def register(name: str, kind: type) -> None:
    made = DEFINED.setdefault(name, {}).setdefault(_module_of(kind), [])
    if made and not _share_their_code(made[-1], kind):
        made.clear()
    made.append(kind)


def has_rivals(made: list[Any]) -> bool:
    """Whether one class statement has made classes that behave differently."""
    while len(made) > 1 and _behaviour(made[-2]) == _behaviour(made[-1]):
        del made[-2]
    return len(made) > 1


def is_replaced(name: str, kind: type) -> bool:
    """Whether the name has come to mean a class that behaves differently from this one."""
    latest = DEFINED.get(name, {}).get(_module_of(kind), [kind])[-1]
    return latest is not kind and _behaviour(latest) != _behaviour(kind)


def members_of(kind: type) -> dict[str, Any]:
    """What the class and its bases define, with each kind of method as its plain function."""
    return {
        name: getattr(value, "__func__", None) or getattr(value, "fget", value)
        for base in reversed(kind.__mro__)
        for name, value in vars(base).items()
        if not name.startswith("__")
    }


def names_used_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_used_in(constant)


def _module_of(kind: type) -> str:
    # A worker process imports the main script under this other name.
    return "__main__" if kind.__module__ == "__mp_main__" else kind.__module__


def _share_their_code(first: type, second: type) -> bool:
    one, other = (
        [id(value.__code__) for value in vars(kind).values() if isinstance(value, FunctionType)]
        for kind in (first, second)
    )
    return bool(one) and one == other


def _behaviour(kind: type) -> dict[str, object]:
    return {name: _described(value) for name, value in members_of(kind).items()}


def _described(value: object, depth: int = _DEEPEST_CLOSURE) -> object:
    """A value that is equal for the same code and data, wherever and whenever they were defined."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [_described(each) for each in value.co_consts]
    if not isinstance(value, FunctionType):
        return repr(value)
    captured = [*(value.__defaults__ or ()), value.__kwdefaults__]
    for cell in value.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            captured.append(cell.cell_contents)
    return _described(value.__code__), [_described(each, depth - 1) for each in captured if depth]
