"""Comparing the rules that a record states with the variant that the caller gave.

The caller's variant is always the rules. A record states only its "Rule:" lines, and a dict or a
`Game` states the lines that its text would have. So the name of another preset is no difference.
"""

from collections.abc import Mapping
from typing import Any

from bideuchre.basics.words import fold, listed
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant.facts import rules_with
from bideuchre.variant.reading import read_changes
from bideuchre.variant.rule_data import resolving_to
from bideuchre.variant.toml import toml_line, toml_value
from bideuchre.variant.variant import Variant

# Up to this format a game could have a subclass of `Scorer`, which its record did not name. One
# that had `winning_team` turned draws off, whatever the record says of `ties`.
_LAST_FORMAT_WITH_SCORERS = 3


def disputed_rules(callers: Variant, stated: Mapping[str, Any], version: int) -> list[Problem]:
    """One problem that names each stated rule which differs, or else those that cannot be read."""
    try:
        with resolving_to(callers.house_rules):
            values = read_changes({key: stated[key] for key in stated if fold(key) != "name"})
    except InvalidVariant as error:
        return list(error.problems)
    if version <= _LAST_FORMAT_WITH_SCORERS and rules_with(callers, "winning_team"):
        values.pop("ties", None)
    if (rules := values.get("house_rules")) is not None and _begins_with(callers, rules):
        del values["house_rules"]
    fields = [name for name, value in values.items() if value != getattr(callers, name)]
    if not fields:
        return []
    theirs = listed(toml_line(name, values[name]) for name in fields)
    ours = listed(toml_value(name, getattr(callers, name)) for name in fields)
    message = (
        f"The record says {theirs}, but the variant that was given has {ours}. "
        "To go by the record's rules, give no variant."
    )
    return [Problem(Code.WRONG_VARIANT, message, field=fields[0], facts={"fields": tuple(fields)})]


def _begins_with(callers: Variant, rules: tuple[object, ...]) -> bool:
    """The caller may add house rules after the record's, such as one that it could not name."""
    return callers.house_rules[: len(rules)] == rules
