"""Using the page as a person does, for the tests in web/."""

import re
from urllib.parse import urlencode

import pytest

try:
    from playwright.sync_api import expect
except ImportError:  # The `browser` fixture says so.
    expect = pytest.skip

__all__ = ["STUDY", "button", "cell", "expect", "link", "new_game", "open_file", "play", "status"]

STUDY = """[White "Ada"] [Black "Bo"]

1. 5-5 $14 {[%clk 0:03:00]} (1. 5-3!? {<b>sharp</b>} 3-5 (1... 3-1? {worse}) 2. 5-1) {still}
({or} 1. 1-1 0-1) 5-1 +- 2. 1-9! {best} (2. 1-2 $15 2-5) 9-9 *
"""


def link(moves=(), rules="classic", x=0, o=0, **more):
    words = [str(move).replace("-", "") for move in moves]
    return "#" + urlencode(
        {"v": 1, "rules": rules, "x": x, "o": o, "moves": ".".join(words), **more}
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, move, mark=""):
    return page.get_by_role("button", name=re.compile(f"^{move}, {mark}"))


def status(page):
    return page.locator("#status")


def play(page, moves):
    """Each click waits until its cell may be played."""
    for move in moves.split() if isinstance(moves, str) else moves:
        page.locator(f'.legal[aria-label^="{move}, empty"]').click()


def new_game(page, *choices, **fields):
    button(page, "New game").click()
    for choice in choices:
        page.get_by_label(choice, exact=True).check()
    for name, value in fields.items():
        field = page.locator(f'#new-form [name="{name.replace("_", "-")}"]')
        field.fill(str(value)) if name in ("sudoku", "fractal") else field.select_option(str(value))
    button(page, "Start game").click()
    expect(page.locator("#new-dialog")).to_be_hidden()


def open_file(page, data):
    button(page, "Open").click()
    file = {"name": "games.pgn", "mimeType": "text/plain", "buffer": data}
    page.get_by_label("Or open a record file").set_input_files(file)
