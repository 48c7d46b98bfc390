// Under sudoku, each player's marks per row and column, on the edges of the game in view.

import { byId, classes, html } from "../dom.js";
import { keepSetting, setting } from "../settings.js";
import { SIDES, upper } from "../words.js";
import { symbol } from "./drawings.js";

/**
 * @param {State} state
 * @param {Side} side
 * @param {"rows" | "columns"} kind
 */
function edge({ rules, view }, side, kind) {
  const counts = view.counts[side][kind];
  const limit = rules.sudoku ?? Infinity;
  const numbers = counts.map((count) => {
    const name = classes({ count: true, "at-limit": count === limit, "over-limit": count > limit });
    return html("span", { class: name }, String(count));
  });
  const label = `${upper(side)}'s marks in ${kind} 1 to 9, of ${limit} allowed: ${counts.join(", ")}`;
  return html(
    "div",
    { class: `edge ${kind} ${side}`, role: "img", "aria-label": label },
    ...[0, 3, 6].map((first) => html("div", { class: "band" }, ...numbers.slice(first, first + 3))),
  );
}

/** Whether the counts are on the page. */
export const showsCounts = () => byId("frame").classList.contains("has-counts");

/** @param {Session} session */
export function showCounts(session) {
  const toggle = byId("counts-switch", HTMLInputElement);
  toggle.checked = setting("counts") !== "false";

  function draw() {
    const { state } = session.moment;
    const sides = state.rules.sudoku && toggle.checked ? SIDES : [];
    toggle.ariaChecked = String(toggle.checked);
    byId("counts-label").hidden = !state.rules.sudoku;
    byId("frame").classList.toggle("has-counts", sides.length > 0);
    byId("counts").replaceChildren(
      ...sides.flatMap((side) => [
        symbol(side),
        edge(state, side, "rows"),
        edge(state, side, "columns"),
      ]),
    );
  }

  toggle.addEventListener("change", () => {
    keepSetting("counts", String(toggle.checked));
    draw();
  });
  session.onChange(draw);
}
