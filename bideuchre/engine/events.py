"""What a seat sees happen, for a table to animate. `Game.events` gives them in order."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import frozen

from bideuchre.basics.values import as_sequence, fields_to_json_data
from bideuchre.basics.words import by_team, listed, quote, spaced
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.problems import unreadable
from bideuchre.rules.actions import Bid, Pass, as_called
from bideuchre.rules.contract import Contract
from bideuchre.rules.outcome import Score
from bideuchre.rules.seats import DEFAULT_NAMES


@frozen(kw_only=True)
class Event:
    """The base of all events. More kinds may come, so pass over any that you do not know.

    Attributes:
        type: The kind of event, as it is called in JSON.
        ply: The number of the action or ruling that caused it, from 1. One may cause several.
    """

    type: ClassVar[str]
    ply: int

    def to_dict(self) -> dict[str, Any]:
        """The event's type and fields as plain JSON data."""
        return {"type": self.type} | fields_to_json_data(self)

    def describe(self, names: Iterable[str] | None = None) -> str:
        """A sentence for a log, with the players' names by seat.

        Examples:
            >>> CardPlayed(ply=6, seat=1, card=Card("J", "S")).describe(["Ann", "Bob"])
            'Bob plays JS.'
        """
        given = DEFAULT_NAMES if names is None else as_sequence(names)
        try:
            return self._told(given or ())
        except IndexError:
            raise unreadable(
                f"names must have one for each seat, not {quote(names)}.", "names"
            ) from None

    def _told(self, names: Sequence[str]) -> str:
        raise NotImplementedError


@frozen(kw_only=True)
class DealStarted(Event):
    """The `dealer` dealt. `hand` is the viewer's own, and empty for a spectator."""

    type: ClassVar[str] = "deal_started"
    deal_number: int
    dealer: int
    hand: tuple[Card, ...]

    def _told(self, names: Sequence[str]) -> str:
        return f"Deal {self.deal_number}: {names[self.dealer]} deals."


@frozen(kw_only=True)
class Called(Event):
    """A `seat` passed or bid."""

    type: ClassVar[str] = "called"
    seat: int
    action: Pass | Bid

    def _told(self, names: Sequence[str]) -> str:
        said = "passes" if self.action == Pass() else f"bids {as_called(self.action)}"
        return f"{names[self.seat]} {said}."


@frozen(kw_only=True)
class AuctionWon(Event):
    """The auction ended in a `contract`, with the trump as bid."""

    type: ClassVar[str] = "auction_won"
    contract: Contract
    sitting_out: tuple[int, ...]

    def _told(self, names: Sequence[str]) -> str:
        absent = listed(names[seat] for seat in self.sitting_out)
        without = f", without {absent}" if absent else ""
        return f"{names[self.contract.maker]} wins the bid with {self.contract}{without}."


@frozen(kw_only=True)
class ThrownIn(Event):
    """Everyone passed."""

    type: ClassVar[str] = "thrown_in"

    def _told(self, names: Sequence[str]) -> str:
        return "Everyone passed, so the deal is thrown in."


@frozen(kw_only=True)
class TrumpNamed(Event):
    """The maker's `seat` named `trump`."""

    type: ClassVar[str] = "trump_named"
    seat: int
    trump: Trump

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} names {self.trump}."


@frozen(kw_only=True)
class KittyTaken(Event):
    """The maker's `seat` took the kitty. `cards` is None for everyone else."""

    type: ClassVar[str] = "kitty_taken"
    seat: int
    count: int
    cards: tuple[Card, ...] | None

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes the kitty{_shown(self.cards)}."


@frozen(kw_only=True)
class CardDiscarded(Event):
    """The maker's `seat` laid a card face down. `card` is None for everyone else."""

    type: ClassVar[str] = "card_discarded"
    seat: int
    card: Card | None

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} discards {self.card or 'a card'}."


@frozen(kw_only=True)
class CardGiven(Event):
    """A partner's `seat` gave a card `to` the maker. `card` is None for all but those two."""

    type: ClassVar[str] = "card_given"
    seat: int
    to: int
    card: Card | None

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} gives {self.card or 'a card'} to {names[self.to]}."


@frozen(kw_only=True)
class DiscardsTaken(Event):
    """A partner's `seat` took the maker's discards. `cards` is None for everyone else."""

    type: ClassVar[str] = "discards_taken"
    seat: int
    count: int
    cards: tuple[Card, ...] | None

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes the discards{_shown(self.cards)}."


@frozen(kw_only=True)
class CardPlayed(Event):
    """A `seat` played a `card`."""

    type: ClassVar[str] = "card_played"
    seat: int
    card: Card

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} plays {self.card}."


@frozen(kw_only=True)
class TrickWon(Event):
    """A `seat` took the trick with this `trick_number`, from 1."""

    type: ClassVar[str] = "trick_won"
    seat: int
    trick_number: int

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes trick {self.trick_number}."


@frozen(kw_only=True)
class DealScored(Event):
    """The deal ended with this `score`, which brought the totals to `scores`."""

    type: ClassVar[str] = "deal_scored"
    score: Score
    scores: tuple[int, ...]

    def _told(self, names: Sequence[str]) -> str:
        return self.score.reason


@frozen(kw_only=True)
class GameWon(Event):
    """A `team`, which is these `seats`, won the game."""

    type: ClassVar[str] = "game_won"
    team: int
    seats: tuple[int, ...] = ()

    def _told(self, names: Sequence[str]) -> str:
        return f"{listed(names[seat] for seat in self.seats)} won the game!"


@frozen(kw_only=True)
class GameDrawn(Event):
    """The game ended in a tie, where the variant lets ties stand."""

    type: ClassVar[str] = "game_drawn"

    def _told(self, names: Sequence[str]) -> str:
        return "The game is a draw."


@frozen(kw_only=True)
class Claimed(Event):
    """A `seat` claimed the remaining tricks."""

    type: ClassVar[str] = "claimed"
    seat: int

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} claims the rest of the tricks."


@frozen(kw_only=True)
class Conceded(Event):
    """A `seat` gave up the remaining tricks for its team."""

    type: ClassVar[str] = "conceded"
    seat: int

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} concedes the rest of the tricks."


@frozen(kw_only=True)
class Settled(Event):
    """The table agreed on the deal's `tricks_won`, by team."""

    type: ClassVar[str] = "settled"
    tricks_won: tuple[int, ...]

    def _told(self, names: Sequence[str]) -> str:
        return f"The table settles the tricks at {by_team(self.tricks_won)}."


@frozen(kw_only=True)
class RenegeRuled(Event):
    """The table found that a `seat` had reneged, which ends the deal."""

    type: ClassVar[str] = "renege_ruled"
    seat: int

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} is caught reneging."


@frozen(kw_only=True)
class Misdealt(Event):
    """The deal is void, and the same seat deals again."""

    type: ClassVar[str] = "misdealt"

    def _told(self, names: Sequence[str]) -> str:
        return "It is a misdeal, so the same player deals again."


@frozen(kw_only=True)
class Adjusted(Event):
    """The table added `points`, making the totals `scores`. The game then `is_over`, or goes on."""

    type: ClassVar[str] = "adjusted"
    points: tuple[int, ...]
    scores: tuple[int, ...]
    is_over: bool

    def _told(self, names: Sequence[str]) -> str:
        return f"The table adjusts the score by {by_team(self.points)}, to {by_team(self.scores)}."


@frozen(kw_only=True)
class Resigned(Event):
    """A `seat` gave up the game for its team."""

    type: ClassVar[str] = "resigned"
    seat: int

    def _told(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} gives up the game."


def _shown(cards: tuple[Card, ...] | None) -> str:
    return f": {spaced(cards)}" if cards else ""
