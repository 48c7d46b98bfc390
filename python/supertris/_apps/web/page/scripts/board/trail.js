// The games that hold the one in view, as a way to any level.

import { byId, html, onPress, redraw, setEnabled } from "../dom.js";
import { depthOf, prefixOf, stepOf } from "../paths.js";
import { thumbnail } from "./drawings.js";
import { focusBoard } from "./keyboard.js";

// With more levels than these, a list takes the place of their buttons.
const MOST_BUTTONS = 3;

/** @param {number} level */
const nameOf = (level) => (level === 0 ? "Main game" : `Level ${level}`);

/**
 * @param {Session} session
 * @param {View} view
 * @param {string} deepest The path of the last level.
 */
function crumbs(session, { path, parents }, deepest) {
  const inView = depthOf(path);
  const levels = Array.from({ length: depthOf(deepest) + 1 }, (_, level) => level);
  /** @param {number} level */
  const crumb = (level) =>
    html(
      "button",
      {
        type: "button",
        "data-key": level,
        "aria-current": level === inView ? "location" : null,
        click: () => session.lookAt(prefixOf(deepest, level)),
      },
      level < inView && thumbnail(parents[level], stepOf(path, level)),
      nameOf(level),
    );
  if (levels.length <= MOST_BUTTONS) return levels.map(crumb);
  const list = html("select", { "aria-label": "Level in view", "data-key": "levels" });
  list.append(...levels.map((level) => new Option(nameOf(level), "", false, level === inView)));
  list.addEventListener("change", () => session.lookAt(prefixOf(deepest, list.selectedIndex)));
  return [crumb(0), list];
}

/** @param {Session} session */
export function showTrail(session) {
  let drawn = "";
  onPress(byId("back-to-play"), () => {
    focusBoard();
    session.lookAt(null);
  });
  session.onChange(({ state }) => {
    const { path, parents } = state.view;
    // Looking outwards from the game in play keeps the way back in.
    const deepest = state.in_play.startsWith(path) ? state.in_play : path;
    byId("trail").hidden = state.rules.fractal === null;
    setEnabled(byId("back-to-play"), path !== state.in_play && !state.outcome);
    // Most moves change nothing here, and a redrawing would lose a click or close the list.
    const wanted = [path, deepest, parents].join(" ");
    if (wanted !== drawn) redraw(byId("levels"), ...crumbs(session, state.view, deepest));
    drawn = wanted;
  });
}
