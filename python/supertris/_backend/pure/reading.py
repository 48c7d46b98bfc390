"""One game of a tree, in the forms that evaluations and networks want."""

from __future__ import annotations

from supertris._backend.pure.game import MEMBERS, Game
from supertris._backend.pure.tree import Tree
from supertris._base.checks import quote
from supertris._values.move import as_game_path, path_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

# Where each board's top left cell lies in a plane of rows and columns.
_CORNERS = (0, 3, 6, 27, 30, 33, 54, 57, 60)


def game_at(tree: Tree, path: Iterable[int]) -> Game:
    game = tree.games[0]
    for square in as_game_path(path):
        if not game.children[square]:
            raise ValueError(
                f"square {quote(path_text((*game.path, square)))} is not a nested game"
            )
        game = tree.games[game.children[square]]
    return game


def cells(game: Game) -> bytes:
    out = bytearray(81)
    for mark, boards in enumerate(game.marks, 1):
        for board, marks in enumerate(boards):
            for cell in MEMBERS[marks]:
                out[9 * board + cell] = mark
    return bytes(out)


def squares(game: Game) -> bytes:
    out = bytearray(b"\3" * 9)
    for state, mask in ((0, game.open), (4, game.open & game.nested), *enumerate(game.won, 1)):
        for square in MEMBERS[mask]:
            out[square] = state
    return bytes(out)


def bitboard(marks: list[int]) -> int:
    return sum([cells << 9 * board for board, cells in enumerate(marks)])


def planes(tree: Tree, game: Game) -> bytearray:
    legal = [
        (board, empty) for row, board, empty in tree.allowed_boards() if tree.games[row] is game
    ]
    layers = (enumerate(game.marks[tree.side]), enumerate(game.marks[tree.side ^ 1]), legal)
    out = bytearray(3 * 81)
    for plane, boards in enumerate(layers):
        for board, mask in boards:
            for cell in MEMBERS[mask]:
                out[81 * plane + _CORNERS[board] + cell // 3 * 9 + cell % 3] = 1
    return out
