"""A bot that plays by rules of thumb."""

from attrs import field, frozen

from bideuchre.basics.values import Terse
from bideuchre.bots.basic import draw_from, options
from bideuchre.bots.bidding import choose_call, choose_trump
from bideuchre.bots.play import Memory
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Discard, Give, Phase, Play


@frozen(repr=False)
class HeuristicBot(Terse):
    """A steady club player. Its choices may get better from release to release.

    It bids from the strength of its hand, draws trump, remembers what was played, and does not
    beat its partner for nothing. It pays no heed to the score, or to a `Scorer` subclass.

    Its `seed=` breaks ties: the same seed and view give the same choice.
    """

    _seed: str = field(default="0", converter=read_seed, kw_only=True, alias="seed")

    def choose(self, view: View) -> Action:
        """One of `view.legal_actions`."""
        actions = options(view)
        if len(actions) == 1:
            return actions[0]
        if view.phase is Phase.AUCTION:
            return choose_call(view)
        if view.phase is Phase.TRUMP:
            return choose_trump(view)
        memory = Memory(view)
        cards = {a.card: a for a in actions if isinstance(a, Discard | Give | Play)}
        if view.phase is Phase.PLAY:
            return cards[memory.play(list(cards))]
        worth = {card: memory.worth(card) for card in cards}
        wanted = (max if view.phase is Phase.GIVE else min)(worth.values())
        return draw_from(self._seed, view, [cards[c] for c in cards if worth[c] == wanted])

    def __repr__(self) -> str:
        return "HeuristicBot()"
