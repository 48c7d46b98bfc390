"""The Gymnasium environment: one agent against an opponent."""

from __future__ import annotations

from collections.abc import Callable
from copy import deepcopy
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from supertris import Board, Engine, IllegalMoveError, Move, Player, Rules
from supertris._base.checks import as_integer, integer_between, quote
from supertris._base.limits import STRONGEST_LEVEL
from supertris.envs._game import ACTIONS, Flags, GameEnv, as_action, planes_space

if TYPE_CHECKING:
    from typing_extensions import Self

Opponent = Callable[[Board], Move | str | int]

# Each reply has an engine of its own, so a copy of the environment plays on exactly alike.
_ENGINE_HASH_MB = 4


class SuperTrisEnv(GameEnv, gymnasium.Env[Flags, SupportsIndex]):
    """A step is the agent's move and the opponent's reply.

    `opponent` is a level of the engine, from 1 to 10, or a function that gets a copy of the board
    and returns its move; the default plays at random. `player` is the agent's side: `"x"`, which
    moves first, `"o"`, or `"random"` to draw one for each game.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = "classic",
        *,
        opponent: Opponent | int | str | None = None,
        player: Player | str = "x",
        render_mode: str | None = None,
    ) -> None:
        self._set_up(rules, render_mode)
        self._opponent = _as_opponent(opponent)
        self._sides = list(Player) if player == "random" else [Player(player)]
        self._player = self._sides[0]
        self._is_playing = False
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)
        self.observation_space = planes_space()

    def __copy__(self) -> Self:
        """It shares only the opponent, which may be a large network."""
        return deepcopy(self, {id(self._opponent): self._opponent})

    @property
    def player(self) -> Player:
        """The agent's side in this game."""
        return self._player

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that sb3-contrib's `MaskablePPO` calls."""
        return self._planes_and_mask(self._player, self._is_playing)[1].astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Flags, dict[str, Any]]:
        """Starts a new game, in which the opponent has already moved if it is X."""
        super().reset(seed=seed)
        self._is_playing = False  # Until the opponent has moved without an error.
        self._restart()
        self._player = self._sides[self.np_random.integers(len(self._sides))]
        if self._board.turn is not self._player:
            self._reply()
        self._is_playing = True
        return self._observe()

    def step(self, action: SupportsIndex) -> tuple[Flags, float, bool, bool, dict[str, Any]]:
        """Plays a `Move.index`. An illegal one loses, since many learners know no masks."""
        index = as_action(action)
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is in play: call reset() first")
        is_legal = self._board.is_legal(index)
        if is_legal:
            self._play_round(index)
        self._is_playing = is_legal and not self._board.is_over()
        planes, info = self._observe(illegal_action=not is_legal)
        reward = self._reward(self._player) if is_legal else -1.0
        return planes, reward, not self._is_playing, False, info

    def _observe(self, illegal_action: bool = False) -> tuple[Flags, dict[str, Any]]:
        planes, mask = self._planes_and_mask(self._player, self._is_playing)
        return planes, {"action_mask": mask, "illegal_action": illegal_action}

    def _play_round(self, index: int) -> None:
        self._board.push(index)
        if self._board.is_over():
            return
        try:
            self._reply()
        except BaseException:
            self._board.pop()  # Or the agent's next action would be played for the opponent.
            raise

    def _reply(self) -> None:
        if self._opponent is None:
            moves = self._board.legal_moves()
            self._board.push(moves[self.np_random.integers(len(moves))])
            return
        if isinstance(self._opponent, int):
            seed = int(self.np_random.integers(2**63))
            engine = Engine(level=self._opponent, hash_mb=_ENGINE_HASH_MB, seed=seed)
            self._board.push(engine.search(self._board).pv[0])
            return
        move = self._opponent(self.board)
        try:
            self._board.push(move)
        except (TypeError, ValueError) as error:
            raise IllegalMoveError(f"the opponent gave a bad move: {error}") from None


def _as_opponent(opponent: Opponent | int | str | None) -> Opponent | int | None:
    """`None` stands for random play, which draws from the environment's own generator."""
    if opponent is None or callable(opponent):
        return opponent
    expected = "'random', a level or a function"
    if not isinstance(opponent, str):
        level = as_integer("opponent", opponent, expected)
        return integer_between("the opponent's level", level, 1, STRONGEST_LEVEL)
    if opponent != "random":
        raise ValueError(f"opponent must be {expected}, not {quote(opponent)}")
    return None
