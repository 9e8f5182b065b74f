"""`View`: all that one seat knows, and nothing more."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve, field, frozen

from bideuchre.basics.mixins import NoSubclasses, PrettyPrintsAsRepr, SvgDisplay
from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import fields_to_json_data, to_json_data
from bideuchre.basics.words import spaced
from bideuchre.bidding.auction import calls_to_json_data
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import is_open_until_the_lead
from bideuchre.cards.card import Card, Cards
from bideuchre.cards.trump import fanned
from bideuchre.engine.explanation import Explanation, explain
from bideuchre.engine.inference import claim_objection, moment_of, unseen_cards
from bideuchre.engine.stored_view import check_view, read_view
from bideuchre.engine.table_rules import view_under
from bideuchre.moves.actions import Action, Bid, Declare, Decline, Pass, Phase
from bideuchre.moves.stored import StoredDict
from bideuchre.play.trick import Trick
from bideuchre.problems import IllegalAction, InvalidDeal, InvalidVariant, ParseError, unreadable
from bideuchre.rulings.checking import conceding_objection
from bideuchre.rulings.kinds import Ruling
from bideuchre.scoring.outcome import Score
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant, without_views

DERIVED = ("seat_teams", "is_over", "unseen", "can_claim", "can_concede")


@frozen(kw_only=True, repr=False)
class View(NoSubclasses, PrettyPrintsAsRepr, SvgDisplay, PydanticType):
    """What a seat or a spectator may see: enough to draw a table, or for a bot to think.

    Between deals it still shows the last one.

    Attributes:
        variant: The rules.
        names: The players' names, by seat.
        seat: Whose view it is; None for a spectator.
        ply: How many actions and rulings there have been. Send it back with each move.
        phase: The stage of the game, which decides the kind of action that comes next.
        to_act: The seat whose turn it is; None when it is over.
        legal_actions: What this seat may do; empty unless it is this seat's turn.
        deal_number: The number of the deal on show.
        dealer: Who dealt it; before the first deal, who is about to.
        hand: This seat's cards, sorted for the trump.
        card_counts: How many cards each seat holds.
        calls: The auction so far, as (seat, call).
        answers: The declarations and declines so far, as (seat, action).
        contract: The contract, with its trump and its declarations as they now stand.
        sitting_out: The seats that take no part in the play.
        kitty: The kitty, if this seat took it.
        discarded: The cards that this seat discarded, in order.
        given: The cards that this seat gave the maker, in order.
        received: The cards that came to this seat in the exchange, in order.
        cards_to_move: How many cards this seat is now asked to discard or give; otherwise 0.
        trick: The trick in progress, or one that was left unfinished; otherwise None.
        last_trick: The last complete trick while it may be looked at: until the next card.
        tricks: Every complete trick, for a bot's memory. A table shows only `last_trick`.
        tricks_won: Tricks taken in this deal, by team.
        score: This deal's score, once it is over, unless it was thrown in.
        scores: The totals, by team.
        deals_played: How many deals have been scored.
        winning_team: The team that has won the game, if any has.
        rulings: What the table has ruled since the deal on show began.

    Examples:
        >>> from bideuchre import Game
        >>> view = Game("ontario", dealer=3).apply("deal").view(0)
        >>> len(view.hand), view.card_counts, str(view.legal_actions[0])
        (8, (8, 8, 8, 8), 'pass')
    """

    variant: Variant
    names: tuple[str, ...]
    seat: int | None
    ply: int
    phase: Phase
    to_act: int | None
    legal_actions: tuple[Action, ...]
    deal_number: int
    dealer: int
    hand: tuple[Card, ...] = field(default=(), converter=Cards)
    card_counts: tuple[int, ...]
    calls: tuple[tuple[int, Pass | Bid], ...] = ()
    answers: tuple[tuple[int, Declare | Decline], ...] = ()
    contract: Contract | None = None
    sitting_out: tuple[int, ...] = ()
    kitty: tuple[Card, ...] = field(default=(), converter=Cards)
    discarded: tuple[Card, ...] = field(default=(), converter=Cards)
    given: tuple[Card, ...] = field(default=(), converter=Cards)
    received: tuple[Card, ...] = field(default=(), converter=Cards)
    cards_to_move: int = 0
    trick: Trick | None = None
    last_trick: Trick | None = None
    tricks: tuple[Trick, ...] = ()
    tricks_won: tuple[int, ...]
    score: Score | None = None
    scores: tuple[int, ...]
    deals_played: int
    winning_team: int | None = None
    rulings: tuple[Ruling, ...] = ()

    @property
    def seat_teams(self) -> tuple[int, ...]:
        """The team of each seat."""
        return tuple(team_of(self.variant, seat) for seat in range(self.variant.players))

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn. For a `Deal` alone, whether that is over."""
        return self.phase is Phase.OVER

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards whose place this seat does not know: in other hands, or out of play.

        A card that it discarded or handed over is not among them, unless it may have come back.
        """
        return fanned(unseen_cards(self), self.contract.trump if self.contract else None)

    @property
    def can_claim(self) -> bool:
        """Whether this seat is on lead and sure of every trick, wherever the unseen cards lie."""
        return claim_objection(self) is None

    @property
    def can_concede(self) -> bool:
        """Whether this seat may give up the remaining tricks: when just two teams are playing."""
        if self.seat is None or self.phase is not Phase.PLAY:
            return False
        return conceding_objection(self.variant, self.seat, self.sitting_out) is None

    def explain(self) -> Explanation:
        """The view in a player's words.

        Examples:
            >>> from bideuchre import Game
            >>> game = Game("ontario", dealer=3, names=["Ann", "Bob", "Cy", "Dee"]).apply("deal")
            >>> for call in ("pass", "5 hearts", "pass", "pass"):
            ...     game = game.apply(call)
            >>> game.view(0).explain().contract
            'Hearts are trump. Bob won the bid. Bob and Dee must take 5 of the 8 tricks.'
        """
        return explain(self)

    def to_dict(self) -> dict[str, Any]:
        """The view as plain JSON data, which is safe to send to its seat."""
        actions = {key: calls_to_json_data(getattr(self, key)) for key in ("calls", "answers")}
        derived = {name: to_json_data(getattr(self, name)) for name in DERIVED}
        return fields_to_json_data(self, **actions, **derived)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "View":
        """The view that `to_dict` gave, as for a bot in another process.

        Args:
            data: What `to_dict` returned, perhaps after a trip through JSON.

        Raises:
            ParseError: It is not a view's dict, or no game could have given it.
        """
        try:
            # Its auction and its tricks are replayed, which a rule that needs a view would refuse.
            variant = StoredDict(data, "this view").read("variant", Variant.from_dict)
            view = _completed(cls(**read_view(without_views(variant), data)), data)
            check_view(variant, view)
        except (IllegalAction, InvalidDeal) as error:
            raise unreadable(f"No game could give this view. {error}") from None
        except InvalidVariant as error:
            raise ParseError(*error.problems) from error
        return view_under(variant, view)

    _from_json_data = from_dict

    def __repr__(self) -> str:
        return f"<View of seat {self.seat} at ply {self.ply}: {self.phase}, [{spaced(self.hand)}]>"


def _completed(view: View, data: Mapping[str, Any]) -> View:
    """The view with the parts that an earlier release did not write, worked out from the rest."""
    if view.contract and (now := moment_of(view)):
        # Up to format 4, a contract whose trump was open could still say that it was final.
        if "is_final" not in data["contract"] or not is_open_until_the_lead(view.variant):
            view = evolve(view, contract=evolve(view.contract, is_final=now.contract.is_final))
        if "cards_to_move" not in data and view.legal_actions:
            view = evolve(view, cards_to_move=now.cards_to_move(view.seat))
    return view
