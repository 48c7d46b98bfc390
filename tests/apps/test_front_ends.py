"""The front ends are the proof that the public API is enough to play and show a game."""

import ast
from pathlib import Path

import pytest

import supertris as st

# No front end lists the rules or the notations, or words a score, a second time.
SHARED = (
    "supertris._base",
    "supertris.records._notations.NOTATIONS",
    "supertris._values.rules.OPTIONS",
    "supertris._jobs.review.score_text",
)
# These carry records to and from JSON, with the same private reader as the commands.
ABOUT_RECORDS = ("games.py", "reading.py")


def private_uses(tree, own_package):
    allowed = (own_package, *SHARED)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [prefix + alias.name for alias in node.names]
            yield from (n for n in names if "._" in n and not n.startswith(allowed))
        elif isinstance(node, ast.Attribute):
            is_private = node.attr.startswith("_") and not node.attr.endswith("__")
            if is_private and ast.unparse(node.value) not in ("self", "os"):
                yield ast.unparse(node)


@pytest.mark.parametrize("package", ["terminal", "web"])
def test_a_front_end_uses_only_public_names(package):
    paths = list((Path(st.__file__).parent / "_apps" / package).rglob("*.py"))
    trees = [ast.parse(path.read_text("utf-8")) for path in paths if path.name not in ABOUT_RECORDS]
    assert trees
    assert [use for tree in trees for use in private_uses(tree, f"supertris._apps.{package}")] == []


def test_the_check_finds_private_names():
    tree = ast.parse("from supertris._board import Board\nboard._games()")
    assert list(private_uses(tree, "supertris._apps.web")) == [
        "supertris._board.Board",
        "board._games",
    ]
