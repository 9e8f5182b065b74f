"""Move generation and move ordering: the cards worth trying, with the likeliest first.

Alpha-beta search stops at the first card that succeeds, so the order decides how long it takes. It
never changes the answer. Each card gets a weight from rules of thumb, and from two memories of what
worked before: the killer heuristic for leads, and a history table for any choice that recurs.
"""

from typing import Final

from .board import Board, _grid
from .layout import (
    IS_PLAIN_PYTHON,
    MAX_PLIES,
    MAX_SEATS,
    MAX_TRICKS,
    NO_CARD,
    RANK_MASK,
    RANKS,
    SUIT_SHIFT,
    SUITS,
)

HISTORY_SLOTS: Final = 65521  # A prime, so that the hash spreads well.

# The weights are those that needed the fewest positions on random deals of Standard. A weight "per
# rank" is multiplied by the card's rank, so a positive one prefers low cards.
HISTORY_BONUS: Final = 300  # The card worked the last time that this choice came up.
HISTORY_BONUS_OFF_SUIT: Final = 20  # The same, for a seat that cannot follow suit.

LEAD_KILLER: Final = 34  # The lead worked the last time that this seat led at this depth.
LEAD_PER_OWN_CARD: Final = -4  # For each card of the suit in the leader's hand.
LEAD_PER_OPPONENTS_CARD: Final = -4  # The fewer choices an opponent has, the smaller the search.
LEAD_OPPONENT_IS_VOID: Final = -60
LEAD_PER_PARTNERS_CARD: Final = 4
LEAD_PARTNER_MAY_RUFF: Final = 33
LEAD_WINNER: Final = 200
LEAD_WINNER_PER_RANK: Final = -12
LEAD_WINNER_WITH_TWIN_OUT: Final = 23  # Such a card wins only if it is led first.
LEAD_TO_PARTNERS_WINNER: Final = 160

PER_RANK: Final = 4  # Wherever no other weight per rank is given.
FOLLOW_OVERTAKE_PARTNER: Final = -40
FOLLOW_WIN_FOR_GOOD: Final = 280
FOLLOW_WIN_FOR_NOW: Final = 40  # A later opponent can still beat it.
FOLLOW_RUFF_FOR_NOW: Final = 90
FOLLOW_FOR_NOW_PER_RANK: Final = 8
FOLLOW_LOW: Final = 120
FOLLOW_UNDERRUFF: Final = -160
DISCARD: Final = 120
DISCARD_PER_RANK: Final = 7
DISCARD_PER_OWN_CARD: Final = -4  # A discard from a short suit is better.
DISCARD_PER_OWN_CARD_WITH_TRUMPS: Final = -12  # Emptying the suit lets the seat ruff it.


class MoveOrdering:
    """Keeps a sorted list of moves for each ply.

    Attributes:
        moves: By ply, the cards to try, with the likeliest first.
        equivalents: For each of those, the holding of equivalent cards that it stands for.
        weights: For each of those, the weight that it is sorted by.
        killer_lead: By tricks left and seat, the last lead that worked.
        history: By the hash of a choice, the last card that worked.
        history_slot: By ply, the hash of the choice that is being made there.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        if IS_PLAIN_PYTHON:
            self.moves = _grid(MAX_PLIES, RANKS, 0)
            self.equivalents = _grid(MAX_PLIES, RANKS, 0)
            self.weights = _grid(MAX_PLIES, RANKS, 0)
        self.killer_lead = _grid(MAX_TRICKS + 1, MAX_SEATS, NO_CARD)
        self.history = bytearray(b"\xff") * HISTORY_SLOTS  # No card has the number 255.
        self.history_slot = [0] * MAX_PLIES

    def remember(self, card: int) -> None:
        """Note that the card worked, so that it is tried early when the same choice recurs."""
        board = self.board
        self.history[self.history_slot[board.ply]] = card
        if board.turn == 0:
            self.killer_lead[board.tricks_left][board.to_act[board.ply]] = card

    def generate_moves(self) -> int:
        """Fill `moves` for this ply, and return how many there are."""
        board = self.board
        seat, led = board.to_act[board.ply], board.led[board.ply]
        must_follow = board.turn > 0 and board.holding[led][seat] != 0
        self.history_slot[board.ply] = self._hash_choice(seat, must_follow)
        if must_follow:
            return self._add_suit(seat, led, 0)
        count = 0
        for suit in range(SUITS):
            if board.holding[suit][seat]:
                count = self._add_suit(seat, suit, count)
        return count

    def _hash_choice(self, seat: int, must_follow: bool) -> int:
        """Hash the seat and the trick so far, with the suit to be followed or else the whole hand.

        The multipliers only mix the parts. A collision costs a little time and nothing more.
        """
        board, ply, key = self.board, self.board.ply, seat
        if board.turn:
            key += 8 * board.best[ply] + 512 * board.side[board.winner[ply]] + 1024 * board.turn
        if must_follow:
            for other in range(board.seats):
                key = 67 * key + board.holding[board.led[ply]][other]
        else:
            for suit in range(SUITS):
                key = 1021 * key + board.holding[suit][seat]
        return key % HISTORY_SLOTS

    def _add_suit(self, seat: int, suit: int, count: int) -> int:
        """Add the seat's moves in one suit to the `count` listed so far, and return the new count.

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
        is_discard = board.turn > 0 and suit != board.led[board.ply]
        while ranks:
            rank = board.best_rank[ranks]
            run, ranks = 1 << rank, ranks & (ranks - 1)
            # The run goes on while no other seat has a rank from this one down to our next.
            while ranks and not (others & ((2 << board.best_rank[ranks]) - 1)) >> rank:
                run, ranks = run | (ranks & -ranks), ranks & (ranks - 1)
            card = RANKS * suit + rank
            if board.turn == 0:
                weight = self._lead_weight(seat, card)
            elif not is_discard and count == 0 and ranks == 0:
                weight = 0  # It is the only move.
            else:
                weight = self._follow_weight(seat, card)
            if card == self.history[self.history_slot[board.ply]]:
                weight += HISTORY_BONUS_OFF_SUIT if is_discard else HISTORY_BONUS
            self._insert(count, card, run, weight)
            count += 1
        return count

    def _insert(self, count: int, card: int, equivalents: int, weight: int) -> None:
        """One step of an insertion sort."""
        ply, at = self.board.ply, count
        while at > 0 and self.weights[ply][at - 1] < weight:
            self.moves[ply][at] = self.moves[ply][at - 1]
            self.equivalents[ply][at] = self.equivalents[ply][at - 1]
            self.weights[ply][at] = self.weights[ply][at - 1]
            at -= 1
        self.moves[ply][at], self.equivalents[ply][at] = card, equivalents
        self.weights[ply][at] = weight

    def _lead_weight(self, seat: int, card: int) -> int:
        """Prefer to cash a winner, or else to lead low towards a partner's winner."""
        board = self.board
        side, suit, rank = board.side[seat], card >> SUIT_SHIFT, card & RANK_MASK
        weight = LEAD_PER_OWN_CARD * board.length[suit][seat]
        if card == self.killer_lead[board.tricks_left][seat]:
            weight += LEAD_KILLER
        is_beaten = has_twin = False
        for other in range(board.seats):
            length = board.length[suit][other]
            if board.side[other] != side:
                weight += LEAD_PER_OPPONENTS_CARD * length if length else LEAD_OPPONENT_IS_VOID
                is_beaten |= self._can_beat(other, suit, card)
                has_twin |= board.top[suit][other] == rank
            elif other != seat:
                may_ruff = length == 0 and board.length[board.trump][other] > 0
                weight += LEAD_PARTNER_MAY_RUFF if may_ruff else LEAD_PER_PARTNERS_CARD * length
        if not is_beaten:
            weight += LEAD_WINNER + LEAD_WINNER_PER_RANK * rank
            return weight + LEAD_WINNER_WITH_TWIN_OUT if has_twin else weight
        if self._likely_winner(seat, suit, card, side) == side:
            return weight + LEAD_TO_PARTNERS_WINNER + PER_RANK * rank
        return weight

    def _follow_weight(self, seat: int, card: int) -> int:
        """Prefer to win as cheaply as possible, but leave the trick to a partner who has it."""
        board = self.board
        side, suit, rank = board.side[seat], card >> SUIT_SHIFT, card & RANK_MASK
        led, best = board.led[board.ply], board.best[board.ply]
        if board.beats(card, best):
            is_ours = board.side[board.winner[board.ply]] == side
            if is_ours and self._likely_winner(seat, led, best, side) == side:
                return FOLLOW_OVERTAKE_PARTNER + PER_RANK * rank
            if self._likely_winner(seat, led, card, side) == side:
                return FOLLOW_WIN_FOR_GOOD + PER_RANK * rank
            if suit == led:
                return FOLLOW_WIN_FOR_NOW + FOLLOW_FOR_NOW_PER_RANK * rank
            return FOLLOW_RUFF_FOR_NOW + FOLLOW_FOR_NOW_PER_RANK * rank
        if suit == led:
            return FOLLOW_LOW + PER_RANK * rank
        if suit == board.trump:
            return FOLLOW_UNDERRUFF + PER_RANK * rank
        weight = DISCARD + DISCARD_PER_RANK * rank
        if board.length[board.trump][seat]:
            return weight + DISCARD_PER_OWN_CARD_WITH_TRUMPS * board.length[suit][seat]
        return weight + DISCARD_PER_OWN_CARD * board.length[suit][seat]

    def _likely_winner(self, seat: int, led: int, best: int, side: int) -> int:
        """The side that takes the trick, if each later seat beats the other side whenever it can.

        `best` is the card that is winning once `seat` has played, and `side` is whose it is.
        """
        board = self.board
        for _ in range(board.seats - 1 - board.turn):
            seat = seat + 1 if seat + 1 < board.seats else 0
            if board.side[seat] != side and self._can_beat(seat, led, best):
                best, side = self._strongest(seat, led), board.side[seat]
        return side

    def _can_beat(self, seat: int, led: int, best: int) -> bool:
        card = self._strongest(seat, led)
        return card != NO_CARD and self.board.beats(card, best)

    def _strongest(self, seat: int, led: int) -> int:
        """The seat's best card for this trick, or NO_CARD if it can neither follow nor ruff."""
        board = self.board
        suit = led if board.holding[led][seat] else board.trump
        return RANKS * suit + board.top[suit][seat] if board.holding[suit][seat] else NO_CARD
