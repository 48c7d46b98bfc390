"""Written proofs: that they hold, and that nothing else passes for one."""

import ast
import pickle
import random
import tracemalloc
import zlib
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest

import supertris as st
from endings import endings, every_setting, long_game, result_for
from supertris._jobs.strategy import checker
from support import EMPTY_GAME, IS_NATIVE, every_rule_combination, played, position, random_game

SHORT_GAME = ("5-5 5-1 1-5", "sudoku=1")


@pytest.fixture
def prove(tmp_path):
    def prove(board, **options):
        solution = st.solve(board, hash_mb=1, proof=tmp_path / "p.proof", **options)
        strategy = st.Strategy.load(tmp_path / "p.proof")
        assert (strategy.board, strategy.winner) == (board, solution.winner)
        return strategy

    return prove


@pytest.fixture
def data(prove, tmp_path):
    prove(played(*SHORT_GAME))
    return (tmp_path / "p.proof").read_bytes()


def taken_apart(data):
    *header, packed = data[:-32].split(b"\n", 4)
    return b"\n".join([*header, b""]), zlib.decompress(packed)


def sealed(content):
    return content + sha256(content).digest()


def play_out(strategy, player, choose):
    """The winner of one game against the strategy. It is given no history."""
    board = strategy.board
    while not board.is_over():
        if board.turn is player:
            board.push(strategy.move(board.copy(history=False)))
        else:
            board.push(choose(board.legal_moves()))
    return board.outcome().winner


def require_unbeaten(strategy, games):
    choose = random.Random(1).choice
    for player in [strategy.winner] if strategy.winner else st.Player:
        for _ in range(games):
            assert play_out(strategy, player, choose) in (player, strategy.winner)


@every_setting
def test_every_ending_has_a_proof_whose_moves_keep_its_result(prove, rules, level):
    for ending in endings(rules, level)[:: 2 if level < 255 else 8]:
        board, strategy = ending.board, prove(ending.board)
        strategy.verify()
        assert result_for(board.turn, strategy.winner) == ending.result
        if ending.result >= 0:
            assert ending.results[strategy.move(board)] == ending.result
        require_unbeaten(strategy, 1)


@pytest.mark.parametrize(
    "rules", ["classic", "majority+freedom", "wild", "wild+majority", "playable", "sudoku=4"]
)
def test_longer_strategies_are_never_beaten(prove, rules):
    winners = set()
    for seed in range(6):
        board = long_game(rules, seed)
        while st.solve(board, nodes=3_000 if IS_NATIVE else 100, hash_mb=1):
            last = board.pop()
        board.push(last)
        strategy = prove(board)
        require_unbeaten(strategy, 10)
        winners.add(strategy.winner)
    assert len(winners) > 1


def test_a_proof_from_the_empty_board_plays_every_image(prove):
    strategy = prove(st.Board(rules="sudoku=1"))
    require_unbeaten(strategy, 200)


def test_a_draw_that_is_certain_needs_no_moves_and_still_plays_to_the_end(prove):
    squares = [f"({EMPTY_GAME})", *(f"{owner * 3}......" for owner in "oxxoooxx")]
    strategy = prove(st.Board("/".join(squares) + " x 1", "fractal"))
    assert strategy.winner is None
    assert len(pickle.dumps(strategy)) < 500
    require_unbeaten(strategy, 1)


@pytest.mark.parametrize("seed", [1, 3])
def test_a_settled_win_is_brought_to_an_end_against_a_player_who_delays(prove, seed):
    boards = "xoooxxo.x/xox.x.xoo/oox..oooo/oxxxx.oox/xo.oox.o./xxxo.o..o/xxxxooo../..xxxoxx."
    board = st.Board(f"{boards}/oxxoxxoo. o -", "fractal+majority")
    strategy = prove(board)
    while not board.is_over() and board.ply < 400:
        is_ours = board.turn is strategy.winner
        board.push(strategy.move(board) if is_ours else st.search(board, nodes=300, seed=seed).move)
    assert board.outcome().winner == "x"


def test_a_free_move_among_hundreds_is_written(prove):
    """X's winning moves come after the 162 that start a nested game."""
    nested = f"({EMPTY_GAME})"
    squares = {1: nested, 2: nested, 7: "xxx......", 8: "xxx......", 9: "x.x.o.x.o"}
    board = st.Board(position(squares | {3: "xxx......"}), "fractal")
    header, _ = taken_apart(prove(board).__reduce__()[1][0])
    rank = board.legal_moves().index(st.Move.parse("9-2"))
    high, low = divmod(2 * rank + 2, 128)
    st.Strategy(sealed(header + zlib.compress(bytes([128 + low, high])))).verify()
    with pytest.raises(ValueError, match="cut short"):
        st.Strategy(sealed(header + zlib.compress(bytes([128 + low])))).verify()


def test_a_finished_game_has_a_proof(prove):
    for seed in range(12):
        prove(random_game("classic", seed)).verify()


def test_a_move_is_refused_where_the_strategy_has_none(prove):
    strategy = prove(played(*SHORT_GAME))
    winner = strategy.winner
    for board, cause in [
        (st.Board(first=winner), "for sudoku=1 rules, not classic"),
        (st.Board(rules="sudoku=1", first=winner), "does not reach"),
        (st.Board(rules="sudoku=1", first=winner.opponent), "who is not to move"),
        (random_game("sudoku=1", 1), "the game is over"),
    ]:
        with pytest.raises(ValueError, match=cause):
            strategy.move(board)


def test_its_board_is_a_copy_and_it_pickles(prove):
    strategy = prove(played(*SHORT_GAME))
    board = strategy.board
    board.push(board.legal_moves()[0])
    twin = pickle.loads(pickle.dumps(strategy))
    assert twin.board == strategy.board == played(*SHORT_GAME)
    twin.verify()


def test_any_damage_is_refused_on_loading(data):
    flipped = [data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :] for at in range(len(data))]
    for damaged in [*flipped, *(data[:at] for at in range(len(data))), data + b"\n"]:
        with pytest.raises(ValueError, match=r"damaged|version"):
            st.Strategy(damaged)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"result o", b"result x", "X wins has a hole"),
        (b"result o", b"result draw", "X does not lose has a hole"),
        (b"result o", b"result both", "header is malformed"),
        (b"sudoku=1", b"sudoku=2", "has a hole"),
        (b"sudoku=1", b"classic", "has a hole"),
        (b"sudoku=1", b"chess\xff", "header is malformed"),
        (b" o 5", b" o 9", "has a hole"),
        (b" o 5", b" x 5", "has a hole"),
        (b"proof 1", b"proof 2", "format version 2; upgrade"),
    ],
)
def test_an_altered_claim_is_refused_though_its_checksum_is_mended(data, old, new, cause):
    assert old in data
    with pytest.raises(ValueError, match=cause):
        st.Strategy(sealed(data[:-32].replace(old, new, 1))).verify()


@pytest.mark.parametrize("rules", ["classic", "majority", "wild", "playable", "sudoku=5"])
def test_no_moves_prove_a_false_result(prove, rules):
    """The true proof under another claim, and with entries changed at random."""
    chance = random.Random(1)
    for ending in endings(st.Rules.parse(rules))[::2]:
        strategy = prove(ending.board)
        header, walk = taken_apart(strategy.__reduce__()[1][0])
        for result in {"x", "o", "draw"} - {strategy.winner or "draw"}:
            claim = header[: header.rindex(b" ")] + f" {result}\n".encode()
            for share in (0, 0.1, 0.3, 1):
                moves = bytes(chance.randrange(6) if chance.random() < share else n for n in walk)
                with pytest.raises(ValueError, match="has a hole"):
                    st.Strategy(sealed(claim + zlib.compress(moves * 9))).verify()


def test_altered_moves_are_refused(data):
    header, walk = taken_apart(data)
    for content, cause in [
        (zlib.compress(b"\x00"), "at its start: no move settles"),
        (zlib.compress(b"\x7e" + walk[1:]), "not legal"),
        (zlib.compress(bytes([walk[0] - 1])), "has not been proved"),
        (zlib.compress(walk[:-1]), "no more moves"),
        (zlib.compress(walk + b"\x00"), "left over"),
        (zlib.compress(walk)[:-1], "cut short"),
        (zlib.compress(walk) + b"\x00", "stray bytes"),
        (walk, "cannot be unpacked"),
    ]:
        strategy = st.Strategy(sealed(header + content))
        for check in (strategy.verify, lambda: strategy.move(strategy.board)):  # noqa: B023
            with pytest.raises(ValueError, match=cause):
                check()


def test_a_line_without_end_is_refused(monkeypatch, data):
    monkeypatch.setattr(checker, "MAX_PROOF_MOVES", 2)
    with pytest.raises(ValueError, match="at most 2 moves"):
        st.Strategy(data).verify()


def test_a_bomb_is_not_unpacked(data):
    header, walk = taken_apart(data)
    bomb = sealed(header + zlib.compress(walk + bytes(50_000_000)))
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match="left over"):
            st.Strategy(bomb).verify()
        assert tracemalloc.get_traced_memory()[1] < 25_000_000
    finally:
        tracemalloc.stop()


@every_rule_combination
def test_the_checkers_two_facts_hold_in_whole_game_trees(rules):
    """Nobody does better than `best_result`, and what shares an `essence` plays alike."""
    futures = {}

    def future(board):
        """The number of games that end each way."""
        if board.is_over():
            return Counter([board.outcome().winner])
        winners = Counter()
        for move in board.legal_moves():
            board.push(move)
            winners += future(board)
            board.pop()
        assert futures.setdefault((checker.essence(board), board.turn), winners) == winners
        for player in st.Player:
            best = max(result_for(player, winner) for winner in winners)
            assert checker.best_result(board, player) >= best
        return winners

    for k, ending in enumerate(endings(rules)[::3]):
        future(ending.board.copy())
        assert checker.essence(ending.board.transformed(k % 8)) == checker.essence(ending.board)


@pytest.mark.parametrize(
    ("rules", "one", "other", "are_alike"),
    [
        ("classic", "xxxoo....", "oo.xxx...", True),
        ("classic", "xxxoo....", "oooxx....", False),
        ("classic", "xoxxoo.x.", "oxxxoo.x.", False),
        ("classic", "xoxxoooxx", "oxooxxxoo", True),
        ("classic", "xoxxooox.", "oxooxxxo.", True),
        ("sudoku=5", "xxxoo....", "oo.xxx...", False),
        ("playable", "xxxoo....", "oo.xxx...", False),
        ("playable", "xxxoo....", "xxxox....", True),
    ],
)
def test_only_marks_that_can_matter_tell_positions_apart(rules, one, other, are_alike):
    boards = [st.Board(position({1: cells, 2: "x........"}), rules) for cells in (one, other)]
    assert (checker.essence(boards[0]) == checker.essence(boards[1])) is are_alike


def test_the_checker_imports_no_search():
    imported = {
        node.module
        for node in ast.walk(ast.parse(Path(checker.__file__).read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("supertris")
    }
    assert {name.split(".")[1] for name in imported} == {"_base", "_board", "_values"}


def test_a_path_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    for path, error in [(tmp_path / "no" / "p", FileNotFoundError), (tmp_path, IsADirectoryError)]:
        with pytest.raises(error) as raised:
            st.solve(st.Board(), proof=path)
        assert raised.value.filename == str(path)
    with pytest.raises(ValueError, match="different files"):
        st.solve(st.Board(), proof=tmp_path / "p", checkpoint=tmp_path / "p")
    assert not list(tmp_path.iterdir())


def test_no_result_leaves_the_file_as_it_was(data, tmp_path):
    path = tmp_path / "p.proof"
    assert st.solve(st.Board(), nodes=10, hash_mb=1, proof=path) is None
    assert ([*tmp_path.iterdir()], path.read_bytes()) == ([path], data)


def test_a_proof_replaces_an_empty_file_or_a_proof_and_nothing_else(tmp_path):
    board, path = played(*SHORT_GAME), tmp_path / "p"
    st.solve(board, hash_mb=1, checkpoint=path)
    checkpoint = path.read_bytes()
    with pytest.raises(ValueError, match="not a proof"):
        st.solve(board, hash_mb=1, proof=path)
    assert path.read_bytes() == checkpoint
    for old in (b"", b"supertris proof 1\nrules cut short"):
        path.write_bytes(old)
        st.solve(board, hash_mb=1, proof=path)
        st.Strategy.load(path).verify()
