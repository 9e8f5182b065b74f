"""The tricks of a deal that is claimed, conceded or settled before its last card."""

import operator
from collections.abc import Sequence

from bideuchre.basics.words import quote
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump
from bideuchre.rules.refusals import Objection
from bideuchre.rules.scoring import one_for_each_team
from bideuchre.variant.variant import Variant


def with_the_rest_to(variant: Variant, team: int, taken: Sequence[int]) -> tuple[int, ...]:
    rest = variant.hand_size - sum(taken)
    return tuple(count + rest * (other == team) for other, count in enumerate(taken))


def conceding_objection(variant: Variant, seat: int, absent: Sequence[int]) -> Objection | None:
    if variant.teams > 2:
        return Objection("concede_needs_two_teams", teams=variant.teams)
    return Objection("sits_out") if seat in absent else None


def settling_objection(variant: Variant, agreed: object, taken: Sequence[int]) -> Objection | None:
    tricks = one_for_each_team(variant, agreed)
    if tricks is None or sum(tricks) != variant.hand_size:
        facts = {"teams": variant.teams, "given": quote(agreed)}
        return Objection("tricks_do_not_add_up", expected=variant.hand_size, **facts)
    if any(map(operator.lt, tricks, taken)):
        return Objection("tricks_go_down", expected=tuple(taken), found=tricks)
    return None


def takes_the_rest(trump: Trump, hand: Sequence[Card], against: Sequence[Card]) -> bool:
    """Whether a hand on lead, led from its top trump down, loses nothing to those cards."""
    return all(_runs(trump, suit, hand, against) for suit in Suit)


def _runs(trump: Trump, suit: Suit, hand: Sequence[Card], against: Sequence[Card]) -> bool:
    ours, theirs = (
        sorted((trump.strength(c) for c in cards if trump.suit_of(c) is suit), reverse=True)
        for cards in (hand, against)
    )
    if suit is trump.suit and len(ours) < min(len(theirs), len(hand)):
        return False  # A trump may be left over, to ruff with.
    # Their best card can be kept back for as long as they can follow. Of equals, the lead wins.
    return all(strength >= theirs[0] for strength in ours[: len(theirs)])
