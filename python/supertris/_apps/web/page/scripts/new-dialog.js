// The "New game" dialog, and the shortcut to a fractal.

import { post } from "./api.js";
import { byId, dialogById } from "./dom.js";
import { DEFAULT_LEVEL, newGame, PERSON, STRONGEST_LEVEL } from "./game.js";
import { notify, report } from "./notice.js";

// Whoever takes the middle cell ties the middle board, and sends the opponent into the new game.
const NEAR_TIE =
  "....o..../....x..../....o..../....o..../xoxx.ooxo/....x..../....x..../....o..../....x....";

/** @type {Record<number, string | undefined>} */
const LEVEL_NAMES = { 1: "1, a beginner", [STRONGEST_LEVEL]: `${STRONGEST_LEVEL}, the strongest` };

/** @param {FormData} fields */
function rulesOf(fields) {
  const words = ["freedom", "majority"].filter((option) => fields.has(option));
  const number = (/** @type {string} */ name) => Number(fields.get(name));
  if (fields.has("fractal"))
    words.unshift(number("depth") ? `fractal=${number("depth")}` : "fractal");
  if (fields.has("sudoku")) words.push(`sudoku=${number("limit")}`);
  return words.join("+") || "classic";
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
  const options = { limit: "sudoku", depth: "fractal", "near-tie": "fractal" };
  for (const [name, option] of Object.entries(options)) {
    form.querySelector(`[name="${name}"]`)?.toggleAttribute("disabled", !fields.has(option));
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
  byId("new-button").addEventListener("click", () => {
    fitToChoices(form);
    dialog.showModal();
  });
  byId("fractal-button").addEventListener("click", () => {
    scrollTo(0, 0);
    start({ rules: "fractal", levels: newGame().levels }, "x", true).catch(report);
  });
}
