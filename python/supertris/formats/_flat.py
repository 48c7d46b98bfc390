"""What the dialects share: a game with nothing nested, as 81 cells by `Move.index`."""

from __future__ import annotations

from supertris._base.errors import NotationError
from supertris._board import Board
from supertris._values.grid import Grid
from supertris._values.outcome import Outcome
from supertris._values.rules import Rules

OPEN, TIED = ".", "#"
# What a word processor makes of a hyphen.
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212"
_PLAIN = str.maketrans({**dict.fromkeys(DASHES, "-"), "\u2026": "...", "\ufeff": ""})


def plain_text(text: str) -> str:
    """In lower case, with hyphens for dashes, dots for an ellipsis, and single spaces."""
    return " ".join(text.translate(_PLAIN).lower().split())


def board_of(cells: str, side: str, target: int | None, rules: Rules, squares: str = "") -> Board:
    """`squares` are those that the text states. They tell who won a board with two lines."""
    boards = [cells[first : first + 9] for first in range(0, 81, 9)]
    return Board(f"{with_winners(boards, squares)} {side} {target_text(target)}", rules)


def with_winners(boards: list[str], squares: str) -> str:
    fronts = [f"{state}:" if state in "xo" else "" for state in squares.ljust(len(boards))]
    return "/".join(map(str.__add__, fronts, boards))


def target_text(target: int | None) -> str:
    return "-" if target is None else str(target + 1)


def boards_of(board: Board) -> list[str]:
    return [square[-9:] for square in board.position().partition(" ")[0].split("/")]


def cells_of(board: Board) -> str:
    return "".join(boards_of(board))


def state_of(outcome: Outcome | None) -> str:
    """`x`, `o`, `TIED` or `OPEN`."""
    return OPEN if outcome is None else str(outcome.winner or TIED)


def squares_of(board: Board) -> str:
    return "".join(state_of(square.outcome) for square in board.root if isinstance(square, Grid))


def kept_target(board: Board) -> int | None:
    """The target as other programs keep it: the last move of a game names a board too."""
    if board.is_over() and board.history:
        named = board.history[-1].path[-1]
        return named if squares_of(board)[named] == OPEN else None
    return board.target[0] if board.target else None


def refuse_two_lines(dialect: str, board: Board) -> None:
    if ":" in board.position():
        raise NotationError(
            f"{dialect} cannot say who won a board in which both players have a line"
        )


def require_squares(dialect: str, board: Board, squares: str, target: int | None) -> None:
    """Refuses what a text says about its squares if its cells say otherwise."""
    for square, (stated, found) in enumerate(zip(squares, squares_of(board), strict=True)):
        is_bad_target = square == target and found != OPEN and board.target != (target,)
        if stated != found or is_bad_target:
            claim = "the target" if is_bad_target else in_words(stated)
            raise NotationError(
                f"this {dialect} position says that board {square + 1} is {claim}, "
                f"but by its cells it is {in_words(found)}"
            )


def in_words(state: str) -> str:
    return {OPEN: "open", TIED: "tied"}.get(state, f"won by {state.upper()}")
