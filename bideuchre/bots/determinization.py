"""Determinization: sampling the hidden cards so that they fit what the other players have done.

The sampler of the solver treats all legal deals alike. Real players bid on good hands, so each
sample is then adjusted by a short Metropolis walk. That swaps cards between the hidden hands, and
favours the swaps that bring a bidder's hand up to the strength that its bid promised.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache, reduce
from math import exp, sqrt
from random import Random
from statistics import fmean

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.terms import exchange_of
from bideuchre.bots.forecast import bids_heard, typical_hands
from bideuchre.bots.hand_strength import HandStrength, ordinary_setting
from bideuchre.cards.card import Card
from bideuchre.cards.shuffle import shuffle
from bideuchre.cards.trump import Trump
from bideuchre.engine.deal import Deal
from bideuchre.engine.inference import voids
from bideuchre.engine.view import View
from bideuchre.moves.actions import Discard, Give, Play
from bideuchre.moves.seats import partners_of
from bideuchre.solver.sampling import deal_for, sample_deals
from bideuchre.variant.facts import deck_of
from bideuchre.variant.variant import Variant

_SWAPS_FOR_A_BID = 30
# A hand is usually worth a little less than its bid. To get that shortfall in tricks, multiply this
# number by the square root of the hand size.
_SHORTFALL = 0.2
_MOST_DEVIATIONS = 2.5  # No bid is believed to promise a hand further above the average than this.


def likely_deals(view: View, seed: str) -> Iterator[Deal]:
    """Deals that the view could have come from, weighted by how well the hands fit their bids."""
    rng, bids = Random(seed.encode(errors="replace")), bids_heard(view)
    for deal in sample_deals(view, seed=seed):
        if bids:
            *hands, kitty = _fitted(view, deal, bids, rng)
            start = deal_for(view, hands, kitty)
            yield reduce(Deal.apply, (action for _, action in deal.history), start)
        else:
            yield deal


def _fitted(view: View, deal: Deal, bids: list[Contract], rng: Random) -> list[list[Card]]:
    """The hands and the kitty as dealt, after the Metropolis walk.

    Only cards that have not been played or passed are swapped, and never into a known void. So
    every action of the deal is still legal afterwards.
    """
    dealt, variant = [[*cards] for cards in (*deal.dealt, deal.kitty)], view.variant
    used = [Counter[Card]() for _ in dealt]
    for seat, action in deal.history:
        if isinstance(action, Discard | Give | Play):
            used[seat][action.card] += 1
    holders = [seat for seat in range(variant.players) if seat != view.seat]
    holders += [] if view.contract else [variant.players]  # The kitty, until it is taken.
    unmoved = {holder: [*(Counter(dealt[holder]) - used[holder]).elements()] for holder in holders}
    places = [(holder, at) for holder in holders for at in range(len(unmoved[holder]))]
    fits = {bid.maker: _BidLikelihood(view, bid, dealt[bid.maker]) for bid in bids}
    trump = (view.contract and view.contract.trump) or variant.trumps[0]
    suit_of, void = trump.suit_of, voids(view)
    bidders = [place for place in places if place[0] in fits]
    steps = _SWAPS_FOR_A_BID * len(fits) if bidders else 0
    for (one, at), (other, there) in zip(
        rng.choices(bidders, k=steps), rng.choices(places, k=steps), strict=True
    ):
        first, second = unmoved[one][at], unmoved[other][there]
        if one == other or (one, suit_of(second)) in void or (other, suit_of(first)) in void:
            continue
        gain = fits[one].gain(first, second)
        gain += fits[other].gain(second, first) if other in fits else 0
        if gain >= 0 or rng.random() < exp(gain):
            unmoved[one][at], unmoved[other][there] = second, first
            for seat, old, new in ((one, first, second), (other, second, first)):
                dealt[seat][dealt[seat].index(old)] = new
                if seat in fits:
                    fits[seat].swap(old, new)
    return dealt


class _BidLikelihood:
    """The log-likelihood of a bid given a hand: 0 if it is good enough, and Gaussian below that."""

    def __init__(self, view: View, bid: Contract, hand: list[Card]) -> None:
        variant, typical = view.variant, typical_hands(view.variant)

        def tricks(trump: Trump) -> float:
            return typical.average[trump] + sum(map(card_values(variant, trump).__getitem__, hand))

        named = view.contract.trump if view.contract and view.contract.maker == bid.maker else None
        trump = bid.trump or named or max(variant.trumps, key=tricks)
        promised = min(
            typical.promised(bid.tricks), typical.best.mean + _MOST_DEVIATIONS * typical.best.stdev
        )
        self._values, self._short = card_values(variant, trump), promised - tricks(trump)
        self._scale = 2 * (_SHORTFALL * sqrt(variant.hand_size)) ** 2

    def gain(self, old: Card, new: Card) -> float:
        """The change in the log-likelihood if the hand had the new card in place of the old."""
        short = self._short + self._values[old] - self._values[new]
        return (max(self._short, 0) ** 2 - max(short, 0) ** 2) / self._scale

    def swap(self, old: Card, new: Card) -> None:
        self._short += self._values[old] - self._values[new]


@lru_cache(maxsize=256)
def card_values(variant: Variant, trump: Trump) -> Mapping[Card, float]:
    """The tricks that each card adds to a hand, beyond those that an average card adds."""
    decks = [shuffle(deck_of(variant), "values", number) for number in range(8)]

    setting = ordinary_setting(variant)

    def added(card: Card, deck: tuple[Card, ...]) -> float:
        others = [*deck]
        others.remove(card)
        hand = tuple(others[: variant.hand_size - 1])
        return HandStrength(variant, (*hand, card), trump).tricks(setting) - HandStrength(
            variant, hand, trump
        ).tricks(setting)

    values = {card: fmean(added(card, deck) for deck in decks) for card in variant.cards}
    average = fmean(map(values.__getitem__, deck_of(variant)))
    return {card: value - average for card, value in values.items()}


def hands_after_sensible_moves(view: View, deal: Deal) -> list[list[Card]]:
    """The hands as they would be now, if the hidden discards and gifts had been chosen well.

    In a sample they are random. That leaves the maker too weak, and so makes defending look too
    easy.
    """
    hands, contract = [[*hand] for hand in deal.hands], deal.contract
    assert contract
    assert contract.trump
    maker, trump, void = contract.maker, contract.trump, voids(view)
    if view.seat == maker or view.given:
        return hands
    value = card_values(view.variant, trump).__getitem__
    gifts = exchange_of(contract)
    spare = [*deal.face_down]
    for seat in sorted(set(deal.sitting_out) & set(partners_of(view.variant, maker))):
        spare += sorted(hands[seat], key=value, reverse=True)[:gifts]
    spare = [card for card in spare if (maker, trump.suit_of(card)) not in void]
    hands[maker] = sorted(hands[maker] + spare, key=value, reverse=True)[: len(hands[maker])]
    return hands
