"""A game is a tree: side lines, comments and reviews, and the records that hold them."""

import gzip
import re

import supertris as st
from pages import (
    STUDY,
    button,
    cell,
    expect,
    go_to,
    held_request,
    hold,
    link,
    open_file,
    open_record,
    play,
    recent_games,
    review,
    saved,
    saved_moves,
    status,
)
from support import DATA, MISSED_WIN, native_only

pytestmark = native_only
BLUNDER = f'[Position "{MISSED_WIN}"] 1. 3-4{{}} 4-3'


def test_a_study_is_shown_and_saved_as_it_came(visit, server):
    page = visit()
    open_file(page, gzip.compress(STUDY.encode()))
    go_to(page, "3-1?")
    page.reload()
    expect(page.locator(".name")).to_have_text(["Ada", "Bo"])
    expect(cell(page, "3-1", "O, last")).to_be_visible()
    expect(page.get_by_role("group", name="Side line").first).to_contain_text("<b>sharp</b>")
    other = page.context.new_page()
    other.goto(server.url)
    other.wait_for_selector(".square")
    recent_games(other).click()
    expect(other.locator("#name-x")).to_have_text("Ada")
    assert saved(other) == st.records.dumps(st.records.loads(STUDY))


def test_a_side_line_is_commented_on_promoted_deleted_and_restored(visit):
    page = visit()
    open_record(page, "1. 5-5 5-1 {a} 2. 1-9! (2. 1-2) 9-9 0-1")
    go_to(page, "5-5")
    play(page, "5-7 7-1")
    expect(page.locator("#last-move")).to_have_text("X played 7-1 · move 2 · side line")
    page.get_by_label("Comment").fill("new {idea}")
    page.reload()
    game = "5-1 {a} 2. 1-9! (2. 1-2) 9-9 0-1"
    expect(page.get_by_label("Comment")).to_have_value("new {idea}")
    button(page, "Promote").click()
    (record,) = st.records.loads(saved(page))
    assert (record.result, record.comments) == ("*", {3: ["new {idea}"]})
    assert f"(1... {game})" in " ".join(str(record).split())
    go_to(page, "1-9!")
    button(page, "Delete").click()
    expect(page.get_by_role("group", name="Side line")).to_have_count(0)
    button(page, "Restore").click()
    button(page, "Promote").click()
    assert saved_moves(page).startswith("1. 5-5 5-1 {a} (1... 5-7 2. 7-1 {new ")
    assert saved_moves(page).endswith(") 2. 1-9! (2. 1-2) 9-9 0-1")


def test_a_take_back_against_the_engine_changes_the_game_and_keeps_the_old_moves(visit):
    page = visit(link(["5-5", "5-1"], o=1))
    button(page, "Undo").click()
    play(page, "1-9")
    expect(cell(page, r"9-\d", "O, last")).to_be_visible()
    assert re.fullmatch(r"1\. 1-9 \(1\. 5-5 5-1\) (1\.\.\. )?9-\d \*", saved_moves(page))


def test_a_finished_game_or_a_named_players_has_no_take_back(visit):
    def main_line_after_trying_a_move():
        go_to(page, "Start")
        page.get_by_label("Who plays O").select_option("1")
        play(page, "3-3")
        expect(page.locator("#last-move")).to_contain_text("side line")
        return [str(move) for move in next(st.records.loads(saved(page))).board.history]

    page = visit(link(["3-4", "4-3"], position=MISSED_WIN))
    assert main_line_after_trying_a_move() == ["3-4", "4-3"]
    for record in ("1. 5-5 5-1 0-1", '[X "Ada"] 1. 5-5 5-1 *'):
        open_record(page, record)
        assert main_line_after_trying_a_move() == ["5-5", "5-1"]


def test_the_arrows_step_through_the_tree(visit):
    page = visit()
    open_record(page, "1. 5-5 5-1 (1... 5-2 2. 2-2) *")
    go_to(page, "5-1")
    for key, move in (("Down", "5-2"), ("Right", "2-2"), ("Left", "5-2"), ("Up", "5-1")):
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#moves [aria-current]:focus")).to_contain_text(move)


def test_a_review_belongs_to_the_game_and_its_record(visit):
    page = visit()
    open_record(page, BLUNDER.format("!"))
    review(page)
    button(page, "Better: 3-3").click()
    expect(status(page)).to_have_text("X wins with three in a row")
    page.reload()
    expect(page.locator("#review-summary")).to_have_text("X: 1 blunder. O: no mistakes.")
    button(page, "1. 3-4 blunder").click()
    verdict = "loss; blunder, better is 3-3 with win in 1"
    expect(page.locator("#verdict")).to_have_text(f"Score for X: {verdict}")
    moves = f"1. 3-4! {{score {verdict}}} (1. 3-3 {{score win in 1}}) 4-3 {{score win}} 0-1"
    assert saved_moves(page) == moves
    again = visit()
    open_record(again, saved(page))
    expect(again.locator("#review-summary")).to_have_text("X: 1 blunder. O: no mistakes.")


def test_a_review_replaces_an_older_one_but_nobody_elses_notes(visit):
    page = visit()
    stale = " {score +0.10; inaccuracy, better is 3-9 with +0.30} {mine} (1. 3-9 {score +0.30})"
    open_record(
        page,
        BLUNDER.format(f"?!{stale} (1. 3-8)")
        + "? {score +0.00; mistake, better is 4-9 with +0.40}",
    )
    review(page)
    assert (
        re.sub(r" \{score.*?\}", "", saved_moves(page))
        == "1. 3-4?? {mine} (1. 3-8) (1. 3-3) 4-3 0-1"
    )


def test_a_review_that_the_first_release_saved_is_shown(visit):
    page = visit()
    open_record(page, (DATA / "stored" / "0.1.0" / "page-review.game").read_text("utf-8"))
    expect(page.locator("#mistakes button")).to_have_text(["2… 1-4 blunder", "Better: 1-7"])


def test_a_record_waits_for_the_review_under_way(visit, server):
    page = visit(link(["5-3", "3-1"]))
    held = hold(page, "review")
    button(page, "Review").click()
    button(page, "Save and share").click()
    with page.expect_download() as download:
        button(page, "Save record").click()
        expect(page.locator("#save-result")).to_contain_text("Waiting for the review")
        held_request(page, held).continue_()
    assert download.value.path().read_text("utf-8").count("{score") >= 2


def test_the_engine_takes_neither_a_players_name_nor_the_result(visit):
    def handed_over(result):
        open_record(page, f'[X "Ada"] [O "Bo"] 1. 5-5 5-1 2. 1-9 {result}')
        page.get_by_label("Who plays O").select_option("1")
        if result != "*":
            expect(status(page)).to_have_text("X wins by resignation")
            button(page, "Play on").click()
        expect(cell(page, r"9-\d", "O, last")).to_be_visible()
        return next(st.records.loads(saved(page)))

    page = visit()
    resigned = handed_over("1-0")
    assert (resigned.tags["O"], resigned.result, resigned.board.ply) == ("Bo", "1-0", 3)
    assert resigned.variations[2][0].comments == {4: ["supertris level 1 plays O from here"]}
    assert handed_over("*").tags["O"] == "Bo and supertris level 1"
