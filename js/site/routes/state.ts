// A board as the page draws it, as in the server's views.py.

import { type Board, type Path, Rules } from "supertris";
import { type Asked, boardOf, pathOf, textOf } from "../games.js";

// The game in view, its squares, and the squares of those that are games.
const LEVELS_DESCRIBED = 2;
const NINE = [...Array(9).keys()];
// By the numbers of `cells` and of `squares`.
const MARKS = [null, "x", "o"] as const;
const OWNERS = ".xo=.";

export function state(request: Asked & { view?: string | null }): State {
  const board = boardOf(request);
  return {
    rules: { ...Rules.parse(board.rules), text: board.rules },
    position: board.position(),
    turn: board.turn,
    target: textOf(board.target),
    in_play: textOf(board.activeGame),
    outcome: board.outcome(),
    legal_moves: board.legalMoves().map((move) => legalMove(board, move)),
    last_move: lastMove(board),
    view: view(board, request.view == null ? board.activeGame : pathOf(request.view)),
  };
}

function view(board: Board, path: Path): View {
  const parents = path.map((_, level) => {
    if (!board.isGame(path.slice(0, level + 1))) {
      throw new Error("view: there is no game at that path");
    }
    return Array.from(board.squares(path.slice(0, level)), (code) => OWNERS[code]).join("");
  });
  const countsOf = (side: Side) => {
    const [rows, columns] = board.lineCounts(side, path);
    return { rows, columns };
  };
  return {
    path: textOf(path),
    game: grid(board, path, LEVELS_DESCRIBED),
    counts: { x: countsOf("x"), o: countsOf("o") },
    parents,
  };
}

function grid(board: Board, path: Path, levels: number): Grid {
  const isGame = board.isGame(path);
  const squares = () => NINE.map((square) => grid(board, [...path, square], levels - 1));
  return {
    is_game: isGame,
    takes_marks: board.takesMarks(path),
    outcome: board.outcome(path),
    line: board.winningLine(path),
    cells: isGame ? null : cellsOf(board, path),
    squares: isGame && levels > 0 ? squares() : null,
  };
}

function cellsOf(board: Board, path: Path): (Side | null)[] {
  const [cells, square] = [board.cells(path.slice(0, -1)), path[path.length - 1]];
  return NINE.map((cell) => MARKS[cells[9 * square + cell]]);
}

function lastMove(board: Board): LegalMove | null {
  if (board.ply === 0) return null;
  const described = legalMove(board, board.pop());
  board.push(described.move);
  return described;
}

/** Found by playing it. */
function legalMove(board: Board, move: string): LegalMove {
  const played = pathOf(move).slice(0, -1);
  const wasOpen = !board.outcome(played);
  board.push(move);
  // Grids close from the inside out. A board that was closed already may still lose its game.
  let closed = wasOpen && board.outcome(played) ? played : null;
  for (let level = played.length - 1; level >= 0; level--) {
    if (!board.outcome(played.slice(0, level))) break;
    closed = played.slice(0, level);
  }
  const described = {
    move,
    target: board.isOver() ? null : textOf(board.target),
    loses: board.outcome(played.slice(0, -1))?.reason === "sudoku",
    closes: closed && textOf(closed),
    outcome: closed && board.outcome(closed),
    starts_game: board.isGame(played),
  };
  board.pop();
  return described;
}
