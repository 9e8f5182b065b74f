"""`SearchBot`: perfect-information Monte Carlo search (PIMC).

It cannot solve a deal whose cards are hidden. So it samples deals that fit its view
(`determinization`), plays each of its likeliest actions out on each sample with the double-dummy
solver (`rollouts`), and takes the action with the best average (`successive_elimination`). The
heuristic bot supplies the shortlist of actions, and a prior estimate for each.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from math import ceil
from numbers import Real
from statistics import fmean
from typing import NamedTuple

from attrs import field, frozen

from bideuchre.basics.mixins import PrettyPrintsAsRepr
from bideuchre.basics.words import quote, spaced, uncapitalized
from bideuchre.bots.bidding import weigh_answers, weigh_calls, weigh_trumps
from bideuchre.bots.determinization import likely_deals
from bideuchre.bots.heuristic import card_preferences, heuristic_action, legal_choices
from bideuchre.bots.rollouts import Rollouts
from bideuchre.bots.successive_elimination import SuccessiveElimination
from bideuchre.bots.utility import Utility, utility_for
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.deal import Deal
from bideuchre.engine.table_rules import view_under
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Bid, Pass, Phase
from bideuchre.problems import TooMuchWork, unreadable
from bideuchre.variant.facts import changes_the_play, kitty_asks_for_trump, partners_each
from bideuchre.variant.variant import without_views

_MOST_EFFORT = 1000
_PLAYOUTS = 6  # The samples that `rank` also plays out without the solver, at an effort of 1.
_NO_DIFFERENCE = 0.1  # In points.


class _Budget(NamedTuple):
    """How much search one kind of choice gets, at an effort of 1."""

    actions: int  # The most actions to try.
    samples: int  # The most deals to try them on.
    work: int  # The most work, counted as in `rollouts`.
    solved: int  # How many cards at the end of the deal are played perfectly.
    prior_error: float  # How far off the heuristic estimates usually are, in points.


_BUDGETS = {
    # Solving from the first lead would overrate a maker who has a partner by nearly a trick, since
    # real partners cannot see each other's cards. So fewer cards are solved in the auction.
    Phase.AUCTION: _Budget(actions=7, samples=48, work=1_500_000, solved=20, prior_error=2.0),
    Phase.TRUMP: _Budget(actions=3, samples=48, work=1_500_000, solved=32, prior_error=2.0),
    Phase.DECLARE: _Budget(actions=5, samples=48, work=1_500_000, solved=20, prior_error=1.0),
    Phase.DISCARD: _Budget(actions=4, samples=24, work=800_000, solved=36, prior_error=0.3),
    Phase.GIVE: _Budget(actions=4, samples=24, work=800_000, solved=36, prior_error=0.3),
    Phase.PLAY: _Budget(actions=15, samples=48, work=1_400_000, solved=48, prior_error=1.5),
}
_WEIGHED_BY = {Phase.AUCTION: weigh_calls, Phase.TRUMP: weigh_trumps, Phase.DECLARE: weigh_answers}
# Rollouts in the auction give a maker with a partner about a third of a trick too many. Where there
# are partners, the priors of the calls are therefore trusted this many times more.
_TRUST_WITH_PARTNERS = 2
_SECOND_CHOICE = 0.2  # The prior cost, in points, of any card but the heuristic bot's choice.


class Hint(NamedTuple):
    """An action, and what the bot expects of it.

    Attributes:
        action: One of the legal actions.
        points: The team's points on this deal, less the mean of the other teams'. A result that
            ends the game counts as the worth of winning or losing it.

    Examples:
        >>> from bideuchre import Game
        >>> SearchBot().rank(Game("ontario", dealer=0).view(0))
        (Hint(action=StartDeal(), points=0.0),)
    """

    action: Action
    points: float

    def describe(self, best: "Hint | None" = None, *, labels: Mapping[Action, str] = {}) -> str:
        """The hint in a sentence.

        Args:
            best: The best hint, if this one is to be described as another choice beside it.
            labels: The view's `explain().labels`, to name an answer as its button does.

        Examples:
            >>> Hint(Pass(), 1.0).describe(best=Hint(Bid(5, "hearts"), 2.5))
            'Or pass, which is about 1.5 points worse.'
        """
        action = uncapitalized(labels.get(self.action, "")) or self.action
        if best is None:
            return f"Hint: {action}."
        gap = best.points - self.points
        verdict = "about as good" if gap < _NO_DIFFERENCE else f"about {gap:.1f} points worse"
        return f"Or {action}, which is {verdict}."


def _read_effort(effort: float) -> float:
    if isinstance(effort, bool) or not isinstance(effort, Real) or not 0 < effort <= _MOST_EFFORT:
        message = f"effort must be a number above 0 and up to {_MOST_EFFORT}, not {quote(effort)}."
        raise unreadable(message, "effort")
    return float(effort)


@frozen(repr=False, kw_only=True)
class SearchBot(PrettyPrintsAsRepr):
    """A stronger, slower bot that searches. Its choices may get better with each release.

    It samples the hidden cards to fit the bids, tries its likeliest actions on each sample with the
    solver, and takes the one that brings most points. With very large hands, or with no compiled
    solver, it relies more on the rules of thumb of `HeuristicBot`. If a house rule changes the
    play, it uses only those.

    Args:
        seed: Decides the samples. The same seed and view give the same choice.
        effort: Twice the effort is up to twice the samples. It limits work, never time.

    Raises:
        ParseError: The effort is not above 0 and up to 1000.

    Examples:
        >>> from bideuchre import Game
        >>> view = Game("ontario", seed=1, dealer=3).apply("deal").view(0)
        >>> best, *others = SearchBot().rank(view)
        >>> best.action in view.legal_actions, best.points >= others[0].points
        (True, True)
    """

    _seed: str = field(default="0", converter=read_seed, alias="seed")
    _effort: float = field(default=1.0, converter=_read_effort, alias="effort")

    def choose(self, view: View) -> Action:
        """The first action of `rank`.

        Args:
            view: The view of the seat whose turn it is.

        Raises:
            IllegalAction: It is not that seat's turn.
        """
        actions = legal_choices(view)
        return actions[0] if len(actions) == 1 else self._hints(view, playouts=0)[0].action

    def rank(self, view: View) -> tuple[Hint, ...]:
        """A hint for every legal action, best first.

        Only the likeliest few are searched. The others get a rough figure from rules of thumb, and
        always rank below the likelier ones.

        Args:
            view: The view of the seat whose turn it is.

        Raises:
            IllegalAction: It is not that seat's turn.
        """
        return self._hints(view, ceil(_PLAYOUTS * self._effort))

    def _hints(self, view: View, playouts: int) -> tuple[Hint, ...]:
        actions = legal_choices(view)
        if view.phase is Phase.DEAL:
            return (Hint(actions[0], 0.0),)
        budget, utility = _BUDGETS[view.phase], utility_for(view)
        priors = self._priors(view, utility)
        if changes_the_play(view.variant):  # The solver would answer for the wrong rules.
            first = heuristic_action(view, self._seed)
            ranked = [first, *(action for action in priors if action != first)]
            return tuple(Hint(a, round(min(priors[a], priors[first]), 2)) for a in ranked)
        # Asking a rule about each imagined move would cost far more than the search itself.
        view, error = view_under(without_views(view.variant), view), budget.prior_error
        if view.phase is Phase.AUCTION and partners_each(view.variant):
            error /= _TRUST_WITH_PARTNERS
        elimination = SuccessiveElimination(priors, _shortlist(view, priors, budget.actions), error)
        rollouts = Rollouts(view, utility, budget.work * self._effort, budget.solved)
        samples = likely_deals(view, f"{self._seed} {view.ply} {spaced(view.hand)}")
        tried: list[Deal] = []
        with suppress(TooMuchWork):
            for deal in islice(samples, ceil(budget.samples * self._effort)):
                wants_more = elimination.add(rollouts.weigh(deal, elimination.candidates))
                tried += [deal][: playouts - len(tried)]
                if not wants_more:
                    break
        points = elimination.points()
        best, *_ = ranked = sorted(points, key=lambda action: -round(points[action], 2))
        # The solver sees every card, so it misjudges what real players get. A few samples are also
        # played out by the rules of thumb, and the mean difference corrects all the hints alike.
        # This is a control variate, and it does not change their order.
        table, errors = Rollouts(view, utility, budget.work * self._effort / 2, 0), list[float]()
        with suppress(TooMuchWork):
            for deal, solved in zip(tried, elimination.results[best], strict=False):
                errors.append(solved - table.at_the_table(deal.apply(best)))
        return tuple(Hint(a, round(points[a] - fmean(errors or [0]), 2)) for a in ranked)

    def _priors(self, view: View, utility: Utility) -> dict[Action, float]:
        """The points that the heuristics expect of each action, best first."""
        if weigh := _WEIGHED_BY.get(view.phase):
            return dict(sorted(weigh(view, utility).items(), key=lambda pair: -pair[1]))
        assert view.contract
        # Only the differences between the priors affect the search. Their level, which assumes that
        # the bid is just made, shows in the hints only if the budget allows no sample at all.
        level = utility.worth(view.contract, view.contract.tricks)
        first, preferences = heuristic_action(view, self._seed), card_preferences(view)
        others = sorted(preferences, key=lambda action: -preferences[action])
        return {first: level} | {a: level - _SECOND_CHOICE for a in others if a != first}

    def __repr__(self) -> str:
        return f"SearchBot(effort={self._effort})"


def _shortlist(view: View, actions: Iterable[Action], most: int) -> list[Action]:
    """The best few actions to try. A pass is always included, and at most three bids in a trump.

    Where the kitty lets the maker change trump, only one bid of each height is included.
    """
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
