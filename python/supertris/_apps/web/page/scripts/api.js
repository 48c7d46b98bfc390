// The server's routes. Each is free of side effects, so a request can always be sent again.

import { notify } from "./notice.js";

const BUSY = 429;
const RETRY_MS = 700;
const UNREACHABLE = "The server is not answering. Your game is safe: run supertris serve again.";

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function sleep(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/**
 * With a signal, this waits out a busy or stopped server, and never returns once it is aborted.
 * @param {string} route
 * @param {RequestInit} request
 */
async function send(route, request) {
  const { signal } = request;
  for (let tries = 0; ; tries++) {
    const response = await fetch(`api/${route}`, { method: "POST", ...request }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    signal?.throwIfAborted();
    if (response?.ok && answer) {
      if (tries > 0) notify("");
      return answer;
    }
    if (response && !response.ok && response.status !== BUSY) {
      throw new Error(answer?.detail ?? `The server answered ${response.status}.`);
    }
    const problem = response?.status === BUSY ? "The engine is busy. Waiting…" : UNREACHABLE;
    if (!signal) throw new Error(problem);
    notify(problem);
    await sleep(RETRY_MS, signal);
  }
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Routes[Route][0]} body
 * @param {AbortSignal | null} signal
 * @returns {Promise<Routes[Route][1]>}
 */
export function post(route, body, signal = null) {
  const headers = { "Content-Type": "application/json" };
  return send(route, { headers, body: JSON.stringify(body), signal });
}

/** @returns {Promise<RuleOption[]>} */
export async function ruleOptions() {
  return (await send("options", { method: "GET", signal: new AbortController().signal })).options;
}

/**
 * @param {Blob | string} data A position or records. A file goes as it is, in its own encoding.
 * @param {string} rules For a position or bare moves.
 * @returns {Promise<{games: NotedGame[], errors: string[]}>}
 */
export function read(data, rules) {
  return send(`read?${new URLSearchParams({ rules })}`, { body: data });
}
