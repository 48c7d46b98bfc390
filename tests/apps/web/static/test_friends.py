"""The static site has no live games, and says what to do instead."""

from pages import button, cell, expect, play


def test_without_a_server_friends_play_by_link(visit):
    page = visit()
    button(page, "Play a friend").click()
    expect(page.get_by_role("dialog")).to_contain_text("supertris serve --lan")
    page.get_by_role("dialog").get_by_label("Freedom").check()
    button(page, "Start a game for two").click()
    expect(page.locator("#rules")).to_have_text("freedom")
    play(page, "1-5")
    expect(cell(page, "1-5", "X")).to_be_visible()
    friend = visit(page.url[page.url.index("#") :])
    play(friend, "5-1")
    expect(cell(friend, "5-1", "O")).to_be_visible()


def test_an_invitation_says_that_it_needs_a_server(visit):
    expect(visit("#friend=abc").locator("#notice")).to_contain_text("needs a server")
