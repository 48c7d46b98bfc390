"""From a request to its board, its record and their texts."""

from collections.abc import Iterable
from concurrent.futures import CancelledError
from threading import Event

from supertris import Board, formats, records
from supertris._apps.web import bodies, schema
from supertris._base.checks import integer_between


def board_of(game: schema.Game, stop: Event | None = None) -> Board:
    """Setting `stop` cancels it."""
    if game.position is None:
        board = Board(rules=game.rules, first=game.first)
    elif game.first is None:
        board = formats.read_position(game.position, rules=game.rules)
    else:
        raise ValueError("give a position or first, not both: a position says who is to move")
    _play(board, game.moves, "" if len(game.moves) == 1 else "move {}: ", stop)
    return board


def write(body: bytes) -> bytes:
    """The answer of `/api/write`."""
    text = _text_of(bodies.parse(body, schema.WriteRequest))
    return schema.Written(text=text).model_dump_json().encode()


def _text_of(request: schema.WriteRequest) -> str:
    board = board_of(request)
    match request.format:
        case "record":
            return records.dumps(_record_of(request, board))
        case "svg":
            return board.svg(counts=request.counts)
        case "json":
            return board.to_json()
        case "position":
            return board.position()
        case dialect if dialect in formats.DIALECTS:
            return formats.write_position(board, dialect)
    known = ", ".join(["record", "svg", "json", "position", *formats.DIALECTS])
    raise ValueError(f"format: must be one of {known}")


def _play(board: Board, moves: Iterable[str], place: str, stop: Event | None = None) -> None:
    """An error starts with `place`, which is given the move's number."""
    for number, move in enumerate(moves, 1):
        if stop and stop.is_set():
            raise CancelledError
        try:
            board.push(move)
        except ValueError as error:
            raise ValueError(f"{place.format(number)}{error}") from None


def _record_of(game: schema.NotedGame, board: Board) -> records.Record:
    record = records.Record(
        board, game.tags, comments=game.comments, marks=game.marks, annotations=game.annotations
    )
    if game.variations:
        _add_variations(record, game.variations, board.copy())
    return record


def _add_variations(
    record: records.Record, variations: list[schema.Variation], board: Board
) -> None:
    """Takes the board from the end of the record's line back to its start, checking each branch.

    `Record.add_variation` replays the game each time, which would take quadratic time here.
    """
    line = record._current_line()
    plies = end = line.branch + len(line.moves)
    for variation in sorted(variations, key=lambda each: each["ply"], reverse=True):
        ply, moves = variation["ply"], variation["moves"]
        if not end:
            raise ValueError("a variation replaces a move, and this game has none")
        integer_between("a variation's ply", ply, line.branch, end - 1)
        _take_back(board, plies - ply)
        plies = ply
        _play(board, moves, f"move {{}} of a variation at ply {ply}: ")
        outcome = board.outcome()
        own = tuple(reversed([board.pop() for _ in moves]))
        added = record._add_line(line.branched(ply, own, outcome))
        added.comments = variation.get("comments", added.comments)
        added.marks = variation.get("marks", added.marks)
        added.annotations = variation.get("annotations", added.annotations)
        added._comments_above = variation.get("comments_above")
        if "result" in variation:
            added.result = variation["result"]
        if nested := variation.get("variations"):
            for move in own:
                board.push(move)
            _add_variations(added, nested, board)
    _take_back(board, plies - line.branch)


def _take_back(board: Board, moves: int) -> None:
    for _ in range(moves):
        board.pop()
