// The one way from the page to the rules, the engine and records, whichever back end has them.

import { backEnd } from "./backend.js";

/** @typedef {"dialects" | "pictures" | "friends"} Feature What only a server can do. */

/** @typedef {{games: Partial<NotedGame>[], errors: string[], warnings?: string[]}} Read */

/**
 * A refusal is an `Error` with the cause. Once its signal is aborted, a request never returns.
 * @typedef {object} BackEnd
 * @property {Partial<Record<Feature, string>>} lacks What it cannot do, with words that say so.
 * @property {<Route extends keyof Routes>(
 *   route: Route, body: Routes[Route][0], signal?: AbortSignal | null,
 * ) => Promise<Routes[Route][1]>} post
 * @property {(data: Blob | string, options: ReadOptions, signal: AbortSignal) => Promise<Read>} read
 *   Reads a position or records. A file goes as it is, in its own encoding.
 * @property {() => Promise<RuleOption[]>} ruleOptions
 */

export const { lacks, post, read, ruleOptions } = backEnd;

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function sleep(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
