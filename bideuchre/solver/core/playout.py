"""`Playout`: random play to the end of a deal, for Monte Carlo estimates."""

from .board import Board
from .layout import RANKS, SUITS


class Playout:
    """Each different legal card is equally likely, as in a random choice from `legal_actions`."""

    def __init__(self, board: Board, seed: int) -> None:
        self.board, self.state = board, seed | 1  # The generator's state must never be zero.
        self.legal = [0] * RANKS

    def makers_tricks(self) -> int:
        """The makers' tricks in one random playout. The board is left as it was."""
        board = self.board
        start = board.ply
        while board.tricks_left:
            board.play(self.legal[self._random_below(self._list_legal_cards())])
        tricks = board.taken
        while board.ply > start:
            board.take_back()
        return tricks

    def _list_legal_cards(self) -> int:
        """Fill `legal`, and return how many cards are in it."""
        board = self.board
        seat, led, count = board.to_act[board.ply], board.led[board.ply], 0
        must_follow = board.turn > 0 and board.holding[led][seat] != 0
        for suit in range(led if must_follow else 0, led + 1 if must_follow else SUITS):
            ranks = board.holding[suit][seat]
            while ranks:
                self.legal[count] = RANKS * suit + board.best_rank[ranks]
                ranks, count = ranks & (ranks - 1), count + 1
        return count

    def _random_below(self, count: int) -> int:
        """A number from Marsaglia's xorshift64 generator, scaled to `range(count)`.

        The masks drop the bits that would overflow, so Python gives the same numbers as C.
        """
        state = self.state
        state ^= (state & self.board.bit[64 - 13] - 1) << 13
        state ^= state >> 7
        state ^= (state & self.board.bit[64 - 17] - 1) << 17
        self.state = state
        return (state >> 32) * count >> 32
