"""Reading a written proof: `proof_file` decodes it, and `checker` checks it."""

from __future__ import annotations

from os import PathLike

from supertris._base.checks import as_file_name, wrong_type
from supertris._board import Board, as_board
from supertris._jobs.engine import Engine
from supertris._jobs.strategy import proof_file
from supertris._jobs.strategy.checker import DRAW, WIN, Checker
from supertris._values.move import Move
from supertris._values.player import PLAYERS, Player

_NODES_TO_FINISH = 1_000


class Strategy:
    """A proof that `solve` wrote: how to get the result against every reply.

    `load` makes one from a file, and the constructor from that file's bytes.
    """

    def __init__(self, data: bytes) -> None:
        if not isinstance(data, bytes):
            raise wrong_type("data", "a proof's bytes (Strategy.load takes a path)", data)
        self._data = data
        self._start, self._winner, self._packed = proof_file.decode(data)
        self._checkers: dict[Player, Checker] = {}

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Strategy:
        """Raises `ValueError` if the file is damaged. Only `verify` says whether it is true."""
        name = as_file_name("proof", path)
        try:
            return cls(proof_file.read(name))
        except ValueError as error:
            raise type(error)(f"{name}: {error}") from None

    @property
    def board(self) -> Board:
        """A new board at the position where the strategy starts."""
        return self._start.copy()

    @property
    def winner(self) -> Player | None:
        """Who wins with best play; `None` for a draw."""
        return self._winner

    def verify(self) -> None:
        """Plays the strategy against every reply, and raises `ValueError` if it has a hole."""
        if self._checkers:
            return
        players, goal = (PLAYERS, DRAW) if self._winner is None else ((self._winner,), WIN)
        checkers = {player: Checker(player, goal) for player in players}
        entries = proof_file.entries(self._packed)
        for checker in checkers.values():
            checker.check(self._start, entries)
        if next(entries, None) is not None:
            raise ValueError("the proof has moves left over after its end")
        self._checkers = checkers

    def move(self, board: Board) -> Move:
        """The winner's move, or in a draw either side's, wherever the strategy can lead.

        It raises `ValueError` if it has none. The first call takes as long as `verify`.
        """
        if as_board(board).rules != self._start.rules:
            raise ValueError(f"this strategy is for {self._start.rules} rules, not {board.rules}")
        if board.is_over():
            raise ValueError("the game is over")
        if self._winner is board.turn.opponent:
            raise ValueError(f"this strategy is for {self._winner.name}, who is not to move")
        self.verify()
        checker, board = self._checkers[board.turn], Board(board.position(), board.rules)
        if settling := checker.settling_moves(board):
            # Any of them keeps the result, but under `fractal` some never end the game. With one
            # seed for all levels, each nested game could repeat the last.
            engine = Engine(hash_mb=1, seed=len(board.active_game))
            return engine.search(board, nodes=_NODES_TO_FINISH, moves=settling).pv[0]
        move = checker.proved_move(board)
        if move is None:
            raise ValueError("play by this strategy does not reach this position")
        return move

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._data,)

    def __repr__(self) -> str:
        claim = "a draw" if self._winner is None else f"{self._winner.name} wins"
        return f"<Strategy: {claim} from {self._start!r}>"
