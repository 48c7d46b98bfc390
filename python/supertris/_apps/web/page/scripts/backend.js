// The back end behind api.js: the server's routes. The static site has js/site/backend.ts instead.
// Each route is free of side effects, so a request can always be sent again.

import { notify } from "./notice.js";

const BUSY = 429;
const RETRY_MS = 700;
const UNREACHABLE = "The server is not answering. Your game is safe: run supertris serve again.";

/**
 * Never returns once the request's signal is aborted.
 * @param {string} route
 * @param {RequestInit} request
 * @param {boolean} isPatient Whether to wait out a busy or stopped server, which takes a signal.
 */
async function send(route, request, isPatient = true) {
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
    const problem = response?.status === BUSY ? "The server is busy. Waiting…" : UNREACHABLE;
    if (!signal || !isPatient) throw new Error(problem);
    notify(problem);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    signal.throwIfAborted();
  }
}

/** @type {import("./api.js").BackEnd} */
export const backEnd = {
  lacks: {},
  post(route, body, signal = null) {
    const headers = { "Content-Type": "application/json" };
    return send(route, { headers, body: JSON.stringify(body), signal });
  },
  read(data, options, signal) {
    return send(`read?${new URLSearchParams(options)}`, { body: data, signal }, false);
  },
  async ruleOptions() {
    return (await send("options", { method: "GET", signal: new AbortController().signal })).options;
  },
};
