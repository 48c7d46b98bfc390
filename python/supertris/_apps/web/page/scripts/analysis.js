// Live analysis: an evaluation bar and the best lines, from ever longer searches.

import { post } from "./api.js";
import { byId, html, redraw } from "./dom.js";
import { symbol } from "./drawings.js";
import { report } from "./notice.js";
import { shortened } from "./paths.js";
import { scoreText } from "./words.js";

const SECONDS = [0.05, 0.3, 1.5, 6];
const LINES = 3;
const MOVES_SHOWN = 8;

/**
 * The " in 3" of a proved line, and nothing for an estimate.
 * @param {Line} line
 */
const lengthOf = ({ text }) => text.match(/ in \d+$/)?.[0] ?? "";

/**
 * @param {number} score
 * @param {Side} turn
 */
function evaluationBar(score, turn) {
  const share = Math.round(50 + 50 * (turn === "x" ? score : -score));
  const fill = html("div");
  fill.style.width = `${share}%`;
  const meter = {
    role: "meter",
    "aria-label": "Evaluation for X",
    "aria-valuenow": share,
    "aria-valuetext": scoreText(score, turn),
  };
  const bar = html("div", { class: "bar", ...meter }, fill);
  return html("div", { class: "evaluation" }, symbol("x"), bar, symbol("o"));
}

/** @param {import("./session.js").Session} session */
export function showAnalysis(session) {
  const toggle = byId("analysis-switch", HTMLInputElement);
  const panel = byId("analysis");
  let switchedOff = new AbortController();

  /**
   * @param {Search} found
   * @param {import("./session.js").Moment} moment
   */
  function draw({ score, lines, depth }, moment) {
    const { turn } = moment.state;
    const items = lines.map((line, rank) => {
      const moves = line.pv.slice(0, MOVES_SHOWN).map(shortened).join(" ");
      const click = () => session.play(moment, line.move);
      const button = { type: "button", title: "Play this move", "data-key": rank, click };
      const value = html("strong", {}, scoreText(line.score, turn) + lengthOf(line));
      return html("li", {}, html("button", button, value, ` ${moves}`));
    });
    const caption = lines.length ? `Scores for X, at depth ${depth}` : "The game is over.";
    const best = html("ol", { "aria-label": "Best lines" }, ...items);
    panel.ariaBusy = "false";
    redraw(panel, evaluationBar(score, turn), html("p", {}, caption), best);
  }

  async function analyse() {
    switchedOff.abort();
    switchedOff = new AbortController();
    toggle.ariaChecked = String(toggle.checked);
    panel.hidden = !toggle.checked;
    if (!toggle.checked) return;
    const { moment } = session;
    const { request, signal } = moment;
    const wanted = AbortSignal.any([signal, switchedOff.signal]);
    panel.ariaBusy = "true"; // What it shows is about the position before.
    for (const time of SECONDS) {
      const found = await post("search", { ...request, time, lines: LINES }, wanted);
      draw(found, moment);
      if (found.lines.every((line) => Math.abs(line.score) === 1)) return;
    }
  }

  toggle.addEventListener("change", () => analyse().catch(report));
  session.onChange(() => analyse().catch(report));
}
