"""Games to and from requests, and the texts that people paste and save."""

import io

from supertris import Board, Rules, formats, records
from supertris._apps.web import limits, schema
from supertris.records._contents import read_contents
from supertris.records._draft import Defaults
from supertris.records._sources import stream_blocks


def board_of(game: schema.Game) -> Board:
    if game.position is None:
        board = Board(rules=game.rules, first=game.first)
    elif game.first is None:
        board = formats.read_position(game.position, rules=game.rules)
    else:
        raise ValueError("give a position or first, not both: a position says who is to move")
    for number, move in enumerate(game.moves, 1):
        try:
            board.push(move)
        except ValueError as error:
            if len(game.moves) == 1:
                raise
            raise ValueError(f"move {number}: {error}") from None
    return board


def write(request: schema.WriteRequest) -> str:
    board = board_of(request)
    match request.format:
        case "record":
            record = records.Record(
                board, request.tags, comments=request.comments, marks=request.marks
            )
            return records.dumps(record)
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


def read(data: bytes, rules: str) -> schema.Read:
    """Records, a board's JSON, a link, or positions in any dialect."""
    # A record with tags but no Rules tag is classic. Bare moves say nothing either way.
    defaults = Defaults.of(rules)._replace(tagged_rules=Rules())
    blocks = stream_blocks(io.BytesIO(data), None, lambda _: None, limits.BODY_BYTES)
    games, errors = [], []
    for game in read_contents(blocks, defaults).games:
        if isinstance(game, records.Record):
            games.append(_noted(game))
        else:
            errors.append(str(game))
        _check_number(max(len(games), len(errors)))
    if not games:
        raise ValueError(errors[0] if errors else "there is no position or game in it")
    return schema.Read(games=games, errors=errors)


def _check_number(games: int) -> None:
    if games > limits.GAMES_IN_A_FILE:
        raise ValueError(f"a file may have at most {limits.GAMES_IN_A_FILE:,} games here")


def _noted(record: records.Record) -> schema.NotedGame:
    board = record.board
    moves = [str(move) for move in board.history]
    if len(moves) > limits.MOVES:
        raise ValueError(f"a game may have at most {limits.MOVES:,} moves here")
    for _ in moves:
        board.pop()
    return schema.NotedGame(
        rules=str(board.rules),
        position=None if board == Board(rules=board.rules) else board.position(),
        first=None,
        moves=moves,
        tags=dict(record.tags),
        comments=record.comments,
        marks=record.marks,
    )
