"""Rules that see the score and the player's cards: what each does, and what is refused."""

from itertools import islice

import pytest

from bideuchre import (
    Auction,
    Contract,
    Deal,
    Game,
    HouseRule,
    InvalidDeal,
    InvalidVariant,
    Outcome,
    Preparation,
    Scorer,
    ScoreSheet,
    Trick,
    Variant,
    View,
    presets,
)
from bideuchre.house_rules import MultiplyPoints, MustHoldTrump, ScoreFloor
from tests.house_rules.rules import ontario_with
from tests.house_rules.table_rules import (
    DefendersStopNearTheEnd,
    FinalDealDoubles,
    GiveYourBest,
    HoldYourSuit,
    NobodyBelowZero,
    NoBuriedTrumps,
    NoMoonBelowZero,
    TrumpMustBeBroken,
)
from tests.table import HANDS, NAMES, after, codes, played_on, refusal, states, texts

PASSES = ("p", "p", "p")
FIVE_HEARTS = Contract.parse("ontario", "5 hearts", maker=0)
SET = (4, 4)


def game_under(*rules, scores=(0, 0), deals_played=0, **changes):
    """Ann holds JD JH AH KH AS KS QC QC, and speaks first."""
    variant = ontario_with(*rules, **changes)
    start = Game(variant, dealer=3, names=NAMES, scores=scores, deals_played=deals_played)
    return start.deal_cards(HANDS)


def test_no_moon_in_the_hole():
    level, behind = (game_under(NoMoonBelowZero(), scores=(n, -5)) for n in (0, -1))
    assert (level.is_legal("Moon hearts"), behind.is_legal("Moon hearts")) == (True, False)
    assert not level.apply("pass").is_legal("Moon hearts")
    problem = behind.check("Moon hearts")
    assert (problem.code, problem.seat) == ("house_rule", 0)
    assert problem.message.endswith(NoMoonBelowZero().describe())


@pytest.mark.parametrize("rule", [HoldYourSuit(), MustHoldTrump()], ids=repr)
def test_you_must_hold_the_suit_that_you_bid_or_name(rule):
    hands = ("JD JD AH AH KH KH QH QH", "JH JH AD AD KD KD QD QD", "JS JS JC JC AS AS KS KS")
    hands += ("QS QS AC AC KC KC QC QC",)
    bidding, naming = (
        Game(ontario_with(rule, name_trump=when), dealer=3).deal_cards(hands)
        for when in ("with_bid", "after_auction")
    )
    assert [a for a in texts(bidding.legal_actions()) if a.startswith("bid 5")] == [
        "bid 5 diamonds",
        "bid 5 hearts",
        "bid 5 high",
    ]
    named = after(naming, "5", *PASSES).legal_actions()
    assert sorted(action.trump for action in named) == ["diamonds", "hearts", "high"]


def test_must_hold_trump_forbids_nothing_if_that_would_leave_nothing():
    variant = Variant(
        players=2,
        hand_size=1,
        jokers=1,
        special_bids=[],
        allow_high=False,
        allow_low=False,
        name_trump="after_auction",
        house_rules=["must_hold_trump"],
    )
    game = after(Game(variant, dealer=1).deal_cards(["Joker", "AH"]), "1")
    assert len(game.legal_actions()) == 4


def test_trumps_may_not_be_buried():
    game = after(game_under(NoBuriedTrumps()), "Alone 2 hearts", *PASSES)
    assert sorted(texts(game.legal_actions())) == ["discard AS", "discard KS", "discard QC"]
    assert sorted(texts(game.check("discard JD").cards)) == ["AS", "KS", "QC"]


def test_a_partner_gives_the_best_cards():
    game = after(game_under(GiveYourBest()), "Alone 2 spades", *PASSES, "discard QC", "discard QC")
    assert texts(game.legal_actions()) == ["give JS"]
    assert texts(game.apply("give JS").legal_actions()) == ["give JC"]
    assert game.check("give JS", seat=1).code == "out_of_turn"
    assert game.check("give KS").code == "card_not_held"


def test_trump_may_not_be_led_until_it_is_broken():
    game = after(game_under(TrumpMustBeBroken()), "5 clubs", *PASSES)
    problem = game.check("play QC")
    assert (problem.code, problem.trick) == ("house_rule", 1)
    unbroken = after(game, "play AH", "play QH", "play AH", "play QH")
    broken = after(unbroken, "play KH", "play KC", "play JH", "play KH")
    assert (unbroken.is_legal("play QC"), broken.is_legal("play AC")) == (False, True)
    assert codes(refusal(game.claim, 0)) == ["house_rule"]


@pytest.mark.parametrize(
    ("rule", "scores", "deals_played", "points"),
    [
        (DefendersStopNearTheEnd(), (47, 46), 0, (-5, 4)),
        (DefendersStopNearTheEnd(), (47, 47), 0, (-5, 0)),
        (FinalDealDoubles(), (0, 0), 6, (-5, 4)),
        (FinalDealDoubles(), (0, 0), 7, (-10, 8)),
        (NobodyBelowZero(), (3, 0), 0, (-3, 4)),
        (ScoreFloor(), (6, 0), 0, (-5, 4)),
        (ScoreFloor(), (3, 0), 0, (-3, 4)),
        (ScoreFloor(), (-2, -9), 0, (0, 4)),
        (ScoreFloor(lowest=-4), (-2, 0), 0, (-2, 4)),
    ],
)
def test_points_depend_on_the_totals_wherever_a_deal_is_scored(rule, scores, deals_played, points):
    variant, totals = ontario_with(rule, deal_limit=8), {"scores": scores}
    totals["deals_played"] = deals_played
    game = after(game_under(rule, deal_limit=8, **totals), "5 hearts", *PASSES).settle(SET)
    sheet = ScoreSheet(variant, **totals).add(FIVE_HEARTS, SET)
    assert game.deal.points == sheet.rows[0].points == points
    assert Scorer(variant).score(FIVE_HEARTS, SET, **totals).points == points
    assert game.scores == sheet.scores == (scores[0] + points[0], scores[1] + points[1])
    assert ScoreSheet.from_dict(variant, sheet.to_dict()) == sheet


def test_an_adjustment_is_no_part_of_the_totals_before_its_own_deal():
    game = after(game_under(ScoreFloor(), scores=(3, 0)), "5 hearts", *PASSES).settle(SET)
    adjusted = game.adjust((10, 0))
    assert (adjusted.deal.points, adjusted.scores) == ((-3, 4), (10, 4))
    assert View.from_dict(adjusted.view(1).to_dict()) == adjusted.view(1)
    later = after(adjusted.apply("deal"), *PASSES, "5 high").settle(SET)
    assert later.deal.points == (-5, 4)


def test_a_floor_that_a_later_rule_may_break_draws_a_warning():
    doubled = MultiplyPoints(times=2, trumps=["high"])
    assert ontario_with(doubled, ScoreFloor()).warnings() == ()
    (warning,) = ontario_with(ScoreFloor(), doubled).warnings()
    assert "List it last" in warning.message


SEEN = []


class Watcher(HouseRule):
    phases = ("auction", "trump", "declare", "discard", "give", "play")

    def legal_actions(self, actions, view, /):
        SEEN.append((actions, view))
        if view.trick:
            view.trick.play(actions[0].card, hand=view.hand)
        return actions


def test_the_hook_gets_the_same_view_in_a_game_a_deal_and_a_stored_view():
    variant = presets.KITTY.derive(house_rules=[Watcher(), "may_go_alone"])
    for game in islice(states(Game(variant, seed=1, scores=(7, -3), deals_played=2)), 1, 120, 3):
        if game.phase == "deal":
            continue
        deal, seat = game.deal, game.to_act
        SEEN.clear()
        Deal.from_dict(variant, deal.to_dict())
        View.from_dict(game.view(seat).to_dict())
        (actions, in_a_deal), (_, from_a_dict) = SEEN[-2:]
        assert in_a_deal == from_a_dict
        assert in_a_deal.to_dict() == deal.view(seat).to_dict()
        assert (in_a_deal.seat, in_a_deal.legal_actions) == (seat, actions)
        assert (in_a_deal.scores, in_a_deal.ply) == (game.scores, len(deal.history))
        assert in_a_deal.deal_number == game.deals_played + 1


def test_a_deal_and_a_scorer_ask_for_the_totals():
    for rule in (NoMoonBelowZero(), ScoreFloor()):
        for given in ({}, {"scores": (0, 0)}, {"deals_played": 0}):
            with pytest.raises(InvalidDeal, match=r"scores=.*deals_played="):
                Deal(ontario_with(rule), HANDS, dealer=3, **given)
    with pytest.raises(InvalidDeal, match=r"scores=.*deals_played="):
        Scorer(ontario_with(ScoreFloor())).score(FIVE_HEARTS, SET)
    assert Scorer(ontario_with(NoMoonBelowZero())).score(FIVE_HEARTS, SET).points == (-5, 4)


def test_a_deal_keeps_its_totals_only_if_it_was_given_them():
    deal = played_on(Deal("ontario", HANDS, dealer=3, scores=(5, 6), deals_played=2))
    assert Deal.from_dict("ontario", deal.to_dict()) == deal
    assert deal.view(0).scores == (5 + deal.points[0], 6 + deal.points[1])
    assert game_under(scores=(5, 6)).deal == Deal("ontario", HANDS, dealer=3, names=NAMES)


def test_an_object_with_no_view_refuses_to_judge_but_can_be_read():
    game = game_under(MustHoldTrump(), NoBuriedTrumps(), TrumpMustBeBroken())
    game = after(game, "5 spades", *PASSES, "play AH")
    variant, auction, trick = game.variant, game.deal.auction, game.view(1).trick
    alone = Contract.parse(variant, "Alone 1 hearts", maker=0)
    preparation = Preparation(variant, alone, HANDS)
    assert (len(auction.history), trick.winner_so_far, preparation.to_act) == (4, 0, 0)
    for attempt in (
        auction.legal_actions,
        lambda: Auction(variant, dealer=3).apply("pass"),
        lambda: Auction(variant, dealer=3).is_legal("pass"),
        lambda: Auction.from_dict(variant, auction.to_dict()),
        preparation.legal_actions,
        lambda: preparation.check("discard QC"),
        lambda: Preparation.from_dict(variant, preparation.to_dict()),
        lambda: trick.legal_cards(HANDS[1]),
        lambda: trick.play("QH", hand=HANDS[1]),
        lambda: Trick.from_dict(variant, trick.to_dict()),
    ):
        with pytest.raises(InvalidVariant, match="Use a Deal"):
            attempt()
    assert Auction(ontario_with(TrumpMustBeBroken()), dealer=3).is_legal("pass")


@pytest.mark.parametrize("phases", [(), "auction", ("bidding",), ("auction", "over")])
def test_the_hook_needs_its_phases(phases):
    rule = type("Vague", (HouseRule,), {"phases": phases, "legal_actions": lambda _, a, v: a})
    with pytest.raises(InvalidVariant, match="must list its phases"):
        ontario_with(rule())


class Forgetful(HouseRule):
    def points(self, points, variant, outcome, /):
        return outcome.scores_before


def test_a_rule_that_reads_the_totals_without_saying_so_is_told_what_to_add():
    error = refusal(ScoreSheet(ontario_with(Forgetful())).add, FIVE_HEARTS, SET)
    assert codes(error) == ["faulty_house_rule"]
    assert "reads_totals = True" in str(error.__cause__)


class AsIfMade(HouseRule):
    def points(self, points, variant, outcome, /):
        return Scorer(variant).score(outcome.contract, (5, 3)).points


def test_a_scorer_inside_a_hook_uses_the_totals_of_the_outcome():
    variant = ontario_with(FinalDealDoubles(), AsIfMade(), deal_limit=2)
    sheet = ScoreSheet(variant).add(FIVE_HEARTS, SET).add(FIVE_HEARTS, SET)
    assert [row.points for row in sheet.rows] == [(5, 3), (10, 6)]


def test_the_totals_count_in_the_equality_of_an_outcome_but_not_of_a_score():
    parts = {"contract": FIVE_HEARTS, "makers": 0, "tricks_won": SET, "made": False}
    assert len({Outcome(**parts, scores_before=(n, 0), deals_before=0) for n in (9, 8)}) == 2
    scorer = Scorer(ontario_with(ScoreFloor()))
    one, other = (scorer.score(FIVE_HEARTS, SET, scores=(n, 0), deals_played=0) for n in (9, 8))
    assert (one, one.to_dict()) == (other, other.to_dict())
