"""The page teaches the rules in force."""

from pages import button, cell, expect, link, open_record, play, recent_games, status
from support import EMPTY_BOARD, TYING_ROUND, native_only

pytestmark = native_only
WINNING_BOARD_5 = ["5-1", "1-5", "5-2", "2-5", "5-3"]


def advice(page):
    return page.locator("#advice")


def test_the_introduction_teaches_each_option_in_force_and_gives_the_game_back(visit):
    page = visit(link(["5-3"], "fractal+majority+playable+ultra+wild"))
    expect(cell(page, "5-3", "X, last move")).to_be_visible()
    page.get_by_role("button", name="Learn by playing").click()
    play(page, "1-3")
    expect(page.locator(".lesson")).to_contain_text("You marked cell 3")
    button(page, "Next").press("Enter")
    play(page, "1-3")
    expect(page.locator("#notice")).to_contain_text("try the ringed cell")
    for words in (
        "X won board 1.",
        "Board 1 is closed, so O has a free move.",
        "X wins with three in a row",
        "X wins by majority, 4 boards to 3",
        "Under freedom, that gives O a free move.",
        "O wins by sudoku: X has 5 marks in row 6",
        "Board 5 was tied, so a whole new game decides its square.",
        "Board 1 is won, but under playable it is played until full.",
        "Under wild, a tied board counts for both players.",
    ):
        page.locator(".legal.hinted").click()
        expect(page.locator(".play")).to_contain_text(words)
        page.locator("#activity-buttons .primary").click()
    expect(cell(page, "5-3", "X, last move")).to_be_visible()
    expect(recent_games(page)).to_have_count(1)


def test_a_link_ends_the_introduction(visit, home):
    page = visit()
    page.get_by_text("Other options").click()
    button(page, "Try wild").click()
    expect(page.locator(".hinted")).to_have_accessible_name("9-2, empty")
    page.goto(home + link(["5-3"]))
    play(page, "3-1")
    expect(cell(page, "3-1", "O, last move")).to_be_visible()
    expect(page.locator(".lesson")).to_have_count(0)


def test_how_to_play_has_the_options_in_force(visit):
    options = visit(link([], "majority+sudoku=6")).get_by_role("list", name="Options in force")
    expect(options.get_by_role("listitem")).to_contain_text(
        ["Majority", "The limit is 6. The numbers on the edges"]
    )


def test_a_move_that_will_tie_says_what_follows(visit, home):
    page = visit(link(TYING_ROUND[:-1], "fractal"))
    expect(advice(page)).to_have_text("5-5 would tie its board and start a new game there.")
    effect = "ties board 5, starts a new game there, and sends X into it"
    expect(cell(page, "5-5", "empty$")).to_have_accessible_description(effect)
    for rules, worth in (("classic", "it counts for nobody"), ("wild", "it counts for both")):
        page.goto(home + link(TYING_ROUND, rules))
        expect(advice(page)).to_contain_text(f"{worth}. Board 5 is closed, so X has a free move.")


def test_a_nested_game_is_seen_to_end_before_the_view_leaves_it(visit):
    empty = "/".join([EMPTY_BOARD] * 8)
    page = visit(link([], "fractal+sudoku=1", position=f"(x......../{empty})/{empty} x 1-2"))
    expect(cell(page, "1-2-1")).to_have_accessible_description("loses this nested game by sudoku")
    page.clock.install(time=0)
    page.clock.pause_at(60)
    play(page, "1-2-1")
    expect(status(page)).to_have_text("Nested game 1: O wins by sudoku: X has 2 marks in row 1")
    expect(cell(page, "1-2-1", "X, last move")).to_be_visible()
    page.clock.resume()
    expect(advice(page)).to_have_text("Nested game 1: O wins by sudoku.")


def test_a_records_result_is_explained(visit):
    page = visit()
    for text, words in (
        ("5-5 0-1", "O wins by resignation"),
        ("5-5 1/2-1/2", "Draw by agreement"),
        ('[Termination "time forfeit"] 5-5 1-0', "X wins on time"),
    ):
        open_record(page, text)
        expect(status(page)).to_have_text(words)


def test_a_move_has_one_number(visit):
    page = visit(link(WINNING_BOARD_5, ply=4))
    expect(page.locator("#last-move")).to_have_text("O played 2-5 · move 2 of 3")
    expect(page.locator("#moves")).to_contain_text("2. 5-22-53. 5-3")


def test_a_start_before_a_tie_is_refused_where_the_limit_forbids_it(visit):
    page = visit()
    button(page, "New game").click()
    for choice in ("Fractal", "Sudoku", "Begin one move before a tie"):
        page.get_by_label(choice, exact=True).check()
    for limit in "123":
        page.locator('#new-form [name="sudoku"]').fill(limit)
        button(page, "Start game").click()
        if limit != "3":
            expect(page.get_by_role("alert")).to_contain_text("so low a sudoku limit")
    expect(advice(page)).to_contain_text("5-5 would tie")
