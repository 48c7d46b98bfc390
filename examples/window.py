"""A pygame window for two players, under any rules. Click to move; U undoes, N starts anew."""

import argparse

import pygame
from pygame import Rect, Surface

import supertris as st

SIZE = (960, 740)
IN_PLAY = Rect(20, 50, 630, 630)  # The innermost game that is being played.
ROOT = Rect(715, 50, 225, 225)  # The whole game, while that is a nested one.
COLOURS = {st.Player.X: "#0064be", st.Player.O: "#cd5000", None: "#6e737d"}
PAPER, INK, LEGAL, LAST_MOVE = "#f4f4f6", "#30343c", "#c6efd4", "#ffe88c"

Path = tuple[int, ...]


def part(area: Rect, path: Path) -> Rect:
    """Where the square or cell at `path` lies, in a grid that fills `area`."""
    for index in path:
        row, col = divmod(index, 3)
        third, gap = area.width / 3, max(1, area.width // 80)
        area = Rect(area.x + col * third + gap, area.y + row * third + gap, 0, 0)
        area.size = (int(third - 2 * gap),) * 2
    return area


def game_in_play(board: st.Board) -> tuple[Path, st.Grid]:
    """The innermost game that is or holds the target."""
    game = board.root
    for level, index in enumerate(board.target):
        square = game[index]
        if not (isinstance(square, st.Grid) and square.is_game):
            return board.target[:level], game
        game = square
    return board.target, game


def click(board: st.Board, point: tuple[int, int]) -> None:
    level = len(game_in_play(board)[0])
    for move in board.legal_moves():
        if part(IN_PLAY, move.path[level:]).collidepoint(point):
            board.push(move)
            return


def draw_mark(screen: Surface, player: st.Player | None, area: Rect) -> None:
    """An X, an O, or a dash for a tie."""
    box, width = area.inflate(-area.width // 3, -area.height // 3), max(2, area.width // 9)
    if player is st.Player.X:
        pygame.draw.line(screen, COLOURS[player], box.topleft, box.bottomright, width)
        pygame.draw.line(screen, COLOURS[player], box.topright, box.bottomleft, width)
    elif player is st.Player.O:
        pygame.draw.ellipse(screen, COLOURS[player], box, width)
    else:
        pygame.draw.line(screen, COLOURS[player], box.midleft, box.midright, width)


def draw_grid(screen: Surface, grid: st.Grid, area: Rect, path: Path, lit: dict[Path, str]) -> None:
    """Recurses only while there is room, so even level 255 is cheap."""
    screen.fill(INK if grid.is_game else "#c8ccd4", area)
    for index, item in enumerate(grid):
        box = part(area, (index,))
        screen.fill(lit.get((*path, index), "white"), box)
        if isinstance(item, st.Player):
            draw_mark(screen, item, box)
        elif item is not None:
            if box.width > 15:
                draw_grid(screen, item, box, (*path, index), lit)
            if not item.is_open:
                screen.fill((110, 110, 110), box, pygame.BLEND_RGB_ADD)  # Faded, under the result.
                draw_mark(screen, item.winner, box)


def status(board: st.Board) -> str:
    outcome = board.outcome()
    if outcome is None:
        return f"{board.turn.name} to move"
    return "Drawn" if outcome.winner is None else f"{outcome.winner.name} wins ({outcome.reason})"


def draw(screen: Surface, board: st.Board) -> None:
    font = pygame.font.Font(None, 26)

    def write(text: str, colour: str, x: float, y: float) -> None:
        image = font.render(text, True, colour)
        screen.blit(image, image.get_rect(center=(x, y)))

    screen.fill(PAPER)
    write(f"{status(board)}. Rules: {board.rules}", INK, IN_PLAY.centerx, 25)
    write("U: undo    N: new game", INK, ROOT.centerx, IN_PLAY.bottom - 10)
    lit = {move.path: LAST_MOVE for move in board.history[-1:]}
    lit |= {move.path: LEGAL for move in board.legal_moves()}
    path, game = game_in_play(board)
    draw_grid(screen, game, IN_PLAY, path, lit)
    if path:
        draw_grid(screen, board.root, ROOT, (), lit)
        pygame.draw.rect(screen, "#008c5a", part(ROOT, path[:1]), 4)
        write(f"Playing at level {len(path)}", INK, ROOT.centerx, ROOT.bottom + 20)
    if board.rules.sudoku:
        for offset, player in zip((15, 38), st.Player, strict=True):
            for line, (in_row, in_col) in enumerate(
                zip(*board.line_counts(player, path), strict=True)
            ):
                x, y = part(IN_PLAY, st.Move.at(line, line).path).center
                write(str(in_row), COLOURS[player], IN_PLAY.right + offset, y)
                write(str(in_col), COLOURS[player], x, IN_PLAY.bottom + offset)


def run(screen: Surface, board: st.Board) -> None:
    """Plays on `board` until the window is closed."""
    draw(screen, board)
    while True:
        pygame.display.flip()
        event = pygame.event.wait()
        if event.type == pygame.QUIT:
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            click(board, event.pos)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_u, pygame.K_n):
            for _ in board.history[-1:] if event.key == pygame.K_u else board.history:
                board.pop()
        else:
            continue
        draw(screen, board)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="classic", help="such as ultra or fractal+freedom")
    parser.add_argument("--position", help="where to start")
    options = parser.parse_args()
    try:
        board = st.Board(options.position, options.rules)
    except ValueError as error:
        parser.error(str(error))
    pygame.init()
    pygame.display.set_caption("supertris")
    run(pygame.display.set_mode(SIZE), board)
    pygame.quit()


if __name__ == "__main__":
    main()
