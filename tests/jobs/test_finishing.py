"""With a win in hand the engine ends the game soon, and when lost it resists."""

import random
from functools import reduce
from operator import getitem

import pytest

import supertris as st
from endings import long_game
from support import EMPTY_BOARD, EMPTY_GAME, IS_NATIVE, random_game

X, O = "xxx......", "ooo......"  # noqa: E741
DEAD_DRAW = f"{X}/{O}/{X}/{X}/{O}/{O}/{O}/{X}/({EMPTY_GAME}) x 9"
NODES = 5_000 if IS_NATIVE else 1_000
LONGEST = 7 if IS_NATIVE else 4


def five_to_three(last, target="-"):
    """X has won under `majority`, whoever takes square 8."""
    return f"{X}/{X}/{O}/{O}/{X}/{X}/{X}/{last}/{O} x {target}"


def blocking_move(board, choose):
    """Decides nothing if it can help it, and takes a cell with which X would win a board."""

    def worth(move):
        board.push(move)
        decides = not reduce(getitem, move.path[:-1], board.root).is_open
        board.pop()
        cells = reduce(getitem, move.path[:-1], board.root)
        lines = [
            (0, 1, 2),
            (3, 4, 5),
            (6, 7, 8),
            (0, 3, 6),
            (1, 4, 7),
            (2, 5, 8),
            (0, 4, 8),
            (2, 4, 6),
        ]
        blocks = any(
            move.path[-1] in line and [cells[cell] for cell in line].count(st.Player.X) == 2
            for line in lines
        )
        return not decides, blocks

    worths = {move: worth(move) for move in board.legal_moves()}
    return choose([move for move, value in worths.items() if value == max(worths.values())])


def moves_against_a_blocker(board, seed, most, **settings):
    engine, choose = st.Engine(hash_mb=1, seed=seed, **settings), random.Random(seed).choice
    while not board.is_over() and len(board.history) <= most:
        is_x = board.turn is st.Player.X
        board.push(engine.search(board, nodes=NODES).move if is_x else blocking_move(board, choose))
    return len(board.history)


@pytest.mark.parametrize("rules", ["majority", "fractal+majority", "fractal+majority+freedom"])
def test_a_settled_game_is_ended_as_soon_as_it_can_be(rules):
    board = st.Board(five_to_three("o...x...x"), rules)
    wins = st.forced_wins(board, within=3)
    for seed in range(10):
        result = st.search(board, time=60, seed=seed)
        assert (result.score, result.ends_in) == (1, 3)
        assert wins[result.move] == 3


@pytest.mark.parametrize(
    ("position", "rules", "most"),
    [
        (five_to_three(f"({EMPTY_GAME})", "8"), "fractal+majority", 80),
        (five_to_three(f"({EMPTY_GAME})", "8"), "fractal+majority+freedom+playable", 80),
        (
            five_to_three(f"(({EMPTY_GAME})/{'/'.join([EMPTY_BOARD] * 8)})", "8-1"),
            "fractal+majority",
            160,
        ),
        (DEAD_DRAW, "fractal", 80),
    ],
    ids=["won", "playable", "two levels down", "dead draw"],
)
@pytest.mark.parametrize("level", [None, 5])
def test_an_end_that_is_out_of_sight_is_reached_too(position, rules, most, level):
    for seed in range(3 if IS_NATIVE else 1):
        assert moves_against_a_blocker(st.Board(position, rules), seed, most, level=level) <= most


def test_a_dead_draw_scores_nothing():
    board = st.Board(DEAD_DRAW, "fractal")
    lines = st.search(board, depth=2, lines=9).lines
    assert [str(line.score) for line in lines] == ["0.0"] * 9


def short_wins(rules):
    """Positions near the end of random games, with the length of each move's win."""
    for seed in range(12 if IS_NATIVE else 5):
        # Under sudoku, most random games end by a needless suicide.
        board = (long_game if rules == "ultra" else random_game)(rules, seed)
        for _ in range(min(8, len(board.history))):
            board.pop()
            if wins := st.forced_wins(board, within=LONGEST):
                yield board, wins


RULES = [
    "classic",
    "majority",
    "freedom+majority",
    "ultra",
    "playable",
    "wild+majority",
    "fractal=1+majority",
]


@pytest.mark.parametrize("rules", RULES)
def test_the_quickest_win_is_chosen(rules):
    lengths = set()
    for board, wins in short_wins(rules):
        result = st.search(board, time=60, seed=1)
        assert result.ends_in == wins.get(result.move) == min(wins.values()), board.position()
        lengths.add(result.ends_in)
    assert max(lengths) > 1


def test_a_quicker_win_is_found_that_reductions_hid_at_first():
    board = st.Board(
        ".o..o...x/..xxoo.oo/o.xo...o./..xoo..xo/xx....o.x/.x.xxo.xo/"
        "xo...x.../.xox.ox../.x...xoox o 9",
        "ultra",
    )
    result = st.search(board, time=60, seed=1)
    assert {result.move: result.ends_in} == st.forced_wins(board, within=6)


@pytest.mark.parametrize("rules", RULES)
def test_the_longest_defence_is_chosen(rules):
    def lasts_after(move):
        board.push(move)
        wins = {} if board.is_over() else st.forced_wins(board, within=LONGEST)
        board.pop()
        return min(wins.values(), default=0)

    checked = 0
    for board, wins in short_wins(rules):
        board.push(max(wins, key=wins.get))
        if not board.is_over():
            lasts = {move: lasts_after(move) for move in board.legal_moves()}
            result = st.search(board, time=60, seed=1)
            assert (result.score, lasts[result.move]) == (-1, max(lasts.values())), board.position()
            checked += 1
        board.pop()
    assert checked
