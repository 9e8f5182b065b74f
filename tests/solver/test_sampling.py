"""The sampler against the view that it was given, and against counting every deal."""

from collections import Counter
from itertools import islice, permutations

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from bideuchre import Deal, Game, Variant, presets, sort_cards
from bideuchre.solver import sample_deals
from bideuchre.testing import strategies
from tests.table import after, codes, played_on, refusal, shuffled_deal, won_with


@settings(max_examples=max(200, settings().max_examples))
@given(strategies.deals(strategies.variants(jokers=True)), st.integers(0, 8))
def test_every_sample_gives_the_same_view(deal, seat):
    seat = seat if seat < deal.variant.players else deal.contract and deal.contract.maker
    view = deal.view(seat)
    assert [sample.view(seat) for sample in islice(sample_deals(view, seed=1), 3)] == [view] * 3


def exchange(order, alone):
    bid = {"name": "Best", "points": 9, "exchange": 1, "alone": alone}
    return Variant(ranks="J", hand_size=2, special_bids=[bid], exchange_order=order)


@pytest.mark.parametrize("order", ["blind", "receive_first", "give_first", "with_kitty"])
def test_the_cards_that_a_seat_passed_or_received_are_respected(order):
    for alone in (True, False)[: 1 + (order != "with_kitty")]:
        bid = {"name": "Best", "points": 9, "exchange": 3, "alone": alone}
        variant = presets.KITTY.derive(
            ranks="J Q K", hand_size=5, special_bids=[bid], exchange_order=order
        )
        for limit in range(0, 30, 2):
            deal = played_on(won_with(shuffled_deal(variant, limit), "best H"), limit, limit)
            for view in map(deal.view, (0, 1, 2)):
                assert {s.view(view.seat) for s in islice(sample_deals(view, seed=1), 4)} == {view}


def by_counting(deal, seat):
    """The chance of each lie of the hands, over every shuffle and every hidden choice of a card."""
    variant, view, size = deal.variant, deal.view(seat), deal.variant.hand_size
    rest = Counter(variant.cards * variant.copies) - Counter(deal.dealt[seat])
    shuffles = Counter()
    for order in set(permutations(rest.elements())):
        hands = [
            sort_cards(order[at : at + size]) for at in range(0, size * (variant.players - 1), size)
        ]
        shuffles[(*hands[:seat], deal.dealt[seat], *hands[seat:])] += 1
    chances = Counter()
    for hands, weight in shuffles.items():
        states = [(Deal(variant, hands, dealer=deal.dealer), weight)]
        for actor, action in deal.history:
            is_hidden = actor != seat and action.type in ("discard", "give")
            states = [
                (state.apply(choice), chance)
                for state, chance in states
                for choice in (map(type(action), state.hands[actor]) if is_hidden else [action])
                if state.is_legal(choice, seat=actor)
            ]
        for state, chance in states:
            chances[lie(state)] += chance * (state.view(seat) == view)
    return {key: chance / chances.total() for key, chance in chances.items() if chance}


def lie(deal):
    return tuple(map(sort_cards, deal.hands))


HANDS = ("JH JS", "JD JC", "JH JC", "JS JD")
TWO = Variant(players=2, ranks="J", hand_size=3, special_bids=[])


@pytest.mark.parametrize(
    ("variant", "hands", "actions", "seat"),
    [
        (TWO, ("JH JS JD", "JS JC JD"), "3 high, play JS, play JS", 0),
        (TWO, ("JH JS JD", "JS JC JD"), "3 high, play JH, play JC", 0),
        (exchange("blind", True), HANDS, "2 high, play JH, play JD", 3),
        (exchange("receive_first", True), HANDS, "best high, give JH, discard JS, play JH", 2),
        (exchange("receive_first", False), HANDS, "best high, give JH, discard JH", 2),
        (exchange("give_first", False), HANDS, "best high, discard JH, give JH", 0),
        (exchange("blind", False), HANDS, "best high, discard JS, give JC, play JH", 1),
    ],
    ids=range(7),
)
def test_each_deal_is_as_likely_as_a_fair_shuffle_makes_it(variant, hands, actions, seat):
    deal = Deal(variant, hands, dealer=variant.players - 1)
    for action in actions.split(", "):
        deal = won_with(deal, action) if deal.phase == "auction" else deal.apply(action)
    right, size = by_counting(deal, seat), 1500
    found = Counter(map(lie, islice(sample_deals(deal.view(seat), seed=1), size)))
    assert found.keys() <= right.keys()
    chi_squared = sum((found[key] - size * p) ** 2 / (size * p) for key, p in right.items())
    assert chi_squared < len(right) + 4 * (2 * len(right)) ** 0.5


def test_the_run_depends_only_on_the_view_and_the_seed():
    view = after(Game("kitty", seed=1), "deal", "5H").view(0)
    first, again, other = (list(islice(sample_deals(view, seed=seed), 2)) for seed in (1, "1", 2))
    assert (first == again, first == other) == (True, False)
    assert evolve(first[0].view(0), ply=view.ply) == view


def test_a_view_with_no_deal_to_sample_is_refused():
    game = Game("ontario", seed=1)
    for state in (game, after(game, "deal", "5H").misdeal()):
        assert codes(refusal(sample_deals, state.view(0))) == ["wrong_phase"]


def test_a_rule_that_few_deals_obey_does_not_stop_the_sampler():
    # Each player who failed to trump has shown a void that the ordinary rules do not show.
    variant = presets.STANDARD.derive(house_rules=["must_trump"])
    clubs, diamonds, hearts, spades = (
        " ".join(f"{rank}{suit} {rank}{suit}" for rank in ("9", "10", "J", "Q", "K", "A"))
        for suit in "CDHS"
    )
    deal = Deal(variant, [hearts, diamonds, clubs, spades], dealer=3)
    deal = after(deal, "1 spades", "pass", "pass", "pass")
    deal = after(deal, "play AH", "play 9D", "play JC", "play 9S")
    view = deal.view(0)
    for sample in islice(sample_deals(view, seed=1), 5):
        assert sample.view(0) == view
        assert all(view.contract.trump.suit_of(card) != "spades" for card in sample.hands[1])
