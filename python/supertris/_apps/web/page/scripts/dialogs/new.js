// The "New game" dialog, and the shortcut to a fractal.

import { post } from "../api.js";
import { focusBoard } from "../board/keyboard.js";
import { byId, dialogById, html, setText } from "../dom.js";
import { Game } from "../game/game.js";
import { DEFAULT_LEVEL, PERSON, STRONGEST_LEVEL } from "../game/players.js";
import { isAbort, messageOf, report } from "../notice.js";
import { keepSetting, setting } from "../settings.js";
import { fitToOptions, ruleFields, rulesOf } from "./rule-fields.js";

// Whoever takes the middle cell ties the middle board, and sends the opponent into the new game.
const NEAR_TIE =
  "....o..../....x..../....o..../....o..../xoxx.ooxo/....x..../....x..../....o..../....x....";

/** @type {Record<number, string | undefined>} */
const LEVEL_NAMES = { 1: "1, a beginner", [STRONGEST_LEVEL]: `${STRONGEST_LEVEL}, the strongest` };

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
 * @param {string} rules
 * @param {Side} first
 */
async function nearTie(rules, first) {
  const position = `${NEAR_TIE} ${first} 5`;
  // The back end refuses the position if both players are past the sudoku limit in it.
  const state = await post("state", { rules, position }).catch((error) => {
    if (!messageOf(error).includes("limit")) throw error;
  });
  if (state?.legal_moves[0]?.starts_game) return position;
  throw new Error("With so low a sudoku limit, a game cannot begin one move before a tie.");
}

/** @param {FormData} fields */
async function gameOf(fields) {
  const [rules, levels] = [rulesOf(fields), levelsOf(fields)];
  const first = fields.get("first") === "o" ? "o" : "x";
  let position = fields.has("near-tie") ? await nearTie(rules, first) : null;
  if (!position && first === "o") position = (await post("state", { first })).position;
  return new Game({ rules, levels, position });
}

/**
 * Shows only the fields that matter for the players chosen.
 * @param {HTMLFormElement} form
 */
function fitToPlayers(form) {
  const mode = new FormData(form).get("mode");
  for (const span of form.querySelectorAll("span")) {
    span.hidden = "mode" in span.dataset && span.dataset.mode !== mode;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} choices Those of the last game that was started.
 */
function restore(form, choices) {
  for (const field of form.elements) {
    if (field instanceof HTMLInputElement && field.type !== "number") {
      field.checked = choices.getAll(field.name).includes(field.value);
    } else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) {
      field.value = choices.get(field.name) ?? field.value;
    }
  }
}

/** @param {HTMLFormElement} form */
async function addOptions(form) {
  const options = await ruleFields("new");
  const box = html("input", { type: "checkbox", name: "near-tie", "data-needs": "fractal" });
  const label = html("label", {}, box, " Begin one move before a tie");
  options.querySelector('[data-option="fractal"]')?.append(label);
  form.lastElementChild?.before(options);
  const choices = setting("new-game");
  if (choices) restore(form, new URLSearchParams(choices));
  fitToOptions(options);
  fitToPlayers(form);
}

/** @param {Session} session */
export function offerNewGames(session) {
  const dialog = dialogById("new-dialog");
  const form = byId("new-form", HTMLFormElement);
  for (const list of form.querySelectorAll("[data-levels]")) {
    for (let level = 1; level <= STRONGEST_LEVEL; level++) {
      const isUsual = level === DEFAULT_LEVEL;
      list.append(new Option(LEVEL_NAMES[level] ?? `${level}`, `${level}`, isUsual, isUsual));
    }
  }
  addOptions(form).catch(report);

  form.addEventListener("input", () => {
    setText(byId("new-problem"), "");
    fitToPlayers(form);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    try {
      await session.open(await gameOf(fields));
      const choices = [...fields].map(([name, value]) => [name, String(value)]);
      keepSetting("new-game", String(new URLSearchParams(choices)));
      dialog.close();
    } catch (error) {
      if (!isAbort(error)) setText(byId("new-problem"), messageOf(error));
    }
  });
  byId("new-button").addEventListener("click", () => dialog.showModal());
  byId("fractal-button").addEventListener("click", () => {
    const game = new Game({ rules: "fractal", position: `${NEAR_TIE} x 5` });
    session.open(game).then(focusBoard, report);
  });
}
