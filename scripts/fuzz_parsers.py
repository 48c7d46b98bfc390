"""Usage: fuzz_parsers.py positions|records FOLDER [LIBFUZZER OPTION...]. See scripts/fuzz.

A parser must refuse its input with `NotationError`, or give what survives a round trip.
"""

import sys
from pathlib import Path
from random import Random
from unittest.mock import patch

import atheris

with atheris.instrument_imports(include=["supertris"]):
    from supertris import Board, NotationError, formats, records
    from supertris._backend import pure
    from supertris._board import _plain_position
    from supertris.records import _clean as clean

RULES = ("classic", "majority", "ultra", "fractal", "fractal=1+sudoku=5")
TYPED_GAMES = (
    "Final, won 3-1\n[x \u201cZoë\u201d]\n[RULES ultra]\n1.5\u20133!?, 3-5 {a\n\\u007d} ½-½ ; b\n"
    '\n[FEN "startpos"]\n1... f6 $2 (3-1 {c}) 2. h8\n\nGame 3\n1) 5-5\n5-1 0-1 on time\n'
)


def check_position(data: bytes) -> None:
    """The first byte chooses the rules."""
    rules, text = RULES[sum(data[:1]) % len(RULES)], data[1:].decode(errors="replace")
    assert position_by(Board, text, rules) == position_by(pure.Core, text, rules)
    try:
        board = formats.read_position(text, rules=rules)
    except NotationError:
        return
    for dialect in formats.DIALECTS:
        try:
            written = formats.write_position(board, dialect)
        except NotationError:
            continue
        assert formats.read_position(written, rules=rules) == board


def position_by(backend: type, text: str, rules: str) -> str:
    """What a backend reads, or its complaint. Only the pure one shows atheris its branches."""
    core, options = backend(), Board(rules=rules).rules
    core._start(options.majority, options.freedom, options.sudoku or 0, options.fractal or 0, 0)
    try:
        core._read(_plain_position(text))
    except NotationError as error:
        return str(error)
    return core.position()


def check_records(data: bytes) -> None:
    games, errors = read_all(data)
    with (
        patch.object(clean, "read_game", lambda *_: None),
        patch.object(clean, "move_run", lambda *_: ""),
    ):
        assert read_all(data) == (games, errors), "the quick ways differ from the tokens"
    for game, again in zip(games, records.loads(records.dumps(games).encode()), strict=True):
        assert (again.board, again.board.history) == (game.board, game.board.history)
        assert (again.comments, again.marks) == (game.comments, game.marks)
        # Writing may add a Position tag, or fill an empty one.
        assert {**again.tags, "Position": ""} == {**game.tags, "Position": ""}


def read_all(data: bytes) -> tuple[list[records.Record], list[str]]:
    games: list[records.Record] = []
    errors: list[records.RecordError] = []
    try:
        games.extend(records.loads(data, on_error=errors.append))
    except records.RecordError as error:
        errors.append(error)
    return games, list(map(str, errors))


def random_board(rules: str, plies: int) -> Board:
    board, random = Board(rules=rules), Random(plies)
    while len(board.history) < plies and not board.is_over():
        board.push(random.choice(board.legal_moves()))
    return board


def position_seeds() -> list[bytes]:
    seeds = []
    for number, rules in enumerate(RULES):
        for plies in (1, 40, 70, 120):
            board = random_board(rules, plies)
            dialects = () if board.rules.fractal else formats.DIALECTS
            texts = [board.position(), *(formats.write_position(board, name) for name in dialects)]
            seeds += [bytes([number]) + text.encode() for text in texts]
    return seeds


def record_seeds() -> list[bytes]:
    written = [records.dumps([random_board(rules, n) for n in (3, 90, 2)]) for rules in RULES]
    board = random_board("classic", 4)
    annotated = records.Record(board, comments={0: "a", 2: ["b", "c"]}, marks={1: "!?"})
    written.append(records.dumps([annotated] * 3))
    typed = [TYPED_GAMES.encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252")]
    return typed + [text.encode() for text in written]


def main() -> None:
    program, parser, folder, *options = sys.argv
    check, seeds = {
        "positions": (check_position, position_seeds),
        "records": (check_records, record_seeds),
    }[parser]
    corpus = Path(folder, parser)
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(
        [program, str(corpus), f"-artifact_prefix={corpus}-", "-timeout=5", *options], check
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
