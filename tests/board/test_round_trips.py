"""Whatever is done to a game can be undone, and whatever is written can be read back."""

import pickle

from hypothesis import given, strategies

import supertris as st
from support import any_rules, games, played, snapshot

INVERSE_SYMMETRY = (0, 3, 2, 1, 4, 5, 6, 7)


@given(games())
def test_pop_undoes_each_push(game):
    board = game.copy()
    for _ in game.history:
        board.pop()
    seen = []
    for move in game.history:
        seen.append((board.position(), board.legal_moves()))
        board.push(move)
    assert snapshot(board) == snapshot(game)
    for move in reversed(game.history):
        assert board.pop() == move
        assert (board.position(), board.legal_moves()) == seen.pop()


@given(games())
def test_a_position_holds_all_but_the_history(game):
    board = st.Board(game.position().upper(), str(game.rules))
    assert board == game
    assert board.root == game.root
    assert snapshot(board) == snapshot(game.copy(history=False))


@given(any_rules)
def test_rules_as_text(rules):
    assert st.Rules.parse(str(rules)) == rules


@given(strategies.lists(strategies.integers(0, 8), min_size=2, max_size=257))
def test_moves_as_text(path):
    assert st.Move.parse(str(st.Move(path))).path == tuple(path)


@given(games())
def test_json(game):
    assert snapshot(st.Board.from_json(game.to_json())) == snapshot(game)


@given(games(), strategies.integers(0, pickle.HIGHEST_PROTOCOL))
def test_pickle(game, protocol):
    values = [game.rules, game.turn, game.outcome(), game.history]
    board, loaded_values = pickle.loads(pickle.dumps((game, values), protocol))
    assert snapshot(board) == snapshot(game)
    assert loaded_values == values


@given(games(), strategies.integers(0, 7))
def test_symmetry(game, k):
    image = game.transformed(k)
    assert image.history == tuple(move.transformed(k) for move in game.history)
    assert image.legal_moves() == sorted(move.transformed(k) for move in game.legal_moves())
    assert image.outcome() == game.outcome()
    assert game.copy(history=False).transformed(k) == image
    assert snapshot(image.transformed(INVERSE_SYMMETRY[k])) == snapshot(game)


def test_the_symmetries_are_numbered_as_documented():
    images = [str(played("1-2").transformed(k).history[0]) for k in range(8)]
    assert images == ["1-2", "3-6", "9-8", "7-4", "3-2", "9-6", "7-8", "1-4"]
