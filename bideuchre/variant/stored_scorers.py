"""Opening what was stored by a game that had a subclass of `Scorer`, up to format 3.

That class is now a `HouseRule`. A scorer ran after all the variant's own rules, and one that had
`winning_team` let no game be drawn.
"""

from collections.abc import Mapping
from typing import Any

from bideuchre.basics.words import capitalized, fold, quote
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant.choices import Ties
from bideuchre.variant.facts import rules_with
from bideuchre.variant.house_rule import is_built_in
from bideuchre.variant.rule_classes import DEFINED
from bideuchre.variant.variant import Variant


def with_stored_scorer(variant: Variant, name: str) -> Variant:
    """The variant of a save, with the rule that has the name of its scorer."""
    if (rule := capitalized(name)) not in DEFINED:  # A rule's name cannot begin in lower case.
        message = (
            f"This game was saved with the scorer {quote(name)}. To open it, define a HouseRule "
            f"called {quote(rule)} with the same points and winning_team, as the changelog shows."
        )
        raise InvalidVariant(Problem(Code.UNKNOWN_HOUSE_RULE, message, field="scorer", found=name))
    scored = variant.derive(name=variant.name, house_rules=[*variant.house_rules, rule])
    ends_games = len(rules_with(scored, "winning_team")) > len(rules_with(variant, "winning_team"))
    return scored.derive(name=variant.name, ties=Ties.PLAY_ON) if ends_games else scored


def with_rule_lines(callers: Variant, changes: Mapping[str, Any]) -> Variant:
    """The caller's variant with a record's "Rule:" lines applied. Raises InvalidVariant.

    A record never named its scorer. So the caller's own rules for scoring stay, after any that the
    lines list, and the lines cannot bring draws back under one that has `winning_team`.
    """
    variant = callers.derive(**changes)
    named = set(map(type, variant.house_rules)) if "house_rules" in map(fold, changes) else set()
    scorers = [
        rule
        for rule in rules_with(callers, "points", "winning_team")
        if not is_built_in(type(rule)) and type(rule) not in named
    ]
    if not scorers:
        return variant
    ends_games = any(rule in scorers for rule in rules_with(callers, "winning_team"))
    return variant.derive(
        name=variant.name,
        house_rules=[*variant.house_rules, *(r for r in scorers if r not in variant.house_rules)],
        ties=Ties.PLAY_ON if ends_games and callers.ties is Ties.PLAY_ON else variant.ties,
    )
