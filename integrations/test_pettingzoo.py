import runpy
from functools import partial
from pathlib import Path

import pytest

from tests.table import each_preset

theirs = pytest.importorskip("pettingzoo.test")
BidEuchre = runpy.run_path(Path(__file__).parents[1] / "examples/pettingzoo_env.py")["BidEuchre"]


# PettingZoo warns of a mask beside the observation in all but its own card games.
@pytest.mark.filterwarnings("ignore:Observation (space for each|is not a NumPy)")
@each_preset
def test_it_passes_pettingzoos_own_tests(variant):
    theirs.api_test(BidEuchre(variant), num_cycles=60)
    theirs.seed_test(partial(BidEuchre, variant), num_cycles=60)


def test_the_mask_is_the_legal_actions_and_the_rewards_are_the_leads():
    env, rewards = BidEuchre("kitty_3"), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, rewards[agent], is_over, *_ = env.last()
        allowed = seen["action_mask"].nonzero()[0]
        assert is_over or {env.actions[at] for at in allowed} == set(env.game.legal_actions())
        env.step(None if is_over else allowed[-1])
    first, second, third = env.game.scores
    assert rewards["player_0"] == first - (second + third) / 2 != 0
