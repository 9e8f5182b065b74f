"""From a view to the deals that it could have come from."""

import itertools
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import product
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple

from bideuchre.cards.card import Card, Suit
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.deal import Deal
from bideuchre.engine.inference import voids
from bideuchre.engine.view import View
from bideuchre.problems import (
    Code,
    IllegalAction,
    InvalidDeal,
    Problem,
    TooMuchWork,
    unreadable,
)
from bideuchre.rules.actions import Phase, Play
from bideuchre.rules.rulings import Adjustment, from_public
from bideuchre.rules.scoring import Scorer, read_scorer
from bideuchre.rules.trick import plays_in
from bideuchre.solver.sharing import Sharing
from bideuchre.solver.trail import Trail
from bideuchre.variant.facts import deck_of

_MOST_TRIES, _MOST_CASES = 300, 2**10


def sample_deals(
    view: View, *, seed: int | str | None = None, scorer: type[Scorer] | None = None
) -> Iterator[Deal]:
    """An endless run of deals that the view could have come from, each at the same moment.

    Each is as likely as a fair shuffle makes it, with hidden discards and gifts chosen at random.
    The bids are taken to say nothing of the hands. The run depends only on the view and the seed.

    Raises:
        IllegalAction: Nothing has been dealt yet, or the table ended the deal early.
        TooMuchWork: The seat passed over ten cards, and their receiver may have passed them on.

    Examples:
        >>> from bideuchre import Game
        >>> view = Game("ontario", seed=1).apply("deal").view(0)
        >>> next(sample_deals(view, seed=1)).view(0).hand == view.hand
        True
    """
    if not isinstance(view, View):
        raise unreadable(f"Deals are sampled from a View, not from {type(view).__name__}.", "view")
    is_ended_by_ruling = view.rulings and not isinstance(from_public(view.rulings[0]), Adjustment)
    is_cut_short = is_ended_by_ruling and view.phase in (Phase.DEAL, Phase.OVER)
    if not (view.calls or view.phase is Phase.AUCTION) or (
        is_cut_short and len(view.tricks) < view.variant.hand_size
    ):
        raise IllegalAction(Problem(Code.WRONG_PHASE, "This view shows no deal to sample."))
    sampler, rng, scorer = (
        _Sampler(view),
        Random(read_seed(seed).encode(errors="replace")),
        read_scorer(scorer),
    )
    return (sampler.deal(rng, scorer) for _ in itertools.count())


class _Case(NamedTuple):
    """One answer to which of the cards that the seat passed were moved on."""

    gone: Counter[Card]
    shown: dict[int, Counter[Card]]  # By hidden seat: its plays, less any that it was passed.
    holding: Counter[Card]  # What the receiver still holds of those that it was passed.
    sharing: Sharing
    weight: Fraction


class _Sampler:
    def __init__(self, view: View) -> None:
        self._view, self._trail, self._voids = view, Trail(view), voids(view)
        self._trump = (view.contract and view.contract.trump) or view.variant.trumps[0]
        self._plays = plays_in(*view.tricks, view.trick)
        hidden = (seat for seat in range(view.variant.players) if seat != view.seat)
        self._seats = sorted(hidden, key=lambda seat: sum(self._may_hold(seat)))
        trail = self._trail
        passed = (
            trail.passed & (trail.returned or trail.passed) if trail.moved_on else Counter[Card]()
        )
        if prod(count + 1 for count in passed.values()) > _MOST_CASES:
            message = f"An exchange of {trail.passed.total()} cards is too large to sample."
            raise TooMuchWork(Problem(Code.TOO_LARGE, message, field="view"))
        choices = product(*(range(count + 1) for count in passed.values()))
        cases = (self._case(+Counter(dict(zip(passed, counts, strict=True)))) for counts in choices)
        self._cases = [case for case in cases if case and case.weight]
        if not self._cases:
            raise InvalidDeal(Problem(Code.WRONG_CARD_COUNT, "No deal could give this view."))
        total = sum(case.weight for case in self._cases)
        self._weights = [float(case.weight / total) for case in self._cases]

    def deal(self, rng: Random, scorer: type[Scorer]) -> Deal:
        view, (case, (*shares, pile)) = self._view, self._hidden_cards(rng)
        hands = [list(self._played(seat).elements()) for seat in range(view.variant.players)]
        for seat, cards in (
            *zip(self._seats, shares, strict=True),
            (view.seat, view.hand),
            (self._trail.receiver, case.holding.elements()),
        ):
            if seat is not None:
                hands[seat] += cards
        kitty, moves = self._trail.undo(hands, pile, case.gone, rng)
        deal = Deal(
            view.variant,
            tuple(map(tuple, hands)),
            tuple(kitty),
            dealer=view.dealer,
            names=view.names,
            scorer=scorer,
        )
        actions = (
            *(call for _, call in view.calls),
            *moves,
            *(Play(card) for _, card in self._plays),
        )
        return reduce(Deal.apply, actions, deal)

    def _hidden_cards(self, rng: Random) -> tuple[_Case, list[list[Card]]]:
        """Sharing overrates a hand that has the twin of a card it played, so some are redrawn."""
        tries, chances = [], []
        for _ in range(_MOST_TRIES):
            (case,) = rng.choices(self._cases, self._weights)
            tries.append((case, shares := case.sharing.draw(rng)))
            overrated = prod(
                comb(count + shares[place].count(card), count)
                for place, seat in enumerate(self._seats)
                for card, count in case.shown[seat].items()
            )
            if rng.randrange(overrated) == 0:
                return tries[-1]
            chances.append(1 / overrated)
        return rng.choices(tries, chances)[0]  # With many copies, close to fair must do.

    def _played(self, seat: int | None) -> Counter[Card]:
        return Counter(card for who, card in self._plays if who == seat)

    def _may_hold(self, seat: int) -> tuple[bool, ...]:
        return tuple((seat, suit) not in self._voids for suit in Suit)

    def _case(self, gone: Counter[Card]) -> _Case | None:
        view, trail, suit_of = self._view, self._trail, self._trump.suit_of
        kept, others_moved = trail.passed - gone, trail.moved_on - gone.total()
        holding = kept - self._played(trail.receiver)
        if others_moved < 0 or any((trail.receiver, suit_of(c)) in self._voids for c in holding):
            return None
        shown = {
            s: self._played(s) - (kept if s == trail.receiver else Counter()) for s in self._seats
        }
        sizes = {
            s: view.card_counts[s] - holding.total() * (s == trail.receiver) for s in self._seats
        }
        known = Counter((*view.hand, *trail.own_face_down)) + self._played(view.seat)
        known += sum(shown.values(), kept if trail.returned else trail.passed)
        deck = Counter(deck_of(view.variant))
        if known - deck or min(sizes.values()) < 0:
            return None
        pool = deck - known
        by_suit = [[card for card in pool.elements() if suit_of(card) is suit] for suit in Suit]
        sharing = Sharing(by_suit, [(sizes[seat], self._may_hold(seat)) for seat in self._seats])
        # The choices of cards to move on, times the orders in which hidden cards could be dealt.
        weight = Fraction(
            sharing.ways * factorial(max(pool.total() - sum(sizes.values()), 0)), _twins(pool)
        )
        if trail.moved_on:
            weight *= comb(trail.hand_then - trail.passed.total(), others_moved)
            weight *= prod(comb(trail.passed[card], count) for card, count in gone.items())
        for cards, more in (
            *((shown[s], sizes[s]) for s in self._seats),
            (trail.returned - gone, 0),
        ):
            weight *= Fraction(factorial(cards.total() + more), _twins(cards))
        return _Case(gone, shown, holding, sharing, weight)


def _twins(cards: Counter[Card]) -> int:
    return prod(map(factorial, cards.values()))
