"""Watching the hooks of house rules: keeping a sample of their calls, and putting it in words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

from bideuchre.basics.words import by_team, capitalized, counted, first_few, listed, spaced
from bideuchre.bidding.auction import Auction
from bideuchre.bidding.contract import Contract
from bideuchre.engine.view import View
from bideuchre.moves.actions import Bid, Pass, as_called
from bideuchre.moves.hooks import LISTENER, Question
from bideuchre.moves.seats import read_names, team_name
from bideuchre.play.trick import Trick
from bideuchre.scoring.outcome import Outcome, Standing
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant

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
        def listen(question: Question[Any], answer: object) -> None:
            key = (question.rule, question.hook, answer != question.answer_so_far)
            self._counts[key] += 1
            if len(sample := self._samples[key]) < _MOST_QUESTIONS:
                sample.append((question, answer))
            elif (place := self._chance.randrange(self._counts[key])) < _MOST_QUESTIONS:
                sample[place] = question, answer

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


def sentence(question: Question[Any], answer: Any) -> str:
    """Such as "for a bid of 3, it forbids low, and leaves clubs, diamonds, hearts and spades"."""
    return f"{_situation(question)}, it {_change(question, answer)}"


def player(variant: Variant, seat: int) -> str:
    return read_names(variant, None)[seat]


def side(variant: Variant, team: int | None) -> str:
    return "nobody" if team is None else team_name(variant, read_names(variant, None), team)


def contract_by(variant: Variant, contract: Contract) -> str:
    declared = (f"{player(variant, seat)} declares {o.name}" for seat, o in contract.declarations)
    return listed((f"{player(variant, contract.maker)} plays {contract}", *declared))


def _situation(question: Question[Any]) -> str:
    match question.arguments:
        case (Auction() as auction,):
            return _calls(auction.names, auction.history)
        case (Trick() as trick,):
            return _trick(trick)
        case (Trick() as trick, tuple() as hand):
            return f"{_trick(trick)}, with {spaced(hand)} in hand"
        case (View() as view,):
            now = _calls(view.names, view.calls)
            if view.contract:
                won = [call for _, call in view.calls if isinstance(call, Bid)][-1]
                now = f"when {contract_by(view.variant, view.contract)}"
                if won.trump not in (None, view.contract.trump):
                    now += f" after bidding {won.trump}"
                now += f", {_trick(view.trick)}" if view.trick else ""
            return f"{now}, with {spaced(view.hand)} in hand and totals of {by_team(view.scores)}"
        case (Variant() as variant, Contract() as contract, *seat):
            asked = "".join(
                f", for {player(variant, each)}" for each in seat if isinstance(each, int)
            )
            return f"when {contract_by(variant, contract)}{asked}"
        case (Variant() as variant, Outcome() as outcome):
            return _outcome(variant, outcome)
        case (Variant() as variant, Standing() as standing):
            deals = counted(standing.deals_played, "deal")
            last = _outcome(variant, standing.outcome)
            return f"at totals of {by_team(standing.scores)} after {deals}, {last}"
        case _:
            _, tricks, special = question.arguments
            return f"for a bid of {getattr(special, 'name', tricks)}"


def _calls(names: tuple[str, ...], calls: tuple[tuple[int, Pass | Bid], ...]) -> str:
    said = [f"{as_called(call)} from {names[seat]}" for seat, call in calls]
    return f"after {listed(said)}" if said else "at the first call"


def _trick(trick: Trick) -> str:
    if not trick.cards:
        return f"on lead in {trick.trump}"
    return f"after {spaced(trick.cards)} in {trick.trump}, led by {trick.names[trick.leader]}"


def _outcome(variant: Variant, outcome: Outcome) -> str:
    facts = [contract_by(variant, outcome.contract), f"the tricks go {by_team(outcome.tricks_won)}"]
    if outcome.reneged_by is not None:
        facts.append(f"{player(variant, outcome.reneged_by)} reneges")
    if hasattr(outcome, "scores_before"):
        facts.append(f"deal {outcome.deals_before + 1} began at {by_team(outcome.scores_before)}")
    return f"when {listed(facts)}"


def _briefly(item: object) -> object:
    """A call or a card without its verb."""
    return as_called(item) if isinstance(item, Bid) else getattr(item, "card", item)


def _change(question: Question[Any], answer: Any) -> str:
    before, first = question.answer_so_far, question.arguments[0]
    if question.hook.startswith("legal_"):
        gone = first_few([_briefly(item) for item in before if item not in answer])
        left = first_few([*map(_briefly, answer)]) or "nothing"
        return f"forbids {gone}, and leaves {left}" if gone else "forbids nothing"
    variant: Any = first.variant if isinstance(first, Trick) else first
    words: dict[str, tuple[str, Callable[[Any], str]]] = {
        "offers": ("the offers", lambda offers: listed(o.name for o in offers) or "none"),
        "first_leader": ("the first leader", lambda seat: player(variant, seat)),
        "trick_winner": ("the trick's winner", lambda seat: player(variant, seat)),
        "points": ("the points", lambda points: f"({by_team(points)})"),
        "winning_team": ("the winner", lambda team: side(variant, team)),
    }
    what, as_text = words[question.hook]
    if answer == before:
        return f"leaves {what} as {as_text(answer)}"
    return f"changes {what} from {as_text(before)} to {as_text(answer)}"
