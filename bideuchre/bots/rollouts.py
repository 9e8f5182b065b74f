"""Rollouts: what each action leads to on one sampled deal.

The heuristic bot makes the moves up to the play of the cards. Each seat then plays the card that
the solver's move ordering puts first, with no search. When few enough cards are left, the rest of
the deal is solved double dummy.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeAlias

from attrs import evolve

from bideuchre.basics.values import evolve_unchecked
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import defenders_of, trumps_for
from bideuchre.bots.forecast import bell_curve, expected
from bideuchre.bots.heuristic import heuristic_action
from bideuchre.bots.utility import Utility
from bideuchre.cards.card import Card
from bideuchre.engine.deal import Deal
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Phase, Play
from bideuchre.problems import Code, Problem, TooMuchWork
from bideuchre.solver import cores
from bideuchre.solver.position import LARGEST_HAND, Position, position_of, seats_in_play
from bideuchre.solver.session import Session
from bideuchre.variant.facts import kitty_asks_for_trump, rules_with

# The budget is counted in work and never in time, so that the bot's choice can be repeated. One
# unit is one position of the compiled search. These three costs are for each card in the deck.
_SAMPLE_COST, _MOVE_COST, _SESSION_COST = 120, 25, 40
_FORECAST_COST = 2  # For each result of each bid that is scored. It matters only in huge hands.
_UNCOMPILED_COST = 100  # The cost of one position when the solver is not compiled.
_SOLVED_UNCOMPILED = 16  # The most cards to solve when the solver is not compiled.
_FEWEST_SAMPLES = 4  # A solve is made shallower if the budget would not cover this many.
# Real play strays from the solver's result. The standard deviation, in tricks, is about this number
# times the square root of the tricks left.
_BLUR = 0.2
_EXACT_TRICKS = 3  # Trust the solver exactly in the last three tricks.

# The contract as it was played, and the arguments of `Rollouts._worth` that follow it.
_PlayedOut: TypeAlias = tuple[Contract, tuple[int, int, int, int | None]]


class Rollouts:
    """Evaluates actions on sampled deals, and raises `TooMuchWork` once its budget is spent.

    `solved` is how many cards at the end of a deal are played perfectly.
    """

    def __init__(self, view: View, utility: Utility, budget: float, solved: int) -> None:
        self._view, self._utility, self._budget = view, utility, budget
        is_slow = cores.IN_USE is cores.PLAIN
        self._price = _UNCOMPILED_COST if is_slow else 1
        self._solved = min(solved, _SOLVED_UNCOMPILED) if is_slow else solved
        self._most_work = int(budget / self._price / _FEWEST_SAMPLES) + 1

    def weigh(self, deal: Deal, actions: Sequence[Action]) -> list[float]:
        """The utility of each action on this deal."""
        self._spend(_SAMPLE_COST * deal.variant.deck_size)
        if deal.phase is Phase.PLAY and self._can_solve(deal):
            return self._weigh_cards(deal, [a.card for a in actions if isinstance(a, Play)])
        known: dict[object, _PlayedOut] = {}
        return [self._weigh_action(deal.apply(action), known) for action in actions]

    def at_the_table(self, deal: Deal) -> float:
        """The utility if the heuristic bot makes every move, and so sees no hidden card."""
        while not deal.is_over:
            deal = self._move(deal)
        if not (score := deal.score) or not deal.contract:
            return 0
        won, team = deal.tricks_won, self._utility.team
        defenders = defenders_of(deal.variant, deal.contract)
        own = won[team] if len(defenders) > 1 and team in defenders else None
        return self._utility.worth(deal.contract, won[score.makers], own)

    def _weigh_cards(self, deal: Deal, cards: list[Card]) -> list[float]:
        view, (position, before) = self._view, position_of(deal)
        assert view.contract
        assert view.seat is not None
        makers, left = self._tricks(position, cards), len(view.hand)
        defenders = defenders_of(view.variant, view.contract)
        if len(defenders) == 1 or self._utility.team not in defenders:
            return [self._worth(view.contract, before, left, tricks) for tricks in makers]
        # One of several defending teams also counts the tricks that it can take by itself.
        alone = self._tricks(evolve_unchecked(position, maker=view.seat), cards)
        return [
            self._worth(view.contract, before, left, tricks, own)
            for tricks, own in zip(makers, alone, strict=True)
        ]

    def _weigh_action(self, deal: Deal, known: dict[object, _PlayedOut]) -> float:
        """The utility of a deal in which the action has been taken, once it is played out.

        `known` caches the plays that have been solved for this sample.
        """
        is_call = self._view.phase is Phase.AUCTION
        while deal.phase is Phase.AUCTION:
            deal = self._move(deal)
        if not (contract := deal.contract):
            return 0
        # Bids that differ only in their number lead to the same play, so it is solved only once.
        trump = None if kitty_asks_for_trump(deal.variant) else contract.trump
        key: object = (contract.maker, trump, contract.special, trumps_for(deal.variant, contract))
        if rules_with(deal.variant, "first_leader", "offers"):
            key = contract  # Then even the number may change the play.
        if not is_call or key not in known:
            known[key] = self._played_out(deal)
        played, result = known[key]
        contract = evolve(contract, trump=played.trump, declarations=played.declarations)
        return self._worth(contract, *result)

    def _played_out(self, deal: Deal) -> _PlayedOut:
        while not (deal.is_over or (deal.phase is Phase.PLAY and self._can_solve(deal))):
            deal = self._move(deal)
        variant, contract, seat = deal.variant, deal.contract, self._view.seat
        assert contract
        if deal.is_over:  # No defender stayed in.
            return contract, (variant.hand_size, 0, 0, None)
        (position, before), own = position_of(deal), None
        defenders = defenders_of(variant, contract)
        is_one_of_several = len(defenders) > 1 and self._utility.team in defenders
        if self._view.phase is Phase.DECLARE and is_one_of_several and not deal.tricks:
            own = self._tricks(evolve_unchecked(position, maker=seat), [None])[0]
        left = variant.hand_size - len(deal.tricks)
        return contract, (before, left, self._tricks(position, [None])[0], own)

    def _move(self, deal: Deal) -> Deal:
        actions, game, variant = deal.legal_actions(), self._view, deal.variant
        results_to_weigh = len(actions) * variant.hand_size
        self._spend(max(_MOVE_COST * variant.deck_size, _FORECAST_COST * results_to_weigh))
        if len(actions) == 1:
            return deal.apply(actions[0])
        view = deal.view(deal.to_act)
        if deal.phase is not Phase.PLAY:  # The choice of a card does not depend on the totals.
            view = evolve(view, scores=game.scores, deals_played=game.deals_played)
        return deal.apply(heuristic_action(view, "0"))

    def _can_solve(self, deal: Deal) -> bool:
        return deal.variant.hand_size - len(deal.tricks) <= LARGEST_HAND

    def _tricks(self, position: Position, cards: Sequence[Card | None]) -> list[int]:
        """The makers' tricks after each card. If that is too much work, fewer tricks are solved."""
        session, found = Session(position, self._most_work), list[int]()
        seats, size = len(seats_in_play(position)), position.variant.deck_size
        horizon = min(self._solved // seats, session.board.tricks_left)
        with suppress(TooMuchWork):
            for card in cards:
                found.append(session.rough_tricks(card, horizon, found[-1] if found else None))
        self._spend(self._price * (session.work + len(cards) * size) + _SESSION_COST * size)
        if len(found) == len(cards):
            return found
        self._solved = max(horizon - 2, 0) * seats
        return self._tricks(position, cards)

    def _worth(
        self, contract: Contract, before: int, left: int, tricks: int, own: int | None = None
    ) -> float:
        """The utility if the makers have taken `before`, and the solver gives them `tricks` more.

        `left` is how many tricks remain. `own` is how many of those our team can take by itself,
        where it is one of several defending teams.
        """
        utility = self._utility

        def worth(taken: int) -> float:
            ours = own and min(own, left - taken)
            won = None if ours is None else self._view.tricks_won[utility.team] + ours
            return utility.worth(contract, before + taken, won)

        if left <= _EXACT_TRICKS or left in (tricks, contract.tricks - before):
            return worth(tricks)
        # Defenders who are sure of a trick seldom throw it away, so the blur leaves out a sweep.
        return expected(bell_curve(tricks, left - 1, _BLUR), [*map(worth, range(left))])

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise TooMuchWork(Problem(Code.TOO_LARGE, "The bot has thought for long enough."))
