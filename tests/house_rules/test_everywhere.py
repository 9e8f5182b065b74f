"""Whatever takes a variant obeys its house rules, or says that it cannot."""

import json
import pickle
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings

from bideuchre import (
    Deal,
    Game,
    HouseRule,
    Record,
    Variant,
    View,
    analyse,
    presets,
    simulate,
    solver,
    validate_record,
)
from bideuchre.bots import HeuristicBot, SearchBot
from bideuchre.house_rules import LastTwinWins, MultiplyPoints, MustTrump
from bideuchre.testing import check_variant, strategies
from tests.house_rules.rules import Mercy, NoTrumpLeads, PartnerLeads, RaiseBy, ontario_with
from tests.records.samples import FULL, PLAYS
from tests.table import HANDS, after, codes, ontario, played_on, refusal, states

SPADES_DOUBLE = MultiplyPoints(times=2, trumps=["spades"])
CLUB = ontario_with(
    RaiseBy(), PartnerLeads(), NoTrumpLeads(), MustTrump(), LastTwinWins(), SPADES_DOUBLE, Mercy()
)
GAME = played_on(Game(CLUB, seed=3), limit=90)


def test_a_variant_comes_back_from_toml_a_dict_and_a_pickle():
    assert Variant.from_toml(CLUB.to_toml()) == CLUB
    assert Variant.from_dict(json.loads(json.dumps(CLUB.to_dict()))) == CLUB
    assert pickle.loads(pickle.dumps(GAME)) == GAME


def test_a_game_with_house_rules_is_stored_and_comes_back():
    record = Record.from_game(GAME)
    assert Game.from_json(GAME.to_json()) == GAME
    assert View.from_dict(GAME.view(0).to_dict()) == GAME.view(0)
    for text in (str(record), record.to_csv()):
        report = validate_record(text)
        assert (report.ok, report.variant, report.scores) == (True, CLUB, GAME.scores)


def test_a_name_that_is_not_defined_is_never_ignored():
    assert codes(refusal(Game.from_json, GAME.to_json().replace("Mercy", "Pity"))) == [
        "unknown_house_rule"
    ]
    text = str(Record.from_game(GAME)).replace("Mercy", "Pity")
    assert codes(validate_record(text)) == ["unknown_house_rule"]


def test_the_latest_definition_in_a_module_wins():
    type("Redefined", (HouseRule,), {"points": lambda *_: (1, 0)})
    latest = type("Redefined", (HouseRule,), {"points": lambda *_: (2, 0)})
    assert Variant(house_rules=["Redefined"]).house_rules == (latest(),)


def test_the_printed_rules_and_the_explanation_say_them():
    assert all(rule.describe() in " ".join(CLUB.describe().split()) for rule in CLUB.house_rules)
    assert "house_rules" in CLUB.diff("ontario")
    said = after(Game(CLUB, dealer=3), "deal", "5 spades").view(1).explain()
    assert RaiseBy().describe() in said.task
    assert "Made, it scores 10" in said.terms
    assert Mercy().describe() in said.goal


def test_the_solver_refuses_rules_that_change_the_play():
    deal = ontario("5 hearts", "p", "p", "p", house_rules=[MustTrump()])
    for error in (
        refusal(solver.best_tricks, deal),
        refusal(solver.trick_table, deal.variant, HANDS),
        refusal(analyse, played_on(deal)),
    ):
        assert (codes(error), "must_trump" in str(error)) == (["house_rule"], True)


def test_nobody_can_claim_if_a_rule_changes_the_play():
    hands = ("JS JS JC JC AS AS KS KS", "JH JH AH AH KH KH QH QH", "JD JD AD AD KD KD QD QD")
    plain, ruled = (
        Game(ontario_with(*rules), dealer=3).deal_cards((*hands, "QS QS AC AC KC KC QC QC"))
        for rules in ([], [MustTrump()])
    )
    plain, ruled = (after(game, "8 spades", "p", "p", "p") for game in (plain, ruled))
    assert (plain.view(0).can_claim, ruled.view(0).can_claim) == (True, False)
    assert codes(refusal(ruled.claim, 0)) == ["house_rule"]


def test_sampled_deals_replay_under_the_rules():
    for deal in islice(
        states(ontario("5 hearts", "p", "p", "p", house_rules=CLUB.house_rules)), 5, 30, 6
    ):
        for sample in islice(solver.sample_deals(deal.view(1), seed=1), 5):
            replayed = Deal(deal.variant, sample.dealt, dealer=3, names=deal.names)
            assert after(replayed, *(a for _, a in deal.history)).view(1) == deal.view(1)


@pytest.mark.parametrize("bot", [HeuristicBot(), SearchBot(effort=0.1)], ids=repr)
def test_bots_choose_only_legal_actions(bot):
    game = Game(CLUB, seed=1)
    while not game.is_over and game.deal_number < 4:
        game = game.apply(bot.choose(game.view(game.to_act)))
    assert game.sheet.rows


class RuinousSpades(HouseRule):
    def points(self, points, variant, outcome, /):
        loss = 50 * (outcome.contract.trump == "spades")
        return [n - loss * (team == outcome.makers) for team, n in enumerate(points)]


def test_a_view_from_json_explains_and_is_bid_by_the_rules_points():
    hands = ("JS JS JC AS AS KS KS QH", "JH JH AH AH KH KH QH JC", "JD JD AD AD KD KD QD QD")
    games = (Game(ontario_with(*rules), dealer=3) for rules in ([], [RuinousSpades()]))
    plain, ruined = (
        View.from_dict(game.deal_cards((*hands, "QS QS AC AC KC KC QC QC")).view(0).to_dict())
        for game in games
    )
    assert "Made, it loses 26" in ruined.explain().choices[ruined.legal_actions[-2]]
    for bot in (HeuristicBot(), SearchBot(effort=0.1)):
        assert ["spades" in str(bot.choose(view)) for view in (plain, ruined)] == [True, False]


def test_a_simulation_bids_by_the_rules_points():
    plain, ruined = (
        simulate(ontario_with(*rules, target=None, deal_limit=4), games=2)
        for rules in ([], [RuinousSpades()])
    )
    assert ruined.bids != plain.bids


def test_the_referee_judges_a_card_by_a_rule_only_if_it_knows_the_hand():
    variant = presets.ONTARIO.derive(house_rules=[NoTrumpLeads()])
    first = validate_record(FULL, variant).problems[0]
    assert (first.code, first.line, first.seat, first.trick) == ("house_rule", 11, 0, 1)
    report = validate_record(PLAYS.partition("Trick 3")[0], variant)
    assert report.ok
    assert sum("NoTrumpLeads" in doubt for doubt in report.deals[0].unproved) == 1


def test_a_plugin_reaches_spawned_workers(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from bideuchre import HouseRule\n"
        "class FirstDealWins(HouseRule):\n"
        "    def winning_team(self, team, variant, standing, /):\n"
        "        return standing.outcome.makers\n"
    )
    (tmp_path / "club.toml").write_text('base = "ontario"\nhouse_rules = ["FirstDealWins"]\n')
    command = [sys.executable, "-m", "bideuchre", "simulate", "club.toml", "--games=4", "--jobs=2"]

    def run(*options):
        return subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)

    assert "--plugin" in run().stderr
    assert "Deals to a game 1.0 " in " ".join(run("--plugin", "mine.py").stdout.split())


@pytest.mark.filterwarnings("ignore:The house rule .* never changed")
@settings(max_examples=10)
@given(strategies.variants(house_rules=True).filter(lambda variant: variant.house_rules))
def test_the_built_in_rules_obey_the_laws_of_play(variant):
    check_variant(variant, examples=2, skip=["one_more_trick_never_lowers_points"])
