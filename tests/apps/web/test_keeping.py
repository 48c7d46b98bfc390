"""Nothing is lost: reloads, restarts, tabs, links and files."""

import gzip
import json

import pytest

import supertris as st
from pages import STUDY, button, cell, expect, link, new_game, open_file, play, status
from supertris.records._notations import NOTATIONS
from support import DATA, native_only, played, saved_text

pytestmark = native_only


def saved(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_bytes()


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


def test_two_tabs_hold_two_games_and_old_ones_are_kept(visit, server):
    one = visit(link(["5-3"]))
    other = one.context.new_page()
    other.goto(server.url)
    new_game(other, "Two people", "Majority")
    play(other, "9-9")
    expect(cell(other, "9-9", "X")).to_be_visible()
    for page, move in ((one, "5-3"), (other, "9-9")):
        page.reload()
        expect(cell(page, r"\d-\d", "X")).to_have_accessible_name(f"{move}, X, last move")
    one.close()
    button(other, "Open").click()
    other.get_by_role("button", name="classic, 1 move").click()
    expect(cell(other, "5-3", "X")).to_be_visible()


def recent_games(page):
    button(page, "Open").click()
    return page.get_by_role("list", name="Recent games").get_by_role("button")


def test_an_older_tab_does_not_overwrite_a_newer_one(visit, server):
    one = visit(link(["5-3"]))
    other = one.context.new_page()
    other.goto(server.url)
    recent_games(other).click()
    expect(cell(other, "5-3", "X")).to_be_visible()
    play(one, "3-1")
    expect(cell(one, "3-1", "O, last")).to_be_visible()
    play(other, "3-9 9-9")
    expect(recent_games(other)).to_contain_text(["3 moves", "2 moves"])


def test_a_finished_game_outlives_a_try_at_another_ending(visit):
    page = visit(link(["1-1", "1-5", "5-1", "1-4"], "sudoku=1"))
    button(page, "Undo").click()
    play(page, "1-9")
    expect(cell(page, "1-9", "O, last")).to_be_visible()
    expect(recent_games(page)).to_have_count(2)


def test_a_move_that_the_server_never_saw_survives_a_reload(visit):
    page = visit(link(["5-3"]))
    page.route("**/api/state", lambda route: route.abort())
    play(page, "3-1")
    expect(page.locator("#notice")).to_contain_text("not answering")
    page.goto("about:blank")
    page.unroute("**/api/state")
    page.go_back()
    expect(cell(page, "3-1", "O, last")).to_be_visible()


def test_a_copied_link_and_position_open_again(visit):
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


@pytest.mark.parametrize("path", sorted(DATA.glob("stored/*/*.link")), ids=lambda path: path.stem)
def test_stored_links_open(visit, path):
    """Each has the record of its game beside it."""
    page = visit(path.read_text("utf-8").strip())
    button(page, "Save and share").click()
    (record,) = st.records.loads(saved(page, "Save record"))
    (expected,) = st.records.read(path.with_suffix(".game"))
    assert record == expected


def test_a_damaged_link_says_so_and_keeps_the_game(visit, server):
    page = visit(link(["5-3"]))
    page.goto(server.url + link(["1-1", "9-9"], ply=0))
    expect(page.locator("#notice")).to_contain_text("9-9 is illegal")
    expect(cell(page, "5-3", "X")).to_be_visible()


def test_a_records_words_stay_text_and_are_saved_again(visit):
    markup = '<img src=x onerror="throw 1"> Zoë'
    record = st.records.Record(played("5-3 3-1"), {"X": markup, "O": "Bo"}, comments={2: markup})
    page = visit()
    open_file(page, f"1. 1-1 9-9 *\n\n{record}".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("9-9 is illegal")
    page.get_by_role("button", name=markup).click()
    expect(status(page)).to_have_text("X to move in board 1")
    page.reload()
    expect(page.locator("#name-x")).to_have_text(markup)
    expect(page.locator("#comments")).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    button(page, "Save and share").click()
    assert saved(page, "Save record").decode() == str(record)
    assert saved(page, "Save picture").decode() == record.board.svg()


def saved_moves(page):
    button(page, "Save and share").click()
    text = saved(page, "Save record").decode()
    page.keyboard.press("Escape")
    return " ".join(text.partition("\n\n")[2].split())


def go_to(page, move):
    page.locator("#moves").get_by_role("button", name=move).click()
    expect(page.locator("#moves [aria-current]")).to_contain_text(move)


def test_a_study_is_shown_and_saved_as_it_came(visit):
    page = visit()
    open_file(page, gzip.compress(STUDY.encode()))
    go_to(page, "5-5 $14 ✎ (…)")
    page.reload()
    expect(page.locator(".name")).to_have_text(["Ada", "Bo"])
    expect(page.locator("#variations li")).to_have_text(
        ["1. 5-3!? {<b>sharp</b>} 3-5 (1… 3-1? {worse}) 2. 5-1", "{or} 1. 1-1 0-1"]
    )
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    other.wait_for_selector(".square")
    recent_games(other).click()
    expect(other.locator("#name-x")).to_have_text("Ada")
    button(other, "Save and share").click()
    assert saved(other, "Save record").decode() == st.records.dumps(st.records.loads(STUDY))


def test_moves_that_are_taken_back_keep_their_variations(visit):
    page = visit()
    open_file(page, b"1. 5-5 5-1 {a} (1... 5-2) {b} 2. 1-9! (2. 1-2 $15) 9-9 *")
    go_to(page, "5-5")
    play(page, "5-7")
    expect(cell(page, "5-7", "O, last")).to_be_visible()
    left = "(1... 5-1 {a} {b} 2. 1-9! (2. 1-2 $15) 9-9) (1... 5-2)"
    assert saved_moves(page) == f"1. 5-5 5-7 {left} *"
    play(page, "7-1")
    go_to(page, "5-7")
    play(page, "7-2")
    expect(cell(page, "7-2", "X, last")).to_be_visible()
    assert saved_moves(page) == f"1. 5-5 5-7 {left} 2. 7-2 *"


def test_variations_outlive_the_wait_for_the_engines_move(visit):
    moves = "1. 5-5 5-1 {a} (1... 5-2) 2. 1-9 (2. 1-2) *"
    page = visit()
    open_file(page, moves.encode())
    go_to(page, "5-5")
    page.get_by_label("Who plays O").select_option("1")
    searches = []
    page.route("**/api/search", lambda route, _request: searches.append(route))
    with page.expect_request("**/api/search"):
        button(page, "Play on from here").click()
    assert saved_moves(page) == moves
    searches[0].fulfill(json={"move": "5-1"})
    expect(cell(page, "5-1", "O, last")).to_be_visible()
    play(page, "1-3")
    expect(cell(page, "1-3", "X, last")).to_be_visible()
    assert saved_moves(page) == "1. 5-5 5-1 {a} (1... 5-2) 2. 1-3 (2. 1-9) (2. 1-2) *"


def test_a_game_that_the_first_release_kept_opens(visit):
    notes = {"tags": {"X": "Ada"}, "comments": {"1": ["(1. 5-3)"]}, "marks": {"1": "!"}}
    kept = {"version": 1, "id": "1", "link": link(["5-5"]), "notes": notes, "hasEnded": False}
    page = visit()
    page.evaluate(
        "text => localStorage.setItem('supertris:recent:1', text)", json.dumps(kept | {"time": 1})
    )
    recent_games(page).click()
    expect(page.locator("#name-x")).to_have_text("Ada")
    assert saved_moves(page) == "1. 5-5! {(1. 5-3)} *"


def test_open_asks_for_a_notation_and_an_encoding(visit):
    page = visit()
    open_file(page, '[X "Иван"] 1. (4,4) (3,3) *'.encode("cp1251"))
    expect(page.locator("#notation option")).to_contain_text(["Any", *NOTATIONS])
    page.get_by_label("Notation").select_option("codingame")
    expect(page.get_by_role("alert")).to_contain_text("not UTF-8")
    page.get_by_label("Encoding").select_option("windows-1251")
    page.get_by_role("button", name="2 moves: Иван").click()
    expect(cell(page, "5-1", "O, last")).to_be_visible()


def test_open_takes_positions_and_links_as_they_are_copied(visit):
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
