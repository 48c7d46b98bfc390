"""Highlights, sizes and PNG."""

import io
import pickle
import re
import xml.etree.ElementTree as ET

import numpy as np
import pygame
import pytest

import supertris as st
from support import TYING_ROUND, deep_game, played, run_python


def pixels(png):
    """Brightness alone, by row and column."""
    return pygame.surfarray.array3d(pygame.image.load(io.BytesIO(png))).mean(axis=2).T


def highlighted_centres(board, moves):
    """Of the sets of corners that the highlights add to the picture."""
    added = set(board.svg(highlight=moves).splitlines()) - set(board.svg().splitlines())
    paths = {ET.fromstring(line).get("d") for line in added if line.startswith("<path")}
    points = [np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2) for path in paths]
    return sorted(tuple(corners.mean(axis=0).round()) for corners in points)


@pytest.mark.parametrize("move", ["5-3", "3-7", "9-2"])
def test_a_highlight_is_dark_and_in_its_own_cell(move):
    board, move = played("5-3"), st.Move.parse(move)
    darkened = pixels(board.png()) - pixels(board.png(highlight=[move])) > 120
    rows, columns = np.nonzero(darkened)
    assert len(rows) > 150
    assert max(np.ptp(rows), np.ptp(columns)) < 40
    assert ((rows.mean() - 22) // 40, (columns.mean() - 22) // 40) == (move.row, move.col)


def test_highlights_take_every_form_of_move():
    board = played("5-3")
    picture = board.svg(highlight=["5-3", "1-2"])
    assert "Highlighted: 1-2, 5-3." in picture
    assert board.svg(highlight=iter([1, st.Move((4, 2)), "1-2"])) == picture
    assert board.svg(highlight=np.array([38, 1])) == picture


def test_a_nested_cell_is_highlighted_in_both_panels():
    board = played([*TYING_ROUND, "5-1-2"], "fractal")
    assert board.active_game == (4,)
    assert highlighted_centres(board, ["5-5-5"]) == [(202, 228), (614, 228)]
    assert highlighted_centres(board, ["5-1-1"]) == [(156, 182), (453, 67)]
    assert highlighted_centres(board, ["1-1"]) == [(41, 67)]
    assert board.svg(highlight=[40]) == board.svg(highlight=["5-5-5"])


def test_the_move_that_tied_a_board_highlights_its_game():
    board = played(TYING_ROUND, "fractal")
    assert "Highlighted: 5." in board.svg(highlight=board.history[-1:])


def test_a_deep_cell_is_highlighted_in_the_root_too():
    board = deep_game()
    assert len(highlighted_centres(board, board.legal_moves()[:1])) == 2


@pytest.mark.parametrize("rules", ["playable+wild", "fractal", "fractal=1+sudoku=8"])
def test_every_move_of_a_game_can_be_highlighted(rules):
    board = st.random_game(st.Board(rules=rules), seed=2)
    assert len(highlighted_centres(board, board.history)) > 30


@pytest.mark.parametrize("size", [100, 333, 1000])
def test_size_is_the_width(size):
    board = played("5-3")
    plain, sized = ET.fromstring(board.svg()), ET.fromstring(board.svg(size=size))
    height = round(size * int(plain.get("height")) / int(plain.get("width")))
    assert (sized.get("width"), sized.get("height")) == (str(size), str(height))
    assert sized.get("viewBox") == plain.get("viewBox")
    assert pixels(board.png(size=size)).shape == (height, size)


def test_the_least_size_works_on_a_wide_picture():
    assert pixels(deep_game().png(size=1)).shape == (1, 1)


def test_a_png_has_its_text():
    picture = pixels(st.Board().png())
    status, details = picture[395:412, 20:-20], picture[416:430, 20:-20]
    assert (status < 128).sum() > 300
    assert (details < 180).sum() > 50


@pytest.mark.parametrize("method", [st.Board.svg, st.Board.png])
@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"highlight": ["1-2-3"]}, ValueError, "1-2-3: 1 is a board, not a nested game"),
        ({"highlight": ["5-1"]}, ValueError, "5-1: it is a square of a nested game"),
        ({"highlight": ["e4"]}, st.NotationError, "is not a move"),
        ({"highlight": [81]}, ValueError, "from 0 to 80"),
        ({"highlight": [1.0]}, TypeError, "a move must be"),
        ({"highlight": "5-3"}, TypeError, "highlight must be a list of moves"),
        ({"size": 0}, ValueError, "size must be from 1 to 4096"),
        ({"size": 4097}, ValueError, "size must be from 1 to 4096"),
        ({"size": "big"}, TypeError, "size must be an integer"),
    ],
)
def test_bad_arguments_name_their_cause(method, options, error, cause):
    board = st.Board(played(TYING_ROUND, "fractal").position(), "fractal")
    with pytest.raises(error, match=cause):
        method(board, **options)


@pytest.mark.parametrize("missing", ["resvg_py", "ttf_opensans"])
def test_a_missing_library_names_the_extra(missing):
    code = f"import sys; sys.modules['{missing}'] = None; import supertris; supertris.Board().png()"
    assert 'pip install ".[png]"' in run_python(code).stderr


class Illustrated(st.Board):
    def svg(self):
        return "my drawing"


def test_a_subclass_keeps_its_own_png_and_svg():
    board = Illustrated()
    assert board.png() == st.Board().png()
    board.png = "board.png"
    assert pickle.loads(pickle.dumps(board)).png == board.copy().png == "board.png"
