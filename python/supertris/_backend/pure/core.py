"""The base class of `Board`."""

from __future__ import annotations

from supertris._backend.pure import reading
from supertris._backend.pure.game import ALL, MEMBERS
from supertris._backend.pure.key import position_key
from supertris._backend.pure.legality import game_of_move, path_of_index
from supertris._backend.pure.notation import read_position, write_position
from supertris._backend.pure.tree import FREE, Tree
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._values.move import FLAT_MOVES, Move, as_move_or_index, trusted_move
from supertris._values.player import PLAYERS, Player
from supertris._values.rules import CLASSIC, Rules
from supertris._values.symmetry import transform_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, SupportsIndex

    from typing_extensions import Self

    from supertris._values.grid import GameRow


class _RootMoves(dict[int, list[Move]]):
    """The moves of a board of the root, by `board << 9 | empty cells`, listed when first needed."""

    def __missing__(self, key: int) -> list[Move]:
        moves = self[key] = [FLAT_MOVES[9 * (key >> 9) + cell] for cell in MEMBERS[key & ALL]]
        return moves


_ROOT_MOVES = _RootMoves()


class Core:
    __slots__ = ("_tree",)
    _tree: Tree

    def __new__(cls, /, *_args: object, **_kwargs: object) -> Self:
        core = super().__new__(cls)
        core._tree = Tree(CLASSIC, 0)
        return core

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self._tree.rules

    @property
    def turn(self) -> Player:
        """The side to move. It passes after the last move of a game too."""
        return PLAYERS[self._tree.side]

    @property
    def target(self) -> tuple[int, ...]:
        """The path of the grid that must be played in; `()` for the root."""
        return self._tree.target()

    @property
    def key(self) -> int:
        """A 64-bit hash of the rules and the position, the same on every backend and platform."""
        return position_key(self._tree.rules, write_position(self._tree))

    def push(self, move: Move | str | SupportsIndex, /) -> None:
        """Plays a `Move`, its text or its index. Raises `IllegalMoveError` if it is not legal."""
        tree = self._tree
        path = move.path if type(move) is Move else self._path_of(move)
        if len(path) == 2 and path[0] == tree.forced and not tree.active:
            board, cell = path  # Most moves are these, and need only one more check.
            if tree.games[0].empty_cells(board) >> cell & 1:
                tree.play(0, board, cell)
                return
        tree.play(game_of_move(tree, path), path[-2], path[-1])

    def pop(self, /) -> Move:
        """Undoes and returns the last move. Raises `IndexError` if there is none."""
        tree = self._tree
        if not tree.played:
            raise IndexError("there is no move to undo")
        move = self._move_of(tree.played[-1])
        tree.undo()
        return move

    def legal_moves(self, /) -> list[Move]:
        """A new list of the legal moves, in ascending order. Empty once the game is over."""
        tree = self._tree
        if tree.forced != FREE and not tree.active:
            return _ROOT_MOVES[tree.forced << 9 | tree.games[0].empty_cells(tree.forced)][:]
        moves: list[Move] = []
        for row, board, cells in tree.allowed_boards():
            if row:
                path = tree.games[row].path
                moves += [trusted_move((*path, board, cell)) for cell in MEMBERS[cells]]
            else:
                moves += _ROOT_MOVES[board << 9 | cells]
        return moves

    def is_over(self, /) -> bool:
        """Whether the game has ended."""
        return self._tree.games[0].result is not None

    def is_legal(self, move: Move | str | SupportsIndex, /) -> bool:
        """Whether `push` would accept this move."""
        try:
            game_of_move(self._tree, self._path_of(move))
        except (IllegalMoveError, NotationError):
            return False
        return True

    def position(self, /) -> str:
        """The position as text: the squares, the side to move and the target."""
        return write_position(self._tree)

    def _path_of(self, move: object) -> tuple[int, ...]:
        read = as_move_or_index(move)
        return read.path if isinstance(read, Move) else path_of_index(self._tree, read)

    def _move_of(self, played: tuple[int, ...]) -> Move:
        return trusted_move(self._tree.games[played[0]].path + played[1:3])

    def _start(self, rules: Rules, side: int, /) -> None:
        self._tree = Tree(rules, side)

    def _read(self, position: str, /) -> None:
        tree = Tree(self._tree.rules, 0)
        read_position(tree, position)
        self._tree = tree

    def _twin(self, history: bool, /) -> Self:
        twin = object.__new__(type(self))
        twin._tree = self._tree.copy(history)
        return twin

    def _ply(self, /) -> int:
        """The number of moves in the history."""
        return len(self._tree.played)

    def _active_game(self, /) -> tuple[int, ...]:
        return self._tree.games[self._tree.active].path

    def cells(self, /, path: Iterable[int] = ()) -> bytes:
        """The 81 cells of the game at `path`, by `Move.index`: 0 empty, 1 X, 2 O.

        A square that is a nested game reads as empty.
        """
        return reading.cells(reading.game_at(self._tree, path))

    def squares(self, /, path: Iterable[int] = ()) -> bytes:
        """The 9 squares of the game at `path`, a byte each.

        0 is an open board, 1 won by X, 2 won by O, 3 drawn, and 4 an open nested game.
        """
        return reading.squares(reading.game_at(self._tree, path))

    def bitboards(self, /, path: Iterable[int] = ()) -> tuple[int, int]:
        """X's and O's marks in the game at `path`. Bit i is the cell with `Move.index` i."""
        x_marks, o_marks = reading.game_at(self._tree, path).marks
        return reading.bitboard(x_marks), reading.bitboard(o_marks)

    def _planes(self, path: Iterable[int], /) -> bytearray:
        return reading.planes(self._tree, reading.game_at(self._tree, path))

    def _history(self, /) -> tuple[Move, ...]:
        return tuple(map(self._move_of, self._tree.played))

    def _result(self, /) -> tuple[int, int] | None:
        return self._tree.games[0].result

    def _canonical_key(self, /) -> int:
        text = write_position(self._tree)
        return min(position_key(self._tree.rules, transform_position(text, k)) for k in range(8))

    def _first_position(self, /) -> str:
        tree = self._tree.copy(history=True)
        while tree.played:
            tree.undo()
        return write_position(tree)

    def _games(self, /) -> list[GameRow]:
        rows: list[GameRow] = []
        for game in self._tree.games:
            # Nothing inside a closed game takes marks, and a parent comes before its children.
            is_live = rows[game.parent][5] >> game.path[-1] & 1 if rows else game.result is None
            taking_marks = game.taking_marks(self._tree.rules) if is_live else 0
            marks, won = (tuple(game.marks[0]), tuple(game.marks[1])), (game.won[0], game.won[1])
            rows.append((marks, won, game.open, tuple(game.children), game.result, taking_marks))
        return rows


class Shadowable:
    """native.pyi says what this is for."""

    _getter: Callable[[Any], object]

    def __new__(cls, getter: Callable[[Any], object], /) -> Self:
        attribute = super().__new__(cls)
        attribute._getter = getter
        return attribute

    def __get__(self, instance: object, owner: type | None = None, /) -> object:
        return property(self._getter) if instance is None else self._getter(instance)


def adopt_hot_methods(subclass: type[Core], /) -> None:
    """Only compiled methods are slower when inherited, so there is nothing to do here."""
