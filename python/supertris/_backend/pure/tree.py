"""The tree of games: playing, undoing and listing moves. Moves are taken on trust here."""

from __future__ import annotations

from supertris._backend.pure.game import ALL, HAS_LINE, MEMBERS, NOBODY, SUDOKU, Game

FREE = -1


class Tree:
    """The target is game `active` itself if `forced` is `FREE`, and otherwise that board of it."""

    __slots__ = (
        "active",
        "forced",
        "fractal",
        "freedom",
        "games",
        "majority",
        "played",
        "side",
        "sudoku",
    )

    def __init__(self, majority: bool, freedom: bool, sudoku: int, fractal: int, side: int) -> None:
        self.majority = majority
        self.freedom = freedom
        self.sudoku = sudoku
        self.fractal = fractal
        self.side = side
        self.games = [Game()]
        self.active = 0
        self.forced = FREE
        # For each move: its game, board and cell, the target before it, and X's marks on the board.
        self.played: list[tuple[int, int, int, int, int, int]] = []

    def blank(self) -> Tree:
        return Tree(self.majority, self.freedom, self.sudoku, self.fractal, self.side)

    def copy(self, history: bool) -> Tree:
        twin = self.blank()
        twin.games = [game.copy() for game in self.games]
        twin.active, twin.forced = self.active, self.forced
        if history:
            twin.played = self.played[:]
        return twin

    def target(self) -> tuple[int, ...]:
        path = self.games[self.active].path
        return path if self.forced == FREE else (*path, self.forced)

    def allowed_boards(self) -> list[tuple[int, int, int]]:
        """The game, the square and the empty cells of each board that may be played, in order."""
        row = self.active
        game = self.games[row]
        if self.forced != FREE:
            return [(row, self.forced, game.empty_cells(self.forced))]
        boards: list[tuple[int, int, int]] = []
        if game.result is None:
            for square in MEMBERS[game.open]:
                child = game.children[square]
                if child:
                    boards += [(child, board, ALL) for board in range(9)]
                else:
                    boards.append((row, square, game.empty_cells(square)))
        return boards

    def nest(self, row: int, square: int) -> int:
        """Puts an empty game in a square, and returns its row."""
        game = self.games[row]
        game.marks[0][square] = game.marks[1][square] = 0
        game.nested |= 1 << square
        game.children[square] = len(self.games)
        self.games.append(Game(row, (*game.path, square)))
        return game.children[square]

    def aim(self, row: int, square: int) -> None:
        """Makes a square of a game the target, or all of that game if the square is `FREE`."""
        child = square != FREE and self.games[row].children[square]
        self.active, self.forced = (child, FREE) if child else (row, square)

    def play(self, row: int, board: int, cell: int) -> None:
        side = self.side
        game = self.games[row]
        self.played.append((row, board, cell, self.active, self.forced, game.marks[0][board]))
        self.side = side ^ 1
        mine = game.marks[side][board] = game.marks[side][board] | 1 << cell
        loses = self.sudoku and game.fullest_line(side, board, cell) > self.sudoku

        winner = NOBODY
        if HAS_LINE[mine]:
            winner = side
            game.close_square(board, winner)
        elif mine | game.marks[side ^ 1][board] == ALL:
            if len(game.path) < self.fractal and not loses:
                self.nest(row, board)
            else:
                game.close_square(board, NOBODY)
        if loses:
            game.result = side ^ 1, SUDOKU
        elif not game.open >> board & 1:
            game.result = game.result_by_squares(self.majority)

        # A closed game acts on its parent as a closed board acts on its game.
        while game.result is not None:
            if not row:
                self.active, self.forced = 0, FREE
                return
            winner, board, cell = game.result[0], game.path[-1], board
            row = game.parent
            game = self.games[row]
            game.close_square(board, winner)
            game.result = game.result_by_squares(self.majority)
        is_free = not game.open >> cell & 1 or (self.freedom and winner == side)
        self.aim(row, FREE if is_free else cell)

    def undo(self) -> None:
        row, board, cell, self.active, self.forced, x_marks = self.played.pop()
        self.side ^= 1
        game = self.games[row]
        if game.children[board]:  # The move tied this board, so its game is the newest.
            self.games.pop()
            game.children[board] = 0
            game.nested ^= 1 << board
            game.marks[0][board], game.marks[1][board] = x_marks, ALL ^ x_marks
        game.marks[0][board] &= ~(1 << cell)
        game.marks[1][board] &= ~(1 << cell)
        while row and game.result is not None:
            game.reopen_square(board)
            row, board = game.parent, game.path[-1]
            game = self.games[row]
        game.reopen_square(board)
