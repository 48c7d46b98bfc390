"""`Batch`, held to `Board`."""

import copy
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import supertris as st
from supertris._backend import backend
from support import RULE_COMBINATIONS, native_only, played, position, random_game, run_python

FLAT_RULES = [rules for rules in RULE_COMBINATIONS if not rules.fractal]


class Tagged(st.Batch):
    pass


def random_actions(batch, random):
    return (random.random((len(batch), 81)) + batch.legal_mask()).argmax(axis=1)


def advanced(batch, steps):
    random = np.random.default_rng(steps)
    for _ in range(steps):
        batch.step(random_actions(batch, random))
    return batch


def planes_of(board):
    planes = np.zeros((3, 9, 9), np.int8)
    for index, mark in enumerate(
        "".join(square[-9:] for square in board.position().split()[0].split("/"))
    ):
        if mark != ".":
            move = st.Move(divmod(index, 9))
            planes[int(mark != board.turn), move.row, move.col] = 1
    for move in board.legal_moves():
        planes[2, move.row, move.col] = 1
    return planes.tolist()


def boards_of(batch):
    return [batch.board(game) for game in range(len(batch))]


def everything(batch):
    return boards_of(batch), batch.observation().tolist(), batch.final_observation().tolist()


@pytest.mark.parametrize("rules", [*FLAT_RULES, "sudoku=1", "sudoku=8", "ultra"], ids=str)
def test_it_plays_as_boards_do(rules):
    starts = [st.Board(rules=rules), st.Board(rules=rules, first="o")]
    starts += [random_game(rules, seed, 3 * seed) for seed in range(8, 18)]
    starts = [board for board in starts if not board.is_over()]
    batch, random = st.Batch.from_boards(starts), np.random.default_rng(1)
    boards, finals = [board.copy() for board in starts], [None] * len(starts)
    for _ in range(82):
        assert boards_of(batch) == boards
        assert batch.observation().tolist() == [planes_of(board) for board in boards]
        assert batch.turns().tolist() == ["xo".index(board.turn) for board in boards]
        for mask, board in zip(batch.legal_mask(), boards, strict=True):
            assert np.flatnonzero(mask).tolist() == [move.index for move in board.legal_moves()]
        actions = random_actions(batch, random)
        rewards, done = batch.step(actions)
        for game, board in enumerate(boards):
            mover = board.turn
            board.push(actions[game])
            winner = board.outcome().winner if board.is_over() else None
            assert rewards[game] == {mover: 1, mover.opponent: -1, None: 0}[winner]
            assert done[game] == board.is_over()
            if board.is_over():
                assert batch.final_board(game) == board
                finals[game], boards[game] = board, starts[game].copy()
    assert batch.final_observation().tolist() == [planes_of(board) for board in finals]


@pytest.mark.parametrize(
    ("rules", "side", "reward"), [("classic", "x", 0), ("majority", "x", 1), ("majority", "o", -1)]
)
def test_the_reward_when_no_board_is_left(rules, side, reward):
    squares = {**dict.fromkeys(range(2, 9), "xoxxoooxx"), 1: "xxx......", 9: "xoxxooox."}
    batch = st.Batch.from_boards([st.Board(position(squares, side), rules)])
    rewards, done = batch.step(batch.legal_mask().argmax(axis=1))
    assert (rewards.tolist(), done.tolist()) == ([reward], [True])


def test_a_new_batch():
    batch = st.Batch(np.int64(2), "ultra")
    assert (len(batch), batch.size, batch.rules) == (2, 2, st.Board(rules="ultra").rules)
    assert batch.final_board(-1) is None
    assert not batch.final_observation().any()
    arrays = [batch.legal_mask(), batch.observation(), batch.turns(), *batch.step([0, 80])]
    assert [(array.dtype.name, array.shape) for array in arrays] == [
        ("bool", (2, 81)),
        ("int8", (2, 3, 9, 9)),
        ("int8", (2,)),
        ("float32", (2,)),
        ("bool", (2,)),
    ]


def test_returned_arrays_are_the_callers_own():
    batch = st.Batch(3, "sudoku=1")
    arrays = [*batch.step([0, 1, 2]), batch.legal_mask(), batch.observation(), batch.turns()]
    arrays.append(batch.final_observation())
    before = [array.tolist() for array in arrays]
    state = everything(advanced(batch, 21))
    assert [array.tolist() for array in arrays] == before
    for array in arrays:
        array.fill(1)
    assert everything(batch) == state


@pytest.mark.parametrize(
    "actions",
    [
        *[np.array([3, 80], kind) for kind in ("i1", "u1", "i2", ">i4", "i8", "u8")],
        [3, 80],
        (np.uint64(3), np.int8(80)),
        range(3, 81, 77),
        np.array([80, 0, 3])[::-2],
        np.frombuffer(bytes([3, 80]), np.uint8),
    ],
    ids=repr,
)
def test_actions_of_any_integer_kind(actions):
    batch = st.Batch(2)
    batch.step(actions)
    assert boards_of(batch) == [played("1-4"), played("9-9")]


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([36, 0], st.IllegalMoveError, "game 1, action 0: 1-1 is illegal: wrong board"),
        ([36, 40], st.IllegalMoveError, "game 1, action 40: 5-5 is illegal: the cell is taken"),
        ([36, 81], st.IllegalMoveError, "game 1, action 81: .* from 0 to 80"),
        ([36, 36 - 256], st.IllegalMoveError, "game 1, action -220"),
        ([36, 10**5000], st.IllegalMoveError, "game 1, action a huge number"),
        (np.array([36, 2**63 + 36], "u8"), st.IllegalMoveError, f"game 1, action {2**63 + 36}"),
        ([36], ValueError, r"shape \(2,\), an entry a game, not \(1,\)"),
        ([], ValueError, "shape"),
        (np.full((2, 1), 36), ValueError, "shape"),
        (np.full(2, 36.0), TypeError, "must hold integers, not float64"),
        (np.ones(2, bool), TypeError, "must hold integers, not bool"),
        ([36, True], TypeError, "must be an integer, not bool"),
        ([36, [36]], TypeError, "must be an integer, not list"),
        (None, TypeError, "an array or a list of integers"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_actions_change_no_game(actions, error, message):
    batch = st.Batch(2)
    batch.step([40, 40])
    before = everything(batch)
    with pytest.raises(error, match=message):
        batch.step(actions)
    assert everything(batch) == before


def test_an_illegal_action_at_the_end_of_a_large_batch():
    batch, actions = st.Batch(9000), np.full(9000, 40)
    batch.step(actions)
    actions[:-1] = 36
    with pytest.raises(st.IllegalMoveError, match="game 8999,"):
        batch.step(actions)
    assert (batch.observation() == planes_of(played("5-5"))).all()


@pytest.mark.parametrize(
    "games", [[0, 2], (-1, 0), np.array([2, 0], "u8"), [True, False, True], np.arange(3) != 1]
)
def test_resetting_chosen_games(games):
    batch = st.Batch(3)
    batch.step([0, 1, 2])
    batch.reset(games)
    assert boards_of(batch) == [st.Board(), played("1-2"), st.Board()]


def test_given_boards_become_the_starts():
    batch, first, second = st.Batch(3), played("5-3"), played("1-1")
    batch.reset(boards=first)
    batch.reset([2, 0], boards=iter([second, st.Board()]))
    batch.reset([], boards=[])
    advanced(batch, 3).reset(1)
    assert batch.board(1) == first
    assert batch.board(2) != second
    batch.reset()
    assert boards_of(batch) == [st.Board(), first, second]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda _: st.Batch(0), ValueError, "at least 1"),
        (lambda _: st.Batch(2.0), TypeError, "size must be an integer"),
        (lambda _: st.Batch(10**13), ValueError, "memory"),
        (lambda _: st.Batch(10**30), ValueError, "memory"),
        (lambda _: st.Batch(1, "fractal=1"), ValueError, "fractal"),
        (lambda _: st.Batch.from_boards([st.Board(rules="fractal")]), ValueError, "fractal"),
        (lambda _: st.Batch.from_boards([]), ValueError, "empty"),
        (lambda _: st.Batch.from_boards(["5-3"]), TypeError, "must be a Board"),
        (lambda batch: batch.board(2), IndexError, "no game 2"),
        (lambda batch: batch.reset([0, -3]), IndexError, "no game -3"),
        (lambda batch: batch.reset(np.array([2**64 - 1], "u8")), IndexError, "no game"),
        (lambda batch: batch.reset([True]), ValueError, "shape"),
        (lambda batch: batch.reset(True), TypeError, "not bool"),
        (lambda batch: batch.reset([0.0]), TypeError, "not float"),
        (lambda batch: batch.reset(boards=[st.Board()]), ValueError, "2, not 1"),
        (lambda batch: batch.reset(boards=st.Board(rules="ultra")), ValueError, "rules"),
        (lambda b: b.reset(boards=[st.Board(), random_game("classic", 1)]), ValueError, "is over"),
    ],
)
def test_bad_arguments_change_no_game(call, error, message):
    batch = advanced(st.Batch(2), 2)
    before = everything(batch)
    with pytest.raises(error, match=message):
        call(batch)
    assert everything(batch) == before


@pytest.mark.parametrize(
    "duplicate", [st.Batch.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_is_whole_and_separate(duplicate):
    batch = advanced(st.Batch.from_boards([played("5-3", "ultra")] * 3), 50)
    twin, before = duplicate(batch), everything(batch)
    assert everything(twin) == before
    advanced(twin, 50)
    assert everything(batch) == before
    assert everything(advanced(batch, 50)) == everything(twin)


def test_a_copy_keeps_a_subclass_and_its_attributes():
    batch = Tagged(1)
    batch.tags = ["a"]
    twin = batch.copy()
    batch.tags.append("b")
    assert (type(twin), twin.tags) == (Tagged, ["a"])


@native_only
def test_a_pickle_plays_on_in_the_other_backend():
    batch = advanced(st.Batch(50, "majority+freedom"), 40)
    child = run_python(
        "import pickle; batch = pickle.loads(bytes.fromhex(input()))\n"
        "for _ in range(60): batch.step(batch.legal_mask().argmax(axis=1))\n"
        "print(pickle.dumps(batch).hex())",
        stdin=pickle.dumps(batch).hex(),
        SUPERTRIS_BACKEND="python",
    )
    for _ in range(60):
        batch.step(batch.legal_mask().argmax(axis=1))
    assert pickle.loads(bytes.fromhex(child.stdout)).__getstate__() == batch.__getstate__()


def test_a_newer_or_damaged_pickle_is_refused():
    version, rules, size, stored, added = st.Batch(1).__getstate__()
    with pytest.raises(ValueError, match="upgrade"):
        st.Batch(1).__setstate__((version + 1,))
    for damaged in (stored[0][:-1], b"\xff\xff" + stored[0][2:]):
        with pytest.raises(ValueError, match="damaged"):
            st.Batch(1).__setstate__((version, rules, size, [damaged, *stored[1:]], added))


def test_a_busy_batch_refuses_a_second_thread(monkeypatch):
    batch, play_step, errors = st.Batch(1), backend.play_step, []

    def play_step_with_company(*arguments):
        with ThreadPoolExecutor(1) as pool:
            calls = (lambda: batch.step([1]), batch.reset, batch.observation, batch.copy)
            errors.extend(pool.submit(call).exception() for call in calls)
        return play_step(*arguments)

    monkeypatch.setattr(backend, "play_step", play_step_with_company)
    batch.step([0])
    assert ["busy" in str(error) for error in errors] == [True] * 4
    assert batch.board(0) == played("1-1")


def test_a_game_takes_at_most_256_bytes():
    size = 50_000
    advanced(st.Batch(1), 1)  # Loads the modules.
    actions = np.zeros(size, np.int64)
    tracemalloc.start()
    try:
        st.Batch(size).step(actions)
        assert tracemalloc.get_traced_memory()[1] <= 256 * size
    finally:
        tracemalloc.stop()
