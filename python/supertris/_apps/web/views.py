"""A board as the page draws it. The page holds no rules, so all is worked out here."""

from typing import cast

from supertris import Board, Grid, Line, Move, MoveReview, Outcome, Player, Reason
from supertris._apps.web import schema
from supertris._jobs.review import score_text
from supertris._values.rules import OPTIONS

_Path = tuple[int, ...]
# The game in view, its squares, and the squares of those that are games.
_LEVELS_DESCRIBED = 2
# By the values of `Board.squares`.
_BOARD_OUTCOMES = {
    1: Outcome(Player.X, Reason.LINE),
    2: Outcome(Player.O, Reason.LINE),
    3: Outcome(None, Reason.DRAW),
}
_NESTED_GAME = 4


def state_of(board: Board, view: str | None) -> schema.State:
    rules, root = board.rules, board.root
    in_play = board.target[: len(_games_along(root, board.target)) - 1]
    return schema.State(
        rules=schema.Rules(
            text=str(rules), **{row.word: getattr(rules, row.word) for row in OPTIONS}
        ),
        position=board.position(),
        turn=side_of(board.turn),
        target=_text(board.target),
        in_play=_text(in_play),
        outcome=_outcome(board.outcome()),
        legal_moves=[_legal_move(board, move) for move in board.legal_moves()],
        last_move=_last_move(board),
        view=_view(board, root, in_play if view is None else _path(view)),
    )


def options() -> list[schema.Option]:
    return [
        schema.Option(
            word=row.word, summary=row.summary, usual=row.usual or None, highest=row.highest or None
        )
        for row in OPTIONS
    ]


def line_of(line: Line) -> schema.Line:
    return schema.Line(
        move=str(line.move),
        score=line.score,
        ends_in=line.ends_in,
        text=score_text(line.score, line.ends_in),
        pv=[str(move) for move in line.pv],
    )


def review_of(reviewed: MoveReview) -> schema.MoveReview:
    return schema.MoveReview(
        ply=reviewed.ply,
        player=side_of(reviewed.player),
        move=str(reviewed.move),
        score=reviewed.score,
        mark=reviewed.mark,
        comment=reviewed.comment,
        best=line_of(reviewed.best),
    )


def side_of(player: Player) -> schema.Side:
    return "x" if player is Player.X else "o"


def _text(path: _Path) -> str:
    return "-".join([str(step + 1) for step in path])


def _path(text: str) -> _Path:
    steps = text.split("-") if text else []
    if not set(steps) <= set("123456789"):
        raise ValueError("view: a path is digits from 1 to 9 joined by dashes, or empty")
    return tuple(int(step) - 1 for step in steps)


def _games_along(root: Grid, path: _Path) -> list[Grid]:
    """From the root, for as long as the path leads through games."""
    games = [root]
    for step in path:
        square = cast("Grid", games[-1][step])
        if not square.is_game:
            break
        games.append(square)
    return games


def _view(board: Board, root: Grid, path: _Path) -> schema.View:
    *parents, game = _games_along(root, path)
    if len(parents) != len(path):
        raise ValueError("view: there is no game at that path")
    counts = {side_of(player): board.line_counts(player, path) for player in Player}
    return schema.View(
        path=_text(path),
        game=_grid(game, _LEVELS_DESCRIBED),
        counts={
            side: schema.Counts(rows=list(rows), columns=list(columns))
            for side, (rows, columns) in counts.items()
        },
        parents=["".join(_owner(cast("Grid", square)) for square in each) for each in parents],
    )


def _owner(square: Grid) -> str:
    outcome = square.outcome
    return "." if outcome is None else str(outcome.winner or "=")


def _grid(grid: Grid, levels: int) -> schema.Grid:
    line = grid.line
    described = schema.Grid(
        is_game=grid.is_game,
        takes_marks=grid.takes_marks,
        outcome=_outcome(grid.outcome),
        line=list(line) if line else None,
    )
    if not grid.is_game:
        described.cells = [side_of(mark) if isinstance(mark, Player) else None for mark in grid]
    elif levels:
        described.squares = [_grid(cast("Grid", square), levels - 1) for square in grid]
    return described


def _outcome(outcome: Outcome | None) -> schema.Outcome | None:
    if outcome is None:
        return None
    winner = outcome.winner and side_of(outcome.winner)
    return schema.Outcome.model_validate({"winner": winner, "reason": str(outcome.reason)})


def _last_move(board: Board) -> schema.LegalMove | None:
    if not board.ply:
        return None
    move = board.pop()
    described = _legal_move(board, move)
    board.push(move)
    return described


def _legal_move(board: Board, move: Move) -> schema.LegalMove:
    """Found by playing it. `Board.root` is slow in a deep game, so few moves may read it."""
    game, square = move.path[:-2], move.path[-2]
    before = board.squares(game)[square]
    board.push(move)
    after = board.squares(game)[square]
    target = None if board.is_over() else board.target
    has_closed_game = target is None or target[: len(game)] != game
    outcomes = [each.outcome for each in _games_along(board.root, game)] if has_closed_game else []
    board.pop()
    loses = any(each and each.reason is Reason.SUDOKU for each in outcomes[-1:])
    closed = [(game[:level], each) for level, each in enumerate(outcomes) if each]
    if after != before and after in _BOARD_OUTCOMES:
        closed.append((move.path[:-1], _BOARD_OUTCOMES[after]))
    return schema.LegalMove(
        move=str(move),
        target=None if target is None else _text(target),
        loses=loses,
        closes=_text(closed[0][0]) if closed else None,
        outcome=_outcome(closed[0][1]) if closed else None,
        starts_game=after == _NESTED_GAME,
    )
