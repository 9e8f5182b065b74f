"""The kinds of step between the auction and the play.

Each step knows who acts, what is legal, which cards it moves and who sees them. None holds a card,
so a deal, a view and the referee can all share them. `sequencer` puts them in order.

The kitty starts a face-down pile. Discards join that pile, and cards are picked up from its top.
"""

from abc import abstractmethod
from typing import ClassVar, Literal, TypeAlias, TypeVar

from attrs import frozen

from bideuchre.bidding.offers import Offer
from bideuchre.cards import packed
from bideuchre.cards.packed import Hand
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import (
    Action,
    Answer,
    Declare,
    Decline,
    Discard,
    Give,
    NameTrump,
    Phase,
)

# A card, or whatever stands for one, such as None for a card that is not known.
C = TypeVar("C")
Some: TypeAlias = tuple[C, ...]
# A field of a view that lists cards which came to the seat or left it.
Pile: TypeAlias = Literal["kitty", "discarded", "given", "received"]

_discards, _gifts = packed.one_for_each_card(Discard), packed.one_for_each_card(Give)


@frozen
class ChooseTrump:
    """The maker names one of these trumps."""

    phase: ClassVar[Phase] = Phase.TRUMP
    seat: int
    trumps: tuple[Trump, ...]

    def legal_actions(self, hand: Hand) -> tuple[NameTrump, ...]:
        return tuple(map(NameTrump, self.trumps))


@frozen
class AnswerOffers:
    """A seat makes one of these declarations, or declines them all."""

    phase: ClassVar[Phase] = Phase.DECLARE
    seat: int
    offers: tuple[Offer, ...]

    def legal_actions(self, hand: Hand) -> tuple[Answer, ...]:
        return Decline(), *(Declare(offer.name) for offer in self.offers)

    def offer_taken_by(self, action: Action | None) -> Offer | None:
        name = action.name if isinstance(action, Declare) else None
        return next((offer for offer in self.offers if offer.name == name), None)


class _MovesCards:
    __slots__ = ()

    @abstractmethod
    def directions(self) -> tuple[tuple[int, int], ...]:
        """Each seat whose hand changes, with 1 if it gets the cards or -1 if it parts with them."""

    def direction(self, seat: int | None) -> int:
        return next((sign for other, sign in self.directions() if other == seat), 0)


@frozen
class PickUp(_MovesCards):
    """A seat takes the kitty, or in an exchange the maker's discards. This needs no action."""

    seat: int
    count: int
    in_exchange: bool

    def move(self, chosen: Some[C], face_down: Some[C]) -> tuple[Some[C], Some[C]]:
        """The cards that move, given any that were chosen, and those that then lie face down."""
        return face_down[-self.count :], face_down[: -self.count]

    def directions(self) -> tuple[tuple[int, int], ...]:
        return ((self.seat, 1),)

    def pile_of(self, viewer: int | None) -> Pile | None:
        """Where the viewer's view shows the cards. None if they are hidden from it."""
        if viewer != self.seat:
            return None
        return "received" if self.in_exchange else "kitty"


@frozen
class DiscardCard(_MovesCards):
    """The maker lays one card face down."""

    phase: ClassVar[Phase] = Phase.DISCARD
    action: ClassVar[type[Discard]] = Discard
    count: ClassVar[int] = 1
    seat: int
    in_exchange: bool

    def legal_actions(self, hand: Hand) -> tuple[Discard, ...]:
        return _discards(hand)

    def move(self, chosen: Some[C], face_down: Some[C]) -> tuple[Some[C], Some[C]]:
        return chosen, face_down + chosen

    def directions(self) -> tuple[tuple[int, int], ...]:
        return ((self.seat, -1),)

    def pile_of(self, viewer: int | None) -> Pile | None:
        return "discarded" if viewer == self.seat else None


@frozen
class GiveCard(_MovesCards):
    """A partner gives one card to the maker."""

    phase: ClassVar[Phase] = Phase.GIVE
    action: ClassVar[type[Give]] = Give
    count: ClassVar[int] = 1
    in_exchange: ClassVar[bool] = True
    seat: int
    to: int

    def legal_actions(self, hand: Hand) -> tuple[Give, ...]:
        return _gifts(hand)

    def move(self, chosen: Some[C], face_down: Some[C]) -> tuple[Some[C], Some[C]]:
        return chosen, face_down

    def directions(self) -> tuple[tuple[int, int], ...]:
        return (self.seat, -1), (self.to, 1)

    def pile_of(self, viewer: int | None) -> Pile | None:
        if viewer == self.seat:
            return "given"
        return "received" if viewer == self.to else None


CardChoice: TypeAlias = DiscardCard | GiveCard
CardStep: TypeAlias = PickUp | CardChoice
# The steps that wait for an action.
Decision: TypeAlias = ChooseTrump | AnswerOffers | CardChoice
Step: TypeAlias = Decision | PickUp
