"""Determinization: sampling the hidden cards so that they fit what the other players have done.

The sampler of the solver treats all legal deals alike. Real players bid on good hands, give their
best cards and discard their worst. So each sample is adjusted in two ways. A Metropolis walk swaps
hidden cards, and favours the swaps that make each bid likelier. Then each hidden discard and gift
is exchanged for the card that a sensible player would have chosen.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from math import exp, log, sqrt
from random import Random
from statistics import fmean

from attrs import evolve

from bideuchre.bidding.contract import Contract
from bideuchre.bidding.sequencer import CardChoice, PickUp, Step
from bideuchre.bots.forecast import SAFE_SWEEP, bids_heard, odds_of, setting_of, typical_hands
from bideuchre.bots.hand_strength import HandStrength, ordinary_setting
from bideuchre.bots.heuristic import card_preferences
from bideuchre.cards.card import Card
from bideuchre.cards.shuffle import shuffle
from bideuchre.cards.trump import Trump
from bideuchre.engine.deal import Deal
from bideuchre.engine.inference import moment_of, voids
from bideuchre.engine.view import View
from bideuchre.moves.actions import CardAction, Discard, Give
from bideuchre.solver.sampling import deal_for, sample_deals
from bideuchre.variant.facts import deck_of
from bideuchre.variant.variant import Variant

# The swaps to try for each bid: in the first sample, and in each later one. A later sample starts
# from the bidders' hands of the one before, so it needs only enough swaps to differ from that.
_FIRST_SWAPS, _LATER_SWAPS = 300, 20
# How far a hand may fall short of its bid, as a standard deviation. It is in log odds for a special
# bid. Otherwise it is in tricks, and is multiplied by the square root of the hand size.
_ODDS_SHORTFALL, _SHORTFALL = 0.3, 0.1
_IN_RESERVE = 0.15  # How many tricks a bidder has beyond a number bid, on that same scale.


def likely_deals(view: View, seed: str) -> Iterator[Deal]:
    """Deals that the view could have come from, weighted by how well the hands fit the moves."""
    rng, bids = Random(seed.encode(errors="replace")), bids_heard(view)
    now = moment_of(view)
    earlier: dict[int, list[Card]] = {}
    for deal in sample_deals(view, seed=seed):
        if not bids and not (now and now.done):
            yield deal
            continue
        table = _Table(view, deal, now.done if now else ())
        for seat, hand in earlier.items():
            table.restore(seat, hand)
        promises = [_Promise(view, bid, table.dealt(bid.maker)) for bid in bids]
        _walk(table, promises, rng, _LATER_SWAPS if earlier else _FIRST_SWAPS)
        earlier = {bid.maker: table.dealt(bid.maker) for bid in bids}
        yield table.replayed()


class _Table:
    """A sampled deal with each card in a numbered slot: the hands, the kitty, and then the rest.

    A discard or a gift moves a slot, whichever card is in it. So two cards may swap slots if that
    leaves every played card with its player, and gives no seat a suit in which it has shown a void.

    Attributes:
        hidden: The slots that the viewer has neither been dealt, picked up nor been given.
    """

    def __init__(self, view: View, deal: Deal, steps: tuple[Step, ...]) -> None:
        variant, size = view.variant, view.variant.hand_size
        self._view, self._history, self._voids = view, deal.history, voids(view)
        self._trump = (view.contract and view.contract.trump) or variant.trumps[0]
        self._cards = cards = [*chain(*deal.dealt), *deal.kitty]
        face_down = tuple(range(variant.players * size, len(cards)))
        cards += (Counter(deck_of(variant)) - Counter(cards)).elements()
        held = [[*self.slots_of(seat)] for seat in range(variant.players)]
        seen = set(self.slots_of(view.seat or 0))
        actions = ((s, a.card) for s, a in self._history if isinstance(a, CardAction))
        # For each discard and gift: the slot that moved, and the slots that stayed.
        self._choices: list[tuple[int, list[int]]] = []

        def take(seat: int, card: Card) -> int:
            slot: int = next(slot for slot in held[seat] if cards[slot] is card)
            held[seat].remove(slot)
            return slot

        for step in steps:
            if isinstance(step, CardChoice):
                self._choices.append((slot := take(*next(actions)), held[step.seat].copy()))
                moved, face_down = step.move((slot,), face_down)
            elif isinstance(step, PickUp):
                moved, face_down = step.move((), face_down)
            else:
                continue
            for seat in (seat for seat, direction in step.directions() if direction > 0):
                held[seat] += moved
                seen.update(moved if seat == view.seat else ())
        self.hidden = [slot for slot in range(len(cards)) if slot not in seen]
        self._holder = {slot: seat for seat, slots in enumerate(held) for slot in slots}
        self._played = {take(*play) for play in actions}

    def slots_of(self, seat: int) -> range:
        size = self._view.variant.hand_size
        return range(seat * size, (seat + 1) * size)

    def dealt(self, seat: int) -> list[Card]:
        return [self._cards[slot] for slot in self.slots_of(seat)]

    def may_swap(self, one: int, other: int) -> bool:
        suit_of, holder = self._trump.suit_of, self._holder.get
        if one in self._played or other in self._played:
            return holder(one) == holder(other)
        return not self._voids or not (
            (holder(one), suit_of(self._cards[other])) in self._voids
            or (holder(other), suit_of(self._cards[one])) in self._voids
        )

    def swap(self, one: int, other: int) -> None:
        self._cards[one], self._cards[other] = self._cards[other], self._cards[one]
        if (one in self._played) != (other in self._played):
            self._played ^= {one, other}

    def restore(self, seat: int, hand: list[Card]) -> None:
        """Deal the seat as much of this hand as the hidden cards allow."""
        own, wanted = self.slots_of(seat), Counter(hand) - Counter(self.dealt(seat))
        unwanted = Counter(self.dealt(seat)) - Counter(hand)
        mine, cards = [slot for slot in self.hidden if slot in own], self._cards
        for slot in (slot for slot in self.hidden if slot not in own and wanted[cards[slot]]):
            places = (p for p in mine if unwanted[cards[p]] and self.may_swap(p, slot))
            if (place := next(places, None)) is not None:
                wanted[cards[slot]] -= 1
                unwanted[cards[place]] -= 1
                self.swap(place, slot)

    def replayed(self) -> Deal:
        """The deal so far, with each hidden discard and gift chosen as `HeuristicBot` would."""
        variant, choices = self._view.variant, iter(self._choices)
        kitty = self._cards[variant.players * variant.hand_size :][: variant.kitty_size]
        deal = deal_for(self._view, [*map(self.dealt, range(variant.players))], kitty)
        for _, action in self._history:
            if isinstance(action, Discard | Give):
                deal = deal.apply(type(action)(self._card_to_move(deal, *next(choices))))
            else:
                deal = deal.apply(action)
        return deal

    def _card_to_move(self, deal: Deal, slot: int, others: list[int]) -> Card:
        # The slots are all in one hand just now, so a swap leaves `deal` as it is.
        if slot in self.hidden:
            wishes = card_preferences(deal.view(deal.to_act))
            wish = {a.card: value for a, value in wishes.items() if isinstance(a, CardAction)}
            rivals = [each for each in others if each in self.hidden and self.may_swap(slot, each)]
            self.swap(slot, max([slot, *rivals], key=lambda each: wish[self._cards[each]]))
        return self._cards[slot]


class _Promise:
    """What a bid says of the hand that made it, judged as the bots judge their own bids.

    Attributes:
        fit: The log-likelihood of the bid: 0 if the hand is good enough, and Gaussian below that.
    """

    def __init__(self, view: View, bid: Contract, hand: list[Card]) -> None:
        self.seat, self._bid = bid.maker, bid
        variant = self._variant = view.variant

        def tricks(trump: Trump) -> float:
            values = card_values(variant, trump)
            return typical_hands(variant).average[trump] + sum(map(values.__getitem__, hand))

        named = view.contract.trump if view.contract and view.contract.maker == bid.maker else None
        self._trump = trump = bid.trump or named or max(variant.trumps, key=tricks)
        self._values = card_values(variant, trump)
        self._setting = setting_of(
            variant, evolve(bid, trump=trump), view.dealer, variant.kitty_size
        )
        self._average = typical_hands(variant).average[trump]
        self.fit = self.fit_of(hand)

    def fit_of(self, hand: list[Card]) -> float:
        bid, size = self._bid, self._variant.hand_size
        if bid.special or bid.tricks == size:
            odds = odds_of(HandStrength(self._variant, tuple(hand), self._trump), self._setting)
            chance = min(max(sum(odds[bid.tricks :]), 1e-9), SAFE_SWEEP)
            short = log(SAFE_SWEEP / (1 - SAFE_SWEEP) * (1 - chance) / chance) / _ODDS_SHORTFALL
        else:  # Most bids are these, so a quick sum of card values stands in for the judgement.
            tricks = self._average + sum(map(self._values.__getitem__, hand))
            short = max((bid.tricks - tricks) / sqrt(size) + _IN_RESERVE, 0) / _SHORTFALL
        return -(short**2) / 2


def _walk(table: _Table, promises: list[_Promise], rng: Random, swaps: int) -> None:
    """Try so many swaps for each bid, each of a card that its bidder was dealt with any other."""
    promise_at = {slot: each for each in promises for slot in table.slots_of(each.seat)}
    bidders = [slot for slot in table.hidden if slot in promise_at]
    steps = swaps * len(promises) if bidders else 0
    for one, other in zip(
        rng.choices(bidders, k=steps), rng.choices(table.hidden, k=steps), strict=True
    ):
        if promise_at[one] is promise_at.get(other) or not table.may_swap(one, other):
            continue
        table.swap(one, other)
        changed = [promise_at[slot] for slot in (one, other) if slot in promise_at]
        fits = [each.fit_of(table.dealt(each.seat)) for each in changed]
        gain = sum(fits) - sum([each.fit for each in changed])
        if gain >= 0 or rng.random() < exp(gain):
            for each, fit in zip(changed, fits, strict=True):
                each.fit = fit
        else:
            table.swap(one, other)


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
