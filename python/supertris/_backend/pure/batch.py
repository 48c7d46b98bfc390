"""The batch functions, on whole arrays of games at once."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import ALL, HAS_LINE, NOBODY
from supertris._backend.pure.key import position_key
from supertris._backend.pure.notation import write_position
from supertris._backend.pure.tree import FREE, Tree
from supertris._backend.slots import PASS, Slots
from supertris._values.rules import Rules

_Played = tuple[NDArray[Any], NDArray[np.bool_]]

_NINE = np.arange(9)
_HAS_LINE = np.array(HAS_LINE)
_FLAGS = (np.arange(512)[:, None] >> _NINE & 1).astype(np.bool_)  # [mask, member]
_SIZES = _FLAGS.sum(axis=1)


def _legal_cells(games: Slots) -> NDArray[Any]:
    """A mask for each game and board."""
    marks = games["marks"]
    return np.where(_FLAGS[games["allowed"]], ALL ^ marks[:, 0] ^ marks[:, 1], 0)


def _runs(games: NDArray[Any]) -> list[slice]:
    """Games are taken a few thousand at a time, so that temporary arrays stay small."""
    return [slice(first, first + 4096) for first in range(0, len(games), 4096)]


def write_legal_masks(games: Slots, out: NDArray[np.bool_], /) -> None:
    for run in _runs(games):
        out[run] = _FLAGS.take(_legal_cells(games[run]), axis=0).reshape(-1, 81)


def write_observations(games: Slots, out: NDArray[np.int8], /) -> None:
    for run in _runs(games):
        marks, side = games[run]["marks"], games[run]["side"]
        each = np.arange(len(side))
        masks = np.stack([marks[each, side], marks[each, side ^ 1], _legal_cells(games[run])], 1)
        # From (band, stack, row in board, column in board) to (band, row, stack, column).
        cells = _FLAGS.take(masks, axis=0).reshape(-1, 3, 3, 3, 3, 3)
        out[run] = cells.swapaxes(3, 4).reshape(-1, 3, 9, 9)


def write_slots(boards: list[Core], rules: Rules, out: Slots, /) -> int | None:
    for index, board in enumerate(boards):
        if board._tree.rules != rules or board.is_over():
            return index
        out[index] = _slot_of(board._tree)
    return None


def play_step(
    rules: Rules,
    games: Slots,
    starts: Slots,
    finals: Slots,
    actions: NDArray[np.uint8],
    rewards: NDArray[np.float32],
    done: NDArray[np.bool_],
    restart: bool,
    /,
) -> int | None:
    stepped = np.flatnonzero((actions != PASS) & (games["allowed"] != 0))
    runs = [stepped[run] for run in _runs(stepped)]
    for run in runs:
        board, cell = np.divmod(actions[run], 9)
        legal = _FLAGS[_legal_cells(games[run])[np.arange(len(run)), board % 9], cell] & (board < 9)
        if not legal.all():
            return int(run[legal.argmin()])
    rewards[:], done[:] = 0, False
    for run in runs:
        after = games[run]  # A copy, so that Ctrl-C cannot leave a move half made.
        rewards[run], ended = _play(rules, after, actions[run])
        done[run], finals[run[ended]] = ended, after[ended]
        if restart:
            after[ended] = starts[run[ended]]
        games[run] = after
    return None


def write_keys(rules: Rules, games: Slots, out: NDArray[np.uint64], /) -> None:
    out[:] = [position_key(rules, write_position(_tree_of(rules, slot))) for slot in games]


def _fullest_lines(marks: NDArray[Any], board: NDArray[Any], cell: NDArray[Any]) -> NDArray[Any]:
    """One side's marks in the row or in the column through each cell, whichever has more."""
    each = np.arange(len(marks))
    in_row = sum(_SIZES[marks[each, board // 3 * 3 + i] & 0o007 << cell // 3 * 3] for i in range(3))
    in_column = sum(_SIZES[marks[each, board % 3 + 3 * i] & 0o111 << cell % 3] for i in range(3))
    return np.asarray(np.maximum(in_row, in_column))


def _tree_of(rules: Rules, slot: np.void) -> Tree:
    tree = Tree(rules, int(slot["side"]))
    game = tree.games[0]
    game.marks, game.won = tuple(slot["marks"].tolist()), slot["won"].tolist()
    game.open = int(slot["open"])
    tree.forced = FREE if slot["is_free"] else int(slot["allowed"]).bit_length() - 1
    return tree


def _slot_of(tree: Tree) -> tuple[object, ...]:
    game = tree.games[0]
    allowed = sum(1 << board for _, board, _ in tree.allowed_boards())
    is_free = tree.forced == FREE and game.result is None
    return game.marks, game.won, game.open, 0, allowed, tree.side, is_free


def _play(rules: Rules, games: Slots, actions: NDArray[np.uint8]) -> _Played:
    """Plays legal actions in place, and gives the movers' rewards and which games ended."""
    if rules._is_within("majority", "freedom", "sudoku"):
        return _play_in_arrays(rules, games, actions)
    rewards, done = np.zeros(len(games)), np.zeros(len(games), np.bool_)
    for index, action in enumerate(actions.tolist()):
        tree = _tree_of(rules, games[index])
        game = tree.games[0]
        tree.play(0, *divmod(action, 9))
        games[index] = _slot_of(tree)
        done[index] = game.result is not None
        if game.result is not None and game.result[0] != NOBODY:
            rewards[index] = -1 if game.result[0] == tree.side else 1
    return rewards, done


def _play_in_arrays(rules: Rules, games: Slots, actions: NDArray[np.uint8]) -> _Played:
    each, side = np.arange(len(games)), games["side"].copy()
    board, cell = np.divmod(actions.astype(np.uint16), 9)
    marks, won = games["marks"], games["won"]

    marks[each, side, board] |= 1 << cell
    mine = marks[each, side, board]
    wins = _HAS_LINE[mine]
    closes = wins | (mine | marks[each, side ^ 1, board] == ALL)
    won[each, side] |= wins << board
    games["open"] ^= closes << board

    has_line = _HAS_LINE[won[each, side]]
    done = has_line | (games["open"] == 0)
    lead = _SIZES[won[each, side]] - _SIZES[won[each, side ^ 1]]
    rewards = np.where(has_line, 1, np.sign(lead) * (done & rules.majority))
    if rules.sudoku:
        loses = _fullest_lines(marks[each, side], board, cell) > rules.sudoku
        rewards[loses] = -1
        done |= loses

    is_free = ~_FLAGS[games["open"], cell] | (wins & rules.freedom)
    games["allowed"] = np.where(is_free, games["open"], 1 << cell) * ~done
    games["is_free"] = is_free & ~done
    games["side"] ^= 1
    return rewards, done
