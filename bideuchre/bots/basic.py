"""The method that every bot needs, the helpers that bots share, and a bot that plays at random."""

from typing import Protocol, runtime_checkable

from attrs import field, frozen

from bideuchre.basics.mixins import PrettyPrintsAsRepr
from bideuchre.basics.words import spaced
from bideuchre.cards.shuffle import pick, read_seed
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action
from bideuchre.problems import Code, IllegalAction, Problem


@runtime_checkable
class Bot(Protocol):
    """The protocol of a bot: any object with a `choose` method.

    Examples:
        >>> class Timid:
        ...     def choose(self, view):
        ...         return view.legal_actions[0]
        >>> isinstance(Timid(), Bot)
        True
    """

    def choose(self, view: View, /) -> Action:
        """One of `view.legal_actions`.

        Args:
            view: The view of the seat whose turn it is.
        """


def is_bot(value: object) -> bool:
    """Whether the value is a bot. A bot's class has the method too, but is not one."""
    return isinstance(value, Bot) and not isinstance(value, type)


def legal_choices(view: View) -> tuple[Action, ...]:
    """The view's legal actions. Raises IllegalAction if it is no view, or not that seat's turn."""
    if not isinstance(view, View):
        message = f"A bot sees a View, not {type(view).__name__}. Pass game.view(game.to_act)."
        raise IllegalAction(Problem(Code.UNREADABLE, message, field="view"))
    if not view.legal_actions:
        why = "play is over" if view.to_act is None else f"it is {view.names[view.to_act]}'s turn"
        message = f"There is nothing for you to choose now: {why}."
        raise IllegalAction(
            Problem(
                Code.OUT_OF_TURN, message, seat=view.seat, expected=view.to_act, found=view.seat
            )
        )
    return view.legal_actions


def draw_from(seed: str, view: View, actions: tuple[Action, ...] | list[Action]) -> Action:
    """A uniform choice that depends only on the seed and the view."""
    return pick(seed, f"bot {view.seat} {view.ply} {spaced(view.hand)}", actions)


@frozen(repr=False)
class RandomBot(PrettyPrintsAsRepr):
    """Chooses uniformly among the legal actions, so it bids far too high.

    Args:
        seed: The same seed and view give the same choice. With none, a random seed is drawn.

    Examples:
        >>> from bideuchre import Game
        >>> view = Game("ontario", dealer=3).apply("deal").view(0)
        >>> RandomBot(seed=1).choose(view) in view.legal_actions
        True
    """

    _seed: str = field(default=None, converter=read_seed, kw_only=True, alias="seed")

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`.

        Args:
            view: The view of the seat whose turn it is.

        Raises:
            IllegalAction: It is not that seat's turn.
        """
        return draw_from(self._seed, view, legal_choices(view))

    def __repr__(self) -> str:
        return "RandomBot()"
