"""The dialogue: drawing, asking, and the engine's replies."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from supertris import Board, Engine, Move, Player, search
from supertris._apps.terminal.game import Game
from supertris._apps.terminal.players import describe
from supertris._apps.terminal.screen import Screen
from supertris._apps.terminal.typed_moves import is_move, read_move

if TYPE_CHECKING:
    from supertris import Strategy

_HINT_SECONDS = 0.5
# The pure-Python backend would take minutes over the work of the highest levels.
_LONGEST_REPLY_SECONDS = 10
_LONGEST_ECHO = 80
_HELP = """\
5-3 or 53    play cell 3 of board 5, in the game that is in play
3            play cell 3, when the board is forced
undo         take back your last move
hint         ask the engine for a move
counts       show or hide each player's marks per row and column
save [FILE]  save the game as a record
help         show this
quit         leave, and show how to resume
Boards and cells are numbered in reading order: 1 2 3, 4 5 6, 7 8 9.
The cell that you mark names the board that your opponent must play in."""


class Session:
    def __init__(
        self, game: Game, strategy: Strategy | None, *, seed: int | None, shows_counts: bool
    ) -> None:
        self._game = game
        self._board = game.board
        self._screen = Screen()
        self._shows_counts = shows_counts
        self._is_drawn = False
        self._engines: dict[Player, Callable[[Board], Move]] = {}
        for player, level in game.levels.items():
            if isinstance(level, int):
                self._engines[player] = partial(_best_move, Engine(level=level, seed=seed))
            elif level and strategy:
                self._engines[player] = strategy.move
        self._commands: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "hint": self._hint,
            "counts": self._switch_counts,
            "help": lambda: self._screen.say(_HELP),
        }

    def run(self) -> None:
        _prepare_input()
        try:
            self._greet()
            while self._take_turn():
                pass
        except EOFError:
            self._screen.say()
        except KeyboardInterrupt:
            self._screen.say()
            self._leave()
            raise
        self._leave()

    def _greet(self) -> None:
        sides = [
            f"{player.name} is {describe(level)}" for player, level in self._game.levels.items()
        ]
        self._screen.say(f"Rules: {self._board.rules}. {', and '.join(sides)}.")
        self._screen.say("Type a move, such as 5-3 for cell 3 of board 5, or help.")

    def _take_turn(self) -> bool:
        """Returns whether to go on."""
        board, is_watched = self._board, len(self._engines) == 2
        engine = None if board.is_over() else self._engines.get(board.turn)
        if not self._is_drawn and (engine is None or is_watched):
            self._screen.draw(board, counts=self._shows_counts)
            self._is_drawn = True
        if engine is not None:
            self._reply(engine)
            return True
        if is_watched:
            return False
        line = self._ask("undo, save or quit> " if board.is_over() else f"{board.turn.name}> ")
        if line.lower() in ("quit", "exit", "q"):
            return False
        try:
            self._run_line(line)
        except OSError as error:
            self._screen.say(f"Not saved: {error.strerror or error}.", "problem")
        except (ValueError, RuntimeError) as error:  # `~nobody` raises RuntimeError.
            self._screen.say(f"{str(error).rstrip('.')}.", "problem")
        return True

    def _ask(self, prompt: str) -> str:
        line = input(prompt).strip().lstrip("\ufeff")
        if not sys.stdin.isatty():  # A terminal would have echoed it.
            self._screen.say(line[:_LONGEST_ECHO])
        return line

    def _run_line(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if is_move(line):
            self._refuse_if_over()
            self._game.push(read_move(self._board, line))
            self._is_drawn = False
        elif word.lower() == "save":
            name = self._game.save(rest.strip().strip("\"'"))
            self._screen.say(f"Saved in {name}")
        elif line.lower() in self._commands:
            self._commands[line.lower()]()
        elif line:
            raise ValueError(f"{line[:_LONGEST_ECHO]!r} is no move or command; help lists them")

    def _reply(self, engine: Callable[[Board], Move]) -> None:
        player = self._board.turn
        move = engine(self._board)
        self._game.push(move)
        self._is_drawn = False
        self._screen.say(f"{player.name} plays {move}", str(player))

    def _undo(self) -> None:
        self._screen.say(f"Took back {' '.join(map(str, self._game.undo()))}")
        self._is_drawn = False

    def _hint(self) -> None:
        self._refuse_if_over()
        self._screen.say(f"Hint: {search(self._board, time=_HINT_SECONDS).move}")

    def _switch_counts(self) -> None:
        self._shows_counts = not self._shows_counts
        self._is_drawn = False

    def _refuse_if_over(self) -> None:
        if self._board.is_over():
            raise ValueError("the game is over")

    def _leave(self) -> None:
        if not self._board.is_over():
            self._screen.say(f"To resume: {self._game.resuming_command()}")


def _best_move(engine: Engine, board: Board) -> Move:
    return engine.search(board, time=_LONGEST_REPLY_SECONDS).pv[0]


def _prepare_input() -> None:
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  Gives `input` its arrow keys.
