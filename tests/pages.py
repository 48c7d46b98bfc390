"""Using the page as a person does, for the tests in web/."""

import re
from itertools import count
from urllib.parse import urlencode

import pytest

from support import random_game, wait_for

try:
    from playwright.sync_api import expect
except ImportError:  # The `browser` fixture says so.
    expect = pytest.skip

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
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


def open_record(page, text):
    open_file(page, text.encode())
    expect(page.locator("#open-dialog")).to_be_hidden()


def saved(page, name="Save record"):
    """The text of a file from "Save and share"."""
    button(page, "Save and share").click()
    with page.expect_download() as download:
        button(page, name).click()
    page.keyboard.press("Escape")
    return download.value.path().read_bytes().decode()


def saved_moves(page):
    return " ".join(saved(page).partition("\n\n")[2].split())


def go_to(page, move):
    """By the move list."""
    page.locator("#moves").get_by_role("button", name=move).first.click()
    expect(page.locator("#moves [aria-current]")).to_contain_text(move)


def recent_games(page):
    button(page, "Open").click()
    return page.get_by_role("list", name="Recent games").locator(".choice")


def review(page):
    button(page, "Review").click()
    expect(page.locator("#review-summary")).to_have_text(re.compile("^X: .* O: "))


def hold(page, name):
    """Keeps the page waiting for that route's answers, until the test lets a request go on."""
    held = []
    page.route(f"**/api/{name}", lambda route: held.append(route))  # noqa: PLW0108
    return held


def held_request(page, held, index=0):
    # Playwright hands over requests only during its own calls.
    wait_for(lambda: len(held) > index, 30, lambda seconds: page.wait_for_timeout(1e3 * seconds))
    return held[index]


def first_game(rules, is_wanted, plies=200):
    return next(filter(is_wanted, (random_game(rules, seed, plies) for seed in count())))
