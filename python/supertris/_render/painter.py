"""Games and boards as SVG. Whatever a colour says, a shape says too."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from supertris._render.scene import Path, View
from supertris._render.shapes import Box, element, label, strokes, symbol, tile
from supertris._values.player import Player

PAPER = "#f1eee7"
WHITE = "#ffffff"
INK = "#23272f"
MUTED = "#5d6470"
RULE = "#d3cec2"
COLOURS = {Player.X: "#1b5fc1", Player.O: "#c8431b", None: MUTED}
_TINTS = {Player.X: "#dde9fb", Player.O: "#fce4d9", None: "#e1e0dd"}
ACTIVE = "#13795b"
_ACTIVE_TINT = "#e6f7ee"
_NESTED = "#d9d0ee"
_NESTED_EDGE = "#9d8bcb"
LAST_MOVE = "#ffe27a"


def square_boxes(game: Box) -> list[Box]:
    return game.ninths(gap=game.size / 36)


def _nested_boxes(game: Box) -> list[Box]:
    return game.inset(5).ninths(gap=3.5)


def _summary_boxes(game: Box) -> list[Box]:
    margin = game.size / 18
    return game.inset(margin).ninths(margin)


def panel(game: View, box: Box, *, marks_matter: bool, highlights: Iterable[Path]) -> Iterator[str]:
    """A game at full size. Its nested games are drawn whole, and theirs are summed up.

    A closed board's marks fade behind one large symbol. If they still matter, the symbol fades.
    """
    if game.path:
        yield tile(box.inset(-9), 14, fill=_NESTED)
    boxes = square_boxes(box)
    for square, square_box in zip(game.squares(), boxes, strict=True):
        if square.grid.is_game:
            yield from _nested_game(square, square_box)
            yield from _state(square, square_box, opacity=0.85)
        else:
            fade = square.is_spent and not marks_matter
            yield from _board(square, square_box, is_full_size=True, fade=fade)
            yield from _state(square, square_box, opacity=0.9 if fade else 0.2)
    yield from _winning_line(game, boxes, 9, has_halo=True)
    yield from _highlights(game, box, highlights)
    for square, square_box in zip(game.squares(), boxes, strict=True):
        yield from _number(square, square_box)


def summary(game: View, box: Box) -> Iterator[str]:
    """A game as no more than the state of its nine squares."""
    yield tile(box, box.size / 16, fill=_NESTED)
    for square, small in zip(game.squares(), _summary_boxes(box), strict=True):
        radius, width = small.size / 8, small.size / 9
        if square.target is not None:
            yield tile(small, radius, fill=_ACTIVE_TINT, stroke=ACTIVE, stroke_width=width)
            yield tile(small.scaled(0.35), radius, fill=ACTIVE)
        elif square.last_move:
            yield tile(small, radius, fill=LAST_MOVE, stroke=INK, stroke_width=width / 2)
        else:
            yield tile(small, radius, fill=_fill(square))
        if not square.grid.is_open:
            winner = square.grid.winner
            yield symbol(winner, small.scaled(0.6), COLOURS[winner], width)
        elif square.grid.is_game and square.target is None:
            yield _lattice(small, MUTED, width / 2)


def _highlights(game: View, box: Box, paths: Iterable[Path]) -> Iterator[str]:
    """Heavy corners around each of these places that lies in the game."""
    level = len(game.path)
    inside = [path[level:] for path in paths if len(path) > level and path[:level] == game.path]
    for x, y, size in sorted({_place(game, box, steps) for steps in inside}):
        arm, width = size * 0.3, min(max(size / 10, 2), 5)
        segments = []
        for corner_x, right in ((x, arm), (x + size, -arm)):
            for corner_y, down in ((y, arm), (y + size, -arm)):
                corner = corner_x, corner_y
                segments.append((corner, (corner_x + right, corner_y)))
                segments.append((corner, (corner_x, corner_y + down)))
        yield strokes(segments, WHITE, width * 1.6)
        yield strokes(segments, INK, width)


def _place(game: View, box: Box, steps: Path) -> Box:
    """Where a `panel` shows that place, or the smallest square that it shows around it."""
    view = game
    for step, boxes_of in zip(steps, (square_boxes, _nested_boxes, _summary_boxes), strict=False):
        if not view.grid.is_game:
            box = box.ninths()[step]
            break
        view, box = view.square(step), boxes_of(box)[step]
    return box.scaled(0.86 if box.size > 20 else 1.15)  # A small mark needs all of its cell.


def _nested_game(game: View, box: Box) -> Iterator[str]:
    boxes = _nested_boxes(box)
    inside: list[str] = []
    for square, small in zip(game.squares(), boxes, strict=True):
        inside += summary(square, small) if square.grid.is_game else _board(square, small)
        if not square.grid.is_open or square.target is not None:
            inside += _state(square, small, opacity=0.9 if square.is_spent else 0.3)
    inside += _winning_line(game, boxes, 2)
    # A board that the last move tied has lost its marks, so the whole new game is picked out.
    is_new = game.last_move is not None and len(game.last_move) == 1
    if is_new:
        yield tile(box, box.size / 16, fill=LAST_MOVE, stroke=INK, stroke_width=1.3)
    else:
        fill = _NESTED if game.grid.is_open else _fill(game)
        yield tile(box, box.size / 16, fill=fill, stroke=_NESTED_EDGE)
    yield element("g", "".join(inside), opacity=1 if game.grid.is_open else 0.6)


def _board(
    board: View, box: Box, *, is_full_size: bool = False, fade: bool = True
) -> Iterator[str]:
    yield tile(box, box.size / 16, fill=_fill(board), stroke=RULE, stroke_width=box.size / 120)
    yield _lattice(box, RULE if board.grid.is_open else WHITE, max(box.size / 100, 0.6))
    cells = box.ninths()
    marks = []
    for index, (mark, cell) in enumerate(zip(board.marks(), cells, strict=True)):
        if board.last_move == (index,):
            outline = max(cell.size / 28, 0.7)
            yield tile(
                cell.scaled(0.84), cell.size / 7, fill=LAST_MOVE, stroke=INK, stroke_width=outline
            )
        if mark is not None:
            width = max(cell.size / 11, 1.3)
            marks.append(symbol(mark, cell.scaled(0.5), COLOURS[mark], width))
        elif is_full_size and board.target == ():
            yield label(str(index + 1), cell.centre, 11, ACTIVE)
    if is_full_size:
        marks += _winning_line(board, cells, 1.5)
    if fade and board.is_spent:
        yield element("g", "".join(marks), opacity=0.3)
    else:
        yield from marks


def _fill(square: View) -> str:
    if not square.grid.is_open:
        return _TINTS[square.grid.winner]
    return _ACTIVE_TINT if square.is_allowed else WHITE


def _lattice(box: Box, colour: str, width: float) -> str:
    inner = box.scaled(0.9)
    segments = []
    for cell in box.ninths()[4::4]:
        segments.append(((cell.x, inner.y), (cell.x, inner.y + inner.size)))
        segments.append(((inner.x, cell.y), (inner.x + inner.size, cell.y)))
    return strokes(segments, colour, width)


def _state(square: View, box: Box, *, opacity: float) -> Iterator[str]:
    """A closed square bears one large symbol, and one that can be played in has a heavy frame."""
    if not square.grid.is_open:
        winner = square.grid.winner
        large = symbol(winner, box.scaled(0.72), COLOURS[winner], box.size / 13)
        yield element("g", large, opacity=opacity)
    if square.is_active:
        yield tile(box, box.size / 16, stroke=ACTIVE, stroke_width=max(box.size / 38, 1.8))


def _winning_line(
    view: View, boxes: list[Box], width: float, *, has_halo: bool = False
) -> Iterator[str]:
    line = view.grid.line
    if line is None:
        return
    (x1, y1), (x2, y2) = boxes[line[0]].centre, boxes[line[2]].centre
    right, down = (x2 - x1) / 6, (y2 - y1) / 6
    segment = [((x1 - right, y1 - down), (x2 + right, y2 + down))]
    if has_halo:
        yield strokes(segment, WHITE, width + 5)
    yield strokes(segment, INK if has_halo else COLOURS[view.grid.winner], width)


def _number(square: View, box: Box) -> Iterator[str]:
    badge = Box(box.x - 6, box.y - 6, 14)
    backdrop = _NESTED if len(square.path) > 1 else PAPER
    fill, colour = (ACTIVE, WHITE) if square.is_active else (backdrop, MUTED)
    yield tile(badge, 7, fill=fill)
    yield label(str(square.path[-1] + 1), badge.centre, 10, colour, font_weight="bold")
