"""`Preparation`: a deal between its auction and its first lead, for an app with its own loop."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import EllipsisType
from typing import Any, final

from attrs import define, field

from bideuchre import presets
from bideuchre.bidding.contract import Contract, read_contract
from bideuchre.bidding.sequencer import has_step
from bideuchre.bidding.terms import needs_play
from bideuchre.cards.card import Card, CardsLike
from bideuchre.dealing.dealt import AsDealt, read_as_dealt
from bideuchre.engine.card_moves import CardMoves
from bideuchre.moves.action_reading import Actions
from bideuchre.moves.actions import Action, ActionLike, Phase
from bideuchre.moves.hooks import refuse_without_a_view
from bideuchre.moves.refusals import refusal
from bideuchre.moves.seats import read_names
from bideuchre.moves.stored import StoredDict, cards_and_actions, stored_cards
from bideuchre.moves.turns import TakesTurns
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.variant.variant import Variant


@final
@define(init=False, repr=False, unsafe_hash=True, match_args=False)
class Preparation(TakesTurns):
    """All that comes between the auction and the first lead, for an app with its own loop.

    That is trump, the kitty, any declarations and the exchange. Where the contract needs no step,
    it is over at once. It holds every hand, so do not show it to a player.

    Args:
        variant: The rules, or a preset's name.
        contract: The contract that won the auction.
        hands: The cards of each seat, as they were dealt.
        kitty: The kitty, where the variant has one.
        names: What messages call the players.

    Raises:
        InvalidDeal: The cards could not have been dealt, or no auction could give the contract.

    Examples:
        >>> from bideuchre import Deck
        >>> contract = Contract.parse("kitty", "6 hearts", maker=1)
        >>> hands, kitty = Deck("kitty").shuffled(seed=1).deal(dealer=0)
        >>> preparation = Preparation("kitty", contract, hands, kitty).apply("trump high")
        >>> str(preparation.contract), str(preparation.phase), len(preparation.hands[1])
        ('6 high', 'discard', 15)
    """

    _dealt: AsDealt
    _won: Contract = field(eq=False)
    _moves: CardMoves
    _to_act: int | None
    _phase: Phase
    _legal: tuple[Action, ...] = field(eq=False)

    def __init__(
        self,
        variant: Variant | str,
        contract: Contract,
        hands: Iterable[CardsLike],
        kitty: CardsLike | None = None,
        *,
        names: Iterable[str] | None = None,
    ) -> None:
        variant = presets.get(variant)
        contract, names = read_contract(variant, contract), read_names(variant, names)
        if contract.trump is None and not has_step(variant, contract, Phase.TRUMP):
            message = f"A bid names its trump at this table, but the contract is just {contract}."
            raise InvalidDeal(Problem(Code.TRUMP_NOT_ALLOWED, message, field="contract"))
        if contract.declarations:
            message = (
                "The declarations are made in the preparation. Give it the auction's contract."
            )
            raise InvalidDeal(Problem(Code.WRONG_CONTRACT, message, field="contract"))
        self._dealt, self._won = read_as_dealt(variant, hands, kitty, names), contract
        self._enter(CardMoves.begin(self._dealt, contract))

    @property
    def variant(self) -> Variant:
        """The rules."""
        return self._dealt.variant

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._dealt.names

    @property
    def phase(self) -> Phase:
        """What it is waiting for; `Phase.OVER` at the end."""
        return self._phase

    @property
    def contract(self) -> Contract:
        """The contract as it now stands. At the end it has its trump, and is final."""
        return self._moves.sequencer.contract

    @property
    def hands(self) -> tuple[tuple[Card, ...], ...]:
        """The hands as they are held now: in the order dealt, then any cards received."""
        return self._dealt.in_order(self._moves.hands)

    @property
    def needs_play(self) -> bool:
        """False if no defender is left in. Then play no trick, and give the `Scorer` none."""
        return needs_play(self.variant, self.contract)

    @property
    def history(self) -> tuple[tuple[int, Action], ...]:
        """Each action so far, as (seat, action). It includes the secret ones."""
        return self._moves.history

    def legal_actions(self) -> tuple[Action, ...]:
        """All that the seat to act may do, in the order of `Deal.legal_actions`."""
        _refuse_without_a_view(self.variant)
        return Actions(self._legal)

    def to_dict(self) -> dict[str, Any]:
        """The auction's contract, the cards as dealt and the actions, as plain JSON data."""
        moves = cards_and_actions(self._dealt.hands, self._dealt.kitty, self.history)
        return {"contract": self._won.to_dict(), **moves}

    @classmethod
    def from_dict(
        cls, variant: Variant | str, data: Mapping[str, Any], *, names: Iterable[str] | None = None
    ) -> Preparation:
        """The preparation that `to_dict` gave. Its actions are replayed through the usual checks.

        Args:
            variant: The rules, or a preset's name.
            data: What `to_dict` returned.
            names: What messages call the players.

        Raises:
            ParseError: It is not a preparation's dict.
            InvalidDeal: The cards could not have been dealt, or no auction could give the contract.
            IllegalAction: An action is illegal.
        """
        variant, stored = presets.get(variant), StoredDict(data, "the stored preparation")
        _refuse_without_a_view(variant)
        names = read_names(variant, names)
        contract = Contract.from_dict(variant, stored["contract"], names=names)
        preparation = cls(variant, contract, *stored_cards(stored), names=names)
        for action in stored.typed("actions", list):
            preparation = preparation.apply(action)
        return preparation

    def _judge(self, action: ActionLike, seat: int | EllipsisType | None) -> Action:
        _refuse_without_a_view(self.variant)
        return super()._judge(action, seat)

    def _objection(self, action: Action) -> Problem | None:
        return self._moves.objection(action, self.names)

    def _after(self, action: Action) -> Preparation:
        later = object.__new__(Preparation)
        later._dealt, later._won = self._dealt, self._won
        later._enter(self._moves.after(action))
        return later

    def _enter(self, moves: CardMoves) -> None:
        """Fill in a new `Preparation` before anyone has seen it."""
        self._moves, self._legal, step = moves, moves.legal(), moves.sequencer.step
        self._to_act, self._phase = (step.seat, step.phase) if step else (None, Phase.OVER)

    def _too_late(self) -> Problem:
        return refusal("preparation_over")

    def __repr__(self) -> str:
        return f"<Preparation for {self.contract}: phase {self._phase}, to act {self._to_act}>"


def _refuse_without_a_view(variant: Variant) -> None:
    phases = (Phase.TRUMP, Phase.DECLARE, Phase.DISCARD, Phase.GIVE)
    refuse_without_a_view(variant, "a Preparation", *phases)
