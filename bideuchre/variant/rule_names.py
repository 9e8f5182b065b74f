"""House rules by name, as files and dicts give them. Nothing here ever imports a rule."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from attrs import evolve

from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, fold, quote
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant.faults import fault_of
from bideuchre.variant.house_rule import DEFINED, HouseRule, data_of, name_of, settings_of
from bideuchre.variant.kinds import is_none

MOST_HOUSE_RULES = 20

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
            problems += error.problems
    return tuple(rules), problems


def _read_rule(item: object) -> HouseRule:
    if isinstance(item, HouseRule):
        return item
    data = {"rule": item} if isinstance(item, str) else item
    if isinstance(data, Mapping) and isinstance(name := data.get("rule"), str):
        kind = _class_named(name)
        # A record's "Rule:" line is read in lower case, so a setting matches in any case.
        declared = {fold(setting): setting for setting in settings_of(kind)}
        keys = {key: str(key) for key in data if key != "rule"}
        return kind(**{declared.get(fold(text), text): data[key] for key, text in keys.items()})
    is_a_class = isinstance(item, type) and issubclass(item, HouseRule)
    advice = f" Make one from the class: {getattr(item, '__name__', '')}()." if is_a_class else ""
    fault = fault_of("not_a_house_rule", "house_rules", advice, given=quote(item))
    raise InvalidVariant(fault.to_problem())


def _class_named(name: str) -> type[HouseRule]:
    for rule in _IN_USE.get():
        if name_of(type(rule)) == name:
            return type(rule)
    by_module = DEFINED.get(name, {})
    if len(by_module) == 1:
        return next(iter(by_module.values()))
    if by_module:
        fault = fault_of("ambiguous_house_rule", "house_rules", modules=tuple(by_module))
    else:
        fault = fault_of("unknown_house_rule", "house_rules", did_you_mean(name, DEFINED))
    raise InvalidVariant(evolve(fault, code=Code.UNKNOWN_HOUSE_RULE).to_problem(house_rule=name))
