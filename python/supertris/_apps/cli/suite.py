"""A suite: positions and their expected counts, one JSON object a line."""

import json
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from supertris import Board
from supertris._apps.cli.errors import located
from supertris._apps.cli.files import open_input
from supertris._base.checks import quote
from supertris._base.gzip_files import unpacked
from supertris._base.limits import MAX_DEPTH, MAX_POSITION_TEXT
from supertris._base.text_files import numbered_lines
from supertris.records._contents import kind_of, read_board
from supertris.records._draft import Defaults

_LONGEST_LINE = 2 * MAX_POSITION_TEXT
_MOST_DIGITS = 1_000  # No count to the greatest depth comes near it.
_NOT_DATA = ("#", "//", "```")  # Comments, and the fence of a block pasted from Markdown.
_SHAPE = 'each line must be one JSON object with "position" and "counts"'


class Case(NamedTuple):
    line: int
    board: Board
    counts: list[int]  # From depth 1.


class Mismatch(NamedTuple):
    line: int
    depth: int
    expected: int
    nodes: int


def within(cases: list[Case], max_nodes: int) -> list[Case]:
    """Cuts each case at its first larger count: a small one after that is still slow to reach."""
    cut = [
        case._replace(counts=list(takewhile(lambda count: count <= max_nodes, case.counts)))
        for case in cases
    ]
    if not any(case.counts for case in cut):
        raise ValueError(f"--max-nodes {max_nodes} leaves no count to check")
    return [case for case in cut if case.counts]


def find_mismatches(
    cases: list[Case],
    perft: Callable[[Board, int], int],
    advance: Callable[[float], None] | None,
) -> tuple[int, list[Mismatch]]:
    """How many counts were checked, and each case's first wrong one."""
    checked, mismatches = 0, []
    work, done = max(1, sum(sum(case.counts) for case in cases)), 0
    for case in cases:
        for depth, expected in enumerate(case.counts, 1):
            nodes = perft(case.board, depth)
            checked += 1
            if nodes != expected:
                mismatches.append(Mismatch(case.line, depth, expected, nodes))
                break
            if advance:
                advance((done + sum(case.counts[:depth])) / work)
        done += sum(case.counts)
    return checked, mismatches


def read_suite(path: str) -> list[Case]:
    """Reads all of it, so that a bad last line is not found after an hour of counting."""
    cases = []
    with open_input(path) as file, unpacked(file) as stream:
        for number, line in numbered_lines(stream, _LONGEST_LINE):
            text = line.strip()
            if text and not text.startswith(_NOT_DATA):
                with located(f"line {number}"):
                    cases.append(_read_case(number, text))
        if not cases:
            raise ValueError("the suite is empty")
    return cases


def _read_case(number: int, text: str) -> Case:
    try:
        fields = json.loads(text, object_pairs_hook=_fields, parse_int=_integer)
    except json.JSONDecodeError as error:
        if not text.startswith("{") and (kind := kind_of(text, Defaults.of("classic"))):
            raise ValueError(f"this reads as {kind.value}, with no counts; {_SHAPE}") from None
        raise ValueError(f"{error.msg} (column {error.colno}); {_SHAPE}") from None
    except RecursionError:
        raise ValueError(_SHAPE) from None
    if not (isinstance(fields, dict) and {"position", "counts"} <= fields.keys()):
        raise ValueError(_SHAPE)
    rules, position, counts = fields.get("rules", "classic"), fields["position"], fields["counts"]
    if not (isinstance(rules, str) and isinstance(position, str)):
        raise ValueError('"rules" and "position" must be text')
    if not (isinstance(counts, list) and 1 <= len(counts) <= MAX_DEPTH):
        raise ValueError(f'"counts" must be a list of 1 to {MAX_DEPTH} numbers')
    board = read_board(position, Defaults.of(rules), are_rules_stated="rules" in fields)
    return Case(number, board, [_read_count(count) for count in counts])


def _integer(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError(f"a number may have at most {_MOST_DIGITS:,} digits")
    return int(digits)


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        name = key.strip().lower()
        if name in fields:
            raise ValueError(f"{quote(name)} is given twice")
        fields[name] = value
    return fields


def _read_count(count: object) -> int:
    """Also from text, which is how JavaScript has to write large ones, and from `81.0`."""
    if isinstance(count, float) and count.is_integer() and count < 2**53:
        count = int(count)
    text = str(count)
    if not (text.isascii() and text.isdigit()):
        raise ValueError(f"a count must be a whole number from 0, not {quote(text)}")
    return _integer(text)
