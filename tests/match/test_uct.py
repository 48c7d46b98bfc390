"""The baseline, on whichever backend is in use."""

import pytest

import supertris as st
from supertris._backend import backend
from support import IS_NATIVE, TYING_ROUND, every_rule_combination, played, random_game


def thought(board, playouts, seed=0, most_nodes=100_000):
    tree = backend.Uct(board, seed, most_nodes)
    assert tree.think(1e9, playouts) == playouts
    return tree


@every_rule_combination
def test_it_follows_a_game_with_legal_moves(rules):
    is_tied = rules.fractal and not rules.sudoku
    board = played(TYING_ROUND[:-2] if is_tied else [], rules)
    playouts, plies = (200, 1000) if IS_NATIVE else (2, 4)
    tree = thought(board, playouts)
    forced = list(map(st.Move.parse, TYING_ROUND[-2:])) if is_tied else []
    while not board.is_over() and (plies := plies - 1):
        tree.think(1e9, playouts)
        assert board.is_legal(tree.best())
        move = forced.pop(0) if forced else tree.best()
        board.push(move)
        tree.push(move)


@pytest.mark.parametrize("rules", ["classic", "majority", "sudoku=6", "fractal+freedom"])
def test_it_finds_the_only_wins(rules):
    checked = 0
    for seed in range(100):
        board = random_game(rules, seed)
        for _ in range(3):
            board.pop()
        if len(board.legal_moves()) > 5:
            continue
        wins = [move for move in board.legal_moves() if wins_by_force(board, move, 2)]
        if len(wins) == 1 < len(board.legal_moves()):
            checked += 1
            assert thought(board, 300, seed).best() == wins[0]
        if checked == 3:
            return
    pytest.fail("too few positions to check")


def wins_by_force(board, move, turns):
    """Whether the move wins within so many of its player's turns."""
    after = board.copy()
    after.push(move)
    if after.is_over() or turns == 1:
        return after.is_over() and after.outcome().winner == board.turn
    for reply in after.legal_moves():
        after.push(reply)
        if not any(wins_by_force(after, next_move, turns - 1) for next_move in after.legal_moves()):
            return False
        after.pop()
    return True


def test_the_tree_is_bounded_and_its_played_part_is_kept():
    tree = thought(played("5-5"), 150, most_nodes=1000)
    size = tree.size()
    assert 200 < size <= 1000
    tree.push(tree.best())
    assert 1 < tree.size() < size
