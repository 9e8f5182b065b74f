"""The transposition table: answers already found for positions at the start of a trick.

A suit is encoded as a *pattern*: the owners of its remaining cards, from the best down. Cards that
have been played are skipped, so only relative ranks count. An entry stores the length of every suit
in every hand, but each pattern only down to its last decisive card, which is its *depth*. The entry
then answers for every position that differs only in the lower cards. This is partition search.
"""

import mmap
from typing import Final

from .board import Board, _grid
from .layout import MAX_TRICKS, RANKS, SUITS, WHOLE_SUIT

MOST_ENTRIES = 900_000  # At 64 bytes each, and with the buckets, this is under 64 MB.
UNKNOWN: Final = -1

# An entry's header is seven fields of four bits. The first four are the depths of the suits.
FIELD_BITS: Final = 4
FIELD_MASK: Final = 15
LEADER_SHIFT: Final = 16
NEED_SHIFT: Final = 20
ANSWER_SHIFT: Final = 24

# An entry's filter rejects most positions with one comparison. Its low half has the first byte of
# each suit's pattern, and its high half has the masks that say which of those bits count.
FILTER_BITS: Final = 8
FILTER_BYTE: Final = 255
FILTER_MASKS_SHIFT: Final = 32

# An entry's key is six words: the two of `Board.shape`, and then the pattern of each suit.
KEY_WORDS: Final = 6
FIRST_PATTERN: Final = 2


class TranspositionTable:
    """A hash table with chaining, which is emptied whenever it fills up.

    An entry is an index, from 1, into the arrays `next_entry`, `filters`, `headers` and `keys`.
    They are kept apart so that walking a chain touches little memory.

    Attributes:
        first_entry: For each bucket, the start of its chain, or 0.
        live_ranks: By tricks left and suit, the ranks that are still in any hand.
        pattern: By tricks left and suit, the pattern of the position last looked up there.
        max_depth: How many cards of a suit fit in one 64-bit pattern.
        depth_mask: For each depth, the bits of a pattern that it covers.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.used = board, 0
        # The table doubles with every three cards left, so that a small position stays cheap.
        self.capacity = min(MOST_ENTRIES, 1 << min(20, 6 + board.seats * board.tricks_left // 3))
        self.buckets = max(self.capacity // 4, 64) | 1
        self.first_entry = _zeros(self.buckets, 4).cast("i")
        self.next_entry = _zeros(self.capacity + 1, 4).cast("i")
        self.headers = _zeros(self.capacity + 1, 4).cast("i")
        self.filters = _zeros(self.capacity + 1, 8).cast("Q")
        self.keys = _zeros(self.capacity + 1, 8 * KEY_WORDS).cast("Q")
        self.live_ranks = _grid(MAX_TRICKS + 1, SUITS, 0)
        self.pattern = _grid(MAX_TRICKS + 1, SUITS, 0)
        self.max_depth = min(63 // board.owners_width, FIELD_MASK)
        self.depth_mask = [0] * (FIELD_MASK + 1)
        for depth in range(self.max_depth + 1):
            self.depth_mask[depth] = self.board.bit[depth * board.owners_width] - 1

    def look_up(self, need: int) -> int:
        """1 if the makers can take that many tricks, 0 if they cannot, or else UNKNOWN."""
        bucket, summary = self._bucket(need), self._encode_position()
        low_half = self.board.bit[FILTER_MASKS_SHIFT] - 1
        previous, entry = 0, self.first_entry[bucket]
        while entry:
            quick_filter = self.filters[entry]
            passes = summary & quick_filter >> FILTER_MASKS_SHIFT == quick_filter & low_half
            if passes and self._matches(entry, need):
                if previous:  # Move it to the front of its chain, as it is likely to match again.
                    self.next_entry[previous] = self.next_entry[entry]
                    self.next_entry[entry] = self.first_entry[bucket]
                    self.first_entry[bucket] = entry
                self._restore_decisive(self.headers[entry])
                return self.headers[entry] >> ANSWER_SHIFT
            previous, entry = entry, self.next_entry[entry]
        return UNKNOWN

    def store(self, need: int, made: bool) -> None:
        """Store the answer for this position, which `look_up` must have encoded already."""
        board = self.board
        if self.used == self.capacity:
            self._clear()
        left, entry, quick_filter = board.tricks_left, self.used + 1, 0
        header = board.to_act[board.ply] << LEADER_SHIFT | need << NEED_SHIFT | made << ANSWER_SHIFT
        for suit in range(SUITS):
            ranks, depth = self.live_ranks[left][suit], 0
            decisive = board.decisive >> RANKS * suit & WHOLE_SUIT
            while ranks and decisive >> board.best_rank[ranks]:
                ranks, depth = ranks & (ranks - 1), depth + 1
            if depth > self.max_depth:
                return
            mask = self.depth_mask[depth]
            pattern = self.pattern[left][suit] & mask
            header |= depth << FIELD_BITS * suit
            both_halves = pattern & FILTER_BYTE | (mask & FILTER_BYTE) << FILTER_MASKS_SHIFT
            quick_filter |= both_halves << FILTER_BITS * suit
            self.keys[KEY_WORDS * entry + FIRST_PATTERN + suit] = pattern
        bucket = self._bucket(need)
        self.keys[KEY_WORDS * entry] = board.shape[0]
        self.keys[KEY_WORDS * entry + 1] = board.shape[1]
        self.headers[entry], self.filters[entry] = header, quick_filter
        self.next_entry[entry], self.first_entry[bucket] = self.first_entry[bucket], entry
        self.used = entry

    def _bucket(self, need: int) -> int:
        """Hash the suit lengths, the leader and the tricks needed.

        An entry could also answer for other values of `need`. That is seldom useful, and keeping
        them apart makes the chains much shorter.
        """
        board = self.board
        shape = (board.shape[0] ^ board.shape[1] >> 1) >> 1
        return (shape ^ board.to_act[board.ply] ^ 8 * need) % self.buckets

    def _encode_position(self) -> int:
        """Fill `live_ranks` and `pattern`, and return the first byte of each suit's pattern."""
        board = self.board
        summary = 0
        for suit in range(SUITS):
            ranks, pattern, depth = 0, 0, 0
            for seat in range(board.seats):
                ranks |= board.holding[suit][seat]
            self.live_ranks[board.tricks_left][suit] = ranks
            while ranks and depth < self.max_depth:
                owners = board.owners[RANKS * suit + board.best_rank[ranks]]
                pattern |= owners << depth * board.owners_width
                ranks, depth = ranks & (ranks - 1), depth + 1
            self.pattern[board.tricks_left][suit] = pattern
            summary |= (pattern & FILTER_BYTE) << FILTER_BITS * suit
        return summary

    def _matches(self, entry: int, need: int) -> bool:
        board, header, key = self.board, self.headers[entry], KEY_WORDS * entry
        if header >> NEED_SHIFT & FIELD_MASK != need:
            return False
        if header >> LEADER_SHIFT & FIELD_MASK != board.to_act[board.ply]:
            return False
        for suit in range(SUITS):
            mask = self.depth_mask[header >> FIELD_BITS * suit & FIELD_MASK]
            if (
                self.pattern[board.tricks_left][suit] & mask
                != self.keys[key + FIRST_PATTERN + suit]
            ):
                return False
        return self.keys[key] == board.shape[0] and self.keys[key + 1] == board.shape[1]

    def _restore_decisive(self, header: int) -> None:
        """Mark as decisive the cards that the entry covers, as a search of it would have done."""
        board = self.board
        board.decisive = 0
        for suit in range(SUITS):
            ranks = self.live_ranks[board.tricks_left][suit]
            for _ in range(header >> FIELD_BITS * suit & FIELD_MASK):
                board.decisive |= board.bit[RANKS * suit + board.best_rank[ranks]]
                ranks &= ranks - 1

    def _clear(self) -> None:
        self.used = 0
        for bucket in range(self.buckets):
            self.first_entry[bucket] = 0


def _zeros(count: int, size: int) -> memoryview:
    """A zeroed array. It is an anonymous memory map, whose pages cost nothing until written."""
    return memoryview(mmap.mmap(-1, count * size, access=mmap.ACCESS_COPY))
