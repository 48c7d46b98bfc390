// A puzzle as the part of a link after its #. It holds the position, so it outlives any set.

import { post } from "../api.js";

export const LINK_FIELD = "puzzle";
const VERSION = "1";

/** @param {Puzzle} puzzle */
export function puzzleLink({ rules, position }) {
  return `#${new URLSearchParams({ [LINK_FIELD]: VERSION, rules, position })}`;
}

/**
 * The link's rules and position, as the back end writes them.
 * @param {URLSearchParams} fields
 * @param {AbortSignal} signal
 */
export async function readPuzzleLink(fields, signal) {
  const [rules, position] = [fields.get("rules") ?? "classic", fields.get("position")];
  if (fields.get(LINK_FIELD) !== VERSION || !position) {
    throw new Error("This link is damaged, or comes from a newer supertris.");
  }
  const state = await post("state", { rules, position }, signal);
  return { rules: state.rules.text, position: state.position };
}
