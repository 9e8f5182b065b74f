"""`Game`: deals until someone wins."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

from attrs import define, evolve, field

from bideuchre.basics.chain import Chain
from bideuchre.basics.problems import Code, IllegalAction, Problem, unreadable
from bideuchre.basics.values import as_int, assembled, is_whole
from bideuchre.basics.words import by_team, quote
from bideuchre.cards.card import CardsLike
from bideuchre.cards.shuffle import pick, read_seed
from bideuchre.engine import saves
from bideuchre.engine.deal import Deal
from bideuchre.engine.events import DealScored, Event, GameDrawn, GameWon
from bideuchre.engine.narration import narrate
from bideuchre.engine.sight import read_viewer
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Phase, StartDeal
from bideuchre.rules.deck import Deck
from bideuchre.rules.ending import Ending, verdict
from bideuchre.rules.score_sheet import ScoreSheet
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.rules.seats import next_dealer, read_names, read_seat
from bideuchre.rules.turns import TakesTurns
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant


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
    _earlier: Chain[tuple[int, Deal]]  # Each with the ply at which it was dealt.
    _dealt_at: int
    _deal: Deal | None
    _sheet: ScoreSheet
    _ply: int
    _to_act: int | None
    _phase: Phase
    _legal: tuple[Action, ...] = field(eq=False)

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
        scores, deals_played = self._sheet.scores, self._sheet.deals_played
        self._setup = _Setup(variant, seed, dealer, names, scores, deals_played, scorer)
        self._earlier, self._dealt_at, self._deal, self._ply = Chain(), 0, None, 0
        self._to_act, self._phase, self._legal = dealer, Phase.DEAL, (StartDeal(),)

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
    def scorer(self) -> type[Scorer]:
        """The class that scores the deals."""
        return self._setup.scorer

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
        return (*(deal for _, deal in self._earlier), self._deal) if self._deal else ()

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
        """The team that has won; None while the game goes on, and after a draw."""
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
        return self._legal

    def deal_cards(self, hands: Iterable[CardsLike], kitty: CardsLike | None = None) -> Game:
        """Start the next deal with these cards, in place of the action `deal`.

        Raises:
            IllegalAction: It is not time to deal.
            InvalidDeal: The cards could not have been dealt.
        """
        if problem := self.check(StartDeal()):
            raise IllegalAction(problem)
        assert self._to_act is not None
        variant, names, scorer = self.variant, self.names, self.scorer
        deal = Deal(variant, hands, kitty, dealer=self._to_act, names=names, scorer=scorer)
        earlier = self._earlier.plus((self._dealt_at, self._deal)) if self._deal else self._earlier
        return self._with(earlier, self._ply + 1, deal, self._sheet, self._ply + 1)

    def undo(self) -> Game:
        """The game before its last action. `ply` goes down, so redraw tables from their views.

        Raises:
            IllegalAction: There has been no action.
        """
        if not self._ply:
            raise IllegalAction(Problem(Code.NOTHING_TO_UNDO, "Nothing has happened yet to undo."))
        return self.at(self._ply - 1)

    def at(self, ply: int) -> Game:
        """The game as it was at this `ply`, from 0 to the present. It replays one deal at most.

        Raises:
            ParseError: The game has had no such ply.
        """
        if not is_whole(ply := as_int(ply)) or not 0 <= ply <= self._ply:
            raise unreadable(f"This game's plies are 0 to {self._ply}, not {quote(ply)}.", "ply")
        game: Game = self
        deal = None
        while game.ply > ply:
            game, deal = game._before_the_deal(), game.deal
        if deal and game.ply < ply:
            game = game.deal_cards(deal.dealt, deal.kitty)
            for _, action in deal.history[: ply - game.ply]:
                game = game.apply(action)
        return game

    def view(self, seat: int | None) -> View:
        """What the seat may see now, or with None a spectator.

        Raises:
            IllegalAction: There is no such seat.
        """
        variant, seat = self.variant, read_viewer(self.variant, seat)
        of_the_game: dict[str, Any] = {
            "ply": self._ply,
            "phase": self._phase,
            "to_act": self._to_act,
            "legal_actions": self.legal_actions() if seat == self._to_act else (),
            "deal_number": self.deal_number,
            "scores": self.scores,
            "deals_played": self._sheet.deals_played,
            "winning_team": self.winning_team,
        }
        if self._deal:
            return evolve(self._deal.view(seat), **of_the_game)
        return View(
            variant=variant,
            names=self.names,
            seat=seat,
            dealer=self._setup.dealer,
            card_counts=(0,) * variant.players,
            tricks_won=(0,) * variant.teams,
            **of_the_game,
        )

    def events(self, seat: int | None, *, since: int = 0) -> tuple[Event, ...]:
        """What the seat, or with None a spectator, saw happen after the first `since` actions.

        The cost is that of the deals since then, however long the game.

        Raises:
            IllegalAction: There is no such seat.
        """
        seat = read_viewer(self.variant, seat)
        if not is_whole(since := as_int(since)) or since < 0:
            raise unreadable(f"since is a ply, a whole number from 0, not {quote(since)}.", "since")
        by_deal: list[list[Event]] = []
        if self.winning_team is not None:
            by_deal.append([GameWon(ply=self._ply, team=self.winning_team)])
        elif self.is_over:
            by_deal.append([GameDrawn(ply=self._ply)])
        game: Game = self
        while game._deal and game._ply > since:
            by_deal.append(list(narrate(game._deal, seat, game.deal_number, game._dealt_at)))
            if score := game._deal.score:
                by_deal[-1].append(DealScored(ply=game._ply, score=score, scores=game.scores))
            game = game._before_the_deal()
        return tuple(event for event in chain(*reversed(by_deal)) if event.ply > since)

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain JSON data. It holds every card and the seed: keep it secret."""
        return dict(saves.save(self))

    def to_json(self) -> str:
        """`to_dict` as JSON text."""
        return json.dumps(self.to_dict())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, scorer: type[Scorer] | None = None) -> Game:
        """The game that `to_dict` saved, replayed through all the checks.

        Raises:
            InvalidSave: It is damaged, illegal or newer, or was saved with another `scorer`.
        """
        return saves.restore(cls, data, read_scorer(scorer))

    @classmethod
    def from_json(cls, text: str | bytes, *, scorer: type[Scorer] | None = None) -> Game:
        """`from_dict` for JSON text or a file's bytes, of up to 50 MB."""
        return cls.from_dict(saves.read_json(text), scorer=scorer)

    @property
    def _in_progress(self) -> Deal | None:
        return self._deal if self._deal and not self._deal.is_over else None

    def _refusal(self, problem: Problem) -> IllegalAction:
        return IllegalAction(
            evolve(problem, deal=self.deal_number) if self._in_progress else problem
        )

    def _objection(self, action: Action) -> Problem | None:
        return self._deal.check(action) if self._deal else None

    def _after(self, action: Action) -> Game:
        assert self._to_act is not None
        if (deal := self._in_progress) is None:
            deck = Deck(self.variant).shuffled(seed=self.seed, deal_number=self.deal_number + 1)
            return self.deal_cards(*deck.deal(dealer=self._to_act))
        deal, sheet = deal.apply(action), self._sheet
        if deal.is_over and deal.contract:
            sheet = sheet.add(deal.contract, deal.tricks_won)
        return self._with(self._earlier, self._dealt_at, deal, sheet, self._ply + 1)

    def _before_the_deal(self) -> Game:
        """The game just before the deal on show was dealt."""
        assert self._deal
        sheet = self._sheet.undo() if self._deal.is_over and self._deal.contract else self._sheet
        dealt_at, deal = self._earlier.last or (0, None)
        return self._with(self._earlier.without_last(), dealt_at, deal, sheet, self._dealt_at - 1)

    def _with(
        self,
        earlier: Chain[tuple[int, Deal]],
        dealt_at: int,
        deal: Deal | None,
        sheet: ScoreSheet,
        ply: int,
    ) -> Game:
        turn: tuple[int | None, Phase, tuple[Action, ...]]
        if deal is None:
            turn = self._setup.dealer, Phase.DEAL, (StartDeal(),)
        elif not deal.is_over:
            turn = deal.to_act, deal.phase, deal.legal_actions()
        elif not sheet.is_over:
            dealer = next_dealer(self.variant, deal.dealer, thrown_in=not deal.contract)
            turn = dealer, Phase.DEAL, (StartDeal(),)
        else:
            turn = None, Phase.OVER, ()
        return assembled(Game, self._setup, earlier, dealt_at, deal, sheet, ply, *turn)

    def _too_late(self) -> Problem:
        result = verdict(self.variant, self.names, Ending(self.winning_team))
        message = f"It is all over: {result}, with the score at {by_team(self.scores)}."
        return Problem(Code.GAME_OVER, message)

    def __repr__(self) -> str:
        return (
            f"<Game of {self.variant.name!r}: deal {self.deal_number}, phase {self._phase}, "
            f"scores {by_team(self.scores)}>"
        )
