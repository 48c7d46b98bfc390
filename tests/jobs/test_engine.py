"""`search` and `Engine`. Any network that plays well passes these."""

import copy
import math
import pickle
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from operator import getitem

import numpy as np
import pytest

import supertris as st
from endings import endings, every_setting, result_for
from support import (
    EMPTY_BOARD,
    IS_NATIVE,
    deep_game,
    every_rule_combination,
    interrupt,
    native_only,
    played,
    random_game,
    run_python,
    sends_signals,
    snapshot,
)

PATIENCE = 60


def engine(**settings):
    return st.Engine(**{"hash_mb": 1, "seed": 1, **settings})


def check_lines(board, result, wanted=1):
    lines = result.lines
    assert len(lines) == min(wanted, len(board.legal_moves()))
    assert len({line.move for line in lines}) == len(lines)
    assert (result.move, result.score, result.pv) == (lines[0].move, lines[0].score, lines[0].pv)
    scores = [1, *(line.score for line in lines), -1]
    assert scores == sorted(scores, reverse=True)
    for line in lines:
        scratch = board.copy(history=False)
        for move in line.pv:
            scratch.push(move)


def check_proofs(ending, result):
    if abs(result.score) == 1:
        assert result.score == ending.result, ending.board.position()
    for line in result.lines:
        if abs(line.score) == 1:
            assert line.score == ending.results[line.move], ending.board.position()


@every_setting
def test_a_search_cut_short_claims_only_true_proofs(rules, level):
    players = [engine(), engine(level=1), engine(threads=2)]
    for ending in endings(rules, level):
        for player, nodes, lines in zip(players, (30, 1, 100), (1, 81, 2), strict=True):
            seen = []
            result = player.search(ending.board, nodes=nodes, lines=lines, on_progress=seen.append)
            check_lines(ending.board, result, lines)
            for so_far in [*seen, result]:
                check_proofs(ending, so_far)


@every_setting
def test_a_search_finds_every_short_proof_and_then_ends_by_itself(rules, level):
    player = engine()
    for ending in endings(rules, level):
        result = player.search(ending.board, time=PATIENCE)
        assert result.seconds < PATIENCE
        assert math.trunc(result.score) == ending.result, ending.board.position()
        assert ending.results[result.move] == ending.result, ending.board.position()


@every_rule_combination
def test_an_open_game_has_lines_with_estimates_and_is_left_alone(rules):
    board = random_game(rules, seed=1, plies=4)
    before = snapshot(board)
    result = engine().search(board, depth=2, lines=3)
    check_lines(board, result, 3)
    assert all(-1 < line.score < 1 for line in result.lines)
    assert snapshot(board) == before


@pytest.mark.parametrize("rounds", [1, 254, 255])
def test_it_searches_deep_in_a_nest(rounds):
    board = deep_game(rounds)
    result = engine().search(board, depth=2, lines=2)
    check_lines(board, result, 2)
    assert result.move.path[:-2] == board.target


def test_every_move_can_have_a_line_even_one_that_starts_a_nested_game():
    tied = "(" + "/".join(["........."] * 9) + ")"
    board = st.Board("/".join([tied] * 9) + " x -", "fractal")
    result = engine().search(board, depth=1, lines=729)
    assert sorted(line.move for line in result.lines) == board.legal_moves()


@pytest.mark.parametrize("rules", ["classic", "sudoku=1"])
def test_a_finished_game_has_its_result_and_no_move(rules):
    for seed in range(12):
        board = random_game(rules, seed)
        result = st.search(board, on_progress=pytest.fail)
        assert result.score == result_for(board.turn, board.outcome().winner)
        assert (result.move, result.pv, result.lines, result.depth) == (None, (), (), 0)


def test_each_limit_is_kept_and_the_first_one_ends_the_search():
    board = played("5-5")
    assert engine().search(board, depth=3, time=math.inf, nodes=2**64 - 1).depth == 3
    assert 500 <= engine().search(board, nodes=500, depth=255).nodes < 700
    assert 0.02 <= engine().search(board, time=0.02, depth=255).seconds < PATIENCE
    for limit in ({"time": 0}, {"nodes": 1}):
        result = engine().search(board, **limit)
        check_lines(board, result)
        assert result.depth == 1


def test_with_no_limit_it_takes_a_second():
    assert 1 <= st.search(st.Board()).seconds < PATIENCE


@pytest.mark.parametrize("rules", ["classic", "fractal+freedom+sudoku=6"])
def test_a_seeded_search_repeats_exactly(rules):
    def searches(seed):
        board, player, results = st.Board(rules=rules), engine(seed=seed), []
        for _ in range(4):
            results.append(player.search(board, nodes=600, lines=2))
            board.push(results[-1].move)
        return results

    assert searches(5) == searches(5)
    board = st.Board(rules=rules)
    assert st.search(board, nodes=600, seed=5) == st.search(board, nodes=600, seed=5)


def test_the_seed_chooses_between_equal_moves():
    board = played("5-5")  # Every reply has three mirror images.
    assert len({engine(seed=seed).search(board, depth=1).move for seed in range(20)}) > 1
    assert st.Engine().seed != st.Engine().seed


SEARCHES = """
import supertris as st
results = []
for rules in ("classic", "majority+freedom+sudoku=5", "fractal"):
    board, engine = st.Board(rules=rules), st.Engine(hash_mb=1, seed=3)
    while not board.is_over() and len(board.history) < 100:
        result = engine.search(board, nodes=300, lines=2)
        results.append((result.lines, result.depth, result.nodes))
        board.push(result.move)
print(results)
"""


@native_only
@pytest.mark.isa
def test_searches_are_the_same_on_the_portable_path():
    ours, portable = run_python(SEARCHES), run_python(SEARCHES, SUPERTRIS_ISA="scalar")
    assert "Line(score=" in ours.stdout, ours.stderr
    assert ours.stdout == portable.stdout


@pytest.mark.parametrize("threads", [1, 3])
def test_progress_comes_after_each_depth_on_the_callers_thread(threads):
    board, seen, callers = played("5-5"), [], set()

    def note(so_far):
        seen.append(so_far)
        callers.add(threading.current_thread())

    result = engine(threads=threads).search(board, depth=4, lines=2, on_progress=note)
    assert [so_far.depth for so_far in seen] == [1, 2, 3, 4]
    assert callers == {threading.current_thread()}
    assert seen[-1].lines == result.lines
    for so_far in seen:
        check_lines(board, so_far, 2)


@native_only
@pytest.mark.parametrize("last", [7, 8, 12])
def test_threads_that_skip_depths_report_each_once_until_they_are_stopped(last):
    player, depths = engine(threads=2), []

    def note(so_far):
        depths.append(so_far.depth)
        if so_far.depth == last:
            player.stop()

    for _ in range(10):
        player.search(st.Board(), depth=12, on_progress=note)
    assert depths == 10 * list(range(1, last + 1))


def test_the_board_may_change_during_a_search():
    board = played("5-5")
    result = engine().search(
        board, depth=3, on_progress=lambda so_far: board.push(board.legal_moves()[0])
    )
    assert result == engine().search(played("5-5"), depth=3)


@pytest.mark.parametrize("threads", [1, 3])
def test_an_exception_from_the_callback_ends_the_search_and_frees_the_engine(threads):
    player = engine(threads=threads)
    with pytest.raises(ZeroDivisionError):
        player.search(st.Board(), time=math.inf, on_progress=lambda _: 1 / 0)
    assert player.search(st.Board(), depth=2).depth == 2


def test_stop_works_from_the_callback_and_only_on_the_search_under_way():
    player = engine()
    result = player.search(st.Board(), time=math.inf, on_progress=lambda _: player.stop())
    assert result.depth == 1
    player.stop()
    assert player.search(st.Board(), depth=2).depth == 2


@pytest.mark.parametrize("threads", [1, 3])
def test_a_busy_engine_refuses_a_second_search_and_stops_from_another_thread(threads):
    board, player, begun = st.Board(), engine(threads=threads), threading.Event()
    with ThreadPoolExecutor() as pool:
        thinking = pool.submit(
            player.search, board, time=2 * PATIENCE, on_progress=lambda _: begun.set()
        )
        try:
            assert begun.wait(PATIENCE)
            with pytest.raises(RuntimeError, match="already searching"):
                player.search(board, depth=1)
            assert not thinking.done()
        finally:
            player.stop()
        check_lines(board, thinking.result(PATIENCE))


def test_engines_on_different_threads_do_not_disturb_each_other():
    def search(seed):
        return engine(seed=seed).search(random_game("classic", seed, 6), nodes=2_000)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(search, range(4))) == list(map(search, range(4)))


@native_only
def test_the_table_is_kept_between_searches_but_not_between_rules():
    player, moves = engine(), "5-5 5-1"
    first, again = (player.search(played(moves), depth=8) for _ in range(2))
    assert again.nodes < first.nodes
    other = played(moves, "sudoku=1")
    assert player.search(other, depth=1).score == engine().search(other, depth=1).score


INTERRUPTED = """
import math, threading, supertris as st
try:
    # The timer's thread prints only if the call lets go of the GIL.
    threading.Timer(0.1, print, ["thinking"], {{"flush": True}}).start()
    {call}
except KeyboardInterrupt:
    print("stopped", flush=True)
"""


@sends_signals
@pytest.mark.parametrize(
    "call",
    [
        "st.search(st.Board(rules='fractal'), time=math.inf, threads=2)",
        "st.solve(st.Board(), hash_mb=1)",
    ],
)
def test_other_threads_run_and_ctrl_c_stops_it(call):
    line, _ = interrupt(INTERRUPTED.format(call=call))
    assert line == "stopped\n"


ENDS_DURING_A_SEARCH = """
import math, threading, supertris as st
begun = threading.Event()
def think():
    while True:
        st.search(st.Board(), depth=6, threads=2, on_progress=lambda _: begun.set())
threading.Thread(target=think, daemon=True).start()
begun.wait()
"""


def test_a_program_ends_cleanly_during_a_search():
    child = run_python(ENDS_DURING_A_SEARCH)
    assert (child.returncode, child.stderr) == (0, "")


@pytest.mark.parametrize("level", range(1, 11 if IS_NATIVE else 8))
def test_a_level_is_a_fixed_amount_of_work_that_limits_cannot_lengthen(level):
    board = played("5-5 5-1")
    result = engine(level=level).search(board)
    check_lines(board, result)
    generous = {"time": math.inf, "depth": 255, "nodes": 2**64 - 1}
    assert engine(level=level, threads=2).search(board, **generous) == result
    assert engine(level=level).search(board, depth=1).depth == 1


def test_level_1_makes_moves_that_full_sight_would_not():
    board = played("5-5 5-1")
    best = engine().search(board, depth=1, lines=9)
    equals = {line.move for line in best.lines if line.score == best.score}
    assert {engine(level=1, seed=seed).search(board).move for seed in range(20)} - equals


@pytest.mark.parametrize("rules", ["classic", "ultra", "fractal+freedom"])
def test_levels_play_a_whole_game(rules):
    board, players = st.Board(rules=rules), {"x": engine(level=1), "o": engine(level=2)}
    while not board.is_over():
        board.push(players[board.turn].search(board).move)


class NamedEngine(st.Engine):
    def __init__(self, name):
        super().__init__(level=2, hash_mb=1, threads=3)
        self.name = name


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
)
def test_a_copy_has_the_settings_and_starts_afresh(duplicate):
    used, board = engine(seed=None), played("5-5")
    first = used.search(board, nodes=500)
    twin = duplicate(used)
    assert repr(twin) == f"Engine(level=None, hash_mb=1, threads=1, seed={used.seed})"
    assert twin.search(board, nodes=500) == first
    assert (duplicate(first), duplicate(first).seconds) == (first, first.seconds)


def test_a_copy_keeps_its_subclass_and_attributes():
    twin = copy.copy(NamedEngine("Ada"))
    assert (type(twin), twin.name, twin.level) == (NamedEngine, "Ada", 2)


def test_a_later_versions_pickle_is_refused():
    with pytest.raises(ValueError, match="pickled in format 2; upgrade"):
        engine().__setstate__((2, "anything"))


def test_a_result_is_an_immutable_value_whatever_its_seconds():
    lines = [st.Line(0.5, [st.Move((4, 2))])]
    quick, slow = (st.SearchResult(0.5, lines, 1, 81, seconds) for seconds in (1.0, 2.0))
    assert len({quick, slow, st.SearchResult(0.5, lines, 1, 80, 1.0)}) == 2
    with pytest.raises(AttributeError, match="immutable"):
        quick.score = 1


def test_numpys_numbers_are_numbers():
    two = np.int64(2)
    result = st.search(st.Board(), time=np.float32(PATIENCE), depth=two, lines=two, seed=two)
    assert (result.depth, len(result.lines)) == (2, 2)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("board", "5-5", TypeError),
        ("time", -0.1, ValueError),
        ("time", math.nan, ValueError),
        ("time", 10**400, ValueError),
        ("time", "1", TypeError),
        ("time", True, TypeError),
        ("depth", 0, ValueError),
        ("depth", 256, ValueError),
        ("nodes", 0, ValueError),
        ("nodes", 2**64, ValueError),
        ("nodes", 1e4, TypeError),
        ("lines", 0, ValueError),
        ("lines", 730, ValueError),
        ("threads", 0, ValueError),
        ("threads", 1025, ValueError),
        ("seed", -1, ValueError),
        ("on_progress", "print", TypeError),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_arguments_are_refused(name, value, error):
    with pytest.raises(error, match=f"{name} must be"):
        st.search(**{"board": st.Board(), name: value})


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("level", 0, ValueError),
        ("level", 11, ValueError),
        ("level", "3", TypeError),
        ("hash_mb", 0, ValueError),
        ("hash_mb", 2**20, ValueError),
    ],
)
def test_bad_settings_are_refused(name, value, error):
    with pytest.raises(error, match=f"{name} (must be|needs)"):
        st.Engine(**{name: value})


def nested_in(squares, level, others=(EMPTY_BOARD,) * 8):
    """A position whose game, of those squares, is in square 1 of that many games."""
    game = "/".join(squares)
    for _ in range(level):
        game = "/".join([f"({game})", *others])
    return game


@native_only
def test_under_playable_the_cells_left_in_a_won_board_count():
    def score(won_board, rules):
        board = st.Board(f"{won_board}/{'/'.join([EMPTY_BOARD] * 8)} o 5", rules)
        return st.search(board, depth=1, moves=["5-9"]).score

    assert score("xxxoo....", "classic") == score("xxx....oo", "classic")
    assert score("xxxoo....", "playable") != score("xxx....oo", "playable")


@native_only
@pytest.mark.parametrize("level", [1, 3, 255])
def test_a_deep_game_is_played_to_win(level):
    squares = ["xx.oo....", "xxx......", "xxx......", "ooo......", "ooo......", "oo......."]
    game = nested_in([*squares, *[EMPTY_BOARD] * 3], level)
    board = st.Board(f"{game} x {'-'.join('1' * (level + 1))}", "fractal")
    assert st.search(board, nodes=5_000, seed=1).move.path[-2:] == (0, 2)


@native_only
@pytest.mark.parametrize("level", [1, 2, 3, 100])
def test_a_lost_root_shows_from_any_depth(level):
    inner = nested_in([EMPTY_BOARD] * 9, level - 1)
    others = ["ooo......", "oo.......", "ooo......", "ooo......", *["oo......."] * 4]
    board = st.Board(f"{nested_in([inner], 1, others)} x {'-'.join('1' * level)}", "fractal")
    assert st.search(board, nodes=2_000, seed=1).score < -0.5


@native_only
def test_a_level_misjudges_a_nested_game_no_more_than_the_root():
    def wins(level):
        won = 0
        for seed in range(10):
            target = "-".join("1" * level) or "-"
            rules = st.Rules(majority=True, fractal=level or None)
            board = st.Board(f"{nested_in([EMPTY_BOARD] * 9, level)} x {target}", rules)
            player, choose = engine(level=5, seed=seed), random.Random(seed).choice
            while (game := reduce(getitem, [0] * level, board.root)).is_open:
                is_x = board.turn is st.Player.X
                board.push(player.search(board).move if is_x else choose(board.legal_moves()))
            won += game.winner is st.Player.X
        return won

    assert min(wins(0), wins(2)) >= 9
