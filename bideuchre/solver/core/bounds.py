"""`Bounds`: tricks that a side is sure of at a lead, counted with no search."""

from .board import Board


class Bounds:
    """Each count stops at `want`, and adds the cards that it rests on to `board.decisive`."""

    def __init__(self, board: Board) -> None:
        self.board = board

    def cashed(self, seat: int, want: int) -> int:
        """The tricks that the leader takes from the top, and then a partner who can be reached."""
        board = self.board
        drawn = self._run(seat, board.trump, want, True)
        total = drawn + self._side_suits(seat, drawn, want - drawn, True)
        for partner in range(board.seats):
            if total < want and partner != seat and board.side[partner] == board.side[seat]:
                entry = self._entry(seat, partner, drawn)
                if entry >= 0:
                    board.decisive |= board.bit[entry]
                    trumps = self._run(partner, board.trump, want - total, False)
                    total += trumps
                    return total + self._side_suits(
                        partner, max(drawn, trumps), want - total, False
                    )
        return total

    def _entry(self, seat: int, partner: int, drawn: int) -> int:
        """A card of the partner's that the seat can lead to, and that is sure to win; or -1."""
        board = self.board
        for suit in range(4):
            top = board.top[8 * suit + partner]
            if top >= board.top[8 * suit + seat] or board.length[8 * suit + seat] == 0:
                continue
            is_sure = True
            for other in range(board.seats):
                may_ruff = (
                    board.length[8 * suit + other] == 0
                    and board.length[8 * board.trump + other] > drawn
                )
                if other != partner and (may_ruff or board.top[8 * suit + other] <= top):
                    is_sure = False
            if is_sure:
                return 16 * suit + top
        return -1

    def _side_suits(self, seat: int, drawn: int, want: int, ties_win: bool) -> int:
        """What the seat cashes outside trumps, once that many rounds of those are drawn."""
        board = self.board
        total = 0
        for suit in range(4):
            most = min(want - total, board.length[8 * suit + seat])
            if suit == board.trump or most <= 0:
                continue
            for other in range(board.seats):
                if other != seat and board.length[8 * board.trump + other] > drawn:
                    most = min(most, board.length[8 * suit + other])  # After that, it may ruff.
            total += self._run(seat, suit, most, ties_win)
        return total

    def _run(self, seat: int, suit: int, most: int, ties_win: bool) -> int:
        board = self.board
        most, longest, rival = min(most, board.length[8 * suit + seat]), 0, 16
        if most <= 0:
            return 0
        for other in range(board.seats):
            if other != seat:
                longest = max(longest, board.length[8 * suit + other])
                rival = min(rival, board.top[8 * suit + other])
        # A card that is led wins against its twin, and any card wins once nobody can follow.
        winners = self._tops(seat, suit, rival + ties_win, min(most, longest))
        return most if winners >= longest else winners

    def has_the_trumps(self, side: int, want: int) -> bool:
        """Whether one hand's trumps are worth that many tricks, whoever leads."""
        board = self.board
        trumps, against, rival = 8 * board.trump, 0, 16
        for seat in range(board.seats):
            if board.side[seat] != side:
                against += board.length[trumps + seat]
                rival = min(rival, board.top[trumps + seat])
        for seat in range(board.seats):
            if board.side[seat] == side and board.length[trumps + seat] >= want:
                board.decisive = 0
                # Each trump that is beaten uses up one of theirs.
                if board.length[trumps + seat] - against >= want:
                    return True
                if self._tops(seat, board.trump, rival, want) >= want:
                    return True
        return False

    def _tops(self, seat: int, suit: int, above: int, most: int) -> int:
        """How many cards the seat holds above a place."""
        board = self.board
        cards, found, card = board.held[8 * suit + seat] & ((1 << above) - 1), 0, 0
        while cards and found < most:
            card = 16 * suit + board.lowest[cards]
            found += board.count[64 * seat + card]
            cards &= cards - 1
        if found:
            board.decisive |= board.bit[card]
        return min(found, most)
