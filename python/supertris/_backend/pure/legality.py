"""Finding the cell that a move names, or the reason why it cannot be played."""

from __future__ import annotations

from supertris._backend.pure.tree import FREE, Tree
from supertris._base.errors import IllegalMoveError
from supertris._values.move import path_text

_LONGEST_SHOWN = 12


def brief(path: tuple[int, ...]) -> str:
    """A path for an error message: a long one loses its middle."""
    if len(path) > _LONGEST_SHOWN:
        return f"{path_text(path[:4])}-...-{path_text(path[-4:])}"
    return path_text(path)


def path_of_index(tree: Tree, index: int) -> tuple[int, ...]:
    game = tree.games[tree.active]
    if tree.forced == FREE and game.open & game.nested and game.result is None:
        raise IllegalMoveError(
            f"index {index} is ambiguous: this free move could start a nested game, "
            "so give a Move or its text"
        )
    return (*game.path, *divmod(index, 9))


def game_of_move(tree: Tree, path: tuple[int, ...]) -> int:
    """The row of the game that a legal move is played in."""

    def refusal(reason: str) -> IllegalMoveError:
        return IllegalMoveError(f"{brief(path)} is illegal: {reason}")

    if tree.games[0].result is not None:
        raise refusal("the game is over")
    target = tree.target()
    if path[: len(target)] != target:
        kind = "game" if tree.forced == FREE else "board"
        raise refusal(f"wrong board, the move must be in {kind} {brief(target)}")
    row = 0
    for level, square in enumerate(path[:-1], 1):
        game = tree.games[row]
        child, is_last = game.children[square], level == len(path) - 1
        if not game.taking_marks(tree.rules) >> square & 1:
            raise refusal(f"{'game' if child else 'board'} {brief(path[:level])} is closed")
        if child and is_last:
            raise refusal(
                f"{brief(path[:level])} is a nested game, so name a board and a cell in it"
            )
        if not child and not is_last:
            raise refusal(f"{brief(path[:level])} is a board, not a nested game")
        row = child or row
    if not game.empty_cells(path[-2]) >> path[-1] & 1:
        raise refusal("the cell is taken")
    return row
