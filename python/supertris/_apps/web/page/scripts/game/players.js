// Who plays each side, and under what name a record has their moves.

import { SIDES, upper } from "../words.js";

export const PERSON = 0;
export const STRONGEST_LEVEL = 10;
export const DEFAULT_LEVEL = 5;
export const TWO_PEOPLE = { x: PERSON, o: PERSON };

const ENGINE_NAME = /^supertris level \d+$/;

/** @param {number} level */
const usualName = (level) => (level === PERSON ? "Person" : `supertris level ${level}`);

/**
 * The tag that names the player, or that would. Chess tools call X White and O Black.
 * @param {Pick<Game, "tags">} game
 * @param {Side} side
 */
export function nameTag({ tags }, side) {
  const names = [upper(side), side, side === "x" ? "White" : "Black"];
  return names.find((name) => name in tags) ?? names["White" in tags || "Black" in tags ? 2 : 0];
}

/**
 * The name that a record gives the player, if any.
 * @param {Pick<Game, "tags">} game
 * @param {Side} side
 * @returns {string | undefined}
 */
export const taggedName = (game, side) => game.tags[nameTag(game, side)];

/**
 * @param {Pick<Game, "tags" | "levels">} game
 * @param {Side} side
 */
export const nameOf = (game, side) => taggedName(game, side) ?? usualName(game.levels[side]);

/**
 * Whether a person is playing the engine, and not studying a finished game or a named player's.
 * @param {Game} game
 */
export function isLive(game) {
  const { end, levels } = game;
  const names = SIDES.flatMap((side) => nameOf(game, side).split(" and "));
  const isOwn = names.every((name) => name === usualName(PERSON) || ENGINE_NAME.test(name));
  const isAgainstEngine = (levels.x === PERSON) !== (levels.o === PERSON);
  return isOwn && isAgainstEngine && !end.endsGame && !game.resultAt(end);
}

/**
 * Gives a side to another player. The moves so far stay the old one's.
 * @param {Game} game
 * @param {Side} side
 * @param {number} level
 */
export function handOver(game, side, level) {
  const hasMoved = game.end.ply >= (game.turnAt(1).side === side ? 1 : 2);
  if (hasMoved) game.tags[nameTag(game, side)] = nameOf(game, side);
  game.levels[side] = level;
}

/**
 * Says who made the new move that is on the board, if the side bears another's name: in that name
 * if the move is part of the game itself, and in a comment if the engine made it.
 * @param {Game} game
 * @param {number} level
 */
export function credit(game, level) {
  const { node } = game;
  const { side } = game.turnAt(node.ply);
  const [player, names] = [usualName(level), taggedName(game, side)?.split(" and ")];
  const isPlayer = (/** @type {string} */ name) =>
    level === PERSON ? !ENGINE_NAME.test(name) : name === player;
  if (!names || names.some(isPlayer)) return;
  if (!node.branch) game.tags[nameTag(game, side)] += ` and ${player}`;
  const note = `${player} plays ${upper(side)} from here`;
  if (level === PERSON || node.history().some(({ comments }) => comments.includes(note))) return;
  node.comments = [note];
}
