"""The site installs, works with its host gone, and moves to a new version safely."""

import json
import os
import shutil
import struct
from base64 import b64encode
from hashlib import sha256

import pytest

from hosting import Host
from pages import button, cell, expect, link, play, review, status
from support import MISSED_WIN

WAIT_UNTIL_KEPT = """async () => {
    while (!navigator.serviceWorker.controller) await new Promise(requestAnimationFrame);
}"""
# Looks for a new version, as a browser does at each visit, and waits for it to take over or fail.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => (worker.onstatechange = resolve));
    }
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
    page.evaluate(WAIT_UNTIL_KEPT)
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
        expect(page.locator(".legal.played")).to_have_count(0)  # The next position has arrived.
    review(page)


def test_the_first_page_goes_on_if_the_connection_drops(visit, host):
    page = first_visit(visit, host, link(o=10, position=MISSED_WIN))
    go_offline(page, host)
    play(page, "3-4")
    expect(cell(page, "4-3", "O, last move")).to_be_visible()


def test_puzzles_are_listed_and_judged_offline(visit, host):
    page = first_visit(visit, host)
    go_offline(page, host)
    page.reload()
    button(page, "Puzzles").click()
    button(page, "Puzzle 1, new").click()
    expect(status(page)).to_contain_text("to play and win in 1")
    page.goto(f"{host.url}#puzzle=1&position={MISSED_WIN}")
    expect(page.locator(".puzzle-name")).to_contain_text("From a link")
    play(page, "3-4")
    expect(status(page)).to_have_text("3-4 loses")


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


def publish(folder, version, *, is_whole=True):
    """Renames the page's folder, as any change does. The service worker arrives first."""
    (page,) = folder.glob("page-*")
    names = page.name.removeprefix("page-").encode(), version.encode()
    index, worker = folder / "index.html", folder / "service-worker.js"
    texts = index.read_bytes(), index.read_bytes().replace(*names)
    hashes = [b64encode(sha256(text).digest()) for text in texts]
    later = worker.stat().st_mtime + 3600  # The host's dates have only whole seconds.
    worker.write_bytes(worker.read_bytes().replace(*hashes).replace(*names))
    page.rename(folder / f"page-{version}")
    if is_whole:
        index.write_bytes(texts[1])
    for file in (index, worker):
        os.utime(file, (later, later))


def main_script(page):
    return page.locator("[src$='main.js']").get_attribute("src")


def test_a_new_version_leaves_open_pages_whole_and_comes_with_a_reload(visit, host, folder):
    page = first_visit(visit, host, link(["5-3"]))
    can_load = "(script) => fetch(script, {cache: 'no-store'}).then(({ ok }) => ok)"
    publish(folder, "second")
    page.evaluate(UPDATE)
    assert page.evaluate(can_load, main_script(page))
    publish(folder, "third")
    page.evaluate(UPDATE)
    assert page.evaluate("caches.keys()") == [
        f"supertris {host.url} {n}" for n in ("second", "third")
    ]
    go_offline(page, host)
    page.reload()
    expect(cell(page, "5-3", "X, last move")).to_be_visible()
    assert main_script(page).startswith("page-third/")


def test_a_half_published_version_is_not_installed(visit, host, folder):
    page = first_visit(visit, host, link(["5-3"]))
    before = main_script(page)
    publish(folder, "second", is_whole=False)
    page.evaluate(UPDATE)
    assert len(page.evaluate("caches.keys()")) == 1
    go_offline(page, host)
    page.reload()
    expect(cell(page, "5-3", "X, last move")).to_be_visible()
    assert main_script(page) == before


def test_other_pages_beside_the_site_are_left_alone(visit, host, folder):
    page = first_visit(visit, host)
    (folder / "manual").mkdir()
    (folder / "manual" / "index.html").write_text("<title>The manual</title>")
    page.goto(f"{host.url}manual/")
    expect(page).to_have_title("The manual")
