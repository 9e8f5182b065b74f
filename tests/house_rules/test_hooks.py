"""Each hook changes its rule, and a wrong answer names the rule at fault."""

import copy
import itertools
import pickle

import attrs
import pytest

from bideuchre import (
    Auction,
    Contract,
    HouseRule,
    InvalidDeal,
    InvalidVariant,
    Scorer,
    ScoreSheet,
    Trick,
    Trump,
)
from bideuchre.house_rules import LastTwinWins, MinBidIn, MultiplyPoints, MustTrump, ShutoutCostsBid
from tests.house_rules.rules import AllDoubled, Mercy, PartnerLeads, RaiseBy, ontario_with
from tests.table import after, codes, ontario, played_on, refusal, texts


def points(variant, bid, tricks, **options):
    return Scorer(variant).score(Contract.parse(variant, bid, maker=0), tricks, **options).points


def test_a_forbidden_call_is_refused_in_the_rules_words():
    auction = Auction(ontario_with(RaiseBy()), dealer=3).apply("4 hearts")
    problem = auction.check("5 spades")
    assert (problem.code, problem.seat, problem.facts["house_rule"]) == ("house_rule", 1, "RaiseBy")
    assert problem.message.endswith("A bid must beat the standing one by some tricks.")
    assert texts(auction.legal_actions()[:2]) == ["pass", "bid 6 clubs"]
    assert auction.check("4 spades").code == "bid_too_low"


def test_a_forbidden_trump_is_refused_in_a_bid_a_contract_and_when_named():
    rule = MinBidIn(trump="spades", tricks=6)
    assert Auction(ontario_with(rule), dealer=3).check("5 spades").code == "house_rule"
    assert codes(refusal(Contract.parse, ontario_with(rule), "5 spades", maker=0)) == ["house_rule"]
    deal = ontario("5", "p", "p", "p", house_rules=[rule], name_trump="after_auction")
    assert (deal.check("trump spades").code, deal.check("trump hearts")) == ("house_rule", None)


@pytest.mark.parametrize(("bid", "leader"), [("5 hearts", 2), ("Moon hearts", 3)])
def test_the_lead_moves_and_passes_over_a_seat_that_sits_out(bid, leader):
    deal = ontario(bid, house_rules=[PartnerLeads()])
    assert after(deal, *"ppp"[: 3 if deal.phase == "auction" else 0]).to_act == leader


def test_must_trump_binds_only_a_seat_that_cannot_follow():
    trick = Trick(ontario_with(MustTrump()), trump="hearts", leader=0)
    assert texts(trick.legal_cards("AC JD")) == ["AC", "JD"]
    assert texts(trick.play("AS", hand=None).legal_cards("QS JD")) == ["QS"]
    assert texts(trick.play("AS", hand=None).legal_cards("AC JD")) == ["JD"]
    assert trick.play("AS", hand=None).check("AC", hand="AC JD").code == "house_rule"
    assert trick.play("AS", hand=None).check("JD", hand="QS JD").code == "must_follow_suit"


def test_the_last_twin_wins():
    trick = Trick(ontario_with(LastTwinWins()), trump="hearts", leader=1)
    assert trick.play("AS").play("KS").play("AS").play("KS").winner == 3


def test_rules_run_in_the_order_listed():
    double, shutout = MultiplyPoints(times=2, trumps=["spades"]), ShutoutCostsBid()
    assert points(ontario_with(shutout, double), "5 spades", (8, 0)) == (16, -10)
    assert points(ontario_with(double, shutout), "5 spades", (8, 0)) == (16, -5)
    assert points(ontario_with(shutout, double), "5 clubs", (8, 0)) == (8, -5)


def test_a_shutout_costs_nothing_after_a_renege():
    plain = points(ontario_with(), "5 clubs", (3, 0), reneged_by=1)
    assert points(ontario_with(ShutoutCostsBid()), "5 clubs", (3, 0), reneged_by=1) == plain


def test_points_that_depend_on_the_trump_need_it():
    variant = ontario_with(MultiplyPoints(times=2, trumps=["spades"]))
    assert isinstance(refusal(points, variant, "5", (6, 2)), InvalidDeal)


def test_a_rule_can_end_the_game():
    variant = ontario_with(Mercy())
    sheet = ScoreSheet(variant, (0, 10)).add(Contract.parse(variant, "6 clubs", maker=0), (4, 4))
    assert (sheet.scores, sheet.winning_team) == ((-6, 14), 1)


def test_points_may_ask_what_the_earlier_rules_give_for_another_outcome():
    class AsIfOneMore(HouseRule):
        def points(self, points, variant, outcome, /):
            ours, theirs = outcome.tricks_won
            return Scorer(variant).score(outcome.contract, (ours + 1, theirs - 1)).points

    variant = ontario_with(ShutoutCostsBid(), AsIfOneMore(), AllDoubled())
    score = Scorer(variant).score(Contract.parse(variant, "5 H", maker=0), (7, 1))
    assert score.points == (16, -10)


def test_winning_team_may_ask_the_scorer():
    class OtherSideWins(HouseRule):
        def winning_team(self, team, variant, standing, /):
            assert Scorer(variant).winning_team(standing) == team
            return None if team is None else 1 - team

    variant = ontario_with(OtherSideWins())
    sheet = ScoreSheet(variant, (50, 0)).add(Contract.parse(variant, "5 H", maker=0), (6, 2))
    assert sheet.winning_team == 1


def test_first_leader_may_make_the_first_trick():
    class LeftOfTheUsualLeader(HouseRule):
        def first_leader(self, seat, variant, contract, /):
            return Trick.first(variant, contract, dealer=3).leader + 1

    deal = ontario("5 hearts", "p", "p", "p", house_rules=[LeftOfTheUsualLeader()])
    assert deal.to_act == 1


def test_legal_trumps_may_hold_an_auction():
    class NoFiveInHigh(HouseRule):
        def legal_trumps(self, trumps, variant, tricks, special, /):
            assert Auction(variant, dealer=3).is_legal("5 high")
            return [trump for trump in trumps if (tricks, trump) != (5, Trump.HIGH)]

    auction = Auction(ontario_with(NoFiveInHigh()), dealer=3)
    assert [auction.is_legal(bid) for bid in ("5 high", "6 high")] == [False, True]


def test_a_hook_may_question_its_own_argument_without_calling_itself():
    class MustWin(HouseRule):
        def legal_cards(self, cards, trick, hand, /):
            assert trick.legal_cards(hand) == cards
            return [c for c in cards if trick.play(c).winner_so_far == trick.to_act] or cards

    trick = Trick(ontario_with(MustWin(), LastTwinWins()), trump="hearts", leader=0)
    assert texts(trick.play("AS", hand=None).legal_cards("QS AS")) == ["AS"]


def test_a_hook_cannot_reorder_the_legal_actions():
    backwards = type("Backwards", (HouseRule,), {"legal_calls": lambda _, calls, a: calls[::-1]})
    assert ontario(house_rules=[backwards()]).legal_actions() == ontario().legal_actions()


def play_a_deal(hook, answer):
    variant = ontario_with(type("Broken", (HouseRule,), {hook: lambda *_: answer()})())
    deal = played_on(ontario("5 hearts", "p", "p", "p", house_rules=variant.house_rules))
    ScoreSheet(variant).add(deal.contract, deal.tricks_won)


WRONG_ANSWERS = {
    "legal_calls": [(), None, ["bid 9 hearts"]],
    "legal_trumps": [None, "hearts", ["purple"]],
    "first_leader": [4, None, True],
    "legal_cards": [(), ["2C"], itertools.repeat("2C")],
    "trick_winner": [4, None, "0"],
    "points": [(1,), (1.5, 0), None],
    "winning_team": [2, False, "us"],
}


@pytest.mark.parametrize("hook", WRONG_ANSWERS)
def test_an_answer_that_is_not_allowed_names_the_rule_and_the_hook(hook):
    for answer in WRONG_ANSWERS[hook]:
        (problem,) = refusal(play_a_deal, hook, lambda given=answer: given).problems
        assert problem.code == "faulty_house_rule"
        assert problem.facts == {"house_rule": "Broken", "hook": hook}


@pytest.mark.parametrize("hook", WRONG_ANSWERS)
def test_an_error_in_a_hook_is_the_cause(hook):
    error = refusal(play_a_deal, hook, lambda: 1 // 0)
    assert (type(error), type(error.__cause__)) == (InvalidVariant, ZeroDivisionError)


def test_a_rule_is_a_frozen_value_whose_settings_are_converted():
    rule = MultiplyPoints(times=2, trumps=["♠", "NT"])
    assert rule.trumps == (Trump.SPADES, Trump.HIGH)
    assert {rule, copy.deepcopy(rule), pickle.loads(pickle.dumps(rule))} == {rule}
    assert rule != MultiplyPoints(times=3, trumps=rule.trumps)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        rule.times = 3


@pytest.mark.parametrize(
    ("name", "settings"),
    [("lower", {}), ("A", {"points": int}), ("A", {"rule": str}), ("A", {"share": float})],
)
def test_a_class_that_files_could_not_describe_is_refused(name, settings):
    error = refusal(type, name, (HouseRule,), {"__annotations__": settings})
    assert codes(error) == ["faulty_house_rule"]
