"""A Sphinx extension that replaces each `<!-- generated: NAME -->` in a page with Markdown."""

import importlib
import inspect
import re
from typing import Any

import typer
from sphinx.application import Sphinx
from sphinx.pycode import ModuleAnalyzer

from supertris._apps.cli.app import app as typer_app


def limits_table(module_name: str) -> str:
    """A row for each constant of a module, named by the constant's `#:` comment."""
    comments = ModuleAnalyzer.for_module(module_name).find_attr_docs()
    rows = ["| what | limit |", "| --- | ---: |"]
    for name, value in vars(importlib.import_module(module_name)).items():
        if not name.isupper():
            continue
        if ("", name) not in comments:
            raise ValueError(f"{module_name}.{name} needs a `#:` comment that says what it limits")
        rows.append(f"| {' '.join(comments['', name]).strip()} | {number_text(value)} |")
    return "\n".join(rows)


def number_text(value: float) -> str:
    """Writes the huge limits as powers, which are easier to read and fit on a phone."""
    if value >= 10**9:
        for exponent in range(65):
            if value == 10**exponent:
                return f"10<sup>{exponent}</sup>"
            if value == 2**exponent - 1:
                return f"2<sup>{exponent}</sup>&nbsp;&minus;&nbsp;1"
    return f"{value:,}".removesuffix(".0")


def command_sections() -> str:
    commands = typer.main.get_command(typer_app).commands
    return "\n\n".join(command_section(name, command) for name, command in commands.items())


def command_section(name: str, command: Any) -> str:
    """What `supertris NAME --help` prints, as a section."""
    context = typer.Context(command, info_name=name)
    usage = " ".join(["supertris", name, *command.collect_usage_pieces(context)])
    blocks = [f"## `{name}`", f"```text\n{usage}\n```"]
    for paragraph in inspect.cleandoc(command.help).split("\n\n"):
        # In help, a backspace marks a paragraph that must keep its layout.
        is_verbatim = paragraph.startswith("\b\n")
        blocks.append(f"```text\n{paragraph[2:]}\n```" if is_verbatim else as_markdown(paragraph))
    for parameter in command.params:
        term, explanation = parameter.get_help_record(context)
        if parameter.param_type_name == "argument":
            term = parameter.metavar
        blocks.append(f"`{term}`\n: {as_markdown(explanation)}")
    return "\n\n".join(blocks)


def as_markdown(help_text: str) -> str:
    """Escapes plain text, and sets its flags as code."""
    return re.sub(r"--[a-z][a-z-]*", r"`\g<0>`", re.sub(r"[\\*_<\[]", r"\\\g<0>", help_text))


SECTIONS = {
    "commands": command_sections,
    "limits": lambda: limits_table("supertris._base.limits"),
    "server limits": lambda: limits_table("supertris._apps.web.limits"),
}


def expand(_app: Sphinx, _page: str, source: list[str]) -> None:
    marker = re.compile(r"^<!-- generated: (.+) -->$", re.MULTILINE)
    source[0] = marker.sub(lambda found: SECTIONS[found[1]](), source[0])


def setup(app: Sphinx) -> None:
    app.connect("source-read", expand)
