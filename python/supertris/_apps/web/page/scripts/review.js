// The review of a game: a graph of its scores, and its mistakes.

import { post } from "./api.js";
import { byId, html, redraw, setText } from "./dom.js";
import { SIDES, sharedPlies } from "./game.js";
import { graph } from "./graph.js";
import { numberOf } from "./moves.js";
import { report } from "./notice.js";
import { shortened } from "./paths.js";
import { counted, upper } from "./words.js";

/** @type {Record<string, string>} */
const NAMES = { "??": "blunder", "?": "mistake", "?!": "inaccuracy" };
const MOVES_A_REQUEST = 10;
const MOST_SECONDS_A_MOVE = 0.08;
// A long game gets less time for each move.
const SECONDS_A_GAME = 30;

export class Review {
  /** @type {MoveReview[]} Of the game's first moves, or all of them. */
  moves = [];
  onProgress = () => {};
  #session;
  /** @type {Game | null} */
  #game = null;
  /** @type {AbortController | null} */
  #running = null;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    byId("review-button").addEventListener("click", () => this.#run().catch(report));
    session.onChange(({ game, state }) => {
      const shared = this.#game ? sharedPlies(this.#game, game) : 0;
      if (shared < (this.#game?.moves.length ?? 0)) {
        this.#running?.abort();
        this.#running = null;
        this.moves = this.moves.slice(0, Math.max(shared, 0));
      }
      this.#game = game;
      byId("review-button").ariaDisabled = String(game.moves.length === 0);
      byId("review-button").classList.toggle("primary", state.outcome !== null);
      this.#draw();
    });
  }

  async #run() {
    const { rules, position: start, moves } = this.#session.moment.game;
    if (this.#running || moves.length === 0) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const time = Math.min(MOST_SECONDS_A_MOVE, SECONDS_A_GAME / moves.length);
    this.#draw();
    byId("review").scrollIntoView({ block: "nearest" });
    try {
      let piece = { rules, position: start, moves: moves.slice(0, this.moves.length) };
      while (this.moves.length < moves.length) {
        const { position } = await post("state", piece, signal);
        const next = moves.slice(this.moves.length, this.moves.length + MOVES_A_REQUEST);
        piece = { rules, position, moves: next };
        const reviewed = await post("review", { ...piece, time }, signal);
        this.moves.push(...reviewed.moves);
        this.#draw();
        this.onProgress();
      }
    } finally {
      if (!signal.aborted) this.#running = null;
      this.#draw();
    }
  }

  #draw() {
    const { moment } = this.#session;
    const { moves, ply: current } = moment.game;
    byId("review").hidden = !this.#running && this.moves.length === 0;
    const goTo = (/** @type {number} */ ply) => this.#session.goTo(ply);
    byId("review-graph").replaceChildren(graph(this.moves, moves.length, current, goTo));
    setText(byId("review-summary"), this.#running ? "Reviewing…" : this.#summary(moves.length));

    const mistakes = this.moves.flatMap(({ mark, move, best }, index) => {
      if (!mark) return [];
      const { number, isByO } = numberOf(moment, index + 1);
      const played = html("strong", {}, `${number}${isByO ? "…" : "."} ${shortened(move)}${mark}`);
      const verdict = ` ${NAMES[mark]}; better is ${shortened(best.move)}`;
      const button = { type: "button", "data-key": index, click: () => goTo(index + 1) };
      return [html("li", {}, html("button", button, played, verdict))];
    });
    redraw(byId("mistakes"), ...mistakes);
  }

  /** @param {number} length */
  #summary(length) {
    const tallies = SIDES.map((side) => {
      const marks = this.moves.filter(({ player }) => player === side).map(({ mark }) => mark);
      const counts = Object.entries(NAMES).flatMap(([mark, name]) => {
        const count = marks.filter((each) => each === mark).length;
        return count > 0 ? [counted(count, name).replace(/ys$/, "ies")] : [];
      });
      return `${upper(side)}: ${counts.join(", ") || "no mistakes"}.`;
    });
    const extent = this.moves.length < length ? [`Up to move ${this.moves.length}.`] : [];
    return [...tallies, ...extent].join(" ");
  }
}
