"""A bot that plays by rules of thumb."""

from attrs import field, frozen

from bideuchre.basics.values import PrettyPrintsAsRepr
from bideuchre.bots.basic import draw_from, options
from bideuchre.bots.bidding import best_call, weigh_trumps
from bideuchre.bots.play import Memory
from bideuchre.bots.stakes import stakes_of
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Discard, Give, Phase, Play
from bideuchre.rules.scoring import Scorer


@frozen(repr=False)
class HeuristicBot(PrettyPrintsAsRepr):
    """A steady club player, which answers at once. Its choices may get better with each release.

    It makes the call that it expects most points from, given its hand, the bids and the score. It
    draws trump, remembers what was played, keeps its stoppers, and does not beat its partner for
    nothing. It pays no heed to a `Scorer` subclass.

    Its `seed=` breaks ties: the same seed and view give the same choice.
    """

    _seed: str = field(default="0", converter=read_seed, kw_only=True, alias="seed")

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`."""
        return by_rule_of_thumb(view, self._seed)

    def __repr__(self) -> str:
        return "HeuristicBot()"


def by_rule_of_thumb(view: View, seed: str) -> Action:
    actions = options(view)
    if len(actions) == 1:
        return actions[0]
    if view.phase is Phase.AUCTION:
        return best_call(view, stakes_of(view, Scorer))
    if view.phase is Phase.TRUMP:
        points = weigh_trumps(view, stakes_of(view, Scorer))
        return max(points, key=points.__getitem__)
    if view.phase is Phase.PLAY:
        return Play(Memory(view).play([a.card for a in actions if isinstance(a, Play)]))
    keenness = keenness_to_move(view)
    most = max(keenness.values())
    return draw_from(seed, view, [action for action in keenness if keenness[action] == most])


def keenness_to_move(view: View) -> dict[Action, float]:
    """The best cards are given to the maker. Of any others, the worst go first."""
    memory, sign = Memory(view), 1 if view.phase is Phase.GIVE else -1
    return {
        action: sign * memory.worth(action.card)
        for action in view.legal_actions
        if isinstance(action, Discard | Give | Play)
    }
