// The games that hold the one in view, as a way to any level.

import { byId, html, redraw } from "./dom.js";
import { thumbnail } from "./drawings.js";
import { focusBoard } from "./keyboard.js";
import { depthOf, prefixOf, stepOf } from "./paths.js";

// The root and this many of the nearest parents get buttons. A list reaches the others.
const NEAREST = 1;

/** @param {number} level */
const nameOf = (level) => (level === 0 ? "Main game" : `Level ${level}`);

/** @param {import("./session.js").Session} session */
export function showTrail(session) {
  const trail = byId("trail");
  session.onChange(({ state }) => {
    const { path, parents } = state.view;
    const level = depthOf(path);
    // Looking outwards from the game in play keeps the way back in.
    const deepest = state.in_play.startsWith(path) ? state.in_play : path;
    trail.hidden = state.rules.fractal === null;

    /** @param {number} shown */
    const crumb = (shown) =>
      html(
        "button",
        {
          type: "button",
          "data-key": shown,
          "aria-current": shown === level ? "location" : null,
          click: () => session.lookAt(prefixOf(path, shown)),
        },
        shown < level && thumbnail(parents[shown], stepOf(path, shown)),
        nameOf(shown),
      );
    const levels = Array.from({ length: depthOf(deepest) + 1 }, (_, shown) => shown);
    const shown = levels.filter((each) => each === 0 || (each <= level && each >= level - NEAREST));
    const separator = () => html("span", { "aria-hidden": true }, "›");
    const items = shown.flatMap((each) => (each > 0 ? [separator(), crumb(each)] : [crumb(each)]));

    if (levels.length > NEAREST + 2) {
      const list = html("select", { "aria-label": "Level in view", "data-key": "levels" });
      list.append(...levels.map((each) => new Option(nameOf(each), "", false, each === level)));
      list.addEventListener("change", () => session.lookAt(prefixOf(deepest, list.selectedIndex)));
      if (level > 0) items.splice(-2); // The list stands for the last button.
      items.push(list);
    }
    if (path !== state.in_play && !state.outcome) {
      const click = () => {
        focusBoard();
        session.lookAt(null);
      };
      items.push(html("button", { type: "button", class: "primary", click }, "Back to play"));
    }
    redraw(trail, ...items);
  });
}
