"""The tree of games: playing, undoing and listing moves. Moves are taken on trust here."""

from __future__ import annotations

from supertris._backend.pure.game import ALL, HAS_LINE, MEMBERS, NOBODY, SUDOKU, Game
from supertris._values.rules import Rules

FREE = -1


class Tree:
    """The target is game `active` itself if `forced` is `FREE`, and otherwise that board of it."""

    __slots__ = ("active", "forced", "games", "played", "rules", "side")

    def __init__(self, rules: Rules, side: int) -> None:
        self.rules = rules
        self.side = side
        self.games = [Game()]
        self.active = 0
        self.forced = FREE
        # For each move: its game, board and cell; and from before it, the target, X's marks on the
        # board and the game's open squares.
        self.played: list[tuple[int, int, int, int, int, int, int]] = []

    def copy(self, history: bool) -> Tree:
        twin = Tree(self.rules, self.side)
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
            for square in MEMBERS[game.taking_marks(self.rules)]:
                child = game.children[square]
                if child:
                    boards += [(child, board, ALL) for board in range(9)]
                else:
                    boards.append((row, square, game.empty_cells(square)))
        return boards

    def ties_nest(self, game: Game) -> bool:
        return len(game.path) < (self.rules.fractal or 0)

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
        rules, side, game = self.rules, self.side, self.games[row]
        self.played.append(
            (row, board, cell, self.active, self.forced, game.marks[0][board], game.open)
        )
        self.side = side ^ 1
        mine = game.marks[side][board] = game.marks[side][board] | 1 << cell
        loses = rules.sudoku and game.fullest_line(side, board, cell) > rules.sudoku

        winner = NOBODY
        wins = HAS_LINE[mine]
        if (wins or mine | game.marks[side ^ 1][board] == ALL) and game.open >> board & 1:
            if not (wins or loses) and self.ties_nest(game):
                self.nest(row, board)
            else:
                winner = side if wins else NOBODY
                game.close_square(board, winner)
                game.result = game.result_by_squares(rules, side)
        if loses:
            game.result = side ^ 1, SUDOKU

        # A closed game acts on its parent as a closed board acts on its game.
        while game.result is not None:
            if not row:
                self.active, self.forced = 0, FREE
                return
            winner, board, cell = game.result[0], game.path[-1], board
            row = game.parent
            game = self.games[row]
            game.close_square(board, winner)
            game.result = game.result_by_squares(rules, side)
        is_free = not game.taking_marks(rules) >> cell & 1 or (rules.freedom and winner == side)
        self.aim(row, FREE if is_free else cell)

    def undo(self) -> None:
        row, board, cell, self.active, self.forced, x_marks, was_open = self.played.pop()
        self.side ^= 1
        game = self.games[row]
        if game.children[board]:  # The move tied this board, so its game is the newest.
            self.games.pop()
            game.children[board] = 0
            game.nested ^= 1 << board
            game.marks[0][board], game.marks[1][board] = x_marks, ALL ^ x_marks
        game.marks[0][board] &= ~(1 << cell)
        game.marks[1][board] &= ~(1 << cell)
        if was_open >> board & 1:
            game.reopen_square(board)
        while row and game.result is not None:
            game.result = None
            row, board = game.parent, game.path[-1]
            game = self.games[row]
            game.reopen_square(board)
        game.result = None
