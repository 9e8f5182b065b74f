"""Choosing a card to play, discard or give, by the rules of thumb of a club player.

The words are those of the card table. A *boss* is a card that no unplayed card of its suit beats. A
*stopper* is a card that will win a round of its suit, so that the opponents cannot run it, and its
*guards* are the lower cards that protect it until then. To *ruff* is to trump another suit.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bideuchre.bidding.terms import plays_alone
from bideuchre.bots.hand_strength import places, whole_suits
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import places_under
from bideuchre.engine.inference import possible_holdings, voids
from bideuchre.engine.view import View
from bideuchre.play.trick import Trick, cards_that_would_win
from bideuchre.rulings.checking import takes_the_rest
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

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
        self._is_alone = view.seat == contract.maker and plays_alone(variant, contract)
        self._trump, self._place = contract.trump.suit, places(variant, contract.trump)
        self._suits: dict[Suit, list[Card]] = {}
        for card in sorted(view.hand, key=self._place.__getitem__):
            self._suits.setdefault(self._place[card].suit, []).append(card)
        # The cards that may be in other hands, each as the number of cards that beat it.
        self._out = {suit: [*cards] for suit, cards in whole_suits(variant, contract.trump).items()}
        seen = [*view.hand, *view.discarded]
        for trick in filter(None, (*view.tricks, view.trick)):
            seen += trick.cards
        for suit, beaten_by in map(self._place.__getitem__, seen):
            if beaten_by in (out := self._out[suit]):  # A discard may be listed twice.
                out.remove(beaten_by)
        self._voids: set[tuple[int, Suit | None]] | None = None  # Many choices never need them.
        self._ours, self._opponents = _sides(
            variant, view.seat, contract.maker, view.sitting_out, _can_be_set(view)
        )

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
        """The usual card, unless we can afford to lose no trick and another gives more hope."""
        usual = self._usual_card(cards)
        if not _needs_every_trick(self._view, is_maker=self._maker in self._ours):
            return usual
        cards = sorted(cards, key=self.keep_value)
        if sure := sure_card(self._view, [usual, *cards]):
            return sure
        return cards[0] if self._may_throw_last_loser(cards[0]) else usual

    def _may_throw_last_loser(self, card: Card) -> bool:
        """Whether a partner may still win this trick, and our other cards are sure to win later.

        A partner has to take one trick in any case. Its best chance is now, with a choice of cards.
        """
        trick, rest = self._view.trick, [*self._view.hand]
        assert trick
        rest.remove(card)
        if trick.winner_so_far is None or not all(map(self._is_master_trump, rest)):
            return False
        played = dict(trick.plays)
        best, led = played[trick.winner_so_far], self._place[trick.cards[0]].suit
        suit = self._place[best].suit
        return any(
            (not self._is_boss(best) and self._may_hold(seat, suit))
            or (self._trump not in (led, suit) and self._may_hold(seat, self._trump))
            for seat in self._ours - {self._seat, *played, *trick.sitting_out}
        )

    def _usual_card(self, cards: Sequence[Card]) -> Card:
        """When following, win as cheaply as is safe, or else play the least useful card."""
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
        winners = cards_that_would_win(trick, cards)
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
        """Cash a safe winner. Failing that, lead the least useful card, or a long no-trump suit."""
        held = self._suits.get(self._trump, []) if self._trump else []
        trumps = [card for card in held if card in cards]
        side = [card for card in cards if card not in trumps]
        if sure := [c for c in side if self._holds_up(c, self._place[c].suit, self._opponents)]:
            # A card whose twin is out wins only when it is led.
            return max(sure, key=lambda card: (self._twin_is_out(card), self.keep_value(card)))
        if not side or (trumps and self._is_alone):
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
        if not self._out[suit] or not self._stops(self._suits[suit]):
            return False
        others = self._suits[suit].copy()
        others.remove(card)
        return not self._stops(others) and self._is_held_against_us(suit)

    def _stops(self, cards: list[Card]) -> bool:
        """Whether the best of the cards has as many guards as there are better cards out."""
        return bool(cards) and self._threats(cards[0]) <= min(len(cards) - 1, _MOST_GUARDS)

    def _threats(self, card: Card) -> int:
        """How many cards that beat this one in its suit may still be in other hands."""
        suit, beaten_by = self._place[card]
        return bisect_left(self._out[suit], beaten_by)

    def _is_boss(self, card: Card) -> bool:
        return not self._threats(card)

    def _is_master_trump(self, card: Card) -> bool:
        is_trump = self._place[card].suit is self._trump
        return is_trump and self._is_boss(card) and not self._twin_is_out(card)

    def _twin_is_out(self, card: Card) -> bool:
        suit, beaten_by = self._place[card]
        return beaten_by in self._out[suit]

    def _is_held_against_us(self, suit: Suit) -> bool:
        return any(self._may_hold(seat, suit) for seat in self._opponents)

    def _may_hold(self, seat: int, suit: Suit | None) -> bool:
        if not (suit and self._out[suit]):
            return False
        if self._voids is None:
            self._voids = voids(self._view)
        return (seat, suit) not in self._voids


def _makers_need(view: View) -> int:
    assert view.contract
    return view.contract.tricks - view.tricks_won[team_of(view.variant, view.contract.maker)]


def _can_be_set(view: View) -> bool:
    """Whether the contract is neither made nor lost yet."""
    return 0 < _makers_need(view) <= view.variant.hand_size - len(view.tricks)


def _needs_every_trick(view: View, *, is_maker: bool) -> bool:
    """Whether one more trick for the other side would decide the contract."""
    return _makers_need(view) == (len(view.hand) if is_maker else 1)


@lru_cache(maxsize=256)
def _sides(
    variant: Variant, seat: int, maker: int, sitting_out: tuple[int, ...], can_be_set: bool
) -> tuple[frozenset[int], tuple[int, ...]]:
    """The seats to treat as partners, and the opponents in play.

    While the makers can still be set, all the defenders are partners.
    """
    own, makers, seats = team_of(variant, seat), team_of(variant, maker), range(variant.players)
    if can_be_set and own != makers:
        ours = frozenset(other for other in seats if team_of(variant, other) != makers)
    else:
        ours = frozenset(other for other in seats if team_of(variant, other) == own)
    return ours, tuple(other for other in seats if other not in ours and other not in sitting_out)


def sure_card(view: View, cards: Iterable[Card]) -> Card | None:
    """The first of the cards that is sure to win this trick, and leave a hand that could claim."""
    trick = view.trick
    assert trick
    winners = cards_that_would_win(trick, cards)
    holdings = possible_holdings(view) if winners else {}
    for card in winners:
        rest = list(view.hand)
        rest.remove(card)
        if all(_is_safe_from(seat, held, trick, card, rest) for seat, held in holdings.items()):
            return card
    return None


def _is_safe_from(seat: int, held: list[Card], trick: Trick, card: Card, rest: list[Card]) -> bool:
    """Whether the seat can take no trick, with any hand that is drawn from `held`."""
    if seat not in dict(trick.plays):
        place = places_under(trick.trump)
        (led, _), (suit, strength) = place[(*trick.cards, card)[0]], place[card]
        for other_suit, other_strength in map(place.__getitem__, held):
            if other_strength > strength if other_suit is suit else other_suit is trick.trump.suit:
                return False
        # If it has the suit it must follow, and it is most dangerous if it plays its lowest.
        if following := [each for each in held if place[each][0] is led]:
            held = held.copy()
            held.remove(min(following, key=place.__getitem__))
    return takes_the_rest(trick.trump, rest, held)
