"""A Sphinx extension that replaces each `<!-- generated: NAME -->` in a page with Markdown."""

import importlib
import re

from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer


def limits_table(module_name: str) -> str:
    """A row for each constant of a module, named by the constant's `#:` comment."""
    comments = ModuleAnalyzer.for_module(module_name).find_attr_docs()
    rows = ["| what | at most |", "| --- | ---: |"]
    for name, value in vars(importlib.import_module(module_name)).items():
        if not name.isupper():
            continue
        if ("", name) not in comments:
            raise ValueError(f"{module_name}.{name} needs a `#:` comment that says what it limits")
        rows.append(f"| {' '.join(comments['', name]).strip()} | {value:,} |")
    return "\n".join(rows)


SECTIONS = {
    "limits": lambda: limits_table("supertris._base.limits"),
}


def expand(_app: Sphinx, _page: str, source: list[str]) -> None:
    source[0] = re.sub(r"<!-- generated: (.+?) -->", lambda name: SECTIONS[name[1]](), source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", expand)
