"""The settings of a house rule: from its annotations to checked values, JSON data and schemas."""

import inspect
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum
from functools import partial
from typing import Any, NamedTuple, get_args, get_origin

from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.cards.card import Rank, Suit
from bideuchre.cards.trump import Trump
from bideuchre.problems import InvalidVariant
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
                    f"Its setting {name} is a {inspect.formatannotation(annotation)}. A setting "
                    "must be a bool, an int, a str, one of the library's enums, or a tuple of "
                    "these, such as tuple[Trump, ...]."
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
