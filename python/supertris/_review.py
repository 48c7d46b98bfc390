"""Reviewing a game: what each move was worth, and where there was a better one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from supertris._board import Board
from supertris._engine import Line, SearchResult
from supertris._move import Move
from supertris._player import Player
from supertris._records.record import Record

# The least score that a move must give away to get a mark, worst first.
_LEAST_LOSSES = {"??": 0.6, "?": 0.3, "?!": 0.15}
MARK_NAMES = {"??": "blunder", "?": "mistake", "?!": "inaccuracy"}

_SCORE = r"(?:[+-]0\.\d\d|win|loss)"
_OWN_COMMENT = re.compile(rf"score {_SCORE}(?:; (\w+), better is [1-9-]+ with {_SCORE})?")


@dataclass(frozen=True)
class MoveReview:
    """`ply` counts from 1. Both scores are for the `player` who moved."""

    ply: int
    player: Player
    move: Move
    score: float
    best: Line

    @property
    def mark(self) -> str | None:
        loss = self.best.score - self.score
        return next((mark for mark, least in _LEAST_LOSSES.items() if loss >= least), None)

    @property
    def comment(self) -> str:
        text = f"score {score_text(self.score)}"
        if self.mark is None:
            return text
        better = f"{self.best.move} with {score_text(self.best.score)}"
        return f"{text}; {MARK_NAMES[self.mark]}, better is {better}"

    def as_json(self) -> dict[str, object]:
        return {
            "ply": self.ply,
            "player": str(self.player),
            "move": str(self.move),
            "score": self.score,
            "mark": self.mark,
            "best": line_as_json(self.best),
        }


def review(board: Board, search: Callable[[Board], SearchResult]) -> Iterator[MoveReview]:
    """Yields the last move first: an engine's table then carries what follows to what led to it.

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
        elif before.score == -1:  # Every move loses.
            played = best = Line(-1.0, played.pv)
        elif best.score <= played.score:
            best = played
        yield MoveReview(ply, board.turn, move, played.score, best)
        after = before


def _line_through(move: Move, reply: SearchResult) -> Line:
    return Line(0.0 - reply.score, (move, *reply.pv))


def annotated(record: Record, reviews: Iterable[MoveReview]) -> Record:
    """A copy with the reviews added. They replace an earlier review's, but nobody else's."""
    copy = Record(record.board, record.tags, comments=record.comments, marks=record.marks)
    for reviewed in reviews:
        ply, kept = reviewed.ply, []
        for comment in copy.comments.get(ply, ()):
            earlier = _OWN_COMMENT.fullmatch(comment)
            if earlier is None:
                kept.append(comment)
            elif earlier[1] and earlier[1] == MARK_NAMES.get(copy.marks.get(ply, "")):
                del copy.marks[ply]
        copy.comments[ply] = [*kept, reviewed.comment]
        if reviewed.mark is not None:
            copy.marks.setdefault(ply, reviewed.mark)
    return copy


def score_text(score: float) -> str:
    """Rounding never makes an estimate look like a proof."""
    if abs(score) == 1:
        return "win" if score > 0 else "loss"
    return f"{max(-0.99, min(round(score, 2), 0.99)) + 0.0:+.2f}"


def line_as_json(line: Line) -> dict[str, object]:
    return {"move": str(line.move), "score": line.score, "pv": [str(move) for move in line.pv]}
