// Where games are kept. A tab's address holds its game, and its history and its own storage add the
// notes. The recent games are shared by all tabs.

import { newId, sharedLength } from "./game.js";
import { linkOf, readLink } from "./link.js";

/** @typedef {{version: 1, id: string, link: string, notes: Partial<Notes>, hasEnded: boolean, time: number}} Stored */

const TAB_GAME = "supertris:game";
const RECENT = "supertris:recent:";
const MOST_RECENT_GAMES = 30;
// Undoing this many moves to play another is a second thought, not a game worth keeping.
const LONGEST_TAKE_BACK = 2;

/**
 * Storage can be full or forbidden, and browsers limit how often an address may change. Play must
 * go on regardless.
 * @template T
 * @param {() => T} action
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

/**
 * @param {() => string | null} textOf
 * @returns {Stored | null}
 */
const read = (textOf) => attempt(() => JSON.parse(textOf() ?? ""));

/** @param {Stored | null} stored */
const gameOf = (stored) =>
  stored && attempt(() => ({ ...readLink(stored.link), ...stored.notes, id: stored.id }));

/** @param {Stored} stored */
const wordsOf = ({ link }) => new URLSearchParams(link).get("moves")?.split(".") ?? [];

/**
 * For comparing. An entry of version 0.1.0 has no annotations or variations.
 * @param {Stored} stored
 */
const notesText = ({ notes: { annotations = {}, variations = [], ...others } }) =>
  JSON.stringify([others, annotations, variations]);

/**
 * Whether one entry may take another's place. It may drop only this tab's own second thoughts.
 * @param {Stored} stored
 * @param {Stored} old
 */
function supersedes(stored, old) {
  const oldWords = wordsOf(old);
  const dropped = oldWords.length - sharedLength(oldWords, wordsOf(stored));
  if (dropped === 0) return true;
  const isOwn = old.link === read(() => sessionStorage.getItem(TAB_GAME))?.link;
  const keepsNotes = notesText(stored) === notesText(old);
  return isOwn && keepsNotes && !old.hasEnded && dropped <= LONGEST_TAKE_BACK;
}

/** @type {Map<string, string>} The new names of games that have parted from their old entries. */
const renamed = new Map();

/**
 * @param {Game} game
 * @param {boolean} isOver At its ply.
 */
export function keep(game, isOver) {
  const { tags, comments, marks, annotations, variations } = game;
  /** @type {Stored} */
  const stored = {
    version: 1,
    id: renamed.get(game.id) ?? game.id,
    link: linkOf(game),
    notes: { tags, comments, marks, annotations, variations },
    hasEnded: isOver,
    time: Date.now(),
  };
  const old = read(() => localStorage.getItem(RECENT + stored.id));
  if (old && !supersedes(stored, old)) {
    stored.id = newId();
    renamed.set(game.id, stored.id);
  } else if (old?.hasEnded) {
    stored.hasEnded = true;
  }
  const text = JSON.stringify(stored);
  attempt(() => history.replaceState(text, "", stored.link));
  attempt(() => sessionStorage.setItem(TAB_GAME, text));
  if (game.moves.length > 0) attempt(() => localStorage.setItem(RECENT + stored.id, text));
}

/** The game that this tab last held. */
export const gameOfTab = () => gameOf(read(() => sessionStorage.getItem(TAB_GAME)));

/** The game that the address names, with its notes if the tab has been here before. */
export function linkedGame() {
  if (!location.hash) return null;
  const known = [() => history.state, () => sessionStorage.getItem(TAB_GAME)].map(read);
  return (
    gameOf(known.find((each) => each?.link === location.hash) ?? null) ?? readLink(location.hash)
  );
}

/** The newest first. Repeats, and those past the limit, are dropped. */
export function recentGames() {
  const entries = (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(RECENT))
    .flatMap((key) => read(() => localStorage.getItem(key)) ?? [])
    .sort((one, other) => other.time - one.time);
  const seen = new Set();
  return entries.flatMap((stored) => {
    const game = gameOf(stored);
    if (!game) return [];
    const contents = JSON.stringify([
      game.rules,
      game.position,
      wordsOf(stored),
      notesText(stored),
    ]);
    if (seen.size < MOST_RECENT_GAMES && !seen.has(contents)) {
      seen.add(contents);
      return [{ game, time: stored.time }];
    }
    localStorage.removeItem(RECENT + stored.id);
    return [];
  });
}

/** @param {string} name */
export const setting = (name) => attempt(() => localStorage.getItem(`supertris:${name}`));

/**
 * @param {string} name
 * @param {string} value
 */
export function keepSetting(name, value) {
  attempt(() => localStorage.setItem(`supertris:${name}`, value));
}
