"""One flat 9x9 game, and the rules that decide it."""

from __future__ import annotations

from supertris._values.lines import LINE_MASKS
from supertris._values.rules import Rules

ALL = 0b111111111
NOBODY = 2
LINE, MAJORITY, SUDOKU, DRAW = range(4)

_masks_with_line = {mask | line for line in LINE_MASKS for mask in range(512)}
HAS_LINE = [mask in _masks_with_line for mask in range(512)]

# MEMBERS[mask] lists the set bits in ascending order.
MEMBERS: list[tuple[int, ...]] = [()]
for _bit in range(9):
    MEMBERS += [(*members, _bit) for members in MEMBERS]


class Game:
    """Games refer to each other by their row in the board's list, so a copy needs no recursion."""

    __slots__ = ("children", "marks", "nested", "open", "parent", "path", "result", "won")

    def __init__(self, parent: int = 0, path: tuple[int, ...] = ()) -> None:
        self.parent = parent
        self.path = path
        self.marks = ([0] * 9, [0] * 9)
        self.won = [0, 0]
        self.open = ALL
        self.nested = 0
        self.children = [0] * 9
        self.result: tuple[int, int] | None = None

    def copy(self) -> Game:
        twin = Game(self.parent, self.path)
        twin.marks = (self.marks[0][:], self.marks[1][:])
        twin.won = self.won[:]
        twin.open = self.open
        twin.nested = self.nested
        twin.children = self.children[:]
        twin.result = self.result
        return twin

    def empty_cells(self, board: int) -> int:
        return ALL ^ self.marks[0][board] ^ self.marks[1][board]

    def fullest_line(self, side: int, board: int, cell: int) -> int:
        """The side's marks in the row or in the column through a cell, whichever has more."""
        marks = self.marks[side]
        row, column = 0o007 << cell // 3 * 3, 0o111 << cell % 3
        band, stack = board // 3 * 3, board % 3
        return max(
            sum([(cells & row).bit_count() for cells in marks[band : band + 3]]),
            sum([(cells & column).bit_count() for cells in marks[stack::3]]),
        )

    def close_square(self, square: int, winner: int) -> None:
        self.open &= ~(1 << square)
        if winner != NOBODY:
            self.won[winner] |= 1 << square

    def reopen_square(self, square: int) -> None:
        self.open |= 1 << square
        self.won[0] &= ~(1 << square)
        self.won[1] &= ~(1 << square)

    def taking_marks(self, rules: Rules) -> int:
        """The squares that moves may go to while the game is open."""
        if not rules.playable:
            return self.open
        won_boards = MEMBERS[(self.won[0] | self.won[1]) & ~self.nested]
        return self.open | sum([1 << board for board in won_boards if self.empty_cells(board)])

    def has_line_of_squares(self, rules: Rules, side: int) -> bool:
        return HAS_LINE[ALL ^ self.open ^ self.won[side ^ 1] if rules.wild else self.won[side]]

    def result_by_squares(self, rules: Rules, mover: int) -> tuple[int, int] | None:
        """The result after a move by `mover`, who wins if both sides have a line."""
        for side in (mover, mover ^ 1):
            if self.has_line_of_squares(rules, side):
                return side, LINE
        if self.open:
            return None
        lead = self.won[0].bit_count() - self.won[1].bit_count()
        if lead and (rules.majority or self.path):  # A nested game is always decided by majority.
            return int(lead < 0), MAJORITY
        return NOBODY, DRAW
