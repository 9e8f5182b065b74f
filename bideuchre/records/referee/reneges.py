"""Proving reneges in written tricks.

A card that does not follow suit is a renege if its player held the suit led at the time. That is
proved if the player plays that suit later, or if a written hand shows that it was never played.

A card that a house rule forbids is treated as a renege too. Such a rule may look at any card of the
hand, so it is judged only where the whole hand is known.
"""

from collections import Counter
from typing import NamedTuple

from attrs import evolve

from bideuchre.basics.words import listed
from bideuchre.cards import packed
from bideuchre.cards.card import Card
from bideuchre.cards.packed import CardSet
from bideuchre.cards.trump import Trump
from bideuchre.moves.actions import Play
from bideuchre.moves.refusals import with_opening
from bideuchre.play.trick import Trick
from bideuchre.play.trick_rules import TrickRules, follows_suit, odd_trump
from bideuchre.problems import Code, Problem
from bideuchre.records.referee.holdings import Holdings


class WrittenTrick(NamedTuple):
    trick: Trick
    number: int
    line: int
    taker: int | None  # Who the referee counts it for.
    named_taker: int | None  # Who the record gives it to, if it says.
    unwritten_before: int  # The most tricks that the record may have left out before this one.
    card_lines: tuple[int, ...]

    def line_of(self, seat: int) -> int:
        """Where the seat's card is written."""
        seats = [player for player, _ in self.trick.plays]
        return self.card_lines[seats.index(seat)] if self.card_lines else self.line


class Reneges(NamedTuple):
    proved: list[Problem]
    unproved: list[tuple[int, int]]  # The trick number and seat of each card that may be a renege.
    house_rules_unjudged: bool  # Some card could not be judged by the house rules.


def reneges_in(
    rules: TrickRules, written: list[WrittenTrick], holdings: Holdings, held: list[Counter[Card]]
) -> Reneges:
    """`held` has the cards that each seat is known to have held at the first lead."""
    by_seat: list[list[tuple[WrittenTrick, Card]]] = [[] for _ in held]
    for each in written:
        for seat, card in each.trick.plays:
            by_seat[seat].append((each, card))
    found, unproved, is_unjudged = [], [], False
    for seat, plays in enumerate(by_seat):
        unplayed = held[seat] - Counter(card for _, card in plays)
        for place, (each, card) in enumerate(plays):
            problem, later = None, plays[place + 1 :]
            suit_led = rules.following[each.trick.cards[0]]
            if not packed.holds(suit_led, card):
                # The earlier tricks to which this seat played a card that is not written.
                unwritten = each.unwritten_before + written.index(each) - place
                kept = holdings.surely_kept(seat, unplayed, rules.trump, unwritten)
                sure = packed.among((card, *kept, *(c for _, c in later)))
                has_unwritten_plays = each.number + len(later) < rules.variant.hand_size
                may_hold_it = not holdings.is_known(seat) or packed.among(+unplayed) & suit_led
                if not packed.holds(allowed := follows_suit(sure, suit_led), card):
                    problem = _renege(rules.names[seat], seat, each, card, allowed, later)
                elif has_unwritten_plays and may_hold_it:
                    unproved.append((each.number, seat))
            if rules.narrows_cards and not problem:
                hand = _whole_hand(seat, plays[place:], unplayed, holdings)
                is_unjudged |= hand is None
                problem = _forbidden_card(rules, seat, each, hand) if hand else None
            if problem:
                found.append(((each.number, rules.turns[each.trick.leader].index(seat)), problem))
    found.sort(key=lambda entry: entry[0])
    return Reneges([problem for _, problem in found], sorted(unproved), is_unjudged)


def _whole_hand(
    seat: int, plays: list[tuple[WrittenTrick, Card]], unplayed: Counter[Card], holdings: Holdings
) -> list[Card] | None:
    """The seat's hand before the first of these plays, if every card of it is known."""
    each, hand = plays[0][0], [card for _, card in plays]
    size = each.trick.variant.hand_size - each.number + 1
    if len(hand) < size and not holdings.may_have_lost_cards(seat):
        hand += unplayed.elements()
    return hand if len(hand) == size else None


def _forbidden_card(
    rules: TrickRules, seat: int, each: WrittenTrick, hand: list[Card]
) -> Problem | None:
    turn = rules.turns[each.trick.leader].index(seat)
    card, before, held = each.trick.cards[turn], each.trick.cards[:turn], packed.pack(hand)
    if not (objection := rules.house_objection(seat, before, held, card)):
        return None
    opening = f"{{seat:name}} could not play {{found}} in trick {each.number}"
    allowed = packed.distinct_cards(rules.playable(seat, before, held))
    problem = with_opening(objection, opening).to_problem(
        rules.names, seat=seat, action=Play(card), cards=allowed, found=card
    )
    return evolve(problem, line=each.line_of(seat), trick=each.number)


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
        line=each.line_of(seat),
        trick=each.number,
    )


def explain_odd_trump(trump: Trump, *cards: Card) -> str:
    """A sentence to append if one of the cards is the left bower or the joker, or else ""."""
    odd = odd_trump(trump, *cards)
    what = "The joker is the best" if odd is Card.JOKER else f"{odd} is the left bower: it is a"
    return f" {what} {trump[:-1]} while {trump} are trump." if odd else ""
