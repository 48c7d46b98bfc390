"""Making a `SearchResult` of a UGI program's `info` lines."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from time import perf_counter

from supertris._board import Board
from supertris._jobs.engine import Line, SearchResult
from supertris._protocols.notations import Notation
from supertris._protocols.ugi_options import read_integer
from supertris._protocols.ugi_search import CP_FOR_A_WIN
from supertris._values.move import Move

_NUMBERS = ("depth", "nodes", "multipv", "cp", "mate")
_MAX_ESTIMATE = 0.999


class InfoLines:
    """The latest of what a program has said during one search. What cannot be read is skipped."""

    def __init__(
        self,
        board: Board,
        notation: Notation,
        wanted: int,
        on_progress: Callable[[SearchResult], object] | None,
    ) -> None:
        self._board, self._notation, self._on_progress = board, notation, on_progress
        self._wanted = wanted
        self._began = perf_counter()
        self._lines: dict[int, Line] = {}  # By their rank, from 1.
        self._depth = self._nodes = 0
        self._best_score = 0.0

    def add(self, words: list[str]) -> None:
        if "string" in words:  # The rest of the line is free text.
            words = words[: words.index("string")]
        numbers = {}
        for name, text in pairwise(words):
            if name in _NUMBERS:
                with suppress(ValueError):
                    numbers[name] = read_integer(name, text.removeprefix("+"))
        self._depth = numbers.get("depth", self._depth)
        self._nodes = numbers.get("nodes", self._nodes)
        rank, score = numbers.get("multipv", 1), _score(numbers)
        if rank == 1 and score is not None:
            self._best_score = score
        if "pv" in words and 1 <= rank <= self._wanted:
            line = self._line(
                self._best_score if score is None else score, words[words.index("pv") + 1 :]
            )
            if line.pv:
                self._lines[rank] = line
                if self._on_progress and rank == len(self._lines) == self._wanted:
                    self._on_progress(self.result(self._lines[1].move))

    def result(self, best_move: Move) -> SearchResult:
        lines: dict[Move, Line] = {}
        for _, line in sorted(self._lines.items()):
            lines.setdefault(line.move, line)
        best = lines.pop(best_move, None)
        if best is None:
            best = self._line(self._best_score, [self._notation.write_move(best_move)])
        ranked = [best, *lines.values()][: self._wanted]
        seconds = perf_counter() - self._began
        return SearchResult(best.score, ranked, self._depth, self._nodes, seconds)

    def _line(self, score: float, words: list[str]) -> Line:
        """Its moves run up to the first word that is not a legal one."""
        board = self._board.copy(history=False)
        with suppress(ValueError):
            for word in words:
                board.push(self._notation.read_move(word.lower()))
        if not board.is_over():  # A `Line` with a score of 1 or -1 promises a whole proof.
            score = _as_estimate(score)
        return Line(score, board.history)


def _as_estimate(score: float) -> float:
    return max(-_MAX_ESTIMATE, min(score, _MAX_ESTIMATE))


def _score(numbers: dict[str, int]) -> float | None:
    if "mate" in numbers:
        return 1.0 if numbers["mate"] > 0 else -1.0
    if "cp" in numbers:
        return _as_estimate(numbers["cp"] / CP_FOR_A_WIN)
    return None
