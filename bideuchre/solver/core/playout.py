"""`Playout`: random play to the end."""

from .board import Board


class Playout:
    """Each different legal card is as likely as any other, as in a choice from `legal_actions`."""

    def __init__(self, board: Board, seed: int) -> None:
        self.board, self.state = board, seed | 1
        self.legal = [0] * 16

    def makers_tricks(self) -> int:
        """The board is left as it was."""
        board = self.board
        start = board.ply
        while board.tricks_left:
            board.play(self.legal[self._below(self._list_cards())])
        tricks = board.taken
        while board.ply > start:
            board.take_back()
        return tricks

    def _list_cards(self) -> int:
        board = self.board
        seat, led, listed = board.to_act[board.ply], board.led[board.ply], 0
        must_follow = board.turn > 0 and board.held[8 * led + seat] != 0
        for suit in range(led if must_follow else 0, led + 1 if must_follow else 4):
            cards = board.held[8 * suit + seat]
            while cards:
                self.legal[listed] = 16 * suit + board.lowest[cards]
                cards, listed = cards & (cards - 1), listed + 1
        return listed

    def _below(self, count: int) -> int:
        """Marsaglia's xorshift, which gives the same numbers compiled or not."""
        state = self.state
        state ^= (state & self.board.bit[51] - 1) << 13
        state ^= state >> 7
        state ^= (state & self.board.bit[47] - 1) << 17
        self.state = state
        return (state >> 32) * count >> 32
