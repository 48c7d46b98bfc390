"""The client's side of UGI, for scripts and for matches."""

from __future__ import annotations

import threading
import warnings
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from math import inf
from time import perf_counter
from typing import TYPE_CHECKING

from supertris._base.checks import as_seconds, integer_between, quote, require_function, wrong_type
from supertris._base.limits import MAX_DEPTH, MAX_LINES, MAX_NODES
from supertris._base.stopping import as_event
from supertris._board import Board, as_board, plain_copy
from supertris._jobs.engine import Engine, SearchResult, as_first_moves
from supertris._match.errors import ILLEGAL, PlayerError, StartError
from supertris._match.locate import read_command
from supertris._match.program import Program
from supertris._match.ugi_info import InfoLines
from supertris._protocols.notations import Notation, read_notation
from supertris._values.move import Move
from supertris._values.rules import Rules

if TYPE_CHECKING:
    from supertris._base.stopping import Event

_STARTPOS = Board().position()
_SECONDS_TO_STOP = 2


class UgiEngine:
    """An outside program that speaks UGI. Use it in a `with` block, or call `close`.

    `command` is split into words as a shell would, but no shell runs it. `notation` is `"utn"` for
    our own, or `"fen"` for row FEN. `options` are sent with `setoption`. If the program has the
    options `Rules` and `MultiPV`, each search sets them.

    A program that does not complete its handshake within `timeout` seconds raises `ValueError`.
    Later, one that crashes, moves illegally, or answers `timeout` seconds late raises
    `RuntimeError`. A search with no `time` is late from its start.
    """

    def __init__(
        self,
        command: str,
        *,
        notation: str = "utn",
        options: Mapping[str, object] | None = None,
        timeout: float = 30,
    ) -> None:
        for name, text in (("command", command), ("notation", notation)):
            if not isinstance(text, str):
                raise wrong_type(name, "text", text)
        settings = read_notation(notation), _as_options(options), as_seconds("timeout", timeout)
        try:
            program = Program(read_command(command))
            weakref.finalize(self, program.kill)
            self._connect(program, *settings, Rules())
        except PlayerError as error:
            raise StartError.of(quote(command), error) from None

    @property
    def name(self) -> str:
        """The name that the program gave for itself, or else its path."""
        return self._name

    def search(
        self,
        board: Board,
        *,
        time: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        stop: Event | None = None,
        on_progress: Callable[[SearchResult], object] | None = None,
    ) -> SearchResult:
        """As `Engine.search`, with the program's `bestmove` first and the rest from its `info`.

        A score is `cp` / 1000, kept short of 1 and -1. Those stand for a `mate` whose `pv` runs to
        the end of the game. What the program does not report is 0.
        """
        board = plain_copy(as_board(board))
        seconds = None if time is None else as_seconds("time", time)
        if seconds is None and depth is None and nodes is None:
            seconds = 1
        lines = integer_between("lines", lines, 1, MAX_LINES)
        limits = _limits_text(seconds, depth, nodes)
        require_function("on_progress", on_progress)
        stop = None if stop is None else as_event(stop)
        allowed = board.legal_moves() if moves is None else sorted(as_first_moves(board, moves))
        if board.is_over():
            return Engine(hash_mb=1).search(board)
        if moves is not None:
            limits += f" searchmoves {' '.join(map(self._notation.write_move, allowed))}"
        lines = min(lines, len(allowed)) if "multipv" in self._declared else 1
        info = InfoLines(board, self._notation, lines, on_progress)
        if not self._busy.acquire(blocking=False):
            raise RuntimeError("the engine is already searching")
        try:
            if warning := self._set_rules(board.rules):
                warnings.warn(f"{self.name} {warning}", RuntimeWarning, stacklevel=2)
            self._set_option("multipv", str(lines))
            move = self._go(board, limits, (seconds or 0) + self._timeout, info, stop)
        finally:
            self._busy.release()
        if move not in allowed:
            raise PlayerError(ILLEGAL, f"{move} is not among the moves that could be played")
        return info.result(move)

    def new_game(self) -> None:
        """Tells the program that the next search is of another game."""
        self._program.send("uginewgame")
        self._synchronize()

    def close(self) -> None:
        """Asks the program to quit, and then kills it and whatever it started."""
        self._program.close("quit")

    def __enter__(self) -> UgiEngine:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(
        self,
        program: Program,
        notation: Notation,
        options: dict[str, str],
        timeout: float,
        rules: Rules,
    ) -> None:
        """The handshake. A match starts the program itself, so that it can kill it meanwhile."""
        self._program, self._notation, self._timeout = program, notation, timeout
        self._given_options, self._name = options, program.command[0]
        self._busy = threading.Lock()
        self._declared: dict[str, str] = {}  # The options' names, by their lower case.
        self._values: dict[str, str] = {}
        program.send("ugi")
        for words in self._lines_to("ugiok", timeout):
            if words[:2] == ["id", "name"]:
                self._name = " ".join(words[2:])
            elif words[:2] == ["option", "name"] and words[3:4] == ["type"]:
                self._declared[words[2].lower()] = words[2]
        for name in options:
            self._declared.pop(name.lower(), None)  # So that our own value never replaces it.
        self._set_rules(rules)
        self._set_option("notation", notation.name)
        program.send(*(f"setoption name {name} value {value}" for name, value in options.items()))
        self._synchronize()

    def _set_option(self, name: str, value: str) -> None:
        """Only if the program has declared it, and it changes."""
        if name in self._declared and self._values.get(name) != value:
            self._values[name] = value
            self._program.send(f"setoption name {self._declared[name]} value {value}")

    def _set_rules(self, rules: Rules) -> str | None:
        """Returns a warning if the program cannot be expected to play by them."""
        self._set_option("rules", str(rules))
        if rules == Rules() or "rules" in map(str.lower, [*self._declared, *self._given_options]):
            return None
        return f"has no Rules option, so it was not told that the rules are {rules}"

    def _synchronize(self) -> None:
        self._program.send("isready")
        for _ in self._lines_to("readyok", self._timeout):
            pass

    def _go(
        self,
        board: Board,
        limits: str,
        seconds: float,
        info: InfoLines | None = None,
        stop: Event | None = None,
    ) -> Move:
        """The program's answer, which may be illegal."""
        start, history = board.start, board.history
        position = ["position", "startpos"]
        if start != _STARTPOS:
            position[1] = f"fen {self._notation.write_position(Board(start, board.rules))}"
        if history:
            position += ["moves", *map(self._notation.write_move, history)]
        self._program.send(" ".join(position), f"go {limits}")
        try:
            for words in self._lines_to("bestmove", seconds, stop):
                if info is not None and words[:1] == ["info"]:
                    info.add(words)
        except PlayerError:
            raise
        except BaseException:
            self._abandon_search()
            raise
        text = "".join(words[1:2])
        try:
            return self._notation.read_move(text.lower())
        except ValueError:
            raise PlayerError(ILLEGAL, f"{quote(text)} is not a move") from None

    def _abandon_search(self) -> None:
        """After Ctrl-C or a callback's error, so that the next search does not get this answer."""
        self._program.send("stop")
        with suppress(PlayerError):
            for _ in self._lines_to("bestmove", _SECONDS_TO_STOP):
                pass

    def _lines_to(
        self, keyword: str, seconds: float, stop: Event | None = None
    ) -> Iterator[list[str]]:
        """Yields the words of each line, up to and with the first that starts with `keyword`."""
        began, words = perf_counter(), [""]
        while words[:1] != [keyword]:
            line = self._program.receive(keyword, began, seconds, stop)
            if line is None:
                self._program.send("stop")
                began, seconds, stop = perf_counter(), self._timeout, None
            else:
                words = line.split()
                yield words


def _as_options(options: Mapping[str, object] | None) -> dict[str, str]:
    if options is None:
        return {}
    if not (isinstance(options, Mapping) and all(isinstance(name, str) for name in options)):
        raise wrong_type("options", "a dict of names and values", options)
    texts = {
        name: str(value).lower() if isinstance(value, bool) else str(value)
        for name, value in options.items()
    }
    for name, value in texts.items():
        if not f"{name}{value}".isprintable():  # A line break would start another command.
            raise ValueError(f"the option {quote(name)} must be one line of printable text")
    return texts


def _limits_text(seconds: float | None, depth: int | None, nodes: int | None) -> str:
    limits = []
    if seconds is not None and seconds != inf:
        limits.append(f"movetime {max(1, round(1000 * seconds))}")
    if depth is not None:
        limits.append(f"depth {integer_between('depth', depth, 1, MAX_DEPTH)}")
    if nodes is not None:
        limits.append(f"nodes {integer_between('nodes', nodes, 1, MAX_NODES)}")
    return " ".join(limits) or "infinite"
