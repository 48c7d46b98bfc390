// What the browser remembers: the secret that holds its seats, a name, and its last games.

import { attempt, keepSetting, setting } from "../settings.js";

const SECRET_BYTES = 16;
const GAMES_LISTED = 12;
const GAMES = "friends-v1";

const bytes = crypto.getRandomValues(new Uint8Array(SECRET_BYTES));
const newSecret = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** It goes to the server alone, and never into an address. */
export function secret() {
  const kept = setting("friend-secret");
  if (!kept) keepSetting("friend-secret", newSecret);
  return kept || newSecret;
}

export const ownName = () => setting("friend-name") ?? "";

/** @param {string} name */
export const keepOwnName = (name) => keepSetting("friend-name", name);

/** @returns {{id: string, text: string}[]} The latest first. */
export function listedGames() {
  const games = attempt(() => JSON.parse(setting(GAMES) ?? ""));
  return Array.isArray(games) ? games : [];
}

/**
 * @param {string} id
 * @param {string | null} text Null takes the game off the list.
 */
export function listGame(id, text) {
  const others = listedGames().filter((game) => game.id !== id);
  const games = text === null ? others : [{ id, text }, ...others];
  keepSetting(GAMES, JSON.stringify(games.slice(0, GAMES_LISTED)));
}
