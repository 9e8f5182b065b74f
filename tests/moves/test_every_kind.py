"""Every kind of action is known wherever actions go. A new kind fails here until it is."""

from functools import cache
from itertools import product
from typing import get_args

import pytest

from bideuchre import (
    Action,
    Game,
    Phase,
    Record,
    View,
    every_action,
    parse_action,
    presets,
    validate_record,
)
from bideuchre.bots import HeuristicBot, RandomBot, SearchBot
from bideuchre.solver import sample_deals

VARIANTS = (
    presets.KITTY,
    presets.ONTARIO,
    presets.ONTARIO.derive(house_rules=["defenders_may_fold"]),
)


@cache
def moments():
    """For each kind of action, a game in which one is legal, and that action."""
    found = {}
    for variant, seed in product(VARIANTS, range(4)):
        game, bot = Game(variant, seed=seed), RandomBot(seed=seed)
        while not game.is_over and game.ply < 500:
            action = bot.choose(game.view(game.to_act))
            found.setdefault(type(action), (game, action))
            game = game.apply(action)
    return found


def test_every_phase_but_the_last_has_an_action():
    assert {kind.phase for kind in get_args(Action)} == set(Phase) - {Phase.OVER}


@pytest.mark.parametrize("kind", get_args(Action))
def test_the_action_is_listed_parsed_saved_and_recorded(kind):
    game, action = moments()[kind]
    variant, later = game.variant, game.apply(action)
    assert action in every_action(variant)
    assert parse_action(variant, str(action)) == parse_action(variant, action.to_dict()) == action
    assert Game.from_json(later.to_json()) == later
    assert later.events(None, since=game.ply)
    while later.phase not in (Phase.DEAL, Phase.OVER):
        later = later.apply(later.legal_actions()[0])
    record = Record.parse(str(Record.from_game(later)))
    assert validate_record(record).is_proved
    assert record.to_game().deal.history == later.deal.history


@pytest.mark.parametrize("kind", get_args(Action))
def test_the_view_that_offers_it_is_read_sampled_and_answered(kind):
    game, _ = moments()[kind]
    view = game.view(game.to_act)
    assert View.from_dict(view.to_dict()) == view
    for bot in (HeuristicBot(), SearchBot(effort=0.1)):
        assert bot.choose(view) in view.legal_actions
    if game.phase is not Phase.DEAL:
        assert next(sample_deals(view, seed=1)).legal_actions() == view.legal_actions


def test_each_phase_is_explained_in_its_own_words():
    games = {game.phase: game for game, _ in moments().values()}.values()
    tasks = {game.view(None).explain().task.split(maxsplit=2)[2] for game in games}
    assert len(tasks) == len(games)
