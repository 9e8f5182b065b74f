from pathlib import Path

import pytest
from hypothesis import given, settings

from bideuchre import load_variant, presets
from bideuchre.testing import check, check_variant, strategies

EXAMPLES = [
    load_variant(path)
    for path in sorted(Path(__file__).parents[2].glob("examples/variants/*.toml"))
]


@pytest.mark.parametrize("variant", [*presets.ALL, *EXAMPLES], ids=str)
def test_the_presets_and_the_examples_obey_every_law(variant):
    assert variant.warnings() == ()
    check_variant(variant, examples=10)


@settings(max_examples=max(150, settings().max_examples))
@given(strategies.games(strategies.variants(jokers=True, draws=True), rulings=True))
def test_games_of_any_valid_variant_obey_the_laws_of_play(game):
    for law in check._OF_PLAY:
        law(game)


@given(strategies.variants(jokers=True, draws=True))
def test_any_valid_variant_obeys_the_laws_of_scoring(variant):
    for law in check._OF_SCORING:
        law(variant)
