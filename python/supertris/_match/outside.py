"""The referee's side of UGI and of CodinGame's protocol."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random
from time import perf_counter

from supertris._base.checks import quote
from supertris._board import Board
from supertris._match.entrant import Entrant
from supertris._match.program import Program
from supertris._match.seat import CRASH, ILLEGAL, ForfeitError, Seat, Timeouts
from supertris._protocols import codingame
from supertris._protocols.notations import Notation, RowFen
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.rules import Rules

_DEFAULT_START = Board().position()
_CODINGAME_ANSWER = re.compile(r"([0-8])\s+([0-8])(\s.*)?")
_UNLIKELY_FIRST_MOVE = Move.parse("1-2")


class _ProgramSeat(Seat):
    _program: Program | None = None

    def interrupt(self) -> None:
        if program := self._program:
            program.kill()


class UgiSeat(_ProgramSeat):
    """One process serves game after game, until it forfeits one."""

    def __init__(self, entrant: Entrant, timeouts: Timeouts) -> None:
        super().__init__(entrant, timeouts)
        self._notation = RowFen() if entrant.kind == "ugi-fen" else Notation()

    def check_start(self, rules: Rules) -> list[str]:
        if self._handshake(rules) or rules == Rules():
            return []
        return [f"has no Rules option, so it was not told that the rules are {rules}"]

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        if self._program is None:
            self._handshake(board.rules)
        assert self._program is not None
        self._program.send("uginewgame", "isready")
        self._await("readyok", self.timeouts.untimed)
        start = board._first_position()
        self._start = "startpos"
        if start != _DEFAULT_START:
            self._start = f"fen {self._notation.write_position(Board(start, board.rules))}"

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        assert self._program is not None
        history = board.history
        moves = ["moves", *map(self._notation.write_move, history)] if history else []
        self._program.send(" ".join(["position", self._start, *moves]), self._go(board, clocks))
        allowed = self.seconds_allowed(board, clocks)
        seconds = self.timeouts.untimed if allowed is None else allowed + self.timeouts.margin
        text = "".join(self._await("bestmove", seconds)[1:2])
        try:
            return self._notation.read_move(text.lower())
        except ValueError:
            raise ForfeitError(ILLEGAL, f"{quote(text)} is not a move") from None

    def close(self) -> None:
        if self._program is not None:
            self._program.close("quit")
            self._program = None

    def _handshake(self, rules: Rules) -> bool:
        """Starts the program, and returns whether it has an option for the rules."""
        program = self._program = Program(self.entrant.command)
        program.send("ugi")
        ours = {"rules": str(rules), "notation": self._notation.name}
        settings = {
            words[2]: ours[words[2].lower()]
            for words in self._lines_to("ugiok", self.timeouts.untimed)
            if words[:2] == ["option", "name"] and words[3:4] == ["type"]
            if words[2].lower() in ours
        }
        settings |= self.entrant.ugi_options
        for name, value in settings.items():
            program.send(f"setoption name {name} value {value}")
        program.send("isready")
        self._await("readyok", self.timeouts.untimed)
        return "rules" in map(str.lower, settings)

    def _go(self, board: Board, clocks: dict[Player, float]) -> str:
        limit = self.entrant.limit
        numbers = {"movetime": limit.time and 1000 * limit.time}
        if limit.clock is not None:
            own = clocks[board.turn]
            numbers |= {
                "p1time": max(1, 1000 * clocks.get(Player.X, own)),
                "p2time": max(1, 1000 * clocks.get(Player.O, own)),
                "p1inc": 1000 * limit.clock.increment,
                "p2inc": 1000 * limit.clock.increment,
            }
        numbers |= {"depth": limit.depth, "nodes": limit.nodes}
        return "go " + " ".join(
            f"{name} {round(n)}" for name, n in numbers.items() if n is not None
        )

    def _lines_to(self, keyword: str, seconds: float) -> Iterator[list[str]]:
        """The words of each line, up to and with the first that starts with `keyword`."""
        assert self._program is not None
        began, words = perf_counter(), [""]
        while words[:1] != [keyword]:
            words = self._program.receive(keyword, began, seconds).split()
            yield words

    def _await(self, keyword: str, seconds: float) -> list[str]:
        return next(words for words in self._lines_to(keyword, seconds) if words[:1] == [keyword])


class CodinGameSeat(_ProgramSeat):
    """Each game has a new process.

    The protocol cannot set a position, so an opening is forced by offering one move at a time.
    """

    def check_start(self, rules: Rules) -> list[str]:
        """The protocol has no handshake. A bot has failed to start if it exits with no input."""
        began = perf_counter()
        try:
            self._trial_turn()
        except ForfeitError as trial:
            if trial.cause == CRASH:
                self._require_to_wait(codingame.FIRST_TURN_SECONDS + perf_counter() - began)
        return []

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        self.close()
        self._program = Program(self.entrant.command)
        self._random = Random(seed)
        self._has_moved = False
        replay = Board(rules=board.rules)
        for move in board.history:
            if replay.turn is side and (answer := self._turn(replay, [move])) != move:
                raise ForfeitError(ILLEGAL, f"it played {answer} when only {move} was on offer")
            replay.push(move)

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        moves = board.legal_moves()
        self._random.shuffle(moves)
        return self._turn(board, moves)

    def seconds_allowed(self, board: Board, clocks: dict[Player, float]) -> float:
        usual = self.entrant.limit.time or codingame.TURN_SECONDS
        return usual if self._has_moved else max(usual, codingame.FIRST_TURN_SECONDS)

    def close(self) -> None:
        if self._program is not None:
            self._program.kill()  # No message ends a game, and many bots spin at the end of input.
            self._program = None

    def ignores_offers(self) -> bool:
        """Many bots work the legal moves out for themselves, and cannot be given an opening."""
        try:
            return self._trial_turn() != _UNLIKELY_FIRST_MOVE
        except ForfeitError:
            return False  # Its games will show what is wrong.

    def _trial_turn(self) -> Move:
        board = Board(rules=codingame.RULES)
        try:
            self.start_game(board, Player.X, 0)
            return self._turn(board, [_UNLIKELY_FIRST_MOVE])
        finally:
            self.close()

    def _require_to_wait(self, seconds: float) -> None:
        try:
            self._program = Program(self.entrant.command)
            self._program.receive("output", perf_counter(), seconds)
        except ForfeitError as error:
            if error.cause == CRASH:
                raise
        finally:
            self.close()

    def _turn(self, board: Board, offered: list[Move]) -> Move:
        assert self._program is not None
        last = codingame.move_text(board.history[-1]) if board.history else codingame.NO_LAST_MOVE
        seconds = self.seconds_allowed(board, {}) + self.timeouts.margin
        self._has_moved = True
        self._program.send(last, str(len(offered)), *map(codingame.move_text, offered))
        line = self._program.receive("move", perf_counter(), seconds)
        answer = _CODINGAME_ANSWER.fullmatch(line)
        if answer is None:
            raise ForfeitError(ILLEGAL, f"{quote(line)} is not a row and a column")
        return Move.at(int(answer[1]), int(answer[2]))
