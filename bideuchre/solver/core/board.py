"""`Board`: the open hands, on which a card is played and taken back."""

NO_TRUMP = 4  # A fifth suit, which nobody holds.


def _lowest_bits() -> bytes:
    """For each mask of one suit, the place of its best card; 16 if it has none."""
    places = bytes([16])
    for place in range(16):
        places += bytes([place]) + places[1:]
    return places


LOWEST_BITS = _lowest_bits()
BITS = list(map((1).__lshift__, range(64)))


class Board:
    """Lists by seat and suit are indexed `8 * suit + seat`. Those of the trick go by `ply`."""

    def __init__(self, hands: list[list[int]], sides: list[int], trump: int) -> None:
        """The first hand leads."""
        self.seats, self.side, self.trump = len(hands), (sides + [0] * 8)[:8], trump
        self.lowest, self.bit = LOWEST_BITS, BITS
        self.held, self.length, self.top = [0] * 40, [0] * 40, [16] * 40
        self.count, self.shape = [0] * 512, [0, 0]
        # Who holds a card is one number, with a digit for each seat's copies of it.
        cards = [card for hand in hands for card in hand]
        copies = max(map(cards.count, cards), default=1)
        self.digit = [int((copies + 1) ** seat) for seat in range(8)]
        self.owners, self.owners_width = (
            [0] * 64,
            int(copies * self.digit[self.seats - 1]).bit_length(),
        )
        self.ply, self.turn, self.tricks_left = 0, 0, len(hands[0])
        self.taken = 0  # By the makers.
        self.to_act, self.winner, self.played = [0] * 128, [0] * 128, [0] * 128
        self.led, self.best, self.won_by_rank = [0] * 128, [0] * 128, [False] * 128
        # The cards whose ranks the latest answer rests on. Lower ones could lie anywhere.
        self.decisive = 0
        for seat, hand in enumerate(hands):
            for card in hand:
                self._give(seat, card)

    def play(self, card: int) -> None:
        ply = self.ply
        seat, best = self.to_act[ply], self.best[ply]
        self._take(seat, card)
        self.played[ply] = card
        if self.turn == 0:
            self.led[ply + 1], self.won_by_rank[ply + 1] = card >> 4, False
            self.best[ply + 1], self.winner[ply + 1] = card, seat
        else:
            wins = self.beats(card, best)
            self.led[ply + 1] = self.led[ply]
            self.won_by_rank[ply + 1] = card >> 4 == best >> 4 or (
                self.won_by_rank[ply] and not wins
            )
            self.best[ply + 1] = card if wins else best
            self.winner[ply + 1] = seat if wins else self.winner[ply]
        self.ply, self.turn = ply + 1, self.turn + 1
        if self.turn < self.seats:
            self.to_act[ply + 1] = seat + 1 if seat + 1 < self.seats else 0
        else:
            self.to_act[ply + 1], self.turn = self.winner[ply + 1], 0
            self.tricks_left -= 1
            self.taken += self.side[self.winner[ply + 1]]

    def take_back(self) -> None:
        if self.turn == 0:
            self.turn = self.seats
            self.tricks_left += 1
            self.taken -= self.side[self.winner[self.ply]]
        self.ply, self.turn = self.ply - 1, self.turn - 1
        self._give(self.to_act[self.ply], self.played[self.ply])

    def beats(self, card: int, best: int) -> bool:
        """Of equal cards the one that was played first stays best."""
        return card < best if card >> 4 == best >> 4 else card >> 4 == self.trump

    def _give(self, seat: int, card: int) -> None:
        suit = card >> 4
        at = 8 * suit + seat
        self.count[64 * seat + card] += 1
        self.held[at] |= 1 << (card & 15)
        self.top[at] = min(self.top[at], card & 15)
        self.length[at] += 1
        self.owners[card] += self.digit[seat]
        self.shape[seat >> 2] += self.bit[16 * (seat & 3) + 4 * suit]

    def _take(self, seat: int, card: int) -> None:
        suit = card >> 4
        at = 8 * suit + seat
        self.count[64 * seat + card] -= 1
        self.held[at] ^= (self.count[64 * seat + card] == 0) << (card & 15)
        self.top[at] = self.lowest[self.held[at]]
        self.length[at] -= 1
        self.owners[card] -= self.digit[seat]
        self.shape[seat >> 2] -= self.bit[16 * (seat & 3) + 4 * suit]
