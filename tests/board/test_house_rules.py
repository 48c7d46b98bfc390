"""`playable` and `wild`, beyond what the vectors hold."""

import pickle

import pytest

import supertris as st
from supertris import formats
from support import ALL_RULES, IS_NATIVE, plain_perft, played, position, random_game

# O won board 1 first, and X has to play there.
TWO_LINES = position({1: "o:xxxooo...", 2: "o........"}, target="1")
TIED = "xoxxoooxx"


def strategy(board):
    """X's winning strategy for `playable`, by Bertholon and others (arXiv:2006.02353)."""
    history = board.history
    if not history:
        return st.Move((4, 4))
    cell = history[-1].path[1]
    if len(history) < 16:
        return st.Move((cell, 4))
    a = history[15].path[1]
    b = 8 - a
    if len(history) == 16:
        return st.Move((a, a))
    square = b if cell == 4 else cell
    return st.Move((square, a if board.is_legal(st.Move((square, a))) else b))


def lengths_against_every_reply(board, seen):
    """The lengths of all the games that can follow, with X to move. X must win each."""
    board.push(strategy(board))
    lengths = set()
    if board.is_over():
        assert board.outcome().winner is st.Player.X
        lengths.add(len(board.history))
    elif (state := (board.position(), board.history[15:16])) not in seen:
        seen.add(state)  # Of the past, the strategy remembers only O's eighth move.
        for reply in board.legal_moves():
            board.push(reply)
            assert not board.is_over()
            lengths |= lengths_against_every_reply(board, seen)
            board.pop()
    board.pop()
    return lengths


def test_the_published_strategy_wins_playable_against_every_reply():
    lengths = lengths_against_every_reply(st.Board(rules="playable"), set())
    assert (min(lengths), max(lengths)) == (29, 43)


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.playable or r.wild], ids=str)
def test_every_combination_undoes_reads_back_and_counts(rules):
    board = random_game(rules, seed=len(str(rules)), plies=150)
    assert pickle.loads(pickle.dumps(board)).history == board.history
    for back in range(min(len(board.history), 30)):
        read = st.Board(board.position(), rules)
        assert (read.root, read.key, read.target) == (board.root, board.key, board.target)
        assert read.legal_moves() == board.legal_moves()
        if back % 10 == 2:
            assert st.perft(board, 2) == plain_perft(board, 2)
            assert st.perft(board.transformed(5), 2) == st.perft(board, 2)
        if back == 12 and IS_NATIVE and st.perft(board, 5) < 20_000:
            assert st.perft(board, 8, hash_mb=1) == st.perft(board, 8)
        board.pop()


def test_each_set_of_rules_and_each_winner_has_its_own_key():
    assert len({st.Board(rules=rules).key for rules in ALL_RULES}) == len(ALL_RULES)
    boards = [st.Board(TWO_LINES.replace("o:", front), "playable") for front in ("x:", "o:")]
    assert boards[0] != boards[1]
    assert boards[0].key != boards[1].key


def test_a_winner_moves_with_its_square_under_a_symmetry():
    image = st.Board(TWO_LINES, "playable").transformed(1)
    assert image.position() == position({3: "o:.ox.ox.ox", 6: "..o......"}, target="3")
    disputed = position({1: "xxx......", 2: TIED, 3: "xxx......", 5: "ooo......", 8: "ooo......"})
    nested = st.Board(position({1: f"o:({disputed.split()[0]})"}), "fractal=1+wild")
    assert nested.transformed(2).position().count("/o:(") == 1
    assert nested.transformed(2).transformed(2) == nested


def test_a_won_board_takes_marks_only_under_playable():
    moves = "5-1 1-5 5-2 2-5 5-3"
    assert [played(moves, rules).root[4].takes_marks for rules in ("classic", "playable")] == [
        False,
        True,
    ]
    assert not random_game("playable", 1).root.takes_marks


def test_a_line_runs_through_a_tie_under_wild():
    board = st.Board(position({1: "xxx......", 5: TIED, 9: "xxx......"}, "o"), "wild")
    assert (board.outcome(), board.root.line) == (st.Outcome("x", "line"), (0, 4, 8))
    assert "X wins with squares 1, 5, 9" in str(board)


def test_pictures_show_the_cells_of_a_won_board_that_must_be_played_in():
    board = st.Board(TWO_LINES, "playable")
    assert "+>1 O won<+" in str(board)
    assert "| 7  8  9 |" in str(board)
    assert ">9</text>" in board.svg()
    free = st.Board(TWO_LINES.replace(" 1", " -"), "playable")
    assert "X to move in any open or won board" in str(free)


def test_a_dialect_holds_a_board_with_two_lines_or_says_that_it_cannot():
    board = st.Board(TWO_LINES, "playable")
    text = formats.write_position(board, "utttai")
    assert formats.read_position(text, rules="playable") == board
    for dialect in ("utn", "fen"):
        with pytest.raises(st.NotationError, match="cannot say who won"):
            formats.write_position(board, dialect)
    with pytest.raises(st.NotationError, match="cannot hold a won board as the target"):
        formats.write_position(board, "ultimattt")


@pytest.mark.parametrize("rules", ["playable", "playable+freedom", "wild"])
@pytest.mark.parametrize("dialect", formats.DIALECTS)
def test_what_a_dialect_writes_under_a_house_rule_reads_back(rules, dialect):
    board, written = random_game(rules, 3), 0
    while board.history:
        try:
            text = formats.write_position(board, dialect)
        except st.NotationError:
            pass
        else:
            assert formats.read_position(text, dialect, rules=rules) == board
            written += 1
        board.pop()
    assert written > 20
