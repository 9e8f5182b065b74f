"""`CardWeights`: how likely a card is to be the right one, judged by its own suit."""

from typing import Final

from .board import Board
from .layout import NO_CARD, RANK_MASK, RANKS, SUIT_SHIFT
from .weights import *

NO_TRUMPS_LEFT: Final = 0
SIDE_SUIT: Final = 1
TRUMP_SUIT: Final = 2


class CardWeights:
    """Call `look_at` for the seat and the suit, and then `weight` for each of its cards.

    Attributes:
        kind: Which of a lead's three weights applies.
        partners, theirs, nexts: The ranks that the partners, the opponents and the next one hold.
        their_cards: How many cards of the suit the opponents have.
        may_be_ruffed: Whether an opponent could ruff a lead of it.
        suit_weight: The part of a lead's weight that is the same for each card of the suit.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.kind = self.partners = self.theirs = self.nexts = 0
        self.their_cards = self.suit_weight = 0
        self.may_be_ruffed = False

    def look_at(self, seat: int, suit: int) -> None:
        board = self.board
        self.theirs = 0
        for other in range(board.seats):
            self.theirs |= board.holding[suit][other] * (board.side[other] != board.side[seat])
        if board.turn == 0:
            self._weigh_the_suit(seat, suit)

    def _weigh_the_suit(self, seat: int, suit: int) -> None:
        board = self.board
        trumpers = board.holders[board.trump]
        self.kind = TRUMP_SUIT if suit == board.trump else SIDE_SUIT if trumpers else NO_TRUMPS_LEFT
        self.partners = self.nexts = self.their_cards = 0
        weight = self._of(LEAD) + self._of(LEAD_PER_OWN_CARD) * board.length[suit][seat]
        next_ruffs = partner_ruffs = later_ruffs = False
        other = seat
        for place in range(1, board.seats):
            other = other + 1 if other + 1 < board.seats else 0
            ranks, length = board.holding[suit][other], board.length[suit][other]
            ruffs = length == 0 and trumpers >> other & 1 == 1
            if board.side[other] == board.side[seat]:
                self.partners, partner_ruffs = self.partners | ranks, partner_ruffs or ruffs
                weight += self._of(LEAD_PER_PARTNERS_CARD) * length
                continue
            self.their_cards += length
            if place == 1:
                self.nexts, next_ruffs = ranks, ruffs
                weight += self._of(LEAD_PER_NEXT_CARD) * length
                weight += self._of(LEAD_PER_NEXT_RANK_HELD) * _count(ranks)
                weight += self._of(LEAD_NEXT_IS_VOID) * (length == 0)
            else:
                later_ruffs |= ruffs
                weight += self._of(LEAD_PER_LATER_CARD) * length
                weight += self._of(LEAD_LATER_IS_VOID) * (length == 0)
        ours = board.holding[suit][seat] | self.partners
        weight += self._of(LEAD_LATER_MAY_RUFF) * later_ruffs
        weight += self._of(LEAD_PARTNER_RUFFS_SAFELY) * (partner_ruffs and not later_ruffs)
        weight += self._of(LEAD_PER_BETTER_RANK) * _above(self.theirs, board.best_rank[ours])
        top_ranks = _above(ours, board.best_rank[self.theirs] + 1)
        self.suit_weight = weight + self._of(LEAD_PER_TOP_RANK) * min(top_ranks, 3)
        self.may_be_ruffed = next_ruffs or later_ruffs

    def weight(self, seat: int, card: int) -> int:
        return self._follow(seat, card) if self.board.turn else self._lead(seat, card)

    def _of(self, weights: tuple[int, int, int]) -> int:
        if self.kind == NO_TRUMPS_LEFT:
            return weights[0]
        return weights[1] if self.kind == SIDE_SUIT else weights[2]

    def _lead(self, seat: int, card: int) -> int:
        board = self.board
        side, suit, rank = board.side[seat], card >> SUIT_SHIFT, card & RANK_MASK
        their_top, partners_top = board.best_rank[self.theirs], board.best_rank[self.partners]
        weight = self.suit_weight + self._of(LEAD_OWN_BEST) * (rank == board.top[suit][seat])
        weight += self._of(LEAD_NEXT_CANNOT_BEAT) * (rank <= board.best_rank[self.nexts])
        weight += self._of(LEAD_OPPONENT_HAS_TWIN) * (self.theirs >> rank & 1)
        if rank > their_top or self.may_be_ruffed:
            is_won = self.likely_winner(seat, suit, card, side) == side
            return weight + self._of(LEAD_TO_PARTNERS_WINNER) * is_won
        winners = _above(board.holding[suit][seat], their_top + 1) + board.copies[seat][card] - 1
        weight += self._of(LEAD_WINNER)
        weight += self._of(LEAD_WINNER_TIES_OPPONENT) * (rank == their_top)
        weight += self._of(LEAD_WINNER_TIES_PARTNER) * (rank == partners_top)
        weight += self._of(LEAD_WINNER_PER_OWN_CARD) * board.length[suit][seat]
        weight += self._of(LEAD_WINNER_PER_OPPONENTS_CARD) * self.their_cards
        return weight + self._of(LEAD_LAST_WINNER) * (winners == 1 and partners_top > their_top)

    def _follow(self, seat: int, card: int) -> int:
        """Prefer to win as cheaply as possible, but leave the trick to a partner who has it."""
        board = self.board
        side, suit, rank = board.side[seat], card >> SUIT_SHIFT, card & RANK_MASK
        led, best = board.led[board.ply], board.best[board.ply]
        if board.beats(card, best):
            is_ours = board.side[board.winner[board.ply]] == side
            if is_ours and self.likely_winner(seat, led, best, side) == side:
                return FOLLOW_OVERTAKE_PARTNER + FOLLOW_PER_RANK * rank
            if self.likely_winner(seat, led, card, side) == side:
                return (
                    FOLLOW_WIN_FOR_GOOD if suit == led else RUFF_FOR_GOOD
                ) + FOLLOW_PER_RANK * rank
            weight = FOLLOW_WIN_FOR_NOW if suit == led else RUFF_FOR_NOW
            return weight + FOLLOW_FOR_NOW_PER_RANK * rank
        if suit in (led, board.trump):
            return (FOLLOW_LOW if suit == led else UNDERRUFF) + FOLLOW_PER_RANK * rank
        length, better = board.length[suit][seat], _above(self.theirs, rank)
        weight = DISCARD + DISCARD_PER_RANK * rank
        weight += DISCARD_PER_BETTER_RANK * better if better else DISCARD_WINNER
        if length > 1 and length == _above(self.theirs, board.top[suit][seat]) + 1:
            weight += DISCARD_GUARD
        if board.length[board.trump][seat]:
            return weight + DISCARD_PER_OWN_CARD_WITH_TRUMPS * length
        return weight + DISCARD_PER_OWN_CARD * length

    def likely_winner(self, seat: int, led: int, best: int, side: int) -> int:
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


def _count(ranks: int) -> int:
    count = 0
    while ranks:
        ranks, count = ranks & (ranks - 1), count + 1
    return count


def _above(ranks: int, rank: int) -> int:
    """How many of the ranks are better than this one."""
    return _count(ranks & (1 << rank) - 1)
