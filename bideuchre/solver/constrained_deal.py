"""Dealing cards uniformly at random, when some seats are known to be void in some suits.

Dealing at random until the voids fit can take very long. So this counts, by dynamic programming
over the seats, how many whole deals follow from each number of cards of each suit that a seat could
get. It then draws each seat's suit lengths in proportion to those counts, which never needs a
retry.
"""

import operator
from bisect import bisect
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, product
from math import comb, prod
from random import Random

from bideuchre.cards.card import Card


class ConstrainedDeal:
    """All the ways to deal some cards, from which `draw` picks one. Twins count as different cards.

    Args:
        by_suit: The cards to deal, as a list for each suit.
        wants: For each seat, how many cards it gets and whether it may hold each suit. It is
            quickest with the seats that have voids first.

    Attributes:
        ways: How many different deals there are.
    """

    def __init__(
        self, by_suit: Sequence[list[Card]], wants: Sequence[tuple[int, tuple[bool, ...]]]
    ) -> None:
        self._by_suit, self._wants = by_suit, wants
        self._options = cache(self._weighted_options)
        self.ways = self._ways(0, tuple(map(len, by_suit)))

    def draw(self, rng: Random) -> list[list[Card]]:
        """The cards of each seat, and then a last pile of those left over."""
        suits = [rng.sample(cards, len(cards)) for cards in self._by_suit]
        hands: list[list[Card]] = []
        while self._has_voids(len(hands)):
            options, weights = self._options(len(hands), tuple(map(len, suits)))
            counts = options[bisect(weights, rng.randrange(weights[-1]))]
            lengths = zip(suits, counts, strict=True)
            hands.append([suit.pop() for suit, count in lengths for _ in range(count)])
        rest = list(chain(*suits))
        rng.shuffle(rest)
        hands += ([rest.pop() for _ in range(size)] for size, _ in self._wants[len(hands) :])
        return [*hands, rest]

    def _has_voids(self, place: int) -> bool:
        """Whether the seat at this place in `wants`, or any later one, has a void."""
        return not all(all(may_hold) for _, may_hold in self._wants[place:])

    def _ways(self, place: int, left: tuple[int, ...]) -> int:
        """The deals to the seats from this place on, with `left` cards of each suit to deal."""
        if self._has_voids(place):
            return (self._options(place, left)[1] or [0])[-1]
        ways, cards = 1, sum(left)
        for size, _ in self._wants[place:]:
            ways, cards = ways * comb(max(cards, 0), size), cards - size
        return ways

    def _weighted_options(
        self, place: int, left: tuple[int, ...]
    ) -> tuple[list[tuple[int, ...]], list[int]]:
        """The suit lengths that this seat could get, and the cumulative count of deals for each."""
        size, may_hold = self._wants[place]
        ranges = [
            range(min(count, size) + 1 if may else 1)
            for count, may in zip(left, may_hold, strict=True)
        ]
        options = [counts for counts in product(*ranges) if sum(counts) == size]
        ways = (
            prod(map(comb, left, counts))
            * self._ways(place + 1, tuple(map(operator.sub, left, counts)))
            for counts in options
        )
        return options, list(accumulate(ways))
