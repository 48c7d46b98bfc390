"""Results that no move can change, and how far off their end is, as in `search/finishing.cpp`."""

from __future__ import annotations

from supertris._backend.pure.game import ALL, HAS_LINE, MEMBERS, Game
from supertris._backend.pure.tree import Tree
from supertris._values.lines import LINE_MASKS, LINES

_PLIES_PER_MARK = 4
_PLIES_PER_NESTED_GAME = 60
_NEVER_WON = 1_000


def settled_result(tree: Tree) -> int | None:
    """1, 0 or -1 for the side to move, if the root's squares leave no other result."""
    if tree.rules.sudoku:
        return None
    best, worst = _best_result(tree, tree.side), -_best_result(tree, tree.side ^ 1)
    return best if best == worst else None


def _best_result(tree: Tree, side: int) -> int:
    root = tree.games[0]
    attainable, theirs = root.won[side], root.won[side ^ 1]
    for square in MEMBERS[root.open]:
        if tree.ties_nest(root) or _plies_to_win_board(root, side, square) < _NEVER_WON:
            attainable |= 1 << square
    if HAS_LINE[ALL ^ theirs if tree.rules.wild else attainable]:
        return 1
    lead = attainable.bit_count() - theirs.bit_count()
    return max(-1, min(lead, 1)) if tree.rules.majority else 0


def plies_left(tree: Tree, side: int, outermost: int) -> int:
    """A guess at the plies until the game at that level closes, if that side hurries."""
    game, done, plies = tree.games[tree.active], 0, 0
    while len(game.path) >= outermost:
        plies += _plies_to_close(game, side, tree.ties_nest(game), done)
        if not game.path:
            break
        game, done = tree.games[game.parent], 1 << game.path[-1]
    return plies


def _plies_to_close(game: Game, side: int, ties_nest: bool, done: int) -> int:
    """By a line or for want of open squares. The squares in `done` count as won."""
    to_win = [0 if (game.won[side] | done) >> square & 1 else _NEVER_WON for square in range(9)]
    to_close_all = 0
    for square in MEMBERS[game.open & ~done]:
        is_board = not game.children[square]
        to_fill = game.empty_cells(square).bit_count()
        plies = _plies_to_win_board(game, side, square) if is_board else _PLIES_PER_NESTED_GAME
        to_win[square] = min(plies, to_fill + _PLIES_PER_NESTED_GAME) if ties_nest else plies
        to_close_all += min(plies, to_fill) if is_board and not ties_nest else to_win[square]
    return min(to_close_all, *[to_win[a] + to_win[b] + to_win[c] for a, b, c in LINES])


def _plies_to_win_board(game: Game, side: int, board: int) -> int:
    theirs, empty = game.marks[side ^ 1][board], game.empty_cells(board)
    lacking = [(line & empty).bit_count() for line in LINE_MASKS if not line & theirs]
    return _PLIES_PER_MARK * min(lacking) if lacking else _NEVER_WON
