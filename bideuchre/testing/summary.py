"""`Summary`: what `check_variant` tried."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen


class HookCount(NamedTuple):
    """How much one hook of one house rule was tested.

    Attributes:
        rule: The rule's name.
        hook: The hook's name.
        asked: How many times it was called.
        changed: How many of those times it changed the answer.

    Examples:
        >>> print(HookCount("must_trump", "legal_cards", asked=1200, changed=75))
        must_trump.legal_cards changed 75 of 1,200 answers.
    """

    rule: str
    hook: str
    asked: int
    changed: int

    def __str__(self) -> str:
        return f"{self.rule}.{self.hook} changed {self.changed:,} of {self.asked:,} answers."


@frozen(kw_only=True)
class Summary:
    """What `check_variant` tried.

    Attributes:
        games: How many games.
        states: How many moments those games had. Each of your laws was run on them all.
        endings: How many of the games were won or drawn.
        hooks: A count for each hook of each house rule.
        examples: For each of those, by a name such as `"must_trump.legal_cards"`, a few sentences
            on cases in which it changed the answer. Read them to see that it does what you meant.

    Examples:
        >>> print(Summary(games=50, states=1200, endings=1, hooks=()))
        Tried 50 games, with 1,200 states and 1 ending.
    """

    games: int
    states: int
    endings: int
    hooks: tuple[HookCount, ...]
    examples: Mapping[str, tuple[str, ...]] = field(factory=dict, hash=False)

    def __str__(self) -> str:
        endings = f"{self.endings:,} {'ending' if self.endings == 1 else 'endings'}"
        tried = f"Tried {self.games:,} games, with {self.states:,} states and {endings}."
        lines, examples = [tried], dict(self.examples)
        for each in self.hooks:
            lines += (str(each), *(f"  {s}" for s in examples.pop(f"{each.rule}.{each.hook}", ())))
        return "\n".join(lines)
