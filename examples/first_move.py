"""Which first move is best, if both sides then play at random?"""

import argparse
from math import sqrt

import supertris as st


def score(rules: st.Rules, move: st.Move, games: int) -> tuple[float, float]:
    """X's mean score (1 for a win, ½ for a draw) and the half-width of its 95% interval."""
    board = st.Board(rules=rules)
    board.push(move)
    result = st.playouts(board, games, seed=move.index)
    mean = (result.x_wins + result.draws / 2) / games
    variance = (result.x_wins + result.draws / 4) / games - mean**2
    return mean, 1.96 * sqrt(variance / games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help="such as ultra or fractal+freedom")
    parser.add_argument("--games", type=int, default=200_000, help="for each first move")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        rules = st.Rules.parse(options.rules)
    except ValueError as error:
        parser.error(str(error))

    # The other 66 of the 81 first moves are these 15, turned or mirrored.
    moves = {min(move.transformed(k) for k in range(8)) for move in st.Board().legal_moves()}
    scores = {move: score(rules, move, options.games) for move in sorted(moves)}
    print(f"X's score in {options.games:,} random games after each first move, under {rules}:")
    for move in sorted(scores, key=scores.__getitem__, reverse=True):
        mean, margin = scores[move]
        print(f"{move}  {mean:.1%} +/- {margin:.1%}")


if __name__ == "__main__":
    main()
