"""`Ordering`: the cards worth trying, likeliest first. A bad guess costs time, never a trick."""

from .board import Board

_SLOTS = 65521


class Ordering:
    """Its lists have sixteen places for each ply.

    The weights are those that needed the fewest positions on random deals of Standard.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.cards, self.alike, self.promise = [0] * 2048, [0] * 2048, [0] * 2048
        self.last_good_lead = [-1] * 128  # By `8 * tricks_left + seat`.
        self.last_good_card, self.slot = bytearray(b"\xff") * _SLOTS, [0] * 128

    def remember(self, card: int) -> None:
        """The card worked, so it is tried early wherever its player has the same choice again."""
        board = self.board
        self.last_good_card[self.slot[board.ply]] = card
        if board.turn == 0:
            self.last_good_lead[8 * board.tricks_left + board.to_act[board.ply]] = card

    def list_cards(self) -> int:
        """Lists the legal cards at this ply, one for each run of alike ones, and counts them."""
        board = self.board
        seat, led = board.to_act[board.ply], board.led[board.ply]
        must_follow = board.turn > 0 and board.held[8 * led + seat] != 0
        self.slot[board.ply] = self._slot(seat, must_follow)
        if must_follow:
            return self._list_suit(seat, led, 0)
        listed = 0
        for suit in range(4):
            if board.held[8 * suit + seat]:
                listed = self._list_suit(seat, suit, listed)
        return listed

    def _slot(self, seat: int, must_follow: bool) -> int:
        """A hash of the trick so far, with the suit that must be followed or else the hand."""
        board, ply, key = self.board, self.board.ply, seat
        if board.turn:
            key += 8 * board.best[ply] + 512 * board.side[board.winner[ply]] + 1024 * board.turn
        if must_follow:
            for other in range(board.seats):
                key = 67 * key + board.held[8 * board.led[ply] + other]
        else:
            for suit in range(4):
                key = 1021 * key + board.held[8 * suit + seat]
        return key % _SLOTS

    def _list_suit(self, seat: int, suit: int, listed: int) -> int:
        board = self.board
        cards, others, best = board.held[8 * suit + seat], 0, board.best[board.ply]
        for other in range(board.seats):
            if other != seat:
                others |= board.held[8 * suit + other]
        if board.turn and best >> 4 == suit:
            others |= 1 << (best & 15)
        while cards:
            place = board.lowest[cards]
            alike, cards = 1 << place, cards & (cards - 1)
            # With twins, two cards are alike only if no other seat holds either, or one between.
            while cards and not (others & ((2 << board.lowest[cards]) - 1)) >> place:
                alike, cards = alike | (cards & -cards), cards & (cards - 1)
            card = 16 * suit + place
            if board.turn == 0:
                promise = self._as_lead(seat, card)
            elif suit == board.led[board.ply] and listed == 0 and cards == 0:
                promise = 0  # There is no choice.
            else:
                promise = self._as_follow(seat, card)
            if card == self.last_good_card[self.slot[board.ply]]:
                promise += 20 if board.turn and suit != board.led[board.ply] else 300
            self._insert(listed, card, alike, promise)
            listed += 1
        return listed

    def _insert(self, listed: int, card: int, alike: int, promise: int) -> None:
        first = 16 * self.board.ply
        at = first + listed
        while at > first and self.promise[at - 1] < promise:
            self.cards[at], self.alike[at] = self.cards[at - 1], self.alike[at - 1]
            self.promise[at] = self.promise[at - 1]
            at -= 1
        self.cards[at], self.alike[at], self.promise[at] = card, alike, promise

    def _as_lead(self, seat: int, card: int) -> int:
        """Cash a winner, or else lead low to a partner's; and give the others few choices."""
        board = self.board
        side, suit, place = board.side[seat], card >> 4, card & 15
        promise = 34 if card == self.last_good_lead[8 * board.tricks_left + seat] else 0
        promise -= 4 * board.length[8 * suit + seat]
        is_beaten = has_twin = False
        for other in range(board.seats):
            length = board.length[8 * suit + other]
            if board.side[other] != side:
                promise -= 4 * length if length else 60
                is_beaten |= self._can_beat(other, suit, card)
                has_twin |= board.top[8 * suit + other] == place
            elif other != seat:
                may_ruff = length == 0 and board.length[8 * board.trump + other] > 0
                promise += 33 if may_ruff else 4 * length
        if not is_beaten:  # A card whose twin is out wins only if it is led first.
            return promise + 200 - 12 * place + (23 if has_twin else 0)
        return promise + (160 + 4 * place if self._taken_by(seat, suit, card, side) == side else 0)

    def _as_follow(self, seat: int, card: int) -> int:
        """Win cheaply if the trick then holds, but leave it to a partner who has it."""
        board = self.board
        side, suit, place = board.side[seat], card >> 4, card & 15
        led, best = board.led[board.ply], board.best[board.ply]
        leading = board.side[board.winner[board.ply]]
        if board.beats(card, best):
            if leading == side and self._taken_by(seat, led, best, side) == side:
                return 4 * place - 40
            if self._taken_by(seat, led, card, side) == side:
                return 4 * place + 280
            return 8 * place + (40 if suit == led else 90)
        if suit == led:
            return 4 * place + 120
        if suit == board.trump:
            return 4 * place - 160
        # Throw from a short suit, the more so with trumps to ruff it.
        weight = 12 if board.length[8 * board.trump + seat] else 4
        return 7 * place + 120 - weight * board.length[8 * suit + seat]

    def _taken_by(self, seat: int, led: int, best: int, side: int) -> int:
        """The side that takes the trick, if each later seat wins it whenever it can."""
        board = self.board
        for _ in range(board.seats - 1 - board.turn):
            seat = seat + 1 if seat + 1 < board.seats else 0
            if board.side[seat] != side and self._can_beat(seat, led, best):
                best, side = self._strongest(seat, led), board.side[seat]
        return side

    def _can_beat(self, seat: int, led: int, best: int) -> bool:
        card = self._strongest(seat, led)
        return card >= 0 and self.board.beats(card, best)

    def _strongest(self, seat: int, led: int) -> int:
        """The seat's best card for this trick; -1 if it can neither follow nor ruff."""
        board = self.board
        suit = led if board.held[8 * led + seat] else board.trump
        return 16 * suit + board.top[8 * suit + seat] if board.held[8 * suit + seat] else -1
