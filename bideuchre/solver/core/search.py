"""`Search`: can the makers take so many tricks, with all hands open and perfect play?"""

from collections.abc import Callable

from .board import Board
from .bounds import Bounds
from .ordering import Ordering
from .table import Table


class Search:
    """`pause` is called with the work so far every so often, and may stop the search by raising.

    Being ordinary Python, it is also where Ctrl-C and other threads get their turn.
    """

    def __init__(self, board: Board, pause: Callable[[int], int]) -> None:
        self.board, self.pause = board, pause
        self.bounds, self.ordering, self.table = Bounds(board), Ordering(board), Table(board)
        self.work = self.next_pause = 0

    def can_take(self, need: int) -> bool:
        """Of the tricks that are left, the one in progress included."""
        return self._by_any_card(need) if self.board.turn else self._from_the_lead(need)

    def can_take_after(self, card: int, need: int) -> bool:
        board = self.board
        board.play(card)
        if board.turn:
            made = self._by_any_card(need)
        else:
            made = self._from_the_lead(need - board.side[board.winner[board.ply]])
            if board.won_by_rank[board.ply]:
                board.decisive |= board.bit[board.best[board.ply]]
        board.take_back()
        return made

    def likeliest_card(self) -> int:
        """The card that the search would try first."""
        self.ordering.list_cards()
        return self.ordering.cards[16 * self.board.ply]

    def _from_the_lead(self, need: int) -> bool:
        board = self.board
        board.decisive = 0
        if need <= 0 or need > board.tricks_left:
            return need <= 0
        seat, to_set = board.to_act[board.ply], board.tricks_left - need + 1
        want = need if board.side[seat] else to_set
        if self.bounds.cashed(seat, want) >= want:
            return board.side[seat] == 1
        if self.bounds.has_the_trumps(1, need):
            return True
        if self.bounds.has_the_trumps(0, to_set):
            return False
        known = self.table.look_up(need)
        if known >= 0:
            return known == 1
        made = self._by_any_card(need)
        self.table.store(need, made)
        return made

    def _by_any_card(self, need: int) -> bool:
        board, ordering = self.board, self.ordering
        self.work += 1
        if self.work > self.next_pause:
            self.next_pause = self.pause(self.work)
        seat, first = board.to_act[board.ply], 16 * board.ply
        wanted, last = board.side[seat] == 1, first + ordering.list_cards()
        decisive = failed = 0
        for at in range(first, last):
            card = ordering.cards[at]
            if failed & board.bit[card]:
                continue
            if self.can_take_after(card, need) == wanted:
                ordering.remember(card)
                return wanted
            decisive |= board.decisive
            failed |= self._as_good_as(card)
        for at in range(first, last):  # Cards that were taken as alike must stay so in the table.
            card = ordering.cards[at]
            if (decisive >> (card & 48) & 65535) >> (card & 15):
                decisive |= ordering.alike[at] * board.bit[card & 48]
        board.decisive = decisive
        return not wanted

    def _as_good_as(self, card: int) -> int:
        """If a card's rank played no part, any other below the decisive ones would do no better."""
        decisive = self.board.decisive >> (card & 48) & 65535
        if decisive >> (card & 15):
            return 0
        below = 65535
        while below & decisive:
            below = below << 1 & 65535
        return below * self.board.bit[card & 48]
