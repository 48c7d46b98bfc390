"""The site installs, works with its host gone, and moves to a new version safely."""

import json
import os
import re
import shutil
import struct
import time
from base64 import b64encode
from hashlib import sha256

import pytest

from hosting import Host
from pages import button, cell, expect, link, play, status
from support import MISSED_WIN

IS_KEPT = "navigator.serviceWorker.controller !== null"
# Gives the state in which the install of the host's version ends.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((go) => (worker.onstatechange = go));
    return worker?.state ?? "redundant";
}"""


@pytest.fixture
def folder(site, tmp_path):
    return shutil.copytree(site, tmp_path / "site")


@pytest.fixture
def host(folder):
    with Host(folder) as running:
        yield running


def first_visit(visit, host, address=""):
    page = visit(address, url=host.url)
    page.evaluate(f"async () => {{ while (!({IS_KEPT})) await new Promise(requestAnimationFrame) }}")
    return page


def go_offline(page, host):
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)


def test_a_whole_game_and_its_review_offline_after_one_visit(visit, host):
    first = first_visit(visit, host)
    go_offline(first, host)
    page = first.context.new_page()
    first.close()
    page.goto(f"{host.url}index.html?from=a-friend{link(rules='ultra', o=3)}")
    is_over = status(page).filter(has_text="wins").or_(status(page).filter(has_text="draw"))
    while page.locator(".legal").first.or_(is_over).get_attribute("id") != "status":
        play(page, page.locator(".legal").first.get_attribute("aria-label").partition(",")[0])
    button(page, "Review").click()
    expect(page.locator("#review-summary")).to_contain_text("X: ")


def test_the_first_page_goes_on_if_the_connection_drops(visit, host):
    page = first_visit(visit, host, link(o=10, position=MISSED_WIN))
    go_offline(page, host)
    play(page, "3-4")
    expect(cell(page, "4-3", "O, last move")).to_be_visible()


def test_a_phone_can_install_it(visit, host, folder):
    page = first_visit(visit, host)
    tools = page.context.new_cdp_session(page)
    found = tools.send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == host.url
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    for icon in json.loads(found["data"])["icons"]:
        size = struct.unpack(">II", (folder / icon["src"]).read_bytes()[16:24])
        assert icon["sizes"] == "{}x{}".format(*size)


def publish(folder, *, is_whole=True):
    """A version whose page can be told apart. The service worker arrives first."""
    index, worker = folder / "index.html", folder / "service-worker.js"
    old = index.read_bytes()
    new = old.replace(b"<html ", b'<html data-version="2" ')
    hashes = [b64encode(sha256(each).digest()) for each in (old, new)]
    script = worker.read_bytes().replace(*hashes)
    worker.write_bytes(re.sub(rb'"[0-9a-f]{16}"', b'"2"', script))
    if is_whole:
        index.write_bytes(new)
    for file in (index, worker):  # The host's dates have only whole seconds.
        os.utime(file, (time.time() + 60,) * 2)


def test_a_new_version_waits_until_a_lone_tab_is_reloaded(visit, host, folder):
    page = first_visit(visit, host, link(["5-3"]))
    other = page.context.new_page()
    other.goto(host.url)
    publish(folder)
    assert page.evaluate(UPDATE) == "installed"
    page.reload()
    play(page, "3-5")
    expect(cell(page, "3-5", "O, last move")).to_be_visible()
    assert page.locator("html").get_attribute("data-version") is None

    other.close()
    go_offline(page, host)
    page.reload(wait_until="commit")
    expect(page.locator("html")).to_have_attribute("data-version", "2")
    expect(cell(page, "3-5", "O, last move")).to_be_visible()
    assert page.evaluate("caches.keys()") == [f"supertris {host.url} 2"]


def test_a_half_published_version_is_not_installed(visit, host, folder):
    page = first_visit(visit, host, link(["5-3"]))
    publish(folder, is_whole=False)
    assert page.evaluate(UPDATE) == "redundant"
    go_offline(page, host)
    page.reload()
    expect(cell(page, "5-3", "X, last move")).to_be_visible()


def test_other_pages_beside_the_site_are_left_alone(visit, host, folder):
    page = first_visit(visit, host)
    (folder / "manual").mkdir()
    (folder / "manual" / "index.html").write_text("<title>The manual</title>")
    page.goto(f"{host.url}manual/")
    expect(page).to_have_title("The manual")
