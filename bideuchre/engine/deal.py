"""`Deal`: from the cards as dealt to the score, by an auction, a preparation and the play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from operator import add
from typing import Any, NamedTuple, assert_never, final

from attrs import define, evolve, field

from bideuchre import presets
from bideuchre.basics.mixins import SvgDisplay
from bideuchre.basics.values import evolve_unchecked, to_json_data
from bideuchre.bidding.auction import Auction, auction_under
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import as_it_stands, every_trick_to_the_makers, needs_play
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Cards, CardsLike
from bideuchre.cards.packed import Hand
from bideuchre.cards.trump import fanned
from bideuchre.dealing.dealt import AsDealt, read_as_dealt
from bideuchre.engine.card_moves import CardMoves, Done, cards_seen_moving, read_viewer
from bideuchre.engine.card_play import CardPlay
from bideuchre.engine.inference import claim_objection
from bideuchre.engine.table_rules import allowed_actions, table_objection
from bideuchre.engine.view import View
from bideuchre.moves.action_reading import Actions
from bideuchre.moves.actions import Action, Pass, Phase, Play
from bideuchre.moves.hooks import caches_answers
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import count_by_team, read_names, read_seat
from bideuchre.moves.stored import StoredDict, cards_and_actions, stored_cards
from bideuchre.moves.turns import TakesTurns
from bideuchre.play.trick import Trick, rules_of_play
from bideuchre.play.trick_rules import first_leader
from bideuchre.problems import Code, IllegalAction, Problem
from bideuchre.rulings import kinds
from bideuchre.rulings.checking import play_ruling_problem, read_ruling, tricks_after
from bideuchre.scoring.outcome import Outcome, Score, Totals
from bideuchre.scoring.scorer import Scorer, outcome_of, read_totals, score_of
from bideuchre.variant.variant import Variant, without_views

_plays = packed.one_for_each_card(Play)


class EarlyEnd(NamedTuple):
    """How a deal ended before its last card.

    Attributes:
        tricks_won: None if the deal is void.
        ruling: None if no defender stayed in.
    """

    tricks_won: tuple[int, ...] | None
    ruling: kinds.AnyRuling | None = None


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Deal(TakesTurns, SvgDisplay):
    """One deal, with every card in it. Show a player only `view(seat)`.

    Args:
        variant: The rules, or a preset's name.
        hands: The cards of each seat.
        kitty: The kitty, where the variant has one.
        dealer: The dealer's seat.
        names: What messages call the players.
        scores: The totals before this deal, by team. They are needed only if a house rule has
            `legal_actions` or sets `reads_totals`.
        deals_played: The number of scored deals before this one. It goes with `scores`.

    Raises:
        InvalidDeal: The cards could not have been dealt. Every problem is listed. Or a house rule
            needs the totals, and they were not given.

    Examples:
        >>> from bideuchre import Deck
        >>> deal = Deal("kitty", *Deck("kitty").shuffled(seed=1).deal(dealer=0), dealer=0)
        >>> while not deal.is_over:
        ...     deal = deal.apply(deal.legal_actions()[-1])
        >>> str(deal.contract), sum(deal.tricks_won)
        ('Shooter low', 11)
    """

    _dealt: AsDealt
    # Each phase is None until it begins, and stays once it is over.
    _auction: Auction
    _preparation: CardMoves | None
    _play: CardPlay | None
    _early_end: EarlyEnd | None
    _to_act: int | None
    _phase: Phase
    _legal: tuple[Action, ...] = field(eq=False)

    def __init__(
        self,
        variant: Variant | str,
        hands: Iterable[CardsLike],
        kitty: CardsLike | None = None,
        *,
        dealer: int,
        names: Iterable[str] | None = None,
        scores: Iterable[int] | None = None,
        deals_played: int | None = None,
    ) -> None:
        variant = presets.get(variant)
        dealer, names = read_seat(variant, dealer, "dealer"), read_names(variant, names)
        self._dealt = read_as_dealt(variant, hands, kitty, names)
        if scores is not None or deals_played is not None or variant.house_rules.need_totals:
            self._dealt.totals = read_totals(variant, scores, deals_played)
        self._preparation = self._early_end = None
        self._enter_auction(_opening(variant, dealer, names))
        if self._dealt.phases_with_rules:
            self._ask_table_rules()

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._dealt.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._dealt.names

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._auction.dealer

    @property
    def phase(self) -> Phase:
        """What the deal is waiting for."""
        return self._phase

    @property
    def dealt(self) -> tuple[tuple[Card, ...], ...]:
        """The hands as they were dealt."""
        return tuple(map(Cards, self._dealt.hands))

    @property
    def kitty(self) -> tuple[Card, ...]:
        """The kitty as it was dealt."""
        return Cards(self._dealt.kitty)

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The hands as they are held now: in the order dealt, then any cards received."""
        return self._dealt.in_order(self._held)

    @property
    def face_down(self) -> tuple[Card, ...]:
        """The cards that lie face down now: the kitty until it is taken, then the discards."""
        return Cards(self._preparation.face_down) if self._preparation else self.kitty

    @property
    def auction(self) -> Auction:
        """The auction, in progress or over."""
        if self._dealt.phases_with_rules:
            return auction_under(self.variant, self._auction)
        return self._auction

    @property
    def contract(self) -> Contract | None:
        """The contract, with the trump as it now stands. None in the auction, or if all passed."""
        return self._preparation.sequencer.contract if self._preparation else None

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play, because of the bid or a declaration."""
        return self.contract.sitting_out(self.variant) if self.contract else ()

    @property
    def trick(self) -> Trick | None:
        """The trick in progress, which is empty before the lead. None outside the play.

        A trick that the table left unfinished stays.
        """
        return self._play.trick if self._play and (self._play.cards or not self.is_over) else None

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The complete tricks."""
        return self._play.tricks if self._play else ()

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """Tricks taken so far, by team, with any that were awarded without being played."""
        if self._early_end and self._early_end.tricks_won:
            return self._early_end.tricks_won
        taken = self._play.taken if self._play else ()
        return count_by_team(self.variant, [winner for _, _, winner in taken])

    @property
    def score(self) -> Score | None:
        """The points and their reason. None until the deal is over, and if it did not count."""
        return score_of(self.variant, outcome) if (outcome := self._outcome) else None

    @property
    def points(self) -> tuple[int, ...] | None:
        """Points by team; None until the deal is over, and zeros if it did not count."""
        if outcome := self._outcome:
            return Scorer(self.variant).points(outcome)
        return (0,) * self.variant.teams if self.is_over else None

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """Each action so far, as (seat, action). It includes the secret ones."""
        return (
            *self._auction.history,
            *(self._preparation.history if self._preparation else ()),
            *(self._play.history if self._play else ()),
        )

    def legal_actions(self) -> tuple[Action, ...]:
        """All that the seat to act may do, without repeats.

        Calls are in the order of `Auction.legal_actions`, trumps in the order of `Trump`, and
        cards in the order of a new deck: clubs, diamonds, hearts, spades, each from low to high.
        """
        # The cards to play are kept in a plain tuple, in which `apply` finds one more quickly.
        return Actions(self._legal) if self._preparation else self._legal

    def view(self, seat: int | None) -> View:
        """What one seat may see. Its `scores` are the points of this deal, plus any totals given.

        Args:
            seat: The seat, or None for a spectator.

        Raises:
            IllegalAction: There is no such seat.
        """
        seat, score = read_viewer(self.variant, seat), self.score
        moves = sum(action is not None for _, action, _ in self._done)
        before, played = self._dealt.totals or ((0,) * self.variant.teams, 0)
        return self._view_in_game(
            seat,
            ply=len(self._auction.history) + moves + (self._play.count if self._play else 0),
            phase=self._phase,
            to_act=self._to_act,
            legal_actions=self.legal_actions() if seat == self._to_act else (),
            deal_number=played + 1,
            scores=tuple(map(add, before, score.points)) if score else before,
            deals_played=played + (score is not None),
        )

    def to_dict(self) -> dict[str, Any]:
        """The deal as plain JSON data, with any ruling that ended it. It holds every card."""
        history, ruling = self.history, self._early_end and self._early_end.ruling
        totals = self._dealt.totals
        return {
            "dealer": self.dealer,
            **({"scores": list(totals[0]), "deals_played": totals[1]} if totals else {}),
            **cards_and_actions(self.dealt, self.kitty, history),
            "ruling": evolve(ruling, ply=len(history) + 1).to_dict() if ruling else None,
            "points": to_json_data(self.points),
        }

    @classmethod
    def from_dict(
        cls, variant: Variant | str, data: Mapping[str, Any], *, names: Iterable[str] | None = None
    ) -> Deal:
        """The deal that `to_dict` gave. Its actions are replayed through the usual checks.

        Args:
            variant: The rules, or a preset's name.
            data: What `to_dict` returned.
            names: What messages call the players.

        Raises:
            ParseError: It is not a deal's dict.
            InvalidDeal: The cards could not have been dealt, or the stored points are wrong.
            IllegalAction: An action or the ruling is not allowed.
        """
        stored = StoredDict(data, "the stored deal")
        totals = {key: stored.get(key) for key in Totals._fields}
        deal = cls(variant, *stored_cards(stored), dealer=stored["dealer"], names=names, **totals)
        for action in stored.typed("actions", list):
            deal = deal.apply(action)
        if stored.get("ruling") is not None:
            ruling = read_ruling(deal.variant, StoredDict(stored["ruling"], "the stored ruling"))
            deal = ended_by(deal, ruling)
        stored.check_results(Code.WRONG_SCORE, points=deal.points)
        return deal

    def _view_in_game(self, seat: int | None, **of_the_game: Any) -> View:
        """A seat's view of the deal, with the fields that depend on the game around it."""
        dealt, preparation, play, held = self._dealt, self._preparation, self._play, self._held
        contract, trick, tricks = self.contract, self.trick, self.tricks
        hand = () if seat is None else packed.unpack(held[seat])
        is_preparing = not play and not self.is_over
        return View(
            variant=dealt.variant,
            names=dealt.names,
            seat=seat,
            dealer=self.dealer,
            hand=fanned(hand, contract.trump if contract else None),
            card_counts=tuple(map(packed.size, held)),
            calls=self._auction.history,
            answers=preparation.sequencer.answers if preparation else (),
            contract=contract,
            sitting_out=play.rules.sitting_out if play else self.sitting_out,
            **cards_seen_moving(self._done, seat),
            cards_to_move=preparation.sequencer.cards_to_move(seat)
            if preparation and is_preparing
            else 0,
            trick=trick,
            last_trick=tricks[-1] if play and tricks and not play.cards else None,
            tricks=tricks,
            tricks_won=self.tricks_won,
            score=self.score,
            **of_the_game,
        )

    @property
    def _outcome(self) -> Outcome | None:
        end, variant = self._early_end, self.variant
        if not self.is_over or self.contract is None or (end and not end.tricks_won):
            return None
        reneged_by = end.ruling.seat if end and isinstance(end.ruling, kinds.CaughtRenege) else None
        given = self._dealt.totals
        totals = Totals(*given) if given and variant.house_rules.read_totals else None
        return outcome_of(variant, as_it_stands(self.contract), self.tricks_won, reneged_by, totals)

    @property
    def _held(self) -> list[Hand]:
        phase = self._play or self._preparation
        return phase.hands if phase else self._dealt.packed_hands

    @property
    def _done(self) -> tuple[Done, ...]:
        return self._preparation.done if self._preparation else ()

    def _objection(self, action: Action) -> Problem | None:
        if self._phase in self._dealt.phases_with_rules:
            view = evolve(self.view(self._to_act), legal_actions=self._legal_by_other_rules())
            if action in view.legal_actions:
                return table_objection(self.variant, view, action)
        if self._play and isinstance(action, Play):
            return self._play.objection(action.card)
        if self._preparation:
            return self._preparation.objection(action, self.names)
        return self._auction.check(action)

    def _legal_by_other_rules(self) -> tuple[Action, ...]:
        """The legal actions, before the hook `legal_actions` is asked."""
        if self._play:
            return Actions(_plays(self._play.playable))
        if self._preparation:
            return Actions(self._preparation.legal())
        return self._auction.legal_actions()

    def _after(self, action: Action) -> Deal:
        deal: Deal = _blank_deal()
        deal._dealt, deal._auction = self._dealt, self._auction
        deal._preparation, deal._early_end = self._preparation, None
        if self._play:
            deal._play = play = self._play.after(action.card)  # type: ignore[union-attr]
            deal._to_act, deal._legal = play.to_act, _plays(play.playable)
            deal._phase = self._phase if deal._legal else Phase.OVER
        elif self._preparation:
            deal._enter_preparation(self._preparation.after(action))
        else:
            deal._enter_auction(self._auction._after(action))  # noqa: SLF001
        if self._dealt.phases_with_rules:
            deal._ask_table_rules()
        return deal

    # These three methods fill in a new `Deal` before anyone has seen it. If the phase that one is
    # given is already over, it goes on to the next.

    def _ask_table_rules(self) -> None:
        if self._phase in self._dealt.phases_with_rules:
            self._legal = allowed_actions(self.variant, self.view(self._to_act))

    def _enter_auction(self, auction: Auction) -> None:
        self._auction, self._play = auction, None
        self._to_act, self._legal = auction.to_act, auction.legal_actions()
        if self._legal:
            self._phase = Pass.phase
        elif contract := auction.contract:
            self._enter_preparation(CardMoves.begin(self._dealt, contract))
        else:
            self._phase = Phase.OVER

    def _enter_preparation(self, preparation: CardMoves) -> None:
        self._preparation, self._play, variant = preparation, None, self._dealt.variant
        if step := preparation.sequencer.step:
            self._to_act, self._phase, self._legal = step.seat, step.phase, preparation.legal()
            return
        contract = preparation.sequencer.contract
        if not needs_play(variant, contract):
            self._early_end = EarlyEnd(every_trick_to_the_makers(variant, contract))
            self._to_act, self._phase, self._legal = None, Phase.OVER, ()
            return
        leader = first_leader(variant, contract, self.dealer)
        rules = rules_of_play(variant, contract, self.names)
        self._play = CardPlay.begin(rules, preparation.hands, leader)
        self._to_act, self._phase, self._legal = leader, Play.phase, _plays(self._play.playable)

    def _too_late(self) -> Problem:
        return refusal("deal_over" if self.contract or self._early_end else "thrown_in")

    def __repr__(self) -> str:
        return f"<Deal of {self.variant.name!r}: phase {self._phase}, to act {self._to_act}>"


def steps_taken(deal: Deal) -> tuple[Done, ...]:
    return deal._done  # noqa: SLF001


# `Game` needs these, but users do not.
view_in_game, after_legal_action = Deal._view_in_game, Deal._after  # noqa: SLF001


def ended_by(deal: Deal, ruling: kinds.AnyRuling) -> Deal:
    """The deal after a ruling that ends it. Raises IllegalAction."""
    variant, names, taken, tricks_won = deal.variant, deal.names, deal.tricks_won, None
    match ruling:
        case kinds.Claim() | kinds.Concession() | kinds.Settlement() | kinds.CaughtRenege():
            if deal.phase is not Phase.PLAY:
                raise IllegalAction(refusal("not_in_play"))
            if isinstance(ruling, kinds.Claim) and (
                objection := claim_objection(deal.view(ruling.seat))
            ):
                raise IllegalAction(objection.to_problem(names, seat=ruling.seat))
            if problem := play_ruling_problem(variant, ruling, taken, deal.sitting_out, names):
                raise IllegalAction(problem)
            tricks_won = tricks_after(variant, ruling, taken, deal.sitting_out)
        case kinds.Misdeal() | kinds.Resignation():
            if deal.is_over:
                raise IllegalAction(refusal("no_deal_in_progress"))
        case kinds.Adjustment():  # It belongs to the score sheet, and ends no deal.
            raise IllegalAction(refusal("nothing_to_adjust"))
        case _:
            assert_never(ruling)
    end = EarlyEnd(tricks_won, evolve(ruling, ply=0))
    return evolve_unchecked(deal, early_end=end, to_act=None, phase=Phase.OVER, legal=())


_blank_deal = partial(object.__new__, Deal)


# An auction is immutable and holds no cards, so many deals can share the same empty one.
@caches_answers(64)
def _opening(variant: Variant, dealer: int, names: tuple[str, ...]) -> Auction:
    return Auction(without_views(variant), dealer=dealer, names=names)
