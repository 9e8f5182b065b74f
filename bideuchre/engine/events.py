"""What a seat sees happen, for a table to animate. `Game.events` gives them in order."""

from typing import Any, ClassVar

from attrs import frozen

from bideuchre.basics.values import plain_fields
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.rules.actions import Bid, Pass
from bideuchre.rules.contract import Contract
from bideuchre.rules.outcome import Score


@frozen(kw_only=True)
class Event:
    """The base of all events. More kinds may come, so pass over any that you do not know.

    Attributes:
        type: The kind of event, as it is called in JSON.
        ply: The number of the action that caused it, from 1. One action may cause several.
    """

    type: ClassVar[str]
    ply: int

    def to_dict(self) -> dict[str, Any]:
        """The event's type and fields as plain JSON data."""
        return {"type": self.type} | plain_fields(self)


@frozen(kw_only=True)
class DealStarted(Event):
    """The `dealer` dealt. `hand` is the viewer's own, and empty for a spectator."""

    type: ClassVar[str] = "deal_started"
    deal_number: int
    dealer: int
    hand: tuple[Card, ...]


@frozen(kw_only=True)
class Called(Event):
    """A `seat` passed or bid."""

    type: ClassVar[str] = "called"
    seat: int
    action: Pass | Bid


@frozen(kw_only=True)
class AuctionWon(Event):
    """The auction ended in a `contract`, with the trump as bid."""

    type: ClassVar[str] = "auction_won"
    contract: Contract
    sitting_out: tuple[int, ...]


@frozen(kw_only=True)
class ThrownIn(Event):
    """Everyone passed."""

    type: ClassVar[str] = "thrown_in"


@frozen(kw_only=True)
class TrumpNamed(Event):
    """The maker's `seat` named `trump`."""

    type: ClassVar[str] = "trump_named"
    seat: int
    trump: Trump


@frozen(kw_only=True)
class KittyTaken(Event):
    """The maker's `seat` took the kitty. `cards` is None for everyone else."""

    type: ClassVar[str] = "kitty_taken"
    seat: int
    count: int
    cards: tuple[Card, ...] | None


@frozen(kw_only=True)
class CardDiscarded(Event):
    """The maker's `seat` laid a card face down. `card` is None for everyone else."""

    type: ClassVar[str] = "card_discarded"
    seat: int
    card: Card | None


@frozen(kw_only=True)
class CardGiven(Event):
    """A partner's `seat` gave a card `to` the maker. `card` is None for all but those two."""

    type: ClassVar[str] = "card_given"
    seat: int
    to: int
    card: Card | None


@frozen(kw_only=True)
class DiscardsTaken(Event):
    """A partner's `seat` took the maker's discards. `cards` is None for everyone else."""

    type: ClassVar[str] = "discards_taken"
    seat: int
    count: int
    cards: tuple[Card, ...] | None


@frozen(kw_only=True)
class CardPlayed(Event):
    """A `seat` played a `card`."""

    type: ClassVar[str] = "card_played"
    seat: int
    card: Card


@frozen(kw_only=True)
class TrickWon(Event):
    """A `seat` took the trick with this `trick_number`, from 1."""

    type: ClassVar[str] = "trick_won"
    seat: int
    trick_number: int


@frozen(kw_only=True)
class DealScored(Event):
    """The deal ended with this `score`, which brought the totals to `scores`."""

    type: ClassVar[str] = "deal_scored"
    score: Score
    scores: tuple[int, ...]


@frozen(kw_only=True)
class GameWon(Event):
    """A `team` won the game."""

    type: ClassVar[str] = "game_won"
    team: int


@frozen(kw_only=True)
class GameDrawn(Event):
    """The game ended in a tie, where the variant lets ties stand."""

    type: ClassVar[str] = "game_drawn"
