// The "New game" dialog, and the shortcut to a fractal.

import { post, ruleOptions } from "./api.js";
import { byId, dialogById, html } from "./dom.js";
import { DEFAULT_LEVEL, newGame, PERSON, STRONGEST_LEVEL } from "./game.js";
import { notify, report } from "./notice.js";

// Whoever takes the middle cell ties the middle board, and sends the opponent into the new game.
const NEAR_TIE =
  "....o..../....x..../....o..../....o..../xoxx.ooxo/....x..../....x..../....o..../....x....";

/** @type {Record<number, string | undefined>} */
const LEVEL_NAMES = { 1: "1, a beginner", [STRONGEST_LEVEL]: `${STRONGEST_LEVEL}, the strongest` };

/**
 * An option's checkbox, its limit if it has one, and its explanation.
 * @param {RuleOption} option
 */
function fieldsFor({ word, summary, usual, highest }) {
  const about = `about-${word}`;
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
  const nearTie = { type: "checkbox", name: "near-tie", "data-needs": word };
  return html(
    "div",
    { class: "option" },
    html("label", {}, html("input", box), ` ${word[0].toUpperCase()}${word.slice(1)}`),
    highest !== null && html("label", {}, "Limit ", limit),
    html("p", { id: about }, summary),
    word === "fractal" && html("label", {}, html("input", nearTie), " Begin one move before a tie"),
  );
}

/** @param {FormData} fields */
function rulesOf(fields) {
  const words = fields.getAll("option").map(String).sort();
  const terms = words.map((word) =>
    fields.get(word) ? `${word}=${Number(fields.get(word))}` : word,
  );
  return terms.join("+") || "classic";
}

/** @param {FormData} fields */
function levelsOf(fields) {
  /** @param {Side} side */
  const levelOf = (side) => {
    if (fields.get("mode") === "engines") return Number(fields.get(`level-${side}`));
    const isEngine = fields.get("mode") === "mixed" && fields.get("side") !== side;
    return isEngine ? Number(fields.get("level")) : PERSON;
  };
  return { x: levelOf("x"), o: levelOf("o") };
}

/**
 * Shows and enables only the fields that matter for the choices so far.
 * @param {HTMLFormElement} form
 */
function fitToChoices(form) {
  const fields = new FormData(form);
  for (const span of form.querySelectorAll("span")) {
    span.hidden = "mode" in span.dataset && span.dataset.mode !== fields.get("mode");
  }
  for (const input of form.querySelectorAll("input")) {
    const { needs } = input.dataset;
    input.disabled = needs !== undefined && !fields.getAll("option").includes(needs);
  }
}

/** @param {import("./session.js").Session} session */
export function offerNewGames(session) {
  const dialog = dialogById("new-dialog");
  const form = byId("new-form", HTMLFormElement);
  for (const list of form.querySelectorAll("[data-levels]")) {
    for (let level = 1; level <= STRONGEST_LEVEL; level++) {
      const isUsual = level === DEFAULT_LEVEL;
      list.append(new Option(LEVEL_NAMES[level] ?? `${level}`, `${level}`, isUsual, isUsual));
    }
  }

  /**
   * @param {Pick<Game, "rules" | "levels">} settings
   * @param {Side} first
   * @param {boolean} isNearTie
   */
  async function start(settings, first, isNearTie) {
    let position = isNearTie ? `${NEAR_TIE} ${first} 5` : null;
    if (!position && first === "o") position = (await post("state", { first })).position;
    await session.open(newGame({ ...settings, position }));
    const isAsked = isNearTie && session.moment.mayMove;
    notify(isAsked ? "Play the last cell of the middle board to tie it." : "");
  }

  form.addEventListener("change", () => fitToChoices(form));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    const fields = new FormData(form);
    const first = fields.get("first") === "o" ? "o" : "x";
    const settings = { rules: rulesOf(fields), levels: levelsOf(fields) };
    start(settings, first, fields.has("near-tie")).catch(report);
  });
  ruleOptions().then((options) => {
    byId("new-options").append(...options.map(fieldsFor));
    fitToChoices(form);
  }, report);
  byId("new-button").addEventListener("click", () => {
    fitToChoices(form);
    dialog.showModal();
  });
  byId("fractal-button").addEventListener("click", () => {
    scrollTo(0, 0);
    start({ rules: "fractal", levels: newGame().levels }, "x", true).catch(report);
  });
}
