"""Move generation and move ordering: the cards worth trying, with the likeliest first.

Alpha-beta search stops at the first card that succeeds, so the order decides how long it takes. It
never changes the answer. The list of a seat's moves in one suit depends on little but the state of
that suit, so each list is made and weighed once, and then cached. The weights in the cache go up
and down as their cards work and fail.

A *move* is one number, with its weight in the high bits, so that the greatest is the likeliest.
"""

from typing import Final

from .board import Board, _grid
from .card_weights import CardWeights
from .layout import (
    IS_PLAIN_PYTHON,
    MAX_PLIES,
    MAX_SEATS,
    MAX_TRICKS,
    RANK_MASK,
    RANKS,
    SLOTS,
    SUIT_SHIFT,
    SUITS,
)
from .weights import (
    FOLLOW_WORKED,
    LEAD_FAILED,
    LEAD_WORKED,
    WORKED_AT_THIS_DEPTH,
    WORKED_WITH_THIS_HAND,
)

CARD_MASK: Final = 63
IS_LOWEST: Final = 64  # The flag of the seat's lowest move in a suit.
WEIGHT_UNIT: Final = 128
ZERO_WEIGHT: Final = 65536  # It is added to each weight, so that every move is positive.
ABOVE_ANY_MOVE: Final = 1 << 30

# A processor mispredicts the end of a short loop whose length varies. So the loops over moves
# always take this many steps first, whether or not there are so many moves.
USUAL_MOVES: Final = 4
MOVES_ROOM: Final = RANKS + USUAL_MOVES

HISTORY_SLOTS: Final = 32749  # A prime, so that the hash spreads well.

# What a list is for. It is the lowest two bits of the list's context.
TO_LEAD: Final = 0
TO_FOLLOW: Final = 1
TO_RUFF: Final = 2
TO_DISCARD: Final = 3


class MoveOrdering:
    """Keeps a list of moves for each ply, and a direct-mapped cache of the lists of single suits.

    Attributes:
        moves: By ply, the moves to try, in no order.
        sources: For each of those, its place in `cached`.
        cached: For each slot, how many moves its list has, and then those moves.
        learned: For each place in `cached`, how far its weight has moved since it was listed.
        slot_state, slot_context: For each slot, what its list was made for.
        killer_lead: By tricks left and seat, the last lead that worked, plus one.
        history: By the hash of a hand, the last lead from it that worked, plus one.
        history_slot: By ply, the hash of the hand that is on lead there.
    """

    def __init__(self, board: Board) -> None:
        self.board, self.weights = board, CardWeights(board)
        if IS_PLAIN_PYTHON:
            self.moves = _grid(MAX_PLIES, MOVES_ROOM, 0)
            self.sources = _grid(MAX_PLIES, MOVES_ROOM, 0)
            self.cached, self.learned = [0] * (SLOTS * RANKS), [0] * (SLOTS * RANKS)
            self.slot_state, self.slot_context = [0] * SLOTS, [0] * SLOTS
            self.killer_lead = _grid(MAX_TRICKS + 1, MAX_SEATS, 0)
            self.history, self.history_slot = [0] * HISTORY_SLOTS, [0] * MAX_PLIES

    def generate_moves(self) -> int:
        """Fill `moves` for this ply, and return how many there are."""
        board = self.board
        if board.turn == 0:
            return self._generate_leads()
        ply = board.ply
        seat, led, best = board.to_act[ply], board.led[ply], board.best[ply]
        ranks, trumpers = board.holding[led][seat], board.holders[board.trump]
        if ranks and not ranks & (ranks - 1):  # There is no choice.
            self.moves[ply][0] = RANKS * led + board.top[led][seat]
            return 1
        ruffers, winning_side = trumpers & ~board.holders[led], board.side[board.winner[ply]]
        trick = best | winning_side << 6 | board.turn << 7 | ruffers << 10
        if ranks:
            return self._add_suit(seat, led, trick << 2 | TO_FOLLOW, 0)
        count = 0
        for suit in range(SUITS):
            if not board.holding[suit][seat]:
                continue
            if suit == board.trump:
                if best >> SUIT_SHIFT != suit:  # Any trump beats it, so its rank matters no more.
                    trick |= RANK_MASK
                likely = self.weights.likely_winner(seat, led, best, winning_side)
                count = self._add_suit(seat, suit, (trick << 1 | likely) << 2 | TO_RUFF, count)
            else:
                count = self._add_suit(seat, suit, (trumpers >> seat & 1) << 2 | TO_DISCARD, count)
        return count

    def best_below(self, count: int, limit: int) -> int:
        """The likeliest of this ply's moves after `limit`. Most searches need only the first."""
        ply, best = self.board.ply, 0
        for at in range(USUAL_MOVES):
            move = self.moves[ply][at]
            best = max(best, move * (move < limit) * (at < count))
        for at in range(USUAL_MOVES, count):
            move = self.moves[ply][at]
            best = max(best, move * (move < limit))
        return best

    def reward(self, count: int, worked: int, failed: int) -> None:
        """Learn from the move that worked, and from the set of cards that failed before it."""
        board = self.board
        ply, card = board.ply, worked & CARD_MASK
        is_lead = board.turn == 0
        if is_lead:
            self.history[self.history_slot[ply]] = card + 1
            self.killer_lead[board.tricks_left][board.to_act[ply]] = card + 1
        elif not failed or card >> SUIT_SHIFT != board.led[ply]:
            return
        for at in range(count):
            move, source = self.moves[ply][at], self.sources[ply][at]
            if move == worked or failed & board.bit[move & CARD_MASK]:
                # If the list has left the cache since, this shifts a weight of another. That costs
                # a little time at most.
                if is_lead:
                    aim = LEAD_WORKED if move == worked else LEAD_FAILED
                    step = aim - self.learned[source] >> 2
                else:
                    step = (FOLLOW_WORKED if move == worked else 0) - self.learned[source]
                self.learned[source] += step
                self.cached[source] += step * WEIGHT_UNIT

    def _generate_leads(self) -> int:
        board = self.board
        ply = board.ply
        seat = key = board.to_act[ply]
        context, count = board.holders[board.trump] << 2 | TO_LEAD, 0
        for suit in range(SUITS):
            key = 1021 * key + board.holding[suit][seat]
            if board.holding[suit][seat]:
                count = self._add_suit(seat, suit, context, count)
        self.history_slot[ply] = key % HISTORY_SLOTS
        favourite = self.history[self.history_slot[ply]] - 1
        killer = self.killer_lead[board.tricks_left][seat] - 1
        for at in range(count):
            card = self.moves[ply][at] & CARD_MASK
            bonus = WORKED_WITH_THIS_HAND * (card == favourite)
            self.moves[ply][at] += (bonus + WORKED_AT_THIS_DEPTH * (card == killer)) * WEIGHT_UNIT
        return count

    def _add_suit(self, seat: int, suit: int, context: int, count: int) -> int:
        """Add the seat's moves in one suit to the `count` listed so far, and return the new count.

        `context` has what else the list depends on. It must have any card of the suit that is
        winning the trick, since that decides which cards are equivalent.
        """
        board = self.board
        # The seat holds some of the suit, so its state is never 0, as an empty slot's is.
        state, context = board.state[suit], context << 5 | seat << 2 | suit
        slot = (state + 1000003 * context) % SLOTS
        start = RANKS * slot
        if self.slot_state[slot] != state or self.slot_context[slot] != context:
            self.slot_state[slot], self.slot_context[slot] = state, context
            self._list_moves(seat, suit, start)
        size = self.cached[start]
        for at in range(USUAL_MOVES):
            self._copy_move(start + 1 + at, count + at)
        for at in range(USUAL_MOVES, size):
            self._copy_move(start + 1 + at, count + at)
        return count + size

    def _copy_move(self, source: int, place: int) -> None:
        ply = self.board.ply
        self.moves[ply][place], self.sources[ply][place] = self.cached[source], source

    def _list_moves(self, seat: int, suit: int, start: int) -> None:
        """Write the seat's moves in one suit to the cache.

        Two of its cards are equivalent if no other seat holds either one, or any card between
        them. Only the highest of each run of equivalent cards is listed.
        """
        board = self.board
        ranks, others, best = board.holding[suit][seat], 0, board.best[board.ply]
        for other in range(board.seats):
            if other != seat:
                others |= board.holding[suit][other]
        if board.turn and best >> SUIT_SHIFT == suit:
            others |= 1 << (best & RANK_MASK)
        self.weights.look_at(seat, suit)
        place = start
        while ranks:
            rank, ranks = board.best_rank[ranks], ranks & (ranks - 1)
            # The run goes on while no other seat has a rank from this one down to our next.
            while ranks and not (others & ((2 << board.best_rank[ranks]) - 1)) >> rank:
                ranks &= ranks - 1
            card, place = RANKS * suit + rank, place + 1
            weight = ZERO_WEIGHT + self.weights.weight(seat, card)
            self.cached[place] = weight * WEIGHT_UNIT + (0 if ranks else IS_LOWEST) + card
            self.learned[place] = 0
        self.cached[start] = place - start
