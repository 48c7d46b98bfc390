"""A bot for CodinGame's Ultimate Tic-Tac-Toe. See docs/embedding/protocols.md."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from time import perf_counter

from supertris._base.checks import as_seconds, quote
from supertris._board import Board
from supertris._jobs.engine import Engine
from supertris._protocols import streams
from supertris._values.move import FLAT_MOVES, Move
from supertris._values.rules import Rules

RULES = Rules(majority=True)
FIRST_TURN_SECONDS = 1.0
TURN_SECONDS = 0.1
NO_LAST_MOVE = "-1 -1"
DEFAULT_SECONDS = 0.08  # The referee's clock also counts the pipes, and any wait for a core.


def move_text(move: Move) -> str:
    return f"{move.row} {move.col}"


MOVES = {move_text(move): move for move in FLAT_MOVES}
_COUNTS = {str(count): count for count in range(len(MOVES) + 1)}


class CodinGameBot:
    def __init__(
        self,
        level: int | None = None,
        time: float = DEFAULT_SECONDS,
        seed: int | None = None,
        say: Callable[[str], None] = streams.say,
    ) -> None:
        self._engine = Engine(level=level, seed=seed)
        self._seconds = as_seconds("time", time)
        self._say = say
        self._board: Board | None = Board(rules=RULES)  # None once we have lost track of the game.

    def serve(self, lines: Iterable[str]) -> None:
        for last, offered, began in _turns(lines):
            self._follow(last, offered)
            if self._board is None:
                self._say(move_text(offered[0]))
            else:
                move = self._choose(self._board, offered, began)
                self._say(move_text(move))
                self._board.push(move)

    def _follow(self, last: str | None, offered: list[Move]) -> None:
        if last == NO_LAST_MOVE:
            self._board = Board(rules=RULES)
        board = self._board
        if board is None:
            return
        try:
            if last is None:
                raise ValueError("the opponent's move is missing")
            if last != NO_LAST_MOVE:
                board.push(MOVES[last])
            if not all(map(board.is_legal, offered)):
                raise ValueError("a move on offer is not legal in the game so far")
        except ValueError as error:
            _report_error(f"{error}; from now on the first move on offer is played, with no search")
            self._board = None

    def _choose(self, board: Board, offered: list[Move], began: float) -> Move:
        """A referee may offer only some of the legal moves, to set an opening."""
        if len(offered) == 1:
            return offered[0]
        withheld = len(set(board.legal_moves()).difference(offered))
        seconds = max(0.0, self._seconds - (perf_counter() - began))
        result = self._engine.search(board, time=seconds, lines=withheld + 1)
        return next(line.move for line in result.lines if line.move in offered)


def _turns(lines: Iterable[str]) -> Iterator[tuple[str | None, list[Move], float]]:
    """Yields each turn: the opponent's move, the moves on offer, and the time it began."""
    rest = (" ".join(line.split()) for line in lines if line.strip())
    last, began = None, 0.0
    for text in rest:
        if text in MOVES or text == NO_LAST_MOVE:
            last, began = text, perf_counter()
        elif text in _COUNTS:
            listed = list(islice(rest, _COUNTS[text]))
            if len(listed) < _COUNTS[text]:
                return
            if offered := [MOVES[line] for line in listed if line in MOVES]:
                yield last, offered, began
            if len(offered) < max(1, len(listed)):
                _report_error("expected a list of moves, each a row and a column from 0 to 8")
            last = None
        else:
            _report_error(f"expected a row and a column, or a count, not {quote(text)}")


def _report_error(problem: str) -> None:
    print(f"Error: {problem}", file=sys.stderr, flush=True)
