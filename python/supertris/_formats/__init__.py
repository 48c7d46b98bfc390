"""A module a dialect. They read text that `flat.plain_text` has tidied, and write flat games."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from supertris._board import Board
    from supertris._move import Move
    from supertris._rules import Rules

    class Dialect(Protocol):
        def read_position(self, text: str, rules: Rules) -> Board: ...
        def write_position(self, board: Board) -> str: ...
        def read_move(self, text: str) -> Move: ...
        def write_move(self, move: Move) -> str: ...
