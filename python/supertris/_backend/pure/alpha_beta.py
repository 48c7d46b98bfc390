"""Negamax with alpha-beta pruning, for both `Searcher` and `forced_wins`.

It knows the rules only through `Tree`, so it plays and proves correctly under any of them.
"""

from __future__ import annotations

from math import inf
from time import perf_counter

from supertris._backend.pure.evaluation import evaluate
from supertris._backend.pure.finishing import plies_left, settled_result
from supertris._backend.pure.game import MEMBERS, NOBODY
from supertris._backend.pure.tree import FREE, Tree
from supertris._values.move import Move, trusted_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from supertris._base.stopping import Poll

# A move as `Tree.play` takes it: the game's row, the board and the cell.
Step = tuple[int, int, int]
# A score for the side to move, and the principal variation.
Line = tuple[float, list[Step]]

# The longest line, well within Python's recursion limit.
MAX_PLY = 120
# A win at ply p scores `WIN - p`. Estimates lie strictly between -1 and 1.
WIN = 1000.0
MAX_ESTIMATE = 0.999
_FREE_MOVE_BONUS = 0.15
_COST_OF_A_PLY = 1e-6  # To the player who hurries to a settled result.
_DEPTH_WORTH_A_PRESEARCH = 8
_BYTES_PER_ENTRY = 300  # A dictionary's slot with room to grow, the key, and the two bounds.


class LimitReachedError(Exception):
    """Unwinds a search that is out of time or nodes, or was stopped. It cannot be resumed."""


class AlphaBeta:
    def __init__(
        self, start: Tree, hash_mb: int, seconds: float | None, nodes: int | None, poll: Poll
    ) -> None:
        self._poll = poll
        self._deadline = inf if seconds is None else perf_counter() + seconds
        self._max_nodes = inf if nodes is None else nodes
        self._start = start.copy(history=False)
        self._tree = start.copy(history=False)
        self._history: dict[Step, int] = {}  # The history heuristic: credit for beta cutoffs.
        # The transposition table. It holds only proved bounds, which are true at any depth.
        self._table: dict[int, tuple[float, float]] = {}
        self._capacity = (hash_mb << 20) // _BYTES_PER_ENTRY
        # Only the game that is in play at the start is evaluated. The deeper it is nested, the
        # less it says about the root.
        self._game = self._tree.games[start.active]
        self.scale = MAX_ESTIMATE / (1 + len(self._game.path))
        self.settled = settled_result(start)
        self.nodes = 0
        self.estimates = 0  # A search that adds none has an exact score, even for a draw.

    def stop(self) -> None:
        self._deadline = -inf

    def check_limits(self) -> None:
        if self._poll:
            self._poll()
        if self.nodes >= self._max_nodes or perf_counter() >= self._deadline:
            raise LimitReachedError

    def steps(self) -> list[Step]:
        boards = self._tree.allowed_boards()
        return [(row, board, cell) for row, board, cells in boards for cell in MEMBERS[cells]]

    def negamax(self, depth: int, alpha: float, beta: float) -> Line:
        """The best line. A score outside the window is only a bound (fail-soft), with no line."""
        tree = self._tree
        if (result := tree.games[0].result) is not None:
            win = WIN - len(tree.played)
            return 0.0 if result[0] == NOBODY else win if result[0] == tree.side else -win, []
        if depth == 0:
            self.estimates += 1
            return self._estimate(), []

        key = self._key()
        lower, upper = self._table.get(key, (-inf, inf))
        if lower >= beta or upper <= alpha:
            return lower if lower >= beta else upper, []

        steps = self._ordered_steps(depth)
        estimates = self.estimates
        best: Line = -inf, []
        for step in steps:
            self.check_limits()
            line = self.search_move(step, depth, max(alpha, best[0]), beta)
            if line[0] > best[0]:
                best = line
            if best[0] >= beta:
                self._history[step] = self._history.get(step, 0) + depth * depth
                break

        if key and self.estimates == estimates:
            if len(self._table) >= self._capacity:
                self._table.clear()
            score = best[0]
            self._table[key] = score if score > alpha else lower, score if score < beta else upper
        return best

    def search_move(self, step: Step, depth: int, alpha: float, beta: float) -> Line:
        """The best line that starts with this move."""
        self.nodes += 1
        self._tree.play(*step)
        score, replies = self.negamax(depth - 1, -beta, -alpha)
        self._tree.undo()
        return 0.0 - score, [step, *replies]  # Plain negation would give a draw -0.0.

    def moves_of(self, steps: list[Step]) -> list[Move]:
        """Replays a line from the start, since a row may name a game that the line creates."""
        moves = []
        for row, board, cell in steps:
            moves.append(trusted_move((*self._start.games[row].path, board, cell)))
            self._start.play(row, board, cell)
        for _ in steps:
            self._start.undo()
        return moves

    def _ordered_steps(self, depth: int) -> list[Step]:
        """Near the leaves by the history heuristic, and elsewhere by a search of one ply."""
        if depth < _DEPTH_WORTH_A_PRESEARCH:
            return sorted(self.steps(), key=lambda step: -self._history.get(step, 0))
        estimates = self.estimates
        steps = sorted(self.steps(), key=lambda step: -self.search_move(step, 1, -inf, inf)[0])
        self.estimates = estimates  # No score rests on these.
        return steps

    def _key(self) -> int:
        """The whole position while play stays in its first game, and 0 (no key) outside it."""
        tree, game = self._tree, self._game
        if tree.games[tree.active] is not game:
            return 0
        key = (tree.forced + 2) << 1 | tree.side
        for mask in (game.open, game.nested, *game.won, *game.marks[0], *game.marks[1]):
            key = key << 9 | mask
        return key

    def _haste(self, result: int) -> float:
        """The winner wants the end soon, as does the side to move at the start of a dead draw."""
        side = self._start.side ^ (result < 0)
        plies = plies_left(self._tree, side, outermost=len(self._game.path) - 1)
        score = MAX_ESTIMATE * abs(result) - _COST_OF_A_PLY * plies
        return score if self._tree.side == side else -score

    def _estimate(self) -> float:
        if self.settled is not None:
            return self._haste(self.settled)
        lead = evaluate(self._game) * (-1 if self._tree.side else 1)
        if self._tree.forced == FREE:
            lead += _FREE_MOVE_BONUS * (1 - lead * lead)
        return self.scale * lead
