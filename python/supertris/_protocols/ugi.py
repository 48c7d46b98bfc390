"""The Universal Game Interface of kz04px/cutegames. See docs/embedding/protocols.md."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from supertris._base.checks import quote
from supertris._base.limits import MAX_COMMAND_TEXT
from supertris._base.version import __version__
from supertris._board import Board
from supertris._protocols import streams
from supertris._protocols.notations import Notation
from supertris._protocols.ugi_options import Options
from supertris._protocols.ugi_search import Search, Searches, read_limits, split_search_moves
from supertris._values.move import Move
from supertris._values.player import Player

_RESULTS = {Player.X: "p1win", Player.O: "p2win", None: "draw"}
# A runner waits for ever without a response. With no position, these make it end the game.
_RESPONSES_WITHOUT_POSITION = {"p1turn": "false", "gameover": "true", "result": "none"}


class UgiServer:
    def __init__(
        self,
        rules: str | None = None,
        level: int | None = None,
        notation: str | None = None,
        say: Callable[[str], None] = streams.say,
    ) -> None:
        self._say = say
        self._options = Options()
        for name, value in {"Rules": rules, "Level": level, "Notation": notation}.items():
            if value is not None:
                self._options.set(name, str(value))
        # The last `position` command's words, their notation, and its board unless it was refused.
        self._position, self._notation = ["startpos"], self._options.notation
        self._board: Board | None = Board(rules=self._options.rules)
        self._plies = 0  # Counted here, since listing a long game's history is slow.
        self._searches = Searches()
        self._commands: dict[str, Callable[[list[str]], None]] = {
            "ugi": self._introduce,
            "isready": lambda _: say("readyok"),
            "setoption": self._set_option,
            "uginewgame": self._new_game,
            "position": lambda words: self._set_position(words, self._options.notation),
            "query": self._query,
            "go": self._go,
            "stop": lambda _: self._searches.stop(),
        }

    def serve(self, lines: Iterable[str]) -> None:
        """Runs commands until `quit`, which stops a search, or the end of input, which does not."""
        try:
            for name, *words in filter(None, map(str.split, lines)):
                if name == "quit":
                    return
                self._run_command(name, words)
            self._searches.finish()
        finally:
            # After Ctrl-C too: Python cannot exit cleanly while a thread is searching.
            self._searches.stop()
            self._searches.finish()

    def _run_command(self, name: str, words: list[str]) -> None:
        if name not in self._commands:
            self._report_error(f"there is no command {quote(name)}")
            return
        try:
            self._commands[name](words)
        except ValueError as error:
            self._report_error(f"{name}: {error}")

    def _report_error(self, problem: str) -> None:
        self._say(f"info string error: {problem}")

    def _introduce(self, _: list[str]) -> None:
        identity = [f"id name supertris {__version__}", "id author the supertris project"]
        self._say("\n".join([*identity, *self._options.declarations(), "ugiok"]))

    def _set_option(self, words: list[str]) -> None:
        if words[:1] != ["name"] or "value" not in words:
            raise ValueError("write setoption name NAME value VALUE")
        split = words.index("value")
        rules = self._options.rules
        self._options.set(" ".join(words[1:split]), " ".join(words[split + 1 :]))
        if self._options.rules != rules:
            self._board = None
            self._set_position(self._position, self._notation)

    def _new_game(self, _: list[str]) -> None:
        self._options.renew_engine()
        self._set_position(["startpos"], self._options.notation)

    def _set_position(self, words: list[str], notation: Notation) -> None:
        board, before = self._board if notation is self._notation else None, self._position
        self._board, self._position, self._notation = None, words, notation
        if streams.TOO_LONG in words[-1:]:
            raise ValueError(f"a command may have at most {MAX_COMMAND_TEXT:,} characters")
        split = words.index("moves") if "moves" in words else len(words)
        # Runners resend the whole game several times a move, so play only what is new.
        if board is None or split >= len(before) or words[: len(before)] != before:
            board, self._plies = self._start_from(words[:split]), 0
        for text in words[split + 1 + self._plies :]:
            self._plies += 1
            try:
                board.push(notation.read_move(text))
            except ValueError as error:
                raise ValueError(f"move {self._plies}: {error}") from None
        self._board = board

    def _start_from(self, words: list[str]) -> Board:
        if words in (["startpos"], ["fen", "startpos"]):
            return Board(rules=self._options.rules)
        if words[:1] != ["fen"]:
            raise ValueError("write position startpos or position fen POSITION, then any moves")
        return self._notation.read_position(" ".join(words[1:]), self._options.rules)

    def _query(self, words: list[str]) -> None:
        question, board = " ".join(words), self._board
        responses = _RESPONSES_WITHOUT_POSITION
        if question not in responses:
            self._report_error(f"there is no query {quote(question)}")
        elif board is None:
            self._report_error("query: the last position was refused")
        else:
            outcome = board.outcome()
            responses = {
                "p1turn": str(board.turn is Player.X).lower(),
                "gameover": str(board.is_over()).lower(),
                "result": "none" if outcome is None else _RESULTS[outcome.winner],
            }
        self._say(f"response {responses.get(question, 'unknown')}")

    def _go(self, words: list[str]) -> None:
        words, move_texts = split_search_moves(words)
        limits, board = read_limits(words, self._report_error), None
        if self._board is None:
            self._report_error("go: the last position was refused")
        elif self._board.is_over():
            self._report_error("go: the game is over")
        else:
            board = self._board.copy(history=False)
        moves = [] if board is None else self._legal_moves(board, move_texts)
        self._searches.add(Search(board, self._plies, limits, moves, self._options, self._say))

    def _legal_moves(self, board: Board, texts: list[str]) -> list[Move]:
        """Skips the others, and reports the first of them."""
        moves, problems = [], []
        for text in dict.fromkeys(texts):
            try:
                board.push(self._options.notation.read_move(text))
                moves.append(board.pop())
            except ValueError as error:
                problems.append(str(error))
        if problems:
            self._report_error(f"go: searchmoves: {problems[0]}")
        return moves
