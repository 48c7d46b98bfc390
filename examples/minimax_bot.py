"""A minimax bot with its own evaluation, and its Elo against the engine's levels."""

import argparse
from functools import cache, partial
from math import inf

import supertris as st

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
X, O, DRAWN = 1, 2, 3  # noqa: E741 (as `cells` and `squares` write them)
WIN = 1_000_000


@cache
def lead_in(grid: bytes) -> int:
    """X's lead in nine cells or squares: a line counts for the only player with marks in it."""
    lead = 0
    for line in LINES:
        marks = [grid[index] for index in line]
        if DRAWN not in marks and not (X in marks and O in marks):
            lead += marks.count(X) ** 2 - marks.count(O) ** 2
    return lead


def evaluate(board: st.Board, game: tuple[int, ...]) -> int:
    """The lead of the side to move in one game: its lines of squares, then its open boards."""
    cells, squares = board.cells(game), board.squares(game)
    lead = 10 * lead_in(squares)
    for square, state in enumerate(squares):
        if state == 0:
            lead += lead_in(cells[9 * square : 9 * square + 9])
    return lead if board.turn is st.Player.X else -lead


def negamax(board: st.Board, game: tuple[int, ...], depth: int, alpha: float, beta: float) -> float:
    """Minimax with alpha-beta pruning. The score is for the side to move."""
    if (outcome := board.outcome()) is not None:
        win = WIN + depth  # More depth is left after a quicker win.
        return 0 if outcome.winner is None else win if outcome.winner is board.turn else -win
    if depth == 0:
        return evaluate(board, game)
    for move in board.legal_moves():
        board.push(move)
        alpha = max(alpha, -negamax(board, game, depth - 1, -beta, -alpha))
        board.pop()
        if alpha >= beta:
            break
    return alpha


def choose(board: st.Board, depth: int = 3) -> st.Move:
    """The player: a function from a board to a move."""
    game = board.active_game  # The root, unless `fractal` has nested a game in it.
    best_move, best_score = board.legal_moves()[0], -inf
    for move in board.legal_moves():
        board.push(move)
        score = -negamax(board, game, depth - 1, -inf, -best_score)
        board.pop()
        if score > best_score:
            best_move, best_score = move, score
    return best_move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help="such as ultra or fractal+freedom")
    parser.add_argument("--depth", type=int, default=3, help="the moves to look ahead")
    parser.add_argument("--games", type=int, default=100, help="against each opponent")
    options = parser.parse_args()
    if options.depth < 1 or options.games < 1:
        parser.error("--depth and --games must be at least 1")
    try:
        rules = st.Rules.parse(options.rules)
    except ValueError as error:
        parser.error(str(error))

    bot = partial(choose, depth=options.depth)
    for opponent in ["random", *(f"level={level}" for level in range(1, 11))]:
        result = st.match(bot, opponent, games=options.games, rules=rules, seed=1, progress=False)
        low, high = result.elo_interval
        print(
            f"{opponent:8} {result.score:6.1%}  Elo {result.elo:+.0f} ({low:+.0f} to {high:+.0f})"
        )
        if result.forfeits:
            raise SystemExit(result.forfeits[0].traceback)
        if high < 0:  # The bot is clearly weaker, and higher levels would say no more.
            break


if __name__ == "__main__":
    main()
