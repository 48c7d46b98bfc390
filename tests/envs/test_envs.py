"""The PettingZoo and Gymnasium environments."""

import copy
import pickle
import random
import warnings

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import supertris as st
from supertris.envs import SuperTrisEnv, supertris_v0
from support import RULE_COMBINATIONS, played, random_game, run_python

with warnings.catch_warnings():
    warnings.simplefilter("ignore")  # It imports PettingZoo's own games in a deprecated way.
    from pettingzoo.test import api_test, render_test, seed_test

FLAT_RULES = [rules for rules in RULE_COMBINATIONS if not rules.fractal]
every_flat_rule = pytest.mark.parametrize("rules", FLAT_RULES, ids=str)
every_way_to_copy = pytest.mark.parametrize(
    "duplicate",
    [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))],
    ids=["copy", "deepcopy", "pickle"],
)


def make(**options):
    return gymnasium.make("supertris.envs:SuperTris-v0", **options)


def first_move(board):
    return board.legal_moves()[0]


def reward_of(player, board):
    winner = board.outcome().winner
    return 0 if winner is None else 1 if winner == player else -1


def assert_shows(board, planes, mask):
    """What a batch shows for the same position."""
    batch = st.Batch.from_boards([board])
    assert planes.dtype == mask.dtype == np.int8
    assert np.array_equal(planes, batch.observation()[0])
    assert np.array_equal(mask, batch.legal_mask()[0])


def finish_two_agents(env):
    """Plays on with sampled actions, and returns each agent's last reward and flag."""
    endings = {}
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        endings[agent] = reward, terminated
        env.step(None if terminated else env.action_space(agent).sample(observation["action_mask"]))
    return endings


def finish_one_agent(env):
    """Plays on with the first legal action, and returns every step."""
    steps = []
    while not (steps and steps[-1][2]):
        steps.append(env.step(env.unwrapped.action_masks().argmax()))
    return steps


# PettingZoo excuses its own board games from these by name.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation numpy array is all zeros",
    "ignore:Action mask numpy array is all zeros",
)
@pytest.mark.parametrize("create", [supertris_v0.env, supertris_v0.raw_env])
@pytest.mark.parametrize("rules", ["classic", "ultra+majority"])
def test_pettingzoos_own_checks(create, rules):
    api_test(create(rules), num_cycles=100)
    seed_test(lambda: create(rules))


def test_pettingzoos_own_rendering_check(capsys):
    render_test(supertris_v0.env)
    assert "O to move" in capsys.readouterr().out


@pytest.mark.parametrize("player", ["x", "o", "random"])
@pytest.mark.parametrize("opponent", [None, first_move, 1])
def test_gymnasiums_own_checks(player, opponent):
    check_env(make(rules="ultra", player=player, opponent=opponent).unwrapped)


@every_flat_rule
def test_two_agents_play_the_game_of_a_board(rules):
    env = supertris_v0.env(rules)
    for seed in range(3):
        env.reset()
        board = st.Board(rules=rules)
        for move in random_game(rules, seed).history:
            mover, waiter = ("player_0", "player_1")[:: 1 if board.turn == "x" else -1]
            seen, reward, terminated, truncated, _ = env.last()
            assert (env.agent_selection, reward, terminated, truncated) == (mover, 0, False, False)
            assert_shows(board, seen["observation"], seen["action_mask"])
            other = env.observe(waiter)
            assert np.array_equal(other["observation"][:2], seen["observation"][1::-1])
            assert not other["action_mask"].any()
            env.step(move.index)
            board.push(move)
        assert env.board == board
        assert finish_two_agents(env) == {
            "player_0": (reward_of("x", board), True),
            "player_1": (reward_of("o", board), True),
        }


@every_flat_rule
@pytest.mark.parametrize("player", ["x", "o"])
def test_one_agent_plays_the_game_of_a_board(rules, player):
    env, choose = make(rules=rules, player=player), random.Random(1).choice
    for seed in range(3):
        planes, info = env.reset(seed=seed)
        reward, terminated = 0, False
        while not terminated:
            board = env.unwrapped.board
            assert (board.turn, reward) == (player, 0)
            assert_shows(board, planes, info["action_mask"])
            planes, reward, terminated, _, info = env.step(choose(board.legal_moves()).index)
        assert reward == reward_of(player, env.unwrapped.board)
        assert not info["action_mask"].any()
        assert planes[0].sum() == sum(env.unwrapped.board.line_counts(player)[0])


def test_a_seed_repeats_sampled_games():
    def two_agents(seed):
        env = supertris_v0.env()
        env.reset(seed=seed)
        finish_two_agents(env)
        return env.board.history

    def one_agent(seed):
        env = make(player="random")
        env.reset(seed=seed)
        finish_one_agent(env)
        return env.unwrapped.board.history

    for game in (two_agents, one_agent):
        assert game(1) == game(1) != game(2)


def test_a_random_side_is_drawn_for_each_game():
    env = SuperTrisEnv(player="random")
    starts = {(env.reset(seed=seed)[0][1].sum(), env.player) for seed in range(20)}
    assert starts == {(0, st.Player.X), (1, st.Player.O)}


def test_an_illegal_action_loses_in_the_wrapped_pettingzoo_env():
    env = supertris_v0.env()
    env.reset()
    env.step(40)
    env.step(0)
    assert not env.observe("player_1")["action_mask"].any()
    assert finish_two_agents(env) == {"player_0": (0, True), "player_1": (-1, True)}


@pytest.mark.parametrize(
    ("action", "error"),
    [(0, st.IllegalMoveError), (81, ValueError), (None, TypeError), (36.0, TypeError)],
)
def test_a_bad_action_changes_nothing_in_the_raw_pettingzoo_env(action, error):
    env = supertris_v0.raw_env()
    env.step(40)
    before = env.last()
    with pytest.raises(error):
        env.step(action)
    assert data_equivalence(env.last(), before)


def test_an_illegal_action_loses_in_gymnasium():
    env = make()
    env.reset(seed=1)
    assert not env.step(40)[4]["illegal_action"]
    for action, error in [(81, ValueError), (-1, ValueError), (1.0, TypeError), ("5-5", TypeError)]:
        with pytest.raises(error, match="an action must be"):
            env.step(action)
    _, reward, terminated, truncated, info = env.step(np.array(40))
    assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize("spell", [lambda move: move, str, lambda move: np.int64(move.index)])
def test_an_opponent_gets_its_own_board_and_may_spell_its_move_any_way(spell):
    def opponent(board):
        move = first_move(board)
        board.push(move)
        return spell(move)

    env = SuperTrisEnv(opponent=opponent, player="o")
    env.reset()
    env.step(4)
    assert env.board.history == played("1-1 1-5 5-1").history


@pytest.mark.parametrize("reply", ["1-1", "nonsense", None])
def test_an_opponents_bad_move_undoes_the_step(reply):
    replies = iter([reply, "3-1"])
    env = SuperTrisEnv(opponent=lambda _: next(replies))
    env.reset()
    with pytest.raises(st.IllegalMoveError, match="the opponent gave a bad move"):
        env.step(40)
    planes, _, _, _, info = env.step(38)
    assert_shows(played("5-3 3-1"), planes, info["action_mask"])


@every_way_to_copy
def test_a_copy_of_the_pettingzoo_env_plays_on_alone(duplicate):
    env = supertris_v0.env("ultra", render_mode="rgb_array")
    env.reset(seed=1)
    env.step(40)
    twin = duplicate(env)
    endings = finish_two_agents(twin)
    assert env.board == played("5-5", "ultra")
    assert finish_two_agents(env) == endings
    assert np.array_equal(env.render(), twin.render())


@every_way_to_copy
@pytest.mark.parametrize("opponent", ["random", first_move, 2])
def test_a_copy_of_the_gymnasium_env_plays_on_alone(duplicate, opponent):
    env = make(opponent=opponent)
    env.reset(seed=1)
    env.step(40)
    steps = finish_one_agent(duplicate(env))
    assert len(env.unwrapped.board.history) == 2
    assert data_equivalence(finish_one_agent(env), steps)


def test_a_shallow_copy_keeps_the_opponent_itself():
    class Counting:
        calls = 0

        def __call__(self, board):
            self.calls += 1
            return first_move(board)

    opponent = Counting()
    env = make(opponent=opponent).unwrapped
    env.reset()
    copy.copy(env).step(40)
    assert (opponent.calls, env.board.history) == (1, ())


def test_vector_envs_gather_the_masks():
    envs = gymnasium.make_vec("supertris.envs:SuperTris-v0", 3, rules="sudoku=1")
    _, info = envs.reset(seed=1)
    endings = 0
    for _ in range(20):
        _, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert not info["illegal_action"].any()
        endings += terminated.sum()
    assert endings > 3


def rendered(moves, mode):
    env = supertris_v0.raw_env(render_mode=mode)
    for move in played(moves).history:
        env.step(move.index)
    return env.render()


def test_text_is_the_boards_diagram():
    assert rendered("5-3 3-5", "ansi") == str(played("5-3 3-5"))


def test_the_picture_shows_marks_won_boards_and_the_target():
    blue, red, green, white = [27, 95, 193], [200, 67, 27], [19, 121, 91], [255, 255, 255]
    picture = rendered("5-3 3-5 5-1 1-5 5-2 2-6", "rgb_array")
    assert (picture.shape, picture.dtype) == ((400, 400, 3), np.uint8)
    assert picture[200, 200].tolist() == blue  # The middle of the large X on board 5.
    assert picture[70, 330].tolist() == white  # The middle of the O at 3-5,
    assert picture[70, 340].tolist() == red  # and its ring.
    frames = [picture[8 + 130 * row, 70 + 130 * col].tolist() for row, col in np.ndindex(3, 3)]
    assert [square + 1 for square, frame in enumerate(frames) if frame == green] == [6]


@pytest.mark.parametrize("create", [supertris_v0.env, SuperTrisEnv])
def test_what_neither_can_do_is_refused(create):
    with pytest.raises(ValueError, match="cannot play fractal"):
        create("fractal=1")
    with pytest.raises(ValueError, match="render_mode must be"):
        create(render_mode="svg")


def test_a_level_plays_by_the_seed_and_misses_no_winning_move():
    def game(seed):
        env = SuperTrisEnv(opponent=np.int64(3), player="o")
        env.reset(seed=seed)
        while not env.board.is_over():
            env.step(env.board.legal_moves()[0].index)
        return env.board

    boards = [game(seed) for seed in range(6)]
    assert game(0).history == boards[0].history
    assert len({board.history for board in boards}) > 1

    def is_won_by(board, move):
        board = board.copy(history=False)
        board.push(move)
        return board.is_over() and board.outcome().winner is st.Player.X

    chances = 0
    for board in boards:
        while board.history:
            chosen = board.pop()
            if board.turn is st.Player.X and any(is_won_by(board, m) for m in board.legal_moves()):
                assert is_won_by(board, chosen)
                chances += 1
    assert chances


def test_the_opponents_engine_has_the_level_asked_for(monkeypatch):
    levels, search = [], st.Engine.search
    monkeypatch.setattr(
        st.Engine,
        "search",
        lambda engine, board: levels.append(engine.level) or search(engine, board),
    )
    SuperTrisEnv(opponent=4, player="o").reset(seed=1)
    assert levels == [4]


def test_a_bad_opponent_or_side_is_refused():
    with pytest.raises(ValueError, match="the opponent's level must be from 1 to 10, not 11"):
        make(opponent=11)
    with pytest.raises(TypeError, match="opponent must be 'random', a level or a function"):
        make(opponent=1.5)
    with pytest.raises(
        ValueError, match="opponent must be 'random', a level or a function, not 'best'"
    ):
        make(opponent="best")
    with pytest.raises(ValueError, match="x or o"):
        make(player="both")


@pytest.mark.parametrize("missing", ["gymnasium", "pettingzoo"])
def test_a_missing_library_names_the_extra(missing):
    child = run_python(f"import sys; sys.modules['{missing}'] = None; import supertris.envs")
    assert 'pip install ".[rl]"' in child.stderr


def test_gymnasium_finds_the_env_with_no_import_and_no_warning():
    code = "import gymnasium; gymnasium.make('supertris.envs:SuperTris-v0').reset()"
    child = run_python(code, PYTHONWARNINGS="error::UserWarning")
    assert (child.returncode, child.stderr) == (0, "")


@pytest.mark.skipif(not hasattr(pettingzoo, "make"), reason="PettingZoo has a registry from 1.27")
def test_pettingzoo_makes_the_env_by_name():
    env = pettingzoo.make("aec", "supertris-v0", rules="ultra")
    env.reset()
    assert env.unwrapped.board == st.Board(rules="ultra")
