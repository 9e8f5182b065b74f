"""Calling the hooks of a variant's house rules, and checking what they answer.

Each hook is called from the one module that owns that rule, through `ask`. A variant with no house
rules never gets here on a path where speed matters.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextvars import ContextVar
from functools import lru_cache
from itertools import islice
from typing import Any, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar, cast

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_int, is_collection, is_whole
from bideuchre.basics.words import quote
from bideuchre.moves.action_reading import Calls
from bideuchre.moves.refusals import objection_to
from bideuchre.problems import Code, InvalidDeal, InvalidVariant, ParseError
from bideuchre.variant.facts import rules_of_the_play, rules_with
from bideuchre.variant.house_rule import HouseRule, crashed, faulty, sentence_of
from bideuchre.variant.rule_data import name_of
from bideuchre.variant.variant import Variant, with_first_rules_of

T = TypeVar("T")
P = ParamSpec("P")
Reader: TypeAlias = Callable[[Any, T], T]

_MOST_ITEMS = 10_000  # This stops a hook that returns an endless generator.


class BadAnswer(Exception):
    """A hook's answer is not allowed. The argument says what it must be."""


class Question(NamedTuple, Generic[T]):
    """One call of one hook.

    Attributes:
        answer_so_far: The hook's first argument.
        arguments: Its other arguments.
        read: Checks and converts the hook's answer, given that and the answer so far. It raises
            `BadAnswer`.
    """

    rule: HouseRule
    hook: str
    answer_so_far: T
    arguments: tuple[object, ...]
    read: Reader[T]

    def answer(self) -> T:
        """Call the hook. Raises InvalidVariant if the rule is faulty."""
        try:
            given = getattr(self.rule, self.hook)(self.answer_so_far, *self.arguments)
            if isinstance(given, Iterator):  # A generator's own code may raise too.
                given = list(islice(given, _MOST_ITEMS))
        except Exception as error:
            if self._passes_through(error):
                raise
            raise self._with_the_call(crashed(type(self.rule), self.hook, error)) from error
        try:
            return self.read(given, self.answer_so_far)
        except BadAnswer as wanted:
            fault = faulty(type(self.rule), self.hook, f"must return {wanted}")
            fault.add_note(f"It returned {quote(given)}")
            raise self._with_the_call(fault) from None

    def _passes_through(self, error: Exception) -> bool:
        if isinstance(error, InvalidDeal):
            return self.hook == "points"
        # A hook may have caused another rule's hook to run. That error names the real culprit.
        return isinstance(error, InvalidVariant) and any(
            problem.code is Code.FAULTY_HOUSE_RULE for problem in error.problems
        )

    def _with_the_call(self, error: InvalidVariant) -> InvalidVariant:
        error.add_note(f"The call was {self}")
        return error

    def __str__(self) -> str:
        arguments = ", ".join(map(repr, (self.answer_so_far, *self.arguments)))
        return f"{self.rule!r}.{self.hook}({arguments})"


# The test kit sets this, to be told of every question and its answer.
LISTENER: ContextVar[Callable[[Question[Any], object], None] | None] = ContextVar(
    "listener to hooks", default=None
)


_CACHES: list[Any] = []


def caches_answers(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache`, for a function that asks hooks. `forget_answers` empties every such cache."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        _CACHES.append(cached := lru_cache(maxsize=size)(function))
        return cast("Callable[P, T]", cached)

    return decorate


def forget_answers() -> None:
    for cached in _CACHES:
        cached.cache_clear()


def answers(
    variant: Variant, hook: str, first: T, arguments: tuple[object, ...], read: Reader[T]
) -> list[tuple[HouseRule, T]]:
    """Each rule that has the hook, in order, with the answer after it has run."""
    found = []
    for place, rule in enumerate(rules_with(variant, hook)):
        given = tuple(
            with_first_rules_of(variant, hook, place) if argument is variant else argument
            for argument in arguments
        )
        first = heard(Question(rule, hook, first, given, read))
        found.append((rule, first))
    return found


def heard(question: Question[T]) -> T:
    """The answer to the question, which any listener is told of."""
    answer = question.answer()
    if listener := LISTENER.get():
        listener(question, answer)
    return answer


def ask(variant: Variant, hook: str, first: T, arguments: tuple[object, ...], read: Reader[T]) -> T:
    """The answer after every rule has run. `first` is the answer by the variant's fields."""
    found = answers(variant, hook, first, arguments, read) if variant.house_rules else ()
    return found[-1][1] if found else first


def some_of(
    convert: Callable[[Any], T], what: str, *, may_be_empty: bool = False
) -> Callable[[Any, tuple[T, ...]], tuple[T, ...]]:
    """A reader for a hook that narrows a tuple. The result keeps that tuple's order and type."""
    wanted = f"{'any' if may_be_empty else 'one or more'} of the {what} that it is given"

    def read(given: Any, so_far: tuple[T, ...]) -> tuple[T, ...]:
        if not is_collection(given) or isinstance(given, str):
            raise BadAnswer(f"a list of {wanted}")
        try:
            chosen = set(map(convert, islice(given, _MOST_ITEMS)))
        except ParseError:
            raise BadAnswer(wanted) from None
        if not chosen.issubset(so_far) or not (chosen or may_be_empty):
            raise BadAnswer(wanted)
        kept = [item for item in so_far if item in chosen]
        return Calls.of(so_far.variant, kept) if isinstance(so_far, Calls) else type(so_far)(kept)

    return read


def one_of(numbers: Collection[int], given: object, wanted: str) -> int:
    """A seat or a team that a hook returned."""
    if not is_whole(number := as_int(given)) or number not in numbers:
        raise BadAnswer(wanted)
    return number


def forbidden_by(rule: HouseRule, hook: str, key: str = "house_rule", **parts: Any) -> Message:
    """The objection to something that this rule does not allow."""
    name, description = name_of(type(rule)), sentence_of(rule)
    return objection_to(key, house_rule=name, hook=hook, description=description, **parts)


def first_to_forbid(item: T, found: Iterable[tuple[HouseRule, tuple[T, ...]]]) -> HouseRule | None:
    """Of the `answers` of a hook that narrows, the first rule that left the item out."""
    return next((rule for rule, allowed in found if item not in allowed), None)


def change_of_play(variant: Variant, key: str) -> Message | None:
    """An objection that names a rule which changes how cards are played or won, if there is one.

    Claims and the solver assume the ordinary rules of a trick, so they must refuse then.
    """
    for rule, hook in rules_of_the_play(variant).items() if variant.house_rules else ():
        return forbidden_by(rule, hook, key)
    return None


def refuse_without_a_view(variant: Variant, what: str, *phases: str) -> None:
    """Raise InvalidVariant if a rule must see the player's view in one of these phases."""
    for phase in phases:
        for rule in variant.house_rules.by_phase.get(phase, ()):
            objection = forbidden_by(rule, "legal_actions", "needs_a_deal", what=what)
            raise InvalidVariant(objection.to_problem(field="house_rules"))
