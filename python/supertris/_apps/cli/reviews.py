"""Reviews as `analyse` prints them: in a record, or as JSON."""

import re
from collections.abc import Iterable, Sequence

from supertris import Line, Move, MoveReview
from supertris._jobs.review import MARK_NAMES, score_text
from supertris.records import Record

_SCORE = r"(?:[+-]0\.\d\d|(?:win|loss)(?: in \d+)?)"
_OWN_COMMENT = re.compile(rf"score {_SCORE}(?:; (\w+), better is ([1-9-]+) with ({_SCORE}))?")


def annotate(record: Record, reviews: Iterable[MoveReview]) -> None:
    """Adds the reviews. They replace an earlier review's notes and lines, but nobody else's."""
    lines: dict[int, list[tuple[Record, Sequence[Move]]]] = {}
    for ply, variation, moves in record._branches():
        lines.setdefault(ply + 1, []).append((variation, moves))
    for reviewed in reviews:
        ply, best = reviewed.ply, reviewed.best
        others = _without_earlier_review(record, ply, lines.get(ply, []))
        record.comments[ply].append(reviewed.comment)
        if reviewed.mark is not None:
            record.marks.setdefault(ply, reviewed.mark)
            if best.pv not in others:
                better = record.add_variation(ply - 1, best.pv)
                better.comments[ply] = [f"score {score_text(best.score, best.ends_in)}"]


def _without_earlier_review(
    record: Record, ply: int, lines: list[tuple[Record, Sequence[Move]]]
) -> list[Sequence[Move]]:
    """Takes it from one move, and gives the moves of the variations that remain."""
    kept = []
    for comment in record.comments.get(ply, ()):
        if (earlier := _OWN_COMMENT.fullmatch(comment)) is None:
            kept.append(comment)
        elif earlier[1]:
            if earlier[1] == MARK_NAMES.get(record.marks.get(ply, "")):
                del record.marks[ply]
            lines = [line for line in lines if not _is_own_line(*line, ply, earlier)]
            record.variations[ply - 1] = [variation for variation, _ in lines]
    record.comments[ply] = kept
    return [moves for _, moves in lines]


def _is_own_line(line: Record, moves: Sequence[Move], ply: int, review: re.Match[str]) -> bool:
    """A line that someone has added notes to is theirs."""
    is_untouched = not (line.marks or line.annotations or line.variations or line.tags)
    has_own_comment = line.comments == {ply: [f"score {review[3]}"]}
    return is_untouched and has_own_comment and str(moves[0]) == review[2]


def review_as_json(reviewed: MoveReview) -> dict[str, object]:
    return {
        "ply": reviewed.ply,
        "player": str(reviewed.player),
        "move": str(reviewed.move),
        "score": reviewed.score,
        "mark": reviewed.mark,
        "best": line_as_json(reviewed.best),
    }


def line_as_json(line: Line) -> dict[str, object]:
    pv = [str(move) for move in line.pv]
    return {"move": pv[0], "score": line.score, "ends_in": line.ends_in, "pv": pv}
