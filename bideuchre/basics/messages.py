"""Messages: problems built from a sentence template and named parts.

Every refusal of a move and every fault of a variant has a stable rule key and a template. The
English sentence is made from the problem's parts alone, so an app can build the same sentence in
another language.

A template is a format string. `{seat}` inserts a part as it is, and `{seat:name}` inserts it in a
named *form*. A form that is not defined is taken as a noun to count: `{tricks:trick}` gives
"1 trick" or "5 tricks".
"""

from collections.abc import Callable, Mapping, Sequence
from string import Formatter
from typing import Any, NamedTuple, TypeAlias

from attrs import evolve, frozen

from bideuchre.basics.words import counted, listed, printable, quote, spaced
from bideuchre.problems import Code, Problem

# These parts are attributes of a `Problem`. All the others go in its `facts`.
_PROBLEM_ATTRIBUTES = ("seat", "field", "cards", "expected", "found")


class Slot(NamedTuple):
    """One placeholder of a template, with all that a form may need to fill it."""

    name: str
    value: Any
    parts: Mapping[str, Any]
    player_names: Sequence[str]


Forms: TypeAlias = Mapping[str, Callable[[Slot], str]]

_COMMON_FORMS: Forms = {
    "": lambda slot: printable(str(slot.value)),
    "quoted": lambda slot: quote(slot.value),
    "spaced": lambda slot: spaced(slot.value),
    "and": lambda slot: listed(slot.value, "and"),
    "or": lambda slot: listed(slot.value, "or"),
}


@frozen
class Message:
    """A broken rule that is not yet put into words.

    The code that finds the fault often does not know who is at fault, or what the players are
    called. It returns a message, and a caller that knows more turns that into a `Problem`.

    Attributes:
        rule: The stable key of the sentence.
        code: The code of the problem.
        template: The sentence, with placeholders.
        forms: The forms that the template may use, besides the common ones.
        parts: The values known so far, by name.
        advice: Text to append, such as a spelling hint. It must add no new fact.
    """

    rule: str
    code: Code
    template: str
    forms: Forms
    parts: Mapping[str, Any]
    advice: str = ""

    def with_parts(self, **parts: object) -> "Message":
        """This message with more parts. One that it has already keeps its value."""
        return evolve(self, parts={**parts, **self.parts})

    def to_problem(self, player_names: Sequence[str] = (), **more_parts: object) -> Problem:
        parts = {**more_parts, **self.parts}
        sentence = ""
        for text, name, form, _ in Formatter().parse(self.template):
            sentence += text
            if name is not None:
                sentence += self._fill(Slot(name, parts[name], parts, player_names), form or "")
        attributes = {name: parts[name] for name in parts if name in _PROBLEM_ATTRIBUTES}
        facts = {name: parts[name] for name in parts if name not in _PROBLEM_ATTRIBUTES}
        return Problem(self.code, sentence + self.advice, rule=self.rule, facts=facts, **attributes)

    def _fill(self, slot: Slot, form: str) -> str:
        write = self.forms.get(form) or _COMMON_FORMS.get(form)
        return write(slot) if write else counted(slot.value, form)
