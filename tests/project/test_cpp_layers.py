"""The folders of cpp/src include only downwards, as the Python package's layers import."""

import re
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "cpp" / "src"

# From the bottom up. A folder may include itself and the layers before its own.
LAYERS = [
    {"platform"},
    {"board"},
    {"batch", "perft", "playout", "positions"},
    {"search", "uct"},
    {"solve"},
]

# The folder that implements each public header.
OWNERS = {
    "board.hpp": "board",
    "engine.hpp": "search",
    "errors.hpp": "board",
    "limits.hpp": "board",
    "move.hpp": "board",
    "perft.hpp": "perft",
    "playouts.hpp": "playout",
    "rules.hpp": "board",
}


def included_folders(path):
    for name in re.findall(r'^#include "(.+?)"', path.read_text(encoding="utf-8"), re.MULTILINE):
        folder, _, header = name.partition("/")
        yield OWNERS[header] if folder == "supertris" else folder


def test_every_folder_has_a_layer():
    assert {path.name for path in SOURCE.iterdir() if path.is_dir()} == set().union(*LAYERS)


def test_nothing_includes_upwards_or_sideways():
    wrong = [
        f"{folder}/{path.name} includes {included}"
        for height, layer in enumerate(LAYERS)
        for folder in sorted(layer)
        for path in sorted((SOURCE / folder).rglob("*"))
        if path.suffix in {".cpp", ".hpp", ".inl"}
        for included in included_folders(path)
        if included not in {folder}.union(*LAYERS[:height])
    ]
    assert wrong == []
