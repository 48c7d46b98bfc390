"""A read-only view of a position's tree of games and boards."""

from __future__ import annotations

from supertris._base.checks import as_integer
from supertris._values.lines import first_line
from supertris._values.outcome import OUTCOMES, Outcome, Reason
from supertris._values.player import PLAYERS, Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    # A winner (0 X, 1 O, 2 nobody) and a reason, in the order of `Reason`.
    Result = tuple[int, int]
    # One game: marks[side][square], won[side], the open squares, the row of each square's nested
    # game (0 if it has none), the result, and the squares that take marks. Pickles hold these rows.
    Squares = tuple[int, ...]
    GameRow = tuple[tuple[Squares, Squares], tuple[int, int], int, Squares, Result | None, int]

# The three cells of a board's row, by X's marks in it and then O's.
_MARKS = (None, Player.X, Player.O, None)
_ROWS = [
    [tuple([_MARKS[(x >> i & 1) + 2 * (o >> i & 1)] for i in range(3)]) for o in range(8)]
    for x in range(8)
]


class Grid:
    """A game or a board, as it stood when `Board.root` was read.

    It has nine items. A game's are grids; a board's are a `Player` or `None`.
    """

    __slots__ = ("_game", "_games", "_items", "_square")

    def __init__(self, games: Sequence[GameRow], game: int, square: int | None) -> None:
        # The snapshot is a flat list, so that nothing recurses. A board is a square of its game.
        self._games = games
        self._game = game
        self._square = square
        self._items: tuple[Grid | Player | None, ...] = ()  # Listed when first needed.

    @property
    def is_game(self) -> bool:
        """Whether this is a game, and not a board."""
        return self._square is None

    @property
    def is_open(self) -> bool:
        """Whether it is neither won nor drawn."""
        return self.outcome is None

    @property
    def takes_marks(self) -> bool:
        """Whether a move may yet be played in it. Under `playable`, a won board can take marks."""
        squares = self._games[self._game][5]
        return bool(squares if self._square is None else squares >> self._square & 1)

    @property
    def winner(self) -> Player | None:
        """Who won it; `None` if it is open or drawn."""
        outcome = self.outcome
        return outcome.winner if outcome else None

    @property
    def outcome(self) -> Outcome | None:
        """Who won it and why; `None` while it is open."""
        _, won, open_squares, _, result, _ = self._games[self._game]
        if self._square is None:
            return None if result is None else OUTCOMES[result]
        if open_squares >> self._square & 1:
            return None
        for player, squares in zip(PLAYERS, won, strict=True):
            if squares >> self._square & 1:
                return Outcome(player, Reason.LINE)
        return Outcome(None, Reason.DRAW)

    @property
    def line(self) -> tuple[int, int, int] | None:
        """The three indices that won it; `None` unless a line did."""
        outcome = self.outcome
        if outcome is None or outcome.reason is not Reason.LINE:
            return None
        side = PLAYERS.index(outcome.winner)
        marks, won, open_squares, *_ = self._games[self._game]
        if self._square is not None:
            return first_line(marks[side][self._square])
        # Under `wild` the line may run through drawn squares.
        return first_line(won[side]) or first_line(~(open_squares | won[side ^ 1]))

    def __getitem__(self, index: int) -> Grid | Player | None:
        if type(index) is not int:
            index = as_integer("a grid's index", index)
        try:
            return (self._items or self._list_items())[index]
        except IndexError:
            raise IndexError("a grid's index must be from 0 to 8") from None

    def _list_items(self) -> tuple[Grid | Player | None, ...]:
        games, game, square = self._games, self._game, self._square
        if square is None:
            self._items = tuple(
                [
                    Grid(games, child, None) if child else Grid(games, game, index)
                    for index, child in enumerate(games[game][3])
                ]
            )
        else:
            x_marks, o_marks = games[game][0]
            x, o = x_marks[square], o_marks[square]
            self._items = (
                _ROWS[x & 7][o & 7] + _ROWS[x >> 3 & 7][o >> 3 & 7] + _ROWS[x >> 6][o >> 6]
            )
        return self._items

    def __len__(self) -> int:
        return 9

    def __iter__(self) -> Iterator[Grid | Player | None]:
        return iter(self._items or self._list_items())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return self._contents() == other._contents()

    def __hash__(self) -> int:
        return hash(self._contents())

    def __repr__(self) -> str:
        return f"<Grid: {'game' if self.is_game else 'board'}, {self.outcome or 'open'}>"

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        return None, {"_games": self._games, "_game": self._game, "_square": self._square}

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        slots = state[1]
        # Version 0.1 stored no sixth item. Under its rules an open game's open squares take marks.
        rows: list[Any] = [(*row, 0 if row[4] else row[2])[:6] for row in slots["_games"]]
        Grid.__init__(self, rows, slots["_game"], slots["_square"])

    def _contents(self) -> tuple[object, ...]:
        """All that is inside, flattened."""
        contents: list[object] = []
        pending: list[Grid | Player | None] = [self]
        while pending:
            item = pending.pop()
            if isinstance(item, Grid):
                contents.append((item.is_game, item.outcome))
                pending.extend(item)
            else:
                contents.append(item)
        return tuple(contents)

    def _line_counts(self, player: Player) -> tuple[tuple[int, ...], tuple[int, ...]]:
        rows, columns = [0] * 9, [0] * 9
        for square, cells in enumerate(self._games[self._game][0][PLAYERS.index(player)]):
            for cell in range(9):
                if cells >> cell & 1:
                    rows[square // 3 * 3 + cell // 3] += 1
                    columns[square % 3 * 3 + cell % 3] += 1
        return tuple(rows), tuple(columns)
