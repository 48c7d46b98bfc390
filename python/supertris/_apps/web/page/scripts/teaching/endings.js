// Why a game ended, in words.

import { counted, opponentOf, SIDES, upper, winnerOf, winnerText } from "../words.js";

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
 * @param {Grid} game The game in view or one of its squares.
 * @param {State} state
 * @returns {string} Nothing if it is open.
 */
export function endingText(game, state) {
  if (!game.outcome) return "";
  const { winner, reason } = game.outcome;
  const boardsOf = (/** @type {Side} */ side) =>
    game.squares?.filter((square) => square.outcome?.winner === side).length ?? 0;
  if (!winner) {
    const isCounted = state.rules.majority || game !== state.view.game || state.view.path !== "";
    const rest = isCounted
      ? `the boards are ${boardsOf("x")} to ${boardsOf("o")}`
      : "no open board";
    return `Draw: no three in a row, and ${rest}`;
  }
  const wins = winnerText(winner);
  const loser = opponentOf(winner);
  if (reason === "line") return `${wins} with three in a row`;
  if (reason === "majority") {
    return `${wins} by majority, ${counted(boardsOf(winner), "board")} to ${boardsOf(loser)}`;
  }
  if (game !== state.view.game) return `${wins} by sudoku`;
  const lines = overfullLines(state);
  const places = lines.map(({ kind, index }) => `${kind.slice(0, -1)} ${index + 1}`).join(" and ");
  return `${wins} by sudoku: ${upper(loser)} has ${lines[0].count} marks in ${places}`;
}

/**
 * The end of a record's game that the board did not decide.
 * @param {string} result
 * @param {string} termination The record's tag.
 */
export function declaredText(result, termination = "") {
  const winner = winnerOf(result);
  const verdict = winnerText(winner);
  if (/^(|normal|resign\w*)$/i.test(termination)) {
    return `${verdict} by ${winner ? "resignation" : "agreement"}`;
  }
  return /^time/i.test(termination) ? `${verdict} on time` : `${verdict}: ${termination}`;
}
