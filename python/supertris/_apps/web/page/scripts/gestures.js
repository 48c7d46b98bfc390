// One gesture counts once. The second half of a double click, or a key that is held down, would
// otherwise act on whatever the first had put in its way.

const DOUBLE_MS = 500;
const DOUBLE_PIXELS = 16;

/**
 * @param {MouseEvent} click
 * @param {string} selector
 */
const around = ({ target }, selector) => target instanceof Element && target.closest(selector);

/** Guards whatever lies in an element with `data-once`, and what a dialog covers or uncovers. */
export function ignoreEchoes() {
  /** @type {MouseEvent | null} A key's click has a place too, which is always the same. */
  let last = null;

  /** @param {MouseEvent} event */
  function judgeClick(event) {
    const first = last;
    last = event;
    const isEcho =
      first !== null &&
      event.timeStamp - first.timeStamp < DOUBLE_MS &&
      Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_PIXELS;
    if (!isEcho) return;
    const isInOtherDialog = event.detail > 0 && around(event, "dialog") !== around(first, "dialog");
    if (isInOtherDialog || around(event, "[data-once]")) {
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
