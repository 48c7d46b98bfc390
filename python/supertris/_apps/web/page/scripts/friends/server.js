// The line to the referee. Unlike the requests of api.js, these change what the server keeps.

import { sleep } from "../api.js";
import { report } from "../notice.js";
import { secret } from "./memory.js";

const RETRY_MS = 700;
// The server sends the game at least every 5 seconds. A line can die without ever closing.
const LONGEST_SILENCE_MS = 12_000;
const CLOSED_FOR_GOOD = 1008;
const CLOSED_FOR_NOW = 1013;

/**
 * @param {string} route
 * @param {RequestInit} request
 */
async function ask(route, request = {}) {
  const signal = AbortSignal.timeout(LONGEST_SILENCE_MS);
  const response = await fetch(`api/friends/${route}`, { ...request, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.detail ?? "the server is not answering");
}

/**
 * @param {Invitation} invitation
 * @returns {Promise<string>} The game's id.
 */
export async function invite(invitation) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ ...invitation, secret: secret() });
  return (await ask("games", { method: "POST", headers, body })).id;
}

/** @returns {Promise<string[]>} The origins at which other devices reach the server. */
export const sharedOrigins = async () => (await ask("addresses")).addresses;

/** @param {string} link */
export const qrCodeOf = (link) => `api/friends/qr?${new URLSearchParams({ link })}`;

/**
 * @typedef {object} Listener
 * @property {(view: FriendView) => void} onView
 * @property {(cause: string) => void} onRefusal Of an action.
 * @property {(cause: string | null, isGone: boolean) => void} onLoss Of the connection. There is a
 *   cause if the server turned it away, and `isGone` if it does not have the game.
 */

/** Follows one game, and connects again whenever it must, until the signal aborts. */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;

  /**
   * @param {string} id
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(id, listener, signal) {
    const address = new URL(`api/friends/games/${encodeURIComponent(id)}`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    signal.addEventListener("abort", () => this.#socket?.close());

    const follow = async () => {
      for (;;) {
        await this.#listen(address, listener, signal);
        // Browsers wait longer after each WebSocket that fails, so a plain request goes first.
        do await sleep(RETRY_MS, signal);
        while (!(await sharedOrigins().catch(() => null)));
        signal.throwIfAborted();
      }
    };
    follow().catch(report);
  }

  /** @param {FriendAction} action It is lost if the connection is. */
  send(action) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(action));
  }

  /**
   * @param {URL} address
   * @param {Listener} listener
   * @param {AbortSignal} signal
   * @returns {Promise<void>} When the connection is lost.
   */
  #listen(address, listener, signal) {
    const socket = new WebSocket(address);
    this.#socket = socket;
    /** @type {string[] | null} Null until the server has let us in. */
    let moves = null;
    let refusal = "";

    return new Promise((resolve) => {
      const giveUp = (code = 0) => {
        clearTimeout(watchdog);
        socket.onmessage = socket.onclose = null;
        socket.close();
        const isRefused = code === CLOSED_FOR_GOOD || code === CLOSED_FOR_NOW;
        if (!signal.aborted) listener.onLoss(isRefused ? refusal : null, code === CLOSED_FOR_GOOD);
        resolve();
      };
      let watchdog = setTimeout(giveUp, LONGEST_SILENCE_MS);

      socket.onopen = () => socket.send(JSON.stringify({ secret: secret() }));
      socket.onclose = ({ code }) => giveUp(code);
      socket.onmessage = ({ data }) => {
        clearTimeout(watchdog);
        watchdog = setTimeout(giveUp, LONGEST_SILENCE_MS);
        const { detail, since, ...view } = JSON.parse(data);
        if (detail === undefined) {
          moves = [...(moves ?? []).slice(0, since), ...view.moves];
          listener.onView({ ...view, moves });
        } else if (moves) listener.onRefusal(detail);
        else refusal = detail;
      };
    });
  }
}
