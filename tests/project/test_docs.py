"""The examples in the manual and in docstrings run, and the manual's links lead somewhere."""

import ast
import doctest
import re

import pytest

import supertris as st
from support import REPOSITORY

PAGES = [
    REPOSITORY / "README.md",
    REPOSITORY / "examples" / "README.md",
    REPOSITORY / "tests" / "data" / "README.md",
    *sorted((REPOSITORY / "docs").rglob("*.md")),
]
SOURCES = sorted((REPOSITORY / "python").rglob("*.py"))


def examples_of(page):
    blocks = re.findall(r"^```pycon\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return "\n".join(blocks)


def docstrings_of(source):
    nodes = ast.walk(ast.parse(source.read_text("utf-8")))
    kinds = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
    return [ast.get_docstring(node) or "" for node in nodes if isinstance(node, kinds)]


def each(files):
    names = [file.relative_to(REPOSITORY).as_posix() for file in files]
    return pytest.mark.parametrize("file", files, ids=names)


def run_examples(text, file, names):
    session = doctest.DocTestParser().get_doctest(text, names, file.name, None, None)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(session)
    assert result.attempted
    assert not result.failed


@each([page for page in PAGES if examples_of(page)])
def test_the_examples_of_a_page(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(examples_of(file), file, {})


@each([source for source in SOURCES if ">>> " in source.read_text("utf-8")])
def test_the_examples_in_docstrings(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with_examples = [text for text in docstrings_of(file) if ">>> " in text]
    assert with_examples
    for text in with_examples:
        run_examples(text, file, {"st": st})


@each(PAGES)
def test_links(file):
    """Sphinx checks the manual's anchors too, but does not see the READMEs."""
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", file.read_text("utf-8"))
    assert [link for link in links if not (file.parent / link).exists()] == []


def test_the_reference_has_an_entry_for_every_public_name():
    page = (REPOSITORY / "docs" / "reference" / "python.md").read_text("utf-8")
    entries = re.findall(r"^\.\. \w+:: (\w+)$", page, re.MULTILINE)
    assert set(st.__all__) - set(entries) == set()
