"""The rules of a trick: who leads, what may be played and why not, and what wins."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

from attrs import evolve

from bideuchre.basics.messages import Message
from bideuchre.basics.words import listed
from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import trump_is_named_later, trump_problem
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Cards, Suit
from bideuchre.cards.packed import CardSet, Hand
from bideuchre.cards.trump import Trump, places_under
from bideuchre.moves.actions import CardAction, Play
from bideuchre.moves.hooks import answers, ask, first_to_forbid, forbidden_by, one_of, some_of
from bideuchre.moves.refusals import objection_to, refusal
from bideuchre.moves.seats import clockwise_from, left_of, turns_of_trick
from bideuchre.problems import Code, InvalidDeal, Problem
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import copies_of, kitty_asks_for_trump, rules_with
from bideuchre.variant.house_rule import HouseRule
from bideuchre.variant.variant import Variant, with_first_rules_of


def follows_suit(hand: CardSet, suit_led: CardSet) -> CardSet:
    """Follow the suit led if you can; otherwise play anything."""
    return hand & suit_led or hand


def power(trump: Trump, led: Suit, card: Card) -> tuple[bool, bool, int]:
    """The best trump wins, or else the best card of the suit led."""
    suit = trump.suit_of(card)
    return suit is trump.suit, suit is led, trump.strength(card)


@cache
def _by_card_led(trump: Trump) -> tuple[dict[Card, CardSet], dict[Card, dict[Card, int]]]:
    """For each card that may be led: the cards that follow suit, and every card's place."""
    following, places = {}, {}
    for led in Suit:
        suit = [card for card in places_under(trump) if trump.suit_of(card) is led]
        worst_first = sorted(places_under(trump), key=partial(power, trump, led))
        place_of = {card: place for place, card in enumerate(worst_first)}
        for card in suit:
            following[card], places[card] = packed.among(suit), place_of
    return following, places


class TrickRules:
    """What all the tricks of a deal share. Get one from `trick.trick_rules`.

    This class has the ordinary rules. `HouseTrickRules` adds the house rules.
    """

    narrows_cards = False  # Whether `playable` can allow less than following suit does.

    def __init__(
        self, variant: Variant, trump: Trump, sitting_out: tuple[int, ...], names: tuple[str, ...]
    ) -> None:
        self._key = (variant, trump, sitting_out, names)
        self.variant, self.trump, self.sitting_out, self.names = self._key
        self.needs_a_view = "play" in variant.house_rules.by_phase
        self.turns = turns_of_trick(variant, sitting_out)
        self.trick_size = variant.players - len(sitting_out)
        self.following, self._places = _by_card_led(trump)

    def playable(self, seat: int, played: tuple[Card, ...], hand: Hand) -> CardSet:
        """The cards of the hand that the seat may add to those played."""
        return follows_suit(hand, self.following[played[0]]) if played else hand

    def house_objection(
        self, seat: int, played: tuple[Card, ...], hand: Hand, card: Card
    ) -> Message | None:
        """Why a house rule forbids a card that following suit would allow."""
        return None

    def winner(self, leader: int, cards: tuple[Card, ...]) -> int:
        """The seat whose card is best so far. Of equal cards the first played wins."""
        best = cards[0]
        place = self._places[best]
        for card in cards:
            if place[card] > place[best]:
                best = card
        return self.turns[leader][cards.index(best)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TrickRules) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return TrickRules, self._key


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


def why_not_card(
    rules: TrickRules, played: tuple[Card, ...], seat: int, card: Card, hand: Hand
) -> Problem:
    """Why the seat may not add this card, which is not playable, to those played."""
    if not packed.holds(hand, card):
        return card_not_held(rules.names, seat, Play(card))
    options = packed.distinct_cards(rules.playable(seat, played, hand))
    if objection := rules.house_objection(seat, played, hand, card):
        return objection.to_problem(
            rules.names, seat=seat, action=Play(card), cards=options, found=card
        )
    suit = rules.trump.suit_of(played[0])
    objection = objection_to("must_follow_suit")
    if odd := odd_trump(rules.trump, played[0], card, *options):
        objection = objection_to("joker_is_trump", trump=rules.trump)
        if not odd.is_joker:
            objection = objection_to("left_bower_is_trump", trump=rules.trump, bower=odd)
    return objection.to_problem(
        rules.names, seat=seat, action=Play(card), cards=options, expected=suit, found=card
    )


def odd_trump(trump: Trump, *cards: Card) -> Card | None:
    """The first of the cards that is the left bower or the joker, which players often overlook."""
    return next((c for c in cards if c.is_joker or trump.suit_of(c) is not c.suit), None)


def card_not_held(names: Sequence[str], seat: int, action: CardAction) -> Problem:
    card = action.card
    return refusal("card_not_held", names, seat=seat, action=action, cards=(card,), found=card)


def card_not_in_deck(
    variant: Variant, names: Sequence[str], seat: int, action: CardAction
) -> Problem:
    ranks = tuple(map(str, variant.ranks))
    return refusal(
        "card_not_in_deck", names, seat=seat, action=action, cards=(action.card,), ranks=ranks
    )


def card_too_often(
    variant: Variant, names: Sequence[str], seat: int, action: CardAction, count: int
) -> Problem:
    parts = {"cards": (action.card,), "expected": copies_of(variant, action.card), "found": count}
    return refusal("card_played_too_often", names, seat=seat, action=action, **parts)


def with_its_trump(
    variant: Variant, contract: Contract, trump: Trump | None, names: tuple[str, ...]
) -> Contract:
    """The contract as it is played, given any trump that the maker named after the auction.

    Raises InvalidDeal if a trump is needed and missing, or is one that the maker could not name.
    """
    is_settled = contract.trump and (
        contract.is_final or not trump_is_named_later(variant, contract)
    )
    if is_settled and trump in (None, contract.trump):
        return contract
    if is_settled and not kitty_asks_for_trump(variant):
        message = f"The contract is {contract}, so the trump cannot be {trump}."
    elif trump is None:
        when = "kitty" if kitty_asks_for_trump(variant) else "auction"
        message = (
            f"The maker names trump after the {when}. Use the contract of a finished Preparation, "
            "or pass that trump as trump=."
        )
    elif problem := trump_problem(variant, contract, trump, names):
        raise InvalidDeal(problem)
    else:
        return evolve(contract, trump=trump, is_final=True)
    raise InvalidDeal(Problem(Code.TRUMP_NOT_ALLOWED, message, field="trump", found=trump))


def first_leader(variant: Variant, contract: Contract, dealer: int) -> int:
    """Who leads to the first trick. The contract must have its trump."""
    if variant.first_lead is FirstLead.MAKER:
        leader = contract.maker
    else:
        right = dealer if variant.first_lead is FirstLead.DEALER_LEFT else contract.maker
        leader = _first_in_play(variant, contract, left_of(variant, right))
    if not variant.house_rules:
        return leader

    def read(given: object, _: int) -> int:
        seats = range(variant.players)
        return _first_in_play(variant, contract, one_of(seats, given, f"a seat, 0 to {seats[-1]}"))

    return ask(variant, "first_leader", leader, (variant, contract), read)


def _first_in_play(variant: Variant, contract: Contract, seat: int) -> int:
    """This seat, or if it sits out the first on its left that does not."""
    absent = contract.sitting_out(variant)
    return next(other for other in clockwise_from(variant, seat) if other not in absent)
