"""The protocol of a bot, and the two bots that do no search.

`HeuristicBot` bids by expected utility. `forecast` gives the chance of each number of tricks,
`utility` gives what each result is worth, and `bidding` picks the call or the answer with the best
average. It plays, discards and gives cards by the rules of thumb in `card_choice`.
"""

from typing import Any, Protocol, assert_never, runtime_checkable

from attrs import field, frozen

from bideuchre.basics.mixins import PrettyPrintsAsRepr
from bideuchre.basics.words import spaced
from bideuchre.bots.bidding import best_call, weigh_answers, weigh_trumps
from bideuchre.bots.card_choice import CardChooser
from bideuchre.bots.utility import utility_for
from bideuchre.cards.shuffle import pick, read_seed
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Discard, Give, Phase, Play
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
        parts: dict[str, Any] = {"seat": view.seat, "expected": view.to_act, "found": view.seat}
        raise IllegalAction(Problem(Code.OUT_OF_TURN, message, **parts))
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


@frozen(repr=False)
class HeuristicBot(PrettyPrintsAsRepr):
    """A bot that plays quickly, by rules of thumb. Its choices may get better with each release.

    It makes the call that it expects most points from, given its hand, the bids and the score. It
    draws trump, remembers what was played, keeps its stoppers, and does not beat its partner for
    nothing.

    Args:
        seed: Breaks ties. The same seed and view give the same choice.

    Examples:
        >>> from bideuchre import Game
        >>> game = Game("ontario", seed=1)
        >>> while not game.is_over:
        ...     game = game.apply(HeuristicBot().choose(game.view(game.to_act)))
        >>> max(game.scores) >= 52
        True
    """

    _seed: str = field(default="0", converter=read_seed, kw_only=True, alias="seed")

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`.

        Args:
            view: The view of the seat whose turn it is.

        Raises:
            IllegalAction: It is not that seat's turn.
        """
        return heuristic_action(view, self._seed)

    def __repr__(self) -> str:
        return "HeuristicBot()"


def heuristic_action(view: View, seed: str) -> Action:
    actions = legal_choices(view)
    if len(actions) == 1:
        return actions[0]
    match view.phase:
        case Phase.PLAY:
            return Play(CardChooser(view).play([a.card for a in actions if isinstance(a, Play)]))
        case Phase.AUCTION:
            return best_call(view, utility_for(view))
        case Phase.TRUMP | Phase.DECLARE:
            weigh = weigh_trumps if view.phase is Phase.TRUMP else weigh_answers
            points = weigh(view, utility_for(view))
            return max(points, key=points.__getitem__)
        case Phase.DISCARD | Phase.GIVE:
            preferences = card_preferences(view)
            most = max(preferences.values())
            return draw_from(seed, view, [each for each in actions if preferences[each] == most])
        case Phase.DEAL | Phase.OVER:
            return actions[0]
        case _:
            assert_never(view.phase)


def card_preferences(view: View) -> dict[Action, float]:
    """A score for each legal card, which is higher for a card that we would rather part with.

    When giving to the maker, the best card scores highest. Otherwise the least useful one does.
    """
    chooser, sign = CardChooser(view), 1 if view.phase is Phase.GIVE else -1
    return {
        action: sign * chooser.keep_value(action.card)
        for action in view.legal_actions
        if isinstance(action, Discard | Give | Play)
    }
