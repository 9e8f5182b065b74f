"""`Foresight`: what each action brings on one guessed deal, within a budget of work."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from bideuchre.basics.values import evolve_unchecked
from bideuchre.bots.forecast import expected, odds_around
from bideuchre.bots.guessing import with_sensible_moves
from bideuchre.bots.heuristic import by_rule_of_thumb
from bideuchre.bots.stakes import Stakes
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.engine.deal import Deal
from bideuchre.engine.view import View
from bideuchre.problems import Code, Problem, TooMuchWork
from bideuchre.rules.actions import Action, Phase, Play
from bideuchre.rules.contract import Contract, trumps_for
from bideuchre.solver import cores
from bideuchre.solver.position import LARGEST_HAND, Position, position_of, seats_in_play
from bideuchre.solver.session import Session
from bideuchre.variant.facts import kitty_asks_for_trump, team_of

# Work is counted in positions of the compiled search. The rest is priced to match, by the card.
_A_SAMPLE, _A_MOVE, _A_SESSION = 120, 25, 40
_A_RESULT = 2  # For each that a bidder weighs, which matters only in a very large hand.
_UNCOMPILED = 100  # What a position costs with no compiler,
_SOLVED_UNCOMPILED = 16  # and the most cards that are then solved.
_FEWEST_GUESSES = 4  # A search that would leave no time for so many is made shallower.
_BLUR = 0.2  # How far real play strays from the solver's, for each square root of the tricks left.
_LAST_TRICKS = 3  # In which it is taken not to.


class Foresight:
    """The last `solved` cards of a deal are solved. Until then each seat plays its likeliest.

    It raises `TooMuchWork` once the budget is spent.
    """

    def __init__(self, view: View, stakes: Stakes, budget: float, solved: int) -> None:
        self._view, self._stakes, self._budget = view, stakes, budget
        is_slow = cores.IN_USE is cores.PLAIN
        self._price = _UNCOMPILED if is_slow else 1
        self._solved = min(solved, _SOLVED_UNCOMPILED) if is_slow else solved
        self._most_work = int(budget / self._price / _FEWEST_GUESSES) + 1

    def weigh(self, deal: Deal, actions: Sequence[Action]) -> list[float]:
        self._spend(_A_SAMPLE * deal.variant.deck_size)
        if deal.phase is Phase.PLAY and self._can_solve(deal):
            return self._weigh_cards(deal, [a.card for a in actions if isinstance(a, Play)])
        known: dict[object, tuple[Trump, int, int, int]] = {}
        return [self._weigh_action(deal.apply(action), known) for action in actions]

    def _weigh_cards(self, deal: Deal, cards: list[Card]) -> list[float]:
        view, (position, before) = self._view, position_of(deal)
        assert view.contract
        assert view.seat is not None
        position = evolve_unchecked(
            position, hands=tuple(map(tuple, with_sensible_moves(view, deal)))
        )
        makers, left = self._tricks(position, cards), len(view.hand)
        if view.variant.teams == 2 or team_of(view.variant, position.maker) == self._stakes.team:
            return [self._worth(view.contract, before, left, tricks) for tricks in makers]
        # One of several defending teams also counts the tricks that it can take by itself.
        alone = self._tricks(evolve_unchecked(position, maker=view.seat), cards)
        return [
            self._worth(view.contract, before, left, tricks, own)
            for tricks, own in zip(makers, alone, strict=True)
        ]

    def _weigh_action(self, deal: Deal, known: dict[object, tuple[Trump, int, int, int]]) -> float:
        """Rules of thumb make the moves from here until the solver can take over."""
        is_call = self._view.phase is Phase.AUCTION
        while deal.phase is Phase.AUCTION:
            deal = self._move(deal)
        if not (contract := deal.contract):
            return 0
        # Calls that lead to the same play, for whatever stake, need only one look at it.
        trump = None if kitty_asks_for_trump(deal.variant) else contract.trump
        key = (contract.maker, trump, contract.special, trumps_for(deal.variant, contract))
        if not is_call or key not in known:
            while not (deal.phase is Phase.PLAY and self._can_solve(deal)):
                deal = self._move(deal)
            position, before = position_of(deal)
            left = deal.variant.hand_size - len(deal.tricks)
            known[key] = position.trump, before, left, self._tricks(position, [None])[0]
        trump, *result = known[key]
        return self._worth(evolve(contract, trump=trump), *result)

    def _move(self, deal: Deal) -> Deal:
        results_to_weigh = len(deal.legal_actions()) * deal.variant.hand_size
        self._spend(max(_A_MOVE * deal.variant.deck_size, _A_RESULT * results_to_weigh))
        game = self._view
        view = evolve(deal.view(deal.to_act), scores=game.scores, deals_played=game.deals_played)
        return deal.apply(by_rule_of_thumb(view, "0"))

    def _can_solve(self, deal: Deal) -> bool:
        return deal.variant.hand_size - len(deal.tricks) <= LARGEST_HAND

    def _tricks(self, position: Position, cards: Sequence[Card | None]) -> list[int]:
        session, found = Session(position, self._most_work), list[int]()
        seats, size = len(seats_in_play(position)), position.variant.deck_size
        horizon = min(self._solved // seats, session.board.tricks_left)
        with suppress(TooMuchWork):
            for card in cards:
                found.append(session.rough_tricks(card, horizon, found[-1] if found else None))
        self._spend(self._price * (session.work + len(cards) * size) + _A_SESSION * size)
        if len(found) == len(cards):
            return found
        self._solved = max(horizon - 2, 0) * seats
        return self._tricks(position, cards)

    def _worth(
        self, contract: Contract, before: int, left: int, tricks: int, own: int | None = None
    ) -> float:
        """Of the tricks `left`, the solver gives the makers `tricks`, and perhaps us our `own`."""
        stakes = self._stakes

        def worth(taken: int) -> float:
            ours = own and min(own, left - taken)
            won = None if ours is None else self._view.tricks_won[stakes.team] + ours
            return stakes.worth(contract, before + taken, won)

        if left <= _LAST_TRICKS or left in (tricks, contract.tricks - before):
            return worth(tricks)
        # Defenders who have a trick seldom throw it away, so the blur stops short of them all.
        return expected(odds_around(tricks, left - 1, _BLUR), [*map(worth, range(left))])

    def _spend(self, work: int) -> None:
        self._budget -= work
        if self._budget < 0:
            raise TooMuchWork(Problem(Code.TOO_LARGE, "The bot has thought for long enough."))
