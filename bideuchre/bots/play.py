"""Which card to play, discard or give."""

from collections import Counter
from collections.abc import Sequence

from bideuchre.bots.strength import by_suit, places
from bideuchre.cards.card import Card, Suit
from bideuchre.engine.knowledge import voids
from bideuchre.engine.view import View
from bideuchre.rules.deck import Deck
from bideuchre.rules.seats import clockwise_from
from bideuchre.variant.facts import team_of


class Memory:
    """What an attentive player knows: which cards are still out, and who has shown out."""

    def __init__(self, view: View) -> None:
        assert view.contract
        assert view.contract.trump
        assert view.seat is not None
        self._view, self._seat, self._maker = view, view.seat, view.contract.maker
        self._trump = view.contract.trump.suit
        self._place = place = places(view.variant, view.contract.trump)
        self._suits = by_suit(view.hand, place)
        self._void = voids(view)
        gone = [*view.hand, *view.discarded]
        for trick in (*view.tricks, *([view.trick] if view.trick else [])):
            gone += trick.cards
        self._out = by_suit((Counter(Deck(view.variant)) - Counter(gone)).elements(), place)

    def worth(self, card: Card) -> float:
        """How much we would like to keep the card."""
        suit, beaten_by = self._place[card]
        if suit is self._trump:
            return 1000 - beaten_by
        # With trumps a short suit is a chance to ruff; without, a long one may come good.
        length = len(self._suits[suit]) * (0.3 if self._trump else 0.6)
        return (length - self._threats(card) - 0.01 * beaten_by) + 100 * self._is_boss(card)

    def play(self, cards: Sequence[Card]) -> Card:
        trick = self._view.trick
        assert trick
        if trick.winner_so_far is None:
            return self._lead(cards)
        led, best = self._place[trick.cards[0]].suit, dict(trick.plays)[trick.winner_so_far]
        behind = self._opponents(but=[seat for seat, _ in trick.plays])
        ours = self._is_ours(trick.winner_so_far)
        cheapest = min(cards, key=self.worth)
        if ours and self._holds_up(best, led, behind):
            return cheapest
        winners = sorted(
            (c for c in cards if trick.play(c).winner_so_far == self._seat), key=self.worth
        )
        if sure := [card for card in winners if self._holds_up(card, led, behind)]:
            return sure[0]
        if not winners or (ours and self._place[winners[0]].suit is led):
            return cheapest
        return winners[0]

    def _lead(self, cards: Sequence[Card]) -> Card:
        opponents = self._opponents()
        trumps = self._suits.get(self._trump, []) if self._trump else []
        to_draw = trumps and any(self._may_hold(seat, self._trump) for seat in opponents)
        if to_draw and self._is_ours(self._maker):
            if self._is_boss(trumps[0]):
                return trumps[0]
            if len(trumps) > 2 and self._seat == self._maker:
                return trumps[-1]
        side = [card for card in cards if card not in trumps]
        if sure := [c for c in side if self._holds_up(c, self._place[c].suit, opponents)]:
            # A card whose twin is out wins only when it is led.
            return max(sure, key=lambda card: (self._twin_is_out(card), self.worth(card)))
        if not side or (trumps and self._view.sitting_out and self._seat == self._maker):
            return trumps[0]
        if self._trump:
            return min(side, key=self.worth)
        return max(self._suits.values(), key=len)[-1]

    def _holds_up(self, card: Card, led: Suit, behind: Sequence[int]) -> bool:
        """Whether none of the opponents still to play is likely to beat the card."""
        suit = self._place[card].suit
        for seat in behind:
            follows = self._may_hold(seat, led)
            if suit is led and follows and not self._is_boss(card):
                return False
            may_ruff = not follows and led is not self._trump and self._may_hold(seat, self._trump)
            if may_ruff and (suit is not self._trump or not self._is_boss(card)):
                return False
        return True

    def _threats(self, card: Card) -> int:
        suit, beaten_by = self._place[card]
        return sum(self._place[other].beaten_by < beaten_by for other in self._out.get(suit, ()))

    def _is_boss(self, card: Card) -> bool:
        return not self._threats(card)

    def _twin_is_out(self, card: Card) -> bool:
        return card in self._out.get(self._place[card].suit, ())

    def _may_hold(self, seat: int, suit: Suit | None) -> bool:
        return suit in self._out and (seat, suit) not in self._void

    def _is_ours(self, seat: int) -> bool:
        return team_of(self._view.variant, seat) == team_of(self._view.variant, self._seat)

    def _opponents(self, but: Sequence[int] = ()) -> list[int]:
        return [
            seat
            for seat in clockwise_from(self._view.variant, self._seat)
            if not (self._is_ours(seat) or seat in but or seat in self._view.sitting_out)
        ]
