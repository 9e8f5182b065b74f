"""Watching the hooks of house rules while laws run: which changed an answer, and is each pure?"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any

from bideuchre import HouseRule
from bideuchre.moves.hooks import LISTENER, Question
from bideuchre.variant.rule_data import name_of

# For each hook of each rule, so many questions that changed the answer, and so many that did not.
_MOST_QUESTIONS = 300
_TIMES_TO_ASK_AGAIN = 3


class HookWatcher:
    """Keeps a sample of the questions that each hook was asked, with its answers."""

    def __init__(self) -> None:
        self._asked: dict[tuple[HouseRule, str, bool], list[tuple[Question[Any], object]]] = {}
        self._counts = Counter[tuple[HouseRule, str, bool]]()

    @contextmanager
    def watching(self) -> Iterator[None]:
        outer = LISTENER.get()

        def listen(question: Question[Any], answer: object) -> None:
            key = (question.rule, question.hook, answer != question.answer_so_far)
            self._counts[key] += 1
            if len(sample := self._asked.setdefault(key, [])) < _MOST_QUESTIONS:
                sample.append((question, answer))
            if outer:
                outer(question, answer)

        token = LISTENER.set(listen)
        try:
            yield
        finally:
            LISTENER.reset(token)

    def counts(self, rule: HouseRule, hook: str) -> tuple[int, int]:
        """How often the hook was asked, and how often it changed the answer."""
        changed = self._counts[rule, hook, True]
        return changed + self._counts[rule, hook, False], changed

    def the_same_question_gets_the_same_answer(self) -> None:
        for sample in list(self._asked.values()):
            for (question, answer), _ in product(sample, range(_TIMES_TO_ASK_AGAIN)):
                if (again := question.answer()) != answer:
                    raise AssertionError(
                        f"{name_of(type(question.rule))}.{question.hook} answered {answer!r} once, "
                        f"and {again!r} when it was asked again. A hook must not remember "
                        f"anything, or use chance.\nThe call was {question}"
                    )
