// What the page says about a game.

import { SIDES } from "./game.js";
import { depthOf, shortened, stepOf } from "./paths.js";

/** @param {Side} side */
export const upper = (side) => side.toUpperCase();

/** @param {Side} side */
export const opponentOf = (side) => (side === "x" ? "o" : "x");

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {Grid} grid */
export function stateText({ outcome }) {
  if (!outcome) return "open";
  return outcome.winner ? `won by ${upper(outcome.winner)}` : "tied";
}

/**
 * The rows and columns of the game in view that are past the sudoku limit.
 * @param {State} state
 */
export function overfullLines({ rules, view }) {
  const kinds = /** @type {const} */ (["rows", "columns"]);
  return SIDES.flatMap((side) =>
    kinds.flatMap((kind) =>
      view.counts[side][kind].flatMap((count, index) =>
        rules.sudoku && count > rules.sudoku ? [{ side, kind, index, count }] : [],
      ),
    ),
  );
}

/**
 * Why the game in view ended, or nothing if it is open.
 * @param {State} state
 */
export function endingText(state) {
  const { outcome, squares } = state.view.game;
  if (!outcome) return "";
  if (!outcome.winner) return "Draw: no three in a row, and no open board left";
  const wins = `${upper(outcome.winner)} wins`;
  if (outcome.reason === "line") return `${wins} with three in a row`;
  if (outcome.reason === "majority") {
    const [more, fewer] = [outcome.winner, opponentOf(outcome.winner)].map(
      (side) => squares?.filter((square) => square.outcome?.winner === side).length ?? 0,
    );
    return `${wins} by majority, ${counted(more, "board")} to ${fewer}`;
  }
  const lines = overfullLines(state);
  const places = lines.map(({ kind, index }) => `${kind.slice(0, -1)} ${index + 1}`).join(" and ");
  return `${wins} by sudoku: ${upper(lines[0].side)} has ${lines[0].count} marks in ${places}`;
}

/** @param {import("./session.js").Moment} moment */
export function statusText({ state, isThinking }) {
  if (state.outcome) {
    if (state.view.path === "") return endingText(state);
    return state.outcome.winner ? `${upper(state.outcome.winner)} wins` : "Draw";
  }
  const mover = upper(state.turn);
  if (isThinking) return `${mover} is thinking…`;
  const level = depthOf(state.in_play);
  const hasWonBoards = state.view.game.squares?.some((each) => each.outcome && each.takes_marks);
  const anywhere = hasWonBoards ? "any open or won board" : "any open board";
  const place = state.target === state.in_play ? anywhere : `board ${state.target.at(-1)}`;
  return `${mover} to move in ${place}${level > 0 ? `, at level ${level}` : ""}`;
}

/** @param {import("./session.js").Moment} moment */
export function lastMoveText({ game, state }) {
  const { path } = state.view;
  const ending = path ? endingText(state) : "";
  if (ending) return `Nested game ${shortened(path)}: ${ending}`;
  const move = game.moves[game.ply - 1];
  const played = move ? `${upper(opponentOf(state.turn))} played ${shortened(move)}` : "";
  if (game.ply === game.moves.length) return played;
  return `${played || "The start"} · move ${game.ply} of ${game.moves.length}`;
}

/**
 * What a move in the game in view would do.
 * @param {LegalMove} legal
 * @param {State} state
 */
export function effectText({ target, loses }, state) {
  if (loses) return "loses by sudoku";
  if (target === null) return "ends the game";
  const opponent = upper(opponentOf(state.turn));
  const { path } = state.view;
  if (target === path) return `gives ${opponent} a free move`;
  if (!target.startsWith(path)) return "ends this nested game";
  const square = state.view.game.squares?.[stepOf(target, depthOf(path))];
  return `sends ${opponent} to ${square?.is_game ? "nested game" : "board"} ${target.at(-1)}`;
}

/**
 * Rounding never makes an estimate look like a proof.
 * @param {number} score
 * @param {Side} side Whose score it is. The text is from X's side.
 */
export function scoreText(score, side) {
  const forX = side === "x" ? score : -score;
  if (Math.abs(forX) === 1) return forX > 0 ? "X wins" : "O wins";
  const size = Math.min(Math.abs(forX), 0.99).toFixed(2);
  return `${forX < 0 && size !== "0.00" ? "−" : "+"}${size}`;
}
