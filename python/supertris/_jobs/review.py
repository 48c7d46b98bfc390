"""Reviewing a game: what each move was worth, and where there was a better one."""

from __future__ import annotations

from supertris._base.checks import require_function, wrong_type
from supertris._base.frozen import Frozen
from supertris._base.stopping import cancelling
from supertris._board import Board, as_board
from supertris._jobs.engine import Engine, Line, SearchResult
from supertris._values.player import Player

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from supertris._base.stopping import Event
    from supertris._values.move import Move

SECONDS_A_POSITION = 0.2
# The least score that a move must give away to get a mark, worst first.
_LEAST_LOSSES = {"??": 0.6, "?": 0.3, "?!": 0.15}
MARK_NAMES = {"??": "blunder", "?": "mistake", "?!": "inaccuracy"}


class MoveReview(Frozen):
    """The `move` that `player` made at `ply`, which counts from 1, beside the `best` line there.

    Both scores are for that player.
    """

    __slots__ = _fields = ("ply", "player", "move", "score", "best")
    ply: int
    player: Player
    move: Move
    score: float
    best: Line

    def __init__(
        self, ply: int, player: Player | str, move: Move, score: float, best: Line
    ) -> None:
        self._freeze(ply, Player(player), move, score, best)

    @property
    def mark(self) -> str | None:
        """`?!`, `?` or `??` if the move gave away too much."""
        loss = self.best.score - self.score
        return next((mark for mark, least in _LEAST_LOSSES.items() if loss >= least), None)

    @property
    def comment(self) -> str:
        """The score in words and, after a mistake, the better move."""
        text = f"score {score_text(self.score)}"
        if self.mark is None:
            return text
        better = f"{self.best.move} with {score_text(self.best.score, self.best.ends_in)}"
        return f"{text}; {MARK_NAMES[self.mark]}, better is {better}"


def review(
    board: Board,
    *,
    time: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    engine: Engine | None = None,
    on_progress: Callable[[MoveReview], object] | None = None,
    stop: Event | None = None,
) -> list[MoveReview]:
    """Judges each move of the board's history. The limits are for each position.

    With no limit, a position gets 0.2 seconds. `engine` is the `Engine` to search with.
    `on_progress` gets each review as it is made, from the last move back. An exception that it
    raises ends the review. Setting `stop` does too, with `concurrent.futures.CancelledError`.
    """
    if engine is not None and not isinstance(engine, Engine):
        raise wrong_type("engine", "an Engine", engine)
    require_function("on_progress", on_progress)
    if depth is None and nodes is None:
        if time == float("inf"):
            raise ValueError("a review with no limit on time would never end")
        time = SECONDS_A_POSITION if time is None else time
    judge = engine or Engine(seed=0)
    poll = cancelling(stop)

    def search(position: Board) -> SearchResult:
        # A subclass of `Engine` that overrides `search` may know no `stop`.
        stopping: dict[str, Any] = {} if stop is None else {"stop": stop}
        found = judge.search(position, time=time, depth=depth, nodes=nodes, **stopping)
        if poll:
            poll()
        return found

    reviews = []
    for reviewed in last_move_first(as_board(board), search):
        reviews.append(reviewed)
        if on_progress is not None:
            on_progress(reviewed)
    return reviews[::-1]


def last_move_first(board: Board, search: Callable[[Board], SearchResult]) -> Iterator[MoveReview]:
    """Works backwards, so that what the engine learns about later positions helps earlier ones.

    `search` is an engine's, with its limits. It runs once a position, and again for a mistake.
    """
    board = board.copy()
    plies = len(board.history)
    if not plies:
        return
    after = search(board)
    for ply in range(plies, 0, -1):
        move = board.pop()
        before = search(board)
        played, best = _line_through(move, after), before.lines[0]
        is_suspect = best.score - played.score >= _LEAST_LOSSES["?!"]
        if is_suspect and best.move != move and best.score < 1:
            # Scores swing from one ply to the next, so judge both moves from the same distance.
            board.push(best.move)
            best = _line_through(best.move, search(board))
            board.pop()
        if best.move == move:
            played = best = best if abs(best.score) == 1 else played
        elif before.score == -1:  # Every move loses, so any proved line has this move's score.
            played = best = played if played.score == -1 else best
        elif best.score <= played.score:
            best = played
        yield MoveReview(ply, board.turn, move, played.score, best)
        after = before


def _line_through(move: Move, reply: SearchResult) -> Line:
    return Line(0.0 - reply.score, (move, *reply.pv))


def score_text(score: float, ends_in: int | None = None) -> str:
    """`win in 3` counts the winner's moves. Rounding never makes an estimate look like a proof."""
    if abs(score) < 1:
        return f"{max(-0.99, min(round(score, 2), 0.99)) + 0.0:+.2f}"
    word = "win" if score > 0 else "loss"
    return word if ends_in is None else f"{word} in {winners_moves(score, ends_in)}"


def winners_moves(score: float, ends_in: int) -> int:
    """How many of a proved line's moves are the winner's."""
    return (ends_in + (score > 0)) // 2
