"""No gesture plays a move that nobody chose."""

import re

import pytest

from pages import PHONE, button, cell, expect, link, status
from support import TYING_ROUND, deep_moves, native_only

pytestmark = native_only


def click_twice(page, target, is_ready):
    """The second click comes once the page has answered the first, but is stamped 150 ms after it.

    So it is a double click however slow the machine is.
    """
    box = target.bounding_box()
    place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    mouse = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000

    def click(seconds):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": start + seconds}
            mouse.send("Input.dispatchMouseEvent", event | place)

    click(0)
    expect(is_ready).to_be_visible()
    expect(page.locator('.game[aria-busy="true"]')).to_have_count(0)
    click(0.15)


def moves_in_address(page):
    return re.search(r"moves=(.*)", page.evaluate("location.hash"))[1].split(".")


def test_a_double_click_on_a_tying_cell_plays_for_one_person(visit):
    page = visit(link(TYING_ROUND[:-1], "fractal"))
    click_twice(page, cell(page, "5-5"), cell(page, "5-5-5", "empty"))
    assert len(moves_in_address(page)) == len(TYING_ROUND)


def test_a_double_click_on_a_nested_game_only_looks_inside(visit):
    page = visit(link(deep_moves(1), "fractal"))
    button(page, "Main game").click()
    expect(page.locator('.game[aria-busy="false"] .nested')).to_be_visible()
    click_twice(page, page.locator(".nested"), cell(page, "5-5-5", "empty"))
    assert len(moves_in_address(page)) == len(TYING_ROUND)


def test_a_double_tap_in_a_dialog_presses_nothing_behind_it(visit):
    page = visit(**PHONE)
    button(page, "New game").click()
    page.get_by_label("Two people").check()
    click_twice(page, button(page, "Start game"), page.locator("body:not(:has(dialog[open]))"))
    expect(button(page, "Hint")).to_be_visible()  # It lay over "Learn by playing".


def test_a_double_click_on_a_good_move_is_not_refused(visit, server):
    page = visit(link())
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    click_twice(page, cell(page, "5-3"), cell(page, "5-3", "X"))
    button(page, "Undo").click()
    expect(page.locator(".legal")).to_have_count(81)
    assert asked.count(f"{server.url}api/state") == 2


def test_the_board_takes_no_move_while_it_zooms(visit):
    page = visit(link(deep_moves(1), "fractal"), reduced_motion="no-preference")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    button(page, "Main game").click()
    expect(page.locator("#stage")).to_have_class("zooming")
    button(page, "Back to play").click()
    cell(page, "5-1-1", "empty").dispatch_event("click")
    assert len(moves_in_address(page)) == len(TYING_ROUND)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_key_plays_one_move(visit, key):
    page = visit(link(["5-3"]))
    cell(page, "3-5").focus()
    page.keyboard.down(key)
    page.wait_for_timeout(600)  # Longer than a double click.
    for _ in range(5):
        page.keyboard.down(key)
    page.keyboard.up(key)
    expect(status(page)).to_have_text("X to move in board 5")
    assert moves_in_address(page) == ["53", "35"]


def test_with_two_engines_undo_stays_under_the_pointer(visit):
    page = visit(link(["5-3", "3-1", "1-9"], x=1, o=1))
    before = button(page, "Undo").bounding_box()
    button(page, "Undo").click()
    expect(button(page, "Play on")).to_be_visible()
    assert button(page, "Undo").bounding_box() == before


def test_a_click_on_the_move_list_outlasts_the_engines_moves(visit):
    page = visit(link(["5-3", "3-1"], x=1, o=1))
    moves = page.locator("#moves button")
    moves.nth(1).hover()
    page.mouse.down()
    expect(moves.nth(moves.count())).to_be_attached()
    page.mouse.up()
    expect(cell(page, "5-3", "X, last")).to_be_visible()
