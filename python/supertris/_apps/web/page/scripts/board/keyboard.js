// The board is one stop for the Tab key. Inside it, the arrows and the digits move the focus.

import { depthOf, stepOf } from "../paths.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * @param {Element} game
 * @param {number} row
 * @param {number} column
 * @returns {HTMLButtonElement | undefined} A nested game is one button for all of its square.
 */
function buttonAt(game, row, column) {
  if (Math.min(row, column) < 0 || Math.max(row, column) > 8) return undefined;
  const square = game.children[3 * Math.floor(row / 3) + Math.floor(column / 3)];
  const buttons = square.querySelectorAll("button");
  return buttons[3 * (row % 3) + (column % 3)] ?? buttons[0];
}

/** @param {HTMLButtonElement} button */
function placeOf(button) {
  const path = button.dataset.path ?? "";
  const last = (/** @type {number} */ back) => stepOf(path, depthOf(path) - back);
  const [square, cell] = button.matches(".cell") ? [last(2), last(1)] : [last(1), 4];
  return [3 * Math.floor(square / 3) + Math.floor(cell / 3), 3 * (square % 3) + (cell % 3)];
}

/**
 * @param {HTMLButtonElement} button
 * @param {string} key
 */
function neighbourOf(button, key) {
  const [game, arrow] = [button.closest(".game"), ARROWS[key]];
  if (/^[1-9]$/.test(key)) return button.parentElement?.querySelectorAll("button")[Number(key) - 1];
  if (!game || !arrow) return undefined;
  const [row, column] = placeOf(button);
  const distance = button.matches(".cell") ? 1 : 2;
  return buttonAt(game, row + distance * arrow[0], column + distance * arrow[1]) ?? button;
}

/**
 * @param {Element} game
 * @param {Element | null | undefined} chosen
 */
function makeTabStop(game, chosen) {
  for (const button of game.querySelectorAll("button"))
    button.tabIndex = button === chosen ? 0 : -1;
}

/** For a control that is about to vanish, and would leave the focus nowhere. */
export function focusBoard() {
  const stop = document.querySelector('#stage .game:not([inert]) [tabindex="0"]');
  if (stop instanceof HTMLElement) stop.focus();
}

/** @param {HTMLElement} stage */
export function steerByKeys(stage) {
  stage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const next = event.target instanceof HTMLButtonElement && neighbourOf(event.target, event.key);
    if (!next) return;
    event.preventDefault();
    makeTabStop(stage, next);
    next.focus();
  });
}

/**
 * Carries the focus across a redrawing. It follows play to the board that must be played in.
 * @param {HTMLElement} stage
 * @param {HTMLElement} game The new drawing.
 * @param {() => void} show Puts that on the stage.
 */
export function keepFocus(stage, game, show) {
  const old = stage.contains(document.activeElement) ? document.activeElement : null;
  const same = `[data-path="${old?.getAttribute("data-path")}"]`;
  const choices = [`.legal${same}`, ".legal", ".playable .nested", same, ".last", "button"];
  const heir = choices.map((choice) => game.querySelector(choice)).find(Boolean);
  makeTabStop(game, heir);
  show();
  if (old && heir instanceof HTMLElement) heir.focus();
}
