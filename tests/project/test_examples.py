"""The programs in examples/ do what they say."""

import os
import re
import runpy
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pygame
import pytest

import supertris as st
from support import (
    REPOSITORY,
    TYING_ROUND,
    deep_game,
    every_rule_combination,
    native_only,
    played,
    random_game,
    run_python,
)

EXAMPLES = REPOSITORY / "examples"


def output_of(example):
    path = str(EXAMPLES / example)
    child = run_python(f"import runpy; runpy.run_path({path!r}, run_name='__main__')", timeout=180)
    assert child.returncode == 0, child.stderr
    return child.stdout


@native_only
def test_the_centre_is_the_best_first_move():
    rows = re.findall(r"^(\d-\d) +([\d.]+)%", output_of("first_move.py"), re.MULTILINE)
    assert len(rows) == 15
    assert rows[0][0] == "5-5"
    assert float(rows[0][1]) == pytest.approx(56.3, abs=0.5)


@native_only
@pytest.mark.skipif(
    find_spec("torch") is None and os.environ.get("SUPERTRIS_REQUIRE_TORCH", "0") == "0",
    reason="examples/self_play.py needs PyTorch; add it with .venv/bin/pip install torch",
)
def test_self_play_teaches_the_network_to_beat_random_play():
    untrained, trained = map(float, re.findall(r"won ([\d.]+)%", output_of("self_play.py")))
    assert untrained < 50
    assert trained > 75


@native_only
@pytest.mark.parametrize("rules", ["classic", "fractal+playable+wild"])
def test_the_minimax_bot_beats_random_play_and_meets_its_match(rules, monkeypatch, capsys):
    options = ["--rules", rules, "--depth", "2", "--games", "10"]
    monkeypatch.setattr(sys, "argv", ["minimax_bot.py", *options])
    runpy.run_path(str(EXAMPLES / "minimax_bot.py"), run_name="__main__")
    scores = [float(score) for score in re.findall(r"([\d.]+)%", capsys.readouterr().out)]
    assert scores[0] >= 70 > 30 > scores[-1]


@pytest.fixture
def window(monkeypatch):
    """The example's names, and a screen that needs no display."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    example = SimpleNamespace(**runpy.run_path(str(EXAMPLES / "window.py")))
    pygame.init()
    example.screen = pygame.display.set_mode(example.SIZE)
    yield example
    pygame.quit()


def click_at(point, button=pygame.BUTTON_LEFT):
    return pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=button)


def key(code):
    return pygame.event.Event(pygame.KEYDOWN, key=code)


def centre(window, steps):
    """Of the cell that these steps lead to in the large picture, by plain thirds."""
    x, y, size, _ = window.IN_PLAY
    for step in steps:
        size /= 3
        x, y = x + step % 3 * size, y + step // 3 * size
    return round(x + size / 2), round(y + size / 2)


def send(window, board, *events):
    for event in [*events, pygame.event.Event(pygame.QUIT)]:
        pygame.event.post(event)
    window.run(window.screen, board)


@native_only
@every_rule_combination
def test_clicks_play_a_game_to_its_end(window, rules):
    game = random_game(rules, seed=3)
    board = played(game.history[:-4], rules)
    for move in game.history[-4:]:
        level = len(window.game_in_play(board)[0])
        send(window, board, click_at(centre(window, move.path[level:])))
    assert board == game
    assert "to move" not in window.status(board)


def test_clicks_lead_into_a_nested_game(window):
    board = st.Board(rules="fractal")
    moves = played([*TYING_ROUND, "5-1-2", "5-2-9"], "fractal").history
    send(window, board, *[click_at(centre(window, move.path[-2:])) for move in moves])
    assert board.history == moves


def test_a_free_move_can_start_a_nested_game(window):
    squares = played(TYING_ROUND, "fractal").position().split()[0]
    board = st.Board(f"{squares} x -", "fractal")
    send(window, board, click_at(centre(window, (4, 0, 8))))
    assert board.history == (st.Move.parse("5-1-9"),)


def test_a_click_plays_at_level_255(window):
    board = deep_game()
    send(window, board, click_at(centre(window, (0, 1))))
    assert board.history[-1].path == (4,) * 255 + (0, 1)


def test_marks_and_legal_cells_are_drawn(window):
    send(window, st.Board(), click_at(centre(window, (4, 2))))
    colours = [window.screen.get_at(centre(window, cell)) for cell in [(4, 2), (2, 0), (0, 0)]]
    assert colours == [pygame.Color(c) for c in (window.COLOURS["x"], window.LEGAL, "white")]


def test_stray_clicks_do_nothing_and_keys_undo(window):
    board = played("5-3 3-5 5-1")
    legal, illegal = centre(window, (0, 0)), centre(window, (8, 8))
    send(window, board, click_at(illegal), click_at((1, 1)), click_at(legal, pygame.BUTTON_RIGHT))
    send(window, board, key(pygame.K_u))
    assert board == played("5-3 3-5")
    send(window, board, key(pygame.K_n), key(pygame.K_u))
    assert board == st.Board()


def test_the_window_opens_from_the_command_line(window, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["window.py", "--rules", "ultra"])
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    window.main()
    assert not pygame.display.get_init()
    monkeypatch.setattr(sys, "argv", ["window.py", "--rules", "chess"])
    with pytest.raises(SystemExit, match="2"):
        window.main()
    assert "chess" in capsys.readouterr().err
