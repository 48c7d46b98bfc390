"""The players that are outside programs."""

from __future__ import annotations

import re
from random import Random
from time import perf_counter

from supertris._base.checks import quote
from supertris._board import Board
from supertris._match.errors import CRASH, ILLEGAL, PlayerError
from supertris._match.program import Program
from supertris._match.seat import Seat
from supertris._match.ugi_engine import UgiEngine
from supertris._protocols import codingame
from supertris._protocols.notations import Notation, RowFen
from supertris._values.move import Move
from supertris._values.player import Player
from supertris._values.rules import Rules

_CODINGAME_ANSWER = re.compile(r"([0-8])\s+([0-8])(\s.*)?")
_UNLIKELY_FIRST_MOVE = Move.parse("1-2")


class _ProgramSeat(Seat):
    _program: Program | None = None

    def interrupt(self) -> None:
        if program := self._program:
            program.kill()


class UgiSeat(_ProgramSeat):
    """One process serves game after game, until it forfeits one."""

    _engine: UgiEngine | None = None

    def check_start(self, rules: Rules) -> str | None:
        return self._started(rules)._set_rules(rules)

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        self._started(board.rules).new_game()

    def choose(self, board: Board, clocks: dict[Player, float]) -> Move:
        allowed = self.seconds_allowed(board, clocks)
        seconds = self.timeouts.untimed if allowed is None else allowed + self.timeouts.margin
        return self._started(board.rules)._go(board, self._limits_text(board, clocks), seconds)

    def close(self) -> None:
        if self._engine is not None:
            self._engine.close()
        self._engine = self._program = None

    def _started(self, rules: Rules) -> UgiEngine:
        if self._engine is None:
            notation = RowFen() if self.entrant.kind == "ugi-fen" else Notation()
            program = self._program = Program(self.entrant.command)
            self._engine = UgiEngine.__new__(UgiEngine)
            options, timeout = self.entrant.ugi_options, self.timeouts.untimed
            self._engine._connect(program, notation, options, timeout, rules)
        return self._engine

    def _limits_text(self, board: Board, clocks: dict[Player, float]) -> str:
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
        return " ".join(f"{name} {round(n)}" for name, n in numbers.items() if n is not None)


class CodinGameSeat(_ProgramSeat):
    """Each game has a new process.

    The protocol cannot set a position, so an opening is forced by offering one move at a time.
    """

    def check_start(self, rules: Rules) -> None:
        """The protocol has no handshake. A bot has failed to start if it exits with no input."""
        began = perf_counter()
        try:
            # Many bots work the legal moves out for themselves, and ignore those on offer.
            self.follows_openings = self._trial_turn() == _UNLIKELY_FIRST_MOVE
        except PlayerError as trial:
            if trial.cause == CRASH:
                self._require_to_wait(codingame.FIRST_TURN_SECONDS + perf_counter() - began)

    def start_game(self, board: Board, side: Player, seed: int) -> None:
        self.close()
        self._program = Program(self.entrant.command)
        self._random = Random(seed)
        self._has_moved = False
        replay = Board(rules=board.rules)
        for move in board.history:
            if replay.turn is side and (answer := self._turn(replay, [move])) != move:
                raise PlayerError(ILLEGAL, f"it played {answer} when only {move} was on offer")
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
        except PlayerError as error:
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
        line = self._program.receive("move", perf_counter(), seconds) or ""
        answer = _CODINGAME_ANSWER.fullmatch(line)
        if answer is None:
            raise PlayerError(ILLEGAL, f"{quote(line)} is not a row and a column")
        return Move.at(int(answer[1]), int(answer[2]))
