// What a move did or would do, in plain words. The back end has worked it out.

import { depthOf, parentOf, shortened, stepOf } from "../paths.js";
import { capitalised, opponentOf, upper } from "../words.js";
import { endingText } from "./endings.js";

const FIRST_ADVICE = "The cell that you mark names the board that your opponent must play in.";
const SIDE_LINE_ADVICE = "This is a side line: Promote makes it the game itself.";

/**
 * The square at a path, if the game in view holds it.
 * @param {State} state
 * @param {string} path
 */
function squareAt({ view }, path) {
  if (path === "" || parentOf(path) !== view.path) return undefined;
  return view.game.squares?.[stepOf(path, depthOf(view.path))];
}

/**
 * @param {Grid | undefined} square
 * @param {string} path
 */
const squareName = (square, path) => `${square?.is_game ? "nested game" : "board"} ${path.at(-1)}`;

/**
 * What a move in the game in view would do.
 * @param {LegalMove} legal
 * @param {State} state
 */
export function effectText({ move, target, loses, closes, outcome, starts_game }, state) {
  const { path } = state.view;
  if (loses) return `loses ${path ? "this nested game" : "the game"} by sudoku`;
  if (target === null) return "ends the game";
  if (closes !== null && depthOf(closes) <= depthOf(path)) return "ends this nested game";
  const opponent = upper(opponentOf(state.turn));
  const board = `board ${parentOf(move).at(-1)}`;
  const isNewGame = starts_game && target === parentOf(move);
  const place = isNewGame ? "into it" : `to ${squareName(squareAt(state, target), target)}`;
  const next = target === path ? `gives ${opponent} a free move` : `sends ${opponent} ${place}`;
  if (starts_game) return `ties ${board}, starts a new game there, and ${next}`;
  return outcome ? `${outcome.winner ? "wins" : "ties"} ${board} and ${next}` : next;
}

/**
 * What the last move closed or started.
 * @param {LegalMove} last
 * @param {State} state
 */
function eventText({ move, closes, outcome, starts_game }, state) {
  if (starts_game) {
    return `Board ${parentOf(move).at(-1)} was tied, so a whole new game decides its square.`;
  }
  if (!closes || !outcome) return "";
  const square = squareAt(state, closes);
  const isBoard = closes === parentOf(move);
  const name = `${isBoard ? "board" : "nested game"} ${closes.at(-1)}`;
  if (square && !isBoard) return `${capitalised(name)}: ${endingText(square, state)}.`;
  if (outcome.winner) return `${upper(outcome.winner)} won ${name}.`;
  const worth = state.rules.wild ? "under wild it counts for both" : "it counts for nobody";
  return `${capitalised(name)} is tied: ${worth}.`;
}

/**
 * Why the player is to move where they are, if it is not the usual reason.
 * @param {LegalMove} last
 * @param {State} state
 */
function targetText({ move, closes }, state) {
  const mover = upper(state.turn);
  const left = closes ?? parentOf(move);
  const named = stepOf(move, depthOf(left));
  if (state.view.path !== state.in_play) return "";
  if (state.in_play !== parentOf(left)) return `${mover} may start this nested game anywhere.`;
  const square = state.view.game.squares?.[named];
  const name = capitalised(squareName(square, `${named + 1}`));
  if (state.target !== state.in_play) {
    return square?.outcome ? `${name} is won, but under playable it is played until full.` : "";
  }
  if (square?.takes_marks) return `Under freedom, that gives ${mover} a free move.`;
  const isFull = state.rules.playable && !square?.is_game;
  return `${name} is ${isFull ? "full" : "closed"}, so ${mover} has a free move.`;
}

/**
 * What the player should know before they move.
 * @param {State} state
 */
function warningText({ legal_moves: moves, rules, in_play }) {
  const tying = moves.find(({ starts_game }) => starts_game);
  if (tying) return `${shortened(tying.move)} would tie its board and start a new game there.`;
  if (!moves.some(({ loses }) => loses)) return "";
  const game = in_play ? "this nested game" : "the game";
  return `A ! loses ${game}: it passes the limit of ${rules.sudoku} in a row or column.`;
}

/**
 * How the game in view ended, beyond what `endingText` says.
 * @param {State} state
 */
function closingText(state) {
  const { rules, view } = state;
  const { game, path } = view;
  const { winner, reason } = game.outcome ?? {};
  const isWild = game.line?.some((index) => !game.squares?.[index].outcome?.winner);
  return [
    path && state.outcome && `This nested game: ${endingText(game, state)}.`,
    isWild && "Under wild, a tied board counts for both players.",
    reason === "majority" && "With no three in a row, more boards win.",
    reason === "sudoku" && `The limit is ${rules.sudoku} in a row or column.`,
    path && winner && `${upper(winner)} takes square ${path.at(-1)} of the game around it.`,
  ];
}

/**
 * At most two sentences on the rules that are at work in a position.
 * @param {Moment} moment
 */
export function adviceText({ state, node, mayMove }) {
  const last = state.last_move;
  const sentences = state.view.game.outcome
    ? [...closingText(state), state.outcome && node.branch && SIDE_LINE_ADVICE]
    : [
        last && eventText(last, state),
        last && !state.outcome && targetText(last, state),
        mayMove && (warningText(state) || (!last && FIRST_ADVICE)),
      ];
  return sentences.filter(Boolean).slice(0, 2).join(" ");
}
