"""HeuristicBot's big bids: it knows who leads, and its forecasts come true."""

from statistics import fmean

import pytest

from bideuchre import Bid, Deal, HouseRule, presets
from bideuchre.bots import HeuristicBot
from bideuchre.bots.forecast import Forecast
from tests.bots.test_bots import choice, holding
from tests.table import after, shuffled_deal


class DefendersLead(HouseRule):
    """The seat on the maker's left leads to the first trick."""

    def first_leader(self, seat, variant, contract):
        return (contract.maker + 1) % 4


def dealers_call(rules, hand):
    return choice(after(Deal(rules, holding(rules, hand).dealt, dealer=0), "p", "p", "p"))


@pytest.mark.parametrize(
    "change", [{"first_lead": "dealer_left"}, {"house_rules": [DefendersLead()]}], ids=str
)
def test_it_bids_moon_on_two_solid_suits_only_if_it_will_lead(change):
    hand = "AS AS KS KS AH AH KH KH"
    assert dealers_call(presets.ONTARIO, hand) == "bid Moon high"
    assert dealers_call(presets.ONTARIO.derive(**change), hand).split()[1].isdigit()


def test_it_does_not_go_alone_with_two_top_trumps_and_side_losers_missing():
    assert choice(holding("standard", "JH JD AH KH KH QH QH AS KS AD KD 9D")) == "bid 8 hearts"


def test_it_does_not_call_for_a_card_that_it_has_no_room_for():
    assert "Alone" not in choice(holding("ontario", "AS AH AC AD KD KD QD JD"))


def test_it_expects_more_tricks_if_it_may_change_trump_after_the_kitty():
    def best(rules):
        return max(Forecast(shuffled_deal(rules).view(0)).tricks.values())

    assert best(presets.KITTY_3) > best(presets.KITTY_3.derive(kitty_changes_trump=False)) + 0.2


def test_its_bids_for_every_trick_are_made_about_as_often_as_it_forecasts():
    forecasts, made = [], []
    for seed in range(400):
        deal = shuffled_deal(presets.ONTARIO, seed)
        while deal.phase == "auction":
            view = deal.view(deal.to_act)
            call = HeuristicBot().choose(view)
            if isinstance(call, Bid):
                bidders_view = view
            deal = deal.apply(call)
        if deal.contract and deal.contract.special:
            forecasts.append(Forecast(bidders_view).of_own(deal.contract)[-1])
            while not deal.is_over:
                deal = deal.apply(choice(deal))
            made.append(deal.score.made)
    assert len(made) > 40
    assert fmean(made) > 0.7
    assert fmean(made) == pytest.approx(fmean(forecasts), abs=0.15)
