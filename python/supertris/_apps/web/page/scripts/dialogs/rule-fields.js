// The rules' options as the fields of a form.

import { ruleOptions } from "../api.js";
import { html } from "../dom.js";
import { capitalised } from "../words.js";

/**
 * An option's checkbox, its limit if it has one, and its explanation.
 * @param {RuleOption} option
 * @param {string} prefix
 */
function fieldsFor({ word, summary, usual, highest }, prefix) {
  const about = `${prefix}-about-${word}`;
  const box = { type: "checkbox", name: "option", value: word, "aria-describedby": about };
  // A usual limit that is also the highest stands for no limit.
  const isOptional = usual === highest;
  const limit = html("input", {
    type: "number",
    name: word,
    min: 1,
    max: highest,
    "data-needs": word,
  });
  Object.assign(limit, isOptional ? { placeholder: "any" } : { value: usual, required: true });
  return html(
    "div",
    { class: "option", "data-option": word },
    html("label", {}, html("input", box), ` ${capitalised(word)}`),
    highest !== null && html("label", {}, "Limit ", limit),
    html("p", { id: about }, summary),
  );
}

/**
 * Enables only the fields whose option is chosen.
 * @param {HTMLElement} options
 */
export function fitToOptions(options) {
  for (const input of options.querySelectorAll("input")) {
    const { needs } = input.dataset;
    input.disabled = needs !== undefined && !options.querySelector(`[value="${needs}"]:checked`);
  }
}

/** @param {string} prefix For the ids, since several forms may have these fields. */
export async function ruleFields(prefix) {
  const fieldset = html(
    "fieldset",
    {},
    html("legend", {}, "Options, which combine freely"),
    ...(await ruleOptions()).map((option) => fieldsFor(option, prefix)),
  );
  fieldset.addEventListener("change", () => fitToOptions(fieldset));
  fitToOptions(fieldset);
  return fieldset;
}

/** @param {FormData} fields */
export function rulesOf(fields) {
  const words = fields.getAll("option").map(String).sort();
  const terms = words.map((word) =>
    fields.get(word) ? `${word}=${Number(fields.get(word))}` : word,
  );
  return terms.join("+") || "classic";
}
