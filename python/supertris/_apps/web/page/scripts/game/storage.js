// Where games are kept. A tab's address holds the line in view, and its history and its own storage
// hold the whole game. The recent games are shared by all tabs.

import { notify } from "../notice.js";
import { attempt } from "../settings.js";
import { Game, newId } from "./game.js";
import { linkOf, movesText, readLink, readMoves } from "./link.js";

/**
 * @typedef {object} Stored
 * @property {2} version
 * @property {string} id
 * @property {string} link Of the line in view.
 * @property {string} moves Of the main line, as in a link.
 * @property {Partial<Notes>} notes
 * @property {Record<number, number>} ranks By ply, the side lines that the line in view takes.
 * @property {boolean} isPaused
 * @property {number} time
 */

const TAB_GAME = "supertris:game";
const RECENT = "supertris:recent:";
const MOST_PLAIN_GAMES = 30;

/** @type {WeakMap<Game, string>} Each game's contents when this tab last read or wrote them. */
const lastSeen = new WeakMap();
let hasWarned = false;

/** @param {Stored} stored */
const contentsOf = ({ moves, notes }) => JSON.stringify([moves, notes]);

/**
 * @param {() => string | null} textOf
 * @returns {Stored | null} Null too for what a later version stored.
 */
function read(textOf) {
  const stored = attempt(() => JSON.parse(textOf() ?? ""));
  if (stored?.version !== 1) return stored?.version === 2 ? stored : null;
  // Version 1 had only the line in its link.
  const moves = new URLSearchParams(stored.link).get("moves") ?? "";
  return { ...stored, version: 2, moves, ranks: {}, isPaused: false };
}

/** @param {Stored} stored */
function gameFrom(stored) {
  const { ply, ...linked } = readLink(stored.link);
  const game = new Game({ ...linked, ...stored.notes, moves: readMoves(stored.moves) });
  let end = game.root;
  while (end.children.length > 0) end = end.children[stored.ranks[end.ply + 1] ?? 0];
  game.select(end);
  Object.assign(game, { id: stored.id, node: game.line[ply], isPaused: stored.isPaused });
  lastSeen.set(game, contentsOf(stored));
  return game;
}

/** @param {Stored | null | undefined} stored */
const gameOf = (stored) => (stored ? attempt(() => gameFrom(stored)) : null);

/**
 * @param {string} link
 * @param {string | null} text The whole game, for a reload and for the browser's Back button.
 */
export function showAddress(link, text = null) {
  attempt(() => history.replaceState(text, "", link));
}

/** @param {Game} game */
export function keep(game) {
  const { rules: _rules, position: _position, moves, ...notes } = game.toRecord();
  const branches = game.line.filter(({ rank }) => rank > 0);
  /** @type {Stored} */
  const stored = {
    version: 2,
    id: game.id,
    link: linkOf(game),
    moves: movesText(moves),
    notes,
    ranks: Object.fromEntries(branches.map(({ ply, rank }) => [ply, rank])),
    isPaused: game.isPaused,
    time: Date.now(),
  };
  const shared = read(() => localStorage.getItem(RECENT + game.id));
  const [contents, seen] = [contentsOf(stored), lastSeen.get(game)];
  // If another tab has gone on with this game, its work stays, and ours becomes a game of its own.
  const isOvertaken = shared !== null && ![seen, contents].includes(contentsOf(shared));
  const isStale = isOvertaken && contents === seen;
  if (isOvertaken && !isStale) stored.id = game.id = newId();
  lastSeen.set(game, contents);

  const text = JSON.stringify(stored);
  showAddress(stored.link, text);
  attempt(() => sessionStorage.setItem(TAB_GAME, text));
  if (isStale || (moves.length === 0 && !isStudied(stored))) return;
  const isKept = attempt(() => localStorage.setItem(RECENT + game.id, text)) !== null;
  if (!isKept && !hasWarned) notify("The browser has no room for this game. Save it as a record.");
  hasWarned ||= !isKept;
}

/** The game that this tab last held. */
export const gameOfTab = () => gameOf(read(() => sessionStorage.getItem(TAB_GAME)));

/**
 * A link's game, with its notes and side lines if the tab has been there before.
 * @param {string} link
 */
export function linkedGame(link) {
  const known = [() => sessionStorage.getItem(TAB_GAME), () => history.state].map(read);
  return gameOf(known.find((each) => each?.link === link)) ?? new Game(readLink(link));
}

/** @param {Stored} stored */
function isStudied({ notes: { comments = {}, marks = {}, annotations = {}, variations = [] } }) {
  return [comments, marks, annotations, variations].some((each) => Object.keys(each).length > 0);
}

/**
 * Whether an entry has all that another has.
 * @param {Stored} stored
 * @param {Stored} other
 */
function covers(stored, other) {
  const [fields, others] = [stored, other].map(({ link }) => new URLSearchParams(link));
  if (["rules", "position"].some((name) => fields.get(name) !== others.get(name))) return false;
  const isBare = !isStudied(other) && Object.keys(other.notes.tags ?? {}).length === 0;
  if (isBare) return `${stored.moves}.`.startsWith(`${other.moves}.`);
  return contentsOf(stored) === contentsOf(other);
}

/** Drops repeats, and the oldest games that have no notes. Gives the rest, the newest first. */
export function tidyRecent() {
  const entries = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(RECENT))
    .flatMap((key) => read(() => localStorage.getItem(key)) ?? [])
    .sort((one, other) => other.time - one.time);
  /** @type {Stored[]} */
  const kept = [];
  let plainGames = 0;
  for (const stored of entries) {
    const isRepeat = kept.some((newer) => covers(newer, stored));
    if (isRepeat || (!isStudied(stored) && ++plainGames > MOST_PLAIN_GAMES)) {
      localStorage.removeItem(RECENT + stored.id);
    } else kept.push(stored);
  }
  return kept;
}

/** @returns {{game: Game, time: number, setKept: (isKept: boolean) => void}[]} */
export function recentGames() {
  return tidyRecent().flatMap((stored) => {
    const [game, key] = [gameOf(stored), RECENT + stored.id];
    const setKept = (/** @type {boolean} */ isKept) =>
      isKept ? localStorage.setItem(key, JSON.stringify(stored)) : localStorage.removeItem(key);
    return game ? [{ game, time: stored.time, setKept }] : [];
  });
}
