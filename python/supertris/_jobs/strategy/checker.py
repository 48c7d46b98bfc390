"""Checking a strategy against every reply. docs/reference/proof-format.md says why this is enough.

It plays moves on a `Board` and knows nothing of any search. Beyond the rules it relies on two
facts: `essence` says which positions play alike, and `best_result` what a player can still get.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter

from supertris._base.limits import MAX_PROOF_MOVES
from supertris._board import Board
from supertris._values.lines import LINES
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.symmetry import IMAGES

WIN, DRAW, LOSS = 1, 0, -1
# As in `Board.cells` and `Board.squares`.
_EMPTY = _OPEN = 0
_MARK = {Player.X: 1, Player.O: 2}
_NESTED = 4
_NOBODYS = 3  # A mark that only fills its cell.
_SYMMETRIES = [itemgetter(*image) for image in IMAGES]


class Checker:
    """Follows the strategy by which `player` gets at least `goal`, a `WIN` or a `DRAW`."""

    def __init__(self, player: Player, goal: int) -> None:
        self._player = player
        self._goal = goal
        self._proved: set[bytes] = set()  # Positions in which every reply has been answered.

    def check(self, start: Board, entries: Iterator[int]) -> None:
        """Reads one walk, and raises `ValueError` at its first hole."""
        board = start.copy(history=False)
        if board.turn is self._player:
            self._check_answer(board, entries)
        else:
            self._check_replies(board, entries)

    def settling_moves(self, board: Board) -> list[Move]:
        """The moves after which the player has the goal, whatever is played."""
        return [
            move
            for move in board.legal_moves()
            if _holds_after(board, move, lambda: self._is_settled(board))
        ]

    def proved_move(self, board: Board) -> Move | None:
        """After `check`: a move to a position in which every reply has been answered."""
        return _first_move(board, lambda: not board.is_over() and essence(board) in self._proved)

    def _check_replies(self, board: Board, entries: Iterator[int]) -> None:
        if board.is_over():
            self._require_goal(board)
            return
        for reply in board.legal_moves():
            board.push(reply)
            self._check_answer(board, entries)
            board.pop()
        self._proved.add(essence(board))

    def _check_answer(self, board: Board, entries: Iterator[int]) -> None:
        if board.is_over():
            self._require_goal(board)
            return
        if board.ply >= MAX_PROOF_MOVES:
            raise self._hole(board, f"a line may have at most {MAX_PROOF_MOVES} moves")
        entry = next(entries, None)
        if entry is None:
            raise self._hole(board, "the file has no more moves")
        if entry == 0:
            if _first_move(board, lambda: self._is_settled(board)) is None:
                raise self._hole(board, "no move settles the game")
            return
        rank, is_new = divmod(entry - 1, 2)
        moves = board.legal_moves()
        if rank >= len(moves):
            raise self._hole(board, "the file's move is not legal")
        board.push(moves[rank])
        if is_new:
            self._check_replies(board, entries)
        elif board.is_over() or essence(board) not in self._proved:
            raise self._hole(board, "this position has not been proved")
        board.pop()

    def _is_decided(self, board: Board) -> bool:
        """Whether the player has the goal, whatever is played from here."""
        return -best_result(board, self._player.opponent) >= self._goal

    def _is_settled(self, board: Board) -> bool:
        """Whether it is decided, or every reply ends the game and gives the player the goal."""
        if board.is_over():
            return self._is_decided(board)
        escape = _first_move(board, lambda: not (board.is_over() and self._is_decided(board)))
        return escape is None or self._is_decided(board)

    def _require_goal(self, board: Board) -> None:
        if not self._is_decided(board):
            raise self._hole(board, "the game ends otherwise")

    def _hole(self, board: Board, cause: str) -> ValueError:
        claim = f"{self._player.name} {'wins' if self._goal == WIN else 'does not lose'}"
        where = f"after {' '.join(map(str, board.history))}" if board.ply else "at its start"
        return ValueError(f"the proof that {claim} has a hole {where}: {cause}")


def _holds_after(board: Board, move: Move, is_good: Callable[[], bool]) -> bool:
    board.push(move)
    holds = is_good()
    board.pop()
    return holds


def _first_move(board: Board, is_good: Callable[[], bool]) -> Move | None:
    return next((move for move in board.legal_moves() if _holds_after(board, move, is_good)), None)


def best_result(board: Board, player: Player) -> int:
    """No way of playing on gives the player more than this."""
    if (outcome := board.outcome()) is not None:
        return DRAW if outcome.winner is None else WIN if outcome.winner is player else LOSS
    rules = board.rules
    if rules.sudoku:  # The opponent may yet pass the limit.
        return WIN
    mine, theirs = _MARK[player], _MARK[player.opponent]
    cells, squares = board.cells(), board.squares()
    attainable = tuple(
        square in (mine, _NESTED)
        or (square == _OPEN and bool(rules.fractal or _lines_without(theirs, cells[at : at + 9])))
        for at, square in zip(range(0, 81, 9), squares, strict=True)
    )
    if _lines_without(theirs, squares) if rules.wild else _lines_without(False, attainable):
        return WIN
    lead = sum(attainable) - squares.count(theirs) if rules.majority else 0
    return (lead > 0) - (lead < 0)


@cache
def _lines_without(value: int, grid: bytes | tuple[bool, ...]) -> list[tuple[int, int, int]]:
    return [line for line in LINES if all(grid[index] != value for index in line)]


def essence(board: Board) -> bytes:
    """All that bears on the rest of an open game, but for the turn. Mirror images share it.

    Only the games on the way to the target are in it: any other is closed, or empty.
    """
    rules, target, path = board.rules, board.target, board.active_game
    sudoku, playable = bool(rules.sudoku), rules.playable
    images = [b""] * 8
    for level in range(len(path) + 1):
        cells = board.cells(path[:level])
        aim = target[level] if level < len(target) else None
        squares = [
            _square_images(cells[9 * at : 9 * at + 9], square, at == aim, sudoku, playable)
            for at, square in enumerate(board.squares(path[:level]))
        ]
        images = [
            outer + b"".join(symmetry(game))
            for outer, symmetry, game in zip(images, _SYMMETRIES, zip(*squares))  # noqa: B905
        ]
    return min(images)


@cache
def _square_images(
    cells: bytes, square: int, is_target: bool, sudoku: bool, playable: bool
) -> tuple[bytes, ...]:
    """A square under each symmetry, in three bytes."""
    if not sudoku:  # There every mark counts.
        cells = _blurred(cells, square, playable)
    numbers = (int("".join(map(str, symmetry(cells))), 4) for symmetry in _SYMMETRIES)
    return tuple((n << 4 | square << 1 | is_target).to_bytes(3, "big") for n in numbers)


def _blurred(cells: bytes, square: int, playable: bool) -> bytes:
    """Forgets who made the marks that can be part of no line that wins the board."""
    if square != _OPEN:
        return bytes(_EMPTY if playable and cell == _EMPTY else _NOBODYS for cell in cells)
    alive = {at for mark in _MARK.values() for line in _lines_without(mark, cells) for at in line}
    return bytes(
        cell if cell == _EMPTY or at in alive else _NOBODYS for at, cell in enumerate(cells)
    )
