"""Refereeing one game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from time import perf_counter

from supertris._base.errors import IllegalMoveError
from supertris._board import Board
from supertris._match.entrant import Entrant
from supertris._match.errors import ILLEGAL, LATE, PlayerError
from supertris._match.seat import Seat
from supertris._values.player import Player
from supertris.records import Record

_CHESS_NAMES = {Player.X: "White", Player.O: "Black"}


@dataclass
class Game:
    """Games 1 and 2 share an opening, as do 3 and 4. The first entrant is X in the odd ones."""

    number: int
    board: Board
    seeds: tuple[int, int]
    opening_key: int = field(init=False)
    winner: Player | None = None
    forfeit: PlayerError | None = None
    # How long each entrant took over each of its moves.
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    def __post_init__(self) -> None:
        self.opening_key = self.board.key

    def entrant_of(self, side: Player) -> int:
        return int((side is Player.X) == (self.number % 2 == 0))

    def fingerprint(self) -> int:
        """Equal for games with the same opening and colours that end alike, or in mirror images."""
        return hash((self.opening_key, self.number % 2, self.board.canonical_key))

    def record(self, entrants: tuple[Entrant, Entrant], seed: int, chess_tags: bool) -> Record:
        tags = {"Event": "supertris match", "Date": f"{date.today():%Y.%m.%d}"}
        tags |= {"Round": str(self.number), "Seed": str(seed)}
        for side in (Player.X, Player.O):
            entrant = entrants[self.entrant_of(side)]
            tags[_CHESS_NAMES[side] if chess_tags else side.name] = entrant.name
            if entrant.limit:
                tags[f"{side.name}Limit"] = str(entrant.limit)
        opening = self.board.ply - sum(map(len, self.seconds))
        record = Record(self.board, tags, comments={opening: "end of opening"} if opening else None)
        if self.winner is not None and self.forfeit is not None:
            record.tags["Termination"] = f"{self.winner.opponent.name} forfeits, {self.forfeit}"
            record.result = "1-0" if self.winner is Player.X else "0-1"
        if chess_tags and self.winner is None:
            record.result = "1/2-1/2"  # Rating tools refuse the usual ½-½.
        return record


def play(game: Game, seats: tuple[Seat, Seat], is_cancelled: Callable[[], bool]) -> None:
    """Plays the game out, and stores its winner, any forfeit and the times in `game`."""
    board, side = game.board, Player.X
    clocks: dict[Player, float] = {}
    try:
        for side in (Player.X, Player.O):
            index = game.entrant_of(side)
            seats[index].start_game(board, side, game.seeds[index])
            if clock := seats[index].entrant.limit.clock:
                clocks[side] = clock.seconds
        while not board.is_over() and not is_cancelled():
            side = board.turn
            index = game.entrant_of(side)
            game.seconds[index].append(_play_move(board, seats[index], clocks))
    except PlayerError as forfeit:
        game.winner, game.forfeit = side.opponent, forfeit
        seats[game.entrant_of(side)].close()  # It may still be thinking about this game.
    if outcome := board.outcome():
        game.winner = outcome.winner


def _play_move(board: Board, seat: Seat, clocks: dict[Player, float]) -> float:
    side, allowed = board.turn, seat.seconds_allowed(board, clocks)
    began = perf_counter()
    move = seat.choose(board, clocks)
    seconds = perf_counter() - began
    if allowed is not None and seconds > allowed + seat.timeouts.margin:
        raise PlayerError(LATE, f"it took {seconds:.3g} s, and had {allowed:.3g} s")
    try:
        board.push(move)
    except IllegalMoveError as error:
        raise PlayerError(ILLEGAL, str(error)) from None
    if clock := seat.entrant.limit.clock:
        # The clock may go negative, so the margin is granted once a game, not once a move.
        clocks[side] += clock.increment - seconds
    return seconds
