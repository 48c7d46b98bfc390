"""Friends in separate browsers, from the invitation to the rematch."""

import re

import pytest

import supertris as st
from pages import PHONE, button, cell, expect, play, saved, status
from support import native_only, random_game

pytestmark = native_only
# The server claims an address, which the page only shows: nothing connects to it.
ON_A_NETWORK = """
from dataclasses import replace
from supertris._apps.web import addresses
origins_of = addresses.origins_of
addresses.origins_of = lambda *given: replace(origins_of(*given), shared=["http://attic.test:1"])
"""


def invite(page, *choices, **fields):
    """Gives the link, and leaves its dialog open."""
    button(page, "Play a friend").click()
    dialog = page.get_by_role("dialog")
    for choice in choices:
        dialog.get_by_label(choice, exact=True).check()
    for name, value in fields.items():
        dialog.locator(f'[name="{name}"]').fill(value)
    button(page, "Create invitation").click()
    return page.get_by_role("dialog").get_by_label("Link to this game").input_value()


def fragment(link):
    return link[link.index("#") :]


def join(page, name="Bo"):
    page.get_by_label("Your name").fill(name)
    button(page, "Join the game").click()


def connection(page):
    return page.locator(".friend-connection")


def resign(page):
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()


def test_a_whole_game_survives_a_killed_server(visit, start_server):
    server = start_server(before=ON_A_NETWORK)
    board = random_game("sudoku=3", seed=14)
    moves = [str(move) for move in board.history]
    ada = visit(url=server.url)
    link = invite(ada, "Sudoku", "Play with a clock", name="Ada", sudoku="3", minutes="60")
    assert re.fullmatch(r"http://attic\.test:1/#friend=[\w-]+", link)
    expect(ada.get_by_alt_text("The link as a QR code")).not_to_have_js_property("naturalWidth", 0)

    spectator = visit(fragment(link), url=server.url)
    button(spectator, "Just watch").click()
    bo = visit(fragment(link), url=server.url, **PHONE)
    join(bo, "<b>Bo</b>")
    expect(ada.locator("#seat-o")).to_contain_text("<b>Bo</b>")
    everyone = (ada, bo, spectator)

    def play_both_sides(plies):
        for ply in plies:
            play(everyone[ply % 2], [moves[ply]])
            for page in everyone:
                expect(cell(page, moves[ply], "XO"[ply % 2])).to_be_attached()

    half = len(moves) // 2
    play_both_sides(range(half))
    server.kill()
    for page in everyone:
        expect(connection(page)).to_have_text("Reconnecting…")
        expect(page.locator(".legal")).to_have_count(0)
    start_server(server.port)
    bo.reload()
    play_both_sides(range(half, len(moves)))

    winner = board.outcome().winner.name
    for page in everyone:
        expect(status(page)).to_contain_text(f"{winner} wins by sudoku")
    secret = ada.evaluate("localStorage.getItem('supertris:friend-secret')")
    assert secret not in link + ada.url + ada.content() + spectator.content()

    button(ada, "Rematch").click()
    button(bo, "Accept").click()
    expect(spectator.locator("#seat-x")).to_contain_text("Bo")
    play(bo, "5-5")
    expect(cell(spectator, "5-5", "X")).to_be_visible()
    resign(ada)
    expect(status(bo)).to_have_text("X wins by resignation")
    button(ada, "Study").click()
    expect(button(ada, "Hint")).to_be_visible()
    expect(status(ada)).to_contain_text("resign")
    expect(ada.locator("#name-o")).to_have_text("Ada")


def test_a_move_lost_with_the_connection_is_sent_again(visit, server):
    ada, lost = visit(), []

    def lose_first_move(page_side):
        server_side = page_side.connect_to_server()

        def forward(message):
            if '"play"' in message and not lost:
                lost.append(message)
                server_side.close()
            else:
                server_side.send(message)

        page_side.on_message(forward)

    ada.route_web_socket("**/api/friends/**", lose_first_move)
    ada.reload()
    link = invite(ada)
    assert link.startswith(server.url)
    expect(ada.get_by_role("dialog")).to_contain_text("supertris serve --lan")
    bo = visit(fragment(link))
    join(bo)
    play(ada, "5-5")
    expect(cell(ada, "5-5", "X")).to_be_visible()
    expect(cell(bo, "5-5", "X")).to_be_visible()
    assert len(lost) == 1


def test_a_clock_runs_out_and_the_game_can_be_found_again(visit, server):
    ada = visit()
    secret = "a" * 32
    ada.evaluate(f"localStorage.setItem('supertris:friend-secret', '{secret}')")
    choices = {"secret": secret, "side": "x", "clock": {"seconds": 1}}
    link = "#friend=" + server.ask("/api/friends/games", choices).json["id"]
    bo = visit(link)
    join(bo)
    expect(bo.locator("#advice")).to_have_text("Your friend is not connected.")
    ada.goto(server.url + link)
    play(ada, "5-5")
    play(bo, "5-1")
    expect(status(bo)).to_have_text("O wins on time")
    expect(bo.get_by_role("timer", name="X's clock")).to_have_text("0:00.0")
    (record,) = st.records.loads(saved(ada))
    assert (record.tags["O"], record.result) == ("Bo", "0-1")

    button(ada, "Leave").click()
    button(ada, "Play a friend").click()
    ada.get_by_text("Your games with friends").click()
    button(ada, "You lost · with Bo · classic").click()
    expect(status(ada)).to_have_text("O wins on time")


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize("way_out", ["Back to your game", "Leave"])
def test_a_lesson_leads_back_to_the_friends_game(visit, server, way_out):
    guest = visit(fragment(invite(visit(), "Wild")))
    join(guest)
    button(guest, "Try wild").click()
    button(guest, way_out).click()
    expect(button(guest, "Resign")).to_be_enabled()


def test_a_link_to_no_game_says_so(visit, server):
    page = visit("#friend=nothing", server.url)
    expect(page.locator("#notice")).to_contain_text("This server has no such game")
    expect(button(page, "Hint")).to_be_visible()


def test_axe_finds_nothing(visit, start_server, axe_source):
    server = start_server(before=ON_A_NETWORK)

    def check(page):
        page.evaluate(axe_source)
        violations = page.evaluate("axe.run()")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []

    ada = visit(url=server.url, color_scheme="dark")
    button(ada, "Play a friend").click()
    expect(button(ada, "Create invitation")).to_be_visible()
    check(ada)
    ada.keyboard.press("Escape")
    link = invite(ada, "Play with a clock")
    check(ada)
    bo = visit(fragment(link), url=server.url, **PHONE)
    check(bo)
    join(bo)
    play(ada, "5-5")
    play(bo, "5-1")
    expect(cell(ada, "5-1", "O")).to_be_visible()
    for page in (ada, bo):
        check(page)
    assert bo.evaluate("document.documentElement.scrollWidth") == 360
