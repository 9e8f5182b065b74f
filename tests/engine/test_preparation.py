"""`Preparation`, and the contract that it makes final."""

import pytest
from attrs import evolve

from bideuchre import (
    Auction,
    Contract,
    Deck,
    Game,
    HouseRule,
    IllegalAction,
    InvalidDeal,
    Preparation,
    Scorer,
    ScoreSheet,
    View,
    presets,
)
from tests.table import after, codes, refusal


class HighCountsTwice(HouseRule):
    def points(self, points, variant, outcome, /):
        return [2 * n for n in points] if outcome.contract.trump == "high" else points


class OneMorePoint(HouseRule):
    def points(self, points, variant, outcome, /):
        return [n + 1 for n in points]


KITTY = presets.KITTY.derive(house_rules=[HighCountsTwice()])
CALLS = ("6 hearts", "pass", "pass", "pass")


def won(variant):
    return after(Auction(variant, dealer=3), *CALLS).contract


def prepared(variant, contract):
    return Preparation(variant, contract, *Deck(variant).shuffled(seed=1).deal(dealer=3))


def finished(preparation):
    while not preparation.is_over:
        preparation = preparation.apply(preparation.legal_actions()[0])
    return preparation


def test_the_trump_that_is_played_is_the_one_that_is_scored():
    contract = finished(prepared(KITTY, won(KITTY)).apply("trump high")).contract
    assert contract == Contract.parse(KITTY, "6 high", maker=0)
    assert Scorer(KITTY).score(contract, (7, 4)).points == (14, 8)


@pytest.mark.parametrize("contract", [won(KITTY), evolve(won(KITTY), trump="high")])
@pytest.mark.parametrize("score", [Scorer(KITTY).score, ScoreSheet(KITTY).add])
def test_a_contract_whose_points_are_open_is_not_scored(score, contract):
    error = refusal(score, contract, (7, 4))
    assert (type(error), "Preparation" in str(error)) == (InvalidDeal, True)


def test_an_open_contract_is_scored_if_every_trump_gives_the_same():
    variant = presets.KITTY.derive(house_rules=[OneMorePoint()])
    assert not won(variant).is_final
    assert Scorer(variant).score(won(variant), (7, 4)).points == (8, 5)


def test_a_contract_is_final_unless_its_trump_or_its_points_could_change():
    assert (won("ontario").is_final, won(KITTY).is_final) == (True, False)
    assert won(KITTY) != Contract.parse(KITTY, "6 hearts", maker=0)


def test_a_stored_contract_without_the_key_is_final():
    stored = won(KITTY).to_dict()
    assert Contract.from_dict(KITTY, stored) == won(KITTY)
    del stored["is_final"]
    assert Contract.from_dict(KITTY, stored).is_final


def test_a_stored_view_without_the_key_opens_and_can_be_explained():
    view = after(Game(KITTY, seed=1, dealer=3), "deal", *CALLS).view(0)
    stored = view.to_dict()
    del stored["contract"]["is_final"]
    assert View.from_dict(stored) == view
    assert "Made, it scores 6" in view.explain().terms


def test_it_is_over_at_once_where_no_step_is_needed():
    preparation = prepared("ontario", won("ontario"))
    assert (preparation.is_over, preparation.to_act, preparation.legal_actions()) == (
        True,
        None,
        (),
    )
    assert type(refusal(preparation.apply, "discard AS")) is IllegalAction


def test_it_refuses_what_a_deal_refuses():
    preparation = prepared("kitty", won("kitty"))
    assert preparation.check("discard AS").code == "wrong_phase"
    preparation = preparation.apply("trump hearts")
    missing = next(card for card in Deck("kitty") if card not in preparation.hands[0])
    assert preparation.check(f"discard {missing}").code == "card_not_held"


def test_it_needs_the_cards_as_they_were_dealt():
    hands, _ = Deck("kitty").deal(dealer=3)
    assert "wrong_card_count" in codes(refusal(Preparation, "kitty", won("kitty"), hands))


def test_it_needs_the_trump_that_the_bid_named():
    contract = Contract.parse("ontario", "5", maker=0)
    assert codes(refusal(prepared, "ontario", contract)) == ["trump_not_allowed"]
