"""Bid Euchre as a PettingZoo environment, one deal to an episode. Install pettingzoo first.

An action is a place in `every_action(variant)`. An observation is built from the seat's view alone,
so it cannot leak a card.
"""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from bideuchre import Game, Phase, Trump, Variant, View, every_action, presets


class BidEuchre(AECEnv):  # type: ignore[misc]
    """A seat's reward is its team's points, less the mean of the other teams'."""

    def __init__(self, variant: Variant | str = "standard") -> None:
        super().__init__()
        self.metadata = {"name": "bid_euchre_v0", "render_modes": ["ansi"]}
        self.variant, self.render_mode = presets.get(variant), "ansi"
        self.actions, self._shuffler = every_action(self.variant), Random()
        self.possible_agents = [f"player_{seat}" for seat in range(self.variant.players)]
        size = len(self._features(Game(self.variant).view(0)))
        seen: dict[str, spaces.Space[Any]] = {
            "observation": spaces.Box(0, max(self.variant.hand_size, 4), (size,), np.int8),
            "action_mask": spaces.Box(0, 1, (len(self.actions),), np.int8),
        }
        self.observation_spaces = {a: spaces.Dict(seen) for a in self.possible_agents}
        self.action_spaces = {a: spaces.Discrete(len(self.actions)) for a in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._shuffler = Random(int(seed))
        self.game = Game(self.variant, seed=self._shuffler.getrandbits(128)).apply("deal")
        self.agents = [*self.possible_agents]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.to_act or 0]

    def step(self, action: int | None) -> None:
        if action is None or self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game = self.game.apply(self.actions[action])
        self.agent_selection = self.agents[self.game.to_act or 0]
        if self.game.phase in (Phase.DEAL, Phase.OVER):
            points = self.game.scores
            for seat, agent in enumerate(self.agents):
                own = points[self.variant.team_of(seat)]
                self.rewards[agent] = own - (sum(points) - own) / (len(points) - 1)
                self.terminations[agent] = True
            self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game.view(self.possible_agents.index(agent))
        legal = () if view.phase is Phase.DEAL else view.legal_actions
        return {
            "observation": np.array(self._features(view), np.int8),
            "action_mask": np.array([*_counts(legal, self.actions)], np.int8),
        }

    def _features(self, view: View) -> list[int]:
        """Counts of cards and calls. The seats are taken clockwise from the viewer's own."""
        cards, players, contract = self.variant.cards, self.variant.players, view.contract
        calls = [action for action in self.actions if action.phase is Phase.AUCTION]
        past = [play for trick in view.tricks for play in trick.plays]
        features = [
            *_counts([view.phase], [*Phase]),
            *_counts([contract and contract.trump], [*Trump]),
        ]
        for known in (view.hand, view.discarded, view.given):
            features += _counts(known, cards)
        for seat in ((turn + (view.seat or 0)) % players for turn in range(players)):
            features += [seat == view.dealer, seat == (contract and contract.maker)]
            features += [seat in view.sitting_out, view.tricks_won[view.seat_teams[seat]]]
            features += map(bool, _counts((call for by, call in view.calls if by == seat), calls))
            for plays in (past, view.trick.plays if view.trick else ()):
                features += _counts((card for by, card in plays if by == seat), cards)
        return features

    def render(self) -> str:
        return "\n".join(event.describe(self.game.names) for event in self.game.events(None))

    def close(self) -> None:
        """There is nothing to let go of."""


def _counts(items: Iterable[object], kinds: Sequence[object]) -> Iterator[int]:
    return map([*items].count, kinds)
