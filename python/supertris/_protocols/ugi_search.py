"""`go`: its limits, and the thread that searches while commands are still read."""

from __future__ import annotations

import threading
from collections.abc import Callable
from itertools import takewhile
from math import inf
from queue import SimpleQueue
from time import perf_counter

from supertris._base.checks import quote
from supertris._base.limits import MAX_DEPTH, MAX_NODES, MAX_SECONDS
from supertris._board import Board
from supertris._jobs.engine import Line, SearchResult
from supertris._jobs.review import winners_moves
from supertris._protocols.clock import seconds_for_move, seconds_within
from supertris._protocols.ugi_options import Options, read_integer
from supertris._values.move import Move
from supertris._values.player import Player

NO_MOVE = "0000"
_NUMBERS = ("p1time", "p2time", "p1inc", "p2inc", "movetime", "depth", "nodes")
# Some runners keep the names that chess has for the clocks.
_SYNONYMS = {"wtime": "p1time", "btime": "p2time", "winc": "p1inc", "binc": "p2inc"}
CP_FOR_A_WIN = 1000


def read_limits(words: list[str], report_error: Callable[[str], None]) -> dict[str, int]:
    """Reports a bad word and skips it, since the runner is waiting for a move all the same."""
    limits, problems = {}, []
    rest = iter(words)
    for word in rest:
        try:
            if word == "infinite":
                limits[word] = 1
            elif (name := _SYNONYMS.get(word, word)) in _NUMBERS:
                limits[name] = read_integer(word, next(rest, ""))
            else:
                problems.append(f"there is no limit {quote(word)}")
        except ValueError as error:
            problems.append(str(error))
    if problems:
        report_error(f"go: {problems[0]}")
    return limits


def split_search_moves(words: list[str]) -> tuple[list[str], list[str]]:
    """The words of the limits, and those that follow `searchmoves` up to the next limit."""
    if "searchmoves" not in words:
        return words, []
    start = words.index("searchmoves")
    keywords = ("infinite", *_NUMBERS, *_SYNONYMS)
    moves = list(takewhile(lambda word: word not in keywords, words[start + 1 :]))
    return words[:start] + words[start + 1 + len(moves) :], moves


def _score_text(line: Line) -> str:
    """As in UCI, `mate` counts the winner's moves, and is negative if the engine is losing."""
    if line.ends_in is None:
        return f"cp {round(CP_FOR_A_WIN * line.score)}"
    return f"mate {int(line.score) * winners_moves(line.score, line.ends_in)}"


class Search:
    """One `go`, with the position and the settings that it was given. It answers exactly once."""

    def __init__(
        self,
        board: Board | None,
        plies: int,
        limits: dict[str, int],
        moves: list[Move],
        options: Options,
        say: Callable[[str], None],
    ) -> None:
        self._board, self._plies, self._limits, self._say = board, plies, limits, say
        self._moves = moves or None
        self._engine, self._notation = options.engine, options.notation
        self._lines = options.spins["MultiPV"]
        self._overhead = options.spins["MoveOverhead"] / 1000
        self._stopped = threading.Event()
        self._reported: SearchResult | None = None
        self.is_infinite = "infinite" in limits
        self.is_done = False

    def stop(self) -> None:
        self._stopped.set()

    def run(self) -> None:
        answer = NO_MOVE
        if self._board is not None:
            try:
                move = self._search(self._board).pv[0]
            except (MemoryError, RuntimeError) as error:  # The system may refuse a large table.
                self._say(f"info string error: the search failed: {error!r}")
                move = (self._moves or self._board.legal_moves())[0]
            answer = self._notation.write_move(move)
            if self.is_infinite:  # Even with a proof in hand, the answer waits for `stop`.
                self._stopped.wait()
        self.is_done = True
        self._say(f"bestmove {answer}")

    def _search(self, board: Board) -> SearchResult:
        began = perf_counter()
        seconds = self._seconds(board)
        if seconds == 0:
            result = self._engine.search(board, nodes=1, moves=self._moves)
        else:
            result = self._engine.search(
                board,
                time=None if seconds is None else max(0.0, seconds - (perf_counter() - began)),
                depth=self._clamped("depth", MAX_DEPTH),
                nodes=self._clamped("nodes", MAX_NODES),
                lines=self._lines,
                moves=self._moves,
                on_progress=self._report,
                stop=self._stopped,
            )
        self._report(result)
        return result

    def _clamped(self, name: str, highest: int) -> int | None:
        return max(1, min(self._limits[name], highest)) if name in self._limits else None

    def _seconds(self, board: Board) -> float | None:
        side = "p1" if board.turn is Player.X else "p2"
        seconds = {name: max(0, min(ms / 1000, MAX_SECONDS)) for name, ms in self._limits.items()}
        allowed = [inf] if self.is_infinite else []
        if "movetime" in seconds:
            allowed.append(seconds_within(seconds["movetime"], self._overhead))
        if f"{side}time" in seconds:
            left, increment = seconds[f"{side}time"], seconds.get(f"{side}inc", 0)
            allowed.append(seconds_for_move(board, self._plies, left, increment, self._overhead))
        return min(allowed, default=None)

    def _report(self, result: SearchResult) -> None:
        if result == self._reported:
            return
        self._reported = result
        speed = round(result.nodes / max(result.seconds, 1e-6))
        work = f"time {round(1000 * result.seconds)} nodes {result.nodes} nps {speed}"
        self._say(
            "\n".join(
                f"info depth {result.depth} multipv {rank} "
                f"score {_score_text(line)} {work} "
                f"pv {' '.join(map(self._notation.write_move, line.pv))}"
                for rank, line in enumerate(result.lines, 1)
            )
        )


class Searches:
    """Runs searches one after another, so a script may send several without waiting."""

    def __init__(self) -> None:
        self._waiting: SimpleQueue[Search | None] = SimpleQueue()
        self._unanswered: list[Search] = []
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, search: Search) -> None:
        self._end_infinite()
        self._unanswered = [old for old in self._unanswered if not old.is_done] + [search]
        self._waiting.put(search)

    def stop(self) -> None:
        for search in self._unanswered:
            search.stop()

    def finish(self) -> None:
        """Returns once every search has answered."""
        self._end_infinite()
        self._waiting.put(None)
        self._thread.join()

    def _end_infinite(self) -> None:
        if self._unanswered and self._unanswered[-1].is_infinite:
            self._unanswered[-1].stop()

    def _work(self) -> None:
        while search := self._waiting.get():
            search.run()
