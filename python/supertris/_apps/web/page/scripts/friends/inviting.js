// "Play a friend": a new invitation, or on the static site the way to play without a server.

import { ruleFields, rulesOf } from "../dialogs/rule-fields.js";
import { html } from "../dom.js";
import { SIDES } from "../words.js";
import { labelled, nameField, showDialog, takeName } from "./dialog.js";
import { listedGames } from "./memory.js";
import { invite } from "./server.js";

/** @param {(id: string) => void} open */
function gamesToResume(open) {
  const items = listedGames().map(({ id, text }) =>
    html("li", {}, html("button", { type: "button", click: () => open(id) }, text)),
  );
  if (items.length === 0) return null;
  const summary = html("summary", {}, `Your games with friends (${items.length})`);
  return html("details", { class: "friend-games" }, summary, html("ul", {}, ...items));
}

function clockFields() {
  const number = { type: "number", required: "", disabled: "" };
  const minutes = { name: "minutes", value: 5, min: 0.5, max: 1440, step: 0.5 };
  const increment = { name: "increment", value: 3, min: 0, max: 3600 };
  const inputs = [minutes, increment].map((limits) => html("input", { ...number, ...limits }));
  const box = html("input", { type: "checkbox", name: "timed" });
  box.addEventListener("change", () => {
    for (const input of inputs) input.disabled = !box.checked;
  });
  return html(
    "fieldset",
    { class: "friend-clock", "aria-label": "Clock" },
    html("label", {}, box, "Play with a clock"),
    html(
      "div",
      { class: "fields" },
      labelled("Minutes each", inputs[0]),
      labelled("Seconds added a move", inputs[1]),
    ),
  );
}

/**
 * @param {FormData} fields
 * @returns {Invitation}
 */
function invitationOf(fields) {
  const [minutes, increment] = ["minutes", "increment"].map((name) => Number(fields.get(name)));
  return {
    name: takeName(fields),
    rules: rulesOf(fields),
    side: SIDES.find((side) => side === fields.get("side")) ?? null,
    clock: fields.has("timed") ? { seconds: 60 * minutes, increment } : null,
  };
}

/** @param {(id: string) => void} open Is given the new game, or an earlier one. */
export async function askForInvitation(open) {
  const sides = [new Option("X, who starts", "x"), new Option("O", "o"), new Option("At random")];
  const side = labelled("You play", html("select", { name: "side" }, ...sides));
  const dialog = showDialog({
    title: "Play a friend",
    contents: [
      html(
        "p",
        { class: "quiet" },
        "Each of you plays on your own device. You get a link to send.",
      ),
      gamesToResume((id) => {
        dialog.close();
        open(id);
      }),
      html("div", { class: "fields" }, nameField(), side),
      clockFields(),
      await ruleFields("friend"),
    ],
    dismissal: "Cancel",
    action: "Create invitation",
    onSubmit: async (fields) => open(await invite(invitationOf(fields))),
  });
}

/**
 * @param {Session} session
 * @param {string} lack Why there are no live games here.
 */
export async function explainPlayByLink(session, lack) {
  const steps = [
    "Start a game for two people here, and make your move.",
    "Press Save and share, copy the link, and send it to your friend.",
    "They open it, move, and send a new link back. Each link holds the whole game.",
  ];
  showDialog({
    title: "Play a friend by link",
    contents: [
      html("ol", {}, ...steps.map((step) => html("li", {}, step))),
      html("p", { class: "quiet" }, lack),
      await ruleFields("friend"),
    ],
    dismissal: "Cancel",
    action: "Start a game for two",
    onSubmit: (fields) => session.study({ rules: rulesOf(fields), position: null, moves: [] }),
  });
}
