"""The compiled module against its pure-Python twin, side by side in one process."""

import importlib.util
import pickle
import random
from unittest import mock

import pytest
from hypothesis import given, settings, strategies

import supertris as st
from supertris import _backend
from supertris._backend import pure as _pure
from support import (
    any_rules,
    deep_game,
    deep_moves,
    every_rule_combination,
    games,
    native_only,
    random_game,
    run_python,
    seeds,
    snapshot,
    vectors,
)

pytestmark = native_only


def board_class_on(backend):
    """A second `Board` class, from the same source, over another backend."""
    spec = importlib.util.find_spec("supertris._board")
    module = importlib.util.module_from_spec(spec)
    with mock.patch.object(_backend, "backend", backend):
        spec.loader.exec_module(module)
    return module.Board


PureBoard = board_class_on(_pure)


def attempt(action, *arguments):
    """What a call gives, or the type and message of its refusal."""
    try:
        return action(*arguments)
    except (ValueError, TypeError, IndexError) as error:
        return type(error), str(error)


def assert_alike(native, pure):
    assert snapshot(native) == snapshot(pure)
    assert native.is_over() == pure.is_over()


def assert_read_alike(text, rules):
    native, pure = attempt(st.Board, text, rules), attempt(PureBoard, text, rules)
    if isinstance(native, tuple) or isinstance(pure, tuple):
        assert native == pure
    else:
        assert_alike(native, pure)
        assert native.root == pure.root


def doubtful_move(board, rng):
    """An index, any path, or a legal move made a little wrong."""
    path = list(rng.choice(board.legal_moves() or [st.Move((4, 4))]).path)
    path[rng.randrange(len(path))] = rng.randrange(9)
    return rng.choice(
        [
            rng.randrange(-1, 82),
            st.Move(rng.choices(range(9), k=rng.randint(2, 4))),
            st.Move(path),
            st.Move([*path, rng.randrange(9)]),
            "-".join(str(step + 1) for step in path[:-1]),
        ]
    )


def play_in_step(start, rules, seed):
    rng = random.Random(seed)
    native, pure = st.Board(start, rules), PureBoard(start, rules)
    for _ in range(400):
        move = doubtful_move(native, rng)
        assert native.is_legal(move) == pure.is_legal(move)
        assert attempt(native.push, move) == attempt(pure.push, move)
        if rng.random() < 0.15:
            assert attempt(native.pop) == attempt(pure.pop)
        assert_alike(native, pure)
        if native.is_over():
            break
        move = rng.choice(native.legal_moves())
        native.push(move)
        pure.push(move)
        assert_alike(native, pure)
    assert native.root == pure.root
    assert native.to_json() == pure.to_json()


def test_the_twin_really_is_the_other_backend():
    assert issubclass(PureBoard, _pure.Core)
    assert not issubclass(st.Board, _pure.Core)


@every_rule_combination
def test_move_by_move_from_the_start(rules):
    play_in_step(None, rules, seed=str(rules))


@given(games(), seeds)
def test_move_by_move_from_a_position(game, seed):
    play_in_step(game.position(), game.rules, seed)


def test_move_by_move_at_the_deepest_level():
    start = deep_game().position()
    native, pure = st.Board(start, "fractal"), PureBoard(start, "fractal")
    rng = random.Random(255)
    for ply in range(120):  # Enough to close the deepest game and go on in its parent.
        move = doubtful_move(native, rng) if len(native.target) < 255 else "5-3"
        assert attempt(native.push, move) == attempt(pure.push, move)
        assert native.legal_moves() == pure.legal_moves()
        move = rng.choice(native.legal_moves())
        native.push(move)
        pure.push(move)
        if ply % 30 == 0:
            assert_alike(native, pure)
    assert_alike(native, pure)


@settings(max_examples=150)
@given(games(), seeds, strategies.none() | any_rules)
def test_mutated_positions_are_read_or_refused_alike(game, seed, other_rules):
    rng = random.Random(seed)
    for _ in range(12):
        text = list(game.position())
        alphabet = rng.choice(["xo.", "xo", [*"xo./()- 1590X'\\", "", "xo", "//", "))", "-5"]])
        for _ in range(rng.choice([1, 2, 12])):
            place = rng.choice([rng.randrange(len(text)), len(text) - 1])
            if text[place] in alphabet or len(alphabet) > 3:
                text[place] = rng.choice(alphabet)
        assert_read_alike("".join(text), other_rules or game.rules)


@given(games(), strategies.lists(strategies.integers(1, 9), min_size=1, max_size=4))
def test_any_target_is_read_or_refused_alike(game, target):
    squares, side, _ = game.position().split()
    for length in range(len(target) + 1):
        path = "-".join(map(str, target[:length])) or "-"
        assert_read_alike(f"{squares} {side} {path}", game.rules)


@pytest.mark.parametrize("vector", vectors("reading"), ids=lambda vector: vector["name"])
def test_the_reading_vectors_get_the_same_words(vector):
    assert_read_alike(vector["text"], vector["rules"])


@pytest.mark.parametrize("move", [None, 1.5, True, b"5-3", (4, 2), 10**30, -(10**30), "", "é"])
def test_what_is_no_move_gets_the_same_words(move):
    native, pure = st.Board(), PureBoard()
    assert attempt(native.push, move) == attempt(pure.push, move)
    assert attempt(native.is_legal, move) == attempt(pure.is_legal, move)


@pytest.mark.isa
@given(games())
def test_counts(game):
    pure = PureBoard(game.position(), game.rules)
    assert st.perft(game, 3) == _pure.Counter(1, 0, True, False, None).count(pure, 3)


def test_a_pickle_crosses_to_the_other_backend_and_back():
    boards = [random_game("fractal+freedom", 1), random_game("ultra", 2, 20), deep_game()]
    child = run_python(
        "import pickle, supertris\n"
        "boards = pickle.loads(bytes.fromhex(input()))\n"
        "print(supertris.BACKEND, pickle.dumps((boards, [b.key for b in boards])).hex())",
        stdin=pickle.dumps(boards).hex(),
        SUPERTRIS_BACKEND="python",
    )
    backend, data = child.stdout.split()
    returned, keys = pickle.loads(bytes.fromhex(data))
    assert backend == "python"
    assert keys == [board.key for board in boards]
    assert list(map(snapshot, returned)) == list(map(snapshot, boards))
    assert len(returned[-1].history) == len(deep_moves())
