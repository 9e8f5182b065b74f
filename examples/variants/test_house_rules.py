"""Copy this file, put in your own rules, and run it with pytest."""

from collections.abc import Iterable
from pathlib import Path

from hypothesis import given, settings

from bideuchre import Deal, Game, HouseRule, Outcome, Variant, load_variant
from bideuchre.testing import baseline, check_variant, strategies


class BonusForAllSix(HouseRule):
    """Makers who take every trick score two more."""

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        changed = list(points)
        if outcome.made and outcome.tricks_won[outcome.makers] == variant.hand_size:
            changed[outcome.makers] += 2
        return changed


PEPPER = load_variant(Path(__file__).with_name("pepper.toml"))
RULES = PEPPER.derive(house_rules=[BonusForAllSix()])


def only_a_sweep_earns_the_bonus(game: Game) -> None:
    if game.deal and (score := game.deal.score) and (plain := baseline(game).points):
        bonus = 2 if score.made and score.tricks_won[score.makers] == 6 else 0
        assert score.points[score.makers] == plain[score.makers] + bonus


def test_nothing_in_the_rules_looks_like_a_mistake() -> None:
    assert RULES.warnings() == ()


def test_the_rules_obey_every_law_and_one_of_our_own() -> None:
    check_variant(RULES, laws=[only_a_sweep_earns_the_bonus])


@settings(derandomize=True, deadline=None)
@given(strategies.deals(RULES, phase="over"))
def test_nobody_scores_over_14(deal: Deal) -> None:
    assert deal.points is not None
    assert max(deal.points) <= 14
