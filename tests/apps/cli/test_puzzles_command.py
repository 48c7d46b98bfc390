"""`supertris puzzles`, and the puzzles of the page that it made."""

import json
from collections import Counter
from pathlib import Path

import pytest

import supertris as st
from plain_search import lengths_of_wins
from supertris import records
from supertris._jobs import puzzles
from support import MISSED_WIN, every_rule_combination

SHIPPED = json.loads((Path(st.__file__).parent / "_apps/web/page/puzzles.json").read_bytes())
LENGTHS = range(1, 6)


def exact_wins(board, within):
    return {str(move): plies for move, plies in st.forced_wins(board, within).items()}


def plain_wins(board, within):
    return lengths_of_wins(board, board.turn, within)


def prove(rules, position, moves, wins=exact_wins):
    """Each win is as long as the rest of the line, so no defence was longer than the one played."""
    board = st.Board(position, rules)
    solver = board.turn
    assert len(board.legal_moves()) > 1
    for ply, move in enumerate(moves):
        if board.turn is solver:
            left = len(moves) - ply
            assert wins(board, left + left % 2) == {move: left}, (position, ply)
        board.push(move)
    assert board.outcome().winner is solver


def puzzles_of(ran):
    assert ran.status == 0
    boards = [record.board for record in records.loads(ran.out)]
    return [(str(each.rules), each.start, list(map(str, each.history))) for each in boards]


def length(puzzle):
    return (len(puzzle[2]) + 1) // 2


def shipped(rules, wanted):
    every = [(rules, position, moves.split()) for position, moves in SHIPPED[rules].items()]
    return [puzzle for puzzle in every if length(puzzle) == wanted]


def long_ones_native(lengths, longest_in_python):
    native = pytest.mark.native
    cases = [
        each if each <= longest_in_python else pytest.param(each, marks=native) for each in lengths
    ]
    return pytest.mark.parametrize("moves", cases)


@pytest.mark.parametrize("rules", SHIPPED)
@long_ones_native(LENGTHS, 3)
def test_each_shipped_puzzle_is_proved(rules, moves):
    assert len(shipped(rules, moves)) >= 15
    for puzzle in shipped(rules, moves):
        prove(*puzzle)


@pytest.mark.parametrize("rules", SHIPPED)
@long_ones_native(LENGTHS, 3)
def test_a_plain_search_proves_a_sample_of_them(rules, moves):
    for puzzle in shipped(rules, moves)[: 6 - moves]:
        prove(*puzzle, wins=plain_wins)


def test_no_shipped_puzzle_repeats_or_mirrors_another():
    assert {str(st.Rules.parse(rules)) for rules in SHIPPED} == set(SHIPPED)
    keys = [st.Board(each, rules).canonical_key for rules in SHIPPED for each in SHIPPED[rules]]
    assert len(set(keys)) == len(keys) >= 300


@every_rule_combination
def test_it_finds_puzzles_under_any_rules(run, rules):
    found = puzzles_of(run("puzzles", "--rules", rules, "--count", 2, "--seed", 1))
    assert [(puzzle[0], length(puzzle)) for puzzle in found] == [(str(rules), 1), (str(rules), 2)]
    for puzzle in found:
        prove(*puzzle, wins=plain_wins)


def test_the_lengths_are_even_and_a_seed_repeats_them_on_either_backend(run):
    ran = run("puzzles", "--count", 7, "--seed", 18)
    found = puzzles_of(ran)
    assert [length(puzzle) for puzzle in found] == [1, 2, 3, 4, 5, 1, 2]
    assert [puzzle[2][0] for puzzle in found] == ["4-9", "2-4", "8-1", "2-3", "4-1", "1-6", "4-4"]
    assert ran.err.startswith("7 puzzles with seed 18; win in 1: 2; win in 2: 2; win in 3: 1;")
    for puzzle in found:
        prove(*puzzle)


def test_it_names_the_seed_that_it_chose(run):
    first, second = (run("puzzles", "--count", 2) for _ in range(2))
    seed = first.err.partition("seed ")[2].partition(";")[0]
    assert run("puzzles", "--count", 2, "--seed", seed).out == first.out != second.out


def test_it_gives_up_on_lengths_that_random_games_do_not_have(run, monkeypatch):
    monkeypatch.setattr(puzzles, "_MOST_BARREN_GAMES", 2)
    ran = run("puzzles", "--count", 1000, "--seed", 1)
    assert "Random games gave no more." in ran.err


def test_a_file_gives_each_of_its_puzzles_once_and_then_ends(run, tmp_path):
    rules, position, moves = shipped("classic", 3)[0]
    game = st.Board(position, rules)
    for move in moves:
        game.push(move)
    file = tmp_path / "games.pgn"
    file.write_text("\n".join(str(records.Record(game.transformed(k))) for k in (0, 0, 3, 6)))
    ran = run("puzzles", file, "--count", 50, "--seed", 1)
    found = puzzles_of(ran)
    assert Counter(map(length, found)) == {1: 1, 2: 1, 3: 1}
    assert ran.err.startswith("The file has no more.\n3 puzzles")
    for puzzle in found:
        prove(*puzzle)


def test_a_file_may_hold_positions_under_the_rules_given(run, tmp_path):
    wanted = [shipped("sudoku=4", moves)[0] for moves in (1, 2, 3)]
    file = tmp_path / "positions.txt"
    file.write_text("".join(f"{position}\n" for _, position, _ in reversed(wanted)))
    assert puzzles_of(run("puzzles", file, "--rules", "sudoku", "--count", 3)) == wanted


def test_a_file_with_no_puzzle_exits_1(run, tmp_path):
    file = tmp_path / "over.txt"
    file.write_text(st.random_game(st.Board(), seed=1).position())
    ran = run("puzzles", file)
    assert (ran.status, ran.out) == (1, "")
    assert "0 puzzles" in ran.err


def test_a_bad_game_is_refused_unless_it_is_skipped(run, tmp_path):
    file = tmp_path / "games.pgn"
    file.write_text(f'1. 5-3 5-5 *\n\n[Position "{MISSED_WIN}"]\n\n*\n')
    assert run("puzzles", file).is_refusal("5-5 is illegal")
    found = puzzles_of(run("puzzles", file, "--skip-bad", "--count", 1))
    assert found == [("classic", MISSED_WIN, ["3-3"])]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--count", 0], "--count must be at least 1"),
        (["--seed", -1], "seed must be from 0"),
        (["--rules", "chess"], "--rules"),
        (["--encoding", "cp1251"], "--encoding needs a file"),
        (["missing.pgn"], "missing.pgn"),
    ],
)
def test_bad_input(run, arguments, cause):
    assert run("puzzles", *arguments).is_refusal(cause)
