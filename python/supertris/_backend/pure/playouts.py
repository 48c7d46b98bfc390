"""Random games one by one, from the random numbers that `playout/streams.hpp` defines."""

from __future__ import annotations

from itertools import count

from supertris._backend.pure.core import Core
from supertris._backend.pure.game import MEMBERS
from supertris._backend.pure.key import MASK_64, mix
from supertris._backend.pure.tree import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from supertris._base.stopping import Poll

BLOCK_BITS = 20
GAME_BITS = 32
BLOCK_GAMES = 64


def playouts(
    board: Core, first: int, games: int, seed: int, threads: int, poll: Poll, /
) -> tuple[int, int, int, int]:
    start = board._tree.copy(history=False)
    wins = [0, 0, 0]
    plies = 0
    if (result := start.games[0].result) is not None:
        wins[result[0]] = games
    else:
        # These are `kFlatOptions` in C++.
        is_flat = start.rules._is_within("majority", "freedom", "sudoku", "playable", "wild")
        streams = (_block_streams if is_flat else _game_streams)(mix(seed), first)
        for _ in range(games):
            if poll:
                poll()
            tree = start.copy(history=False)
            wins[_play_out(tree, next(streams))] += 1
            plies += len(tree.played)
    return wins[0], wins[1], wins[2], plies


def play_randomly(board: Core, seed: int, /) -> None:
    _play_out(board._tree, next(_game_streams(mix(seed), 0)))


def _play_out(tree: Tree, fractions: Iterator[int]) -> int:
    """Plays to the end, and returns the winner."""
    root = tree.games[0]
    while root.result is None:
        boards = tree.allowed_boards()
        rank = next(fractions) * sum([cells.bit_count() for _, _, cells in boards]) >> GAME_BITS
        for row, board, cells in boards:
            if rank < cells.bit_count():
                tree.play(row, board, MEMBERS[cells][rank])
                break
            rank -= cells.bit_count()
    return root.result[0]


def _split_mix(key: int, index: int) -> int:
    return mix(key + (index + 1) * 0x9E3779B97F4A7C15 & MASK_64)


def _game_streams(key: int, first: int) -> Iterator[Iterator[int]]:
    """Each game's fractions, of `GAME_BITS` bits, from game number `first` on."""
    for game in count(first):
        yield _game_fractions(_split_mix(key, game))


def _game_fractions(key: int) -> Iterator[int]:
    return (_split_mix(key, ply) >> 64 - GAME_BITS for ply in count())


def _block_streams(key: int, first: int) -> Iterator[Iterator[int]]:
    """The same for flat games, scaled up to `GAME_BITS`. They last for the longest such game."""
    for block in count(first // BLOCK_GAMES):
        words = _sfc64(*(_split_mix(key, 3 * block + word) for word in range(3)))
        # As one text of bits, last word first, a game's bits are every 64th character.
        text = "".join(reversed([f"{next(words):064b}" for _ in range(81 * BLOCK_BITS)]))
        for game in range(BLOCK_GAMES):
            yield _in_pieces(int(text[BLOCK_GAMES - 1 - game :: BLOCK_GAMES], 2))


def _in_pieces(bits: int) -> Iterator[int]:
    for shift in count(0, BLOCK_BITS):
        yield (bits >> shift & (1 << BLOCK_BITS) - 1) << GAME_BITS - BLOCK_BITS


def _sfc64(a: int, b: int, c: int) -> Iterator[int]:
    for counter in count(1):
        output = a + b + counter & MASK_64
        a, b, c = b ^ b >> 11, 9 * c & MASK_64, (c << 24 | c >> 40) + output & MASK_64
        yield output
