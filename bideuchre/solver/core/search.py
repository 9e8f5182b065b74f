"""`Search`: null-window alpha-beta search, which says whether the makers can take *n* tricks.

The makers need one card that gets them there, and the defenders need one that stops them. Along
with each answer, the search leaves in `board.decisive` the cards whose ranks the answer depends
on, and in `board.winners` who won tricks with what. Both let it pass over moves that must fail.
"""

from collections.abc import Callable

from .board import Board
from .layout import MAKERS, MAX_SEATS, RANK_MASK, RANKS, SUIT_SHIFT, SUIT_START_MASK, WHOLE_SUIT
from .move_ordering import ABOVE_ANY_MOVE, CARD_MASK, IS_LOWEST, MoveOrdering
from .quick_tricks import QuickTricks
from .suit_facts import CASHED_SHIFT, TRUMPS_SHIFT, SuitFacts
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
        self.facts = SuitFacts(board, self.quick_tricks)
        self.table = TranspositionTable(board, self.facts)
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
            winner, best = board.winner[board.ply], board.best[board.ply]
            made = self._search_new_trick(need - board.side[winner])
            board.winners |= board.bit[MAX_SEATS * (best >> SUIT_SHIFT) + winner]
            board.decisive |= board.bit[best] * board.won_by_rank[board.ply]
        board.take_back()
        return made

    def likeliest_card(self) -> int:
        """The card that the search would try first."""
        return self.ordering.best_below(self.ordering.generate_moves(), ABOVE_ANY_MOVE) & CARD_MASK

    def _search_new_trick(self, need: int) -> bool:
        """At the start of a trick, try the quick tricks and the table before any move."""
        board = self.board
        board.decisive = board.winners = 0
        if need <= 0 or need > board.tricks_left:
            return need <= 0
        self.facts.read()
        known = self._count_sure_tricks(need)
        if known == UNKNOWN:
            known = self.table.look_up(need)
        if known != UNKNOWN:
            return known == 1
        made = self._search_moves(need)
        self.table.store(need, made)
        return made

    def _count_sure_tricks(self, need: int) -> int:
        """The side that is sure to get what it needs, or else UNKNOWN.

        The trump tricks are known already, and are counted again only to find their decisive cards.
        Winners are counted only if the cached limit says that there could be enough.
        """
        board = self.board
        seat, left = board.to_act[board.ply], board.tricks_left
        side = board.side[seat]
        want = need if side == MAKERS else left - need + 1
        board.decisive = 0
        if self.facts.limit(TRUMPS_SHIFT, side) >= want:
            self.quick_tricks.has_trump_tricks(side, want)
            return side
        if self.facts.limit(TRUMPS_SHIFT, 1 - side) > left - want:
            self.quick_tricks.has_trump_tricks(1 - side, left - want + 1)
            return 1 - side
        may_cash = self.facts.limit(CASHED_SHIFT, side) >= want
        if may_cash and self.quick_tricks.cashed(seat, want) >= want:
            return side
        return UNKNOWN

    def _search_moves(self, need: int) -> bool:
        board = self.board
        self.work += 1
        if self.work > self.next_checkpoint:
            self.next_checkpoint = self.checkpoint(self.work)
        wanted = board.side[board.to_act[board.ply]] == MAKERS
        count = self.ordering.generate_moves()
        decisive = winners = failed = refuted = 0
        move = ABOVE_ANY_MOVE
        for _ in range(count):
            move = self.ordering.best_below(count, move)
            card = move & CARD_MASK
            if refuted & board.bit[card]:
                continue
            if self.can_take_after(card, need) == wanted:
                if count > 1:
                    self.ordering.reward(count, move, failed)
                return wanted
            if move & IS_LOWEST and board.decisive & board.bit[card]:
                decisive |= self._rest_of_run(card)
            decisive, winners = decisive | board.decisive, winners | board.winners
            if count > 1:
                failed |= board.bit[card]
                refuted |= self._refuted_with(card) | self._no_better_than(card)
        board.decisive, board.winners = decisive, winners
        return not wanted

    def _rest_of_run(self, card: int) -> int:
        """The seat's cards in this suit, which its failure with a winning card depends on.

        The card stood for the whole of the seat's lowest run. If the rest of that run were lower
        still, the seat could lose this trick on purpose, and that has not been tried. A higher run
        needs no such care, because a lower card of the suit has failed too.
        """
        board = self.board
        if board.turn and not board.beats(card, board.best[board.ply]):
            return 0
        suit = card >> SUIT_SHIFT
        return board.holding[suit][board.to_act[board.ply]] * board.bit[RANKS * suit]

    def _no_better_than(self, card: int) -> int:
        """The set of higher cards that must fail too, now that this one has lost its trick.

        Suppose that in the proof this seat never wins a trick with the suit. A higher card that
        still does not beat the best so far leaves this trick as it is, and the seat with a lower
        card in its hand. The other side can follow the same proof, since lowering a card that wins
        no trick changes the winner of none. The counts of sure tricks also hold when the losing
        side's cards are lowered.
        """
        board = self.board
        suit, seat, best = card >> SUIT_SHIFT, board.to_act[board.ply], board.best[board.ply]
        if (
            board.turn == 0
            or board.winners >> MAX_SEATS * suit + seat & 1
            or board.beats(card, best)
        ):
            return 0
        highest = best if best >> SUIT_SHIFT == suit else RANKS * suit
        return board.bit[card] - board.bit[highest]

    def _refuted_with(self, card: int) -> int:
        """The set of cards that must fail too, now that this one has.

        If the card is below all the decisive ranks of its suit, its own rank did not matter. Any
        other card that is below them would then fail in the same way.
        """
        suit_start = card & SUIT_START_MASK
        decisive = self.board.decisive >> suit_start & WHOLE_SUIT
        if decisive >> (card & RANK_MASK):
            return 0
        # These steps set every bit below the highest, which gives all the ranks that matter.
        decisive |= decisive >> 1
        decisive |= decisive >> 2
        decisive |= decisive >> 4
        decisive |= decisive >> 8
        return (WHOLE_SUIT ^ decisive) * self.board.bit[suit_start]
