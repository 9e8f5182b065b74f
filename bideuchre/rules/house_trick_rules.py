"""The rules of a trick where house rules change the play."""

from collections.abc import Callable
from typing import Any, TypeAlias

from bideuchre.basics.messages import Message
from bideuchre.basics.words import listed
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Cards
from bideuchre.cards.packed import CardSet, Hand
from bideuchre.rules.hooks import answers, ask, first_to_forbid, forbidden_by, one_of, some_of
from bideuchre.rules.trick_rules import TrickRules
from bideuchre.variant.facts import rules_with
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import with_first_rules_of

# Builds a `Trick` from the arguments of `TrickRules`, its leader and its cards.
MakeTrick: TypeAlias = Callable[[tuple[Any, ...], int, tuple[Card, ...]], object]

_READ_CARDS = some_of(Card.parse, "cards")


class HouseTrickRules(TrickRules):
    """The ordinary rules, followed by the hooks `legal_cards` and `trick_winner`."""

    def __init__(self, key: tuple[Any, ...], make_trick: MakeTrick) -> None:
        super().__init__(*key)
        self._make_trick = make_trick
        self.narrows_cards = bool(rules_with(self.variant, "legal_cards"))

    def playable(self, seat: int, played: tuple[Card, ...], hand: Hand) -> CardSet:
        if found := self._legal_cards_answers(seat, played, hand):
            return packed.among(found[-1][1])
        return super().playable(seat, played, hand)

    def house_objection(
        self, seat: int, played: tuple[Card, ...], hand: Hand, card: Card
    ) -> Message | None:
        if not packed.holds(super().playable(seat, played, hand), card):
            return None
        rule = first_to_forbid(card, self._legal_cards_answers(seat, played, hand))
        return forbidden_by(rule, "legal_cards") if rule else None

    def winner(self, leader: int, cards: tuple[Card, ...]) -> int:
        winner, seats = super().winner(leader, cards), self.turns[leader][: len(cards)]
        if not rules_with(self.variant, "trick_winner"):
            return winner

        def read(given: object, _: int) -> int:
            return one_of(
                seats, given, f"a seat that has played to the trick: {listed(seats, 'or')}"
            )

        trick = self._trick_for("trick_winner", leader, cards)
        return ask(self.variant, "trick_winner", winner, (trick,), read)

    def _legal_cards_answers(
        self, seat: int, played: tuple[Card, ...], hand: Hand
    ) -> list[tuple[HouseRule, tuple[Card, ...]]]:
        if not self.narrows_cards or hand == packed.EMPTY:
            return []
        cards = Cards(packed.distinct_cards(super().playable(seat, played, hand)))
        leader = self.turns[seat][-len(played)]
        trick = self._trick_for("legal_cards", leader, played)
        return answers(
            self.variant, "legal_cards", cards, (trick, Cards(packed.unpack(hand))), _READ_CARDS
        )

    def _trick_for(self, hook: str, leader: int, cards: tuple[Card, ...]) -> object:
        """The trick to give to a hook. It ignores that hook, so the hook can ask it questions."""
        key = (with_first_rules_of(self.variant, hook, 0), *self._key[1:])
        return self._make_trick(key, leader, cards)

    def __reduce__(self) -> tuple[Any, ...]:
        return HouseTrickRules, (self._key, self._make_trick)
