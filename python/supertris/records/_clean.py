"""Quick ways through clean text, as programs write it.

They give what the reader's tokens would, or decline and leave it to find the fault.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.limits import MAX_GAME_TEXT
from supertris._board import Board
from supertris._values.move import FLAT_BY_TEXT, Move
from supertris._values.rules import Rules
from supertris.records._record import Record, blank_record
from supertris.records._syntax import MARK
from supertris.records._tags import KNOWN_NAMES, RESULTS, Tags, settle_result, start_of

NEXT_TAG = re.compile(r'\n\[([A-Za-z]\w{0,99}) "([^"\\\n]{0,9999})"\]')
_TAG_PARTS = re.compile(r'\[(\w+) "([^"]*)')
_RUN = re.compile(r"[-0-9. \n]*-[1-9](?=[ \n!?)])")
_LONGEST_RUN = 500
_MOVE = re.compile(r"\S+-\S+")
_PLAY = r"[-0-9. \n/½*!?]{0,99999}"
# The next game's tags must follow, for a comment might.
_GAME = re.compile(
    r'\n*(?P<tags>(?:\[[A-Za-z]\w{0,99} "[^"\\\n]{0,9999}"\]\n){1,99})'
    rf'(?P<play>{_PLAY}(?:\{{[^{{}}\\]{{0,9999}}\}}{_PLAY}){{0,999}})(?<=\n)(?=\[[A-Za-z]\w* ")'
)
_NOTE = re.compile(r"(\{[^}]*\}|![!?]*|\?[!?]*)")
_KNOWN_SPELLINGS = frozenset(KNOWN_NAMES.values())


class _Words(dict[str, Move | None]):
    """The move that a word is, or `None` for a move number. A later `1.` may start a new game."""

    def __missing__(self, word: str) -> Move | None:
        is_number = word[-1] == "." and word[:-1].isdigit() and word[0] != "0" and len(word) < 9
        return None if is_number and word != "1." else Move.parse(word)


_WORDS = _Words({**FLAT_BY_TEXT, **{f"{number}.": None for number in range(2, 100)}})


def read_game(text: str, start: int, rules: Rules) -> tuple[Record, int] | None:
    """The game at `start`, and where it ends, if it has only tags, moves, notes and a result."""
    game = _GAME.match(text, start)
    if game is None or game.end() - start > MAX_GAME_TEXT:
        return None
    body = game["play"].rstrip()
    last = body[max(body.rfind(" "), body.rfind("\n")) + 1 :]
    moves, result = (body[: -len(last)], last) if last in RESULTS else (body, None)
    if result is None and "-" not in moves.partition("{")[0]:  # Maybe only tags and a title.
        return None
    pairs = _TAG_PARTS.findall(game["tags"])
    tags = dict(pairs)
    if not _KNOWN_SPELLINGS.issuperset(tags):
        tags = {KNOWN_NAMES.get(name.lower(), name): value for name, value in pairs}
    if len(set(map(str.lower, tags))) != len(pairs):  # A tag is repeated.
        return None
    try:
        board = start_of(tags, rules, is_o_first=False)
        parts = _NOTE.split(moves) if "{" in moves or "!" in moves or "?" in moves else [moves]
        list(_pushes(board, " ".join(parts[::2]).lstrip().removeprefix("1. ")))
        settle_result(tags, result, board)
    except (IllegalMoveError, NotationError):
        return None
    record = blank_record(board, Tags(tags))
    is_sound = len(parts) == 1 or _add_notes(record, parts)
    return (record, game.start("play") + len(body)) if is_sound else None


def _add_notes(record: Record, parts: list[str]) -> bool:
    """`parts` are moves and notes in turn. False if a mark has no move."""
    comments, marks, plies = record.comments, record.marks, 0
    for run, note in zip(parts[::2], parts[1::2], strict=False):
        plies += len(run.split()) - run.count(".")  # Each word is a move, or a number with a dot.
        if note[0] == "{":
            comments.setdefault(plies, []).append(note[1:-1].strip())
        elif plies and plies not in marks and MARK.fullmatch(note):
            marks[plies] = note
        else:
            return False
    return True


def play_run(board: Board, text: str, start: int) -> tuple[int, int]:
    """Plays the clean moves from `start`, up to any fault. Gives their number, and their end."""
    ahead = text[start : start + _LONGEST_RUN].replace("\u2013", "-")
    # It stops short of a result, and of a `1.` that may start the next game.
    if not (run := _RUN.match(ahead.partition("-0")[0].partition("0-")[0].partition("\n1.")[0])):
        return 0, start
    played: list[None] = []
    try:
        played.extend(_pushes(board, run[0]))
    except (IllegalMoveError, NotationError):
        ends = [move.end() for move in islice(_MOVE.finditer(ahead), len(played))]
        return len(played), start + max(ends, default=0)
    return len(played), start + run.end()


def _pushes(board: Board, text: str) -> Iterator[None]:
    return map(board.push, filter(None, map(_WORDS.__getitem__, text.split())))
