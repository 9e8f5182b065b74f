"""From a base and some changes, or from a whole dict, to checked rules with every fault listed."""

import re
from collections.abc import Iterator, Mapping
from types import CodeType, FunctionType
from typing import Any

import attrs

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import did_you_mean, fold, listed, quote
from bideuchre.problems import InvalidVariant, Problem
from bideuchre.variant.conflicts import conflicts
from bideuchre.variant.faults import fault_of, in_special_bid
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.house_rule import (
    HOOKS,
    PHASES,
    HouseRule,
    HouseRules,
    crashed,
    hooks_of,
    unusable,
)
from bideuchre.variant.kinds import Unfit, is_none
from bideuchre.variant.rule_data import class_named, settings_of, values_of

_MODIFIED = " (modified)"
MOST_SPECIAL_BIDS = MOST_HOUSE_RULES = 20
_DECLARATION = re.compile("[a-z0-9]+(?: [a-z0-9]+)*")
_FIELDS = attrs.fields_dict(Rules)
_SPECIAL_FIELDS = attrs.fields_dict(SpecialBid)

# Names that people often try for a field. A spelling check would miss these, or suggest the wrong
# one.
_ALSO_CALLED = {
    "winning_score": "target",
    "points_to_win": "target",
    "decks": "copies",
    "cards_per_player": "hand_size",
    "stick_the_dealer": "all_pass",
    "widow": "kitty_size",
    "benny": "jokers",
    "best_bower": "jokers",
    "dealer_may_steal": "dealer_may_match",
    "rounds_of_bidding": "auction_style",
    "skunk_penalty": "shutout_penalty",
    "hands": "deal_limit",
    "draws": "ties",
    "high": "allow_high",
    "low": "allow_low",
}

STANDARD_VALUES: Mapping[str, Any] = {
    name: kind.read(field.default) if (kind := field.metadata["kind"]) else field.default
    for name, field in _FIELDS.items()
}


def modified_name(name: str) -> str:
    return name.removesuffix(_MODIFIED) + _MODIFIED


def read_rules(base: Mapping[str, Any], changes: Mapping[Any, object]) -> dict[str, Any]:
    """The value of every field after the changes. Raises InvalidVariant."""
    given, faults = _read_fields(changes, _FIELDS)
    named = {fold(key) for key in changes if isinstance(key, str)}
    inherited = {name: value for name, value in base.items() if name not in named}
    if given.get("target", True) is None and "outright_target" in inherited:
        inherited["outright_target"] = None  # It has no meaning once the target is cleared.
    values = inherited | given
    bids, of_bids = _read_special_bids(values.pop("special_bids", ()))
    values["house_rules"], of_rules = _read_house_rules(values.get("house_rules", ()))
    in_conflict = conflicts(values, bids, set(inherited), base["name"])
    if problems := [*(fault.to_problem() for fault in faults), *of_bids, *of_rules, *in_conflict]:
        raise InvalidVariant(*problems)
    values["special_bids"] = tuple(SpecialBid(**bid) for bid in bids)
    if "name" in inherited and values != base:
        values["name"] = modified_name(base["name"])
    return values


def read_changes(changes: Mapping[Any, object]) -> dict[str, Any]:
    """The values of just these fields, checked as far as that needs no base.

    Raises InvalidVariant.
    """
    values = read_rules({"name": ""}, changes)
    return {name: values[name] for name in map(fold, changes)}


def faults_of_any_base(changes: Mapping[Any, object]) -> tuple[Problem, ...]:
    """What is wrong with the changes themselves, for when their base is not known."""
    try:
        read_changes(changes)
    except InvalidVariant as error:
        return error.problems
    return ()


def _read_fields(
    data: Mapping[Any, object], fields: Mapping[str, "attrs.Attribute[Any]"]
) -> tuple[dict[str, Any], list[Message]]:
    """The values that are sound, and a fault for each of the others."""
    values, faults, seen = {}, [], set()
    for key, value in data.items():
        name = fold(key) if isinstance(key, str) else quote(key)
        if name not in fields:
            meant = _ALSO_CALLED.get(name) if fields is _FIELDS else None
            hint = did_you_mean(meant or key, fields) or f" The fields are {listed(fields)}."
            faults.append(fault_of("unknown_field", name, hint, given=quote(key)))
            continue
        if name in seen:
            faults.append(fault_of("given_twice", name, key=name))
        seen.add(name)
        kind = fields[name].metadata["kind"]
        try:
            values[name] = kind.read(value) if kind else value
        except Unfit as hint:
            rule, facts = kind.unfit
            faults.append(fault_of(rule, name, str(hint), key=name, given=quote(value), **facts))
    return values, faults


def _read_special_bids(value: object) -> tuple[list[dict[str, Any]], list[Problem]]:
    """The sound values of each special bid, and the faults of the others."""
    items = () if value is not None and is_none(value) else as_sequence(value)
    if items is None:
        how = ' In TOML: special_bids = [{name = "Moon", points = 24}], or [] for none.'
        return [], [
            fault_of("not_a_list_of_bids", "special_bids", how).to_problem(given=quote(value))
        ]
    bids, problems = [], []
    if len(items) > MOST_SPECIAL_BIDS:
        too_many = fault_of("too_many_special_bids", "special_bids")
        problems.append(too_many.to_problem(found=len(items), expected=MOST_SPECIAL_BIDS))
    for number, item in enumerate(items[:MOST_SPECIAL_BIDS], start=1):
        bid, faults = _read_special_bid(item)
        bids.append(bid)
        problems += (
            in_special_bid(fault, number, bid.get("name")).to_problem() for fault in faults
        )
    return bids, problems


def _read_special_bid(item: object) -> tuple[dict[str, Any], list[Message]]:
    data = attrs.asdict(item, recurse=False) if isinstance(item, SpecialBid) else item
    if not isinstance(data, Mapping):
        return {}, [fault_of("bid_not_a_table", None, given=quote(item))]
    values, faults = _read_fields(data, _SPECIAL_FIELDS)
    given = {*values, *(fault.parts["field"] for fault in faults)}
    for name, field in _SPECIAL_FIELDS.items():
        if name not in given and field.default is attrs.NOTHING:
            faults.append(fault_of("bid_lacks_field", name))
        elif name not in given:
            values[name] = field.default
    return values, faults


def _read_house_rules(value: object) -> tuple[HouseRules, list[Problem]]:
    """The rules that are sound, and the faults of the others."""
    if isinstance(value, HouseRules):  # They come from a variant, which has checked them.
        return value, []
    items = () if value is not None and is_none(value) else as_sequence(value)
    if items is None:
        how = ' In TOML: house_rules = ["must_trump"], or [] for none.'
        fault = fault_of("not_a_list_of_rules", "house_rules", how, given=quote(value))
        return HouseRules(), [fault.to_problem()]
    if len(items) > MOST_HOUSE_RULES:
        fault = fault_of("too_many_house_rules", "house_rules")
        return HouseRules(), [fault.to_problem(found=len(items), expected=MOST_HOUSE_RULES)]
    rules, problems = [], list[Problem]()
    for item in items:
        try:
            rules.append(_read_rule(item))
        except InvalidVariant as error:
            if error.__cause__:  # The rule's own code failed, and its author needs the traceback.
                raise
            problems += error.problems
    return HouseRules(rules), problems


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
    phases = as_sequence(rule.phases)
    if "legal_actions" in hooks_of(type(rule)) and not (
        phases and all(p in PHASES for p in phases)
    ):
        raise unusable(
            type(rule),
            'With legal_actions it must list its phases, as in phases = ("auction",) with its '
            f"comma. They are among {listed(PHASES)}.",
        )
    return rule


def _check_methods(kind: type[HouseRule]) -> None:
    """Refuse a rule that would be printed among the rules, but not applied as it is written."""
    methods = {name: code for name, code in _methods_of(kind) if not name.startswith("__")}
    # A method that the others call is a helper, whatever its name.
    called = {name for code in methods.values() for name in _names_used_in(code)}
    for name in sorted(methods.keys() - called - vars(HouseRule).keys()):
        if not name.startswith("_") and (hint := did_you_mean(name, HOOKS)):
            how = "If not, begin its name with an underscore."
            raise unusable(kind, f"Its method {name} is not a hook.{hint} {how}")
    if not hooks_of(kind):
        raise unusable(kind, f"It overrides no hook. The hooks are {listed(HOOKS)}.")


def _methods_of(kind: type) -> Iterator[tuple[str, CodeType]]:
    """The name and the code of each kind of method or property that the class or a base defines."""
    for base in reversed(kind.__mro__):
        for name, value in vars(base).items():
            function = getattr(value, "__func__", None) or getattr(value, "fget", value)
            if isinstance(function, FunctionType):
                yield name, function.__code__


def _names_used_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used_in(constant)


EMPTY_VALUES: Mapping[str, object] = {"special_bids": (), "house_rules": ()} | {
    field.name: None
    for field in attrs.fields(Rules)
    if getattr(field.metadata["kind"], "optional", False)
}
# A dict from an earlier release may have only these fields.
FORMAT_1_FIELDS = (
    *("name", "players", "teams", "ranks", "copies", "hand_size", "kitty_size", "packet"),
    *("auction_style", "min_bid", "max_bid", "min_no_trump_bid", "allow_high", "allow_low"),
    *("name_trump", "all_pass", "special_bids", "kitty_changes_trump", "exchange_order"),
    *("first_lead", "makers_score", "set_penalty", "defenders_score", "target", "win_by"),
    *("outright_target", "both_over", "losing_score", "deal_limit"),
)
_NEVER_EMPTY = set(FORMAT_1_FIELDS) - EMPTY_VALUES.keys() - {"name"}  # The name is no rule.


def with_empty_fields(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """The dict, with any empty fields put back if it is a whole one. Raises InvalidVariant."""
    dropped = EMPTY_VALUES.keys() - {str(key).lower() for key in data}
    if not (dropped and data.keys() >= _NEVER_EMPTY):
        return data
    if doubts := list(_settings_in_doubt(data)):
        raise InvalidVariant(*doubts)
    return {name: EMPTY_VALUES[name] for name in dropped} | dict(data)


def _settings_in_doubt(data: Mapping[str, Any]) -> Iterator[Problem]:
    """A rule's missing list may have been empty, or may be left out to mean its default."""
    for item in as_sequence(data.get("house_rules")) or ():
        if isinstance(item, Mapping) and isinstance(name := item.get("rule"), str):
            for setting, (_, default) in settings_of(class_named(name)).items():
                if isinstance(default, tuple) and default and setting not in item:
                    fault = fault_of("setting_is_missing", "house_rules", setting=setting)
                    yield fault.to_problem(house_rule=name)


def unknown_fields(data: Mapping[Any, object]) -> list[object]:
    """The keys of a stored variant and of its special bids that this release has no field for."""
    unknown = [key for key in data if key not in attrs.fields_dict(Rules)]
    for bid in as_sequence(data.get("special_bids")) or ():
        if isinstance(bid, Mapping):
            unknown += (key for key in bid if key not in attrs.fields_dict(SpecialBid))
    return unknown
