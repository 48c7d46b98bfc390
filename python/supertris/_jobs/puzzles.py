"""Finding puzzles: positions with exactly one fastest winning move at each of the solver's turns.

A puzzle's length counts the solver's moves. Under `sudoku` the last move may be the loser's, so a
win in N takes 2N - 1 or 2N plies, and two moves are equally fast if they give the same N.

Nothing here asks the engine, so a seed gives the same puzzles on both backends.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from supertris._board import Board
from supertris._jobs.playouts import random_game
from supertris._jobs.solve import forced_wins
from supertris._values.move import Move
from supertris._values.rules import Rules

LONGEST = 5
# Some rules have no puzzles of some length. This many games in a row without one end the hunt.
_MOST_BARREN_GAMES = 5_000

_Item = TypeVar("_Item")


def length_of(puzzle: Board) -> int:
    return (puzzle.ply + 1) // 2


def puzzles_in(games: Sequence[Board], seed: int) -> Iterator[Board]:
    """Every puzzle in the games, one of each length in turn. Its history is its solution."""

    def positions(length: int, random: Random) -> Iterator[Board]:
        shuffled = random.sample(games, len(games))
        return _in_turn(_likeliest_first(game, length) for game in shuffled)

    return _puzzles_among(positions, seed, most_barren=None)


def new_puzzles(rules: Rules, seed: int) -> Iterator[Board]:
    """As `puzzles_in`, from random games. Each game gives one position, so no two overlap."""

    def positions(length: int, random: Random) -> Iterator[Board | None]:
        while True:
            back = random.randint(length, 2 * length + 4)
            yield _promising_position(_careful_game(rules, random), back, length)

    return _puzzles_among(positions, seed, _MOST_BARREN_GAMES)


def _puzzles_among(
    positions: Callable[[int, Random], Iterator[Board | None]], seed: int, most_barren: int | None
) -> Iterator[Board]:
    def of_length(length: int) -> Iterator[Board]:
        seen, barren = set(), 0
        for board in positions(length, Random(seed * LONGEST + length)):
            barren += 1
            if (
                board is not None
                and (key := (board.rules, board.canonical_key)) not in seen
                and _solve(board, length)
            ):
                seen.add(key)
                barren = 0
                yield board
            elif barren == most_barren:
                return

    return _in_turn(of_length(length) for length in range(1, LONGEST + 1))


def _solve(board: Board, length: int) -> bool:
    """Plays the solution, if the position is a puzzle of this length."""
    has_choice = len(board.legal_moves()) > 1
    if not has_choice or any(forced_wins(board, 2 * shorter) for shorter in range(1, length)):
        return False
    return _play_out(board, forced_wins(board, 2 * length))


def _play_out(board: Board, wins: dict[Move, int]) -> bool:
    """Plays the only one of `wins`, and on along a longest defence that always leaves only one.

    If there is no such line, it leaves the board as it was.
    """
    if len(wins) != 1:
        return False
    ((move, plies),) = wins.items()
    board.push(move)
    if plies == 1:
        return True
    for reply in board.legal_moves():
        board.push(reply)
        if plies == 2:  # Every reply loses at once.
            return True
        next_wins = forced_wins(board, 2 * ((plies - 1) // 2))
        if min(next_wins.values(), default=0) == plies - 2 and _play_out(board, next_wins):
            return True
        board.pop()
    board.pop()
    return False


def _careful_game(rules: Rules, random: Random) -> Board:
    """A random game in which nobody loses by a move of their own while they have another.

    Most random games of `sudoku` end by such a slip, long before either side could force a win.
    """
    board = Board(rules=rules)
    while not board.is_over():
        board = random_game(board, seed=random.getrandbits(64))
        others = []
        if _mover_lost(board):
            board.pop()
            others = board.legal_moves()
            random.shuffle(others)
            board.push(others.pop())
        while others and _mover_lost(board):
            board.pop()
            board.push(others.pop())
    return board


def _mover_lost(board: Board) -> bool:
    outcome = board.outcome()
    return outcome is not None and outcome.winner is board.turn


def _promising_position(game: Board, back: int, length: int) -> Board | None:
    """The position `back` plies before the end, if its mover has a shorter win a turn later.

    That is quick to find out, and makes a long win several times as likely.
    """
    positions = list(islice(_backwards(game), back + 1))
    if back < len(positions) and (length == 1 or forced_wins(positions[back - 2], 2 * length - 2)):
        return positions[back]
    return None


def _backwards(game: Board) -> Iterator[Board]:
    """The game's positions, from the last to the first."""
    board = game.copy()
    yield board.copy(history=False)
    while board.ply:
        board.pop()
        yield board.copy(history=False)


def _likeliest_first(game: Board, length: int) -> Iterator[Board]:
    """Starts where a win of this length would have begun, had the game ended with one."""
    yield from islice(_backwards(game), 2 * length - 1, None)
    yield from islice(_backwards(game), 2 * length - 1)


def _in_turn(sources: Iterable[Iterator[_Item]]) -> Iterator[_Item]:
    """An item from each source, round and round until all have run out."""
    waiting = deque(sources)
    while waiting:
        source = waiting.popleft()
        for item in islice(source, 1):
            yield item
            waiting.append(source)
