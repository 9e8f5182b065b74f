"""A mistake in a house rule is refused or warned of, and never shows a player's cards."""

import traceback

import pytest

from bideuchre import Game, HouseRule, InvalidVariant, Variant, presets, validate_record
from bideuchre.house_rules import MustTrump
from bideuchre.testing import check_variant
from tests.table import codes, ontario, refusal


class ReturnsTheHand(HouseRule):
    def legal_cards(self, cards, trick, hand, /):
        return hand


class RaisesTheHand(HouseRule):
    def legal_cards(self, cards, trick, hand, /):
        if trick.cards:
            raise KeyError(f"secret {hand}")
        return cards


@pytest.mark.parametrize(
    ("rule", "shown"), [(ReturnsTheHand(), "It returned"), (RaisesTheHand(), "secret")]
)
def test_only_the_developer_sees_what_a_faulty_hook_said(rule, shown):
    error = refusal(ontario("5 hearts", "p", "p", "p", house_rules=[rule]).apply, "play JH")
    for_players = f"{error} {error!r} {error.problems[0].to_dict()}"
    assert not any(text in for_players for text in ("Card(", "secret"))
    assert shown in "".join(traceback.format_exception(error))
    with pytest.raises(AssertionError, match=shown):
        check_variant(presets.ONTARIO.derive(house_rules=[rule]), examples=5)


class Misspelt(HouseRule):
    def point(self, points, variant, outcome, /):
        return points


class HalfMisspelt(MustTrump):
    def legal_card(self, cards, trick, hand, /):
        return cards


class OnlyWords(HouseRule):
    """No table talk."""


@pytest.mark.parametrize(
    ("kind", "said"),
    [(Misspelt, '"points"'), (HalfMisspelt, '"legal_cards"'), (OnlyWords, "overrides no hook")],
)
def test_a_rule_that_would_not_be_applied_is_refused(kind, said):
    for rule in (kind(), kind.__name__):
        with pytest.raises(InvalidVariant, match=said):
            Variant(house_rules=[rule])


def test_a_helper_may_be_named_like_a_hook():
    class Helped(HouseRule):
        def points_for(self, scored):
            return 2 * scored

        def points(self, points, variant, outcome, /):
            return [self.points_for(scored) for scored in points]

    assert not Variant(house_rules=[Helped()]).warnings()


FACTORY = """
def make(times):
    class Made(HouseRule):
        def points(self, points, variant, outcome, /):
            return [times * scored for scored in points]
    return Made
"""
CELL = """
class Made(HouseRule):
    @staticmethod
    def twice(scored):
        return {times} * scored

    def points(self, points, variant, outcome, /):
        return [self.twice(scored) for scored in super().points(points, variant, outcome)]
"""


def run(source):
    exec(source, namespace := {"HouseRule": HouseRule, "__name__": "notebook"})
    return namespace


def game_with(kind):
    return Game(presets.ONTARIO.derive(house_rules=[kind()]))


def test_saving_refuses_a_class_that_its_function_has_made_again():
    make = run(FACTORY)["make"]
    game = game_with(make(1))
    saved, latest = game.to_json(), make(1)
    for error in (refusal(game.to_json), refusal(game.variant.to_toml)):
        assert (codes(error), "setting" in str(error)) == (["unknown_house_rule"], True)
    assert type(Game.from_json(saved).variant.house_rules[0]) is latest


@pytest.mark.parametrize("times", [2, 3])
def test_a_cell_may_be_run_again_and_its_name_then_means_the_new_class(times):
    old = game_with(run(CELL.format(times=2) + "Made.stake = object()")["Made"])
    again = run(CELL.format(times=times) + "Made.stake = object()")["Made"]
    assert type(Game.from_json(old.to_json()).variant.house_rules[0]) is again


class CannotBeMade(MustTrump):
    def __init__(self):
        raise RuntimeError("no")


def test_an_error_in_making_a_rule_is_a_problem():
    record = 'Variant: Ontario\nRule: house_rules = ["CannotBeMade"]\nContract: none'
    assert codes(validate_record(record)) == ["faulty_house_rule"]
    data = {"variant": {"house_rules": ["CannotBeMade"]}, "contract": "none"}
    assert codes(validate_record(data)) == ["faulty_house_rule"]
    assert isinstance(refusal(Variant, house_rules=["CannotBeMade"]).__cause__, RuntimeError)


@pytest.mark.parametrize(
    "rule",
    [
        *({"rule": "multiply_points", "times": n, "trumps": ["high"]} for n in (-2, 0, 1)),
        *({"rule": "multiply_points", "times": 2, "trumps": some} for some in ([], ["low"])),
        *({"rule": "min_bid_in", "trump": "spades", "tricks": n} for n in (-1, 1, 99)),
        {"rule": "min_bid_in", "trump": "low", "tricks": 5},
        "last_twin_wins",
    ],
)
def test_a_built_in_rule_warns_of_senseless_settings(rule):
    (warning,) = presets.KITTY_3.derive(house_rules=[rule]).warnings()
    assert (warning.code, warning.field) == ("doubtful_rule", "house_rules")


def test_a_rule_that_does_not_describe_itself_still_gives_its_settings():
    class Bonus(MustTrump):
        """A made bid gets a bonus."""

        bonus: int = 2

    assert Bonus(bonus=5).describe() == "A made bid gets a bonus. Here bonus is 5."
