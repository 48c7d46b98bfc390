"""What both environments are: one flat game that can be played, observed and rendered."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from supertris import Board, Player, Rules
from supertris._base.checks import integer_between
from supertris.envs._picture import draw

if TYPE_CHECKING:
    from typing_extensions import Self

ACTIONS = 81
Flags = NDArray[np.int8]

_PLANES_SHAPE = (3, 9, 9)
# Where each action lies in the flattened planes.
_LEGAL_CELL_OF = np.array([2 * ACTIONS + 9 * move.row + move.col for move in Board().legal_moves()])


def planes_space() -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, _PLANES_SHAPE, np.int8)


def mask_space() -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, (ACTIONS,), np.int8)


def as_action(action: SupportsIndex | None) -> int:
    return integer_between("an action", action, 0, ACTIONS - 1)


class GameEnv:
    """Its state is a `Board`, so deep copies and pickles hold the whole game."""

    metadata: dict[str, Any]
    render_mode: str | None

    def _set_up(self, rules: Rules | str, render_mode: str | None) -> None:
        modes = self.metadata["render_modes"]
        if render_mode is not None and render_mode not in modes:
            raise ValueError(f"render_mode must be None or one of {modes}, not {render_mode!r}")
        self.render_mode = render_mode
        self._board = Board(rules=rules)
        if self._board.rules.fractal:
            raise ValueError(
                "an environment cannot play fractal, whose moves do not fit 81 actions"
            )
        self._restart()

    def __copy__(self) -> Self:
        """As with a `Board`: a copy that shared the game would spoil the original's."""
        return deepcopy(self)

    @property
    def board(self) -> Board:
        """A copy of the game, with its history."""
        return self._board.copy()

    def render(self) -> str | NDArray[np.uint8] | None:
        """The board as text under `ansi`, and as `uint8[400, 400, 3]` under `rgb_array`."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() needs a render_mode, given when the env is made.")
            return None
        if self.render_mode == "rgb_array":
            return draw(self._board)
        text = self._board.diagram(counts=bool(self._board.rules.sudoku))
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def _restart(self) -> None:
        self._board = Board(rules=self._board.rules)

    def _planes_and_mask(self, player: Player, can_move: bool) -> tuple[Flags, Flags]:
        """The planes are those of `Batch.observation()`, so that a network suits both."""
        planes = self._board.observation()
        if player is not self._board.turn:
            planes = planes.take((1, 0, 2), axis=0)
        if not can_move:
            planes[2] = 0
        return planes, planes.take(_LEGAL_CELL_OF)

    def _reward(self, player: Player) -> float:
        outcome = self._board.outcome()
        if outcome is None or outcome.winner is None:
            return 0.0
        return 1.0 if outcome.winner is player else -1.0
