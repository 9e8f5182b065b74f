"""`Game`: deals until someone wins."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from itertools import chain
from types import EllipsisType
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import define, evolve

from bideuchre.basics.chain import Chain
from bideuchre.basics.problems import Code, IllegalAction, Problem, unreadable
from bideuchre.basics.values import as_int, is_whole, plain
from bideuchre.basics.words import by_team, quote
from bideuchre.cards.card import CardsLike
from bideuchre.cards.shuffle import pick, read_seed
from bideuchre.engine import saves
from bideuchre.engine.deal import Deal
from bideuchre.engine.sight import read_viewer
from bideuchre.engine.view import View
from bideuchre.rules.actions import Action, Phase, StartDeal
from bideuchre.rules.deck import Deck
from bideuchre.rules.score_sheet import ScoreSheet
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.rules.seats import left_of, read_names, read_seat, team_name
from bideuchre.rules.turns import TakesTurns
from bideuchre.variant import presets
from bideuchre.variant.variant import Variant

if TYPE_CHECKING:
    from bideuchre.engine.events import Event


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
        scores, deals_played = self._sheet.scores, self._sheet.deals_played
        self._setup = _Setup(variant, seed, dealer, names, scores, deals_played, scorer)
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

    def apply(self, action: Action | str, *, seat: int | EllipsisType | None = ...) -> Game:
        """The game after the action. This one stays as it is.

        Raises:
            IllegalAction: With the problem that `check` gives.
        """
        deal = self._deal
        if deal is None or deal._to_act is None:
            return self._after(self._allowed(action, seat))
        try:
            deal = deal.apply(action, seat=seat)
        except IllegalAction as refusal:
            raise IllegalAction(*map(self._in_this_deal, refusal.problems)) from None
        sheet = self._sheet
        if deal._to_act is None and (score := deal.score):
            sheet = sheet._plus(score, (0,) * self.variant.teams)
        return self._with(self._earlier, deal, sheet, self._ply + 1)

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
        earlier = self._earlier.plus(self._deal) if self._deal else self._earlier
        return self._with(earlier, deal, self._sheet, self._ply + 1)

    def undo(self) -> Game:
        """The game before its last action. `ply` goes down, so redraw tables from their views.

        Raises:
            IllegalAction: There has been no action.
        """
        deal, sheet, ply = self._deal, self._sheet, self._ply - 1
        if deal is None:
            raise IllegalAction(Problem(Code.NOTHING_TO_UNDO, "Nothing has happened yet to undo."))
        if not deal._ply:
            earlier = self._earlier.without_last() if self._earlier else self._earlier
            return self._with(earlier, self._earlier.last, sheet, ply)
        if deal.is_over and deal.contract:
            sheet = sheet._without_last()
        return self._with(self._earlier, deal._undone(), sheet, ply)

    def view(self, seat: int | None) -> View:
        """What the seat may see now, or with None a spectator.

        Raises:
            IllegalAction: There is no such seat.
        """
        variant, deal, sheet = self.variant, self._deal, self._sheet
        seat = read_viewer(variant, seat)
        seen = (
            deal._seen_by(seat)
            if deal
            else {
                "variant": variant,
                "names": self.names,
                "seat": seat,
                "dealer": self._setup.dealer,
                "card_counts": (0,) * variant.players,
                "tricks_won": (0,) * variant.teams,
            }
        )
        return View(
            **seen,
            ply=self._ply,
            phase=self._phase,
            to_act=self._to_act,
            legal_actions=self.legal_actions() if seat == self._to_act else (),
            deal_number=self.deal_number,
            score=deal.score if deal else None,
            scores=sheet.scores,
            deals_played=sheet.deals_played,
            winning_team=sheet.winning_team,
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
        # Imported on first use, because making the kinds of event is a tenth of our import.
        from bideuchre.engine.narration import events_since  # noqa: PLC0415

        latest_first = chain([self._deal] if self._deal else [], reversed(self._earlier))
        return events_since(latest_first, self._sheet, seat, self.deal_number, self._ply, since)

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain JSON data. It holds every card and the seed: keep it secret."""
        setup = self._setup
        return {
            "format": saves.FORMAT,
            "variant": setup.variant.to_dict(),
            "scorer": saves.scorer_name(setup.scorer),
            "names": list(setup.names),
            "seed": setup.seed,
            "start": {
                "dealer": setup.dealer,
                "scores": list(setup.scores),
                "deals_played": setup.deals_played,
            },
            "deals": [saves.saved_deal(deal) for deal in self.deals],
            "ply": self._ply,
            "scores": list(self.scores),
            "winning_team": self.winning_team,
        }

    def to_json(self) -> str:
        """`to_dict` as JSON text."""
        return json.dumps(self.to_dict())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, scorer: type[Scorer] | None = None) -> Game:
        """The game that `to_dict` saved, replayed through all the checks.

        Raises:
            InvalidSave: It is damaged, illegal or newer, or was saved with another `scorer`.
        """
        scorer = read_scorer(scorer)
        saves.check_shape(data, scorer)
        options = {"seed": data["seed"], "names": data["names"], **data["start"]}
        with saves.as_invalid_save():
            game = cls(Variant.from_dict(data["variant"]), **options, scorer=scorer)
        for saved in data["deals"]:
            with saves.as_invalid_save(game.deal_number + 1):
                game = game.deal_cards(saved["hands"], saved["kitty"])
                for action in saved["actions"]:
                    game = game.apply(action)
            points = game._deal.points if game._deal else None
            saves.check_result("points", saved["points"], plain(points), scorer)
        for field in ("ply", "scores", "winning_team"):
            saves.check_result(field, data[field], plain(getattr(game, field)), scorer)
        return game

    @classmethod
    def from_json(cls, text: str | bytes, *, scorer: type[Scorer] | None = None) -> Game:
        """`from_dict` for JSON text or a file's bytes, of up to 50 MB."""
        return cls.from_dict(saves.read_json(text), scorer=scorer)

    def _judge(self, action: Action | str, seat: int | EllipsisType | None) -> Action | Problem:
        verdict = super()._judge(action, seat)
        if isinstance(verdict, Problem) and self._deal and not self._deal.is_over:
            return self._in_this_deal(verdict)
        return verdict

    def _in_this_deal(self, problem: Problem) -> Problem:
        return evolve(problem, deal=self.deal_number)

    def _objection(self, action: Action) -> Problem | None:
        if self._deal is None or isinstance(action, StartDeal):
            return None
        return self._deal._objection(action)

    def _after(self, action: Action) -> Game:
        """Only dealing comes here: `apply` hands every other action to the deal."""
        assert self._to_act is not None
        deck = Deck(self.variant).shuffled(seed=self.seed, deal_number=self.deal_number + 1)
        return self.deal_cards(*deck.deal(dealer=self._to_act))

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
