"""OpenSpiel's `ultimate_tic_tac_toe`. An action is a cell; a free move picks its board first."""

from __future__ import annotations

from supertris._base.checks import as_integer, show_integer, wrong_type
from supertris._base.errors import IllegalMoveError, NotationError
from supertris._board import Board, as_board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def to_open_spiel(board: Board) -> list[int]:
    """The actions that lead OpenSpiel from its initial state to this board."""
    replay = Board()
    if as_board(board).rules != replay.rules:
        raise NotationError(f"OpenSpiel plays classic rules, not {board.rules}")
    if board._first_position() != replay.position():
        raise NotationError("OpenSpiel needs the whole game, from the empty board with X to move")
    actions: list[int] = []
    for move in board.history:
        actions += move.path[1:] if replay.target else move.path
        replay.push(move)
    return actions


def from_open_spiel(actions: Iterable[int]) -> Board:
    """The board, with its history, after actions such as those of `state.history()`."""
    if isinstance(actions, str) or not hasattr(actions, "__iter__"):
        raise wrong_type("actions", "a sequence of integers", actions)
    board = Board()
    chosen: tuple[int, ...] = ()
    for number, value in enumerate(actions, 1):
        action = as_integer(f"action {number}", value)
        if not 0 <= action <= 8:
            raise NotationError(f"action {number} must be from 0 to 8, not {show_integer(action)}")
        if board.is_over():
            raise IllegalMoveError(f"action {number} is illegal: the game is over")
        if not (chosen or board.target):
            chosen = (action,)
            continue
        try:
            board.push(9 * (chosen or board.target)[0] + action)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"action {number}: {error}") from None
        chosen = ()
    if chosen:
        raise NotationError("the actions stop in mid-move: the last chooses a board, but no cell")
    return board
