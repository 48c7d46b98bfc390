import pytest

import supertris as st


def test_a_move_and_its_coordinates():
    move = st.Move.parse(" 5-3 ")
    assert (str(move), move.path, move.index, move.row, move.col) == ("5-3", (4, 2), 38, 3, 5)


def test_coordinates_are_within_the_moves_own_game():
    move = st.Move.at(3, 5, game=(0, 8))
    assert (str(move), move.index, move.row, move.col) == ("1-9-5-3", 38, 3, 5)


def test_at_names_each_cell_once():
    cells = [(row, col) for row in range(9) for col in range(9)]
    moves = [st.Move.at(*cell) for cell in cells]
    assert [(move.row, move.col) for move in moves] == cells
    assert sorted(moves) == st.Board().legal_moves()


def test_moves_are_immutable_hashable_and_ordered_by_path():
    first, second, third = map(st.Move.parse, ["5-3", "5-3-1", "6-1"])
    assert first < second <= third
    assert third > second >= first
    assert len({first, st.Move((4, 2)), second}) == 2
    assert first != "5-3"
    with pytest.raises(AttributeError):
        first.path = (0, 0)


@pytest.mark.parametrize("text", ["", "5", "53", "5-", "-5-3", "0-1", "5-10", "5 - 3", "a-b"])
def test_bad_text_is_refused(text):
    with pytest.raises(st.NotationError, match="is not a move"):
        st.Move.parse(text)
