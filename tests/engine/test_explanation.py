import json

import pytest
from hypothesis import given, settings

from bideuchre import Deal, Game, HouseRule, Trump, presets
from bideuchre.testing import strategies
from tests.table import HANDS, NAMES, after, ontario, shuffled_deal, states, won_with


def choices(state):
    said = state.view(state.to_act).explain()
    return {str(action): words for action, words in said.choices.items()}


@pytest.mark.parametrize(
    ("actions", "seat", "task"),
    [
        ((), 0, "Your turn to bid or pass."),
        ((), None, "Ann is to bid or pass."),
        (("alone 2 H", "p", "p", "p"), 0, "Discard 2 cards."),
        (("alone 2 H", "p", "p", "p", "discard QC"), 0, "Discard 1 more card."),
        (("alone 1 H", "p", "p", "p", "discard QC"), 2, "Give 1 card to Ann. Then you sit out."),
        (("moon H",), 2, "You sit out while Ann plays alone. Ann is to play a card."),
        (("moon H",), 0, "Your lead."),
        (("moon H", "play JD"), 1, "Your turn to play. Hearts were led."),
    ],
)
def test_the_task_says_what_the_table_is_waiting_for(actions, seat, task):
    assert ontario(*actions).view(seat).explain().task == task


def test_a_stuck_dealer_is_not_told_that_they_may_pass():
    deal = ontario("p", "p", "p", all_pass="dealer_bids")
    assert deal.view(3).explain().task == "Everyone else passed, so you must bid."
    assert deal.view(0).explain().task == "Dee is to bid."
    outbid = ontario("p", "4H", "p", all_pass="dealer_bids")
    assert outbid.view(3).explain().task == "Your turn to bid or pass."


def test_a_maker_with_the_kitty_is_told_that_trump_can_still_change():
    said = won_with(shuffled_deal(presets.KITTY), "9H").view(0).explain()
    assert said.task == "You took the kitty. Keep hearts, or name another trump."
    assert said.contract.startswith("Hearts are trump, unless the maker changes that.")


def test_cards_that_have_been_given_are_not_asked_for_again():
    deal = ontario("alone 1 H", "p", "p", "p", "discard QC")
    assert "Cy must give 1 card and sit out." in deal.view(2).explain().terms
    assert "Cy must sit out." in deal.apply("give JH").view(2).explain().terms


def test_a_bid_is_never_worded_like_a_card():
    assert (
        ontario("4C").view(1).explain().contract == "The highest bid is Ann's: 4 tricks in clubs."
    )
    assert ontario("8NT", "p", "p", "p").view(1).explain().contract == (
        "No trump, high wins. Ann won the bid. Ann and Cy must take every trick."
    )


def test_each_choice_says_what_it_needs_and_what_it_pays():
    assert choices(ontario())["bid 5 hearts"] == (
        "If this bid wins, Ann and Cy will have to take 5 of the 8 tricks. "
        "Made, it scores 5, or up to 8 with more tricks. "
        "Set, it loses 5. The best trumps are the jack of hearts, then the jack of diamonds."
    )
    assert choices(ontario())["bid Alone 1 high"] == (
        "If this bid wins, Ann will have to take every trick. Cy would give 1 card and sit out. "
        "Made, it scores 18. "
        "Set, it loses 18. In high there are no trumps, and the ace is the best of a suit."
    )
    assert (
        "the nine is the best" in choices(won_with(shuffled_deal(presets.KITTY), "5H"))["trump low"]
    )


def test_the_pay_follows_the_house_rules():
    class HighPaysDouble(HouseRule):
        def points(self, points, variant, outcome, /):
            return [n * (1 + (outcome.contract.trump is Trump.HIGH)) for n in points]

    rules = [HighPaysDouble()]
    assert "scores 48." in choices(ontario(house_rules=rules))["bid Moon high"]
    unnamed = ontario(name_trump="after_auction", house_rules=rules)
    assert "scores 24, or up to 48." in choices(unnamed)["bid Moon"]


def test_the_result_names_who_scored_what():
    game = after(Game("ontario", dealer=3, names=NAMES).deal_cards(HANDS), "5H", "p", "p", "p")
    assert game.view(0).explain().result == ""
    assert game.settle((4, 4)).view(0).explain().result == (
        "Ann and Cy went set with 4 tricks. "
        "Ann and Cy lost 5; Bob and Dee scored 4 for taking 4 tricks."
    )
    assert "made the bid, as Bob reneged." in game.rule_renege(1).view(0).explain().result
    assert game.misdeal().view(0).explain().result == "The deal does not count."
    assert ontario(*"pppp").view(0).explain().result == "Everyone passed, so nobody scores."
    adjusted = game.settle((5, 3)).adjust((0, -2)).view(0).explain()
    assert adjusted.result.endswith("The table adjusted that: Ann and Cy 0, Bob and Dee -2.")
    assert adjusted.contract == "The contract was Ann's: 5 tricks in hearts."


def test_a_deal_that_was_given_up_has_no_contract_and_was_not_passed():
    game = after(Game("kitty_3", dealer=2, names=NAMES[:3], scores=(20, 5, 5)), "deal", "5H")
    for void in (game.misdeal(), game.resign(0), game.misdeal().deal):
        said = void.view(0).explain()
        assert (said.contract, said.terms, said.result) == ("", "", "The deal does not count.")
    assert (
        game.resign(0).view(1).explain().task
        == "Ann gave up. Play is over, and no side has won the game."
    )


def test_the_goal_says_why_a_game_goes_on_past_the_target():
    assert Game("ontario", scores=(52, 28)).view(0).explain().goal == (
        "Reaching 52 has not been enough. "
        "A side wins when it makes its bid and then has 52 or more."
    )


@settings(max_examples=25)
@given(strategies.variants(jokers=True, draws=True))
def test_any_view_of_any_variant_can_be_explained(variant):
    for game in {game.phase: game for game in states(Game(variant, seed=1), limit=70)}.values():
        view = game.view(game.to_act)
        said = json.loads(json.dumps(view.explain().to_dict()))
        assert said["task"]
        assert said["goal"]
        assert [*said["choices"]] == [
            str(a) for a in view.legal_actions if a.type in ("bid", "trump")
        ]


def test_the_help_for_a_bid_does_not_read_as_a_fact():
    said = ontario().view(0).explain().to_dict()["choices"]["bid Alone 1 hearts"]
    assert said.startswith("If this bid wins, Ann will have to take every trick. Cy would give 1")


def test_a_partner_who_has_given_is_not_told_to_give():
    moon = {"name": "Moon", "points": 20, "alone": False, "exchange": 2}
    rules = presets.ONTARIO.derive(special_bids=[moon], exchange_order="receive_first")
    deal, said = Deal(rules, HANDS, dealer=3, names=NAMES).apply("Moon hearts"), []
    while deal.phase != "play":
        said.append(deal.view(1).explain().terms.partition("Made")[0])
        deal = deal.apply(deal.legal_actions()[0])
    assert said == ["Cy must give 2 cards. ", "Cy must give 1 more card. ", "", ""]


@pytest.mark.parametrize(
    ("changes", "tricks", "why"),
    [
        ({}, (6, 2), "scored 2 for taking 2 tricks"),
        ({"shutout_penalty": 5}, (8, 0), "lost 5 for taking no trick"),
        ({"defenders_score": "when_set"}, (6, 2), "scored 0, as defenders score only for a set"),
        ({"defenders_score": "bid_when_set"}, (3, 5), "scored 5 for setting the bid"),
        ({"defenders_score": "never"}, (3, 5), "scored 0, as defenders never score"),
    ],
)
def test_the_result_says_why_the_defenders_scored(changes, tricks, why):
    game = Game(presets.ONTARIO.derive(**changes), dealer=3, names=NAMES).deal_cards(HANDS)
    game = after(game, "5H", "p", "p", "p").settle(tricks)
    assert game.view(0).explain().result.endswith(f"Bob and Dee {why}.")


def test_the_terms_and_the_choices_speak_only_of_what_applies():
    rules = [{"rule": "may_go_alone", "times": 2}, {"rule": "defenders_may_fold", "each": True}]
    game = Game(presets.ONTARIO.derive(house_rules=rules), dealer=3, names=NAMES).deal_cards(HANDS)
    game = after(game, "5H", "p", "p", "p", "declare alone")
    assert "multiplied" not in game.view(1).explain().terms
    assert "sit" not in choices(game)["decline"]
    assert choices(game)["declare fold"].startswith("You sit out.")
    result = after(game, "decline", "decline").concede(1).view(0).explain().result
    assert result.startswith("Bob conceded. Ann and Cy made the bid")
