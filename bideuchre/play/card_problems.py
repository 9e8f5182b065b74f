"""Why a card cannot be played, discarded or given."""

from collections.abc import Sequence

from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import Hand
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import CardAction, Play
from bideuchre.moves.refusals import objection_to, refusal
from bideuchre.play.trick_rules import TrickRules
from bideuchre.problems import Problem
from bideuchre.variant.facts import copies_of
from bideuchre.variant.variant import Variant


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
