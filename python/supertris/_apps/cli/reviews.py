"""Reviews as `analyse` prints them: in a record, or as JSON."""

import re
from collections.abc import Iterable

from supertris import Line, MoveReview
from supertris._jobs.review import MARK_NAMES
from supertris.records import Record

_SCORE = r"(?:[+-]0\.\d\d|win|loss)"
_OWN_COMMENT = re.compile(rf"score {_SCORE}(?:; (\w+), better is [1-9-]+ with {_SCORE})?")


def annotated(record: Record, reviews: Iterable[MoveReview]) -> Record:
    """A copy with the reviews added. They replace an earlier review's, but nobody else's."""
    copy = Record(record.board, record.tags, comments=record.comments, marks=record.marks)
    for reviewed in reviews:
        ply, kept = reviewed.ply, []
        for comment in copy.comments.get(ply, ()):
            earlier = _OWN_COMMENT.fullmatch(comment)
            if earlier is None:
                kept.append(comment)
            elif earlier[1] and earlier[1] == MARK_NAMES.get(copy.marks.get(ply, "")):
                del copy.marks[ply]
        copy.comments[ply] = [*kept, reviewed.comment]
        if reviewed.mark is not None:
            copy.marks.setdefault(ply, reviewed.mark)
    return copy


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
    return {"move": str(line.move), "score": line.score, "pv": [str(move) for move in line.pv]}
