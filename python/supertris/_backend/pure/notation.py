"""Reading and writing positions."""

from __future__ import annotations

from supertris._backend.pure.game import HAS_LINE, LINE, MEMBERS, NOBODY, SUDOKU, Game
from supertris._backend.pure.legality import brief
from supertris._backend.pure.tree import Tree
from supertris._base.errors import NotationError
from supertris._values.move import path_text

# The winners that a text puts in front of its squares, by the square's path.
_Stated = dict[tuple[int, ...], int]
_WINNERS = ("x:", "o:")


def _is_disputed(tree: Tree, game: Game) -> bool:
    """Whether both players have a line in a game. Its marks then do not tell who won it."""
    return game.has_line_of_squares(tree.rules, 0) and game.has_line_of_squares(tree.rules, 1)


def _needs_winner(tree: Tree, game: Game, square: int) -> bool:
    if game.children[square]:
        child = tree.games[game.children[square]]
        return child.result is not None and child.result[1] == LINE and _is_disputed(tree, child)
    return HAS_LINE[game.marks[0][square]] and HAS_LINE[game.marks[1][square]]


def write_position(tree: Tree) -> str:
    pieces = []
    pending = [(0, 0)]
    while pending:
        row, square = pending.pop()
        game = tree.games[row]
        if square == 9:
            pieces.append(")" if row else "")
            continue
        pieces.append("/" if square else "")
        if _needs_winner(tree, game, square):
            pieces.append(_WINNERS[game.won[1] >> square & 1])
        pending.append((row, square + 1))
        if game.children[square]:
            pieces.append("(")
            pending.append((game.children[square], 0))
        else:
            cells = ["."] * 9
            for mark, boards in zip("xo", game.marks, strict=True):
                for cell in MEMBERS[boards[square]]:
                    cells[cell] = mark
            pieces += cells
    return f"{''.join(pieces)} {'xo'[tree.side]} {path_text(tree.target()) or '-'}"


def read_position(tree: Tree, text: str) -> None:
    """Fills a blank tree."""
    fields = text.lower().split()
    if len(fields) != 3:
        raise NotationError(
            f"a position has 3 fields (squares, side to move, target), not {len(fields)}"
        )
    squares, side, target = fields
    stated = _read_squares(tree, squares)
    if side not in ("x", "o"):
        raise NotationError("the side to move must be x or o")
    tree.side = "xo".index(side)
    for game in reversed(tree.games):  # Children come after their parents.
        _settle(tree, game, stated)
    _read_target(tree, target)
    for game in tree.games[1:]:
        is_started = game.nested or any(game.marks[0]) or any(game.marks[1])
        if is_started and game.result is None and tree.target()[: len(game.path)] != game.path:
            raise NotationError(f"{_name(game)} is open and started, so it must hold the target")


def _name(game: Game) -> str:
    return f"game {brief(game.path)}" if game.path else "the root game"


def _square_name(game: Game, square: int) -> str:
    return f"{'game' if game.children[square] else 'board'} {brief((*game.path, square))}"


def _read_squares(tree: Tree, text: str) -> _Stated:
    stated: _Stated = {}
    row, square = 0, 0
    for piece in text.split("/"):
        if square == 9:
            raise NotationError(f"{_name(tree.games[row])} has more than 9 squares")
        rest = piece
        while True:
            if rest.startswith(_WINNERS):
                stated[(*tree.games[row].path, square)], rest = _WINNERS.index(rest[:2]), rest[2:]
            if not rest.startswith("("):
                break
            row, square, rest = _open_game(tree, row, square), 0, rest[1:]
        cells = rest.rstrip(")")
        _read_board(tree.games[row], square, cells)
        square += 1
        for _ in range(len(rest) - len(cells)):
            if not row:
                raise NotationError("a ')' has no '(' before it")
            game = tree.games[row]
            _require_nine_squares(game, square)
            row, square = game.parent, game.path[-1] + 1
    if row:
        raise NotationError("a '(' is never closed")
    _require_nine_squares(tree.games[0], square)
    return stated


def _open_game(tree: Tree, row: int, square: int) -> int:
    if not tree.rules.fractal:
        raise NotationError("a nested game needs the fractal rule")
    if not tree.ties_nest(tree.games[row]):
        raise NotationError(f"a game is nested deeper than fractal={tree.rules.fractal} allows")
    return tree.nest(row, square)


def _require_nine_squares(game: Game, squares: int) -> None:
    if squares != 9:
        raise NotationError(f"{_name(game)} needs 9 squares, not {squares}")


def _read_board(game: Game, square: int, cells: str) -> None:
    stray = cells.lstrip("xo.")
    if stray or len(cells) != 9:
        fault = (
            f"holds '{stray[0]}', not x, o or ." if stray else f"needs 9 cells, not {len(cells)}"
        )
        raise NotationError(f"{_square_name(game, square)} {fault}")
    for cell, mark in enumerate(cells):
        if mark != ".":
            game.marks["xo".index(mark)][square] |= 1 << cell


def _settle(tree: Tree, game: Game, stated: _Stated) -> None:
    """Works out who owns each square and the game, and refuses what play cannot leave behind."""
    over_limit = [side for side in (0, 1) if _is_over_limit(game, side, tree.rules.sudoku or 0)]
    if len(over_limit) == 2:
        raise NotationError(f"both players are over the sudoku limit in {_name(game)}")
    for square in range(9):
        winner = stated.get((*game.path, square)) if stated else None
        owner = _owner_of(tree, game, square, winner, tree.ties_nest(game) and not over_limit)
        if winner is None and _needs_winner(tree, game, square):
            raise NotationError(
                f"both players have a line in {_square_name(game, square)}, "
                "so it needs its winner in front, as x: or o:"
            )
        if winner is not None and winner != owner:
            raise NotationError(
                f"{_square_name(game, square)} is said to be won by {'XO'[winner]}, "
                "but by its marks it is not"
            )
        if owner is not None:
            game.close_square(square, owner)
    if _is_disputed(tree, game) and not tree.rules.wild:
        raise NotationError(f"both players have a line in {_name(game)}")
    # Of two lines, the last mover's wins. A nested game's text names that player in front of it.
    mover = stated.get(game.path, 0) if game.path else tree.side ^ 1
    game.result = (
        (over_limit[0] ^ 1, SUDOKU) if over_limit else game.result_by_squares(tree.rules, mover)
    )


def _owner_of(tree: Tree, game: Game, square: int, stated: int | None, nests: bool) -> int | None:
    if game.children[square]:
        result = tree.games[game.children[square]].result
        return None if result is None else result[0]
    winners = [side for side in (0, 1) if HAS_LINE[game.marks[side][square]]]
    if len(winners) == 2:
        if tree.rules.playable:
            return stated
        raise NotationError(f"both players have a line in {_square_name(game, square)}")
    if winners or game.empty_cells(square):
        return winners[0] if winners else None
    if nests:
        raise NotationError(
            f"{_square_name(game, square)} is tied, so under fractal it must be a nested game"
        )
    return NOBODY


def _is_over_limit(game: Game, side: int, limit: int) -> bool:
    # The main diagonal's cells lie in every row and every column.
    diagonal = (0, 4, 8)
    return limit > 0 and any(
        game.fullest_line(side, board, cell) > limit for board in diagonal for cell in diagonal
    )


def _read_target(tree: Tree, text: str) -> None:
    digits = [] if text == "-" else text.split("-")
    if not all(len(digit) == 1 and digit in "123456789" for digit in digits):
        raise NotationError("the target must be - or digits from 1 to 9 joined by dashes")
    path = tuple(int(digit) - 1 for digit in digits)
    row = 0
    is_inside_closed = tree.games[0].result is not None
    for level, square in enumerate(path, 1):
        game = tree.games[row]
        if level < len(path) and not game.children[square]:
            raise NotationError(f"the target {brief(path)} does not name a board or a game")
        is_inside_closed = is_inside_closed or not game.taking_marks(tree.rules) >> square & 1
        if not is_inside_closed:
            tree.aim(row, square)
        row = game.children[square]
