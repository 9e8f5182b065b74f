"""`Reveal`: the cards of a finished deal, turned face up."""

from typing import Any

from attrs import frozen

from bideuchre.basics.values import fields_to_json_data
from bideuchre.cards.card import Card
from bideuchre.engine.deal import Deal
from bideuchre.moves.actions import Discard, Give
from bideuchre.moves.refusals import refusal
from bideuchre.problems import IllegalAction


@frozen(kw_only=True)
class Reveal:
    """What `Game.reveal` shows. It is safe to send to anyone.

    Attributes:
        dealt: Each seat's hand as it was dealt.
        kitty: The kitty as it was dealt.
        discards: The maker's discards, in order.
        gifts: The cards given to the maker, in order, as (seat, card).

    Examples:
        >>> from bideuchre import Game
        >>> shown = Game("kitty").apply("deal").misdeal().reveal()
        >>> len(shown.dealt), len(shown.kitty)
        (4, 4)
    """

    dealt: tuple[tuple[Card, ...], ...]
    kitty: tuple[Card, ...]
    discards: tuple[Card, ...]
    gifts: tuple[tuple[int, Card], ...]

    def to_dict(self) -> dict[str, Any]:
        """The cards as plain JSON data."""
        gifts = [{"seat": seat, "card": str(card)} for seat, card in self.gifts]
        return fields_to_json_data(self) | {"gifts": gifts}


def reveal(deal: Deal | None) -> Reveal:
    if not (deal and deal.is_over):
        raise IllegalAction(refusal("nothing_to_reveal"))
    history = deal.history
    return Reveal(
        dealt=deal.dealt,
        kitty=deal.kitty,
        discards=tuple(action.card for _, action in history if isinstance(action, Discard)),
        gifts=tuple((seat, action.card) for seat, action in history if isinstance(action, Give)),
    )
