// The move list, with the record's own notes.

import { byId, classes, html, redraw, setText } from "./dom.js";
import { shortened } from "./paths.js";

// A fractal game can have thousands of moves, so the list holds those near the one in view.
const PAGE = 100;
const MOST_VARIATIONS_SHOWN = 10;
const MOST_WORDS_SHOWN = 200;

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
    const { moves, marks, comments, annotations, variations, ply: current } = moment.game;
    const replaced = new Set(variations.map(({ ply }) => ply + 1));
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
      const text = [shortened(moves[ply - 1]) + mark, ...(annotations[ply] ?? [])];
      if (ply in comments) text.push("✎");
      if (replaced.has(ply)) text.push("(…)");
      items.push(button(ply, text.join(" "), classes({ "by-o": isByO })));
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

/**
 * A variation much as a record has it.
 * @param {import("./session.js").Moment} moment
 * @param {Variation} variation
 * @returns {Generator<string>}
 */
function* wordsOf(moment, variation) {
  const { ply: branch, moves, comments = {}, marks = {}, annotations = {} } = variation;
  for (let ply = branch; ply <= branch + moves.length; ply++) {
    if (ply > branch) {
      const { number, isByO } = numberOf(moment, ply);
      const label = isByO ? (ply === branch + 1 ? `${number}…\u00a0` : "") : `${number}.\u00a0`;
      yield label + shortened(moves[ply - branch - 1]) + (marks[ply] ?? "");
    }
    yield* annotations[ply] ?? [];
    yield* (comments[ply] ?? []).map((comment) => `{${comment}}`);
    for (const nested of variation.variations ?? []) {
      if (nested.ply + 1 === ply) yield `(${textOf(moment, nested)})`;
    }
  }
  if (variation.result) yield variation.result;
}

/**
 * @param {import("./session.js").Moment} moment
 * @param {Variation} variation
 */
function textOf(moment, variation) {
  const words = [];
  for (const word of wordsOf(moment, variation)) {
    if (words.length === MOST_WORDS_SHOWN) return `${words.join(" ")} …`;
    words.push(word);
  }
  return words.join(" ");
}

/**
 * A browser would break a line at a move's dash, so each move gets an element that forbids it.
 * @param {string} text
 */
function listItem(text) {
  const parts = text.split(/(\d(?:-\d){1,9})/);
  return html("li", {}, ...parts.map((part, index) => (index % 2 ? html("span", {}, part) : part)));
}

/** @param {import("./session.js").Session} session */
export function showNotes(session) {
  session.onChange((moment) => {
    const { game } = moment;
    const others = game.variations.filter(({ ply }) => ply + 1 === game.ply);
    const texts = others.slice(0, MOST_VARIATIONS_SHOWN).map((each) => textOf(moment, each));
    if (texts.length < others.length) texts.push(`and ${others.length - texts.length} more`);
    byId("variations").hidden = texts.length === 0;
    byId("variation-list").replaceChildren(...texts.map(listItem));

    const tags = Object.entries(game.tags);
    setText(byId("comments"), (game.comments[game.ply] ?? []).join("\n"));
    byId("tags").hidden = tags.length === 0;
    byId("tag-list").replaceChildren(
      ...tags.flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]),
    );
  });
}
