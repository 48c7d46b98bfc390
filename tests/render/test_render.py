"""The diagrams are read back, and must say what the board says."""

import random
import re
import runpy
import xml.etree.ElementTree as ET

import pytest

import supertris as st
from support import REPOSITORY

DOCS = REPOSITORY / "docs"
SVG = "{http://www.w3.org/2000/svg}"
BLANK = "........."
TIED = "xoxxoooxx"
X_WON, O_WON = "xxx.o.o..", "ooo.x.x.."
RULES = ["classic", "majority", "ultra", "fractal", "fractal=1+freedom+majority+sudoku=7"]


def game(*squares):
    return "/".join([*squares, *[BLANK] * (9 - len(squares))])


def played(moves, position=None, rules="classic"):
    board = st.Board(position, rules)
    for move in moves.split():
        board.push(move)
    return board


def nested(levels):
    """X has played 2-3 in a game that lies `levels` deep, always in square 5."""
    squares = game()
    for _ in range(levels):
        squares = game(X_WON, BLANK, O_WON, BLANK, f"({squares})")
    path = "5-" * levels
    return played(f"{path}2-3", f"{squares} x {path[:-1]}", "fractal")


def sampled_positions(rules):
    """Every seventh position of a random game, and the last."""
    choose = random.Random(rules).choice
    board = st.Board(rules=rules)
    while not board.is_over():
        if len(board.history) % 7 == 0:
            yield board
        board.push(choose(board.legal_moves()))
    yield board


def root_marks(board):
    """The marks on the root's own boards, by row and column."""
    root = board.root
    cells = {(row, col): st.Move.at(row, col).path for row in range(9) for col in range(9)}
    items = {place: root[square][cell] for place, (square, cell) in cells.items()}
    return {place: str(item) for place, item in items.items() if isinstance(item, st.Player)}


def picture(board, **options):
    return ET.fromstring(board.svg(**options))


def labels(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def drawn_marks(svg):
    """The crosses and rings that have the size of a full-size cell's, by row and column."""
    centres = [
        (float(ring.get("cx")), float(ring.get("cy")), "o")
        for ring in svg.iter(f"{SVG}circle")
        if 15 < 2 * float(ring.get("r")) < 22
    ]
    for path in svg.iter(f"{SVG}path"):
        x1, y1, x2, y2, *second_stroke = map(float, re.findall(r"[\d.]+", path.get("d")))
        if second_stroke and y1 != y2 and 15 < x2 - x1 < 22:
            centres.append(((x1 + x2) / 2, (y1 + y2) / 2, "x"))
    margin, pitch = 22, 40
    return {(int((y - margin) / pitch), int((x - margin) / pitch)): mark for x, y, mark in centres}


def heavy_frames(svg):
    frames = [rect for rect in svg.iter(f"{SVG}rect") if float(rect.get("stroke-width", 0)) > 2.8]
    return {int(float(rect.get("y")) // 120 * 3 + float(rect.get("x")) // 120) for rect in frames}


def test_text_shows_a_finished_game_with_its_counts():
    start = f"{game(X_WON, 'xx.......', BLANK, TIED)} x 2"
    board = played("2-3", start, "sudoku=5")
    assert board.diagram(counts=True).splitlines() == [
        "+-1 X won-+-2 X won-+--- 3 ---+ X  O",
        "| X  X  X | X  X (X)| .  .  . | 6! 0",
        "|    o    |         | .  .  . | 0  1",
        "| o       |         | .  .  . | 0  1",
        "+--4 tied-+--- 5 ---+--- 6 ---+",
        "| x  o  x | .  .  . | .  .  . | 2  1",
        "| x  o  o | .  .  . | .  .  . | 1  2",
        "| o  x  x | .  .  . | .  .  . | 2  1",
        "+--- 7 ---+--- 8 ---+--- 9 ---+",
        "| .  .  . | .  .  . | .  .  . | 0  0",
        "| .  .  . | .  .  . | .  .  . | 0  0",
        "| .  .  . | .  .  . | .  .  . | 0  0",
        "+---------+---------+---------+",
        "  3  2  3   1  1  1   0  0  0   X",
        "  2  3  1   0  0  0   0  0  0   O",
        "O wins: X has 6 marks in row 1. Last move 2-3; rules sudoku=5.",
        "Counts: * is at the sudoku limit, ! is over it.",
    ]


def test_text_shows_the_game_in_play_and_where_it_sits():
    assert str(nested(2)).splitlines() == [
        "root game                         game 5-5, level 2",
        "+-1 X won-+--- 2 ---+-3 O won-+   +--- 1 ---+--- 2 ---+--> 3 <--+",
        "| X  X  X | .  .  . | O  O  O |   | .  .  . | .  . (X)| 1  2  3 |",
        "|    o    | .  .  . |    x    |   | .  .  . | .  .  . | 4  5  6 |",
        "| o       | .  .  . | x       |   | .  .  . | .  .  . | 7  8  9 |",
        "+--- 4 ---+--> 5 <--+--- 6 ---+   +--- 4 ---+--- 5 ---+--- 6 ---+",
        "| .  .  . |[X][ ][O]| .  .  . |   | .  .  . | .  .  . | .  .  . |",
        "| .  .  . |[ ](*)[ ]| .  .  . |   | .  .  . | .  .  . | .  .  . |",
        "| .  .  . |[ ][ ][ ]| .  .  . |   | .  .  . | .  .  . | .  .  . |",
        "+--- 7 ---+--- 8 ---+--- 9 ---+   +--- 7 ---+--- 8 ---+--- 9 ---+",
        *["| .  .  . | .  .  . | .  .  . |   | .  .  . | .  .  . | .  .  . |"] * 3,
        "+---------+---------+---------+   +---------+---------+---------+",
        "",
        "level 1",
        "[X][ ][O]",
        "[ ](*)[ ]",
        "[ ][ ][ ]",
        "",
        "O to move in board 5-5-3. Last move 5-5-2-3; rules fractal.",
        "A nested game's squares: [ ] open, [X] [O] won, [*] in play.",
        "A move is game-board-cell, as in 5-5-3-1; cells are 1 to 9 in reading order.",
    ]


@pytest.mark.parametrize("rules", RULES)
def test_text_agrees_with_the_board(rules):
    for board in sampled_positions(rules):
        text = board.diagram(counts=True)
        assert text.isascii()
        assert all(len(line) <= 79 and line == line.rstrip() for line in text.splitlines())

        rows = [line for line in text.splitlines() if line.startswith("|")]
        boards = {index for index, square in enumerate(board.root) if not square.is_game}
        cells = {
            (row, col): rows[row][2 + 3 * col + col // 3].lower()
            for row in range(9)
            for col in range(9)
            if st.Move.at(row, col).path[0] in boards
        }
        assert {place: mark for place, mark in cells.items() if mark in "xo"} == root_marks(board)
        assert tuple(int(row[32]) for row in rows) == board.line_counts("x")[0]
        assert tuple(int(row[35]) for row in rows) == board.line_counts("o")[0]

        borders = "".join(line[:31] for line in text.splitlines() if line.startswith("+"))
        pointed_at = {int(number) - 1 for number in re.findall(r"> (\d) <", borders)}
        assert pointed_at == {move.path[0] for move in board.legal_moves()}
        examples = re.findall(r"as in ([\d-]+);", text)
        assert [board.is_legal(move) for move in examples] == ([] if board.is_over() else [True])


@pytest.mark.parametrize("rules", ["classic", "majority", "ultra"])
def test_svg_agrees_with_the_board(rules):
    for board in sampled_positions(rules):
        svg = picture(board)
        assert drawn_marks(svg) == root_marks(board)
        assert heavy_frames(svg) == {move.path[0] for move in board.legal_moves()}


@pytest.mark.parametrize("rules", RULES)
def test_svg_can_share_a_page_and_needs_nothing_from_it(rules):
    for board in sampled_positions(rules):
        svg = picture(board, counts=True)
        assert [child.tag for child in svg[:2]] == [f"{SVG}title", f"{SVG}desc"]
        tags = {node.tag.removeprefix(SVG) for node in svg.iter()}
        assert tags <= {"svg", "title", "desc", "g", "rect", "path", "circle", "text"}
        assert not {"id", "class", "style"} & {name for node in svg.iter() for name in node.attrib}
        for rect in svg.iter(f"{SVG}rect"):
            for start, extent in (("x", "width"), ("y", "height")):
                assert (
                    0 <= float(rect.get(start)) <= float(svg.get(extent)) - float(rect.get(extent))
                )


@pytest.mark.parametrize(
    ("position", "rules", "status"),
    [
        (f"{game()} o -", "classic", "O to move in any open board"),
        (f"{game()} x 7", "classic", "X to move in board 7"),
        (f"{game(f'({game()})')} x 1", "fractal", "X to move in any open square of game 1"),
        (f"{game(O_WON, O_WON, O_WON)} x -", "classic", "O wins with squares 1, 2, 3"),
        (f"{game(X_WON, *[TIED] * 8)} o -", "classic", "Draw: no line, and no open square"),
        (f"{game(X_WON, *[TIED] * 8)} o -", "majority", "X wins by majority, 1 to 0"),
        (f"{game(*[TIED] * 9)} o -", "majority", "Draw: no line, and no majority"),
        (f"{game('.o..o....')} x -", "sudoku=1", "X wins: O has 2 marks in column 2"),
    ],
)
def test_both_say_whose_turn_it_is_or_why_the_game_ended(position, rules, status):
    board = st.Board(position, rules)
    assert f"\n{status}. Rules {rules}." in str(board)
    svg = picture(board)
    assert status in labels(svg)
    assert status in svg.findtext(f"{SVG}title")


def test_the_winning_line_is_drawn():
    board = st.Board(f"{game(O_WON, O_WON, O_WON, X_WON)} x -")
    assert re.findall(r"#(\d) O won#", str(board)) == ["1", "2", "3"]
    assert "-4 X won-" in str(board)
    halo, stroke = (
        path
        for path in picture(board).iter(f"{SVG}path")
        if path.get("stroke-width") in ("14", "9")
    )
    x1, y1, x2, y2 = map(float, re.findall(r"[\d.]+", stroke.get("d")))
    assert halo.get("d") == stroke.get("d")
    assert y1 == y2 < 120
    assert x2 - x1 > 240


def test_a_move_that_ties_its_board_is_explained():
    board = played("1-9", f"{game(TIED[:8] + '.')} x 1", "fractal")
    assert "Last move 1-9 (tied, so now a game)" in str(board)
    assert "Square 1: nested game; open." in picture(board).findtext(f"{SVG}desc")


def test_svg_draws_the_game_in_play_at_full_size_beside_the_root():
    board = nested(1)
    board.push("5-3-5")
    svg = picture(board)
    right_of_root = [mark for (_, col), mark in sorted(drawn_marks(svg).items()) if col > 9]
    assert right_of_root == ["x", "o"]
    assert {"Root game", "Game 5, level 1"} <= set(labels(svg))


def test_svg_describes_the_marks_in_words():
    description = picture(played("5-3 3-5 5-1")).findtext(f"{SVG}desc")
    assert "Square 3: board; open; O in 5." in description
    assert "Square 5: board; open; X in 1, 3." in description


def test_counts_at_and_over_the_limit_stand_out():
    board = st.Board(f"{game('xx.x.....', 'x........')} o -", "sudoku=2")
    assert re.findall(r"\d[*!]", board.diagram(counts=True)) == ["3!", "2*"]
    svg = picture(board, counts=True)
    bold = [text for text in svg.iter(f"{SVG}text") if text.get("font-weight")]
    assert sorted(text.text for text in bold if text.get("font-size") == "13") == ["2", "3"]
    assert len(labels(svg)) == len(labels(picture(board))) + 4 * 9
    assert len(svg.findall(f"{SVG}rect[@stroke-dasharray]")) == 1


@pytest.mark.parametrize(("levels", "hidden"), [(6, "level 1"), (255, "levels 1-250")])
def test_deep_games_stay_small(levels, hidden):
    board = nested(levels)
    text = board.diagram(counts=True)
    assert len(text.splitlines()) < 40
    assert max(map(len, text.splitlines())) <= 79
    assert len(board.svg(counts=True)) < 50_000
    for caption in (hidden, f"level {levels - 4}", f"level {levels - 1}"):
        assert caption in text
        assert caption in labels(picture(board))


def test_a_long_example_move_can_be_pieced_together():
    board = nested(255)
    hint, _, path = str(board).partition("GAME is ")
    assert board.is_legal("".join(path.split()) + re.search(r"GAME([\d-]+);", hint)[1])


def test_jupyter_shows_the_svg():
    board = played("5-3")
    assert board._repr_svg_() == board.svg()


def test_the_pictures_in_the_docs_are_current():
    expected = runpy.run_path(str(DOCS / "make_images.py"))["pictures"]()
    stale = [
        name
        for name, svg in expected.items()
        if (DOCS / "images" / name).read_text(encoding="utf-8") != svg
    ]
    assert not stale, "run docs/make_images.py"
    rules_page = (DOCS / "playing" / "rules.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\(\.\./images/(.+?)\)", rules_page)) == set(expected)
