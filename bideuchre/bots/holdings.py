"""Evaluating a *holding*, which is the cards of one suit in a hand.

A hand's strength is built from its four holdings. The same holdings come up again and again, so
each is evaluated once and cached. The unseen cards are treated as independent: each lies with a
given other seat with the same chance, which is called the *share*.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import comb, log
from typing import NamedTuple

from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.variant.facts import deck_of, partners_each
from bideuchre.variant.variant import Variant

# Each of our higher cards removes this many threats when it is led: itself, and a little more.
_DRAWN_BY_A_LEAD = 1.5
_NEARLY_CERTAIN = 0.95  # The cap on the chance that the opponents hold a given unseen card.


class Place(NamedTuple):
    """Where a card stands under a trump: its suit, and how many cards of that suit beat it."""

    suit: Suit
    beaten_by: int


class Holding(NamedTuple):
    """What the cards of one suit are worth. A *risk* is minus the log of a chance of success.

    Attributes:
        length: How many cards it has.
        unseen: How many cards of the suit it does not have.
        top: The chance that its best card wins a trick.
        winners: The expected number of its cards that win.
        early_winners: The same, counting only the rounds in which the opponents can still follow.
        sure_winners: If the suit is trump, the tricks that it takes wherever the other cards lie.
        risks: For each card from the top, what it adds to the risk that the suit does not run.
        risk_outlasted: The risk that an opponent has more cards in the suit.
        top_cards_out: How many unseen cards would beat all of ours, if an opponent led them.
    """

    length: int
    unseen: int
    top: float
    winners: float
    early_winners: float
    sure_winners: int
    risks: tuple[float, ...]
    risk_outlasted: float
    top_cards_out: int


class Evaluator:
    """Evaluates the holdings of hands of one size, under one trump. Get one from `evaluator`."""

    def __init__(self, variant: Variant, trump: Trump, hand_size: int) -> None:
        self._place, self._whole = places(variant, trump), whole_suits(variant, trump)
        self.opponents = variant.players - partners_each(variant) - 1
        self.share = variant.hand_size / max(variant.deck_size - hand_size, 1)

    def holdings(self, hand: Iterable[Card]) -> dict[Suit, Holding]:
        """The holding in every suit, even a void."""
        held: dict[Suit, list[int]] = {suit: [] for suit in self._whole}
        for suit, beaten_by in sorted(map(self._place.__getitem__, hand)):
            held[suit].append(beaten_by)
        return {suit: _holding(self, suit, *own) for suit, own in held.items()}

    def evaluate(self, suit: Suit, own: Sequence[int]) -> Holding:
        """Our cards are given best first, each as the number of cards that beat it."""
        out = [*self._whole[suit]]
        for card in own:
            out.remove(card)
        # A card wins if no opponent holds any of the better cards that are left once our own
        # higher cards have been led.
        harmless = 1 - min(self.opponents * self.share, _NEARLY_CERTAIN)
        chances = [
            harmless ** max(card - ahead * _DRAWN_BY_A_LEAD, 0) for ahead, card in enumerate(own)
        ]
        rounds = len(out) * self.share
        # Of our best few cards, each one that loses uses up an unseen card that is as good.
        sure = (at + 1 - sum(other <= card for other in out) for at, card in enumerate(own))
        return Holding(
            length=len(own),
            unseen=len(out),
            top=chances[0] if own else 0,
            winners=sum(chances),
            early_winners=sum(chance * clamp(rounds - at) for at, chance in enumerate(chances)),
            sure_winners=max([0, *sure]),
            risks=self._risks(own, out),
            risk_outlasted=self._risk(self._chance_of_at_least(len(own) + 1, len(out))),
            top_cards_out=out.count(0) if not own or own[0] or 0 in out else 0,
        )

    def _risks(self, own: Sequence[int], out: Sequence[int]) -> tuple[float, ...]:
        """An unseen card stops the suit if an opponent holds it with enough guards.

        It needs one guard to follow with for each of our cards that it cannot beat. Its risk is
        charged to the first of our cards that it can beat.
        """
        risks = [0.0] * len(own)
        for threat in out:
            guards = sum(card <= threat for card in own)  # Of two equal cards, the one led wins.
            if guards < len(own):
                is_guarded = self._chance_of_at_least(guards, len(out) - 1)
                risks[guards] += self._risk(self.share * is_guarded)
        return tuple(risks)

    def _chance_of_at_least(self, count: int, cards: int) -> float:
        """The binomial chance that one other seat holds at least `count` of these unseen cards."""
        share = self.share
        counts = range(count, cards + 1)
        return sum(comb(cards, n) * share**n * (1 - share) ** (cards - n) for n in counts)

    def _risk(self, chance_for_each_opponent: float) -> float:
        return -log(1 - min(self.opponents * chance_for_each_opponent, _NEARLY_CERTAIN))


evaluator = lru_cache(maxsize=128)(Evaluator)


@lru_cache(maxsize=2**14)
def _holding(evaluator: Evaluator, suit: Suit, *own: int) -> Holding:
    return evaluator.evaluate(suit, own)


@lru_cache(maxsize=256)
def places(variant: Variant, trump: Trump) -> Mapping[Card, Place]:
    better: Counter[Suit] = Counter()
    found: dict[Card, Place] = {}
    for card in sort_cards(deck_of(variant), trump):
        suit = trump.suit_of(card)
        found.setdefault(card, Place(suit, better[suit]))
        better[suit] += 1
    return found


@lru_cache(maxsize=256)
def whole_suits(variant: Variant, trump: Trump) -> Mapping[Suit, tuple[int, ...]]:
    """The cards of each suit, best first, each as the number of cards that beat it."""
    deck = sorted(map(places(variant, trump).__getitem__, deck_of(variant)))
    return {suit: tuple(card.beaten_by for card in deck if card.suit is suit) for suit in Suit}


def clamp(share: float) -> float:
    return min(max(share, 0), 1)
