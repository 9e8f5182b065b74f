"""`Board`: the open hands, on which the search plays a card and takes it back in place."""

from typing import Final

from .layout import CARDS, MAX_PLIES, MAX_SEATS, NO_RANK, RANK_MASK, RANKS, SUIT_SHIFT, SUITS

# `Board.shape` has four bits for each length, so one 64-bit word holds the suits of four seats.
LENGTH_BITS: Final = 4
SEATS_IN_A_WORD: Final = 4


def _best_ranks() -> bytes:
    """For each holding, its best rank: the index of its lowest set bit."""
    ranks = bytes([NO_RANK])
    for rank in range(RANKS):
        ranks += bytes([rank]) + ranks[1:]
    return ranks


def _grid(rows: int, columns: int, value: int) -> list[list[int]]:
    return [[value] * columns for _ in range(rows)]


BEST_RANKS = _best_ranks()
# In C, `1 << n` would overflow for the high bits, so the search looks each bit up here.
BITS = [int("1" + "0" * zeros, 2) for zeros in range(CARDS)]


class Board:
    """A position, with several summaries of it that each move keeps up to date.

    Attributes:
        side: For each seat, MAKERS or DEFENDERS.
        holding: By suit and seat, the ranks held.
        length: By suit and seat, how many cards are held, twins included.
        top: By suit and seat, the best rank held.
        copies: By seat and card, how many copies are held.
        shape: Every `length`, packed into two words for the transposition table.
        state: By suit, one number that says exactly who still holds what. It has a digit for each
            card in each hand as dealt, which counts the copies that are left.
        holders: By suit, a bit for each seat that has any of it.
        turn: How many cards the trick in progress has.
        taken: The tricks that the makers have taken on this board.
        to_act: By ply, whose turn it is.
        played: By ply, the card that was played.
        led: By ply, the suit led to the trick so far.
        best: By ply, the card that is winning the trick so far.
        winner: By ply, who played that card.
        won_by_rank: By ply, whether that card is winning because it outranks another of its suit.
        decisive: The set of cards whose ranks the latest answer depends on. The answer would be the
            same if the lower cards of each suit were swapped among the hands.
        winners: A bit for each (suit, seat) that wins a trick in the proof of the latest answer.
    """

    def __init__(self, hands: list[list[int]], sides: list[int], trump: int) -> None:
        """The first hand leads."""
        self.seats, self.trump = len(hands), trump
        self.side = sides + [0] * (MAX_SEATS - len(sides))
        self.best_rank, self.bit = BEST_RANKS, BITS
        self.holding = _grid(SUITS + 1, MAX_SEATS, 0)
        self.length = _grid(SUITS + 1, MAX_SEATS, 0)
        self.top = _grid(SUITS + 1, MAX_SEATS, NO_RANK)
        self.copies, self.shape = _grid(MAX_SEATS, CARDS, 0), [0, 0]
        self.state, self.holders = [0] * SUITS, [0] * (SUITS + 1)
        self.state_unit = _grid(MAX_SEATS, CARDS, 0)
        self.ply, self.turn, self.taken, self.tricks_left = 0, 0, 0, len(hands[0])
        self.to_act, self.played, self.led = [0] * MAX_PLIES, [0] * MAX_PLIES, [0] * MAX_PLIES
        self.best, self.winner = [0] * MAX_PLIES, [0] * MAX_PLIES
        self.won_by_rank = [False] * MAX_PLIES
        self.decisive = self.winners = 0
        for seat, hand in enumerate(hands):
            for card in sorted(hand):
                if not self.copies[seat][card]:  # The digits so far are full, so this is the next.
                    self.state_unit[seat][card] = self.state[card >> SUIT_SHIFT] + 1
                self._add_card(seat, card)

    def play(self, card: int) -> None:
        ply = self.ply
        seat, best = self.to_act[ply], self.best[ply]
        self._remove_card(seat, card)
        self.played[ply] = card
        if self.turn == 0:
            self.led[ply + 1], self.won_by_rank[ply + 1] = card >> SUIT_SHIFT, False
            self.best[ply + 1], self.winner[ply + 1] = card, seat
        else:
            wins = self.beats(card, best)
            self.led[ply + 1] = self.led[ply]
            is_same_suit = card >> SUIT_SHIFT == best >> SUIT_SHIFT
            self.won_by_rank[ply + 1] = is_same_suit or (self.won_by_rank[ply] and not wins)
            self.best[ply + 1] = card if wins else best
            self.winner[ply + 1] = seat if wins else self.winner[ply]
        self.ply, self.turn = ply + 1, self.turn + 1
        if self.turn < self.seats:
            self.to_act[ply + 1] = seat + 1 if seat + 1 < self.seats else 0
        else:
            self.to_act[ply + 1], self.turn = self.winner[ply + 1], 0
            self.tricks_left -= 1
            self.taken += self.side[self.winner[ply + 1]]  # MAKERS is 1, and DEFENDERS is 0.

    def take_back(self) -> None:
        if self.turn == 0:
            self.turn = self.seats
            self.tricks_left += 1
            self.taken -= self.side[self.winner[self.ply]]
        self.ply, self.turn = self.ply - 1, self.turn - 1
        self._add_card(self.to_act[self.ply], self.played[self.ply])

    def beats(self, card: int, best: int) -> bool:
        """Whether the card beats the best one so far. Of equal cards, the first played wins."""
        suit = card >> SUIT_SHIFT
        return card < best if suit == best >> SUIT_SHIFT else suit == self.trump

    def _add_card(self, seat: int, card: int) -> None:
        suit, rank = card >> SUIT_SHIFT, card & RANK_MASK
        self.copies[seat][card] += 1
        self.holding[suit][seat] |= 1 << rank
        self.top[suit][seat] = min(self.top[suit][seat], rank)
        self.length[suit][seat] += 1
        self.state[suit] += self.state_unit[seat][card]
        self.holders[suit] |= 1 << seat
        self.shape[seat // SEATS_IN_A_WORD] += self._shape_unit(seat, suit)

    def _remove_card(self, seat: int, card: int) -> None:
        suit, rank = card >> SUIT_SHIFT, card & RANK_MASK
        self.copies[seat][card] -= 1
        # The rank's bit is cleared with its last copy. A shift is quicker here than a branch.
        self.holding[suit][seat] ^= (self.copies[seat][card] == 0) << rank
        self.top[suit][seat] = self.best_rank[self.holding[suit][seat]]
        self.length[suit][seat] -= 1
        self.state[suit] -= self.state_unit[seat][card]
        self.holders[suit] ^= (self.length[suit][seat] == 0) << seat
        self.shape[seat // SEATS_IN_A_WORD] -= self._shape_unit(seat, suit)

    def _shape_unit(self, seat: int, suit: int) -> int:
        """What one card of this seat and suit adds to its word of `shape`."""
        return self.bit[LENGTH_BITS * (SUITS * (seat % SEATS_IN_A_WORD) + suit)]
