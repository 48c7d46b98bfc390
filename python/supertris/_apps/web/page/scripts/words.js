// Small pieces of what the page says.

import { shortened } from "./paths.js";

/** @type {Side[]} */
export const SIDES = ["x", "o"];

/** @param {Side} side */
export const upper = (side) => side.toUpperCase();

/** @param {Side} side */
export const opponentOf = (side) => (side === "x" ? "o" : "x");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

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

/** @param {Side | null} winner */
export const winnerText = (winner) => (winner ? `${upper(winner)} wins` : "Draw");

/**
 * @param {string} result A record's: 1-0, 0-1 or a draw's.
 * @returns {Side | null}
 */
export const winnerOf = (result) => (result === "1-0" ? "x" : result === "0-1" ? "o" : null);

/**
 * A move's number as a record has it: "3." for X's move, and "3…" for O's.
 * @param {Game} game
 * @param {MoveNode} node
 */
export function numberText(game, { ply }) {
  const { side, number } = game.turnAt(ply);
  return `${number}${side === "x" ? "." : "…"}`;
}

/**
 * @param {Game} game
 * @param {MoveNode} node
 */
export const moveText = (game, node) => `${numberText(game, node)} ${shortened(node.move)}`;
