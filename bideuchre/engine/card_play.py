"""`CardPlay`: a deal from the first lead on. It is the one place where a card is played."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import define, evolve, field

from bideuchre.basics.values import construct_unchecked
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import CardSet, Hand
from bideuchre.moves.actions import Play
from bideuchre.play.trick import Trick, trick_of
from bideuchre.play.trick_rules import TrickRules, follows_suit, why_not_card
from bideuchre.problems import Problem


@define(init=False, repr=False, unsafe_hash=True, weakref_slot=False)
class CardPlay:
    """The state of the play. It is immutable, and trusts its caller to pass only legal cards."""

    rules: TrickRules
    hands: list[Hand] = field(hash=False)
    taken: tuple[tuple[int, tuple[Card, ...], int], ...]  # Each trick's leader, cards and winner.
    leader: int
    cards: tuple[Card, ...]  # The trick in progress.
    to_act: int | None
    playable: CardSet

    @classmethod
    def begin(cls, rules: TrickRules, hands: list[Hand], leader: int) -> CardPlay:
        playable = rules.playable(leader, (), hands[leader])
        return construct_unchecked(cls, rules, hands, (), leader, (), leader, playable)

    def legal(self) -> tuple[Card, ...]:
        """The different cards that may be played, in the order of a new deck."""
        return packed.distinct_cards(self.playable)

    def after(self, card: Card) -> CardPlay:
        """The play after one of the legal cards. The winner of a trick leads to the next."""
        rules, seat, cards = self.rules, self.to_act, self.cards + (card,)
        assert seat is not None
        play = CardPlay()
        play.rules = rules
        play.hands = hands = self.hands.copy()
        hands[seat] -= packed.ONE_COPY[card]
        if len(cards) < rules.trick_size:
            play.taken, play.leader, play.cards = self.taken, self.leader, cards
            play.to_act = seat = rules.turns[self.leader][len(cards)]
            play.playable = follows_suit(hands[seat], rules.following[cards[0]])
        else:
            winner = rules.winner(self.leader, cards)
            play.taken = self.taken + ((self.leader, cards, winner),)
            play.leader, play.cards, play.playable = winner, (), hands[winner]
            play.to_act = None if hands[winner] == packed.EMPTY else winner
        # The lines above are `rules.playable` written out for speed, as it is with no house rules.
        if rules.narrows_cards and play.to_act is not None:
            play.playable = rules.playable(play.to_act, play.cards, hands[play.to_act])
        return play

    def objection(self, card: Card) -> Problem:
        """Why the card is not among the legal ones."""
        assert self.to_act is not None
        problem = why_not_card(self.rules, self.cards, self.to_act, card, self.hands[self.to_act])
        return evolve(problem, trick=len(self.taken) + 1)

    @property
    def count(self) -> int:
        """How many cards have been played."""
        return len(self.taken) * self.rules.trick_size + len(self.cards)

    @property
    def history(self) -> Iterator[tuple[int, Play]]:
        for leader, cards, _ in (*self.taken, (self.leader, self.cards, None)):
            yield from zip(self.rules.turns[leader], map(Play, cards), strict=False)

    @property
    def trick(self) -> Trick:
        return trick_of(self.rules, self.leader, self.cards)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return tuple([trick_of(self.rules, leader, cards) for leader, cards, _ in self.taken])
