"""`HeuristicBot`: a rule-based player that does no search.

It bids by expected utility. `forecast` gives the chance of each number of tricks, `utility` gives
what each result is worth, and `bidding` picks the call with the best average. `declaring` answers
offers in the same way. It plays, discards and gives cards by the rules of thumb in `card_choice`.
"""

from typing import assert_never

from attrs import field, frozen

from bideuchre.basics.mixins import PrettyPrintsAsRepr
from bideuchre.bots.basic import draw_from, legal_choices
from bideuchre.bots.bidding import best_call, weigh_answers, weigh_trumps
from bideuchre.bots.card_choice import CardChooser
from bideuchre.bots.utility import utility_for
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Discard, Give, Phase, Play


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
