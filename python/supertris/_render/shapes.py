"""SVG elements and the geometry of 3x3 grids.

Styles are attributes and nothing has an id, so that many pictures can share a page.
"""

from __future__ import annotations

from html import escape
from typing import NamedTuple

from supertris._values.player import Player

Point = tuple[float, float]


class Box(NamedTuple):
    """A square area, by its upper left corner."""

    x: float
    y: float
    size: float

    @property
    def centre(self) -> Point:
        return self.x + self.size / 2, self.y + self.size / 2

    def inset(self, margin: float) -> Box:
        return Box(self.x + margin, self.y + margin, self.size - 2 * margin)

    def scaled(self, factor: float) -> Box:
        return self.inset(self.size * (1 - factor) / 2)

    def ninths(self, gap: float = 0) -> list[Box]:
        """Nine boxes in reading order."""
        size = (self.size - 2 * gap) / 3
        steps = (0, size + gap, 2 * (size + gap))
        return [Box(self.x + right, self.y + down, size) for down in steps for right in steps]


def element(tag: str, markup: str = "", /, **attributes: str | float) -> str:
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else _round(value)}"'
        for name, value in attributes.items()
    )
    return f"<{tag}{written}>{markup}</{tag}>" if markup else f"<{tag}{written}/>"


def _round(number: float) -> str:
    return f"{round(number, 2):g}"


def tile(box: Box, radius: float, **style: str | float) -> str:
    return element("rect", x=box.x, y=box.y, width=box.size, height=box.size, rx=radius, **style)


def strokes(segments: list[tuple[Point, Point]], colour: str, width: float) -> str:
    path = "".join(
        f"M{_round(x1)} {_round(y1)}L{_round(x2)} {_round(y2)}" for (x1, y1), (x2, y2) in segments
    )
    return element("path", d=path, stroke=colour, stroke_width=width)


def symbol(player: Player | None, box: Box, colour: str, width: float) -> str:
    """A cross, a ring or, for nobody, an equals sign. Drawn, so that it needs no font."""
    x, y = box.centre
    if player is Player.O:
        return element("circle", cx=x, cy=y, r=box.size / 2, stroke=colour, stroke_width=width)
    arm = box.size * 0.45
    if player is Player.X:
        segments = [((x - arm, y - rise), (x + arm, y + rise)) for rise in (arm, -arm)]
    else:
        segments = [((x - arm, y + rise), (x + arm, y + rise)) for rise in (arm / 2, -arm / 2)]
    return strokes(segments, colour, width)


def label(text: str, centre: Point, size: float, colour: str, **style: str | float) -> str:
    # Not every renderer knows `dominant-baseline`; digits are about 0.7 em high.
    x, y = centre
    return element(
        "text", escape(text), x=x, y=y + size * 0.35, font_size=size, fill=colour, **style
    )
