"""A board as a self-contained SVG picture, on its own card so that it suits any page."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from supertris._render import painter
from supertris._render.painter import COLOURS, INK, MUTED, PAPER, RULE, WHITE
from supertris._render.scene import Scene, View, heading, numbers, short_path
from supertris._render.shapes import Box, Point, element, label, strokes, symbol, tile
from supertris._values.player import PLAYERS, Player

_MARGIN = 22
_PANEL = 360
_PANEL_GAP = 52
_HEADING = 26
_COUNT = 24
_PARENT = 66
_PARENT_STEP = 104
_CAPTION_CHARACTER = 7  # Text cannot be measured here; this is generous for common fonts.


def draw(scene: Scene, *, counts: bool, size: int | None) -> str:
    """`size` is the width in pixels. With `None`, a unit of the drawing is a pixel."""
    is_nested = len(scene.panels) > 1
    extent = _PANEL + (2 * _COUNT + 8 if counts else 0)
    top = _MARGIN + (_HEADING if is_nested else 0)
    marks_matter = counts or bool(scene.rules.sudoku)
    parts: list[str] = []
    for number, game in enumerate(scene.panels):
        box = Box(_MARGIN + number * (extent + _PANEL_GAP), top, _PANEL)
        if is_nested:
            parts.append(_caption(heading(game).capitalize(), box.x, _MARGIN, 13, MUTED))
        if game.path:
            parts.append(_chevron((box.x - _PANEL_GAP / 2 - 5, box.centre[1])))
        parts += painter.panel(game, box, marks_matter=marks_matter, highlights=scene.highlights)
        parts += _sudoku(scene, game, box, counts)
    width = 2 * _MARGIN + len(scene.panels) * (extent + _PANEL_GAP) - _PANEL_GAP

    y = top + extent + _MARGIN + (4 if is_nested else 0)
    if scene.parents:
        parts += _parents(scene, width / 2, y)
        y += _PARENT + 38
    parts.append(_caption(scene.status(), _MARGIN, y, 15, INK, font_weight="bold"))
    details = scene.details()
    one_line = "; ".join(details)
    for line in [one_line] if len(one_line) * _CAPTION_CHARACTER < width else details:
        y += 19
        parts.append(_caption(line.capitalize(), _MARGIN, y, 12, MUTED))
    return _document(scene, parts, width, y + _MARGIN, size or width)


def _document(scene: Scene, parts: list[str], width: int, height: int, size: int) -> str:
    card = element(
        "rect", x=0.5, y=0.5, width=width - 1, height=height - 1, rx=14, fill=PAPER, stroke=RULE
    )
    title = element("title", escape(f"Super Tic-Tac-Toe. {scene.status()}."))
    description = element("desc", escape(" ".join(_description(scene))))
    return element(
        "svg",
        "\n".join(["", title, description, card, *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=size,
        height=round(height * size / width),
        role="img",
        fill="none",
        stroke_linecap="round",
        font_family="system-ui, Helvetica, Arial, sans-serif",
        text_anchor="middle",
    )


def _description(scene: Scene) -> Iterator[str]:
    """The picture in words, for screen readers."""
    yield "; ".join(scene.details()).capitalize() + "."
    if scene.highlights:
        yield f"Highlighted: {', '.join(map(short_path, scene.highlights))}."
    for game in scene.panels:
        yield heading(game).capitalize() + "."
        for number, square in enumerate(game.squares(), 1):
            facts = ["nested game" if square.grid.is_game else "board", square.state()]
            if square.grid.is_open and not square.grid.is_game:
                for player in PLAYERS:
                    cells = [cell for cell, mark in enumerate(square.marks()) if mark is player]
                    facts += [f"{player.name} in {numbers(cells)}"] if cells else []
            yield f"Square {number}: {'; '.join(facts)}."


def _caption(text: str, x: float, y: float, size: int, colour: str, **style: str) -> str:
    return label(text, (x, y), size, colour, text_anchor="start", **style)


def _chevron(centre: Point) -> str:
    x, y = centre
    return strokes([((x - 4, y + rise), (x + 4, y)) for rise in (-8, 8)], MUTED, 2.5)


def _parents(scene: Scene, centre: float, y: float) -> Iterator[str]:
    """The games between the two panels, outermost first."""
    slots = len(scene.parents) + bool(scene.hidden_parents)
    x = centre - (slots - 1) * _PARENT_STEP / 2
    middle = y + _PARENT / 2
    if scene.hidden_parents:
        yield label(scene.hidden_levels(), (x - 8, middle - 8), 12, MUTED)
        yield label("not shown", (x - 8, middle + 8), 12, MUTED)
        x += _PARENT_STEP
    for game in scene.parents:
        if len(game.path) > 1:
            yield _chevron((x - _PARENT_STEP / 2, middle))
        yield from painter.summary(game, Box(x - _PARENT / 2, y, _PARENT))
        yield label(f"level {len(game.path)}", (x, y + _PARENT + 11), 12, MUTED)
        x += _PARENT_STEP


def _sudoku(scene: Scene, game: View, box: Box, counts: bool) -> Iterator[str]:
    """Outlines each row or column that is over the limit and, with `counts`, numbers them all."""
    diagonal = [cell for square in painter.square_boxes(box)[::4] for cell in square.ninths()[::4]]
    for side, player in enumerate(PLAYERS):
        distance = box.size + 12 + (side + 0.5) * _COUNT
        right, bottom = box.x + distance, box.y + distance
        if counts:
            # Where a player's column of counts meets their row, their symbol heads both.
            yield symbol(player, Box(right - 6, bottom - 6, 12), COLOURS[player], 2.4)
        rows, columns = game.grid._line_counts(player)
        for cell, in_row, in_column in zip(diagonal, rows, columns, strict=True):
            if scene.excess_of(in_row) > 0:
                yield _outline(box.x - 3, cell.y, box.size + 6, cell.size)
            if scene.excess_of(in_column) > 0:
                yield _outline(cell.x, box.y - 3, cell.size, box.size + 6)
            if counts:
                yield from _count(scene, player, in_row, (right, cell.centre[1]))
                yield from _count(scene, player, in_column, (cell.centre[0], bottom))


def _outline(x: float, y: float, width: float, height: float) -> str:
    dashes = {"stroke": INK, "stroke_width": "2.5", "stroke_dasharray": "7 6"}
    return element("rect", x=x, y=y, width=width, height=height, rx=9, **dashes)


def _count(scene: Scene, player: Player, count: int, centre: Point) -> Iterator[str]:
    """A count at the limit is framed, and one over it is filled in."""
    excess = scene.excess_of(count)
    colour = COLOURS[player]
    if excess < 0:
        yield label(str(count), centre, 13, colour)
        return
    frame = Box(centre[0] - 10, centre[1] - 10, 20)
    yield tile(frame, 5, fill=colour if excess else WHITE, stroke=colour, stroke_width=1.5)
    yield label(str(count), centre, 13, WHITE if excess else colour, font_weight="bold")
