// Live analysis: an evaluation bar and the best lines, from ever longer searches.

import { post } from "../api.js";
import { symbol } from "../board/drawings.js";
import { byId, html, setText } from "../dom.js";
import { report } from "../notice.js";
import { shortened } from "../paths.js";
import { upper } from "../words.js";

const SECONDS = [0.05, 0.3, 1.5, 6];
const LINES = 3;
const MOVES_SHOWN = 8;

/** @param {Session} session */
export function showAnalysis(session) {
  const toggle = byId("analysis-switch", HTMLInputElement);
  const [panel, list, bar] = [byId("analysis"), byId("best-lines"), byId("evaluation")];
  let switchedOff = new AbortController();
  /** @type {Line[]} Those in the list, if they are about the position on the board. */
  let shown = [];

  const rows = Array.from({ length: LINES }, (_, rank) => {
    const [score, moves] = [html("strong"), html("span")];
    const click = () => shown[rank] && session.tryMove(shown[rank].move);
    const button = html("button", { type: "button", title: "Play this move", click }, score, moves);
    return { item: html("li", {}, button), score, moves };
  });
  list.append(...rows.map(({ item }) => item));
  bar.before(symbol("x"));
  bar.after(symbol("o"));

  /**
   * @param {Search} found
   * @param {Side} turn
   */
  function draw({ score, lines, depth }, turn) {
    // A deeper search must not put another move under the pointer.
    const isHeld = shown.length > 0 && matchMedia("(hover)").matches && list.matches(":hover");
    shown = isHeld ? shown.map((old) => lines.find(({ move }) => move === old.move) ?? old) : lines;
    for (const [rank, row] of rows.entries()) {
      row.item.hidden = rank >= shown.length;
      setText(row.score, shown[rank]?.text ?? "");
      setText(row.moves, ` ${shown[rank]?.pv.slice(0, MOVES_SHOWN).map(shortened).join(" ")}`);
    }
    const share = Math.round(50 + 50 * (turn === "x" ? score : -score));
    bar.ariaValueNow = String(share);
    bar.style.setProperty("--share", `${share}%`);
    const caption = `Scores for ${upper(turn)}, at depth ${depth}`;
    setText(byId("analysis-caption"), lines.length > 0 ? caption : "The game is over.");
    panel.ariaBusy = "false";
  }

  async function analyse() {
    switchedOff.abort();
    switchedOff = new AbortController();
    toggle.ariaChecked = String(toggle.checked);
    panel.hidden = !toggle.checked;
    if (!toggle.checked || session.activity) return;
    const { request, state, signal } = session.moment;
    const wanted = AbortSignal.any([signal, switchedOff.signal]);
    shown = [];
    panel.ariaBusy = "true"; // What it shows is about the position before.
    for (const time of SECONDS) {
      const found = await post("search", { ...request, time, lines: LINES }, wanted);
      draw(found, state.turn);
      if (found.lines.every((line) => Math.abs(line.score) === 1)) return;
    }
  }

  toggle.addEventListener("change", () => analyse().catch(report));
  session.onChange(() => analyse().catch(report));
}
