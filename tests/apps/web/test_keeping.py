"""Nothing is lost: reloads, restarts, tabs, links and files."""

import json
import re

import pytest

import supertris as st
from pages import (
    STUDY,
    button,
    cell,
    expect,
    link,
    new_game,
    open_file,
    play,
    recent_games,
    saved,
    saved_moves,
    status,
)
from supertris.records._notations import NOTATIONS
from support import DATA, native_only, played, saved_text

pytestmark = native_only


def test_a_game_survives_a_reload_and_a_restart(visit, start_server):
    first = start_server()
    page = visit(link(["5-3"]), first.url)
    play(page, "3-1")
    expect(cell(page, "3-1", "O")).to_be_visible()
    page.reload()
    expect(cell(page, "3-1", "O")).to_be_visible()
    first.stop()
    play(page, "1-9")
    expect(page.locator("#notice")).to_contain_text("not answering")
    start_server(first.port)
    expect(cell(page, "1-9", "X")).to_be_visible()


def test_two_tabs_hold_two_games_and_old_ones_are_kept(visit, home):
    one = visit(link(["5-3"]))
    other = one.context.new_page()
    other.goto(home)
    new_game(other, "Two people", "Majority")
    play(other, "9-9")
    expect(cell(other, "9-9", "X")).to_be_visible()
    for page, move in ((one, "5-3"), (other, "9-9")):
        page.reload()
        expect(cell(page, r"\d-\d", "X")).to_have_accessible_name(f"{move}, X, last move")
    one.close()
    recent_games(other).filter(has_text="classic").click()
    expect(cell(other, "5-3", "X")).to_be_visible()


def test_an_older_tab_does_not_overwrite_a_newer_one(visit, home):
    one = visit(link(["5-3"]))
    other = one.context.new_page()
    other.goto(home)
    recent_games(other).click()
    expect(cell(other, "5-3", "X")).to_be_visible()
    play(one, "3-1")
    expect(cell(one, "3-1", "O, last")).to_be_visible()
    play(other, "3-9 9-9")
    expect(recent_games(other)).to_contain_text(["2 moves", "1 move"])


def test_tried_moves_stay_in_their_game_and_make_no_others(visit):
    page = visit(link(["1-1", "1-5", "5-1", "1-4"], "sudoku=1", ply=3))
    for move in ("1-9", "1-8", "1-7"):
        play(page, move)
        expect(cell(page, move, "O, last")).to_be_visible()
        button(page, "Undo").click()
    rows = recent_games(page)
    expect(rows).to_have_text([re.compile("X wins .* 2 moves · 3 side lines")])
    rows.click()
    assert saved_moves(page) == "1. 1-1 1-5 2. 5-1 1-4 (2... 1-9) (2... 1-8) (2... 1-7) 1-0"


def test_only_games_without_notes_make_room_and_others_are_forgotten_on_request(visit):
    page = visit(link(["9-9"]))
    page.get_by_label("Comment").fill("mine")
    for number, move in enumerate(st.Board().legal_moves()[:31]):
        plain = {"version": 1, "id": number, "link": link([move]), "notes": {}, "time": 2e13}
        page.evaluate(
            f"text => localStorage['supertris:recent:{number}'] = text", json.dumps(plain)
        )
    expect(recent_games(page)).to_have_count(31)
    button(page, "Forget").last.click()
    button(page, "Keep").click()
    button(page, "Forget").first.click()
    page.keyboard.press("Escape")
    expect(recent_games(page)).to_have_count(30)


def test_a_pause_ends_only_on_request(visit, home):
    page = visit(link(o=1))
    button(page, "Pause").click()
    play(page, "5-3")
    page.get_by_label("Who plays O").select_option("2")
    page.reload()
    expect(status(page)).to_have_text("Paused: O to move in board 3")
    page.goto(home + "#v=9")
    expect(page.locator("#notice")).to_contain_text("could not be opened")
    expect(status(page)).to_have_text("Paused: O to move in board 3")


def test_new_game_remembers_its_choices(visit):
    page = visit()
    new_game(page, "Two people", "Sudoku", sudoku=6, first="o")
    page.reload()
    button(page, "New game").click()
    expect(page.get_by_label("Two people")).to_be_checked()
    expect(page.get_by_label("Who starts")).to_have_value("o")
    expect(page.locator('#new-form [name="sudoku"]:enabled')).to_have_value("6")


def test_a_move_that_the_server_never_saw_survives_a_reload(visit, server):
    page = visit(link(["5-3"]))
    page.route("**/api/state", lambda route: route.abort())
    play(page, "3-1")
    expect(page.locator("#notice")).to_contain_text("not answering")
    page.goto("about:blank")
    page.unroute("**/api/state")
    page.go_back()
    expect(cell(page, "3-1", "O, last")).to_be_visible()


def test_a_copied_link_and_position_open_again(visit, server):
    page = visit(link(["5-3", "3-1"], "ultra"), permissions=["clipboard-read", "clipboard-write"])
    button(page, "Save and share").click()
    button(page, "Copy link").click()
    expect(page.locator("#save-result")).to_have_text("Copied.")
    again = visit(url=page.evaluate("navigator.clipboard.readText()"))
    expect(again.locator("#rules")).to_have_text("freedom+sudoku=4")
    expect(cell(again, "3-1", "O, last move")).to_be_visible()

    fen = st.formats.write_position(played("5-3 3-1"), "fen")
    page.get_by_label("Dialect", exact=True).select_option("fen")
    expect(page.get_by_label("Position", exact=True)).to_have_value(fen)
    button(again, "Open").click()
    again.get_by_label("Paste a position").fill(fen)
    button(again, "Load").click()
    expect(cell(again, "3-1", "O$")).to_be_visible()
    expect(again.locator("#rules")).to_have_text("classic")


@pytest.mark.parametrize("path", sorted(DATA.glob("stored/*/*.link")), ids=lambda path: path.stem)
def test_stored_links_open(visit, path):
    """Each has the record of its game beside it."""
    page = visit(path.read_text("utf-8").strip())
    (record,) = st.records.loads(saved(page))
    (expected,) = st.records.read(path.with_suffix(".game"))
    assert record == expected


def test_a_damaged_link_says_so_and_keeps_the_game(visit, home):
    page = visit(link(["5-3"]))
    page.goto(home + link(["1-1", "9-9"], ply=0))
    expect(page.locator("#notice")).to_contain_text("9-9 is illegal")
    expect(cell(page, "5-3", "X")).to_be_visible()


def test_a_records_words_stay_text_and_are_saved_again(visit, server):
    markup = '<img src=x onerror="throw 1"> Zoë'
    record = st.records.Record(played("5-3 3-1"), {"X": markup, "O": "Bo"}, comments={2: markup})
    page = visit()
    open_file(page, f"1. 1-1 9-9 *\n\n{record}".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("9-9 is illegal")
    page.get_by_role("button", name=markup).click()
    expect(status(page)).to_have_text("X to move in board 1")
    page.reload()
    expect(page.locator("#name-x")).to_have_text(markup)
    expect(page.get_by_label("Comment")).to_have_value(markup)
    expect(page.locator(".remark")).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    assert saved(page) == str(record)
    assert saved(page, "Save picture") == record.board.svg()


def visit_with(visit, kept):
    """A tab that was left open, in a browser that holds what an earlier page stored."""
    page = visit()
    page.evaluate(
        """({ local, session, link }) => {
            Object.assign(localStorage, local);
            Object.assign(sessionStorage, session);
            history.replaceState(null, "", link);
        }""",
        json.loads((DATA / "stored" / kept).read_bytes()),
    )
    page.reload()
    return page


def test_games_that_the_first_release_kept_open(visit):
    page = visit_with(visit, "0.1.0/page.storage")
    expect(page.locator(".name")).to_have_text(["Zoë", "Bo"])
    expect(cell(page, "1-9", "X, last")).to_be_visible()
    play(page, "9-1")
    moves = "{A friendly} 1. 5-5! {(1. 5-3)} 5-1 {slow} 2. 1-9 9-9 (2... 9-1) 1-0"
    assert saved_moves(page) == moves
    rows = recent_games(page)
    expect(rows).to_contain_text(["Zoë against Bo X wins", "Person against Person X wins"])
    rows.last.click()
    expect(status(page)).to_contain_text("X wins by sudoku")


def test_a_game_with_side_lines_that_this_version_kept_opens(visit):
    page = visit_with(visit, "0.2.0/page.storage")
    expect(status(page)).to_have_text("Paused: X to move in board 1")
    expect(cell(page, "3-1", "O, last")).to_be_visible()
    assert saved(page) == st.records.dumps(st.records.loads(STUDY))


def test_open_asks_for_a_notation_and_an_encoding(visit, server):
    page = visit()
    open_file(page, '[X "Иван"] 1. (4,4) (3,3) *'.encode("cp1251"))
    expect(page.locator("#notation option")).to_contain_text(["Any", *NOTATIONS])
    page.get_by_label("Notation").select_option("codingame")
    expect(page.get_by_role("alert")).to_contain_text("not UTF-8")
    page.get_by_label("Encoding").select_option("windows-1251")
    page.get_by_role("button", name="Иван against").click()
    expect(cell(page, "5-1", "O, last")).to_be_visible()


def test_open_takes_positions_and_links_as_they_are_copied(visit, server):
    page = visit()
    fen = saved_text("position.txt").read_text("utf-8").strip()

    def paste(text):
        button(page, "Open").click()
        page.get_by_label("Paste a position").fill(text)
        button(page, "Load").click()

    for text, move in (
        (f'"{fen}"', "5-5"),
        (f"127.0.0.1:8181/{link(['1-2'])}", "1-2"),
        (f"position fen {fen}", "5-5"),
        (f"<localhost:8181/{link(['1-3'])}>", "1-3"),
        (fen.replace("/", "/ ", 1), "5-5"),
        ("uttt.org/?moves=5-3+3-5", "5-3"),
    ):
        paste(text)
        expect(cell(page, move, "X")).to_be_visible()
    paste(fen.replace("4x4", "4x5"))
    expect(page.get_by_role("alert")).to_contain_text("row")
