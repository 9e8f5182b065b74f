"""Proving reneges in written tricks.

A card that does not follow suit is a renege if its player held the suit led at the time. That is
proved if the player plays that suit later, or if a written hand shows that it was never played.
"""

from collections import Counter
from typing import NamedTuple

from bideuchre.basics.words import listed
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import CardSet
from bideuchre.cards.trump import Trump
from bideuchre.problems import Code, Problem
from bideuchre.records.referee.holdings import Holdings
from bideuchre.rules.card_problems import odd_trump
from bideuchre.rules.trick import Trick
from bideuchre.rules.trick_rules import TrickRules, playable


class WrittenTrick(NamedTuple):
    trick: Trick
    number: int
    line: int
    taker: int | None  # Who the referee counts it for.
    named_taker: int | None  # Who the record gives it to, if it says.
    unwritten_before: int  # The most tricks that the record may have left out before this one.


def reneges_in(
    rules: TrickRules, written: list[WrittenTrick], holdings: Holdings, held: list[Counter[Card]]
) -> tuple[list[Problem], list[tuple[int, int]]]:
    """The proved reneges, and the trick number and seat of each card that may have been one.

    `held` has the cards that each seat is known to have held at the first lead.
    """
    by_seat: list[list[tuple[WrittenTrick, Card]]] = [[] for _ in held]
    for each in written:
        for seat, card in each.trick.plays:
            by_seat[seat].append((each, card))
    found, unproved = [], []
    for seat, plays in enumerate(by_seat):
        unplayed = held[seat] - Counter(card for _, card in plays)
        for place, (each, card) in enumerate(plays):
            suit_led = rules.following[each.trick.cards[0]]
            if packed.holds(suit_led, card):
                continue
            later = plays[place + 1 :]
            # The earlier tricks to which this seat played a card that is not written.
            unwritten = each.unwritten_before + written.index(each) - place
            kept = holdings.surely_kept(seat, unplayed, rules.trump, unwritten)
            allowed = playable(packed.among((card, *kept, *(c for _, c in later))), suit_led)
            if not packed.holds(allowed, card):
                order = (each.number, [s for s, _ in each.trick.plays].index(seat))
                found.append((order, _renege(rules.names[seat], seat, each, card, allowed, later)))
                continue
            has_unwritten_plays = each.number + len(later) < rules.variant.hand_size
            may_hold_the_suit = not holdings.is_known(seat) or packed.among(+unplayed) & suit_led
            if has_unwritten_plays and may_hold_the_suit:
                unproved.append((each.number, seat))
    return [problem for _, problem in sorted(found, key=lambda entry: entry[0])], sorted(unproved)


def _renege(
    name: str,
    seat: int,
    each: WrittenTrick,
    card: Card,
    allowed: CardSet,
    later: list[tuple[WrittenTrick, Card]],
) -> Problem:
    trick, cards = each.trick, packed.distinct_cards(allowed)
    held = listed(cards, "or")
    for then, proof in later:
        if proof in cards:
            cards, held = (proof,), f"{proof}, and played it in trick {then.number}"
            break
    aside = explain_odd_trump(trick.trump, trick.cards[0], card, *cards)
    return Problem(
        Code.MUST_FOLLOW_SUIT,
        f"{name} reneged in trick {each.number}: {trick.suit_led} were led and {name} played "
        f"{card}, but still held {held}.{aside}",
        seat=seat,
        cards=cards,
        expected=trick.suit_led,
        found=card,
        line=each.line,
        trick=each.number,
    )


def explain_odd_trump(trump: Trump, *cards: Card) -> str:
    """A sentence to append if one of the cards is the left bower or the joker, or else ""."""
    odd = odd_trump(trump, *cards)
    what = "The joker is the best" if odd is Card.JOKER else f"{odd} is the left bower: it is a"
    return f" {what} {trump[:-1]} while {trump} are trump." if odd else ""
