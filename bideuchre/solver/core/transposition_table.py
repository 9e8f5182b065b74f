"""The transposition table: answers already found for positions at the start of a trick.

An entry stores the length of every suit in every hand, but the pattern of each suit only down to
its last decisive card, which is its *depth*. The entry then answers for every position that differs
only in the lower cards. This is partition search.
"""

import mmap
from typing import Final

from .board import Board
from .layout import RANKS, SUITS, WHOLE_SUIT
from .suit_facts import DIGIT_BITS, DIGIT_MASK, MOST_DIGITS, SuitFacts

MOST_ENTRIES = 750_000  # At 80 bytes each, and with the buckets, this is under 64 MB.
UNKNOWN: Final = -1

# An entry's header is seven digits. The first four are the depths of the suits.
LEADER_SHIFT: Final = 16
NEED_SHIFT: Final = 20
ANSWER_SHIFT: Final = 24
WINNERS_SHIFT: Final = 32  # Above it is `Board.winners`.

# An entry's link rejects most positions with one comparison. It has the first four digits of each
# suit's pattern, a mask of those that count, and the next entry of its chain.
START: Final = 0
START_MASK: Final = 1
NEXT: Final = 2
LINK_WORDS: Final = 3
START_BITS: Final = 16

# An entry's body is its header, the two words of `Board.shape`, and the pattern of each suit.
HEADER: Final = 0
SHAPE: Final = 1
FIRST_PATTERN: Final = 3
BODY_WORDS: Final = 7


class TranspositionTable:
    """A hash table with chaining, which is emptied whenever it fills up.

    Entries are numbered from 1. Their `links` are kept apart from their `bodies`, so that walking a
    chain touches little memory. Each method needs the position to have been read by `facts`.

    Attributes:
        first_entry: For each bucket, the start of its chain, or 0.
    """

    def __init__(self, board: Board, facts: SuitFacts) -> None:
        self.board, self.facts, self.used = board, facts, 0
        # The table doubles with every three cards left, so that a small position stays cheap.
        self.capacity = min(MOST_ENTRIES, 1 << min(20, 6 + board.seats * board.tricks_left // 3))
        self.buckets = max(self.capacity // 32, 64) | 1
        self.first_entry = memoryview(bytearray(4 * self.buckets)).cast("i")
        self.links = _zeros((self.capacity + 1) * LINK_WORDS)
        self.bodies = _zeros((self.capacity + 1) * BODY_WORDS)

    def look_up(self, need: int) -> int:
        """1 if the makers can take that many tricks, 0 if they cannot, or else UNKNOWN."""
        bucket, start = self._bucket(need), 0
        for suit in range(SUITS):
            pattern = self.facts.pattern[self.board.tricks_left][suit]
            start |= (pattern & WHOLE_SUIT) << START_BITS * suit
        previous, entry = 0, self.first_entry[bucket]
        while entry:
            link = LINK_WORDS * entry
            passes = start & self.links[link + START_MASK] == self.links[link + START]
            if passes and self._matches(BODY_WORDS * entry, need):
                if previous:  # Move it to the front of its chain, as it is likely to match again.
                    self.links[previous + NEXT] = self.links[link + NEXT]
                    self.links[link + NEXT] = self.first_entry[bucket]
                    self.first_entry[bucket] = entry
                return self._answer(self.bodies[BODY_WORDS * entry + HEADER])
            previous, entry = link, self.links[link + NEXT]
        return UNKNOWN

    def store(self, need: int, made: bool) -> None:
        board = self.board
        if self.used == self.capacity:
            self._clear()
        entry, left, start, start_mask = self.used + 1, board.tricks_left, 0, 0
        link, body = LINK_WORDS * entry, BODY_WORDS * entry
        header = board.to_act[board.ply] << LEADER_SHIFT | need << NEED_SHIFT | made << ANSWER_SHIFT
        for suit in range(SUITS):
            ranks, depth = self.facts.rank_digits[left][suit], 0
            decisive = board.decisive >> RANKS * suit & WHOLE_SUIT
            while decisive >> (ranks & DIGIT_MASK):
                ranks, depth = ranks >> DIGIT_BITS, depth + 1
            if (
                depth == MOST_DIGITS
            ):  # There may be decisive cards that the pattern has no room for.
                return
            mask = board.bit[DIGIT_BITS * depth] - 1
            pattern = self.facts.pattern[left][suit] & mask
            header |= depth << DIGIT_BITS * suit
            start |= (pattern & WHOLE_SUIT) << START_BITS * suit
            start_mask |= (mask & WHOLE_SUIT) << START_BITS * suit
            self.bodies[body + FIRST_PATTERN + suit] = pattern
        self.bodies[body + HEADER] = header | board.winners << WINNERS_SHIFT
        self.bodies[body + SHAPE], self.bodies[body + SHAPE + 1] = board.shape[0], board.shape[1]
        self.links[link + START], self.links[link + START_MASK] = start, start_mask
        bucket = self._bucket(need)
        self.links[link + NEXT], self.first_entry[bucket] = self.first_entry[bucket], entry
        self.used = entry

    def _bucket(self, need: int) -> int:
        """Hash the suit lengths, the leader and the tricks needed.

        An entry could also answer for other values of `need`. That is seldom useful, and keeping
        them apart makes the chains much shorter.
        """
        board = self.board
        shape = (board.shape[0] ^ board.shape[1] >> 1) >> 1
        return (shape ^ board.to_act[board.ply] ^ 8 * need) % self.buckets

    def _matches(self, body: int, need: int) -> bool:
        board = self.board
        header = self.bodies[body + HEADER]
        if header >> NEED_SHIFT & DIGIT_MASK != need:
            return False
        if header >> LEADER_SHIFT & DIGIT_MASK != board.to_act[board.ply]:
            return False
        for suit in range(SUITS):
            mask = board.bit[DIGIT_BITS * (header >> DIGIT_BITS * suit & DIGIT_MASK)] - 1
            pattern = self.facts.pattern[board.tricks_left][suit]
            if pattern & mask != self.bodies[body + FIRST_PATTERN + suit]:
                return False
        shape = body + SHAPE
        return self.bodies[shape] == board.shape[0] and self.bodies[shape + 1] == board.shape[1]

    def _answer(self, header: int) -> int:
        """The entry's answer. The board is left with its proof, as a search would have left it."""
        board = self.board
        board.decisive, board.winners = 0, header >> WINNERS_SHIFT
        for suit in range(SUITS):
            depth = header >> DIGIT_BITS * suit & DIGIT_MASK
            if depth:
                ranks = self.facts.rank_digits[board.tricks_left][suit]
                last = ranks >> DIGIT_BITS * (depth - 1) & DIGIT_MASK
                board.decisive |= board.bit[RANKS * suit + last]
        return header >> ANSWER_SHIFT & 1

    def _clear(self) -> None:
        self.used = 0
        for bucket in range(self.buckets):
            self.first_entry[bucket] = 0


def _zeros(words: int) -> memoryview:
    """A zeroed array. It is an anonymous memory map, whose pages cost nothing until written."""
    return memoryview(mmap.mmap(-1, 8 * words, access=mmap.ACCESS_COPY)).cast("Q")
