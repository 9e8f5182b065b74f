"""Quick tricks: the tricks that a side is sure to take, counted with no search.

The count is a lower bound, and is made only at the start of a trick. If it already reaches what
that side needs, the search can stop there.
"""

from .board import Board
from .layout import NO_CARD, NO_RANK, RANKS, SUITS


class QuickTricks:
    """Each count stops once it reaches `want`, and adds the cards it used to `board.decisive`.

    `drawn` is how many rounds of trumps have been cashed. `ties_win` says whether a card beats its
    twin in another hand. That holds for the seat on lead, but is not assumed for its partner, whose
    first winner is played to a trick that the other led.
    """

    def __init__(self, board: Board) -> None:
        self.board = board

    def cashed(self, seat: int, want: int) -> int:
        """The leader's winners, and then those of one partner whom the leader can put on lead."""
        board = self.board
        drawn = self._run(seat, board.trump, want, True)
        total = drawn + self._side_suits(seat, drawn, want - drawn, True)
        for partner in range(board.seats):
            if total < want and partner != seat and board.side[partner] == board.side[seat]:
                entry = self._entry(seat, partner, drawn)
                if entry != NO_CARD:
                    board.decisive |= board.bit[entry]
                    trumps = self._run(partner, board.trump, want - total, False)
                    total += trumps
                    drawn = max(drawn, trumps)
                    return total + self._side_suits(partner, drawn, want - total, False)
        return total

    def _entry(self, seat: int, partner: int, drawn: int) -> int:
        """A sure winner of the partner's, in a suit that the seat can lead. Otherwise NO_CARD."""
        board = self.board
        for suit in range(SUITS):
            top = board.top[suit][partner]
            if top >= board.top[suit][seat] or board.length[suit][seat] == 0:
                continue
            is_sure = True
            for other in range(board.seats):
                may_ruff = (
                    board.length[suit][other] == 0 and board.length[board.trump][other] > drawn
                )
                if other != partner and (may_ruff or board.top[suit][other] <= top):
                    is_sure = False
            if is_sure:
                return RANKS * suit + top
        return NO_CARD

    def _side_suits(self, seat: int, drawn: int, want: int, ties_win: bool) -> int:
        """The seat's winners outside trumps."""
        board = self.board
        total = 0
        for suit in range(SUITS):
            most = min(want - total, board.length[suit][seat])
            if suit == board.trump or most <= 0:
                continue
            for other in range(board.seats):
                # A seat that still has a trump can ruff as soon as it runs out of the suit.
                if other != seat and board.length[board.trump][other] > drawn:
                    most = min(most, board.length[suit][other])
            total += self._run(seat, suit, most, ties_win)
        return total

    def _run(self, seat: int, suit: int, most: int, ties_win: bool) -> int:
        """The tricks, up to `most`, that the seat takes by leading this suit from the top."""
        board = self.board
        most, longest, rival = min(most, board.length[suit][seat]), 0, NO_RANK
        if most <= 0:
            return 0
        for other in range(board.seats):
            if other != seat:
                longest = max(longest, board.length[suit][other])
                rival = min(rival, board.top[suit][other])
        winners = self._cards_above(seat, suit, rival + ties_win, min(most, longest))
        # Once every other seat has run out of the suit, even the low cards win.
        return most if winners >= longest else winners

    def has_trump_tricks(self, side: int, want: int) -> bool:
        """Whether the trumps of one of the side's seats take that many tricks, whoever leads."""
        board = self.board
        for seat in range(board.seats):
            is_long_enough = board.side[seat] == side and board.length[board.trump][seat] >= want
            if is_long_enough and self._outnumbers(seat, want):
                return True
        return False

    def _outnumbers(self, seat: int, want: int) -> bool:
        """Whether, down to some rank, the seat has `want` more trumps than the whole other side.

        The other side must spend one of those trumps on each of ours that it beats. The rest win.
        """
        board, trump = self.board, self.board.trump
        ranks, surplus = board.holding[trump][seat], board.length[trump][seat]
        board.decisive = 0
        for other in range(board.seats):
            if board.side[other] != board.side[seat]:
                ranks |= board.holding[trump][other]
                surplus -= board.length[trump][other]
        if surplus >= want:  # Its length is enough, so no rank matters.
            return True
        surplus = 0
        while ranks:
            card, ranks = RANKS * trump + board.best_rank[ranks], ranks & (ranks - 1)
            surplus += board.copies[seat][card]
            for other in range(board.seats):
                if board.side[other] != board.side[seat]:
                    surplus -= board.copies[other][card]
            if surplus >= want:
                board.decisive = board.bit[card]
                return True
        return False

    def _cards_above(self, seat: int, suit: int, rank: int, most: int) -> int:
        """How many cards of the suit, up to `most`, the seat holds that beat this rank."""
        board = self.board
        better, found, card = board.holding[suit][seat] & ((1 << rank) - 1), 0, 0
        while better and found < most:
            card = RANKS * suit + board.best_rank[better]
            found += board.copies[seat][card]
            better &= better - 1  # This clears the best rank.
        if found:
            board.decisive |= board.bit[card]
        return min(found, most)
