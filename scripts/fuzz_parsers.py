"""Usage: fuzz_parsers.py positions|records FOLDER [LIBFUZZER OPTION...]. See scripts/fuzz.

A parser must refuse its input with `NotationError`, or give what survives a round trip.
"""

import pickle
import sys
import warnings
from pathlib import Path
from random import Random
from unittest.mock import patch

import atheris

with atheris.instrument_imports(include=["supertris"]):
    from supertris import Board, NotationError, formats, records
    from supertris._backend import pure
    from supertris._board import _plain_position
    from supertris.records import _clean as clean
    from supertris.records._contents import read_contents
    from supertris.records._draft import Defaults
    from supertris.records._notations import NOTATIONS

RULES = (
    "classic",
    "majority",
    "ultra",
    "fractal",
    "fractal=1+sudoku=5",
    "playable+freedom",
    "playable+wild+fractal=1",
)
TYPED_GAMES = (
    "Final, won 3-1\n[x \u201cZoë\u201d]\n[RULES ultra]\n1.5\u20133!?, 3-5 {a\n\\u007d} ½-½ ; b\n"
    '\n[FEN "startpos"]\n1... f6 $2 (3-1 {c}) 2. h8\n\nGame 3\n1) 5-5\n5-1 0-1 on time\n'
)
OTHER_TEXTS = (
    "1. 5-5+! $14 {a} (1. 5-3 ; b)\n3-5 +- (1... 3-1 (so) 1-0)) {c} 5-1#; 2. 1-9 *\n{d}\n\n55 51",
    '[White "a"]\n[Elo 1]\n\nC/C c/nw 2. c7\n1/2-1/2\n\n1. (4,4) 3 3 ((3,4))\n\n40 36\n\nee ea',
    "'9/9/9/9/4x4/9/9/9/9 O 0 e5'\nposition startpos moves e5\na.b/#v=1&ply=1&moves=55.1_1\n"
    'uttt.org/analysis?moves=5-5+5-1\n{"position": "startpos"}\n' + Board().to_json(),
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
    core = backend()
    core._start(Board(rules=rules).rules, 0)
    try:
        core._read(_plain_position(text))
    except NotationError as error:
        return str(error)
    return str(core.position())


def check_records(data: bytes) -> None:
    """The first byte chooses the notation, which is most often none."""
    notation = dict(enumerate(NOTATIONS)).get(sum(data[:1]))
    data = data[1:]
    games, errors = read_all(data, notation)
    with (
        patch.object(clean, "read_game", lambda *_: None),
        patch.object(clean, "play_run", lambda _board, _text, start: (0, start)),
    ):
        assert read_all(data, notation) == (games, errors), "the quick ways differ from the tokens"
    written = records.dumps(games)
    again = list(records.loads(written.encode()))
    assert records.dumps(again) == written
    assert pickle.loads(pickle.dumps(games)) == games
    for game in games + again:
        game.tags["Position"] = ""  # Writing may add this tag, or fill an empty one.
    assert again == games
    # Any other kind of text gives games and errors too, and raises nothing.
    blocks = iter([data.decode(errors="replace")])
    list(read_contents(blocks, Defaults.of("classic", notation)).games)


def read_all(data: bytes, notation: str | None) -> tuple[list[records.Record], list[str]]:
    games: list[records.Record] = []
    errors: list[records.RecordError] = []
    try:
        games.extend(records.loads(data, on_error=errors.append, notation=notation))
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
            dialects = () if board.rules.fractal or board.rules.playable else formats.DIALECTS
            texts = [board.position(), *(formats.write_position(board, name) for name in dialects)]
            seeds += [bytes([number]) + text.encode() for text in texts]
    return seeds


def record_seeds() -> list[bytes]:
    written = [records.dumps([random_board(rules, n) for n in (3, 90, 2)]) for rules in RULES]
    board = random_board("classic", 4)
    annotated = records.Record(board, comments={0: "a", 2: ["b", "c"]}, marks={1: "!?"})
    written.append(records.dumps([annotated] * 3))
    typed = [TYPED_GAMES.encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252")]
    others = [text.encode() for text in OTHER_TEXTS]
    unaided = [b"-" + data for data in typed + others + [text.encode() for text in written]]
    return unaided + [bytes([number]) + others[1] for number in range(len(NOTATIONS))]


def main() -> None:
    program, parser, folder, *options = sys.argv
    check, seeds = {
        "positions": (check_position, position_seeds),
        "records": (check_records, record_seeds),
    }[parser]
    warnings.simplefilter("ignore", UnicodeWarning)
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
