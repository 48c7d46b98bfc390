import re

import pytest
from hypothesis import given

import supertris as st
from support import TYING_ROUND, games, played, position


def state(grid):
    return grid.is_game, grid.is_open, grid.winner, grid.line


def squares_text(game):
    return "/".join(
        f"({squares_text(grid)})" if grid.is_game else "".join(str(cell or ".") for cell in grid)
        for grid in game
    )


@given(games())
def test_the_tree_holds_what_the_position_says(game):
    assert squares_text(game.root) == re.sub("[xo]:", "", game.position().split()[0])
    assert game.root.outcome == game.outcome()


def test_the_root_is_a_read_only_snapshot():
    board = played("5-3")
    root = board.root
    board.push("3-5")
    assert (root[4][2], root[2][4], board.root[2][4]) == (st.Player.X, None, st.Player.O)
    with pytest.raises(TypeError):
        root[4][2] = None
    with pytest.raises(IndexError):
        root[9]


def test_open_won_and_tied_grids():
    won = "..o.o.o.."
    root = st.Board(position({1: won, 4: won, 7: won, 2: "xoxxoooxx"})).root
    assert state(root) == (True, False, st.Player.O, (0, 3, 6))
    assert state(root[0]) == (False, False, st.Player.O, (2, 4, 6))
    assert state(root[1]) == (False, False, None, None)
    assert state(root[2]) == (False, True, None, None)


def test_a_tied_board_becomes_a_game_under_fractal():
    nested = played([*TYING_ROUND, "5-3-7"], "fractal").root[4]
    assert state(nested) == (True, True, None, None)
    assert nested[2][6] is st.Player.X


def test_a_game_lost_by_sudoku_has_no_line():
    assert state(played("1-1 1-5 5-1 1-4", "sudoku=1").root) == (True, False, st.Player.X, None)
