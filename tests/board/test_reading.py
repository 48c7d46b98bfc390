"""The cheap ways to read a position, held to the tree of grids."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given

import supertris as st
from support import TYING_ROUND, deep_game, games, played

_CELL = {None: 0, st.Player.X: 1, st.Player.O: 2}


def games_of(grid, path=()):
    yield path, grid
    for index, square in enumerate(grid):
        if square.is_game:
            yield from games_of(square, (*path, index))


def state_of(square):
    if square.is_open:
        return 4 if square.is_game else 0
    return _CELL[square.winner] or 3


@given(games())
def test_each_game_reads_as_its_grid_does(board):
    for path, game in games_of(board.root):
        cells = [0 if square.is_game else _CELL[item] for square in game for item in square]
        assert board.cells(path) == bytes(cells)
        assert board.squares(list(path)) == bytes(map(state_of, game))
        assert board.bitboards(path) == tuple(
            sum(1 << index for index, cell in enumerate(cells) if cell == mark) for mark in (1, 2)
        )
        planes = np.zeros((3, 9, 9), np.int8)
        for index, cell in enumerate(cells):
            move = st.Move.from_index(index, path)
            planes[0, move.row, move.col] = cell == _CELL[board.turn]
            planes[1, move.row, move.col] = cell == _CELL[board.turn.opponent]
            planes[2, move.row, move.col] = board.is_legal(move)
        observed = board.observation(path)
        assert (observed.dtype, observed.flags.writeable) == (np.int8, True)
        assert observed.tolist() == planes.tolist()


@given(games())
def test_the_canonical_key_is_the_least_key_of_the_images(board):
    images = [board.transformed(k) for k in range(8)]
    assert {image.canonical_key for image in images} == {min(image.key for image in images)}


def test_canonical_keys_tell_the_first_moves_apart_and_never_change():
    assert len({played([move]).canonical_key for move in range(81)}) == 15
    assert played("5-3 3-1", "ultra").canonical_key == 0x99B41673850EB28


def test_ply_start_and_active_game():
    start = played("5-3").position()
    board = played("3-1 1-5", start=start)
    assert (board.ply, board.start, board.active_game) == (2, start, ())
    bare = board.copy(history=False)
    assert (bare.ply, bare.start) == (0, board.position())
    nested = played(TYING_ROUND, "fractal")
    assert nested.active_game == nested.target == (4,)
    nested.push("5-1-2")
    assert (nested.active_game, nested.target) == ((4,), (4, 1))
    deep = deep_game()
    assert deep.cells(deep.active_game) == bytes(81)


@pytest.mark.parametrize("method", ["cells", "squares", "bitboards", "observation"])
@pytest.mark.parametrize(
    ("path", "error", "cause"),
    [
        ((4, 0), ValueError, "^square '5-1' is not a nested game$"),
        ((9,), ValueError, "each step of path must be from 0 to 8"),
        ("5", TypeError, "path must be a sequence of integers"),
        ((True,), TypeError, "each step of path must be an integer"),
    ],
)
def test_a_path_must_lead_to_a_game(method, path, error, cause):
    with pytest.raises(error, match=cause):
        getattr(played(TYING_ROUND, "fractal"), method)(path)


NEW_NAMES = [
    "cells",
    "squares",
    "bitboards",
    "observation",
    "active_game",
    "ply",
    "start",
    "canonical_key",
    "png",
]


class Older(st.Board):
    """It was written before `Board` had these names."""

    def __init__(self):
        super().__init__()
        for name in NEW_NAMES:
            setattr(self, name, f"my {name}")


def test_a_subclass_keeps_its_own_attributes_of_the_same_names():
    board = Older()
    board.push("5-5")
    for twin in (board, board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert [getattr(twin, name) for name in NEW_NAMES] == [f"my {name}" for name in NEW_NAMES]
    assert st.random_game(board, seed=1).ply == "my ply"
    assert "5-5" in st.records.dumps(board)
    assert st.search(board, depth=1).move in board.legal_moves()


def test_a_subclass_may_keep_such_attributes_private():
    class Cached(st.Board):
        _ply = _cells = _squares = _bitboards = _planes = _active_game = _canonical_key = None
        _scene = _picture = _twin = None

    def readings(board):
        board.push("5-3")
        return [
            (board.ply, board.cells(), board.squares(), board.bitboards(), board.active_game),
            (board.canonical_key, board.observation().tolist(), board.line_counts("x")),
            (str(board), board.svg(), board.copy().history),
            st.search(board, depth=1, moves=["3-1"]).move,
        ]

    assert readings(Cached()) == readings(st.Board())


@pytest.mark.parametrize("name", ["ply", "start", "turn", "target", "key", "rules"])
def test_a_plain_board_cannot_be_assigned_to(name):
    with pytest.raises(AttributeError):
        setattr(st.Board(), name, 1)


def test_a_move_from_its_index():
    assert [st.Move.from_index(index).index for index in range(81)] == list(range(81))
    assert st.Move.from_index(np.int64(38), [4]) == st.Move.parse("5-5-3")
    with pytest.raises(ValueError, match="index must be from 0 to 80, not 81"):
        st.Move.from_index(81)
