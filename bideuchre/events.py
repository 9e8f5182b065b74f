"""What a seat sees happen, for a table to animate. `Game.events` gives them in order."""

from bideuchre.engine.events import (
    AuctionWon,
    Called,
    CardDiscarded,
    CardGiven,
    CardPlayed,
    DealScored,
    DealStarted,
    DiscardsTaken,
    Event,
    GameDrawn,
    GameWon,
    KittyTaken,
    ThrownIn,
    TrickWon,
    TrumpNamed,
)

__all__ = [
    "AuctionWon",
    "Called",
    "CardDiscarded",
    "CardGiven",
    "CardPlayed",
    "DealScored",
    "DealStarted",
    "DiscardsTaken",
    "Event",
    "GameDrawn",
    "GameWon",
    "KittyTaken",
    "ThrownIn",
    "TrickWon",
    "TrumpNamed",
]
