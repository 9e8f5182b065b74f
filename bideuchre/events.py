"""What a seat sees happen, for a table to animate. `Game.events` gives them in order."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from attrs import field, frozen

from bideuchre.basics.pydantic_type import PydanticType
from bideuchre.basics.values import as_sequence, fields_to_json_data
from bideuchre.basics.words import by_team, listed, quote, snake_case, spaced
from bideuchre.bidding.contract import Contract
from bideuchre.cards.card import Card
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import Bid, Pass, as_called
from bideuchre.moves.seats import DEFAULT_NAMES
from bideuchre.problems import unreadable
from bideuchre.scoring.outcome import Score

__all__ = [
    "Adjusted",
    "AuctionWon",
    "Called",
    "CardDiscarded",
    "CardGiven",
    "CardPlayed",
    "Claimed",
    "Conceded",
    "DealScored",
    "DealStarted",
    "Declared",
    "DiscardsTaken",
    "Event",
    "GameDrawn",
    "GameWon",
    "KittyTaken",
    "Misdealt",
    "RenegeRuled",
    "Resigned",
    "Settled",
    "ThrownIn",
    "TrickWon",
    "TrumpNamed",
]


@frozen(kw_only=True)
class Event(PydanticType):
    """The base of all events. More kinds may come, so ignore any that you do not know.

    Attributes:
        type: The kind of event, as it is called in JSON: "deal_started" for `DealStarted`.
        ply: The number of the action or ruling that caused it, from 1. One may cause several.

    Examples:
        >>> from bideuchre import Game
        >>> [event.type for event in Game("ontario").apply("deal").apply("pass").events(0)]
        ['deal_started', 'called']
    """

    type: ClassVar[str]
    _template: ClassVar[str]
    ply: int

    def __init_subclass__(cls) -> None:
        cls.type = snake_case(cls.__name__)

    def to_dict(self) -> dict[str, Any]:
        """The event's type and fields as plain JSON data."""
        return {"type": self.type} | fields_to_json_data(self)

    def describe(self, names: Iterable[str] | None = None) -> str:
        """A sentence for a log.

        Args:
            names: The players' names, by seat.

        Raises:
            ParseError: There is no name for a seat that the event mentions.

        Examples:
            >>> CardPlayed(ply=6, seat=1, card=Card("J", "S")).describe(["Ann", "Bob"])
            'Bob plays JS.'
        """
        given = DEFAULT_NAMES if names is None else as_sequence(names)
        try:
            return self._sentence(given or ())
        except IndexError:
            raise unreadable(
                f"names must have one for each seat, not {quote(names)}.", "names"
            ) from None

    def _sentence(self, names: Sequence[str]) -> str:
        """The template, with each field, and with `name` for the player in `seat`."""
        parts = self.to_dict()
        name = names[parts["seat"]] if "seat" in parts else None
        return self._template.format(name=name, **parts)


@frozen(kw_only=True)
class DealStarted(Event):
    """The cards were dealt.

    Attributes:
        deal_number: The number of the deal, from 1.
        dealer: The dealer's seat.
        hand: The viewer's own cards. It is empty for a spectator.

    Examples:
        >>> DealStarted(ply=1, deal_number=1, dealer=3, hand=()).describe()
        'Deal 1: Player 4 deals.'
    """

    deal_number: int
    dealer: int
    hand: tuple[Card, ...]

    def _sentence(self, names: Sequence[str]) -> str:
        return f"Deal {self.deal_number}: {names[self.dealer]} deals."


@frozen(kw_only=True)
class Called(Event):
    """A player passed or bid.

    Attributes:
        seat: Who called.
        action: The pass or the bid.

    Examples:
        >>> Called(ply=2, seat=0, action=Bid(5, "hearts")).describe()
        'Player 1 bids 5 hearts.'
    """

    seat: int
    action: Pass | Bid

    def _sentence(self, names: Sequence[str]) -> str:
        said = "passes" if self.action == Pass() else f"bids {as_called(self.action)}"
        return f"{names[self.seat]} {said}."


@frozen(kw_only=True)
class AuctionWon(Event):
    """The auction ended with a contract.

    Attributes:
        contract: The contract, with the trump as it was bid.
        sitting_out: The seats that will take no part in the play.

    Examples:
        >>> moon = Contract.parse("ontario", "Moon clubs", maker=0)
        >>> AuctionWon(ply=2, contract=moon, sitting_out=(2,)).describe()
        'Player 1 wins the bid with Moon clubs, without Player 3.'
    """

    contract: Contract
    sitting_out: tuple[int, ...]

    def _sentence(self, names: Sequence[str]) -> str:
        absent = listed(names[seat] for seat in self.sitting_out)
        without = f", without {absent}" if absent else ""
        return f"{names[self.contract.maker]} wins the bid with {self.contract}{without}."


@frozen(kw_only=True)
class ThrownIn(Event):
    """Everyone passed.

    Examples:
        >>> ThrownIn(ply=5).describe()
        'Everyone passed, so the deal is thrown in.'
    """

    _template: ClassVar[str] = "Everyone passed, so the deal is thrown in."


@frozen(kw_only=True)
class TrumpNamed(Event):
    """The maker named trump, after the auction or the kitty.

    Attributes:
        seat: The maker.
        trump: The trump.

    Examples:
        >>> TrumpNamed(ply=6, seat=0, trump=Trump.CLUBS).describe()
        'Player 1 names clubs.'
    """

    seat: int
    trump: Trump
    _template: ClassVar[str] = "{name} names {trump}."


@frozen(kw_only=True)
class Declared(Event):
    """A player made a declaration, or declined.

    Args:
        verbs: For the sentence only: what was chosen or declined, as in "go alone".
        out_before: For the sentence only: the seats that sat out already.

    Attributes:
        seat: Who answered.
        name: What was declared; None for a decline.
        sitting_out: Every seat that now takes no part in the play.

    Examples:
        >>> Declared(ply=6, seat=1, name="fold", sitting_out=(1, 3)).describe()
        'Player 2 chooses to fold. Player 2 and Player 4 sit out.'
    """

    seat: int
    name: str | None
    sitting_out: tuple[int, ...]
    _verbs: str = field(default="", eq=False, repr=False)
    _out_before: tuple[int, ...] = field(default=(), eq=False, repr=False)

    def _sentence(self, names: Sequence[str]) -> str:
        if self.name is None:
            return f"{names[self.seat]} declines to {self._verbs or 'declare'}."
        leaving = [names[seat] for seat in self.sitting_out if seat not in self._out_before]
        without = f" {listed(leaving)} {'sit' if leaving[1:] else 'sits'} out." if leaving else ""
        return f"{names[self.seat]} chooses to {self._verbs or self.name}.{without}"


@frozen(kw_only=True)
class KittyTaken(Event):
    """The maker took the kitty.

    Attributes:
        seat: The maker.
        count: How many cards it had.
        cards: The cards, for the maker. None for everyone else.

    Examples:
        >>> KittyTaken(ply=5, seat=0, count=4, cards=None).describe()
        'Player 1 takes the kitty.'
    """

    seat: int
    count: int
    cards: tuple[Card, ...] | None

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes the kitty{_shown(self.cards)}."


@frozen(kw_only=True)
class CardDiscarded(Event):
    """The maker laid a card face down.

    Attributes:
        seat: The maker.
        card: The card, for the maker. None for everyone else.

    Examples:
        >>> CardDiscarded(ply=7, seat=0, card=None).describe()
        'Player 1 discards a card.'
    """

    seat: int
    card: Card | None

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} discards {self.card or 'a card'}."


@frozen(kw_only=True)
class CardGiven(Event):
    """A partner gave a card to the maker.

    Attributes:
        seat: The partner.
        to: The maker.
        card: The card, for those two. None for everyone else.

    Examples:
        >>> CardGiven(ply=7, seat=2, to=0, card=Card("A", "S")).describe()
        'Player 3 gives AS to Player 1.'
    """

    seat: int
    to: int
    card: Card | None

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} gives {self.card or 'a card'} to {names[self.to]}."


@frozen(kw_only=True)
class DiscardsTaken(Event):
    """A partner picked up the maker's discards.

    Attributes:
        seat: The partner.
        count: How many cards there were.
        cards: The cards, for that partner. None for everyone else.

    Examples:
        >>> DiscardsTaken(ply=7, seat=2, count=1, cards=None).describe()
        'Player 3 takes the discards.'
    """

    seat: int
    count: int
    cards: tuple[Card, ...] | None

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} takes the discards{_shown(self.cards)}."


@frozen(kw_only=True)
class CardPlayed(Event):
    """A player played a card to the trick.

    Attributes:
        seat: Who played it.
        card: The card.

    Examples:
        >>> CardPlayed(ply=6, seat=1, card=Card("J", "S")).to_dict()
        {'type': 'card_played', 'ply': 6, 'seat': 1, 'card': 'JS'}
    """

    seat: int
    card: Card
    _template: ClassVar[str] = "{name} plays {card}."


@frozen(kw_only=True)
class TrickWon(Event):
    """A trick was completed.

    Args:
        twin: For the sentence only: the winning card, if its twin was played after it.

    Attributes:
        seat: Who took it.
        trick_number: The number of the trick, from 1.

    Examples:
        >>> TrickWon(ply=9, seat=1, trick_number=1).describe()
        'Player 2 takes trick 1.'
    """

    seat: int
    trick_number: int
    _twin: Card | None = field(default=None, eq=False, repr=False)

    def _sentence(self, names: Sequence[str]) -> str:
        why = f" The first {self._twin} beats its twin." if self._twin else ""
        return f"{names[self.seat]} takes trick {self.trick_number}.{why}"


@frozen(kw_only=True)
class DealScored(Event):
    """The deal ended and was scored.

    Attributes:
        score: The points of the deal, with their reason.
        scores: The new totals, by team.

    Examples:
        >>> from bideuchre import Game
        >>> game = Game("ontario", dealer=3).apply("deal").apply("Moon clubs").concede(0)
        >>> game.events(None)[-1].scores
        (-24, 8)
    """

    score: Score
    scores: tuple[int, ...]

    def _sentence(self, names: Sequence[str]) -> str:
        return self.score.reason


@frozen(kw_only=True)
class GameWon(Event):
    """A team won the game.

    Attributes:
        team: The team.
        seats: Its seats.

    Examples:
        >>> GameWon(ply=300, team=0, seats=(0, 2)).describe()
        'Player 1 and Player 3 won the game!'
    """

    team: int
    seats: tuple[int, ...] = ()

    def _sentence(self, names: Sequence[str]) -> str:
        return f"{listed(names[seat] for seat in self.seats)} won the game!"


@frozen(kw_only=True)
class GameDrawn(Event):
    """The game ended in a tie, where the variant lets ties stand.

    Examples:
        >>> GameDrawn(ply=300).describe()
        'The game is a draw.'
    """

    _template: ClassVar[str] = "The game is a draw."


@frozen(kw_only=True)
class Claimed(Event):
    """A player claimed the remaining tricks.

    Attributes:
        seat: Who claimed.

    Examples:
        >>> Claimed(ply=30, seat=0).describe()
        'Player 1 claims the rest of the tricks.'
    """

    seat: int
    _template: ClassVar[str] = "{name} claims the rest of the tricks."


@frozen(kw_only=True)
class Conceded(Event):
    """A player gave up the remaining tricks for their team.

    Attributes:
        seat: Who conceded.

    Examples:
        >>> Conceded(ply=30, seat=0).describe()
        'Player 1 concedes the rest of the tricks.'
    """

    seat: int
    _template: ClassVar[str] = "{name} concedes the rest of the tricks."


@frozen(kw_only=True)
class Settled(Event):
    """The table agreed on the result of the deal without playing it out.

    Attributes:
        tricks_won: The final tricks, by team.

    Examples:
        >>> Settled(ply=30, tricks_won=(6, 2)).describe()
        'The table settles the tricks at 6, 2.'
    """

    tricks_won: tuple[int, ...]

    def _sentence(self, names: Sequence[str]) -> str:
        return f"The table settles the tricks at {by_team(self.tricks_won)}."


@frozen(kw_only=True)
class RenegeRuled(Event):
    """The table found that a player had reneged, which ends the deal.

    Attributes:
        seat: Who reneged.

    Examples:
        >>> RenegeRuled(ply=30, seat=1).describe()
        'Player 2 is caught reneging.'
    """

    seat: int
    _template: ClassVar[str] = "{name} is caught reneging."


@frozen(kw_only=True)
class Misdealt(Event):
    """The deal is void, and the same seat deals again.

    Examples:
        >>> Misdealt(ply=2).describe()
        'It is a misdeal, so the same player deals again.'
    """

    _template: ClassVar[str] = "It is a misdeal, so the same player deals again."


@frozen(kw_only=True)
class Adjusted(Event):
    """The table added points to the deal just scored.

    Attributes:
        points: The points added, by team.
        scores: The new totals, by team.
        is_over: Whether the game is over now. An adjustment can end a game, or reopen one.

    Examples:
        >>> Adjusted(ply=38, points=(0, -2), scores=(6, 0), is_over=False).describe()
        'The table adjusts the score by 0, -2, to 6, 0.'
    """

    points: tuple[int, ...]
    scores: tuple[int, ...]
    is_over: bool

    def _sentence(self, names: Sequence[str]) -> str:
        return f"The table adjusts the score by {by_team(self.points)}, to {by_team(self.scores)}."


@frozen(kw_only=True)
class Resigned(Event):
    """A player gave up the game for their team.

    Attributes:
        seat: Who resigned.

    Examples:
        >>> Resigned(ply=38, seat=1).describe()
        'Player 2 gives up the game.'
    """

    seat: int
    _template: ClassVar[str] = "{name} gives up the game."


def _shown(cards: tuple[Card, ...] | None) -> str:
    return f": {spaced(cards)}" if cards else ""
