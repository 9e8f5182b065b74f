"""Quick tricks: the tricks that a side is sure to take, counted with no search.

The count is a lower bound, and is made only at the start of a trick. If it already reaches what
that side needs, the search can stop there.
"""

from .board import Board
from .layout import MAX_TRICKS, NO_CARD, NO_RANK, RANKS, SUITS


class QuickTricks:
    """Each count stops once it reaches `want`, and adds the cards it used to `board.decisive`.

    `drawn` is how many rounds of trumps have been cashed.

    Attributes:
        suits_cashed: A bit for each suit in which the count has used a top card. A card that is led
            beats its twin, but the partner's twin may have fallen under the leader's.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.suits_cashed = board, 0

    def cashed(self, seat: int, want: int) -> int:
        """The leader's winners, and then those of one partner whom the leader can put on lead."""
        board = self.board
        self.suits_cashed = 0
        drawn = self._run(seat, board.trump, want)
        total = drawn + self._side_suits(seat, drawn, want - drawn)
        for partner in range(board.seats):
            if total < want and partner != seat and board.side[partner] == board.side[seat]:
                entry = self._entry(seat, partner, drawn)
                if entry != NO_CARD:
                    board.decisive |= board.bit[entry]
                    trumps = self._run(partner, board.trump, want - total)
                    total += trumps
                    drawn = max(drawn, trumps)
                    return total + self._side_suits(partner, drawn, want - total)
        return total

    def _entry(self, seat: int, partner: int, drawn: int) -> int:
        """A sure winner of the partner's, in a suit that the seat can lead. Otherwise NO_CARD."""
        board = self.board
        for suit in range(SUITS):
            top = board.top[suit][partner]
            if top >= board.top[suit][seat] or board.length[suit][seat] == 0:
                continue
            is_sure, other, ties_lose = True, seat, True
            for _ in range(board.seats - 1):
                other = other + 1 if other + 1 < board.seats else 0
                may_ruff = (
                    board.length[suit][other] == 0 and board.length[board.trump][other] > drawn
                )
                if other == partner:
                    ties_lose = False  # A twin that is played after the partner's does not win.
                elif may_ruff or board.top[suit][other] < top + ties_lose:
                    is_sure = False
            if is_sure:
                return RANKS * suit + top
        return NO_CARD

    def _side_suits(self, seat: int, drawn: int, want: int) -> int:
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
            total += self._run(seat, suit, most)
        return total

    def _run(self, seat: int, suit: int, most: int) -> int:
        """The tricks, up to `most`, that the seat takes by leading this suit from the top."""
        board = self.board
        most, longest, rival = min(most, board.length[suit][seat]), 0, NO_RANK
        if most <= 0:
            return 0
        for other in range(board.seats):
            if other != seat:
                longest = max(longest, board.length[suit][other])
                rival = min(rival, board.top[suit][other])
        ties_win = not self.suits_cashed >> suit & 1
        winners = self._cards_above(seat, suit, rival + ties_win, min(most, longest))
        self.suits_cashed |= (winners > 0) << suit
        # Once every other seat has run out of the suit, even the low cards win.
        return most if winners >= longest else winners

    def most_cashed(self, side: int, suit: int) -> int:
        """The most that `cashed` could count for the side in this suit, whoever leads."""
        board = self.board
        most = 0
        for seat in range(board.seats):
            if board.side[seat] == side:
                self.suits_cashed = 0
                most = max(most, self._run(seat, suit, MAX_TRICKS))
        return most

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
        board = self.board
        trump = board.trump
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
