// A game as the part of a link after its #. docs/playing/browser.md has the format.

import { sharedLength } from "./game.js";
import { DEFAULT_LEVEL, PERSON, STRONGEST_LEVEL } from "./players.js";

const VERSION = "1";
// Sharing fewer steps than this with the move before would not make a move shorter.
const LEAST_SHARED = 4;

/**
 * @param {string} move
 * @param {string} previous
 */
function wordFor(move, previous) {
  let length = 0;
  while (length < move.length && move[length] === previous[length]) length++;
  const shared = Math.ceil(length / 2);
  if (shared < LEAST_SHARED) return move.replaceAll("-", "");
  return `${shared}_${move.slice(2 * shared).replaceAll("-", "")}`;
}

/** The last game written. Most of its words serve again, which matters at level 255. */
let written = { moves: [""], words: [""] };

/** @param {string[]} moves */
export function movesText(moves) {
  const known = sharedLength(moves, written.moves);
  const words = moves.map((move, ply) =>
    ply < known ? written.words[ply] : wordFor(move, moves[ply - 1] ?? ""),
  );
  written = { moves, words };
  return words.join(".");
}

/** @param {string} text */
export function readMoves(text) {
  let previous = "";
  return (text ? text.split(".") : []).map((word) => {
    const [, shared = "0", steps] = word.match(/^(?:(\d{1,3})_)?([1-9]{0,257})$/) ?? [];
    if (steps === undefined) throw new Error("This link is damaged: one of its moves is no move.");
    const start = previous.slice(0, Math.max(2 * Number(shared) - 1, 0));
    previous = [...(start ? [start] : []), ...steps].join("-");
    return previous;
  });
}

/**
 * It holds the line in view.
 * @param {Game} game
 */
export function linkOf(game) {
  const fields = new URLSearchParams({ v: VERSION, rules: game.rules });
  fields.set("x", String(game.levels.x));
  fields.set("o", String(game.levels.o));
  if (game.position !== null) fields.set("position", game.position);
  const { moves, node } = game;
  if (node.ply < moves.length) fields.set("ply", String(node.ply));
  if (moves.length > 0) fields.set("moves", movesText(moves));
  return `#${fields}`;
}

/**
 * The back end judges the rules, the position and the moves.
 * @param {string} link From its # on.
 */
export function readLink(link) {
  const fields = new URLSearchParams(link.slice(1));
  if (fields.get("v") !== VERSION) {
    throw new Error("This link is damaged, or comes from a newer supertris.");
  }
  /** @type {(name: string, highest: number, usual: number) => number} */
  const number = (name, highest, usual) => {
    const text = fields.get(name) ?? String(usual);
    if (/^\d+$/.test(text) && Number(text) <= highest) return Number(text);
    throw new Error(`This link is damaged: its ${name} must be from 0 to ${highest}.`);
  };
  const moves = readMoves(fields.get("moves") ?? "");
  return {
    rules: fields.get("rules") ?? "classic",
    position: fields.get("position"),
    moves,
    ply: number("ply", moves.length, moves.length),
    levels: {
      x: number("x", STRONGEST_LEVEL, PERSON),
      o: number("o", STRONGEST_LEVEL, DEFAULT_LEVEL),
    },
  };
}
