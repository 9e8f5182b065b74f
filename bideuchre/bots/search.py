"""A bot that guesses the hidden cards, and solves each guess."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from math import ceil
from numbers import Real
from typing import NamedTuple

from attrs import field, frozen

from bideuchre.basics.values import PrettyPrintsAsRepr
from bideuchre.basics.words import quote, spaced
from bideuchre.bots.basic import options
from bideuchre.bots.bidding import weigh_calls, weigh_trumps
from bideuchre.bots.foresight import Foresight
from bideuchre.bots.guessing import likely_deals
from bideuchre.bots.heuristic import by_rule_of_thumb, keenness_to_move
from bideuchre.bots.race import Race
from bideuchre.bots.stakes import Stakes, stakes_of
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.view import View
from bideuchre.problems import TooMuchWork, unreadable
from bideuchre.rules.actions import Action, Bid, Pass, Phase
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.variant.facts import kitty_asks_for_trump

_MOST_EFFORT = 1000


class _Care(NamedTuple):
    """How much thought a kind of choice gets, at an effort of 1."""

    actions: int
    guesses: int
    work: int
    solved: int  # The cards at the end of the deal that are played perfectly.
    doubt: float  # In points: how far off the rules of thumb are apt to be.


_CARE = {
    # Perfect play from the first lead would flatter a maker who has a partner by nearly a trick.
    Phase.AUCTION: _Care(actions=7, guesses=64, work=2_500_000, solved=20, doubt=0.7),
    Phase.TRUMP: _Care(actions=3, guesses=48, work=1_500_000, solved=32, doubt=0.7),
    Phase.DISCARD: _Care(actions=4, guesses=24, work=800_000, solved=36, doubt=0.3),
    Phase.GIVE: _Care(actions=4, guesses=24, work=800_000, solved=36, doubt=0.3),
    Phase.PLAY: _Care(actions=15, guesses=48, work=2_500_000, solved=48, doubt=0.4),
}
_SECOND_CHOICE = 0.2  # The points that a card is taken to cost, if a rule of thumb picks another.


class Hint(NamedTuple):
    """An action, and what the bot expects of it.

    Attributes:
        action: One of the legal actions.
        points: The team's points on this deal, less the mean of the other teams'. A result that
            ends the game counts as the worth of winning or losing it.
    """

    action: Action
    points: float


def _read_effort(effort: float) -> float:
    if isinstance(effort, bool) or not isinstance(effort, Real) or not 0 < effort <= _MOST_EFFORT:
        message = f"effort must be a number above 0 and up to {_MOST_EFFORT}, not {quote(effort)}."
        raise unreadable(message, "effort")
    return float(effort)


@frozen(repr=False, kw_only=True)
class SearchBot(PrettyPrintsAsRepr):
    """A strong player. Its choices may get better with each release.

    It guesses at the hidden cards in the light of the bids, tries its likeliest actions on each
    guess with the solver, and takes the one that brings most points. With very large hands, or with
    no compiled solver, it leans more on the rules of thumb of `HeuristicBot`.

    The same `seed=` and view give the same choice. Twice the `effort=` is up to twice the guesses:
    it counts work, never time. Pass `scorer=` if the game has a subclass of `Scorer`.

    Examples:
        >>> from bideuchre import Game
        >>> view = Game("ontario", seed=1, dealer=3).apply("deal").view(0)
        >>> best, *others = SearchBot().rank(view)
        >>> best.action in view.legal_actions, best.points >= others[0].points
        (True, True)
    """

    _seed: str = field(default="0", converter=read_seed, alias="seed")
    _effort: float = field(default=1.0, converter=_read_effort, alias="effort")
    _scorer: type[Scorer] = field(default=None, converter=read_scorer, alias="scorer")

    def choose(self, view: View) -> Action:
        """The first action of `rank`."""
        actions = options(view)
        return actions[0] if len(actions) == 1 else self.rank(view)[0].action

    def rank(self, view: View) -> tuple[Hint, ...]:
        """Every legal action, best first. Only the likeliest few are tried.

        The others get a rough figure from rules of thumb, which is below that of any likelier one.
        """
        actions = options(view)
        if view.phase not in _CARE:
            return (Hint(actions[0], 0.0),)
        care, stakes = _CARE[view.phase], stakes_of(view, self._scorer)
        hunches = self._hunches(view, stakes)
        race = Race(hunches, _shortlist(view, hunches, care.actions), care.doubt)
        foresight = Foresight(view, stakes, care.work * self._effort, care.solved)
        guesses = likely_deals(view, f"{self._seed} {view.ply} {spaced(view.hand)}", self._scorer)
        with suppress(TooMuchWork):
            for deal in islice(guesses, ceil(care.guesses * self._effort)):
                if not race.add(foresight.weigh(deal, race.runners)):
                    break
        hints = (Hint(action, round(points, 2)) for action, points in race.points().items())
        return tuple(sorted(hints, key=lambda hint: -hint.points))

    def _hunches(self, view: View, stakes: Stakes) -> dict[Action, float]:
        """What rules of thumb expect of each action, best first."""
        if weigh := {Phase.AUCTION: weigh_calls, Phase.TRUMP: weigh_trumps}.get(view.phase):
            return dict(sorted(weigh(view, stakes).items(), key=lambda pair: -pair[1]))
        assert view.contract
        # Only if there is no time for one guess does the level matter, and then the bid must do.
        level = stakes.worth(view.contract, view.contract.tricks)
        first, keenness = by_rule_of_thumb(view, self._seed), keenness_to_move(view)
        others = sorted(keenness, key=lambda action: -keenness[action])
        return {first: level} | {a: level - _SECOND_CHOICE for a in others if a != first}

    def __repr__(self) -> str:
        return f"SearchBot(effort={self._effort})"


def _shortlist(view: View, actions: Iterable[Action], most: int) -> list[Action]:
    """The first few, with a pass always among them, and no more than three bids in one trump."""
    chosen: dict[object, Action] = {}
    in_trump, trump_binds = Counter[object](), not kitty_asks_for_trump(view.variant)
    for action in actions:
        if not isinstance(action, Bid):
            if len(chosen) < most or isinstance(action, Pass):
                chosen[action] = action
        elif len(chosen) < most and in_trump[action.trump, action.special] < 3:
            in_trump[action.trump, action.special] += bool(action.trump)
            chosen.setdefault(action if trump_binds else (action.tricks, action.special), action)
    return [*chosen.values()]
