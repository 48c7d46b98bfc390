// The cards beside the board, of which a small window shows one at a time, and an activity's parts.

import { symbol } from "./board/drawings.js";
import { focusBoard } from "./board/keyboard.js";
import { arrange, byId, html, setText } from "./dom.js";
import { report } from "./notice.js";
import { SIDES } from "./words.js";

/** @param {string} name That of a card and its tab. */
export function chooseCard(name) {
  for (const tab of byId("tabs").querySelectorAll("button")) {
    const isChosen = tab.value === name;
    tab.ariaPressed = String(isChosen);
    byId(`${tab.value}-card`).classList.toggle("chosen", isChosen);
  }
}

/**
 * @param {Side} side
 * @param {Node | string} content
 */
function showPlayer(side, content) {
  const place = byId(`seat-${side}`);
  if (typeof content === "string") setText(place, content);
  else if (content.parentNode !== place) place.replaceChildren(content);
}

/** @param {Session} session */
export function showCards(session) {
  const tabs = [...byId("tabs").querySelectorAll("button")];
  /** @type {Activity | null} */
  let shown = null;

  for (const tab of tabs) tab.addEventListener("click", () => chooseCard(tab.value));
  for (const side of SIDES) byId(`seat-${side}`).before(html("span", {}, symbol(side)));
  byId("leave").addEventListener("click", () => {
    (session.activity?.leave?.() ?? session.leave()).then(focusBoard, report);
  });

  session.onActivity(() => {
    const { activity } = session;
    for (const tab of tabs) {
      const isWanted = activity
        ? ["activity", "rules", activity.showsMoves && "moves"].includes(tab.value)
        : tab.value !== "activity";
      tab.hidden = byId(`${tab.value}-card`).hidden = !isWanted;
    }
    for (const id of ["activity-tab", "activity-title"]) setText(byId(id), activity?.title ?? "");
    arrange(byId("activity-panel"), activity ? [activity.panel] : []);
    arrange(byId("activity-buttons"), activity?.buttons ?? []);
    byId("activity-buttons").hidden = !activity;
    byId("board-buttons").hidden = byId("move-tools").hidden = activity !== null;
    byId("seats").hidden = !activity?.players;
    for (const side of SIDES) showPlayer(side, activity?.players?.[side] ?? "");
    if (activity !== shown) chooseCard(activity ? "activity" : "moves");
    shown = activity;
  });
}
