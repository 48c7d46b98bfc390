"""What data/stored holds. Run it to write this version's missing files; it changes none.

Old files are compared with these values, so a sample may be added, but never changed.
"""

import pickle

import supertris as st
from support import DATA, TYING_ROUND, played, position

STORED = DATA / "stored"
CHECKPOINT_DEPTH = 4


def _from_a_position():
    start = played("1-5 5-5", start=st.Board(first="o").position()).position()
    return played("5-3 3-9", "freedom+majority+sudoku=5", start)


def _batch():
    """Its first game has ended and started again, and its second is under way."""
    batch = st.Batch.from_boards([played(moves, "sudoku=1") for moves in ("1-1 1-5 5-1", "5-3")])
    batch.step([st.Move.parse(move).index for move in ("1-4", "3-7")])
    return batch


def _search_result():
    best = st.Line(0.25, [st.Move((4, 2)), st.Move((2, 4))])
    return st.SearchResult(0.25, [best, st.Line(-1.0, [st.Move((4, 2, 6))])], 2, 801, 0.5)


def _match_result():
    forfeit = st.Forfeit(3, 1, "crash: ValueError", "Traceback (most recent call last): ...")
    return st.MatchResult(2, 1, 1, (0.25, 0.875), (0, 0, 1, 1, 0), 0, (forfeit,), 7, 0.5)


def _gymnasium_env():
    from supertris.envs import SuperTrisEnv

    env = SuperTrisEnv("majority", render_mode="ansi")
    env.reset(seed=1)
    env.step(40)
    return env


def _pettingzoo_env(is_wrapped=False):
    from supertris.envs import supertris_v0

    raw = supertris_v0.raw_env("freedom", illegal_reward=-1)
    env = supertris_v0.env("freedom") if is_wrapped else raw
    env.reset()
    env.step(40)
    env.step(36)
    return env


BOARDS = {
    "board-empty": st.Board,
    "board-finished": lambda: played("1-1 1-5 5-1 1-4", "sudoku=1"),
    "board-from-position": _from_a_position,
    "board-nested": lambda: played([*TYING_ROUND, "5-1-9"], "fractal"),
}


def _records():
    tags = {"X": 'Zoë "Z" C:\\', "O": "two\nlines", "Rules": "fractal", "Result": "½-½"}
    annotated = st.records.Record(
        BOARDS["board-nested"](),
        tags,
        comments={0: "A title", 3: [" a } brace", "two\nlines"]},
        marks={2: "??"},
    )
    return [annotated, *(st.records.Record(make()) for make in BOARDS.values())]


def _variations():
    record = st.records.Record(
        played("5-5 5-1 1-9"), {"White": "Ada"}, comments={1: "[%clk 0:03:00]"}, result="*"
    )
    record.annotations[1] = ["$14", "+-"]
    side_line = record.add_variation(0, "5-3 3-5")
    side_line.comments[1], side_line.marks[2] = ["good"], "?!"
    side_line.add_variation(1, "3-1")
    return [record]


RECORDED = {"games": _records, "variations": _variations}

PICKLED = BOARDS | {
    "batch": _batch,
    "house-rules": lambda: [
        st.Rules(sudoku=6, wild=True),
        (board := st.Board(position({1: "o:xxxooo..."}, target="1"), "playable")).root,
        st.Batch.from_boards([board]),
        board,
    ],
    "engines": lambda: [
        st.Engine(level=3, seed=7),
        st.Engine(hash_mb=2, threads=3, seed=2**64 - 1),
    ],
    "errors": lambda: [st.IllegalMoveError("taken"), st.NotationError("no move")],
    "grid": lambda: BOARDS["board-nested"]().root,
    "match-result": _match_result,
    "move-review": lambda: st.MoveReview(3, "x", st.Move((4, 0)), -0.5, _search_result().lines[0]),
    "moves": lambda: [st.Move((4, 2)), st.Move((4, 2, 6))],
    "outcomes": lambda: [st.Outcome("o", "majority"), st.Outcome(None, "draw")],
    "perft-progress": lambda: st.PerftProgress(720, 0.25),
    "players": lambda: [st.Player.X, st.Player.O],
    "playout-result": lambda: st.PlayoutResult(38, 40, 22, 5916, 2**64 - 1),
    "reasons": lambda: [st.Reason(word) for word in ("line", "majority", "sudoku", "draw")],
    "records": _records,
    "rules": lambda: [st.Rules(), st.Rules(True, True, 5, 255)],
    "search-result": _search_result,
    "solutions": lambda: [st.Solution("o", st.Move((4, 2)), 924), st.Solution(None, None, 0)],
    "solve-progress": lambda: st.SolveProgress(924, 0.25),
    "variations": _variations,
}

# They need the extra `rl`.
ENVIRONMENTS = {
    "env-gymnasium": _gymnasium_env,
    "env-pettingzoo": _pettingzoo_env,
    "env-pettingzoo-wrapped": lambda: _pettingzoo_env(is_wrapped=True),
}

CHECKPOINTED = {"perft-classic": st.Board, "perft-nested": BOARDS["board-nested"]}


_DRAWN = (
    "...o.xxox/.ox..xxo./.o.xo...o/xoxx..x../.x.oxx..o/..o.oxooo/o..o.o.xo/ox.o.x.xo/x...x..xx o 7"
)
_NESTED = (
    "xxx....../ooo....../ooo....../xxx....../(xo.o.ox.o/xoxooox.x/oox.x..xx/xx.....x./..ooxo.oo/"
    ".x..xx.oo/.oo.x.xo./xxo.x.oox/oxoo.xoxx)/ooo....../ooo....../xxx....../xxx...... x 5-4"
)
# Each with its winner.
PROVED = {
    "proof-sudoku": (lambda: st.Board(rules="sudoku=1"), "o"),
    "proof-draw": (lambda: st.Board(_DRAWN), None),
    "proof-nested": (lambda: st.Board(_NESTED, "fractal=1"), "o"),
}


def _write_unfinished_checkpoint(path, board):
    st.perft(board, CHECKPOINT_DEPTH, checkpoint=path)
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[: len(lines) // 2]))


def main():
    folder = STORED / st.__version__
    folder.mkdir(parents=True, exist_ok=True)

    def missing(samples, suffix):
        paths = {folder / f"{name}{suffix}": make for name, make in samples.items()}
        return [(path, make()) for path, make in paths.items() if not path.exists()]

    for path, value in missing(PICKLED | ENVIRONMENTS, ".pickle"):
        path.write_bytes(pickle.dumps(value, protocol=4))
    for path, board in missing(BOARDS, ".json"):
        path.write_text(board.to_json(), "utf-8")
    for path, games in missing(RECORDED, ".pgn"):
        st.records.write(path, games)
    for path, board in missing(CHECKPOINTED, ".checkpoint"):
        _write_unfinished_checkpoint(path, board)
    for path, board in missing({name: make for name, (make, _) in PROVED.items()}, ".proof"):
        st.solve(board, proof=path)
    for path, board in missing({"proof-sudoku": PROVED["proof-sudoku"][0]}, ".parts"):
        st.solve(board, nodes=20, checkpoint=path)


if __name__ == "__main__":
    main()
