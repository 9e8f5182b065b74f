"""`Session`: the bridge between a `Position` and the core, which knows only numbered cards."""

from collections.abc import Mapping
from functools import cached_property, lru_cache, partial
from itertools import groupby

from bideuchre.basics.words import counted
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, sort_cards
from bideuchre.engine.card_play import CardPlay
from bideuchre.moves.seats import read_names
from bideuchre.play.trick import trick_rules
from bideuchre.problems import Code, Problem, TooMuchWork, read_count
from bideuchre.solver import cores
from bideuchre.solver.core.layout import NO_TRUMP, RANKS
from bideuchre.solver.core.search import Search
from bideuchre.solver.position import Position, seats_in_play, whole_hands
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant

_CHECKPOINT_INTERVAL = 2000


class Session:
    """One position, to ask questions about and to play on from.

    All its questions share one transposition table, so later ones reuse the work of earlier ones.
    """

    def __init__(self, position: Position, max_work: int | None = None) -> None:
        max_work = None if max_work is None else read_count(max_work, "max_work", 1)
        variant, trump, hands = position.variant, position.trump, whole_hands(position)
        self._max_work, self._number_of = max_work, _card_numbers(variant, trump)
        seats, self._makers = seats_in_play(position), team_of(variant, position.maker)
        sides = [int(team_of(variant, seat) == self._makers) for seat in seats]
        suit = list(Suit).index(trump.suit) if trump.suit else NO_TRUMP
        self.board = cores.IN_USE.board(
            [[self._number_of[card] for card in hand] for hand in hands], sides, suit
        )
        held = dict(zip(seats, map(packed.pack, hands), strict=True))
        rules = trick_rules(variant, trump, position.sitting_out, read_names(variant, None))
        # The engine's own state is kept in step with the board, to say which cards are legal.
        self.play = CardPlay.begin(
            rules, [held.get(s, packed.EMPTY) for s in range(variant.players)], position.leader
        )
        for card in position.trick:
            self.advance(card)

    @cached_property
    def _search(self) -> Search:
        return cores.IN_USE.search(self.board, partial(_checkpoint, self._max_work))

    @property
    def work(self) -> int:
        return self._search.work

    @property
    def is_makers_turn(self) -> bool:
        return team_of(self.play.rules.variant, self.play.to_act or 0) == self._makers

    def advance(self, card: Card) -> None:
        self.play = self.play.after(card)
        self.board.play(self._number_of[card])

    def tricks(self, after: Card | None = None, *, guess: int | None = None) -> int:
        """The makers' tricks with perfect play, from here or after the given card."""
        least = taken = self.board.taken
        most = taken + self.board.tricks_left
        if guess is None:
            # Playing out the likeliest cards costs little, and usually lands near the answer.
            # To prove that the answer is n, the search must succeed for n tricks and fail for
            # n + 1. Rough play more often takes too few tricks than too many, so start at n + 1.
            guess = self.rough_tricks(after, horizon=0, guess=least) + 1
        need = guess
        # This steps from the guess one trick at a time, as MTD(f) does, because a question next to
        # the last one reuses more of the table than a binary search would.
        while least < most:
            need = min(max(need, least + 1), most)
            if self._can_take(need - taken, after):
                least = need
            else:
                most = need - 1
        return least

    def takes_every_trick(self) -> bool:
        """Whether the makers can take all the tricks that are left. It is quicker than `tricks`."""
        return self._can_take(self.board.tricks_left, None)

    def rough_tricks(self, after: Card | None, horizon: int, guess: int | None) -> int:
        """An estimate of `tricks`, for a position that is too large to solve.

        Each seat plays its likeliest card until `horizon` tricks are left, and only the rest is
        solved.
        """
        board, start = self.board, self.board.ply
        if after:
            board.play(self._number_of[after])
        while board.tricks_left > horizon:
            board.play(self._search.likeliest_card())
        tricks = self.tricks(guess=guess)
        while board.ply > start:
            board.take_back()
        return tricks

    def is_optimal(self, card: Card, tricks: int) -> bool:
        """Whether the card is a best play, given that perfect play gives the makers `tricks`."""
        need = tricks - self.board.taken
        if self.is_makers_turn:
            return self._can_take(need, card)
        return not self._can_take(need + 1, card)

    def perfect_line(self, tricks: int) -> tuple[Card, ...]:
        """Play on perfectly to the end, where the makers have `tricks`, and return the cards.

        Among equally good cards, a seat leads its highest and follows with its lowest.
        """
        line, strength = [], self.play.rules.trump.strength
        while cards := sorted(self.play.legal(), key=strength, reverse=not self.play.cards):
            line.append(
                next((card for card in cards[:-1] if self.is_optimal(card, tricks)), cards[-1])
            )
            self.advance(line[-1])
        return tuple(line)

    def _can_take(self, need: int, after: Card | None) -> bool:
        if after is None:
            return self._search.can_take(need)
        return self._search.can_take_after(self._number_of[after], need)


@lru_cache(maxsize=256)
def _card_numbers(variant: Variant, trump: Trump) -> Mapping[Card, int]:
    """The core's number for each card. It comes from the engine's own order of the cards."""
    by_suit = groupby(sort_cards(variant.cards, trump), trump.suit_of)
    return {
        card: RANKS * list(Suit).index(suit) + place
        for suit, run in by_suit
        for place, card in enumerate(run)
    }


def _checkpoint(max_work: int | None, work: int) -> int:
    """Stop a search that is past its limit. Otherwise return the work at which to check again."""
    if max_work is None:
        return work + _CHECKPOINT_INTERVAL
    if work > max_work:
        work_done = counted(max_work, "position")
        message = f"There is no answer after {work_done}. Raise max_work to go on."
        raise TooMuchWork(Problem(Code.TOO_LARGE, message, field="max_work", expected=max_work))
    return min(work + _CHECKPOINT_INTERVAL, max_work)
