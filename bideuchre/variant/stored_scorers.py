"""Opening what was stored by a game that had a subclass of `Scorer`, up to format 3.

That class is now a `HouseRule`. A scorer ran after all the variant's own rules, and one that had
`winning_team` let no game be drawn.
"""

from bideuchre.basics.words import capitalized, quote
from bideuchre.problems import Code, InvalidVariant, Problem
from bideuchre.variant.choices import Ties
from bideuchre.variant.facts import rules_with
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
