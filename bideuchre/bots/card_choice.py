"""Choosing a card to play, discard or give, by the rules of thumb of a club player.

The words are those of the card table. A *boss* is a card that no unplayed card of its suit beats. A
*stopper* is a card that will win a round of its suit, so that the opponents cannot run it, and its
*guards* are the lower cards that protect it until then. To *ruff* is to trump another suit.
"""

from collections.abc import Sequence

from bideuchre.bots.hand_strength import by_suit, places, whole_suits
from bideuchre.cards.card import Card, Suit
from bideuchre.engine.inference import voids
from bideuchre.engine.view import View
from bideuchre.rules.seats import clockwise_from
from bideuchre.rules.trick import plays_in
from bideuchre.variant.facts import team_of

_MOST_GUARDS = 2  # A card that needs more guards than this is not worth keeping as a stopper.

# The weights of `keep_value`. They put trumps above bosses, and bosses above stoppers.
_TRUMP, _BOSS, _LAST_STOPPER = 1000, 100, 50
_PER_BETTER_CARD = -0.01  # This only breaks ties.
# For each card in the suit. With no trumps, length matters more, as a long suit can be established.
_PER_CARD_WITH_TRUMPS, _PER_CARD_IN_NO_TRUMP = 0.3, 0.6


class CardChooser:
    """Chooses for one view. It remembers which cards are still out, and who is void in what."""

    def __init__(self, view: View) -> None:
        variant, contract = view.variant, view.contract
        assert contract
        assert contract.trump
        assert view.seat is not None
        self._view, self._seat, self._maker = view, view.seat, contract.maker
        self._trump, self._place = contract.trump.suit, places(variant, contract.trump)
        self._suits, self._void = by_suit(view.hand, self._place), voids(view)
        self._out = {suit: [*cards] for suit, cards in whole_suits(variant, contract.trump).items()}
        played = (card for _, card in plays_in(*view.tricks, view.trick))
        for card in (*view.hand, *view.discarded, *played):
            if card in (out := self._out[self._place[card].suit]):  # A discard may be listed twice.
                out.remove(card)
        self._ours = _side_of(view)
        self._opponents = [
            seat
            for seat in clockwise_from(variant, view.seat)
            if seat not in self._ours and seat not in view.sitting_out
        ]

    def keep_value(self, card: Card) -> float:
        """How much we would like to keep the card."""
        suit, beaten_by = self._place[card]
        if suit is self._trump:
            return _TRUMP - beaten_by
        per_card = _PER_CARD_WITH_TRUMPS if self._trump else _PER_CARD_IN_NO_TRUMP
        threats = self._threats(card)
        value = per_card * len(self._suits[suit]) - threats + _PER_BETTER_CARD * beaten_by
        if not threats:
            value += _BOSS
        must_guard = not self._trump or self._maker not in self._ours
        return value + _LAST_STOPPER if must_guard and self._is_last_stopper(card) else value

    def play(self, cards: Sequence[Card]) -> Card:
        """The card to play. When following, win as cheaply as is safe, or else play the least
        useful.
        """
        trick = self._view.trick
        assert trick
        if trick.winner_so_far is None:
            # A house rule may forbid the lead that we would like.
            liked = (self._trump_to_draw(), self._lead(cards))
            return next((card for card in liked if card and card in cards), cards[0])
        played = dict(trick.plays)
        led, best = self._place[trick.cards[0]].suit, played[trick.winner_so_far]
        behind = [seat for seat in self._opponents if seat not in played]
        ours, cards = trick.winner_so_far in self._ours, sorted(cards, key=self.keep_value)
        if ours and self._holds_up(best, led, behind):
            return cards[0]
        winners = [card for card in cards if trick.play(card).winner_so_far == self._seat]
        if sure := [card for card in winners if self._holds_up(card, led, behind)]:
            return sure[0]
        if not winners or (ours and self._place[winners[0]].suit is led):
            return cards[0]
        return winners[0]

    def _trump_to_draw(self) -> Card | None:
        """A trump to lead in order to draw the opponents' trumps, if that is worth doing."""
        if self._trump not in self._suits or not self._is_held_against_us(self._trump):
            return None
        trumps = self._suits[self._trump]
        if self._is_boss(trumps[0]):
            is_long = 2 * len(trumps) > len(self._out[self._trump])
            if self._maker in self._ours or is_long or self._twin_is_out(trumps[0]):
                return trumps[0]
        elif self._seat == self._maker and len(trumps) > 2:
            # Lead high if that forces out a better trump and promotes our next. Otherwise lead low.
            drives_out = self._threats(trumps[0]) in (1, self._threats(trumps[1]))
            return trumps[0] if drives_out else trumps[-1]
        return None

    def _lead(self, cards: Sequence[Card]) -> Card:
        """Cash a safe winner. Failing that, lead the least useful card, or in
        no-trump a long suit.
        """
        held = self._suits.get(self._trump, []) if self._trump else []
        trumps = [card for card in held if card in cards]
        side = [card for card in cards if card not in trumps]
        if sure := [c for c in side if self._holds_up(c, self._place[c].suit, self._opponents)]:
            # A card whose twin is out wins only when it is led.
            return max(sure, key=lambda card: (self._twin_is_out(card), self.keep_value(card)))
        if not side or (trumps and self._view.sitting_out and self._seat == self._maker):
            return trumps[0]
        if self._trump:
            return min(side, key=self.keep_value)
        best, *lower = max(self._suits.values(), key=len)
        return lower[-1] if lower and self._threats(lower[0]) > self._threats(best) else best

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

    def _is_last_stopper(self, card: Card) -> bool:
        """Whether the opponents could run the suit without this card, but not with it."""
        suit = self._place[card].suit
        others = self._suits[suit].copy()
        others.remove(card)
        is_needed = self._stops(self._suits[suit]) and not self._stops(others)
        return is_needed and self._is_held_against_us(suit)

    def _stops(self, cards: list[Card]) -> bool:
        """Whether one of the cards has as many guards as there are better cards out against it."""
        return any(
            self._threats(card) <= min(guards, _MOST_GUARDS)
            for guards, card in enumerate(reversed(cards))
        )

    def _threats(self, card: Card) -> int:
        """How many cards that beat this one in its suit may still be in other hands."""
        suit, beaten_by = self._place[card]
        return sum(self._place[other].beaten_by < beaten_by for other in self._out[suit])

    def _is_boss(self, card: Card) -> bool:
        return not self._threats(card)

    def _twin_is_out(self, card: Card) -> bool:
        return card in self._out[self._place[card].suit]

    def _is_held_against_us(self, suit: Suit) -> bool:
        return any(self._may_hold(seat, suit) for seat in self._opponents)

    def _may_hold(self, seat: int, suit: Suit | None) -> bool:
        return bool(suit and self._out.get(suit)) and (seat, suit) not in self._void


def _side_of(view: View) -> set[int]:
    """The seats to treat as partners. While the makers can still be set, all defenders are."""
    assert view.contract
    variant, teams = view.variant, view.seat_teams
    own, makers = team_of(variant, view.seat or 0), teams[view.contract.maker]
    needed = view.contract.tricks - view.tricks_won[makers]
    stand_together = own != makers and 0 < needed <= variant.hand_size - len(view.tricks)
    return {
        seat
        for seat, team in enumerate(teams)
        if team == own or (stand_together and team != makers)
    }
