"""`Search`: null-window alpha-beta search, which says whether the makers can take *n* tricks.

The makers need one card that gets them there, and the defenders need one that stops them. Along
with each answer, the search leaves in `board.decisive` the cards whose ranks that answer depends
on.
"""

from collections.abc import Callable

from .board import Board
from .layout import DEFENDERS, MAKERS, RANK_MASK, SUIT_START_MASK, WHOLE_SUIT
from .move_ordering import MoveOrdering
from .quick_tricks import QuickTricks
from .transposition_table import UNKNOWN, TranspositionTable


class Search:
    """A search of one board. It keeps its table, so later questions reuse earlier work.

    Attributes:
        work: How many positions have had their moves searched.
        checkpoint: Called from time to time with `work`, and returns the `work` at which to call it
            next. It may raise to stop the search. It is ordinary Python, so it is also where Ctrl-C
            is noticed and other threads get a turn.
    """

    def __init__(self, board: Board, checkpoint: Callable[[int], int]) -> None:
        self.board, self.checkpoint = board, checkpoint
        self.quick_tricks, self.ordering = QuickTricks(board), MoveOrdering(board)
        self.table = TranspositionTable(board)
        self.work = self.next_checkpoint = 0

    def can_take(self, need: int) -> bool:
        """Whether the makers can take `need` of the tricks left, the one in progress included."""
        return self._search_moves(need) if self.board.turn else self._search_new_trick(need)

    def can_take_after(self, card: int, need: int) -> bool:
        """`can_take`, if the seat to act plays this card."""
        board = self.board
        board.play(card)
        if board.turn:
            made = self._search_moves(need)
        else:
            made = self._search_new_trick(need - board.side[board.winner[board.ply]])
            if board.won_by_rank[board.ply]:
                board.decisive |= board.bit[board.best[board.ply]]
        board.take_back()
        return made

    def likeliest_card(self) -> int:
        """The card that the search would try first."""
        self.ordering.generate_moves()
        return self.ordering.moves[self.board.ply][0]

    def _search_new_trick(self, need: int) -> bool:
        """At the start of a trick, try the quick tricks and the table before any move."""
        board = self.board
        board.decisive = 0
        if need <= 0 or need > board.tricks_left:
            return need <= 0
        seat, defenders_need = board.to_act[board.ply], board.tricks_left - need + 1
        leader_needs = need if board.side[seat] == MAKERS else defenders_need
        if self.quick_tricks.cashed(seat, leader_needs) >= leader_needs:
            return board.side[seat] == MAKERS
        if self.quick_tricks.has_trump_tricks(MAKERS, need):
            return True
        if self.quick_tricks.has_trump_tricks(DEFENDERS, defenders_need):
            return False
        known = self.table.look_up(need)
        if known != UNKNOWN:
            return known == 1
        made = self._search_moves(need)
        self.table.store(need, made)
        return made

    def _search_moves(self, need: int) -> bool:
        board, ordering, ply = self.board, self.ordering, self.board.ply
        self.work += 1
        if self.work > self.next_checkpoint:
            self.next_checkpoint = self.checkpoint(self.work)
        wanted, count = board.side[board.to_act[ply]] == MAKERS, ordering.generate_moves()
        decisive = refuted = 0
        for at in range(count):
            card = ordering.moves[ply][at]
            if refuted & board.bit[card]:
                continue
            if self.can_take_after(card, need) == wanted:
                ordering.remember(card)
                return wanted
            decisive |= board.decisive
            refuted |= self._refuted_with(card)
        # Every move failed. One card stood for each run of equivalent cards, so if a run begins
        # among the decisive ranks, the answer also depends on the rest of that run.
        for at in range(count):
            card = ordering.moves[ply][at]
            suit_start = card & SUIT_START_MASK
            if (decisive >> suit_start & WHOLE_SUIT) >> (card & RANK_MASK):
                decisive |= ordering.equivalents[ply][at] * board.bit[suit_start]
        board.decisive = decisive
        return not wanted

    def _refuted_with(self, card: int) -> int:
        """The set of cards that must fail too, now that this one has.

        If the card is below all the decisive ranks of its suit, its own rank did not matter. Any
        other card that is below them would then fail in the same way.
        """
        suit_start = card & SUIT_START_MASK
        decisive = self.board.decisive >> suit_start & WHOLE_SUIT
        if decisive >> (card & RANK_MASK):
            return 0
        below = WHOLE_SUIT
        while below & decisive:
            below = below << 1 & WHOLE_SUIT
        return below * self.board.bit[suit_start]
