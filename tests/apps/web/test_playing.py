"""Whole games in a real browser."""

import re

import pytest

import supertris as st
from pages import (
    button,
    cell,
    expect,
    first_game,
    go_to,
    held_request,
    hold,
    link,
    new_game,
    open_file,
    play,
    review,
    status,
)
from support import deep_moves, native_only, played


def ends_by(reason):
    return lambda board: board.outcome().reason is reason


def test_it_opens_on_a_game_against_the_engine(visit):
    page = visit()
    cell(page, "5-3", "empty").hover()
    expect(page.locator(".destination")).to_have_accessible_name("Square 3, open")
    play(page, "5-3")
    expect(cell(page, r"3-\d", "O, last move")).to_be_visible()
    expect(cell(page, "5-3", "X")).to_be_visible()
    button(page, "Undo").click()
    expect(page.locator(".legal")).to_have_count(81)
    button(page, "Redo").click()
    expect(cell(page, r"3-\d", "O, last move")).to_be_visible()


@native_only
def test_a_classic_win_and_its_review(visit):
    board = first_game(
        "classic", lambda game: ends_by(st.Reason.LINE)(game) and len(game.history) < 50
    )
    page = visit()
    new_game(page, "Two people")
    play(page, board.history)
    expect(status(page)).to_have_text(f"{board.outcome().winner.name} wins with three in a row")
    expect(page.locator(".overlay .winning-line")).to_have_count(1)
    review(page)
    expect(page.get_by_role("img", name="Graph of the score")).to_be_visible()
    mistake = page.get_by_role("list", name="Mistakes").get_by_role("button").first
    move = re.search(r"\d-\d", mistake.inner_text())[0]
    mistake.click()
    expect(cell(page, move, "[XO], last move")).to_be_visible()


@native_only
@pytest.mark.parametrize(
    ("rules", "reason", "text"),
    [
        ("majority", st.Reason.MAJORITY, "wins by majority"),
        ("classic", st.Reason.DRAW, "Draw: no"),
        ("majority", st.Reason.DRAW, re.compile(r"Draw: .* boards are (\d) to \1")),
    ],
)
def test_the_end_says_why(visit, rules, reason, text):
    page = visit(link(first_game(rules, ends_by(reason)).history, rules))
    expect(status(page)).to_contain_text(text)


@native_only
def test_a_sudoku_loss(visit):
    page = visit()
    new_game(page, "Two people", "Sudoku", sudoku=1)
    play(page, "1-1 1-5 5-1")
    expect(cell(page, "1-4", "empty, loses")).to_be_visible()
    expect(page.locator(".at-limit")).to_have_count(6)
    play(page, "1-4")
    expect(status(page)).to_have_text("X wins by sudoku: O has 2 marks in row 2")
    expect(page.locator(".overfull")).to_have_count(1)
    counts = page.get_by_role("img", name="O's marks in rows")
    expect(counts).to_have_text("020000000")
    page.get_by_role("switch", name="Row and column counts").uncheck()
    expect(counts).to_have_count(0)


@native_only
def test_a_freedom_move(visit):
    page = visit()
    new_game(page, "Two people", "Freedom")
    play(page, "5-1 1-5 5-2 2-5")
    cell(page, "5-3").hover()
    expect(page.locator("#preview")).to_have_text("5-3 wins board 5 and gives O a free move")
    play(page, "5-3")
    expect(page.get_by_role("group", name="Square 5, won by X")).to_be_visible()
    play(page, "9-9")
    expect(cell(page, "9-9", "O")).to_be_visible()


@native_only
def test_the_house_rules(visit):
    page = visit()
    new_game(page, "Two people", "Playable", "Wild")
    play(page, "5-1 1-5 5-2 2-5 5-3 3-5")
    expect(page.get_by_role("group", name="Square 5, won by X")).to_be_visible()
    expect(status(page)).to_have_text("X to move in board 5")
    play(page, "5-9")
    expect(cell(page, "5-9", "X")).to_be_visible()


@native_only
def test_a_tie_nests_and_is_then_won(visit):
    page = visit(reduced_motion="no-preference")
    new_game(page, "Two people", "Fractal", "Begin one move before a tie", fractal=1)
    play(page, "5-5")
    expect(page.get_by_role("group", name="Nested game 5, level 1")).to_be_visible()
    inner = first_game(
        "classic", lambda game: ends_by(st.Reason.LINE)(game) and len(game.history) < 50
    )
    play(page, [f"5-{move}" for move in inner.history])
    winner = inner.outcome().winner.opponent.name  # O starts the nested game.
    ending = f"Nested game 5: {winner} wins with three in a row"
    expect(page.locator("#advice")).to_contain_text(ending)
    button(page, f"Nested game 5, won by {winner}: look inside").click()
    expect(status(page)).to_have_text(ending)
    button(page, "Back to play").click()
    expect(page.get_by_role("group", name="The game", exact=True)).to_be_visible()


@native_only
def test_level_255(visit):
    page = visit()
    open_file(page, st.records.dumps(played(deep_moves(), "fractal")).encode())
    move = "5-" * 255 + "1-9"
    play(page, [move])
    page.get_by_label("Level in view").select_option("Level 100")
    expect(page.get_by_role("group", name="level 100")).to_be_visible()
    page.reload()
    expect(cell(page, move, "[XO], last move")).to_be_visible()


@native_only
def test_the_engine_starts_as_o_and_plays_itself(visit):
    page = visit()
    new_game(page, first="o", level=1)
    expect(page.locator("#last-move")).to_contain_text("O played")
    new_game(page, "Engine against engine", "Sudoku", sudoku=1, level_x=1, level_o=2)
    button(page, "Pause").click()
    button(page, "Resume").click()
    expect(status(page)).to_contain_text("wins by sudoku")


@native_only
def test_a_late_reply_never_lands(visit, server):
    page = visit()
    held = hold(page, "search")
    with page.expect_request("**/api/search"):
        play(page, "5-3")
    button(page, "Undo").click()
    page.get_by_label("Who plays O").select_option("Person")
    play(page, "1-3")  # The late 3-1 would be legal here too.
    held[0].fulfill(json={"move": "3-1"})
    page.wait_for_timeout(700)
    expect(status(page)).to_have_text("O to move in board 3")


@native_only
def test_a_move_right_after_a_change_of_player_is_played(visit, server):
    page = visit()
    hold(page, "state")
    page.get_by_label("Who plays O").select_option("Person")
    play(page, "1-3")
    expect(page).to_have_url(re.compile("o=0&moves=13$"))


@native_only
def test_a_board_that_is_out_of_date_offers_no_move(visit, server):
    page = visit(link())
    held = hold(page, "state")
    play(page, "1-1")
    expect(page.get_by_role("group", name="The game")).to_have_attribute("aria-busy", "true")
    expect(cell(page, "1-5")).to_have_css("pointer-events", "none")
    held_request(page, held).continue_()
    play(page, "1-5")
    expect(page).to_have_url(re.compile(r"moves=11\.15$"))


@native_only
def test_a_look_at_a_parent_right_after_a_move_keeps_both(visit, server):
    page = visit(link(deep_moves(1), "fractal"))
    held = hold(page, "state")
    play(page, "5-1-9")
    button(page, "Main game").click()
    held_request(page, held, 1).continue_()
    expect(page.get_by_role("group", name="The game", exact=True)).to_be_visible()
    expect(page.locator("#last-move")).to_contain_text("5-1-9")


@native_only
def test_hints_analysis_and_the_move_list(visit):
    page = visit(link(["5-1", "1-5", "5-2", "2-5"]))
    cell(page, "9-9").click(force=True)
    expect(page.locator("#notice")).to_contain_text("wrong board")
    button(page, "Hint").click()
    expect(page.locator(".hinted.legal")).to_have_count(1)
    page.get_by_role("switch", name="Live analysis").check()
    expect(page.get_by_role("meter")).to_be_visible()
    expect(page.get_by_role("list", name="Best lines").get_by_role("button")).to_have_count(3)
    go_to(page, "1-5")
    expect(cell(page, "5-2", "empty")).to_be_visible()


@native_only
def test_a_failed_search_pauses_the_game_until_it_is_resumed(visit, server):
    page = visit()
    page.route("**/api/search", lambda route: route.fulfill(status=400, json={"detail": "no room"}))
    play(page, "5-3")
    expect(status(page)).to_have_text("Paused: O to move in board 3")
    page.unroute("**/api/search")
    button(page, "Resume").click()
    expect(cell(page, r"3-\d", "O, last move")).to_be_visible()


@native_only
def test_a_line_of_the_analysis_can_be_played_on_the_engines_turn(visit):
    page = visit(link(["5-3", "3-1"], o=5, ply=1))
    page.get_by_role("switch", name="Live analysis").check()
    expect(page.locator("#analysis-caption")).to_contain_text("Scores for O")
    page.get_by_role("list", name="Best lines").get_by_role("button").first.click()
    expect(cell(page, r"3-\d", "O, last move")).to_be_visible()


@native_only
def test_looking_at_other_levels_keeps_the_hint_and_outlasts_the_engines_move(visit):
    page = visit(link(deep_moves(2), "fractal"))
    button(page, "Hint").click()
    expect(page.locator(".cell.hinted")).to_have_count(1)
    levels = page.locator("#levels button")
    expect(levels).to_have_text(["Main game", "Level 1", "Level 2"])
    button(page, "Main game").click()
    expect(page.locator(".nested.hinted")).to_have_count(1)
    expect(levels).to_have_count(3)
    page.get_by_label("Who plays X").select_option("1")
    expect(page.locator("#last-move")).to_contain_text("X played")
    expect(page.get_by_role("group", name="The game", exact=True)).to_be_visible()
