"""The first promise: a public name never goes, and a call that worked keeps working."""

import pytest

from public_names import breaks, present, promised


@pytest.fixture(scope="module")
def old_and_new():
    names, unread = present()
    needs_an_extra = tuple(f"{module}." for module in unread)
    kept = {
        name: text for name, text in promised().items() if not f"{name}.".startswith(needs_an_extra)
    }
    return kept, names


def test_nothing_public_has_gone_or_changed(old_and_new):
    assert breaks(*old_and_new) == []


def test_everything_public_is_listed(old_and_new):
    old, new = old_and_new
    unlisted = sorted(new.items() - old.items())
    assert not unlisted, "to promise these for good, run: python tests/public_names.py"


@pytest.mark.parametrize(
    ("new", "is_compatible"),
    [
        ("function(a, /, b, c=1, *, d=2)", True),
        ("function(a, /, b, c=1, e=0, *, f=0, d=2, **more)", True),
        ("function(renamed, b=0, c=1, d=2)", True),
        ("function(a, /, renamed, c=1, *, d=2)", False),
        ("function(a, /, c, b=1, *, d=2)", False),
        ("function(a, b, /, c=1, *, d=2)", False),
        ("function(a, /, b, *, c=1, d=2)", False),
        ("function(a, /, b, e=0, c=1, *, d=2)", False),
        ("function(a, /, b, c, *, d=2)", False),
        ("function(a, /, b, c=1, *, d=3)", False),
        ("function(a, /, b, c=1, *, d=2, e)", False),
        ("function(a, /, b, c=1)", False),
        ("attribute", False),
    ],
)
def test_the_guard_judges_signatures(new, is_compatible):
    assert (not breaks({"f": "function(a, /, b, c=1, *, d=2)"}, {"f": new})) is is_compatible


def test_the_guard_judges_commands():
    old = {"$ run": "command", "$ run #1": "argument, required", "$ run -n": "option, optional"}
    assert not breaks(old, old | {"$ run #1": "argument, optional"})
    assert not breaks(old, old | {"$ new": "command", "$ new #1": "argument, required"})
    assert breaks(old, old | {"$ run -m": "option, required"}) == ["$ run -m is new and required"]
    assert breaks(old, old | {"$ run -n": "flag, optional"})
    assert breaks(old, {"$ run": "command"}) == ["$ run #1 is gone", "$ run -n is gone"]
