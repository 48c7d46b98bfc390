// What the browser remembers of puzzles. Each use reads it anew, since other tabs write it too.

import { attempt, keepSetting, setting } from "../settings.js";

// The name holds the format's version, so a page never overwrites a newer one's progress.
const SETTING = "puzzles-v1";
const MOST_MISSED_WINS = 100;

/**
 * @typedef {object} Progress
 * @property {Record<string, PuzzleStanding>} standings By `keyOf`, which outlives any change of set.
 * @property {Puzzle[]} missed The user's missed wins, from the latest game first.
 * @property {string} last The key of the puzzle that was last opened.
 */

/** @param {Pick<Puzzle, "rules" | "position">} puzzle */
export const keyOf = ({ rules, position }) => `${rules} ${position}`;

/** @param {PuzzleStanding | undefined} standing */
export const isSolved = (standing) => standing === "solved" || standing === "perfect";

/** @returns {Progress} */
export function progress() {
  return {
    standings: {},
    missed: [],
    last: "",
    ...attempt(() => JSON.parse(setting(SETTING) ?? "")),
  };
}

/** @param {Partial<Progress>} changes */
const keep = (changes) => keepSetting(SETTING, JSON.stringify({ ...progress(), ...changes }));

/** @param {Puzzle} puzzle */
export const noteOpened = (puzzle) => keep({ last: keyOf(puzzle) });

/**
 * A puzzle that is solved stays as it is, whatever happens in it later.
 * @param {Puzzle} puzzle
 * @param {"tried" | "solved"} event
 */
export function noteAttempt(puzzle, event) {
  const [{ standings }, key] = [progress(), keyOf(puzzle)];
  if (isSolved(standings[key])) return;
  standings[key] = event === "solved" && !standings[key] ? "perfect" : event;
  keep({ standings });
}

/** @param {Puzzle[]} puzzles */
export function noteMissed(puzzles) {
  const keys = new Set(puzzles.map(keyOf));
  const older = progress().missed.filter((each) => !keys.has(keyOf(each)));
  keep({ missed: [...puzzles, ...older].slice(0, MOST_MISSED_WINS) });
}
