"""For mypy only. Each line must be an error, or its ignore is unused and the check fails."""

from enum import Enum

from bideuchre import Bid, Card, Game, Scorer, Trick, Variant, house_rules, presets

presets.ONTARIO.derive(min_bidd=3)  # type: ignore[call-arg]
presets.ONTARIO.derive(min_bid="3")  # type: ignore[arg-type]
Variant(win_by="luck")  # type: ignore[arg-type]
house_rules.MinBidIn(trump="low", tricks="7")  # type: ignore[arg-type]
Game("ontario").scores = (1, 2)  # type: ignore[misc]


class MyGame(Game): ...  # type: ignore[misc]


class MyScorer(Scorer): ...  # type: ignore[misc]


# These must not be errors.
class MySuit(Enum):
    HEARTS = 1


Trick("ontario", trump=MySuit.HEARTS, leader=0).play(Card("A", MySuit.HEARTS))
Bid(5, MySuit.HEARTS)
