"""Redraws docs/images with the installed library: `python docs/make_images.py`."""

from pathlib import Path

from supertris import Board

IMAGES = Path(__file__).parent / "images"

EMPTY = "/".join(["........."] * 9)
NEAR_WIN = (
    "xo..x...x/xx.ooo..o/o...x.o../oox..o.../o..xoooox/ox...xxox/.o.xx.xoo/.x..x..x./ox.xxx.oo"
)
SENT_TO_WON = (
    "xo..x...x/.x..oo.../........./o....o.../...xoo.ox/o....xx.x/.......o./.x..x..x./o..xx..oo"
)
X_WON = NEAR_WIN.replace(".o.xx.xoo", "xo.xx.xoo")
O_WON = X_WON.translate(str.maketrans("xo", "ox"))
INNER = f"xo..x...x/.x..oo.../..x....../o....o.../...xoo.ox/({O_WON})/.......o./ooo.x..x./o..xx..oo"

# Each picture's rules, its squares, the side to move and target, and the move then played.
SCENES = {
    "first-move": ("classic", EMPTY, "x -", "5-3"),
    "free-move": ("classic", SENT_TO_WON, "o 3", "3-1"),
    "win": ("classic", NEAR_WIN, "x 7", "7-1"),
    "majority": (
        "majority",
        "xooooxxxo/o.oox.oo./xoxo.xoxx/xx.x..xoo/o...xooxo/oo.xo.oo./xoooxxxxo/.x..x.ox./xxxx.xx.o",
        "o -",
        "5-4",
    ),
    "sudoku": (
        "sudoku",
        "...xxxxxo/...o..oo./x..o...o./ox..oooxx/o.......x/.xxo..x.o/o.xx.o..x/o.ox.x.../.x.xooo..",
        "x 5",
        "5-7",
    ),
    "freedom": (
        "freedom",
        "xo..x..../.x..o..../........./o......../...xoo.ox/o....x.../........./....x..../o...x....",
        "x 1",
        "1-9",
    ),
    "playable": ("playable", SENT_TO_WON, "o 3", "3-1"),
    "wild": (
        "wild",
        "o.xo.o.xo/x.....o../......ooo/.......ox/x.o...ooo/....x..x./xox.x.x.x/xxo.x.o.x/o.xxxooox",
        "x 9",
        "9-2",
    ),
    "fractal-tie": (
        "fractal",
        "..xoo..xo/..x.oxxx./ooox...xo/..x.x.xxo/xooox.xoo/x.xoxo.../.oooxo.ox/...ooo.../.xx.x..x.",
        "x 5",
        "5-6",
    ),
    "fractal-close": (
        "fractal",
        f"o.x.xo.../.xo.o.x../ooo.x..x./xo.ox..../({NEAR_WIN})/..xoxo.../x...o..x./.o.x..o.x/x.o...o.x",
        "x 5-7",
        "5-7-1",
    ),
    "fractal": (
        "fractal",
        f"({X_WON})/o.x.xo.../ooo.x..x./.xo.o.x../({INNER})/xo.ox..../.o.xxxo../..xoxo.../({EMPTY})",
        "o 5-3",
        "5-3-5",
    ),
}


def pictures() -> dict[str, str]:
    """Each file's name and contents."""
    drawn = {}
    for name, (rules, squares, turn, move) in SCENES.items():
        board = Board(f"{squares} {turn}", rules)
        board.push(move)
        drawn[f"{name}.svg"] = board.svg(counts=bool(board.rules.sudoku)) + "\n"
    return drawn


if __name__ == "__main__":
    for file_name, svg in pictures().items():
        (IMAGES / file_name).write_text(svg, encoding="utf-8")
