"""`Table`: what is known of positions at a lead.

An entry holds the length of each suit in each hand, and the owners of only those top cards whose
ranks decided a trick. So it answers for every position that differs in the lower cards alone.
"""

import mmap

from .board import Board

MOST_ENTRIES = 900_000  # Of 64 bytes each, which with the index is under 64 MB.


class Table:
    """An entry is a place in four lists, so that walking a chain touches little memory.

    `links` has the next entry. `facts` has four bits each for the depth of each suit, the leader,
    the tricks needed, and the answer. `glances` has the first byte of each suit's owners, and above
    those their masks. `details` has the shape in two words, and the owners in one for each suit.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.used = board, 0
        self.capacity = min(MOST_ENTRIES, 1 << min(20, 6 + board.seats * board.tricks_left // 3))
        self.chains = max(self.capacity // 4, 64) | 1
        self.heads = _zeros(self.chains, 4).cast("i")
        self.links = _zeros(self.capacity + 1, 4).cast("i")
        self.facts = _zeros(self.capacity + 1, 4).cast("i")
        self.glances = _zeros(self.capacity + 1, 8).cast("Q")
        self.details = _zeros(self.capacity + 1, 48).cast("Q")
        self.live, self.pattern = [0] * 64, [0] * 64  # By `4 * tricks_left + suit`.
        self.deepest, self.mask = min(63 // board.owners_width, 15), [0] * 16
        for depth in range(self.deepest + 1):
            self.mask[depth] = self.board.bit[depth * board.owners_width] - 1

    def look_up(self, need: int) -> int:
        """1 if the makers can take that many, 0 if they cannot, and -1 if it is not known."""
        at, chain = 4 * self.board.tricks_left, self._chain(need)
        glance = self._describe(at)
        before, entry = 0, self.heads[chain]
        while entry:
            seen = self.glances[entry]
            if glance & seen >> 32 == seen & self.board.bit[32] - 1 and self._settles(
                entry, at, need
            ):
                if before:  # What answered once is likely to again.
                    self.links[before] = self.links[entry]
                    self.links[entry], self.heads[chain] = self.heads[chain], entry
                self._mark_decisive(self.facts[entry], at)
                return self.facts[entry] >> 24
            before, entry = entry, self.links[entry]
        return -1

    def store(self, need: int, made: bool) -> None:
        """The answer for the position that was last looked up at this depth."""
        board = self.board
        if self.used == self.capacity:
            self._forget()
        at, entry, glance = 4 * board.tricks_left, self.used + 1, 0
        facts = board.to_act[board.ply] << 16 | need << 20 | made << 24
        for suit in range(4):
            cards, decisive, depth = self.live[at + suit], board.decisive >> 16 * suit & 65535, 0
            while cards and decisive >> board.lowest[cards]:
                cards, depth = cards & (cards - 1), depth + 1
            if depth > self.deepest:
                return
            owners = self.pattern[at + suit] & self.mask[depth]
            facts |= depth << 4 * suit
            glance |= (owners & 255 | (self.mask[depth] & 255) << 32) << 8 * suit
            self.details[6 * entry + 2 + suit] = owners
        chain = self._chain(need)
        self.details[6 * entry], self.details[6 * entry + 1] = board.shape[0], board.shape[1]
        self.facts[entry], self.glances[entry] = facts, glance
        self.links[entry], self.heads[chain] = self.heads[chain], entry
        self.used = entry

    def _chain(self, need: int) -> int:
        """Keeping each need apart loses few answers, and makes the chains much shorter."""
        board = self.board
        shape = (board.shape[0] ^ board.shape[1] >> 1) >> 1
        return (shape ^ board.to_act[board.ply] ^ 8 * need) % self.chains

    def _describe(self, at: int) -> int:
        """Notes each suit as the owners of its cards from the best down, and gives their glance."""
        board = self.board
        glance = 0
        for suit in range(4):
            cards, pattern, depth = 0, 0, 0
            for seat in range(board.seats):
                cards |= board.held[8 * suit + seat]
            self.live[at + suit] = cards
            while cards and depth < self.deepest:
                owners = board.owners[16 * suit + board.lowest[cards]]
                pattern |= owners << depth * board.owners_width
                cards, depth = cards & (cards - 1), depth + 1
            self.pattern[at + suit] = pattern
            glance |= (pattern & 255) << 8 * suit
        return glance

    def _settles(self, entry: int, at: int, need: int) -> bool:
        board, facts = self.board, self.facts[entry]
        if facts >> 20 & 15 != need or facts >> 16 & 15 != board.to_act[board.ply]:
            return False
        for suit in range(4):
            owners = self.pattern[at + suit] & self.mask[facts >> 4 * suit & 15]
            if owners != self.details[6 * entry + 2 + suit]:
                return False
        return (
            self.details[6 * entry] == board.shape[0]
            and self.details[6 * entry + 1] == board.shape[1]
        )

    def _mark_decisive(self, facts: int, at: int) -> None:
        board = self.board
        board.decisive = 0
        for suit in range(4):
            cards, depth = self.live[at + suit], facts >> 4 * suit & 15
            while depth:
                board.decisive |= board.bit[16 * suit + board.lowest[cards]]
                cards, depth = cards & (cards - 1), depth - 1

    def _forget(self) -> None:
        self.used = 0
        for chain in range(self.chains):
            self.heads[chain] = 0


def _zeros(count: int, size: int) -> memoryview:
    """Pages of an anonymous map cost nothing until they are written to."""
    return memoryview(mmap.mmap(-1, count * size, access=mmap.ACCESS_COPY))
