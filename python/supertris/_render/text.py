"""A board as plain ASCII, at most 79 columns wide."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from textwrap import wrap

from supertris._render.scene import Scene, View, heading, short_path
from supertris._values.move import path_text
from supertris._values.player import PLAYERS

_WIDTH = 79
_SQUARE_WIDTH = 9
_GAP = "   "
_THIRDS = (slice(0, 3), slice(3, 6), slice(6, 9))
_BOX_MEANINGS = {"*": "in play", "+": "nested game", "-": "tied"}


def draw(scene: Scene, *, counts: bool) -> str:
    lines = _side_by_side([_panel(scene, game, counts) for game in scene.panels])
    if scene.parents:
        lines += ["", *_parents(scene), ""]
    for sentence in _captions(scene, counts):
        lines += wrap(sentence, _WIDTH)
    return "\n".join(line.rstrip() for line in lines)


def _side_by_side(blocks: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, block)) for block in blocks]
    return [
        _GAP.join(map(str.ljust, pieces, widths)) for pieces in zip_longest(*blocks, fillvalue="")
    ]


def _panel(scene: Scene, game: View, counts: bool) -> list[str]:
    squares = game.squares()
    line = game.grid.line or ()
    lines = []
    for band in _THIRDS:
        lines.append(_join("+", [_label(view, view.path[-1] in line) for view in squares[band]]))
        lines += [_join("|", row) for row in zip(*map(_inside, squares[band]), strict=True)]
    lines.append(_join("+", ["-" * _SQUARE_WIDTH] * 3))
    if counts:
        _add_counts(lines, scene, game)
    return [heading(game), *lines] if len(scene.panels) > 1 else lines


def _join(edge: str, pieces: Sequence[str]) -> str:
    return edge + edge.join(pieces) + edge


def _rows(items: Sequence[str]) -> list[str]:
    return ["".join(items[third]) for third in _THIRDS]


def _label(square: View, is_in_winning_line: bool) -> str:
    """The square's upper border, which holds its number and its state."""
    number = square.path[-1] + 1
    label = f" {number} " if square.grid.is_open else f"{number} {square.state()}"
    if square.is_active:
        label = f">{label}<"
    return label.center(_SQUARE_WIDTH, "#" if is_in_winning_line else "-")


def _inside(square: View) -> list[str]:
    if square.grid.is_game:
        return _boxes(square)
    line = square.grid.line or ()
    cells = []
    for index, mark in enumerate(square.marks()):
        if mark is not None:
            symbol = mark.name if square.grid.is_open or index in line else mark.value
        elif square.target == ():
            symbol = str(index + 1)
        else:
            symbol = " " if square.is_spent else "."
        cells.append(f"({symbol})" if square.last_move == (index,) else f" {symbol} ")
    return _rows(cells)


def _boxes(game: View) -> list[str]:
    """A nested game summed up, a box for each square."""
    return _rows(
        [
            ("({})" if square.last_move else "[{}]").format(_box_symbol(square))
            for square in game.squares()
        ]
    )


def _box_symbol(square: View) -> str:
    outcome = square.grid.outcome
    if outcome is not None:
        return outcome.winner.name if outcome.winner else "-"
    if square.target is not None:
        return "*"
    return "+" if square.grid.is_game else " "


def _add_counts(lines: list[str], scene: Scene, game: View) -> None:
    def show(count: int) -> str:
        excess = scene.excess_of(count)
        return f" {count}{'!' if excess > 0 else '*' if excess == 0 else ' '}"

    for player in PLAYERS:
        rows, columns = game.grid._line_counts(player)
        lines[0] += f" {player.name} "
        for row, count in enumerate(rows):
            lines[1 + row + row // 3] += show(count)
        lines.append(_join(" ", _rows([show(count) for count in columns])) + f" {player.name}")


def _parents(scene: Scene) -> list[str]:
    blocks = [[f"level {len(game.path)}", *_boxes(game)] for game in scene.parents]
    if scene.hidden_parents:
        blocks.insert(0, [scene.hidden_levels(), "", "not shown"])
    return _side_by_side(blocks)


def _captions(scene: Scene, counts: bool) -> Iterator[str]:
    yield f"{scene.status()}. {'; '.join(scene.details()).capitalize()}."
    yield from _box_legend(scene)
    if counts and scene.rules.sudoku:
        yield "Counts: * is at the sudoku limit, ! is over it."
    if scene.legal_moves:
        yield from _move_hint(scene)


def _box_legend(scene: Scene) -> Iterator[str]:
    squares = [square for game in scene.panels for square in game.squares()]
    games = [square for square in squares if square.grid.is_game] + scene.parents
    if games:
        used = {_box_symbol(square) for game in games for square in game.squares()}
        keys = [f", [{symbol}] {name}" for symbol, name in _BOX_MEANINGS.items() if symbol in used]
        yield f"A nested game's squares: [ ] open, [X] [O] won{''.join(keys)}."


def _move_hint(scene: Scene) -> Iterator[str]:
    """Explains the notation by a move that is legal here."""
    # The longest shows how to enter a nested game, and 1-1 would not show which number is which.
    move = max(scene.legal_moves, key=lambda path: (len(path), path[-2] != path[-1]))
    game = move[:-2]
    is_long = short_path(game) != path_text(game)
    example = f"GAME-{path_text(move[-2:])}" if is_long else path_text(move)
    form = "game-board-cell" if game else "board-cell"
    yield f"A move is {form}, as in {example}; cells are 1 to 9 in reading order."
    if is_long:
        yield f"GAME is {path_text(game)}"
