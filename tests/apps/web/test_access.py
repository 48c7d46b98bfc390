"""The page for everyone: narrow screens, touch, the keyboard alone, and axe-core's checks."""

import pytest

from pages import button, cell, expect, link, status
from support import deep_moves, native_only

pytestmark = native_only
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def test_the_keyboard_alone_plays(visit):
    page = visit(link())
    for key in ["Tab"] * 5 + ["ArrowRight"] * 4 + ["ArrowDown"] * 3 + ["Enter"]:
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
    page = visit(link(["1-1", "1-5", "5-1", "1-4"], "sudoku=1"), **settings)
    page.evaluate(axe_source)

    def findings():
        violations = page.evaluate("axe.run()")["violations"]
        return [(each["id"], each["nodes"][0]["html"]) for each in violations]

    button(page, "Review").click()
    expect(page.locator("#mistakes button").first).to_be_visible()
    assert findings() == []
    page.goto(page.url.partition("#")[0] + link(deep_moves(3), "fractal"))
    switch = page.get_by_role("switch", name="Live analysis")
    switch.check()
    expect(page.get_by_role("list", name="Best lines")).to_contain_text("5-5-5-")
    assert findings() == []
    switch.uncheck()
    for dialog in ("New game", "Open", "Save and share"):
        button(page, dialog).click()
        assert findings() == []
        page.keyboard.press("Escape")


def test_the_theme_can_be_switched_and_is_remembered(visit):
    page = visit(color_scheme="light")
    button(page, "Dark theme").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
