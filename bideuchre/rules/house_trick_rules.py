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

# Builds a `Trick` from its rules, its leader and its cards.
MakeTrick: TypeAlias = Callable[[TrickRules, int, tuple[Card, ...]], object]

_READ_CARDS = some_of(Card.parse, "cards")


class HouseTrickRules(TrickRules):
    """The ordinary rules, followed by the hooks `legal_cards` and `trick_winner`.

    The trick that is given to a hook has rules in which that hook is `muted`, so that a hook can
    ask the trick questions without calling itself.
    """

    def __init__(
        self, key: tuple[Any, ...], make_trick: MakeTrick, muted: frozenset[str] = frozenset()
    ) -> None:
        super().__init__(*key)
        self._make_trick, self._muted = make_trick, muted
        self.narrows_cards, self.is_for_a_hook = self._asks("legal_cards"), bool(muted)
        self._changes_winner = self._asks("trick_winner")
        self._without = {
            hook: HouseTrickRules(key, make_trick, muted | {hook})
            for hook in ("legal_cards", "trick_winner")
            if self._asks(hook)
        }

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
        if not self._changes_winner:
            return winner

        def read(given: object, _: int) -> int:
            return one_of(
                seats, given, f"a seat that has played to the trick: {listed(seats, 'or')}"
            )

        trick = self._make_trick(self._without["trick_winner"], leader, cards)
        return ask(self.variant, "trick_winner", winner, (trick,), read)

    def _legal_cards_answers(
        self, seat: int, played: tuple[Card, ...], hand: Hand
    ) -> list[tuple[HouseRule, tuple[Card, ...]]]:
        if not self.narrows_cards or hand == packed.EMPTY:
            return []
        cards = Cards(packed.distinct_cards(super().playable(seat, played, hand)))
        leader = self.turns[seat][-len(played)]
        trick = self._make_trick(self._without["legal_cards"], leader, played)
        return answers(
            self.variant, "legal_cards", cards, (trick, Cards(packed.unpack(hand))), _READ_CARDS
        )

    def _asks(self, hook: str) -> bool:
        return hook not in self._muted and bool(rules_with(self.variant, hook))

    def __reduce__(self) -> tuple[Any, ...]:
        return HouseTrickRules, (self._key, self._make_trick, self._muted)
