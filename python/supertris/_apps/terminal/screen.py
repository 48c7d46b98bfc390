"""What the terminal shows. Colour adds no information, so none is lost without it."""

from typing import ClassVar

from rich.console import Console
from rich.highlighter import RegexHighlighter
from rich.text import Text
from rich.theme import Theme

from supertris import Board

_THEME = Theme(
    {
        "x": "bold bright_blue",
        "o": "bold bright_red",
        "closed_x": "blue",
        "closed_o": "red",
        "frame": "dim",
        "active": "bold black on green",
        "last": "reverse",
        "full": "bold black on yellow",
        "problem": "yellow",
    }
)


class _DiagramColours(RegexHighlighter):
    highlights: ClassVar[list[str]] = [
        r"(?P<frame>\+?-{2,}\+?|\||(?<= )\.(?= ))",
        r"(?P<x>\bX\b)|(?P<o>\bO\b)|(?P<closed_x>\bx\b)|(?P<closed_o>\bo\b)",
        r"(?P<active>> \d <|>\d . won<|\[\*\])",
        r"(?P<last>\([XOxo*+ -]\))",
        r"(?P<full>\d[*!])",
    ]


class Screen:
    """No text is read as Rich's markup, and no line is wrapped, so commands can be copied."""

    def __init__(self) -> None:
        self._console = Console(
            theme=_THEME, markup=False, highlight=False, emoji=False, soft_wrap=True
        )

    def say(self, text: str = "", style: str = "") -> None:
        printable = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
        self._console.print(Text(printable, style))

    def draw(self, board: Board, *, counts: bool) -> None:
        self.say()
        # Its last lines explain whole paths, and here there are shorter ways to type a move.
        diagram = board.diagram(counts=counts).partition("\nA move is ")[0]
        self._console.print(_DiagramColours()(diagram.rstrip("\n")))
