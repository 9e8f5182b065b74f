"""The tuples of legal actions, in which `in` reads an action's text or dict as `check` does."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Self, TypeVar

from bideuchre.problems import ParseError
from bideuchre.rules.action_reading import parse_action
from bideuchre.rules.actions import AnyAction
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

A = TypeVar("A")


class Actions(tuple[A, ...]):
    """Legal actions outside the auction. Every variant reads those in the same way."""

    __slots__ = ()
    variant = presets.STANDARD

    def __contains__(self, action: object) -> bool:
        if isinstance(action, AnyAction):
            return tuple.__contains__(self, action)
        try:
            return isinstance(action, str | Mapping) and parse_action(self.variant, action) in self
        except ParseError:
            return False


class Calls(Actions[Any]):
    """Actions that include calls. They know their variant, which names the special bids."""

    @classmethod
    def of(cls, variant: Variant, calls: Iterable[object]) -> Self:
        made = cls(calls)
        made.variant = variant
        return made

    @cached_property
    def _as_set(self) -> frozenset[object]:
        """Comparing a call with seventy bids, one by one, would be slow."""
        return frozenset(self)

    def __contains__(self, call: object) -> bool:
        return call in self._as_set if isinstance(call, AnyAction) else super().__contains__(call)
