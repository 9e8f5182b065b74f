"""`Game`: deals until someone wins."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from attrs import define, evolve

from bideuchre import presets
from bideuchre._chain import Chain
from bideuchre._seats import left_of, read_names, read_seat, team_name
from bideuchre._shuffle import pick, read_seed
from bideuchre._turns import TakesTurns
from bideuchre._words import by_team
from bideuchre.actions import Action, Phase, StartDeal
from bideuchre.cards import CardsLike
from bideuchre.deal import Deal
from bideuchre.deck import Deck
from bideuchre.problems import Code, IllegalAction, Problem
from bideuchre.score_sheet import ScoreSheet
from bideuchre.scoring import Scorer, read_scorer
from bideuchre.variant import Variant


class _Setup(NamedTuple):
    variant: Variant
    seed: str
    dealer: int
    names: tuple[str, ...]
    scores: tuple[int, ...]
    deals_played: int
    scorer: type[Scorer]


@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Game(TakesTurns):
    """A whole game, with every card in it. Show a player only `view(seat)` and `events(seat)`.

    Args:
        variant: The rules, or a preset's name.
        seed: Decides every shuffle and the first dealer, so keep it secret. With none, the
            operating system gives one.
        dealer: The first dealer's seat.
        scores: The totals to start from, by team.
        deals_played: Scored deals before these.
        names: The players' names, by seat.
        scorer: A subclass of `Scorer` to use in its place.

    Examples:
        >>> game = Game("ontario", seed=7, dealer=3, names=["Ann", "Bob", "Cy", "Dee"])
        >>> game = game.apply("deal").apply("bid 5 hearts")
        >>> print(game.check("pass", seat=2))
        Cy must wait: it is Bob's turn to bid or pass.
    """

    _setup: _Setup
    _earlier: Chain[Deal]
    _deal: Deal | None
    _sheet: ScoreSheet
    _ply: int
    _to_act: int | None
    _phase: Phase

    def __init__(
        self,
        variant: Variant | str,
        *,
        seed: int | str | None = None,
        dealer: int | None = None,
        scores: Iterable[int] | None = None,
        deals_played: int = 0,
        names: Iterable[str] | None = None,
        scorer: type[Scorer] | None = None,
    ) -> None:
        variant, seed, scorer = presets.get(variant), read_seed(seed), read_scorer(scorer)
        if dealer is None:
            dealer = pick(seed, "dealer", range(variant.players))
        dealer, names = read_seat(variant, dealer, "dealer"), read_names(variant, names)
        self._sheet = ScoreSheet(variant, scores, deals_played, scorer=scorer)
        self._setup = _Setup(variant, seed, dealer, names, self.scores, deals_played, scorer)
        self._earlier, self._deal, self._ply = Chain(), None, 0
        self._to_act, self._phase = dealer, Phase.DEAL

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._setup.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._setup.names

    @property
    def seed(self) -> str:
        """The secret behind every shuffle, as text."""
        return self._setup.seed

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._phase

    @property
    def deal(self) -> Deal | None:
        """The current deal, or between deals the last one. None before the first."""
        return self._deal

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Every deal so far, the current one included."""
        return (*self._earlier, self._deal) if self._deal else ()

    @property
    def deal_number(self) -> int:
        """The number of `deal`, counting those thrown in and those in `deals_played`."""
        return self._setup.deals_played + len(self._earlier) + (self._deal is not None)

    @property
    def sheet(self) -> ScoreSheet:
        """The score sheet."""
        return self._sheet

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by team."""
        return self._sheet.scores

    @property
    def winning_team(self) -> int | None:
        """The team that has won; None while the game goes on."""
        return self._sheet.winning_team

    @property
    def ply(self) -> int:
        """How many actions there have been."""
        return self._ply

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """Each action so far, as (seat, action). It includes the secret ones."""
        return tuple(
            entry for deal in self.deals for entry in ((deal.dealer, StartDeal()), *deal.history)
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """Between deals just `StartDeal`; otherwise those of `Deal.legal_actions`."""
        deal = self._deal
        if deal is not None and deal._to_act is not None:
            return deal.legal_actions()
        return () if self._to_act is None else (StartDeal(),)

    def deal_cards(self, hands: Iterable[CardsLike], kitty: CardsLike | None = None) -> Game:
        """Start the next deal with these cards, in place of the action `deal`.

        Raises:
            IllegalAction: It is not time to deal.
            InvalidDeal: The cards could not have been dealt.
        """
        if problem := self.check(StartDeal()):
            raise IllegalAction(problem)
        setup, dealer = self._setup, self._to_act
        assert dealer is not None
        deal = Deal(
            setup.variant, hands, kitty, dealer=dealer, names=setup.names, scorer=setup.scorer
        )
        earlier = self._earlier.plus(self._deal) if self._deal else self._earlier
        return self._with(earlier, deal, self._sheet, self._ply + 1)

    def _objection(self, action: Action) -> Problem | None:
        if self._deal is None or isinstance(action, StartDeal):
            return None
        problem = self._deal._objection(action)
        return problem and evolve(problem, deal=self.deal_number)

    def _after(self, action: Action) -> Game:
        if self._deal is None or isinstance(action, StartDeal):
            assert self._to_act is not None
            deck = Deck(self.variant).shuffled(seed=self.seed, deal_number=self.deal_number + 1)
            return self.deal_cards(*deck.deal(dealer=self._to_act))
        deal, sheet = self._deal._after(action), self._sheet
        if deal._to_act is None and deal.contract:
            sheet = sheet.add(deal.contract, deal.tricks_won)
        return self._with(self._earlier, deal, sheet, self._ply + 1)

    def _with(self, earlier: Chain[Deal], deal: Deal | None, sheet: ScoreSheet, ply: int) -> Game:
        new = object.__new__(Game)
        new._setup, new._earlier, new._deal = self._setup, earlier, deal
        new._sheet, new._ply = sheet, ply
        if deal is None:
            new._to_act, new._phase = self._setup.dealer, Phase.DEAL
        elif deal._to_act is not None:
            new._to_act, new._phase = deal._to_act, deal._phase
        elif sheet.winning_team is None:
            new._to_act, new._phase = left_of(self.variant, deal.dealer), Phase.DEAL
        else:
            new._to_act, new._phase = None, Phase.OVER
        return new

    def _too_late(self) -> Problem:
        assert self.winning_team is not None
        winners = team_name(self.variant, self.names, self.winning_team)
        message = f"The game is over: {winners} won, with the score at {by_team(self.scores)}."
        return Problem(Code.GAME_OVER, message)

    def __repr__(self) -> str:
        return (
            f"<Game of {self.variant.name!r}: deal {self.deal_number}, phase {self._phase}, "
            f"scores {by_team(self.scores)}>"
        )
