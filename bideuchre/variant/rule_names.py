"""House rules by name, as files and dicts give them. Nothing here ever imports a rule."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from types import FunctionType
from typing import Any, cast

from attrs import evolve

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant.faults import fault_of
from bideuchre.variant.house_rule import (
    HOOKS,
    HouseRule,
    crashed,
    data_of,
    hooks_of,
    name_of,
    settings_of,
    unusable,
    values_of,
)
from bideuchre.variant.kinds import is_none
from bideuchre.variant.rule_classes import (
    DEFINED,
    has_rivals,
    is_replaced,
    members_of,
    names_used_in,
)

MOST_HOUSE_RULES = 20
_DECLARATION = re.compile("[a-z0-9]+(?: [a-z0-9]+)*")

_IN_USE: ContextVar[tuple[HouseRule, ...]] = ContextVar("house rules in use", default=())


@contextmanager
def resolving_to(rules: tuple[HouseRule, ...]) -> Iterator[None]:
    """Within the block, these rules' names mean their classes, even if others share the names.

    This is for reading back what was just written from a variant that is at hand.
    """
    token = _IN_USE.set((*rules, *_IN_USE.get()))
    try:
        yield
    finally:
        _IN_USE.reset(token)


def rule_to_data(rule: HouseRule) -> str | dict[str, Any]:
    """The rule as a file gives it: its name alone, or a table of its name and all its settings."""
    name, settings = name_of(type(rule)), data_of(rule)
    return {"rule": name, **settings} if settings else name


def read_house_rules(value: object) -> tuple[tuple[HouseRule, ...], list[Problem]]:
    """The rules that are sound, and the faults of the others."""
    items = () if value is not None and is_none(value) else as_sequence(value)
    if items is None:
        how = ' In TOML: house_rules = ["must_trump"], or [] for none.'
        fault = fault_of("not_a_list_of_rules", "house_rules", how, given=quote(value))
        return (), [fault.to_problem()]
    if len(items) > MOST_HOUSE_RULES:
        fault = fault_of("too_many_house_rules", "house_rules")
        return (), [fault.to_problem(found=len(items), expected=MOST_HOUSE_RULES)]
    rules, problems = [], list[Problem]()
    for item in items:
        try:
            rules.append(_read_rule(item))
        except InvalidVariant as error:
            if error.__cause__:  # The rule's own code failed, and its author needs the traceback.
                raise
            problems += error.problems
    return tuple(rules), problems


def _read_rule(item: object) -> HouseRule:
    if isinstance(item, HouseRule):
        _check_methods(type(item))
        return _with_sound_names(item)
    data = {"rule": item} if isinstance(item, str) else item
    if isinstance(data, Mapping) and isinstance(name := data.get("rule"), str):
        _check_methods(kind := class_named(name))
        # A record's "Rule:" line is read in lower case, so a setting matches in any case.
        declared = {fold(setting): setting for setting in settings_of(kind)}
        keys = {key: str(key) for key in data if key != "rule"}
        return _make(
            kind, {declared.get(fold(text), text): data[key] for key, text in keys.items()}
        )
    is_a_class = isinstance(item, type) and issubclass(item, HouseRule)
    advice = f" Make one from the class: {getattr(item, '__name__', '')}()." if is_a_class else ""
    fault = fault_of("not_a_house_rule", "house_rules", advice, given=quote(item))
    raise InvalidVariant(fault.to_problem())


def _make(kind: type[HouseRule], settings: Mapping[str, object]) -> HouseRule:
    try:
        rule = kind(**settings)
        values_of(rule)  # This fails if the rule's own `__init__` left a setting out.
    except InvalidVariant:
        raise
    except Exception as error:
        raise crashed(kind, "__init__", error) from error
    return _with_sound_names(rule)


def _with_sound_names(rule: HouseRule) -> HouseRule:
    names = as_sequence(rule.declarations)
    if names is None or not all(isinstance(n, str) and _DECLARATION.fullmatch(n) for n in names):
        raise unusable(
            type(rule),
            'Its declarations must be a tuple of names, such as ("double",) with its comma, not '
            f"{quote(rule.declarations)}. A name is lower-case letters, digits and single spaces.",
        )
    return rule


def _check_methods(kind: type[HouseRule]) -> None:
    """Refuse a rule that would be printed among the rules, but not applied as it is written."""
    methods = {
        name: value for name, value in members_of(kind).items() if isinstance(value, FunctionType)
    }
    # A method that the others call is a helper, whatever its name.
    called = {name for method in methods.values() for name in names_used_in(method.__code__)}
    for name in sorted(methods.keys() - called - vars(HouseRule).keys()):
        if not name.startswith("_") and (hint := did_you_mean(name, HOOKS)):
            how = "If not, begin its name with an underscore."
            raise unusable(kind, f"Its method {name} is not a hook.{hint} {how}")
    if not hooks_of(kind):
        raise unusable(kind, f"It overrides no hook. The hooks are {listed(HOOKS)}.")


def class_named(name: str) -> type[HouseRule]:
    if in_use := _in_use(name):
        return in_use
    by_module = DEFINED.get(name, {})
    if not by_module:
        fault = fault_of("unknown_house_rule", "house_rules", did_you_mean(name, DEFINED))
    elif len(by_module) > 1:
        fault = fault_of("ambiguous_house_rule", "house_rules", modules=tuple(by_module))
    elif has_rivals(made := next(iter(by_module.values()))):
        fault = fault_of("house_rules_share_a_name", "house_rules")
    else:
        return cast("type[HouseRule]", made[-1])
    raise _unknown(fault, name)


def check_names(rules: tuple[HouseRule, ...]) -> None:
    """Raise InvalidVariant if a file that names these rules would be read with other ones."""
    for kind in map(type, rules):
        if _in_use(name := name_of(kind)) is not kind and is_replaced(name, kind):
            raise _unknown(fault_of("house_rules_share_a_name", "house_rules"), name)


def _in_use(name: str) -> type[HouseRule] | None:
    return next((kind for kind in map(type, _IN_USE.get()) if name_of(kind) == name), None)


def _unknown(fault: Message, name: str) -> InvalidVariant:
    return InvalidVariant(evolve(fault, code=Code.UNKNOWN_HOUSE_RULE).to_problem(house_rule=name))
