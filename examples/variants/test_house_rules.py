"""Copy this file, put in your own rules, and run it with pytest."""

from collections.abc import Iterable
from pathlib import Path

from hypothesis import given, settings

from bideuchre import Deal, Game, HouseRule, Outcome, Variant, load_variant
from bideuchre.testing import check_variant, strategies


class BonusForAllSix(HouseRule):
    """Makers who take every trick score two more."""

    def points(
        self, points: tuple[int, ...], variant: Variant, outcome: Outcome, /
    ) -> Iterable[int]:
        changed = list(points)
        if outcome.tricks_won[outcome.makers] == variant.hand_size:
            changed[outcome.makers] += 2
        return changed


PEPPER = load_variant(Path(__file__).with_name("pepper.toml"))
RULES = PEPPER.derive(house_rules=[BonusForAllSix()])


def defenders_never_lose_points(game: Game) -> None:
    for row in game.sheet.rows:
        assert all(points >= 0 for team, points in enumerate(row.points) if team != row.makers)


def test_nothing_in_the_rules_looks_like_a_mistake() -> None:
    assert RULES.warnings() == ()


def test_the_rules_obey_every_law_and_one_of_our_own() -> None:
    check_variant(RULES, laws=[defenders_never_lose_points])


@settings(derandomize=True, deadline=None)
@given(strategies.deals(RULES, phase="over"))
def test_nobody_scores_over_14(deal: Deal) -> None:
    assert deal.points is not None
    assert max(deal.points) <= 14
