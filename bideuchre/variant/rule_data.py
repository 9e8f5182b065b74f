"""House rules as data. A file holds only a rule's name and its settings, and never imports a rule.

A name means the latest class that was defined with it, so running a class statement again, as in a
notebook, replaces the rule. The settings are the class's annotated attributes.
"""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, get_args, get_origin

from attrs import evolve

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, fold, listed, quote, snake_case
from bideuchre.cards.card import Rank, Suit
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, InvalidVariant
from bideuchre.variant import choices
from bideuchre.variant.faults import fault_of
from bideuchre.variant.kinds import Flag, Kind, Text, Unfit, Whole

# So that an annotation can name one of our enums even if it is imported only for type checkers.
_OUR_NAMES = {**vars(choices), "Trump": Trump, "Suit": Suit, "Rank": Rank}
_PLAIN_KINDS: Mapping[object, tuple[Kind, str]] = {
    bool: (Flag(), "true or false"),
    int: (Whole(), "a whole number"),
    str: (Text(), "text"),
}
REQUIRED = object()


class Setting(NamedTuple):
    annotation: Any
    default: object  # REQUIRED if there is none.


# The latest class of each name, by module. Two modules that use one name are a fault.
DEFINED: dict[str, dict[str, Any]] = {}
_SETTINGS: dict[type, Mapping[str, Setting]] = {}
_IN_USE: ContextVar[tuple[object, ...]] = ContextVar("house rules in use", default=())


def register(kind: type, settings: Mapping[str, Setting]) -> None:
    _SETTINGS[kind] = settings
    DEFINED.setdefault(name_of(kind), {})[_module_of(kind)] = kind


def is_built_in(kind: type) -> bool:
    return kind.__module__ == "bideuchre.house_rules"


def name_of(kind: type) -> str:
    """What files call the rule: "must_trump" for a built-in one, and else the class's name."""
    return snake_case(kind.__name__) if is_built_in(kind) else kind.__name__


def class_named(name: str) -> Any:
    """Raises InvalidVariant."""
    if in_use := _in_use(name):
        return in_use
    if len(by_module := DEFINED.get(name, {})) == 1:
        return next(iter(by_module.values()))
    fault = fault_of("ambiguous_house_rule", "house_rules", modules=tuple(by_module))
    if not by_module:
        fault = fault_of("unknown_house_rule", "house_rules", did_you_mean(name, DEFINED))
    raise _unknown(fault, name)


def check_names(rules: Iterable[object]) -> None:
    """Raise InvalidVariant for a rule whose class a function made, and has since made again.

    Each call of a function may make a different rule, and a file could name only the latest.
    """
    for kind in map(type, rules):
        name = name_of(kind)
        latest = _in_use(name) or DEFINED.get(name, {}).get(_module_of(kind), kind)
        if "<locals>" in kind.__qualname__ and latest is not kind:
            raise _unknown(fault_of("house_rules_share_a_name", "house_rules"), name)


@contextmanager
def resolving_to(rules: Iterable[object]) -> Iterator[None]:
    """Within the block, these rules' names mean their classes, even if others share the names.

    This is for reading what was written from a variant that is at hand.
    """
    token = _IN_USE.set((*rules, *_IN_USE.get()))
    try:
        yield
    finally:
        _IN_USE.reset(token)


def _in_use(name: str) -> type | None:
    return next((kind for kind in map(type, _IN_USE.get()) if name_of(kind) == name), None)


def _module_of(kind: type) -> str:
    # A worker process imports the main script under this other name.
    return "__main__" if kind.__module__ == "__mp_main__" else kind.__module__


def _unknown(fault: Message, name: str) -> InvalidVariant:
    return InvalidVariant(evolve(fault, code=Code.UNKNOWN_HOUSE_RULE).to_problem(house_rule=name))


def settings_of(kind: type) -> Mapping[str, Setting]:
    return _SETTINGS.get(kind, {})


def values_of(rule: object) -> dict[str, object]:
    return {name: getattr(rule, name) for name in settings_of(type(rule))}


def data_of(rule: object) -> dict[str, Any]:
    """The rule's settings as JSON data."""
    return {name: setting_to_data(value) for name, value in values_of(rule).items()}


def rule_to_data(rule: object) -> str | dict[str, Any]:
    """The rule as a file gives it: its name alone, or a table of its name and all its settings."""
    name, settings = name_of(type(rule)), data_of(rule)
    return {"rule": name, **settings} if settings else name


def settings_declared_by(kind: type) -> dict[str, Setting]:
    """The annotated attributes of a class and its bases. Raises TypeError for an unusable one."""
    settings = {}
    for base in reversed(kind.__mro__):
        namespace = {**_OUR_NAMES, **getattr(sys.modules.get(base.__module__), "__dict__", {})}
        for name, annotation in inspect.get_annotations(base).items():
            if re.match(r"(\w+\.)?ClassVar\b", str(annotation)):
                continue
            if isinstance(annotation, str):
                with suppress(NameError, AttributeError):  # It is then reported below.
                    annotation = eval(annotation, namespace)
            if not _is_supported(annotation):
                raise TypeError(
                    f"Its setting {name} has the type {inspect.formatannotation(annotation)}. "
                    "A setting must be a bool, an int, a str, one of the library's enums, or a "
                    "tuple of these, such as tuple[Trump, ...]."
                )
            settings[name] = Setting(annotation, getattr(kind, name, REQUIRED))
    return settings


def _is_supported(annotation: Any) -> bool:
    if get_origin(annotation) is tuple:
        return all(item is ... or _is_supported(item) for item in get_args(annotation))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return annotation.__module__.startswith("bideuchre.")
    return annotation in (bool, int, str)


def read_settings(
    rule: str, settings: Mapping[str, Setting], given: Mapping[str, object]
) -> dict[str, object]:
    """The value of every setting, converted by its annotation. Raises InvalidVariant."""
    fault = partial(fault_of, field="house_rules", house_rule=rule)
    values, faults = {}, []
    for name in given:
        if name not in settings:
            hint = did_you_mean(name, settings) or (
                f" It has {listed(settings) or 'none'}. A setting is an attribute of the class "
                "with a type annotation."
            )
            faults.append(fault("unknown_setting", advice=hint, given=quote(name)))
    for name, (annotation, default) in settings.items():
        if (value := given.get(name, default)) is REQUIRED:
            faults.append(fault("setting_is_missing", setting=name))
            continue
        try:
            values[name] = _read(annotation, value)
        except Unfit as hint:
            parts = {"setting": name, "given": quote(value), "expected": _wanted(annotation)}
            faults.append(fault("unfit_setting", advice=str(hint), **parts))
    if faults:
        raise InvalidVariant(*(each.to_problem() for each in faults))
    return values


def _read(annotation: Any, value: object) -> object:
    if annotation in _PLAIN_KINDS:
        return _PLAIN_KINDS[annotation][0].read(value)
    if get_origin(annotation) is not tuple:
        try:
            is_text = isinstance(value, str) and not isinstance(value, Enum)
            return annotation(fold(str(value)) if is_text else value)
        except ValueError:
            raise Unfit(did_you_mean(value, map(str, annotation))) from None
    items = (value,) if isinstance(value, str) else as_sequence(value)
    kinds = get_args(annotation)
    if items is not None and kinds[-1:] == (...,):
        kinds = kinds[:1] * len(items)
    if items is None or len(items) != len(kinds):
        raise Unfit
    return tuple(map(_read, kinds, items))


def _wanted(annotation: Any) -> str:
    """What a value of this type must be, in words."""
    if annotation in _PLAIN_KINDS:
        return _PLAIN_KINDS[annotation][1]
    if get_origin(annotation) is not tuple:
        return listed((quote(setting_to_data(member)) for member in annotation), "or")
    kinds = get_args(annotation)
    if kinds[-1:] == (...,):
        return f"a list in which each is {_wanted(kinds[0])}"
    return f"a list of {len(kinds)}: {'; then '.join(map(_wanted, kinds))}"


def setting_to_data(value: object) -> Any:
    if isinstance(value, tuple):
        return [setting_to_data(item) for item in value]
    if isinstance(value, Rank):
        return str(value)
    return value.value if isinstance(value, Enum) else value


def setting_schema(annotation: Any) -> dict[str, Any]:
    """The JSON Schema of what `setting_to_data` gives for a value of this type."""
    if annotation in _PLAIN_KINDS:
        return _PLAIN_KINDS[annotation][0].schema()
    if get_origin(annotation) is not tuple:
        values = [setting_to_data(member) for member in annotation]
        return {"type": "string" if isinstance(values[0], str) else "integer", "enum": values}
    kinds = dict.fromkeys(kind for kind in get_args(annotation) if kind is not ...)
    items = [setting_schema(kind) for kind in kinds]
    return {"type": "array", "items": items[0] if len(items) == 1 else {"anyOf": items}}
