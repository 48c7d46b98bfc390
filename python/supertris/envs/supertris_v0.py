"""The PettingZoo environment: `player_0` is X and moves first, and `player_1` is O."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from supertris import Player, Rules
from supertris.envs._game import ACTIONS, Flags, GameEnv, as_action, mask_space, planes_space

__all__ = ["env", "raw_env"]

_PLAYER_OF = {"player_0": Player.X, "player_1": Player.O}
_AGENT_OF = {player: agent for agent, player in _PLAYER_OF.items()}


def env(rules: Rules | str = "classic", *, render_mode: str | None = None) -> AECEnv[str, Any, Any]:
    """As PettingZoo's own board games: an illegal action ends the game and costs its agent 1."""
    # Its TerminateIllegalWrapper would do the same, and cost several times as much as a step.
    return _OrderedEnv(raw_env(rules, render_mode=render_mode, illegal_reward=-1.0))


class _OrderedEnv(OrderEnforcingWrapper[str, Any, Any]):
    """PettingZoo's usual wrapper, whose copy has a game of its own. Pickles hold this name."""

    def __copy__(self) -> _OrderedEnv:
        return deepcopy(self)

    def __str__(self) -> str:
        return str(self.env)


class raw_env(GameEnv, AECEnv[str, Any, Any]):  # noqa: N801 (PettingZoo's name)
    """The game without wrappers.

    An illegal action raises `IllegalMoveError` and changes nothing. With an `illegal_reward`, it
    ends the game instead, with that reward for its agent and 0 for the other.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it)
        "name": "supertris_v0",
        "render_modes": ["ansi", "rgb_array", "human"],
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        render_mode: str | None = None,
        illegal_reward: float | None = None,
    ) -> None:
        self._illegal_reward = None if illegal_reward is None else float(illegal_reward)
        self._set_up(rules, render_mode)
        self.possible_agents = list(_PLAYER_OF)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _PLAYER_OF}
        self.observation_spaces = {
            agent: spaces.Dict({"observation": planes_space(), "action_mask": mask_space()})
            for agent in _PLAYER_OF
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts a new game. It has no chance in it, so `seed` goes to the action spaces."""
        if seed is not None:
            seeds = np.random.SeedSequence(seed).generate_state(len(self.action_spaces))
            for space, own_seed in zip(self.action_spaces.values(), seeds.tolist(), strict=True):
                space.seed(own_seed)
        self._restart()
        self.agents = self.possible_agents.copy()
        self.agent_selection = _AGENT_OF[self._board.turn]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Flags]:
        """The game from the agent's side. Only the agent to move has legal actions."""
        can_move = agent == self.agent_selection and not self.terminations.get(agent, True)
        planes, mask = self._planes_and_mask(_PLAYER_OF[agent], can_move)
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Plays a `Move.index`. Once the game is over, each agent steps with `None` to leave."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        index = as_action(action)
        if self._illegal_reward is not None and not self._board.is_legal(index):
            EnvLogger.warn_on_illegal_move()
            self._end({**self.rewards, agent: self._illegal_reward})
            return
        self._board.push(index)
        self.agent_selection = _AGENT_OF[self._board.turn]
        if self._board.is_over():
            self._end({name: self._reward(player) for name, player in _PLAYER_OF.items()})
        if self.render_mode == "human":
            self.render()

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this of whatever renders."""

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards = rewards
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()
