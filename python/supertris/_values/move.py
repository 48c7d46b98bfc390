"""A move: the path from the root to a cell."""

from __future__ import annotations

from supertris._base.checks import (
    as_integer,
    bounded_text,
    integer_between,
    quote,
    show_integer,
    wrong_type,
)
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.frozen import Frozen
from supertris._base.limits import MAX_LEVEL, MAX_MOVE_TEXT
from supertris._values.symmetry import IMAGES, as_symmetry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

_LONGEST_PATH = MAX_LEVEL + 2
_STEP_BY_DIGIT = {str(step + 1): step for step in range(9)}
_DIGITS = "123456789"
# These can be iterated, but give characters, or steps in no order.
_NOT_PATHS = (str, bytes, bytearray, set, frozenset, dict)


class Move(Frozen):
    """The path to a cell, counted from 0: `Move((4, 2))` is `5-3`, cell 3 of board 5."""

    __slots__ = _fields = __match_args__ = ("path",)
    path: tuple[int, ...]

    def __init__(self, path: Iterable[int]) -> None:
        steps = as_path("a move's path", path, _LONGEST_PATH)
        if len(steps) < 2:
            raise ValueError("a move's path needs at least a board and a cell")
        self._freeze(steps)

    @staticmethod
    def parse(text: str) -> Move:
        """Reads a move such as `5-3`, or `5-3-7` in a nested game."""
        written = bounded_text("a move", text, MAX_MOVE_TEXT).strip()
        flat = FLAT_BY_TEXT.get(written)
        if flat is not None:
            return flat
        digits = written.split("-")
        if len(digits) < 2 or not all(digit in _STEP_BY_DIGIT for digit in digits):
            raise NotationError(
                f"{quote(text)} is not a move: write digits from 1 to 9 joined by dashes, as in 5-3"
            )
        if len(digits) > _LONGEST_PATH:
            raise NotationError(f"a move may go at most {MAX_LEVEL} levels deep")
        return trusted_move(tuple([_STEP_BY_DIGIT[digit] for digit in digits]))

    @staticmethod
    def at(row: int, col: int, game: Iterable[int] = ()) -> Move:
        """The move at a row and column, 0 to 8 from the top left, of the game at path `game`."""
        band, row_in_board = divmod(integer_between("row", row, 0, 8), 3)
        stack, col_in_board = divmod(integer_between("col", col, 0, 8), 3)
        prefix = as_path("game", game, MAX_LEVEL)
        return trusted_move((*prefix, 3 * band + stack, 3 * row_in_board + col_in_board))

    @staticmethod
    def from_index(index: int, game: Iterable[int] = ()) -> Move:
        """The move with this `index`, 0 to 80, in the game at path `game`."""
        place = divmod(integer_between("index", index, 0, 80), 9)
        return trusted_move(as_path("game", game, MAX_LEVEL) + place)

    @property
    def index(self) -> int:
        """`9 * board + cell`, within the move's own game."""
        return 9 * self.path[-2] + self.path[-1]

    @property
    def row(self) -> int:
        """The row within the move's own game, 0 to 8 from the top."""
        return self.path[-2] // 3 * 3 + self.path[-1] // 3

    @property
    def col(self) -> int:
        """The column within the move's own game, 0 to 8 from the left."""
        return self.path[-2] % 3 * 3 + self.path[-1] % 3

    def transformed(self, k: int) -> Move:
        """The image under symmetry `k`, as in `Board.transformed`."""
        image = IMAGES[as_symmetry(k)]
        return trusted_move(tuple([image[step] for step in self.path]))

    def __str__(self) -> str:
        return path_text(self.path)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    # Moves are compared and hashed in users' hot loops, so these skip the general `Frozen` ones.
    def __eq__(self, other: object) -> bool:
        return self.path == other.path if isinstance(other, Move) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.path)

    def __lt__(self, other: Move) -> bool:
        return self.path < other.path if isinstance(other, Move) else NotImplemented

    def __le__(self, other: Move) -> bool:
        return self.path <= other.path if isinstance(other, Move) else NotImplemented

    def __gt__(self, other: Move) -> bool:
        return self.path > other.path if isinstance(other, Move) else NotImplemented

    def __ge__(self, other: Move) -> bool:
        return self.path >= other.path if isinstance(other, Move) else NotImplemented


def path_text(path: Iterable[int]) -> str:
    return "-".join([_DIGITS[step] for step in path])


def as_path(name: str, path: Iterable[int], longest: int) -> tuple[int, ...]:
    if isinstance(path, _NOT_PATHS) or not hasattr(path, "__iter__"):
        raise wrong_type(name, "a sequence of integers", path)
    steps: list[int] = []
    for step in path:
        if len(steps) == longest:
            raise ValueError(f"{name} may have at most {longest} steps")
        steps.append(integer_between(f"each step of {name}", step, 0, 8))
    return tuple(steps)


def as_game_path(path: Iterable[int] = ()) -> tuple[int, ...]:
    return as_path("path", path, MAX_LEVEL)


def _new_move(path: tuple[int, ...]) -> Move:
    move = object.__new__(Move)
    object.__setattr__(move, "path", path)
    return move


# The root's 81 moves are made once and shared, by index.
FLAT_MOVES = tuple(_new_move(divmod(index, 9)) for index in range(81))
FLAT_BY_TEXT = {str(move): move for move in FLAT_MOVES}


def trusted_move(path: tuple[int, ...]) -> Move:
    """The move for a path that is known to be well formed."""
    return FLAT_MOVES[9 * path[0] + path[1]] if len(path) == 2 else _new_move(path)


def as_move_or_index(move: object) -> Move | int:
    """Reads whatever `Board.push` takes. Only the board can say which move an index is."""
    if isinstance(move, str):
        return FLAT_BY_TEXT.get(move) or Move.parse(move)
    if isinstance(move, Move):
        return move
    index = as_integer("a move", move, "a Move, its text or an index")
    if not 0 <= index < 81:
        raise IllegalMoveError(f"a move's index must be from 0 to 80, not {show_integer(index)}")
    return index
