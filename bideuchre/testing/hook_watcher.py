"""Watching the hooks of house rules while laws run: which changed an answer, and is each pure?"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any

from bideuchre import HouseRule
from bideuchre.rules.hooks import LISTENER, Question
from bideuchre.variant.house_rule import name_of

_MOST_QUESTIONS = (
    300  # For each hook of each rule, of those that did and did not change the answer.
)
_TIMES_TO_ASK_AGAIN = 3


class HookWatcher:
    """Keeps a sample of the questions that each hook was asked, with its answers."""

    def __init__(self) -> None:
        self._asked: dict[tuple[HouseRule, str, bool], list[tuple[Question[Any], object]]] = {}

    @contextmanager
    def watching(self) -> Iterator[None]:
        outer = LISTENER.get()

        def listen(question: Question[Any], answer: object) -> None:
            key = (question.rule, question.hook, answer != question.answer_so_far)
            if len(sample := self._asked.setdefault(key, [])) < _MOST_QUESTIONS:
                sample.append((question, answer))
            if outer:
                outer(question, answer)

        token = LISTENER.set(listen)
        try:
            yield
        finally:
            LISTENER.reset(token)

    def changers(self) -> list[tuple[HouseRule, str]]:
        """Each rule and hook that has changed an answer."""
        return [(rule, hook) for rule, hook, has_changed in self._asked if has_changed]

    def the_same_question_gets_the_same_answer(self) -> None:
        for sample in list(self._asked.values()):
            for (question, answer), _ in product(sample, range(_TIMES_TO_ASK_AGAIN)):
                if (again := question.answer()) != answer:
                    raise AssertionError(
                        f"{name_of(type(question.rule))}.{question.hook} answered {answer!r} once, "
                        f"and {again!r} when it was asked again. A hook must not remember "
                        f"anything, or use chance.\nThe call was {question}"
                    )
