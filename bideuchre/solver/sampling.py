"""The sampler: random deals that fit all that one seat has seen. This is called determinization.

Each sample is drawn in three steps, so that it is as likely as a fair shuffle makes it:

1. If the viewer handed cards to a seat that then discarded or gave some, choose which of those
   cards were moved on. Each possibility is a `_Case`, and is weighted by how many shuffles lead to
   it.
2. Deal the hidden cards among the other seats, respecting the voids that they have shown. Rejection
   sampling then corrects a bias that comes from twin cards.
3. Undo the discards and gifts to get the hands as dealt, and replay every action through `Deal`.

A house rule may forbid a card that was played, given the hand that was drawn for its player. Such a
sample is rejected, and another is drawn.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product
from math import comb, factorial, prod
from random import Random
from typing import NamedTuple, assert_never

from bideuchre.bidding import sequencer
from bideuchre.cards import packed
from bideuchre.cards.card import Card, Suit
from bideuchre.cards.shuffle import read_seed
from bideuchre.engine.deal import Deal
from bideuchre.engine.inference import KnownMoves, voids
from bideuchre.engine.table_rules import deal_options, totals_before
from bideuchre.engine.view import View
from bideuchre.moves.actions import Action, Discard, Give, NameTrump, Phase, Play
from bideuchre.play.trick import plays_in, trick_rules
from bideuchre.problems import Code, IllegalAction, InvalidDeal, Problem, TooMuchWork, unreadable
from bideuchre.rulings.kinds import Adjustment
from bideuchre.solver.constrained_deal import ConstrainedDeal
from bideuchre.variant.facts import deck_of

_MOST_TRIES = 300  # Rejections before the sampler settles for a draw that is nearly fair.
_MOST_CASES = 2**10
# How many samples in a row a house rule may reject before the sampler guesses at the voids that the
# rule implies, and then before it gives up.
_REJECTIONS_BEFORE_GUESSING, _MOST_REJECTIONS = 30, 1000


def sample_deals(view: View, *, seed: int | str | None = None) -> Iterator[Deal]:
    """An endless run of deals that the view could have come from, each at the same moment.

    Each is as likely as a fair shuffle makes it, with hidden discards and gifts chosen at random.
    The bids are taken to say nothing of the hands. The run depends only on the view and the seed.

    Args:
        view: What one seat or a spectator sees.
        seed: Decides the samples.

    Raises:
        IllegalAction: Nothing has been dealt yet, or the table ended the deal early.
        TooMuchWork: The viewer handed more than ten cards to a seat that may have parted with them.
            Or, while you iterate, a house rule rejected a thousand samples in a row.

    Examples:
        >>> from bideuchre import Game
        >>> view = Game("ontario", seed=1).apply("deal").view(0)
        >>> next(sample_deals(view, seed=1)).view(0).hand == view.hand
        True
    """
    if not isinstance(view, View):
        raise unreadable(f"Deals are sampled from a View, not from {type(view).__name__}.", "view")
    is_ended_by_ruling = view.rulings and not isinstance(view.rulings[0], Adjustment)
    is_cut_short = is_ended_by_ruling and view.phase in (Phase.DEAL, Phase.OVER)
    if not (view.calls or view.phase is Phase.AUCTION) or (
        is_cut_short and len(view.tricks) < view.variant.hand_size
    ):
        raise IllegalAction(Problem(Code.WRONG_PHASE, "This view shows no deal to sample."))
    rng = Random(read_seed(seed).encode(errors="replace"))
    return _legal_samples(view, _Sampler(view, voids(view)), rng)


def deal_for(view: View, hands: list[list[Card]], kitty: list[Card]) -> Deal:
    """The start of the view's deal, if these cards had been dealt."""
    totals = deal_options(view.variant, totals_before(view))
    cards = tuple(map(tuple, hands)), tuple(kitty)
    return Deal(view.variant, *cards, dealer=view.dealer, names=view.names, **totals)


def _legal_samples(view: View, sampler: "_Sampler", rng: Random) -> Iterator[Deal]:
    rejections = 0
    while rejections < _MOST_REJECTIONS:
        try:
            deal = sampler.deal(rng)
        except IllegalAction as error:
            if error.problems[0].code is not Code.HOUSE_RULE:
                raise
            rejections += 1
            if rejections == _REJECTIONS_BEFORE_GUESSING:
                with suppress(InvalidDeal):  # No deal has those voids, so the guess was wrong.
                    sampler = _Sampler(view, voids(view) | set(_voids_by_house_rules(view)))
        else:
            rejections = 0
            yield deal
    message = f"None of {_MOST_REJECTIONS} deals that fit this view obeys its house rules."
    raise TooMuchWork(Problem(Code.TOO_LARGE, message, field="view"))


def _voids_by_house_rules(view: View) -> Iterator[tuple[int, Suit]]:
    """Each seat with a suit, if holding any one card of it would have made some play illegal.

    For a rule such as "you must trump", these voids are certain. For others they are only a guess.
    """
    for trick in filter(None, (*view.tricks, view.trick)):
        rules = trick_rules(view.variant, trick.trump, trick.sitting_out, trick.names)
        for (turn, (seat, card)), suit in product(enumerate(trick.plays), Suit):
            hands = (
                packed.pack((card, other))
                for other in view.variant.cards
                if trick.trump.suit_of(other) is suit
            )
            allowed = [rules.playable(seat, trick.cards[:turn], hand) for hand in hands]
            if allowed and not any(packed.holds(cards, card) for cards in allowed):
                yield seat, suit


class _Case(NamedTuple):
    """One possibility for which of the cards that the viewer handed over were then moved on.

    Attributes:
        gone: Those that were moved on.
        shown: For each hidden seat, the cards that it has played, less any that it was handed.
        holding: Those that the receiver still holds.
        hidden_deal: The ways to deal the remaining hidden cards.
        weight: How likely this case is, relative to the others.
    """

    gone: Counter[Card]
    shown: dict[int, Counter[Card]]
    holding: Counter[Card]
    hidden_deal: ConstrainedDeal
    weight: Fraction


class _Sampler:
    def __init__(self, view: View, known_voids: set[tuple[int, Suit | None]]) -> None:
        self._view, self._exchange, self._voids = view, KnownMoves(view), known_voids
        self._trump = (view.contract and view.contract.trump) or view.variant.trumps[0]
        self._plays = plays_in(*view.tricks, view.trick)
        hidden = (seat for seat in range(view.variant.players) if seat != view.seat)
        self._seats = sorted(hidden, key=lambda seat: sum(self._may_hold(seat)))
        exchange = self._exchange
        passed = Counter[Card]()
        if exchange.moved_on:
            passed = exchange.passed & (exchange.returned or exchange.passed)
        if prod(count + 1 for count in passed.values()) > _MOST_CASES:
            message = f"An exchange of {exchange.passed.total()} cards is too large to sample."
            raise TooMuchWork(Problem(Code.TOO_LARGE, message, field="view"))
        choices = product(*(range(count + 1) for count in passed.values()))
        cases = (self._case(+Counter(dict(zip(passed, counts, strict=True)))) for counts in choices)
        self._cases = [case for case in cases if case and case.weight]
        if not self._cases:
            raise InvalidDeal(Problem(Code.WRONG_CARD_COUNT, "No deal could give this view."))
        total = sum(case.weight for case in self._cases)
        self._weights = [float(case.weight / total) for case in self._cases]

    def deal(self, rng: Random) -> Deal:
        view, (case, (*shares, pile)) = self._view, self._hidden_cards(rng)
        hands = [list(self._played(seat).elements()) for seat in range(view.variant.players)]
        for seat, cards in (
            *zip(self._seats, shares, strict=True),
            (view.seat, view.hand),
            (self._exchange.receiver, case.holding.elements()),
        ):
            if seat is not None:
                hands[seat] += cards
        kitty, moves = undo_moves(view, self._exchange, hands, pile, case.gone, rng)
        deal = deal_for(view, hands, kitty)
        calls = (call for _, call in view.calls)
        actions = (*calls, *moves, *(Play(card) for _, card in self._plays))
        return reduce(Deal.apply, actions, deal)

    def _hidden_cards(self, rng: Random) -> tuple[_Case, list[list[Card]]]:
        """A case, and the cards of each hidden seat followed by the pile of those in no hand.

        Dealing only the unplayed cards overcounts a hand that holds the twin of a card it has
        played, because either copy could have been the one played. So such a draw is accepted with
        a probability of one over that overcount.
        """
        tries, chances = [], []
        for _ in range(_MOST_TRIES):
            (case,) = rng.choices(self._cases, self._weights)
            tries.append((case, shares := case.hidden_deal.draw(rng)))
            overcount = prod(
                comb(count + shares[place].count(card), count)
                for place, seat in enumerate(self._seats)
                for card, count in case.shown[seat].items()
            )
            if rng.randrange(overcount) == 0:
                return tries[-1]
            chances.append(1 / overcount)
        # With three or four copies nearly every draw may be rejected. Choosing among them by their
        # chances is importance resampling, which is nearly fair.
        return rng.choices(tries, chances)[0]

    def _played(self, seat: int | None) -> Counter[Card]:
        return Counter(card for who, card in self._plays if who == seat)

    def _may_hold(self, seat: int) -> tuple[bool, ...]:
        return tuple((seat, suit) not in self._voids for suit in Suit)

    def _case(self, gone: Counter[Card]) -> _Case | None:
        """The case in which just these cards were moved on. None if the view rules it out."""
        view, exchange, suit_of = self._view, self._exchange, self._trump.suit_of
        kept, others_moved = exchange.passed - gone, len(exchange.moved_on) - gone.total()
        holding = kept - self._played(exchange.receiver)
        if others_moved < 0 or any((exchange.receiver, suit_of(c)) in self._voids for c in holding):
            return None
        shown = {
            s: self._played(s) - (kept if s == exchange.receiver else Counter())
            for s in self._seats
        }
        sizes = {
            s: view.card_counts[s] - holding.total() * (s == exchange.receiver) for s in self._seats
        }
        known = Counter((*view.hand, *exchange.own_face_down)) + self._played(view.seat)
        known += sum(shown.values(), kept if exchange.returned else exchange.passed)
        deck = Counter(deck_of(view.variant))
        if known - deck or min(sizes.values()) < 0:
            return None
        pool = deck - known
        by_suit = [[card for card in pool.elements() if suit_of(card) is suit] for suit in Suit]
        hidden_deal = ConstrainedDeal(
            by_suit, [(sizes[seat], self._may_hold(seat)) for seat in self._seats]
        )
        # The weight is the number of orders in which the hidden cards could have been dealt, times
        # the number of ways in which the receiver could have chosen the cards that it moved on.
        weight = Fraction(
            hidden_deal.ways * factorial(max(pool.total() - sum(sizes.values()), 0)),
            _twin_orders(pool),
        )
        if exchange.moved_on:
            own_cards = size_before_moving_on(view, exchange) - exchange.passed.total()
            weight *= comb(own_cards, others_moved)
            weight *= prod(comb(exchange.passed[card], count) for card, count in gone.items())
        for cards, more in (
            *((shown[s], sizes[s]) for s in self._seats),
            (exchange.returned - gone, 0),
        ):
            weight *= Fraction(factorial(cards.total() + more), _twin_orders(cards))
        return _Case(gone, shown, holding, hidden_deal, weight)


def _twin_orders(cards: Counter[Card]) -> int:
    """How many orders of these cards look the same, because they only swap twins."""
    return prod(map(factorial, cards.values()))


def size_before_moving_on(view: View, known: KnownMoves) -> int:
    """How many cards the receiver held when it began to part with some."""
    assert known.receiver is not None
    steps = [step for step, _ in known.moves[: known.moved_on[0]]]
    return sequencer.card_counts_after(view.variant, steps)[known.receiver]


def undo_moves(
    view: View,
    known: KnownMoves,
    hands: list[list[Card]],
    spare: list[Card],
    gone: Counter[Card],
    rng: Random,
) -> tuple[list[Card], list[Action]]:
    """Change `hands` in place to the hands as dealt, and return the kitty and the actions.

    `spare` has the hidden cards that are in no hand, in random order. `gone` has those of
    `known.passed` that the receiver moved on.
    """
    face_down, actions = _face_down_now(known, spare, gone, rng), list[Action]()
    answers = [answer for _, answer in view.answers]
    # These came from the viewer, so they cannot be chosen as the cards of a hidden move.
    spoken_for = known.passed.copy()

    def take_back(seat: int, seen: tuple[Card, ...], count: int) -> list[Card]:
        hand = Counter(hands[seat])
        free = hand - spoken_for if seat == known.receiver else hand
        cards = list(seen) or rng.sample(list(free.elements()), count)
        if seat == known.receiver:
            spoken_for.subtract(seen)
        hands[seat] = list((hand - Counter(cards)).elements())
        return cards

    for step, seen in reversed(known.moves):
        match step:
            case sequencer.ChooseTrump():
                assert view.contract
                assert view.contract.trump
                actions.append(NameTrump(view.contract.trump))
            case sequencer.AnswerOffers():
                actions.append(answers.pop())
            case sequencer.PickUp(seat, count):
                face_down += take_back(seat, seen, count)
            case sequencer.DiscardCard(seat):
                hands[seat].append(face_down.pop())
                actions.append(Discard(hands[seat][-1]))
            case sequencer.GiveCard(seat, to):
                hands[seat] += take_back(to, seen, 1)
                actions.append(Give(hands[seat][-1]))
            case _:
                assert_never(step)
    return face_down, actions[::-1]


def _face_down_now(
    known: KnownMoves, spare: list[Card], gone: Counter[Card], rng: Random
) -> list[Card]:
    if known.own_face_down:
        return list(known.own_face_down)
    laid_away, moved_on = list(() if known.returned else gone.elements()), len(known.moved_on)
    face_down = spare[: len(known.face_down) - len(laid_away)] + laid_away
    if laid_away:
        face_down[-moved_on:] = rng.sample(face_down[-moved_on:], moved_on)
    return face_down
