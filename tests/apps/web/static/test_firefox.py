"""A whole game in Firefox, with the host gone. Selenium drives it, since Playwright cannot."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import supertris as st
from hosting import Host
from pages import link
from supertris.records._contents import read_board
from supertris.records._draft import Defaults


@pytest.fixture
def firefox():
    from selenium import webdriver

    browser, driver = shutil.which("firefox"), shutil.which("geckodriver")
    assert browser, "this test needs Firefox on the PATH"
    assert driver, "this test needs geckodriver on the PATH"
    options = webdriver.FirefoxOptions()
    options.binary_location = str(Path(browser).resolve())
    options.add_argument("-headless")
    options.set_preference("browser.cache.disk.enable", False)
    options.set_preference("browser.cache.memory.enable", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as opened:
        yield opened


def test_a_whole_game_against_the_engine(firefox, site):
    from selenium.common import WebDriverException
    from selenium.webdriver.support.wait import WebDriverWait

    wait = WebDriverWait(firefox, 120, poll_frequency=0.1)
    with Host(site) as host:
        firefox.get(host.url + link(rules="majority", o=4))
        wait.until(lambda _: firefox.execute_script("return !!navigator.serviceWorker.controller"))
    address = firefox.current_url
    firefox.get("about:blank")  # WebDriver's own reload would pass the service worker by.
    firefox.get(address)

    def game():
        return read_board(firefox.current_url, Defaults.of("classic"))

    def click_until_over(_):
        with suppress(WebDriverException):  # It is the engine's turn, or the board was redrawn.
            firefox.find_element("css selector", ".legal").click()
        return game().is_over()

    wait.until(click_until_over)
    winner = game().outcome().winner
    assert game().rules == st.Rules(majority=True)
    words = f"{winner} wins" if winner else "draw"
    wait.until(lambda _: words in firefox.find_element("id", "status").text.lower())
