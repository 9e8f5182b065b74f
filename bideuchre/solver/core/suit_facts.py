"""`SuitFacts`: what is worth knowing about one suit, worked out once for each state of it.

A search meets far fewer states of a suit than positions, so nearly every look-up here is a hit.

A suit's *pattern* has a digit for each card that is left, from the best down, so only relative
ranks count. The digit is the seat that holds the card, plus `TIED` if the next card is its twin.
Twins that are all in one hand are not marked, because they play just as two touching cards do.
"""

from typing import Final

from .board import Board, _grid
from .layout import DEFENDERS, IS_PLAIN_PYTHON, MAKERS, MAX_TRICKS, RANKS, SLOTS, SUITS
from .quick_tricks import QuickTricks

DIGIT_BITS: Final = 4
DIGIT_MASK: Final = 15
MOST_DIGITS: Final = 15
TIED: Final = 8

# The words of a slot.
TAG: Final = 0
PATTERN: Final = 1
RANK_DIGITS: Final = 2
LIMITS: Final = 3
FACT_WORDS: Final = 4

# `LIMITS` has a byte for each side from each of these bits, so four suits can be added at once.
CASHED_SHIFT: Final = 0
TRUMPS_SHIFT: Final = 16
BYTE_BITS: Final = 8
BYTE: Final = 255


class SuitFacts:
    """A direct-mapped cache, and the facts of each position on the line that is being searched.

    Attributes:
        pattern: By tricks left and suit, the pattern of the position last read there.
        rank_digits: Likewise, the rank of the card that each digit of the pattern stands for.
        limits: For the position last read, the most that each side could cash, and its sure
            trump tricks.
    """

    def __init__(self, board: Board, quick_tricks: QuickTricks) -> None:
        self.board, self.quick_tricks, self.limits = board, quick_tricks, 0
        if IS_PLAIN_PYTHON:
            self.cache = [0] * (SLOTS * FACT_WORDS)
            self.pattern = _grid(MAX_TRICKS + 1, SUITS, 0)
            self.rank_digits = _grid(MAX_TRICKS + 1, SUITS, 0)

    def read(self) -> None:
        """Look up the four suits of the position. It spoils `board.decisive`."""
        board = self.board
        left, limits = board.tricks_left, 0
        for suit in range(SUITS):
            tag = (board.state[suit] + 1) * SUITS + suit  # No tag is 0, as an empty slot's is.
            slot = tag % SLOTS * FACT_WORDS
            if self.cache[slot + TAG] != tag:
                self.cache[slot + TAG] = tag
                self._write_pattern(suit, slot)
                self.cache[slot + LIMITS] = self._limits(suit, MAKERS) | self._limits(
                    suit, DEFENDERS
                )
            self.pattern[left][suit] = self.cache[slot + PATTERN]
            self.rank_digits[left][suit] = self.cache[slot + RANK_DIGITS]
            limits += self.cache[slot + LIMITS]
        self.limits = limits

    def limit(self, shift: int, side: int) -> int:
        return self.limits >> shift + BYTE_BITS * side & BYTE

    def _write_pattern(self, suit: int, slot: int) -> None:
        board = self.board
        ranks = pattern = rank_digits = depth = 0
        for seat in range(board.seats):
            ranks |= board.holding[suit][seat]
        while ranks:
            rank, ranks = board.best_rank[ranks], ranks & (ranks - 1)
            card, to_come, holders = RANKS * suit + rank, 0, 0
            for seat in range(board.seats):
                to_come += board.copies[seat][card]
                holders += board.copies[seat][card] > 0
            for seat in range(board.seats):
                for _ in range(min(board.copies[seat][card], MOST_DIGITS - depth)):
                    to_come -= 1
                    digit = seat + TIED if holders > 1 and to_come else seat
                    pattern |= digit * board.bit[DIGIT_BITS * depth]
                    rank_digits |= rank * board.bit[DIGIT_BITS * depth]
                    depth += 1
        # Rank 15 is no card's, so it marks the end.
        self.cache[slot + RANK_DIGITS] = rank_digits | DIGIT_MASK * board.bit[DIGIT_BITS * depth]
        self.cache[slot + PATTERN] = pattern

    def _limits(self, suit: int, side: int) -> int:
        trumps = 0
        while suit == self.board.trump and self.quick_tricks.has_trump_tricks(side, trumps + 1):
            trumps += 1
        limits = self.quick_tricks.most_cashed(side, suit) << CASHED_SHIFT | trumps << TRUMPS_SHIFT
        return limits << BYTE_BITS * side
