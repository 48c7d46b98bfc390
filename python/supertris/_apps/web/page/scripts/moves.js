// The move list, with the record's own notes.

import { byId, classes, html, redraw, setText } from "./dom.js";
import { shortened } from "./paths.js";

// A fractal game can have thousands of moves, so the list holds those near the one in view.
const PAGE = 100;

/**
 * A move's place in the numbering of a record, in which O's first move may be "1...".
 * @param {import("./session.js").Moment} moment
 * @param {number} ply From 1.
 */
export function numberOf({ game, state }, ply) {
  const xStarted = (game.ply % 2 === 0) === (state.turn === "x");
  const half = xStarted ? ply - 1 : ply;
  return { number: Math.floor(half / 2) + 1, isByO: half % 2 === 1 };
}

/**
 * @param {import("./session.js").Session} session
 * @param {import("./review.js").Review} review
 */
export function showMoves(session, review) {
  const list = byId("moves");

  function draw() {
    const { moment } = session;
    const { moves, marks, ply: current } = moment.game;
    /** @type {(ply: number, text: string, name: string) => HTMLElement} */
    const button = (ply, text, name) => {
      const state = { "aria-current": ply === current ? "step" : null, "data-key": ply };
      const tabindex = ply === current ? 0 : -1;
      const click = () => session.goTo(ply);
      return html("button", { type: "button", class: name, ...state, tabindex, click }, text);
    };

    const first = Math.max(1, current - PAGE);
    const last = Math.min(moves.length, current + PAGE);
    const items = [button(0, "Start", "wide")];
    if (first > 1) items.push(button(first - 1, "Earlier moves…", "wide"));
    for (let ply = first; ply <= last; ply++) {
      const { number, isByO } = numberOf(moment, ply);
      if (!isByO || ply === first) items.push(html("span", {}, `${number}.`));
      const mark = marks[ply] ?? review.moves[ply - 1]?.mark ?? "";
      const note = ply in moment.game.comments ? " ✎" : "";
      items.push(button(ply, shortened(moves[ply - 1]) + mark + note, classes({ "by-o": isByO })));
    }
    if (last < moves.length) items.push(button(last + 1, "Later moves…", "wide"));
    if (last + 1 < moves.length) items.push(button(moves.length, "End", "wide"));
    redraw(list, ...items);

    const shown = list.querySelector("[aria-current]");
    if (!(shown instanceof HTMLElement)) return;
    const bottom = shown.offsetTop + shown.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, bottom), shown.offsetTop);
    if (list.contains(document.activeElement)) shown.focus({ preventScroll: true });
  }

  list.addEventListener("keydown", (event) => {
    const { ply, moves } = session.latest;
    const [back, on] = [ply - 1, ply + 1];
    /** @type {Record<string, number | undefined>} */
    const plies = { ArrowLeft: back, ArrowUp: back, ArrowRight: on, ArrowDown: on, Home: 0 };
    const next = event.key === "End" ? moves.length : plies[event.key];
    if (next === undefined || event.altKey) return;
    event.preventDefault();
    if (next >= 0 && next <= moves.length) session.goTo(next);
  });
  session.onChange(draw);
  review.onProgress = draw;
}

/** @param {import("./session.js").Session} session */
export function showNotes(session) {
  session.onChange(({ game }) => {
    const tags = Object.entries(game.tags);
    setText(byId("comments"), (game.comments[game.ply] ?? []).join("\n"));
    byId("tags").hidden = tags.length === 0;
    byId("tag-list").replaceChildren(
      ...tags.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    );
  });
}
