"""`Board`: a game and its history. The backend plays; all that is not hot is written here, once."""

from __future__ import annotations

from functools import cache

from supertris._backend import backend
from supertris._base.checks import as_flag, bounded_text, integer_between, wrong_type
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.limits import MAX_PICTURE_SIZE, MAX_POSITION_TEXT
from supertris._values.grid import Grid
from supertris._values.move import Move, as_game_path, as_move_or_index
from supertris._values.outcome import OUTCOMES, Outcome
from supertris._values.player import PLAYERS, Player
from supertris._values.rules import CLASSIC, Rules, as_rules
from supertris._values.symmetry import as_symmetry, transform_position

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, SupportsIndex

    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Self

    from supertris._render.scene import Scene

_CLASSIC_TEXT = "classic"  # Python interns it, so `is` finds this word in any caller's source.
_PICKLE_VERSION = 1
_OWN_SLOTS = ("__weakref__", "__dict__")


class Board(backend.Core):
    """A game under one set of rules, with the moves that led to it.

    It starts from `position`, or empty with `first` (X by default) to move. Boards are equal
    if their rules and positions are. They cannot be hashed, so use `key` or `position` instead.

    >>> board = st.Board(rules="fractal+sudoku=5")
    >>> board.push("5-3")
    >>> board.turn, board.target, board.root[4][2]
    (Player.O, (2,), Player.X)
    """

    __slots__ = ("__weakref__",)

    def __init__(
        self,
        position: str | None = None,
        rules: Rules | str = "classic",
        *,
        first: Player | str | None = None,
    ) -> None:
        if position is None and first is None and rules is _CLASSIC_TEXT:
            # A loop of random games calls `Board()` for each, so that skips the checks.
            self._start(CLASSIC, 0)
            return
        if position is not None and first is not None:
            raise ValueError("give a position or first, not both: a position says who is to move")
        self._set_up(
            as_rules(rules), position, 0 if first is None else PLAYERS.index(Player(first))
        )

    def _set_up(self, rules: Rules, position: str | None, side: int = 0) -> None:
        self._start(rules, side)
        if position is not None:
            self._read(_plain_position(position))

    def _replay(self, rules: Rules, start: str, moves: Iterable[Move | str]) -> None:
        self._set_up(rules, start)
        for move in moves:
            backend.Core.push(self, move)  # A subclass's `push` has already seen these moves.

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves pushed so far."""
        return self._history()

    # Subclasses that are older than these attributes may have their own of the same names. So they
    # can be shadowed, and the library reads their private twins from the class, where a subclass's
    # `_planes` or `_ply` cannot hide them.
    ply = backend.Shadowable(backend.Core._ply)

    @backend.Shadowable
    def start(self) -> str:
        """The text of the position that the history starts from."""
        return self._first_position()

    @backend.Shadowable
    def active_game(self) -> tuple[int, ...]:
        """The path of the innermost game that is or holds the target."""
        return Board._active_game(self)

    @backend.Shadowable
    def canonical_key(self) -> int:
        """The least `key` of the position's eight images, which they therefore share."""
        return Board._canonical_key(self)

    def observation(self, path: Iterable[int] = ()) -> NDArray[np.int8]:
        """`int8[3, 9, 9]`: the planes of `Batch.observation`, for the game at `path`."""
        return _planes_reader()(Board._planes(self, path))

    @property
    def root(self) -> Grid:
        """A read-only snapshot of the tree of games and boards."""
        return Grid(self._games(), 0, None)

    def outcome(self) -> Outcome | None:
        """Who won and why; `None` while the game is open."""
        result = self._result()
        return None if result is None else OUTCOMES[result]

    def line_counts(
        self, player: Player | str, path: Iterable[int] = ()
    ) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """A player's marks in each of the nine rows and nine columns of the game at `path`."""
        player = Player(player)
        steps = as_game_path(path)
        Board.squares(self, steps)  # Refuses a path that leads to no game.
        game: Any = self.root
        for step in steps:
            game = game[step]
        return Grid._line_counts(game, player)

    def transformed(self, k: int) -> Self:
        """The image of the whole game, history included, under symmetry `k`.

        0 to 3 turn it clockwise by that many quarters; 4 to 7 flip it left to right first.
        """
        k = as_symmetry(k)
        image = self.copy(history=False)
        start = transform_position(self._first_position(), k)
        image._replay(self.rules, start, [move.transformed(k) for move in self._history()])
        return image

    def copy(self, history: bool = True) -> Self:
        """A board of the same class that shares nothing with this one."""
        if type(self) is Board and type(history) is bool:
            return self._twin(history)
        return self._copy(as_flag("history", history), {})

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self._copy(True, memo)

    def _copy(self, history: bool, memo: dict[int, object]) -> Self:
        twin = Board._twin(self, history)
        if type(self) is not Board:
            from copy import deepcopy

            memo[id(self)] = twin
            twin._set_attributes(deepcopy(self._attributes(), memo))
        return twin

    def _attributes(self) -> dict[str, object]:
        """What a subclass has added."""
        attributes = dict(getattr(self, "__dict__", {}))
        for cls in type(self).__mro__[: type(self).__mro__.index(Board)]:
            for name, member in vars(cls).items():
                is_slot = type(member).__name__ == "member_descriptor"
                if is_slot and name not in _OWN_SLOTS and hasattr(self, name):
                    attributes[name] = getattr(self, name)
        return attributes

    def _set_attributes(self, attributes: dict[str, object]) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def __reduce__(self) -> tuple[object, ...]:
        import copyreg

        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> tuple[Any, ...]:
        # The start and the moves are stored as text, which both backends read without recursion.
        moves = " ".join(map(str, self._history()))
        return _PICKLE_VERSION, str(self.rules), self._first_position(), moves, self._attributes()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError(f"this board was pickled in format {state[0]}; upgrade supertris")
        _, rules, start, moves, attributes = state
        self._replay(as_rules(rules), start, moves.split())
        self._set_attributes(attributes)

    def to_json(self) -> str:
        """The whole game, history included, as one line of JSON."""
        from supertris._board.json_game import write_fields

        moves = [str(move) for move in self.history]
        return write_fields(
            rules=str(self.rules),
            start=self._first_position(),
            moves=moves,
            position=self.position(),
        )

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """The game that `to_json` wrote."""
        from supertris._board.json_game import read_fields

        game = read_fields(text)
        board = cls(game["start"], game["rules"])
        for number, move in enumerate(game["moves"], 1):
            if not isinstance(move, str):
                raise NotationError(f"move {number} of the game must be text")
            try:
                board.push(move)
            except (IllegalMoveError, NotationError) as error:
                raise type(error)(f"move {number} of the game: {error}") from None
        if board.position() != Board(game["position"], game["rules"]).position():
            raise NotationError("the game's moves do not lead to its position")
        return board

    def diagram(self, *, counts: bool = False) -> str:
        """A text picture. `counts` adds each player's marks per row and column on the edges."""
        from supertris._render.text import draw

        return draw(_scene(self), counts=as_flag("counts", counts))

    def svg(
        self,
        *,
        counts: bool = False,
        highlight: Iterable[Move | str | SupportsIndex] = (),
        size: int | None = None,
    ) -> str:
        """An SVG picture. `counts` adds each player's marks per row and column on the edges.

        `highlight` puts heavy corners around the cells of these moves, marked or empty. `size` is
        the width in pixels, and the height follows from it.
        """
        return _picture(self, counts, highlight, size)

    def png(
        self,
        *,
        counts: bool = False,
        highlight: Iterable[Move | str | SupportsIndex] = (),
        size: int | None = None,
    ) -> bytes:
        """The picture of `svg` as the bytes of a PNG file. It needs the extra `png`."""
        from supertris._render.png import from_svg

        return from_svg(_picture(self, counts, highlight, size))

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.diagram()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.position()!r}, {str(self.rules)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.rules == other.rules and self.position() == other.position()

    __hash__ = None  # type: ignore[assignment]


backend.adopt_hot_methods(Board)


def _picture(board: Board, counts: bool, highlight: Iterable[object], size: int | None) -> str:
    from supertris._render.svg import draw

    if size is not None:
        size = integer_between("size", size, 1, MAX_PICTURE_SIZE)
    if isinstance(highlight, (str, bytes, bytearray)) or not hasattr(highlight, "__iter__"):
        raise wrong_type("highlight", "a list of moves", highlight)
    game = Board._active_game(board)
    moves = (
        move if isinstance(move, Move) else Move.from_index(move, game)
        for move in map(as_move_or_index, highlight)
    )
    return draw(_scene(board, moves), counts=as_flag("counts", counts), size=size)


def _scene(board: Board, highlight: Iterable[Move] = ()) -> Scene:
    from supertris._render.scene import Scene

    legal_moves = board.legal_moves()
    return Scene(
        board.root, board.rules, board.turn, board.target, board.history, legal_moves, highlight
    )


@cache
def _planes_reader() -> Callable[[bytearray], NDArray[np.int8]]:
    """NumPy is imported at the first observation, and not again for each."""
    import numpy as np

    return lambda planes: np.ndarray((3, 9, 9), np.int8, planes)


def _plain_position(position: object) -> str:
    """Leaves the backends nothing but printable ASCII, with single spaces."""
    text = bounded_text("a position", position, MAX_POSITION_TEXT)
    text = " ".join(text.removeprefix("\ufeff").split())  # A file may start with that mark.
    if not (text.isascii() and text.isprintable()):
        stray = next(char for char in text if not (char.isascii() and char.isprintable()))
        raise NotationError(f"a position cannot hold the character {stray!a}")
    return text


def as_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise wrong_type("board", "a Board", board)
    return board


def plain_copy(board: Board) -> Board:
    """The game on a `Board` itself, whose `ply`, `start` and `push` no subclass has changed."""
    copy = Board()
    copy._replay(board.rules, board._first_position(), board._history())
    return copy
