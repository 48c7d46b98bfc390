"""Other programs' positions and moves."""

import random

import pytest

import supertris as st
from supertris import formats
from support import EMPTY_GAME, deep_game, played, position, random_game

AFTER_5_3 = {
    "utn": position({5: "..x......"}, "o", "3"),
    "fen": "9/9/9/5x3/9/9/9/9/9 O 0 f6",
    "utttai": "0" * 38 + "1" + "0" * 42 + "0" * 9 + "220",
    "ultimattt": "O;..@......;" + position({5: "..X......"}).split()[0],
}
# X takes the top row of boards. The last move, 3-6, names board 6, which is open.
WON = "1-3 3-1 1-5 5-1 1-7 7-2 2-3 3-2 2-5 5-2 2-7 7-3 3-4 4-3 3-5 5-3 3-6"
every_dialect = pytest.mark.parametrize("dialect", formats.DIALECTS)


@every_dialect
def test_a_known_position(dialect):
    board, text = played("5-3"), AFTER_5_3[dialect]
    assert formats.write_position(board, dialect) == text
    assert formats.write_position(board.copy(history=False), dialect) == text
    assert formats.read_position(text, dialect) == board
    typed = f"\ufeff {text.swapcase()}\r\n".replace(" ", "\xa0")
    assert formats.read_position(typed) == board


@pytest.mark.parametrize(
    ("dialect", "texts"),
    [
        ("utn", ["5-3", "1-1", "7-7"]),
        ("fen", ["f6", "a9", "a1"]),
        ("utttai", ["38", "0", "60"]),
        ("ultimattt", ["ec", "aa", "gg"]),
    ],
)
def test_moves(dialect, texts):
    assert [formats.write_move(move, dialect) for move in ("5-3", "1-1", "7-7")] == texts
    for move in st.Board().legal_moves():
        assert formats.read_move(formats.write_move(move, dialect).upper(), dialect) == move
    for text in ("", "j1", "81", "a0", "5-0", "-1", "²"):
        with pytest.raises(st.NotationError, match="is not a"):
            formats.read_move(text, dialect)


@every_dialect
@pytest.mark.parametrize("rules", ["classic", "majority", "ultra", "freedom"])
def test_every_position_of_a_game_comes_back(dialect, rules):
    for seed in range(2):
        board = random_game(rules, seed)
        while board.history:
            for source in (board, board.copy(history=False)):
                text = formats.write_position(source, dialect)
                assert formats.read_position(text, rules=rules) == board
            board.pop()


def test_a_finished_game_keeps_its_target_as_the_other_programs_do():
    board = played(WON)
    assert board.is_over()
    assert formats.write_position(board, "utn").endswith(" o 6")
    assert formats.write_position(board, "fen").endswith(" O 0 i8")
    assert formats.write_position(board, "utttai").endswith("111020000251")
    assert formats.write_position(board, "ultimattt").startswith("O;XXX.O@...;")


def test_a_fen_with_no_last_move():
    assert formats.write_position(st.Board(), "fen") == "9/9/9/9/9/9/9/9/9 X 0 0000"
    for text in ("9/9/9/9/9/9/9/9/9 X 0 0000", "9/9/9/9/9/9/9/9/9 x 1 -", "startpos"):
        assert formats.read_position(text) == st.Board()


@every_dialect
def test_nested_games_are_refused(dialect):
    board = deep_game(1)
    with pytest.raises(st.NotationError, match=f"{dialect} cannot hold a nested game"):
        formats.write_position(board, dialect)
    with pytest.raises(st.NotationError, match="nested game"):
        formats.write_move("5-3-7", dialect)
    assert formats.read_position(board.position(), rules="fractal") == board


def test_a_fen_cannot_hold_a_target_that_no_mark_explains():
    with pytest.raises(st.NotationError, match="no mark of O leads to board 5"):
        formats.write_position(st.Board(position({}, "x", "5")), "fen")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9/9/9/5x3/9/9/9/9/9 O 0", "4 fields"),
        ("9/9/9/5x3/9/9/9/9 O 0 f6", "9 rows, not 8"),
        ("9/9/9/5x4/9/9/9/9/9 O 0 f6", "row 4 .* not 10"),
        ("9/9/9/5k3/9/9/9/9/9 O 0 f6", "holds 'k'"),
        ("9/9/9/5x3/9/9/9/9/9 O x f6", "move counter"),
        ("9/9/9/5x3/9/9/9/9/9 W 0 f6", "side to move"),
        ("9/9/9/5x3/9/9/9/9/9 O 0 f5", "X has no mark there"),
        ("9/9/9/5x3/9/9/9/9/9 X 0 f6", "O has no mark there"),
        ("0" * 92, "93 digits, not 92"),
        ("3" + "0" * 89 + "190", "a cell is from 0 to 2"),
        ("0" * 90 + "090", "the side to move is from 1 to 2"),
        ("0" * 81 + "100000000190", "board 1 is said to be won by X, but by its marks it is not"),
        ("111" + "0" * 78 + "000000000290", "board 1 is open, but by its cells it is won by X"),
        ("111" + "0" * 78 + "100000000200", "board 1 is the target, but"),
        ("0" * 90 + "193", "the game is tied, but under classic rules it is open"),
        ("X;.........", "SIDE;SQUARES;BOARDS"),
        (f"X;@@.......;{EMPTY_GAME}", "one of which may be @"),
        (f"X;#........;{EMPTY_GAME}", "board 1 is tied, but by its cells it is open"),
        (f"X;@........;OOO{EMPTY_GAME[3:]}", "board 1 is the target, but"),
        (f"{EMPTY_GAME} x", "3 fields"),
        ("", "3 fields"),
    ],
)
def test_bad_positions(text, cause):
    with pytest.raises(st.NotationError, match=cause):
        formats.read_position(text)


def test_bad_arguments():
    with pytest.raises(st.NotationError, match="unknown dialect 'pgn'"):
        formats.write_position(st.Board(), "pgn")
    with pytest.raises(st.NotationError, match="93 digits"):
        formats.read_position(AFTER_5_3["fen"], "utttai")
    with pytest.raises(TypeError, match="board must be a Board"):
        formats.write_position("5-3", "fen")


@pytest.fixture
def open_spiel():
    return pytest.importorskip("pyspiel").load_game("ultimate_tic_tac_toe")


def test_random_games_in_step_with_open_spiel(open_spiel):
    choose, results = random.Random(1).choice, set()
    for _ in range(20):
        state, board = open_spiel.new_initial_state(), st.Board()
        while not state.is_terminal():
            assert state.current_player() == "xo".index(board.turn)
            paths = [move.path for move in board.legal_moves()]
            if board.target:
                (square,) = board.target
            else:
                assert state.legal_actions() == sorted({square for square, _ in paths})
                state.apply_action(square := choose(state.legal_actions()))
            assert state.legal_actions() == [cell for own, cell in paths if own == square]
            state.apply_action(cell := choose(state.legal_actions()))
            board.push(9 * square + cell)
            assert formats.to_open_spiel(board) == state.history()
        assert formats.from_open_spiel(state.history()).history == board.history
        assert state.returns()[0] == {"x": 1, "o": -1, None: 0}[board.outcome().winner]
        results.add(state.returns()[0])
    assert results == {1, 0, -1}


def test_what_open_spiel_cannot_hold():
    assert formats.to_open_spiel(played("5-3 3-5")) == [4, 2, 4]
    for board in (st.Board(rules="majority"), st.Board(first="o"), played("5-3").copy(False)):
        with pytest.raises(st.NotationError, match="OpenSpiel"):
            formats.to_open_spiel(board)


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([4], "mid-move"),
        ([4, 9], "action 2 must be from 0 to 8"),
        ([4, 4, 4], "action 3: 5-5 is illegal"),
        ([*formats.to_open_spiel(played(WON)), 5], "the game is over"),
    ],
)
def test_bad_actions(actions, cause):
    with pytest.raises(ValueError, match=cause):
        formats.from_open_spiel(actions)
