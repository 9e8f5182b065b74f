"""`Session`: one position on the core's board, to be asked about and played on."""

from collections.abc import Iterable
from functools import cached_property, partial
from itertools import chain, groupby

from bideuchre.basics.words import counted
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.engine.card_play import CardPlay
from bideuchre.problems import Code, Problem, TooMuchWork, read_count
from bideuchre.rules.seats import read_names
from bideuchre.rules.trick_rules import trick_rules
from bideuchre.solver import cores
from bideuchre.solver.core.board import NO_TRUMP
from bideuchre.solver.core.search import Search
from bideuchre.solver.position import Position, seats_in_play, whole_hands
from bideuchre.variant.facts import team_of

_PAUSE_EVERY = 2000


class Session:
    """It has a table of its own, which makes each answer quicker than the last."""

    def __init__(self, position: Position, max_work: int | None = None) -> None:
        max_work = None if max_work is None else read_count(max_work, "max_work", 1)
        variant, trump, hands = position.variant, position.trump, whole_hands(position)
        self._max_work, self._code = max_work, _codes(trump, chain(*hands))
        seats, self._makers = seats_in_play(position), team_of(variant, position.maker)
        sides = [int(team_of(variant, seat) == self._makers) for seat in seats]
        suit = list(Suit).index(trump.suit) if trump.suit else NO_TRUMP
        self.board = cores.IN_USE.board(
            [[self._code[card] for card in hand] for hand in hands], sides, suit
        )
        held = dict(zip(seats, map(packed.pack, hands), strict=True))
        rules = trick_rules(variant, trump, position.sitting_out, read_names(variant, None))
        # The engine says what is legal and whose turn it is. The core only weighs the choices.
        self.play = CardPlay.begin(
            rules, [held.get(s, packed.EMPTY) for s in range(variant.players)], position.leader
        )
        for card in position.trick:
            self.advance(card)

    @cached_property
    def _search(self) -> Search:
        return cores.IN_USE.search(self.board, partial(_pause, self._max_work))

    @property
    def work(self) -> int:
        return self._search.work

    @property
    def is_makers_turn(self) -> bool:
        return team_of(self.play.rules.variant, self.play.to_act or 0) == self._makers

    def advance(self, card: Card) -> None:
        self.play = self.play.after(card)
        self.board.play(self._code[card])

    def tricks(self, after: Card | None = None, *, guess: int | None = None) -> int:
        """The makers' tricks in all, with perfect play from here or from after that card."""
        least = taken = self.board.taken
        most = taken + self.board.tricks_left
        need = (least + most) // 2 + 1 if guess is None else guess
        # Asking next to the last answer reuses the most of the table.
        while least < most:
            need = min(max(need, least + 1), most)
            if self._can_take(need - taken, after):
                least = need
            else:
                most = need - 1
        return least

    def rough_tricks(self, after: Card | None, horizon: int, guess: int | None) -> int:
        """As `tricks`, but each seat plays its likeliest card until `horizon` tricks are left."""
        board, start = self.board, self.board.ply
        if after:
            board.play(self._code[after])
        while board.tricks_left > horizon:
            board.play(self._search.likeliest_card())
        tricks = self.tricks(guess=guess)
        while board.ply > start:
            board.take_back()
        return tricks

    def keeps(self, card: Card, tricks: int) -> bool:
        """Whether the card is as good as any, where perfect play gives the makers these tricks."""
        need = tricks - self.board.taken
        return (
            self._can_take(need, card)
            if self.is_makers_turn
            else not self._can_take(need + 1, card)
        )

    def perfect_line(self, tricks: int) -> tuple[Card, ...]:
        """Plays on to the end. Of equally good cards, the highest leads and the lowest follows."""
        line, strength = [], self.play.rules.trump.strength
        while cards := sorted(self.play.legal(), key=strength, reverse=not self.play.cards):
            line.append(next((card for card in cards[:-1] if self.keeps(card, tricks)), cards[-1]))
            self.advance(line[-1])
        return tuple(line)

    def _can_take(self, need: int, after: Card | None) -> bool:
        if after is None:
            return self._search.can_take(need)
        return self._search.can_take_after(self._code[after], need)


def _codes(trump: Trump, cards: Iterable[Card]) -> dict[Card, int]:
    """The core's number for each card, from the engine's own order."""
    by_suit = groupby(sort_cards(set(cards), trump), trump.suit_of)
    return {
        card: 16 * list(Suit).index(suit) + place
        for suit, run in by_suit
        for place, card in enumerate(run)
    }


def _pause(max_work: int | None, work: int) -> int:
    """When to pause next."""
    if max_work is None:
        return work + _PAUSE_EVERY
    if work > max_work:
        work_done = counted(max_work, "position")
        message = f"There is no answer after {work_done}. Raise max_work to go on."
        raise TooMuchWork(Problem(Code.TOO_LARGE, message, field="max_work", expected=max_work))
    return min(work + _PAUSE_EVERY, max_work)
