"""A game's moves, kept so that its variations can share them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from supertris._board import Board
from supertris._values.move import Move
from supertris._values.outcome import Outcome
from supertris._values.rules import Rules


class Line:
    """The first `branch` moves of `parent`, and then `moves`. Once whole, it never changes.

    A board for each variation would take memory in proportion to their number times the game's
    length. A line takes only what its own moves do.
    """

    def __init__(
        self, rules: Rules, start: str, moves: Sequence[Move] = (), ending: Outcome | None = None
    ) -> None:
        self.rules, self.start, self.moves, self.ending = rules, start, moves, ending
        self.parent: Line | None = None
        self.branch = 0

    def outcome(self) -> Outcome | None:
        return self.ending

    def history(self) -> tuple[Move, ...]:
        parts, line = [self.moves], self
        end = line.branch
        while line.parent is not None:
            line = line.parent
            parts.append(line.moves[: max(0, end - line.branch)])
            end = min(end, line.branch)
        return tuple(chain.from_iterable(reversed(parts)))

    def board(self, plies: int | None = None) -> Board:
        board = Board(self.start, self.rules)
        for move in self.history()[:plies]:
            board.push(move)
        return board

    def branched(self, ply: int, moves: Sequence[Move] = (), ending: Outcome | None = None) -> Line:
        line = Line(self.rules, self.start, moves, ending)
        line.parent, line.branch = self, ply
        return line

    def shared_plies(self, other: Line) -> int:
        """How many first moves the two have in common; -1 if they start differently."""
        if other is self:
            return self.branch + len(self.moves)
        if (other.rules, other.start) != (self.rules, self.start):
            return -1
        ours, theirs = self.history(), other.history()
        differences = (ply for ply, move in enumerate(ours[: len(theirs)]) if move != theirs[ply])
        return next(differences, min(len(ours), len(theirs)))
