"""What both environments are: one flat game that can be played, observed and rendered."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from supertris import Board, Move, Player, Rules
from supertris._base.checks import integer_between
from supertris.envs._picture import draw

if TYPE_CHECKING:
    from typing_extensions import Self

ACTIONS = 81
Flags = NDArray[np.int8]

_PLANES_SHAPE = (3, 9, 9)
_SIDES = tuple(Player)
_PLACE_OF = [9 * move.row + move.col for move in Board().legal_moves()]  # In a plane, by action.


def planes_space() -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, _PLANES_SHAPE, np.int8)


def mask_space() -> gymnasium.Space[Any]:
    return gymnasium.spaces.Box(0, 1, (ACTIONS,), np.int8)


def as_action(action: SupportsIndex | None) -> int:
    return integer_between("an action", action, 0, ACTIONS - 1)


class GameEnv:
    """Its state is a `Board` and bytes, so deep copies and pickles hold the whole game."""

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
        # Kept beside the board, since reading its 81 cells would cost more than the whole step.
        self._marks = [bytearray(ACTIONS) for _ in _SIDES]

    def _play(self, move: Move | str | int) -> None:
        marks = self._marks[_SIDES.index(self._board.turn)]
        self._board.push(move)
        marks[_PLACE_OF[self._board.history[-1].index]] = 1

    def _take_back(self) -> None:
        move = self._board.pop()
        self._marks[_SIDES.index(self._board.turn)][_PLACE_OF[move.index]] = 0

    def _planes_and_mask(self, player: Player, can_move: bool) -> tuple[Flags, Flags]:
        """The planes are those of `Batch.observation()`, so that a network suits both."""
        # Bytes until the end: for so few flags, they are much quicker to set than NumPy's arrays.
        mask, legal_cells = bytearray(ACTIONS), bytearray(ACTIONS)
        for move in self._board.legal_moves() if can_move else ():
            action = move.index
            mask[action] = legal_cells[_PLACE_OF[action]] = 1
        side = _SIDES.index(player)
        planes = self._marks[side] + self._marks[1 - side] + legal_cells
        return np.ndarray(_PLANES_SHAPE, np.int8, planes), np.ndarray(ACTIONS, np.int8, mask)

    def _reward(self, player: Player) -> float:
        outcome = self._board.outcome()
        if outcome is None or outcome.winner is None:
            return 0.0
        return 1.0 if outcome.winner is player else -1.0
