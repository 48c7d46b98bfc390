// Where games are kept. A tab's address holds its game, and its own storage adds the notes. The
// recent games are shared by all tabs.

import { linkOf, readLink } from "./link.js";

/** @typedef {Notes & {version: 1, id: string, link: string, time: number}} Stored */

const TAB_GAME = "supertris:game";
const RECENT = "supertris:recent:";
const MOST_RECENT_GAMES = 30;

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
 * @returns {{game: Game, link: string, time: number} | null}
 */
function restore(textOf) {
  return attempt(() => {
    /** @type {Stored} */
    const { id, link, tags, comments, marks, time } = JSON.parse(textOf() ?? "");
    return { game: { ...readLink(link), id, tags, comments, marks }, link, time };
  });
}

/** @param {Game} game */
export function keep(game) {
  const { id, tags, comments, marks } = game;
  /** @type {Stored} */
  const stored = { version: 1, id, link: linkOf(game), tags, comments, marks, time: Date.now() };
  const text = JSON.stringify(stored);
  attempt(() => history.replaceState(null, "", stored.link));
  attempt(() => sessionStorage.setItem(TAB_GAME, text));
  if (game.moves.length > 0) attempt(() => localStorage.setItem(RECENT + id, text));
}

const storedByTab = () => restore(() => sessionStorage.getItem(TAB_GAME));

/** The game that this tab last held. */
export const gameOfTab = () => storedByTab()?.game ?? null;

/** The game that the address names, unless that is the tab's own. */
export function linkedGame() {
  return location.hash && location.hash !== storedByTab()?.link ? readLink(location.hash) : null;
}

/** The newest first. Those past the limit are dropped. */
export function recentGames() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const found = keys
    .filter((key) => key.startsWith(RECENT))
    .flatMap((key) => restore(() => localStorage.getItem(key)) ?? [])
    .sort((one, other) => other.time - one.time);
  for (const { game } of found.splice(MOST_RECENT_GAMES)) localStorage.removeItem(RECENT + game.id);
  return found;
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
