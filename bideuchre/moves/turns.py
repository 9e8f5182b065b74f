"""The methods that every object with turns shares, and the one place that judges an action."""

from abc import ABC, abstractmethod
from types import EllipsisType
from typing import Self

from attrs import evolve

from bideuchre.basics.mixins import NoSubclasses, PrettyPrintsAsRepr
from bideuchre.basics.values import as_int, is_whole
from bideuchre.moves.action_reading import as_action, parse_action
from bideuchre.moves.actions import Action, ActionLike, AnyAction, Phase, Play
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import seat_problem
from bideuchre.problems import IllegalAction, ParseError, Problem
from bideuchre.variant.variant import Variant


class TakesTurns(NoSubclasses, PrettyPrintsAsRepr, ABC):
    """An immutable state in which one seat at a time has a list of legal actions."""

    __slots__ = ()
    _to_act: int | None
    _phase: Phase
    _legal: tuple[Action, ...]

    @property
    @abstractmethod
    def variant(self) -> Variant: ...

    @property
    @abstractmethod
    def names(self) -> tuple[str, ...]: ...

    @abstractmethod
    def legal_actions(self) -> tuple[Action, ...]: ...

    @abstractmethod
    def _objection(self, action: Action) -> Problem | None:
        """Why an action that comes in its turn and in its phase is not among the legal ones."""

    @abstractmethod
    def _after(self, action: Action) -> Self:
        """The next state. The action has been judged legal."""

    @abstractmethod
    def _too_late(self) -> Problem:
        """What to say to any action once this is over."""

    @property
    def to_act(self) -> int | None:
        """The seat whose turn it is; None when it is over."""
        return self._to_act

    @property
    def is_over(self) -> bool:
        """Whether nothing is left to do."""
        return self._to_act is None

    def check(self, action: ActionLike, *, seat: int | EllipsisType | None = ...) -> Problem | None:
        """Why the action is illegal now, or None if it is legal.

        A problem may name the actor's cards, so show it to that seat only.

        Args:
            action: An action, its text, or its dict.
            seat: Who is asking. Any seat but the one to act is out of turn, and so is None,
                a spectator. Left out, the action is taken to come from the seat to act.

        Raises:
            InvalidVariant: A house rule is faulty, or needs a view that this object cannot give.
        """
        try:
            self._judge(action, seat)
        except IllegalAction as error:
            return error.problems[0]
        return None

    def is_legal(self, action: ActionLike, *, seat: int | EllipsisType | None = ...) -> bool:
        """Whether `check` finds nothing wrong.

        Args:
            action: An action, its text, or its dict.
            seat: Who is asking, as for `check`.
        """
        # These are the tests of `_judge`, without the sentences, which cost far more.
        legal = self.legal_actions()
        if seat is not ... and (not is_whole(seat := as_int(seat)) or seat != self._to_act):
            return False
        try:
            return as_action(self.variant, action) in legal
        except ParseError:
            return False

    def apply(self, action: ActionLike, *, seat: int | EllipsisType | None = ...) -> Self:
        """The state after the action. This one stays as it is.

        Args:
            action: An action, its text, or its dict.
            seat: Who is acting, as for `check`. A server should always pass it.

        Raises:
            IllegalAction: With the problem that `check` gives.
        """
        # This is a shortcut for the commonest move. `_judge` would accept it for the same reason.
        if seat is ... and type(action) is Play and action in self._legal:
            return self._after(action)
        return self._after(self._judge(action, seat))

    def __deepcopy__(self, memo: object = None) -> Self:
        return self  # It never changes, so a search that copies its states pays nothing.

    __copy__ = __deepcopy__

    def _judge(self, action: ActionLike, seat: int | EllipsisType | None) -> Action:
        """The action, typed, if it is legal. Raises IllegalAction."""
        # The turn is checked first, because any other refusal could reveal the actor's cards.
        if (seat is not ... or self._to_act is None) and (problem := self._turn_problem(seat)):
            raise self._refusal(problem)
        if not isinstance(action, AnyAction):
            try:
                action = parse_action(self.variant, action)
            except ParseError as error:
                raise self._refusal(evolve(error.problems[0], seat=self._to_act)) from None
        if action in self._legal:
            return action
        in_phase = action.phase is self._phase
        problem = self._objection(action) if in_phase else self._wrong_phase(action)
        assert problem
        raise self._refusal(problem)

    def _refusal(self, problem: Problem) -> IllegalAction:
        return IllegalAction(problem)

    def _turn_problem(self, seat: int | EllipsisType | None) -> Problem | None:
        problem = turn_problem(self.variant, self.names, self._phase, self._to_act, seat)
        return problem or (self._too_late() if self._to_act is None else None)

    def _wrong_phase(self, action: Action) -> Problem:
        return wrong_phase(self.names, self._phase, self._to_act, action)


def turn_problem(
    variant: Variant,
    names: tuple[str, ...],
    phase: Phase,
    to_act: int | None,
    seat: int | EllipsisType | None,
) -> Problem | None:
    """Why this seat may not act: there is no such seat, or another is to act."""
    if seat is ...:
        return None
    if seat is not None:
        if problem := seat_problem(variant, seat):
            return problem
        seat = int(seat)
    return None if to_act is None or to_act == seat else not_your_turn(names, phase, to_act, seat)


def not_your_turn(names: tuple[str, ...], phase: Phase, to_act: int, seat: int | None) -> Problem:
    rule = "spectator" if seat is None else "not_your_turn"
    return refusal(rule, names, seat=seat, phase=phase, expected=to_act, found=seat)


def wrong_phase(
    names: tuple[str, ...], phase: Phase, to_act: int | None, action: Action
) -> Problem:
    parts = {"action": action, "expected": phase, "found": action.phase}
    return refusal("wrong_phase", names, seat=to_act, **parts)
