"""What a tree search or a data set needs of a `Batch`."""

import pickle

import numpy as np
import pytest

import supertris as st
from support import RULE_COMBINATIONS, played, position, random_game

flat_rules = pytest.mark.parametrize(
    "rules", [rules for rules in RULE_COMBINATIONS if not rules.fractal], ids=str
)


def boards_of(batch):
    return [batch.board(game) for game in range(len(batch))]


def random_actions(batch, random):
    return (random.random((len(batch), 81)) + batch.legal_mask()).argmax(axis=1)


def openings(count=5):
    return [played([index]) for index in range(count)]


@flat_rules
def test_partial_steps_keys_and_images_follow_boards_to_the_end(rules):
    random = np.random.default_rng(1)
    boards = [st.Board(rules=rules) for _ in range(4)]
    batch = st.Batch(4, rules)
    for step in range(200):
        where = random.random(4) < 0.8
        actions = np.where(where & ~batch.is_over(), random_actions(batch, random), -1)
        rewards, done = batch.step(actions, where=where, restart=False)
        for board, action, reward, ended in zip(boards, actions, rewards, done, strict=True):
            mover = board.turn
            if action >= 0:
                board.push(action)
            assert ended == (action >= 0 and board.is_over())
            winner = board.outcome().winner if ended else None
            assert reward == {mover: 1, mover.opponent: -1, None: 0}[winner]
        assert batch.is_over().tolist() == [board.is_over() for board in boards]
        assert batch.keys().tolist() == [board.key for board in boards]
        if step % 9 == 0:
            images = pickle.loads(pickle.dumps(batch.transformed(step % 8)))
            assert boards_of(images) == [board.transformed(step % 8) for board in boards]
        if batch.is_over().all():
            break
    assert boards_of(batch) == [batch.final_board(game) for game in range(4)] == boards
    assert not batch.legal_mask().any()
    assert not np.any(batch.step([0] * 4))
    batch.reset()
    assert not batch.is_over().any()


@pytest.mark.parametrize("action", [-1, 81, 255, 256 + 36, 2**70, 40])
def test_only_a_stepped_game_refuses_its_action(action):
    batch = st.Batch.from_boards([played("5-5")] * 2)
    with pytest.raises(st.IllegalMoveError, match="game 1"):
        batch.step([36, action], where=[True, True])
    assert boards_of(batch) == [played("5-5")] * 2
    batch.step([36, action], where=[True, False])
    assert boards_of(batch) == [played("5-5 5-1"), played("5-5")]


@pytest.mark.parametrize(
    ("index", "chosen"),
    [
        (np.array([3, 3, 0, -1], np.int8), [3, 3, 0, 4]),
        ([False, True, False, True, False], [1, 3]),
        (slice(None, None, -2), [4, 2, 0]),
        (np.zeros(5, bool), []),
    ],
)
def test_gathering_copies_games_with_their_starts(index, chosen):
    batch = st.Batch.from_boards(openings())
    batch.step(batch.legal_mask().argmax(axis=1))
    before = boards_of(batch)
    part = pickle.loads(pickle.dumps(batch[index]))
    assert boards_of(part) == [before[game] for game in chosen]
    part.step(part.legal_mask().argmax(axis=1))
    batch[index].reset()
    assert boards_of(batch) == before
    part.reset()
    assert boards_of(part) == [openings()[game] for game in chosen]


def test_a_subclass_may_index_and_name_things_its_own_way():
    class Boards(st.Batch):
        _slots = _added = None

        def __getitem__(self, game):
            return self.board(game)

    batch = Boards(2)
    batch.step([40, 0])
    assert list(batch.copy()) == [played("5-5"), played("1-1")]


def test_numpy_takes_a_batch_for_one_object():
    batches = [st.Batch(2), st.Batch(2)]
    assert np.array(batches, dtype=object).tolist() == batches


def test_scattering_is_the_reverse():
    batch, boards = st.Batch.from_boards(openings()), openings()
    batch[[4, 3, 2, 1, 0]] = batch
    assert boards_of(batch) == boards[::-1]
    batch[1:3] = st.Batch(1)
    batch.reset()
    assert boards_of(batch) == [boards[4], st.Board(), st.Board(), boards[1], boards[0]]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda b: b[[5]], IndexError, "a batch of 5 has no game 5"),
        (lambda b: b[[True]], ValueError, r"must have shape \(5,\)"),
        (lambda b: b[1.0], TypeError, "games must"),
        (lambda b: b.__setitem__([0, 9], st.Batch(2)), IndexError, "no game 9"),
        (
            lambda b: b.__setitem__([0, 1], st.Batch(3)),
            ValueError,
            "2 games cannot be replaced by 3",
        ),
        (lambda b: b.__setitem__([0], st.Batch(1, "wild")), ValueError, "has the rules wild"),
        (lambda b: b.__setitem__([0], st.Board()), TypeError, "must be a Batch"),
        (lambda b: b.step([1] * 5, where=[1] * 5), TypeError, "where must be a mask"),
        (lambda b: b.step([1] * 5, restart=0), TypeError, "restart must be True or False"),
        (lambda b: b.transformed(8), ValueError, "a symmetry must be from 0 to 7"),
        (list, TypeError, "one index gives no batch"),
    ],
)
def test_bad_arguments_change_nothing(call, error, cause):
    batch = st.Batch.from_boards(openings())
    with pytest.raises(error, match=cause):
        call(batch)
    assert boards_of(batch) == openings()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("marks", 1),  # X and O in one cell.
        ("won", [2, 0]),
        ("won", [0, 0]),
        ("open", 511),
        ("nested", 2),
        ("allowed", 1),
        ("allowed", 6),
        ("is_free", 1),
    ],
)
def test_a_pickle_of_a_position_that_cannot_be_is_refused(field, value):
    batch = st.Batch.from_boards([st.Board(position({1: "xxx......"}, target="5"))])
    batch._games[field] = value
    with pytest.raises(ValueError, match="damaged"):
        pickle.loads(pickle.dumps(batch))


@pytest.mark.parametrize("threads", [1, 3])
def test_search_many_gives_what_search_gives_for_each(threads):
    boards = [random_game("majority", seed, 12 * seed) for seed in range(8)]
    alone = [st.search(board, nodes=300, seed=7) for board in boards]
    assert {found.move is None for found in alone} == {True, False}
    actions, scores = st.search_many(iter(boards), nodes=300, threads=threads, seed=7)
    assert actions.tolist() == [found.move.index if found.move else -1 for found in alone]
    assert scores.tolist() == [found.score for found in alone]
    batched = st.search_many(st.Batch.from_boards(boards[:4]), nodes=300, threads=threads, seed=7)
    assert np.array_equal(batched, (actions[:4], scores[:4]))


def test_search_many_takes_no_positions_and_refuses_fractal():
    assert [array.shape for array in st.search_many([], nodes=1)] == [(0,), (0,)]
    with pytest.raises(ValueError, match="cannot search fractal"):
        st.search_many([st.Board(rules="fractal")], nodes=1)


def test_concatenate_keeps_games_starts_and_endings():
    game = random_game("classic", seed=1)
    ending = st.Batch.from_boards([played(game.history[:-1])])
    ending.step([game.history[-1].index], restart=False)
    first = st.Batch.from_boards(openings(3))
    joined = st.Batch.concatenate(iter([first, ending, first]))
    assert boards_of(joined) == [*openings(3), game, *openings(3)]
    assert joined.final_board(3) == game
    joined.reset()
    assert joined.board(3) == played(game.history[:-1])
    joined.step(joined.legal_mask().argmax(axis=1))
    assert boards_of(first) == openings(3)


@pytest.mark.parametrize(
    ("batches", "error", "cause"),
    [
        ([], ValueError, "batches is empty"),
        (st.Batch(1), TypeError, "a sequence of Batches"),
        ([st.Board()], TypeError, "each of batches must be a Batch"),
        ([st.Batch(1), st.Batch(1, "majority")], ValueError, "rules majority, not classic"),
    ],
)
def test_concatenate_names_what_it_refuses(batches, error, cause):
    with pytest.raises(error, match=cause):
        st.Batch.concatenate(batches)
