"""Quick ways through clean text, as programs write it.

They give what the reader's tokens would, or decline and leave it to find the fault.
"""

from __future__ import annotations

import re

from supertris._base.errors import IllegalMoveError, NotationError
from supertris._base.limits import MAX_GAME_TEXT
from supertris._board import Board
from supertris._values.move import FLAT_BY_TEXT, Move
from supertris._values.rules import Rules
from supertris.records._record import Record, trusted_record
from supertris.records._syntax import MARK
from supertris.records._tags import KNOWN_NAMES, RESULTS, Tags, settle_result, start_of

_TAG = re.compile(r'\[(\w+) "([^"]*)')
_MOVE_TEXT = re.compile(r"[-0-9. \n]{0,800}")
_PLAY = r"[-0-9. \n/½*!?]{0,99999}"
# The next game's tags must follow, for a comment might.
_GAME = re.compile(
    r'\n*((?:\[[A-Za-z]\w{0,99} "[^"\\\n]{0,9999}"\]\n){1,99})'
    rf'({_PLAY}(?:\{{[^{{}}\\]{{0,9999}}\}}{_PLAY}){{0,999}})(?<=\n)(?=\[[A-Za-z]\w* ")'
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
    header, body = game[1], game[2].rstrip()
    last = body[max(body.rfind(" "), body.rfind("\n")) + 1 :]
    moves, result = (body[: -len(last)], last) if last in RESULTS else (body, None)
    if result is None and "-" not in moves.partition("{")[0]:  # Maybe only tags and a title.
        return None
    pairs = _TAG.findall(header)
    tags = dict(pairs)
    if not _KNOWN_SPELLINGS.issuperset(tags):
        tags = {KNOWN_NAMES.get(name.lower(), name): value for name, value in pairs}
        if len(set(map(str.lower, tags))) != len(tags):
            return None
    if len(tags) != len(pairs):
        return None
    try:
        board = start_of(tags, rules, is_o_first=False)
        comments, marks = _play_with_notes(board, moves)
        settle_result(tags, result, board)
    except (IllegalMoveError, NotationError):
        return None
    return trusted_record(board, Tags(tags), comments, marks), game.start(2) + len(body)


def _play_with_notes(board: Board, text: str) -> tuple[dict[int, list[str]], dict[int, str]]:
    """Gives the comments and the marks."""
    comments: dict[int, list[str]] = {}
    marks: dict[int, str] = {}
    parts = _NOTE.split(text) if "{" in text or "!" in text or "?" in text else [text]
    runs, plies = parts[::2], 0
    _play(board, " ".join(runs).lstrip().removeprefix("1. "))
    for run, note in zip(runs, parts[1::2], strict=False):
        plies += len(run.split()) - run.count(".")  # Each word is a move, or a number with a dot.
        if note[0] == "{":
            comments.setdefault(plies, []).append(note[1:-1].strip())
        elif plies and plies not in marks and MARK.fullmatch(note):
            marks[plies] = note
        else:
            raise NotationError("a stray mark")
    return comments, marks


def move_run(text: str, start: int) -> str:
    """The whole words of clean move text at `start`, up to any result or new game."""
    match = _MOVE_TEXT.match(text, start)
    assert match is not None
    run = match[0].partition("-0")[0].partition("0-")[0]
    if (restart := run.find("\n1.")) >= 0:
        run = run[: restart + 1]
    # The last word may go on past the match.
    run = _without_last_word(run)
    while run.endswith("."):  # A number may start a title.
        run = _without_last_word(run)
    return run


def _without_last_word(text: str) -> str:
    return text[: max(text.rfind(" "), text.rfind("\n"), 0)].rstrip()


def play_run(board: Board, plies: int, run: str) -> int | None:
    """How many moves it played after the board's `plies`; or `None`, with the board as it was."""
    try:
        return _play(board, run)
    except (IllegalMoveError, NotationError):
        for _ in range(len(board.history) - plies):
            board.pop()
        return None


def _play(board: Board, text: str) -> int:
    return len(list(map(board.push, filter(None, map(_WORDS.__getitem__, text.split())))))
