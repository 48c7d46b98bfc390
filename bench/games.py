"""Seeded random games for rows to measure on."""

from random import Random

from supertris import Board


def random_game(random: Random, rules: str = "classic", most_moves: int | None = None) -> Board:
    board = Board(rules=rules)
    played = 0
    while not board.is_over() and played != most_moves:
        board.push(random.choice(board.legal_moves()))
        played += 1
    return board


def move_texts(board: Board) -> list[str]:
    return [str(move) for move in board.history]


def board_after(moves: list[str], rules: str = "classic") -> Board:
    board = Board(rules=rules)
    for move in moves:
        board.push(move)
    return board
