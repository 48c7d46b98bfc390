// The frame that the dialogs of this folder share.

import { html } from "../dom.js";
import { messageOf } from "../notice.js";
import { keepOwnName, ownName } from "./memory.js";

const NAME_CHARACTERS = 30; // As in limits.py.

/**
 * Shows a dialog, which leaves the page when it closes.
 * @param {object} parts
 * @param {string} parts.title
 * @param {import("../dom.js").Child[]} parts.contents
 * @param {string} parts.dismissal The button that only closes it.
 * @param {string} [parts.action] The button that submits it.
 * @param {(fields: FormData) => unknown} [parts.onSubmit] If it throws, the dialog stays and says why.
 */
export function showDialog({ title, contents, dismissal, action, onSubmit }) {
  for (const other of document.querySelectorAll("dialog")) other.close();
  // With the focus in a field, a phone's keyboard would cover the dialog.
  const heading = html("h2", { id: "friends-title", tabindex: -1, autofocus: "" }, title);
  const dialog = html("dialog", { class: "friends", "aria-labelledby": heading.id });
  const problem = html("p", { class: "problem", role: "alert" });
  const buttons = html(
    "div",
    { class: "buttons", "data-once": "" },
    html("button", { type: "button", click: () => dialog.close() }, dismissal),
    action !== undefined && html("button", { type: "submit", class: "primary" }, action),
  );
  const form = html("form", {}, heading, ...contents, html("footer", {}, problem, buttons));
  dialog.append(form);

  let isSubmitting = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    try {
      await onSubmit?.(new FormData(form));
      dialog.close();
    } catch (error) {
      problem.textContent = `That did not work: ${messageOf(error)}.`;
    }
    isSubmitting = false;
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A control under its label, for a row of `.fields`.
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control It has a name.
 */
export function labelled(label, control) {
  control.id = `friends-${control.name}`;
  return html("span", {}, html("label", { for: control.id }, label), control);
}

export function nameField() {
  const limits = { maxlength: NAME_CHARACTERS, autocomplete: "nickname", placeholder: "Optional" };
  return labelled("Your name", html("input", { name: "name", value: ownName(), ...limits }));
}

/** @param {FormData} fields Those of a form with a `nameField`. The name is kept for next time. */
export function takeName(fields) {
  const name = String(fields.get("name")).replace(/\s+/g, " ").trim();
  keepOwnName(name);
  return name;
}
