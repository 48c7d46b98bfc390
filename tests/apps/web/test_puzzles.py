"""Solving puzzles on the page. The first puzzle that fits is looked up, so the set may change."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

import supertris as st
from pages import PHONE, button, cell, expect, link, play, status
from support import MISSED_WIN, position

SHIPPED = json.loads((Path(st.__file__).parent / "_apps/web/page/puzzles.json").read_bytes())
WON = {1: "xxx......", 2: "xxx......", 4: "ooo......", 5: "ooo......"}
TIED = "xoxxoooxx"


def puzzle_link(start, rules="classic", version=1):
    return "#" + urlencode({"puzzle": version, "rules": rules, "position": start})


def shipped(rules, plies):
    lines = ((start, moves.split()) for start, moves in SHIPPED[rules].items())
    return [(start, moves) for start, moves in lines if len(moves) == plies]


def press(page, name):
    """By the keyboard, after another key, so that no two presses count as a double click."""
    page.keyboard.press("Shift")
    expect(button(page, name)).to_be_enabled()
    button(page, name).press("Enter")


def make(page, move):
    """Enters each nested game that lies between the view and the move."""
    steps = move.split("-")
    paths = ["-".join(steps[:depth]) for depth in range(1, len(steps) - 1)]
    target = page.locator(f'.game[aria-busy="false"] .legal[data-path="{move}"]')
    for path in paths:
        door = page.locator(f'.game[aria-busy="false"] .playable .nested[data-path="{path}"]')
        within = page.locator(f'.game[aria-busy="false"] [data-path^="{path}-"]').first
        door.or_(within).first.wait_for()
        if door.count():
            door.press("Enter")
            page.keyboard.press("Shift")
    page.keyboard.press("Shift")
    target.press("Enter")


def solve(page, moves):
    length = (len(moves) + 1) // 2
    for made, move in enumerate(moves[::2]):
        expect(status(page)).to_contain_text(f"to play and win in {length - made}")
        make(page, move)
    expect(status(page)).to_have_text(re.compile(f"Solved: [XO] wins in {length}"))


def advice(page):
    return page.locator("#advice")


def standings(page):
    press(page, "Puzzles")
    expect(page.locator("#puzzles-dialog")).to_be_visible()
    names = page.locator(".puzzle-numbers button").evaluate_all("all => all.map(b => b.ariaLabel)")
    return [name.partition(", ")[2] for name in names]


def test_a_puzzle_from_the_list_is_solved_and_remembered(visit):
    page = visit(link(["5-3"]))
    button(page, "Puzzles").click()
    page.get_by_role("button", name="Win in 3").click()
    button(page, "Puzzle 1, new").click()
    (start, moves), (second, _) = shipped("classic", 5)[:2]
    solve(page, moves)
    assert page.url.endswith(puzzle_link(start))
    press(page, "Next")
    expect(page.locator(".puzzle-name")).to_contain_text("Classic, 2 of 30")
    page.reload()
    expect(status(page)).to_contain_text("to play and win in 3")
    assert page.url.endswith(puzzle_link(second))
    assert standings(page)[:2] == ["solved at the first try", "new"]
    press(page, "Close")
    press(page, "Leave")
    expect(cell(page, "5-3", "X")).to_be_visible()


@pytest.mark.parametrize(("rules", "plies"), [("sudoku=4", 4), ("freedom", 5), ("fractal", 9)])
def test_a_puzzle_is_solved_under_each_option(visit, rules, plies):
    start, moves = max(shipped(rules, plies), key=lambda each: len(set(map(len, each[1]))))
    solve(visit(puzzle_link(start, rules)), moves)


@pytest.mark.parametrize(
    ("rules", "boards", "move", "verdict", "reason"),
    [
        (
            "classic",
            {**WON, 3: "xx.......", 6: "oo......."},
            "3-6",
            "3-6 loses",
            "O answers 6-3, which wins the game.",
        ),
        (
            "classic",
            {**WON, 3: "xx..x....", 6: TIED, 7: TIED, 8: TIED, 9: TIED},
            "3-4",
            "3-4 wins, but more slowly",
            "so this win takes 2 moves, not 1.",
        ),
        (
            "classic",
            {**WON, 3: "xx.oo..xo", 6: TIED, 7: TIED, 8: TIED, 9: TIED},
            "3-7",
            "3-7 lets the win go",
            "and the win in 1 is gone, with no other in sight.",
        ),
        (
            "sudoku=3",
            {1: "xxx......", 2: "...xxx...", 3: "......xx."},
            "3-1",
            "3-1 loses at once",
            "It passes the limit",
        ),
    ],
)
def test_it_says_why_a_move_fails(visit, rules, boards, move, verdict, reason):
    page = visit(puzzle_link(position(boards, "x", "3"), rules))
    expect(status(page)).to_have_text("X to play and win in 1")
    play(page, move)
    expect(status(page)).to_have_text(verdict)
    expect(advice(page)).to_contain_text(reason)
    if reply := re.match(r"O answers ([\d-]+)", advice(page).inner_text()):
        expect(cell(page, reply[1], "O, last move")).to_be_visible()
    press(page, "Retry")
    expect(status(page)).to_have_text("X to play and win in 1")
    expect(cell(page, move, "empty")).to_be_visible()


def test_the_browsers_back_button_leads_from_a_puzzle_to_the_game(visit):
    page = visit(link(["5-3"]))
    button(page, "Puzzles").click()
    button(page, "Puzzle 1, new").click()
    expect(status(page)).to_contain_text("to play and win in 1")
    page.go_back()
    expect(status(page)).to_have_text("O to move in board 3")
    page.go_forward()
    expect(status(page)).to_contain_text("to play and win in 1")


def test_any_fastest_move_solves_a_position_that_has_several(visit):
    page = visit(puzzle_link(position({**WON, 3: "xx..x...."}, "x", "3")))
    solve(page, ["3-9"])


def test_hints_and_the_solution_are_not_a_first_try(visit):
    start, moves = shipped("classic", 3)[0]
    page = visit(puzzle_link(start))
    press(page, "Hint")
    expect(advice(page)).to_contain_text("Hint: ")
    expect(page.locator(".hinted")).to_have_count(0)
    press(page, "Hint")
    expect(page.locator(".hinted")).to_have_attribute("data-path", moves[0])
    press(page, "Solution")
    expect(button(page, "Next")).to_be_visible()
    expect(cell(page, moves[-1], "[XO], last move")).to_be_visible()
    assert standings(page)[0] == "tried"
    press(page, "Close")
    press(page, "Retry")
    solve(page, moves)
    assert standings(page)[0] == "solved"


def test_a_review_offers_the_missed_win(visit):
    page = visit(link(["3-4"], position=MISSED_WIN))
    press(page, "Review")
    page.get_by_role("button", name="1 missed win").click()
    expect(page.locator(".puzzle-name")).to_contain_text("Missed, 1 of 1")
    solve(page, ["3-3"])
    page.reload()
    expect(page.locator(".puzzle-name")).to_contain_text("Missed, 1 of 1")
    assert standings(page) == ["solved at the first try"]


def test_progress_is_kept_by_position_and_survives_other_puzzles_and_damage(visit):
    start, _ = shipped("classic", 1)[1]
    page = visit()
    store = "text => localStorage.setItem('supertris:puzzles-v1', text)"
    page.evaluate(store, "{")
    assert set(standings(page)) == {"new"}
    press(page, "Close")
    kept = {"standings": {f"classic {start}": "solved", "classic gone": "perfect"}, "last": "gone"}
    page.evaluate(store, json.dumps(kept))
    assert standings(page)[:3] == ["new", "solved", "new"]


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        (puzzle_link(MISSED_WIN, version=2), "comes from a newer supertris"),
        (puzzle_link(MISSED_WIN, rules="chess"), "chess"),
        (puzzle_link(position({**WON, 3: "xxx......"}, "o", "-")), "no forced win in 5 moves"),
    ],
)
def test_a_link_to_no_puzzle_is_refused(visit, address, cause):
    page = visit(address)
    expect(page.locator("#notice")).to_contain_text(cause)
    expect(button(page, "Undo")).to_be_visible()


@pytest.mark.parametrize("settings", [{"color_scheme": "dark"}, PHONE], ids=["dark", "light"])
def test_axe_finds_nothing_in_puzzles(visit, axe_source, settings):
    start, moves = shipped("classic", 3)[0]
    page = visit(puzzle_link(start), **settings)
    page.evaluate(axe_source)

    def findings():
        violations = page.evaluate("axe.run()")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in violations]

    make(page, next(str(m) for m in st.Board(start).legal_moves() if str(m) != moves[0]))
    expect(page.locator(".puzzle-steps .failed")).to_be_visible()
    assert findings() == []
    press(page, "Retry")
    solve(page, moves)
    assert findings() == []
    standings(page)
    assert findings() == []
