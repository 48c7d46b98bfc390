"""The manual's `pycon` examples run, a page at a time, and its links lead somewhere."""

import doctest
import re

import pytest

import supertris as st
from support import REPOSITORY

PAGES = [
    REPOSITORY / "README.md",
    REPOSITORY / "examples" / "README.md",
    *sorted((REPOSITORY / "docs").rglob("*.md")),
]


def examples_of(page):
    blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return "\n".join(blocks)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@each([page for page in PAGES if examples_of(page)])
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(examples_of(page), {}, page.name, None, None)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session)
    assert result.attempted
    assert not result.failed


@each(PAGES)
def test_links(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_api_page_covers_every_public_name():
    page = (REPOSITORY / "docs" / "reference" / "python.md").read_text("utf-8")
    members = [name for cls in (st.Board, st.Grid, st.Move, st.Rules) for name in dir(cls)]
    public = [name for name in [*st.__all__, *members] if not name.startswith("_")]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", page)] == []
