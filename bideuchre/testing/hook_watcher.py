"""Watching the hooks of house rules while games are played, and keeping a sample of their calls."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from bideuchre import HouseRule
from bideuchre.basics.words import capitalized
from bideuchre.moves.hooks import LISTENER, Question
from bideuchre.testing.hook_words import sentence

# For each hook of each rule, so many questions that changed the answer, and so many that did not.
_MOST_QUESTIONS = 800
_MOST_EXAMPLES, _MOST_CANDIDATES = 3, 200

_Key = tuple[HouseRule, str, bool]


class HookWatcher:
    """Keeps a reservoir sample of the questions that each hook was asked, with its answers."""

    def __init__(self) -> None:
        self._samples = defaultdict[_Key, list[tuple[Question[Any], Any]]](list)
        self._counts, self._chance = Counter[_Key](), Random(0)

    @contextmanager
    def watching(self) -> Iterator[None]:
        outer = LISTENER.get()

        def listen(question: Question[Any], answer: object) -> None:
            key = (question.rule, question.hook, answer != question.answer_so_far)
            self._counts[key] += 1
            if len(sample := self._samples[key]) < _MOST_QUESTIONS:
                sample.append((question, answer))
            elif (place := self._chance.randrange(self._counts[key])) < _MOST_QUESTIONS:
                sample[place] = question, answer
            if outer:
                outer(question, answer)

        token = LISTENER.set(listen)
        try:
            yield
        finally:
            LISTENER.reset(token)

    @property
    def asked(self) -> list[tuple[Question[Any], Any]]:
        return [each for sample in self._samples.values() for each in sample]

    def counts(self, rule: HouseRule, hook: str) -> tuple[int, int]:
        """How often the hook was asked, and how often it changed the answer."""
        changed = self._counts[rule, hook, True]
        return changed + self._counts[rule, hook, False], changed

    def examples(self, rule: HouseRule, hook: str) -> list[str]:
        """A few of the hook's changes: the shortest, and then those with the most new words."""
        sample = self._samples[rule, hook, True][:_MOST_CANDIDATES]
        left = sorted(
            {f"{capitalized(sentence(*each))}." for each in sample}, key=lambda s: (len(s), s)
        )
        chosen, left = left[:1], left[1:]
        while left and len(chosen) < _MOST_EXAMPLES:
            used = _words(" ".join(chosen))
            chosen.append(max(left, key=lambda text: len(_words(text) - used) / len(text)))
            left.remove(chosen[-1])
        return chosen


def _words(text: str) -> set[str]:
    """What tells kinds of case apart: words and minus signs, but no cards or numbers."""
    return set(re.findall(r"[A-Za-z][a-z]+|[(] ?-|, -", text))
