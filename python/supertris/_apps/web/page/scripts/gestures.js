// One gesture counts once. The second half of a double click, or a key that is held down, would
// otherwise act on whatever the first had put in its way.

const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 16;

/** Guards whatever lies in an element with `data-once`. */
export function ignoreEchoes() {
  /** @type {MouseEvent | null} A key's click has a place too, which is always the same. */
  let last = null;

  /** @param {MouseEvent} event */
  function judgeClick(event) {
    const isEcho =
      last !== null &&
      event.timeStamp - last.timeStamp < DOUBLE_MS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_PIXELS;
    last = event;
    if (isEcho && event.target instanceof Element && event.target.closest("[data-once]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }

  /** @param {KeyboardEvent} event */
  function judgeKey(event) {
    if (event.key !== "Enter" && event.key !== " ") last = null;
    else if (event.repeat && document.activeElement?.matches("button:not([data-repeats])")) {
      event.preventDefault();
    }
  }

  addEventListener("click", judgeClick, { capture: true });
  addEventListener("keydown", judgeKey, { capture: true });
}
