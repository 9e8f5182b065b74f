"""`Game`: deals until someone wins."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import reduce
from itertools import chain
from typing import Any, NamedTuple, assert_never, cast, final

from attrs import define, evolve, field

from bideuchre import presets
from bideuchre.basics.mixins import SvgDisplay
from bideuchre.basics.persistent_list import PersistentList
from bideuchre.basics.values import as_int, construct_unchecked, evolve_unchecked, is_whole
from bideuchre.basics.words import by_team, quote
from bideuchre.cards.card import CardsLike
from bideuchre.cards.shuffle import pick, read_seed
from bideuchre.dealing.deck import Deck
from bideuchre.engine import saves
from bideuchre.engine.card_moves import read_viewer
from bideuchre.engine.deal import Deal, after_legal_action, ended_by, view_in_game
from bideuchre.engine.narration import Reveal, closing_events, narrate, reveal
from bideuchre.engine.replay import DealLog, log_of, logs_of, replay, replay_states
from bideuchre.engine.table_rules import deal_options
from bideuchre.engine.view import View
from bideuchre.events import Event
from bideuchre.moves.action_reading import Actions
from bideuchre.moves.actions import Action, Phase, StartDeal
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import next_dealer, read_names, read_seat, seats_of
from bideuchre.moves.turns import TakesTurns
from bideuchre.problems import Code, IllegalAction, Problem, unreadable
from bideuchre.rulings import kinds
from bideuchre.rulings.checking import checked_ruling
from bideuchre.scoring.outcome import Totals
from bideuchre.scoring.score_sheet import ScoreSheet
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

_TO_DEAL = Actions([StartDeal()])


class _Setup(NamedTuple):
    variant: Variant
    seed: str
    dealer: int
    names: tuple[str, ...]
    scores: tuple[int, ...]
    deals_played: int


class _Round(NamedTuple):
    """One deal, with the rulings that ended or followed it.

    A new game has a round with no deal, which holds any rulings made before the first deal.
    """

    dealt_at: int = 0  # The ply of the dealing.
    deal: Deal | None = None
    rulings: PersistentList[kinds.AnyRuling] = PersistentList()


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Game(TakesTurns, SvgDisplay):
    """A whole game, with every card in it. Show a player only `view(seat)` and `events(seat)`.

    Args:
        variant: The rules, or a preset's name.
        seed: Decides every shuffle and the first dealer, so keep it secret. With none, the
            operating system gives one.
        dealer: The first dealer's seat.
        scores: The totals to start from, by team.
        deals_played: Scored deals before these.
        names: The players' names, by seat.

    Raises:
        InvalidVariant: There is no such preset.
        InvalidDeal: There is no such seat as the dealer.
        ParseError: The seed, the scores or the names do not fit.

    Examples:
        >>> game = Game("ontario", seed=7, dealer=3, names=["Ann", "Bob", "Cy", "Dee"])
        >>> game = game.apply("deal").apply("bid 5 hearts")
        >>> print(game.check("pass", seat=2))
        Cy must wait: it is Bob's turn to bid or pass.
    """

    _setup: _Setup
    _earlier: PersistentList[_Round]
    _round: _Round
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
    ) -> None:
        variant, seed = presets.get(variant), read_seed(seed)
        if dealer is None:
            dealer = pick(seed, "dealer", range(variant.players))
        dealer, names = read_seat(variant, dealer, "dealer"), read_names(variant, names)
        self._sheet = ScoreSheet(variant, scores, deals_played, names=names)
        scores, deals_played = self._sheet.scores, self._sheet.deals_played
        self._setup = _Setup(variant, seed, dealer, names, scores, deals_played)
        self._earlier, self._round, self._ply = PersistentList(), _Round(), 0
        self._to_act, self._phase, self._legal = dealer, Phase.DEAL, _TO_DEAL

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
        return self._round.deal

    @property
    def deals(self) -> tuple[Deal, ...]:
        """Every deal so far, the current one included."""
        return tuple(each.deal for each in (*self._earlier, self._round) if each.deal)

    @property
    def deal_number(self) -> int:
        """The number of `deal`, counting those thrown in and those in `deals_played`."""
        return self._setup.deals_played + len(self._earlier)

    @property
    def sheet(self) -> ScoreSheet:
        """The score sheet."""
        return self._sheet

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by team."""
        return self._sheet.scores

    @property
    def deals_played(self) -> int:
        """How many deals have been scored, with those that the game was told came before it."""
        return self._sheet.deals_played

    @property
    def winning_team(self) -> int | None:
        """The team that has won; None while the game goes on, and after a draw."""
        return self._sheet.winning_team

    @property
    def ply(self) -> int:
        """How many actions and rulings there have been."""
        return self._ply

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """Each action so far, as (seat, action). It includes the secret ones."""
        return tuple(
            entry for deal in self.deals for entry in ((deal.dealer, StartDeal()), *deal.history)
        )

    @property
    def rulings(self) -> tuple[kinds.Ruling, ...]:
        """Each claim, misdeal or other decision of the table so far. They are not in `history`."""
        return tuple(ruling for each in (*self._earlier, self._round) for ruling in each.rulings)

    def legal_actions(self) -> tuple[Action, ...]:
        """Between deals just `StartDeal`; otherwise those of `Deal.legal_actions`."""
        return self._legal

    def deal_cards(self, hands: Iterable[CardsLike], kitty: CardsLike | None = None) -> Game:
        """Start the next deal with these cards, in place of the action `deal`.

        Args:
            hands: The cards of each seat.
            kitty: The kitty, where the variant has one.

        Raises:
            IllegalAction: It is not time to deal.
            InvalidDeal: The cards could not have been dealt.
        """
        if problem := self.check(StartDeal()):
            raise IllegalAction(problem)
        assert self._to_act is not None
        variant, names = self.variant, self.names
        totals = deal_options(variant, Totals(self.scores, self.deals_played))
        deal = Deal(variant, hands, kitty, dealer=self._to_act, names=names, **totals)
        ply = self._ply + 1
        return self._with(self._earlier.plus(self._round), _Round(ply, deal), self._sheet, ply)

    def claim(self, seat: int) -> Game:
        """The game after a seat claims all the remaining tricks. Like any ruling, it adds one ply.

        Args:
            seat: The seat that claims. Its view must say `can_claim`.

        Raises:
            IllegalAction: The seat is not on lead, or cannot be sure of every trick.
        """
        return self._after_ruling(kinds.Claim(seat))

    def concede(self, seat: int) -> Game:
        """The game after a seat gives up all the remaining tricks for its team.

        Args:
            seat: The seat that concedes. Its view must say `can_concede`.

        Raises:
            IllegalAction: No tricks are being played, the seat sits out, or more than two teams
                are playing.
        """
        return self._after_ruling(kinds.Concession(seat))

    def settle(self, tricks_won: Iterable[int]) -> Game:
        """The game after the table agrees on the result of the deal without playing it out.

        Args:
            tricks_won: The final tricks of each team. None may be fewer than it has taken already.

        Raises:
            IllegalAction: No tricks are being played, or the deal cannot end with these.
        """
        return self._after_ruling(kinds.Settlement(cast("tuple[int, ...]", tricks_won)))

    def rule_renege(self, seat: int) -> Game:
        """The game after the table finds that a seat reneged, so that its team loses the deal.

        Args:
            seat: The seat that failed to follow suit.

        Raises:
            IllegalAction: No tricks are being played, or the seat sits out.
        """
        return self._after_ruling(kinds.CaughtRenege(seat))

    def misdeal(self) -> Game:
        """The game after the deal is declared void. The same dealer then deals new cards.

        Raises:
            IllegalAction: No deal is in progress.
        """
        return self._after_ruling(kinds.Misdeal())

    def adjust(self, points: Iterable[int]) -> Game:
        """The game with points added to the deal just scored. The end of the game is judged again.

        Args:
            points: The points for each team. A penalty is negative.

        Raises:
            IllegalAction: No deal has just been scored, or a team has resigned.
        """
        return self._after_ruling(kinds.Adjustment(cast("tuple[int, ...]", points)))

    def resign(self, seat: int) -> Game:
        """The game after a team gives up. The highest of the other teams wins, or they draw.

        Args:
            seat: Any seat of the team that gives up.

        Raises:
            IllegalAction: The game is already over.
        """
        return self._after_ruling(kinds.Resignation(seat))

    def reveal(self) -> Reveal:
        """Every hand, the kitty, the discards and the gifts of the deal that has just ended.

        Raises:
            IllegalAction: There is no deal yet, or it is not over.
        """
        return reveal(self.deal)

    def renamed(self, names: Iterable[str]) -> Game:
        """The same game with other names, as when someone takes over a seat.

        Args:
            names: The players' names, by seat.

        Raises:
            ParseError: There is not one different name for each seat.
        """
        setup = self._setup._replace(names=read_names(self.variant, names))
        start = self.at(0)
        sheet = evolve_unchecked(start.sheet, names=setup.names)
        return replay(evolve_unchecked(start, setup=setup, sheet=sheet), *logs_of(self))

    def undo(self) -> Game:
        """The game before its last action or ruling. `ply` goes down, so redraw from the views.

        Raises:
            IllegalAction: There has been no action.
        """
        if not self._ply:
            raise IllegalAction(Problem(Code.NOTHING_TO_UNDO, "Nothing has happened yet to undo."))
        return self.at(self._ply - 1)

    def at(self, ply: int) -> Game:
        """The game as it was at this `ply`, from 0 to the present. It replays one deal at most.

        Args:
            ply: How many actions and rulings to keep.

        Raises:
            ParseError: The game has had no such ply.
        """
        if not is_whole(ply := as_int(ply)) or not 0 <= ply <= self._ply:
            raise unreadable(f"This game's plies are 0 to {self._ply}, not {quote(ply)}.", "ply")
        game = self
        undone = _Round()
        while game.ply > ply:
            game, undone = game._before_the_round(), game._round
        cards, actions, rulings = log_of(undone.deal, undone.rulings)
        if not (plies := ply - game.ply):
            return game
        actions = actions[: (plies := plies - (cards is not None))]
        return replay(game, DealLog(cards, actions, rulings[: plies - len(actions)]))

    def view(self, seat: int | None) -> View:
        """What one seat may see now.

        Args:
            seat: The seat, or None for a spectator.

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
            "deals_played": self.deals_played,
            "winning_team": self.winning_team,
            "rulings": tuple(self._round.rulings),
        }
        if self.deal:
            return view_in_game(self.deal, seat, **of_the_game)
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
        """What one seat saw happen, in order. It costs only the deals asked for, in any game.

        Args:
            seat: The seat, or None for a spectator.
            since: Give only the events after this ply, such as that of the seat's last view.

        Raises:
            IllegalAction: There is no such seat.
            ParseError: `since` is not a whole number from 0.
        """
        seat = read_viewer(self.variant, seat)
        if not is_whole(since := as_int(since)) or since < 0:
            raise unreadable(f"since is a ply, a whole number from 0, not {quote(since)}.", "since")
        by_round: list[list[Event]] = []
        game = self
        while game._ply > since:
            dealt_at, deal, rulings = game._round
            told = list(narrate(deal, seat, game.deal_number, dealt_at)) if deal else []
            states = replay_states(game.at(game._ply - len(rulings)), log_of(None, rulings))
            for state, ruling in zip(states, (None, *rulings), strict=True):
                told += closing_events(state, ruling)
            by_round.append(told)
            game = game._before_the_round()
        return tuple(event for event in chain(*reversed(by_round)) if event.ply > since)

    def to_dict(self) -> dict[str, Any]:
        """The whole game as plain JSON data. It holds every card and the seed: keep it secret.

        Raises:
            InvalidVariant: A function made the class of one of its house rules, and has since made
                another of that name.
        """
        start = {key: getattr(self._setup, key) for key in ("dealer", "scores", "deals_played")}
        return saves.save(self, start)

    def to_json(self) -> str:
        """`to_dict` as JSON text."""
        return json.dumps(self.to_dict())

    @classmethod
    def from_dict(cls, data: Mapping[str, Any], *, rescore: bool = False) -> Game:
        """The game that `to_dict` saved, replayed through all the checks.

        Args:
            data: What `to_dict` returned.
            rescore: Take the points that the rules give now, as after a house rule was mended. A
                game that would then have ended earlier is still refused.

        Raises:
            InvalidSave: It is damaged, illegal or newer, or names a house rule that is not defined.
        """
        return saves.restore(cls, data, rescore=rescore)

    @classmethod
    def from_json(cls, text: str | bytes, *, rescore: bool = False) -> Game:
        """The game that `to_json` saved, replayed through all the checks.

        Args:
            text: JSON text or a file's bytes, of up to 50 MB.
            rescore: Take the points that the rules give now, as for `from_dict`.

        Raises:
            InvalidSave: It is damaged, illegal or newer, or names a house rule that is not defined.
        """
        return cls.from_dict(saves.read_json(text), rescore=rescore)

    def _refusal(self, problem: Problem) -> IllegalAction:
        in_progress = self.deal and not self.deal.is_over
        return IllegalAction(evolve(problem, deal=self.deal_number) if in_progress else problem)

    def _objection(self, action: Action) -> Problem | None:
        return self.deal.check(action) if self.deal else None

    def _after(self, action: Action) -> Game:
        assert self._to_act is not None
        if (deal := self.deal) is None or deal.is_over:
            deck = Deck(self.variant).shuffled(seed=self.seed, deal_number=self.deal_number + 1)
            return self.deal_cards(*deck.deal(dealer=self._to_act))
        return self._with_deal(after_legal_action(deal, action), 1)

    def _after_log(self, log: DealLog) -> Game:
        game, taken = self if log.cards is None else self.deal_cards(*log.cards), 0
        if deal := game.deal:
            # No game is built between two moves. One that the deal refuses goes to the game below.
            with suppress(IllegalAction):
                for action in log.actions:
                    deal, taken = deal.apply(action), taken + 1
            game = Game._with_deal(game, deal, taken) if taken else game
        game = reduce(Game.apply, log.actions[taken:], game)
        return reduce(Game._after_ruling, log.rulings, game)

    def _with_deal(self, deal: Deal, plies: int) -> Game:
        """The game once so many more actions have led to this state of its deal."""
        now, sheet = _Round(self._round.dealt_at, deal), self._sheet
        if deal.is_over and deal.contract:
            sheet = sheet.add(deal.contract, deal.tricks_won)
        return self._with(self._earlier, now, sheet, self._ply + plies)

    def _after_ruling(self, ruling: kinds.AnyRuling) -> Game:
        (dealt_at, deal, rulings), ply = self._round, self._ply + 1
        # An adjustment can undo a win by points, but nothing can undo a resignation.
        may_follow_the_end = isinstance(ruling, kinds.Adjustment) and not self._has_resignation
        try:
            ruling = checked_ruling(self.variant, ruling)
            if self.is_over and not may_follow_the_end:
                raise IllegalAction(self._too_late())
            deal, sheet = apply_ruling(ruling, deal, self._sheet)
        except IllegalAction as error:
            raise self._refusal(error.problems[0]) from None
        now = _Round(dealt_at, deal, rulings.plus(evolve(ruling, ply=ply)))
        return self._with(self._earlier, now, sheet, ply)

    @property
    def _has_resignation(self) -> bool:
        return isinstance(self._round.rulings.last, kinds.Resignation)

    def _before_the_round(self) -> Game:
        """The game just before the current deal was dealt."""
        sheet = self._sheet.undo() if self._has_resignation else self._sheet
        sheet = sheet.undo() if self.deal and self.deal.score else sheet
        ply = max(self._round.dealt_at - 1, 0)
        return self._with(self._earlier.without_last(), self._earlier.last or _Round(), sheet, ply)

    def _with(
        self, earlier: PersistentList[_Round], now: _Round, sheet: ScoreSheet, ply: int
    ) -> Game:
        turn: tuple[int | None, Phase, tuple[Action, ...]]
        if (deal := now.deal) and not deal.is_over:
            turn = deal.to_act, deal.phase, deal.legal_actions()
        elif sheet.is_over:
            turn = None, Phase.OVER, ()
        else:
            dealer = deal.dealer if deal else self._setup.dealer
            if deal and not isinstance(now.rulings.last, kinds.Misdeal):
                dealer = next_dealer(self.variant, dealer, thrown_in=not deal.contract)
            turn = dealer, Phase.DEAL, _TO_DEAL
        return construct_unchecked(Game, self._setup, earlier, now, sheet, ply, *turn)

    def _too_late(self) -> Problem:
        if self.winning_team is None:
            return refusal("game_drawn", scores=self.scores)
        winners = seats_of(self.variant, self.winning_team)
        return refusal("game_won", self.names, winners=winners, scores=self.scores)

    def __repr__(self) -> str:
        return (
            f"<Game of {self.variant.name!r}: deal {self.deal_number}, phase {self._phase}, "
            f"scores {by_team(self.scores)}>"
        )


def apply_ruling(
    ruling: kinds.AnyRuling, deal: Deal | None, sheet: ScoreSheet
) -> tuple[Deal | None, ScoreSheet]:
    """The deal and the score sheet after the ruling. Raises IllegalAction."""
    match ruling:
        case kinds.Adjustment(points):
            if not (deal and deal.score):
                raise IllegalAction(refusal("nothing_to_adjust"))
            return deal, sheet.adjust(points)
        case kinds.Resignation(seat):
            if deal and not deal.is_over:
                deal = ended_by(deal, ruling)
            return deal, sheet.resign(team_of(sheet.variant, seat))
        case kinds.Misdeal():
            if deal is None:
                raise IllegalAction(refusal("no_deal_in_progress"))
            return ended_by(deal, ruling), sheet
        case kinds.Claim() | kinds.Concession() | kinds.Settlement() | kinds.CaughtRenege():
            if deal is None:
                raise IllegalAction(refusal("not_in_play"))
            score = (deal := ended_by(deal, ruling)).score
            assert score
            return deal, sheet.add(score.contract, score.tricks_won, score.reneged_by)
        case _:
            assert_never(ruling)
