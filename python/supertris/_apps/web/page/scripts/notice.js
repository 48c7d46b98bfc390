// One short message under the board.

import { byId, setText } from "./dom.js";

const SHOWN_MS = 5000;
let timer = 0;

/** @param {string} text */
export function notify(text) {
  const notice = byId("notice");
  setText(notice, text);
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Whether an error only says that a request was no longer wanted.
 * @param {unknown} error
 */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/** @param {unknown} error */
export function report(error) {
  if (!isAbort(error)) notify(messageOf(error));
}
