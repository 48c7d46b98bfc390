"""The page for everyone: narrow screens, touch, the keyboard alone, and axe-core's checks."""

import pytest

from pages import PHONE, STUDY, button, cell, expect, go_to, link, open_record, play, review, status
from support import MISSED_WIN, deep_moves, native_only

pytestmark = native_only


def choose(page, card):
    """Only a small window has tabs."""
    if page.locator("#tabs").is_visible():
        button(page, card).click()


def test_the_keyboard_alone_plays(visit):
    page = visit(link())
    for key in ["Tab"] * 7 + ["ArrowRight"] * 4 + ["ArrowDown"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    expect(cell(page, "2-1")).to_be_focused()  # After 5-2, the focus follows play.
    page.keyboard.press("9")
    page.keyboard.press("Space")
    expect(status(page)).to_have_text("X to move in board 9")
    page.keyboard.press("Control+z")
    expect(status(page)).to_have_text("O to move in board 2")


def test_a_phone_fits_the_page_and_plays_by_touch(visit):
    page = visit(link(deep_moves(7), "fractal+freedom+majority+sudoku=8"), **PHONE)
    move = "5-" * 7 + "1-9"
    cell(page, move).tap()
    expect(cell(page, move, "[XO]")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize("settings", [{"color_scheme": "dark"}, PHONE], ids=["dark", "light"])
def test_axe_finds_nothing(visit, axe_source, settings):
    page = visit(link(["3-4", "4-3"], "sudoku=8", position=MISSED_WIN), **settings)
    page.evaluate(axe_source)

    def findings():
        violations = page.evaluate("axe.run()")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in violations]

    review(page)
    expect(page.locator("#mistakes button").first).to_be_visible()
    assert findings() == []
    open_record(page, STUDY)
    choose(page, "Moves")
    go_to(page, "3-1?")
    assert findings() == []
    page.goto(page.url.partition("#")[0] + link(deep_moves(3), "fractal"))
    choose(page, "Analysis")
    switch = page.get_by_role("switch", name="Live analysis")
    switch.check()
    expect(page.get_by_role("list", name="Best lines")).to_contain_text("5-5-5-")
    assert findings() == []
    switch.uncheck()
    for dialog in ("New game", "Open", "Save and share"):
        button(page, dialog).click()
        assert findings() == []
        page.keyboard.press("Escape")
    choose(page, "Rules")
    assert findings() == []
    page.get_by_role("button", name="Learn by playing").click()
    expect(page.locator(".legal")).to_have_count(81)
    assert findings() == []


def test_the_theme_can_be_switched_and_is_remembered(visit, server):
    page = visit(color_scheme="light")
    button(page, "Dark theme").click()
    page.route("**/main.js", lambda route: route.abort())  # Dark before any module has run.
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_the_invitation_to_a_tie_hands_the_focus_to_the_board(visit):
    page = visit(viewport={"width": 640, "height": 360})
    page.get_by_role("button", name="See a tie").press("Enter")
    expect(cell(page, "5-5", "empty")).to_be_focused()
    expect(cell(page, "5-5")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [(1280, 800), (900, 600), (768, 1024), (360, 640), (640, 360)])
def test_the_board_stays_in_view_and_in_place_beside_what_is_studied(visit, size):
    window = dict(zip(("width", "height"), size, strict=True))
    page = visit(link(["1-1", "1-5", "5-1"], "fractal+majority+sudoku=1"), viewport=window)
    fixed = page.locator("#frame, #board-buttons button, header button")

    def places():
        return [each.bounding_box() for each in fixed.all()]

    before = places()
    choose(page, "Analysis")
    page.get_by_role("switch", name="Live analysis").check()
    play(page, "1-4")
    expect(status(page)).to_contain_text("wins by sudoku")
    review(page)
    choose(page, "Moves")
    go_to(page, "1-4")
    cell(page, "9-9").click(force=True)
    notice = page.locator("#notice:not(:empty)").bounding_box()
    assert notice["y"] + notice["height"] <= button(page, "Undo").bounding_box()["y"]
    assert places() == before
    for each in [*fixed.all(), page.locator("#moves [aria-current]"), button(page, "Restore")]:
        expect(each).to_be_in_viewport(ratio=0.95)


def test_long_names_and_rules_are_shown_whole(visit):
    page = visit()
    rules = "fractal=12+freedom+majority+playable+sudoku=4+wild"
    open_record(page, f'[X "Wilhelmina Featherstonehaugh-Smythe"] [Rules "{rules}"] 5-5')
    is_whole = (
        "name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight"
    )
    assert page.locator("#name-x").evaluate(is_whole)
    heights = [word.bounding_box()["height"] for word in page.locator("#rules span").all()]
    assert heights == [heights[0]] * 6
