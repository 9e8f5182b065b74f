"""Checking a ruling, and the tricks of a deal that is claimed, conceded or settled."""

import operator
from collections.abc import Sequence
from typing import assert_never

from attrs import evolve

from bideuchre.basics.messages import Message
from bideuchre.basics.values import as_sequence
from bideuchre.basics.words import quote
from bideuchre.bidding.terms import teams_in_play
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.trump import Trump, places_under
from bideuchre.moves.refusals import objection_to, refusal
from bideuchre.moves.seats import seat_problem
from bideuchre.moves.stored import StoredDict
from bideuchre.problems import Code, IllegalAction, Problem, unreadable
from bideuchre.rulings import kinds
from bideuchre.scoring.scorer import has_tricks_while_out, one_for_each_team
from bideuchre.variant.facts import team_of
from bideuchre.variant.variant import Variant


def checked_ruling(variant: Variant, ruling: kinds.AnyRuling) -> kinds.AnyRuling:
    """The ruling with the seat or the numbers that a caller gave, checked and made plain integers.

    Raises IllegalAction.
    """
    match ruling:
        case (
            kinds.Claim(seat)
            | kinds.Concession(seat)
            | kinds.CaughtRenege(seat)
            | kinds.Resignation(seat)
        ):
            if problem := seat_problem(variant, seat):
                raise IllegalAction(problem)
            return evolve(ruling, seat=int(seat))
        case kinds.Settlement(given):
            agreed = as_sequence(given) or given  # An iterator can be read only once.
            if objection := settling_objection(variant, agreed, (), ()):
                raise IllegalAction(objection.to_problem())
            return evolve(ruling, tricks_won=one_for_each_team(variant, agreed) or ())
        case kinds.Adjustment(given):
            if (points := one_for_each_team(variant, given)) is None:
                parts = {"teams": variant.teams, "given": quote(given)}
                raise IllegalAction(refusal("points_not_by_team", (), **parts))
            return evolve(ruling, points=points)
        case kinds.Misdeal():
            return ruling
        case _:
            assert_never(ruling)


def read_ruling(variant: Variant, stored: StoredDict) -> kinds.AnyRuling:
    """The ruling that `Ruling.to_dict` wrote. Raises BidEuchreError."""
    if (kind := stored.typed("type", str)) not in kinds.KINDS_OF_RULING:
        raise unreadable(f"There is no ruling called {quote(kind)}.", "rulings")
    ruling = checked_ruling(variant, kinds.ruling_of(kind, stored, stored.typed("ply", int)))
    stored.check_results(Code.UNREADABLE, **ruling.to_dict())
    return ruling


def tricks_after(
    variant: Variant, ruling: kinds.PlayRuling, taken: tuple[int, ...], sitting_out: Sequence[int]
) -> tuple[int, ...]:
    """The final tricks of each team, given those that were `taken` before the ruling."""
    match ruling:
        case kinds.Claim(seat):
            return with_the_rest_to(variant, team_of(variant, seat), taken)
        case kinds.Concession(seat):
            (other,) = set(teams_in_play(variant, sitting_out)) - {team_of(variant, seat)}
            return with_the_rest_to(variant, other, taken)
        case kinds.Settlement(agreed):
            return agreed
        case kinds.CaughtRenege():
            return taken
        case _:
            assert_never(ruling)


def play_ruling_problem(
    variant: Variant,
    ruling: kinds.PlayRuling,
    taken: Sequence[int],
    sitting_out: Sequence[int],
    names: Sequence[str],
) -> Problem | None:
    """Why the play cannot end in this way. Whether a claim is sound is judged elsewhere."""
    match ruling:
        case kinds.Claim(seat) | kinds.CaughtRenege(seat):
            return refusal("sits_out", names, seat=seat) if seat in sitting_out else None
        case kinds.Concession(seat):
            objection = conceding_objection(variant, seat, sitting_out)
            return objection.to_problem(names, seat=seat) if objection else None
        case kinds.Settlement(agreed):
            objection = settling_objection(variant, agreed, taken, sitting_out)
            return objection.to_problem() if objection else None
        case _:
            assert_never(ruling)


def with_the_rest_to(variant: Variant, team: int, taken: Sequence[int]) -> tuple[int, ...]:
    """The tricks of each team, if this one takes all that are left."""
    tricks = list(taken)
    tricks[team] += variant.hand_size - sum(taken)
    return tuple(tricks)


def conceding_objection(variant: Variant, seat: int, absent: Sequence[int]) -> Message | None:
    if (teams := len(teams_in_play(variant, absent))) > 2:
        return objection_to("concede_needs_two_teams", teams=teams)
    return objection_to("sits_out") if seat in absent else None


def settling_objection(
    variant: Variant, agreed: object, taken: Sequence[int], absent: Sequence[int]
) -> Message | None:
    tricks = one_for_each_team(variant, agreed)
    if tricks is None or sum(tricks) != variant.hand_size:
        return objection_to(
            "tricks_do_not_add_up",
            expected=variant.hand_size,
            teams=variant.teams,
            given=quote(agreed),
        )
    if any(map(operator.lt, tricks, taken)):
        return objection_to("tricks_go_down", expected=tuple(taken), found=tricks)
    if has_tricks_while_out(variant, tricks, absent):
        return objection_to("tricks_while_out", found=tricks)
    return None


def takes_the_rest(trump: Trump, hand: Sequence[Card], against: Sequence[Card]) -> bool:
    """Whether a hand on lead takes every remaining trick against a seat that holds `against`.

    The hand is played in the simplest way: trumps from the top, and then each other suit from the
    top.
    """
    return all(_runs(trump, suit, hand, against) for suit in Suit)


def _runs(trump: Trump, suit: Suit, hand: Sequence[Card], against: Sequence[Card]) -> bool:
    """Whether the hand's cards of one suit all win when they are led from the top."""
    places = places_under(trump)
    ours, theirs = (
        sorted([places[c][1] for c in cards if places[c][0] is suit], reverse=True)
        for cards in (hand, against)
    )
    if suit is trump.suit and len(ours) < min(len(theirs), len(hand)):
        return False  # The other seat would have a trump left over, and could ruff with it.
    # The other seat can keep its best card back for as long as it has lower ones to follow with,
    # so each of our first few cards must be as high. Of two equal cards, the one led wins.
    return all(strength >= theirs[0] for strength in ours[: len(theirs)])
