"""`on_progress`, and the parts that a count is split into for it."""

import pytest

from supertris import Board, PerftProgress, divide, perft
from supertris._jobs.perft import parts
from support import EMPTY_BOARD, EMPTY_GAME, vectors

SUITE = vectors("perft")


@pytest.mark.parametrize("line", range(0, len(SUITE), 5))
def test_a_split_count_is_exact_and_reports_in_order(line):
    case = SUITE[line]
    board = Board(case["position"], case["rules"])
    depth = min(6, sum(count < 60_000 for count in case["counts"]))
    expected = case["counts"][depth - 1]
    seen = []
    assert perft(board, depth, on_progress=seen.append) == expected
    assert (seen[0], seen[-1]) == (PerftProgress(0, 0.0), PerftProgress(expected, 1.0))
    assert [step.fraction for step in seen] == sorted({step.fraction for step in seen})
    by_move = divide(board, depth, on_progress=seen.append)
    assert list(by_move.items()) == list(divide(board, depth).items())
    assert seen[-1] == PerftProgress(expected, 1.0)


def test_a_count_advances_in_steps():
    seen = []
    perft(Board(), 4, on_progress=seen.append)
    assert len(seen) == 1 + 81


def test_a_finished_game_still_reports_the_end():
    board = Board()
    while not board.is_over():
        board.push(board.legal_moves()[0])
    for depth, expected in [(0, 1), (9, 0)]:
        seen = []
        assert perft(board, depth, on_progress=seen.append) == expected
        assert seen == [PerftProgress(0, 0.0), PerftProgress(expected, 1.0)]


def test_the_callback_may_change_the_board_or_stop_the_count():
    board = Board()

    def play_once(_):
        if not board.history:
            board.push("5-5")

    assert perft(board, 4, on_progress=play_once) == 55_080
    with pytest.raises(ZeroDivisionError):
        perft(board, 30, on_progress=lambda progress: 1 / progress.fraction)


def test_a_callback_must_be_callable():
    with pytest.raises(TypeError, match="on_progress must be a function, not bool"):
        perft(Board(), 1, on_progress=True)


def test_deeper_counts_have_more_parts_up_to_a_limit(monkeypatch):
    sizes = [len(parts.refine(Board(), depth, [()])) for depth in (3, 10, 11, 255)]
    assert sizes == [1, 81, 720, 6336]
    monkeypatch.setattr(parts, "_MOST_PARTS", 1000)
    assert len(parts.refine(Board(), 255, [()])) == 720


def test_grouping_mirrored_parts_transforms_only_the_start(monkeypatch):
    """A deeply nested position is so long that transforming each part's would take seconds."""
    game = "/".join([f"({EMPTY_GAME})"] * 9)
    game = "/".join([*[EMPTY_BOARD] * 4, f"({game})", *[EMPTY_BOARD] * 4])
    board, transformed = Board(f"{game} x 5", "fractal"), set()
    transform = parts.transform_position
    monkeypatch.setattr(
        parts, "transform_position", lambda text, k: transformed.add(text) or transform(text, k)
    )
    groups = parts.group_equivalents(board, [(move,) for move in board.legal_moves()])
    assert (len(groups), sum(map(len, groups))) == (105, 729)
    assert transformed == {board.position()}
