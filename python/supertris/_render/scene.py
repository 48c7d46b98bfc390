"""What a diagram shows and says, whatever it is drawn with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from supertris._values.grid import Grid
from supertris._values.move import Move, path_text
from supertris._values.outcome import Reason
from supertris._values.player import PLAYERS, Player
from supertris._values.rules import Rules

Path = tuple[int, ...]

_MOST_PARENTS = 4
_LONGEST_FULL_PATH = 8


class View(NamedTuple):
    """A grid, with the target and the last move as paths from it; `None` if they lie elsewhere."""

    grid: Grid
    path: Path
    target: Path | None
    last_move: Path | None
    is_allowed: bool
    """Whether it takes marks and is, or lies inside, the target."""

    @property
    def is_active(self) -> bool:
        """Whether the next move can be made somewhere inside it."""
        return self.is_allowed or self.target is not None

    @property
    def is_spent(self) -> bool:
        """Whether it is closed and takes no more marks, so that its cells may fade."""
        return not (self.grid.is_open or self.grid.takes_marks)

    def square(self, index: int) -> View:
        """One of a game's squares."""
        grid = cast(Grid, self.grid[index])
        target = _below(self.target, index)
        is_allowed = grid.takes_marks and (self.is_allowed or target == ())
        return View(grid, (*self.path, index), target, _below(self.last_move, index), is_allowed)

    def squares(self) -> list[View]:
        return [self.square(index) for index in range(9)]

    def state(self) -> str:
        outcome = self.grid.outcome
        if outcome is None:
            return "open"
        return f"{outcome.winner.name} won" if outcome.winner else "tied"

    def marks(self) -> list[Player | None]:
        """A board's cells."""
        return cast("list[Player | None]", list(self.grid))


def _below(path: Path | None, index: int) -> Path | None:
    return path[1:] if path and path[0] == index else None


def _place_of(move: Move, root: Grid, was_played: bool) -> Path:
    """The move's cell or, if it was played in a board that is now a nested game, that game."""
    grid = root
    for depth, index in enumerate(move.path[:-1]):
        if not grid.is_game:
            board = short_path(move.path[:depth])
            raise ValueError(
                f"cannot highlight {short_path(move.path)}: {board} is a board, not a nested game"
            )
        grid = cast(Grid, grid[index])
    if not grid.is_game:
        return move.path
    if was_played:
        return move.path[:-1]
    raise ValueError(
        f"cannot highlight {short_path(move.path)}: it is a square of a nested game, not a cell"
    )


class Scene:
    """The root, the game in play if that is a nested one, and the nearest games between them."""

    def __init__(
        self,
        root: Grid,
        rules: Rules,
        turn: Player,
        target: Path,
        history: Sequence[Move],
        legal_moves: Sequence[Move],
        highlight: Iterable[Move] = (),
    ) -> None:
        self.rules, self.turn, self.target = rules, turn, target
        self.last_move = history[-1].path if history else None
        self.legal_moves = [move.path for move in legal_moves]
        played = set(history)
        self.highlights = sorted({_place_of(move, root, move in played) for move in highlight})
        live_target = target if legal_moves else None
        games = [View(root, (), live_target, self.last_move, live_target == ())]
        for index in target:
            square = games[-1].square(index)
            if square.grid.is_game:
                games.append(square)
        self.root = games[0]
        self.in_play = games[-1]
        self.panels = [self.root, self.in_play] if len(games) > 1 else games
        between = games[1:-1]
        self.parents = between[-_MOST_PARENTS:]
        self.hidden_parents = between[:-_MOST_PARENTS]

    def hidden_levels(self) -> str:
        count = len(self.hidden_parents)
        return "level 1" if count == 1 else f"levels 1-{count}"

    def status(self) -> str:
        """Whose turn it is and where, or how the game ended."""
        outcome = self.root.grid.outcome
        if outcome is None:
            return f"{self.turn.name} to move in {self._destination()}"
        x_squares, o_squares = (
            sum(square.grid.winner is player for square in self.root.squares())
            for player in PLAYERS
        )
        if outcome.winner is None:
            if self.rules.majority:
                return "Draw: no line, and no majority"
            return "Draw: no line, and no open square"
        if outcome.reason is Reason.SUDOKU:
            loser = outcome.winner.opponent
            return f"{outcome.winner.name} wins: {loser.name} has {self._excess(loser)}"
        if outcome.reason is Reason.MAJORITY:
            most, fewest = max(x_squares, o_squares), min(x_squares, o_squares)
            return f"{outcome.winner.name} wins by majority, {most} to {fewest}"
        return f"{outcome.winner.name} wins with squares {numbers(self.root.grid.line or ())}"

    def details(self) -> list[str]:
        rules = f"rules {self.rules}"
        if self.last_move is None:
            return [rules]
        played_in = self.root
        for index in self.last_move[:-1]:
            played_in = played_in.square(index)
        fate = " (tied, so now a game)" if played_in.grid.is_game else ""
        return [f"last move {short_path(self.last_move)}{fate}", rules]

    def excess_of(self, count: int) -> int:
        """How far a count is over the sudoku limit; negative if under it or if there is none."""
        limit = self.rules.sudoku
        return -1 if limit is None else count - limit

    def _destination(self) -> str:
        target = self.target
        if target != self.in_play.path:
            return f"board {short_path(target)}"
        squares = "square" if self.rules.fractal else "board"
        has_won_boards = any(
            each.is_allowed and each.grid.winner for each in self.in_play.squares()
        )
        anywhere = f"any open or won {squares}" if has_won_boards else f"any open {squares}"
        return f"{anywhere} of game {short_path(target)}" if target else anywhere

    def _excess(self, loser: Player) -> str:
        rows, columns = self.root.grid._line_counts(loser)
        most = max(rows + columns)
        line = (
            f"row {rows.index(most) + 1}" if most in rows else f"column {columns.index(most) + 1}"
        )
        return f"{most} marks in {line}"


def heading(game: View) -> str:
    return f"game {short_path(game.path)}, level {len(game.path)}" if game.path else "root game"


def short_path(path: Path) -> str:
    if len(path) <= _LONGEST_FULL_PATH:
        return path_text(path)
    return f"{path_text(path[:2])}-...-{path_text(path[-3:])}"


def numbers(indices: Iterable[int]) -> str:
    return ", ".join(str(index + 1) for index in indices)
