from concurrent.futures import ProcessPoolExecutor
from statistics import fmean

import pytest

from bideuchre import Deal, Deck, compare, presets
from bideuchre.bots import HeuristicBot, RandomBot
from tests.house_rules.rules import AllDoubled
from tests.table import each_preset, refusal

FIRST, SECOND = HeuristicBot(), RandomBot(seed=1)


@each_preset
def test_a_bot_has_no_lead_over_itself(variant):
    found = compare(variant, SECOND, SECOND, deals=3)
    assert (found.points.low, found.points.high, found.tricks.value) == (0, 0, 0)


def test_a_lead_is_the_teams_points_less_the_mean_of_the_others():
    variant, leads = presets.KITTY_3, []
    for number, seat in ((n, s) for n in range(3) for s in range(3)):
        cards = Deck(variant).shuffled(seed=f"7/{number}").deal(dealer=number)
        deal = Deal(variant, *cards, dealer=number)
        while not deal.is_over:
            deal = deal.apply(
                (FIRST if deal.to_act == seat else SECOND).choose(deal.view(deal.to_act))
            )
        leads.append(deal.points[seat] - fmean(deal.points[:seat] + deal.points[seat + 1 :]))
    found = compare(variant, FIRST, SECOND, deals=3, seed=7)
    assert found.points.value == pytest.approx(fmean(leads))
    assert found.points.low < found.points.value < found.points.high


def test_any_executor_gives_the_same_figures_and_a_house_rule_counts():
    done, plain = [], compare("more", FIRST, SECOND, deals=6)
    with ProcessPoolExecutor(2) as pool:
        assert compare("more", FIRST, SECOND, deals=6, executor=pool, progress=done.append) == plain
    assert sum(done) == 6
    doubled = presets.MORE.derive(house_rules=[AllDoubled()])
    assert compare(doubled, FIRST, SECOND, deals=6).points.value == 2 * plain.points.value


@pytest.mark.parametrize("wrong", [{"deals": 1}, {"first": HeuristicBot}, {"second": "random"}])
def test_a_wrong_argument_is_named(wrong):
    (problem,) = refusal(compare, "more", **{"first": FIRST, "second": SECOND} | wrong).problems
    assert [problem.field] == [*wrong]
