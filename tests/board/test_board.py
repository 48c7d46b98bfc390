import copy
import json
import pickle

import numpy as np
import pytest
from hypothesis import given

import supertris as st
from support import (
    EMPTY_GAME,
    TYING_ROUND,
    deep_game,
    every_rule_combination,
    games,
    played,
    position,
    random_game,
    snapshot,
)

WON = "xxx......"
NESTED = f"({EMPTY_GAME})"


class Annotated(st.Board):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.notes = []

    def push(self, move):
        super().push(move)
        self.notes.append(str(move))


class Slotted(st.Board):
    __slots__ = ("notes",)


each_way_to_copy = pytest.mark.parametrize(
    "duplicate",
    [st.Board.copy, copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))],
    ids=["method", "copy", "deepcopy", "pickle"],
)


def test_a_new_board():
    board = st.Board()
    assert (board.rules, board.turn, board.target) == (st.Rules(), st.Player.X, ())
    assert (board.history, board.outcome(), board.is_over()) == ((), None, False)
    assert board.position() == f"{EMPTY_GAME} x -"
    assert st.Board(first="o").position() == f"{EMPTY_GAME} o -"


@pytest.mark.parametrize("cls", [st.Board, Slotted])
def test_a_board_that_skipped_its_constructor_is_empty_and_classic(cls):
    board = cls.__new__(cls)
    assert snapshot(board) == snapshot(st.Board())
    board.push("5-3")
    for same in (board, board.copy(), board.transformed(0), pickle.loads(pickle.dumps(board))):
        assert same == played("5-3")


def test_running_the_constructor_again_starts_afresh():
    board = played([*TYING_ROUND, "5-1-1"], "fractal")
    board.__init__()
    assert snapshot(board) == snapshot(st.Board())


def test_a_position_may_start_with_a_byte_order_mark():
    assert st.Board(f"\ufeff{played('5-3').position()}\r\n") == played("5-3")


def test_numpys_booleans_switch_options_on_and_off():
    assert st.Board(rules=st.Rules(sudoku=np.True_, fractal=np.False_)).rules == st.Rules(sudoku=4)


@pytest.mark.parametrize("name", ["legal_moves", "is_over", "position", "outcome"])
def test_a_method_can_be_sent_to_another_process(name):
    method = pickle.loads(pickle.dumps(getattr(st.Board, name)))
    assert method(played("5-3")) == getattr(played("5-3"), name)()


def test_a_root_move_is_not_played_in_a_nested_game():
    board = played(TYING_ROUND, "fractal")
    assert not any(board.is_legal(move) for move in st.Board().legal_moves())


def test_a_move_names_the_next_board():
    board = played("5-3")
    assert (board.turn, board.target, board.history) == (st.Player.O, (2,), (st.Move((4, 2)),))
    assert board.position() == position({5: "..x......"}, "o", "3")


@pytest.mark.parametrize("move", [st.Move((4, 2)), "5-3", 38, np.int8(38), np.uint64(38)], ids=repr)
def test_each_way_to_give_a_move(move):
    board = st.Board()
    assert board.is_legal(move) is True
    assert board.push(move) is None
    assert board.is_legal(move) is False
    assert board.pop() == st.Move.parse("5-3")


def test_legal_moves_is_a_new_list():
    board = played("5-3")
    board.legal_moves().clear()
    assert [str(move) for move in board.legal_moves()] == [f"3-{cell}" for cell in range(1, 10)]


@given(games())
def test_is_legal_accepts_just_the_legal_moves(game):
    legal = game.legal_moves()
    assert legal == sorted(set(legal))
    assert game.is_over() == (not legal) == (game.outcome() is not None)
    paths = {(), *(move.path[:-2] for move in [*legal, *game.history])}
    cells = [st.Move((*path, *divmod(index, 9))) for path in paths for index in range(81)]
    assert sorted(filter(game.is_legal, cells)) == legal


@pytest.mark.parametrize(
    ("start", "move", "cause"),
    [
        (position({}, target="3"), "5-3", "wrong board, the move must be in board 3"),
        (position({5: NESTED}, target="5"), "1-1", "wrong board, the move must be in game 5"),
        (position({1: WON}), "1-9", "board 1 is closed"),
        (position({1: "x........"}), "1-1", "the cell is taken"),
        (position({1: "x........"}, target="1"), 0, "the cell is taken"),
        (position({1: WON, 2: WON, 3: WON}), "5-5", "the game is over"),
        (position({}), "5-3-7", "5 is a board, not a nested game"),
        (position({5: NESTED}), "5-3", "5 is a nested game"),
        (position({5: NESTED}), 0, "ambiguous"),
        (position({}), 81, "from 0 to 80"),
        (position({}), -1, "from 0 to 80"),
    ],
    ids=lambda value: "" if "/" in str(value) else None,
)
def test_an_illegal_move_says_why_and_changes_nothing(start, move, cause):
    board = st.Board(start, "fractal")
    before = snapshot(board)
    assert not board.is_legal(move)
    with pytest.raises(st.IllegalMoveError, match=cause):
        board.push(move)
    assert snapshot(board) == before


def test_an_index_is_read_in_the_game_of_the_target():
    board = played([*TYING_ROUND, 38, 18], "fractal")
    assert [str(move) for move in board.history[-2:]] == ["5-5-3", "5-3-1"]
    assert board.target == (4, 0)


def test_pop_needs_a_move():
    with pytest.raises(IndexError, match="no move"):
        st.Board(played("5-3").position()).pop()


def test_outcomes():
    outcome = st.Board(position({1: WON, 2: WON, 3: WON})).outcome()
    assert (outcome.winner, str(outcome.reason)) == (st.Player.X, "line")
    one_won = position(dict.fromkeys(range(2, 10), "xoxxoooxx") | {1: WON})
    assert st.Board(one_won).outcome() == st.Outcome(None, "draw")
    assert st.Board(one_won, "majority").outcome() == st.Outcome("x", "majority")
    assert st.Board(position({1: WON}), "sudoku=2").outcome() == st.Outcome("o", "sudoku")


def test_line_counts():
    board = played("5-3 3-5 5-1")
    assert board.line_counts("x") == ((0, 0, 0, 2, 0, 0, 0, 0, 0), (0, 0, 0, 1, 0, 1, 0, 0, 0))
    assert board.line_counts("o") == ((0, 1, 0, 0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, 0, 0, 1, 0))


def test_line_counts_keep_each_game_apart():
    board = played([*TYING_ROUND, "5-1-1"], "fractal")
    assert board.line_counts(st.Player.X, (4,)) == ((1, 0, 0, 0, 0, 0, 0, 0, 0),) * 2
    assert sum(board.line_counts("x")[0]) + sum(board.line_counts("o")[0]) == len(TYING_ROUND) - 9


def test_keys_never_change():
    boards = [
        st.Board(),
        st.Board(first="o"),
        played("5-3", "majority"),
        played("5-3", "fractal=2+ultra"),
        deep_game(),
    ]
    assert [board.key for board in boards] == [
        0x09106B9FB1BEAA00,
        0xAC447F69EBCB8633,
        0x9C9777FAA9A40160,
        0xB16ADB01D3791EC4,
        0x839AFCEC46FAB62C,
    ]


def test_keys_tell_rules_and_positions_apart():
    boards = [
        st.Board(position(squares, side, target), rules)
        for squares in ({}, {1: "x........"}, {1: "o........"}, {9: "........x"})
        for side in "xo"
        for target in "-12"
        for rules in ("classic", "majority", "freedom", "sudoku", "sudoku=5", "fractal=4")
    ]
    assert len({board.key for board in boards}) == len(boards)


def test_equality_is_of_rules_and_position():
    assert played("5-1 1-5 5-2 2-5") == played("5-2 2-5 5-1 1-5")
    assert played("5-3") != played("5-3", "majority")
    assert played("5-3") != played("5-4")
    assert played("5-3") != played("5-3").position()
    with pytest.raises(TypeError, match="unhashable"):
        hash(st.Board())


@each_way_to_copy
def test_a_copy_shares_nothing(duplicate):
    board = played([*TYING_ROUND, "5-1-1"], "fractal")
    before = snapshot(board)
    twin = duplicate(board)
    assert snapshot(twin) == before
    twin.pop()
    twin.pop()
    assert twin == played(TYING_ROUND[:-1], "fractal")
    assert snapshot(board) == before


@each_way_to_copy
@pytest.mark.parametrize("subclass", [Annotated, Slotted])
def test_a_copy_keeps_its_subclass_and_attributes(duplicate, subclass):
    board = subclass(rules="ultra")
    board.push("5-3")
    board.notes = ["a note"]
    twin = duplicate(board)
    assert (type(twin), twin.notes, twin.history) == (subclass, ["a note"], board.history)
    assert twin.notes is not board.notes


def test_a_copy_without_history():
    twin = played("5-3").copy(history=False)
    assert (twin, twin.history) == (played("5-3"), ())


def test_json_holds_the_whole_game():
    board = played("5-3", "ultra", st.Board(first="o").position())
    assert json.loads(board.to_json()) == {
        "version": 1,
        "rules": "freedom+sudoku=4",
        "start": position({}, "o"),
        "moves": ["5-3"],
        "position": position({5: "..o......"}, "x", "3"),
    }
    assert Annotated.from_json(board.to_json()).notes == ["5-3"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_it_was_saved(encoding):
    board = played("5-3 3-5")
    assert st.Board.from_json(f"{board.to_json()}\r\n".encode(encoding)).history == board.history


@every_rule_combination
def test_repr_rebuilds_the_position(rules):
    board = random_game(rules, seed=1, plies=60)
    assert eval(repr(board), vars(st).copy()) == board


def test_jupyter_shows_the_svg():
    board = played("5-3")
    assert board._repr_svg_() == board.svg()
