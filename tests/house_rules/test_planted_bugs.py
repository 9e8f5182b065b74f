"""Realistic mistakes in house rules, at least one for each hook, that the test kit must catch."""

import random

import pytest

from bideuchre import Bid, HouseRule, Trump
from bideuchre.testing import check_variant
from tests.house_rules.rules import ontario_with


class RaiseCrashesOverSpecials(HouseRule):
    def legal_calls(self, calls, auction, /):
        if not auction.standing_bid:
            return calls
        least = auction.standing_bid[1].tricks + 2
        return [c for c in calls if not isinstance(c, Bid) or c.special or c.tricks >= least]


class OpenerMustBidButAlsoTheRest(HouseRule):
    def legal_calls(self, calls, auction, /):
        return [call for call in calls if isinstance(call, Bid) and not call.special]


class AddsATrump(HouseRule):
    def legal_trumps(self, trumps, variant, tricks, special, /):
        return (*trumps, Trump.LOW) if special else trumps


class ForgetsToWrapRound(HouseRule):
    def first_leader(self, seat, variant, contract, /):
        return contract.maker + 1


class MustTrumpEvenWithNone(HouseRule):
    def legal_cards(self, cards, trick, hand, /):
        trumps = [card for card in cards if trick.trump.suit_of(card) is trick.trump.suit]
        return trumps if trick.cards and trick.trump.suit_of(cards[0]) != trick.suit_led else cards


class PlaceForSeat(HouseRule):
    def trick_winner(self, seat, trick, /):
        best = dict(trick.plays)[seat]
        return max(place for place, card in enumerate(trick.cards) if card == best)


class BonusForTeamZero(HouseRule):
    def points(self, points, variant, outcome, /):
        return (points[0] + 2 * outcome.made, points[1])


class CountsItsDeals(HouseRule):
    deals = 0

    def points(self, points, variant, outcome, /):
        type(self).deals += 1
        return [n * 2 for n in points] if self.deals % 4 == 0 else points


class TossesForTheLead(HouseRule):
    def first_leader(self, seat, variant, contract, /):
        return COIN.choice([seat, (seat + 1) % variant.players])


class MercyForTheLoser(HouseRule):
    def winning_team(self, team, variant, standing, /):
        best, worst = max(standing.scores), min(standing.scores)
        return standing.scores.index(worst) if best - worst >= 40 else team


COIN = random.Random(0)
BUGS = {
    RaiseCrashesOverSpecials: ("legal_calls", "a_deal_ends"),
    OpenerMustBidButAlsoTheRest: ("legal_calls", "a_deal_ends"),
    AddsATrump: ("legal_trumps", "a_deal_ends"),
    ForgetsToWrapRound: ("first_leader", "a_deal_ends"),
    MustTrumpEvenWithNone: ("legal_cards", "a_deal_ends"),
    PlaceForSeat: ("trick_winner", "a_deal_ends"),
    BonusForTeamZero: ("points", "turning_the_table_turns_the_result"),
    CountsItsDeals: ("points", "the_same_question_gets_the_same_answer"),
    TossesForTheLead: ("first_leader", "the_same_question_gets_the_same_answer"),
    MercyForTheLoser: ("winning_team", "more_points_never_make_another_team_win"),
}


def failure(*args):
    with pytest.raises(AssertionError) as caught:
        check_variant(*args, examples=20)
    return str(caught.value)


@pytest.mark.parametrize("rule", BUGS)
def test_the_report_names_the_law_the_rule_and_the_hook(rule):
    report = failure(ontario_with(rule(), hand_size=4, special_bids=SPECIALS))
    assert all(name in report for name in (rule.__name__, *BUGS[rule]))


SPECIALS = [{"name": "Alone", "points": 8}, {"name": "Moon", "points": 16}]


def test_a_rule_that_uses_chance_is_reported_once_and_not_under_every_law():
    assert failure(ontario_with(TossesForTheLead())).count("breaks the law") == 1


def test_a_crash_shows_the_users_line_and_the_smallest_game():
    report = failure(ontario_with(RaiseCrashesOverSpecials()))
    assert "least = auction.standing_bid[1].tricks + 2" in report
    assert "Rule: house_rules" in report


def test_a_rule_that_never_changes_an_answer_gets_a_warning():
    class Idle(HouseRule):
        def legal_cards(self, cards, trick, hand, /):
            return cards[:99]

    with pytest.warns(UserWarning, match="Idle never changed an answer"):
        check_variant(ontario_with(Idle()), examples=2)
