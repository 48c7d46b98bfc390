// The review of the line in view: a graph of its scores, and its mistakes.

import { post } from "../api.js";
import { chooseCard } from "../cards.js";
import { arrange, byId, html, onPress, setEnabled, setText } from "../dom.js";
import { movesOf } from "../game/tree.js";
import { report } from "../notice.js";
import { shortened } from "../paths.js";
import { counted, moveText, SIDES, upper } from "../words.js";
import { graph, plyAt } from "./graph.js";
import { betterLine, MARK_NAMES, noteReview, reviewedLine, reviewedMoves } from "./verdicts.js";

/** @typedef {ReturnType<typeof reviewedMoves>[number]} Reviewed */

const MOVES_A_REQUEST = 10;
const MOST_SECONDS_A_MOVE = 0.08;
// A long game gets less time for each move.
const SECONDS_A_GAME = 30;

/**
 * @param {Game} game
 * @param {Reviewed[]} reviewed
 */
function summaryOf(game, reviewed) {
  if (reviewed.length === 0) return "Review scores each move, and finds better ones.";
  const tallies = SIDES.map((player) => {
    const counts = Object.entries(MARK_NAMES).flatMap(([sign, name]) => {
      const count = reviewed.filter(({ side, mark }) => side === player && mark === sign).length;
      return count > 0 ? [counted(count, name).replace(/ys$/, "ies")] : [];
    });
    return `${upper(player)}: ${counts.join(", ") || "no mistakes"}.`;
  });
  const { ply } = reviewed[reviewed.length - 1];
  if (ply < reviewedLine(game).length - 1) tallies.push(`Up to move ${game.turnAt(ply).number}.`);
  return tallies.join(" ");
}

export class Review {
  /** The end of the review that is under way, if one is. */
  finished = Promise.resolve();
  #session;
  /** @type {{game: Game, stopping: AbortController} | null} */
  #running = null;
  /** @type {WeakMap<MoveNode, HTMLElement>} */
  #rows = new WeakMap();

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    onPress(byId("review-button"), () => {
      chooseCard("review");
      if (!this.#running) this.finished = this.#run().catch(report);
    });
    byId("review-graph").addEventListener("click", (event) => {
      const { length } = reviewedLine(session.game);
      this.#goTo(plyAt(event.clientX, byId("review-graph"), length - 1));
    });
    session.onNotes(() => this.#draw());
    session.onChange(({ game, state }) => {
      if (game !== this.#running?.game) this.#running?.stopping.abort();
      setEnabled(byId("review-button"), game.line.length > 1);
      byId("review-button").classList.toggle("primary", state.outcome !== null);
      this.#draw();
    });
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** It goes on with the line that it was asked for, wherever the user goes in the game. */
  async #run() {
    const { game } = this.#session;
    const { rules, line } = game;
    this.#running = { game, stopping: new AbortController() };
    const { signal } = this.#running.stopping;
    const time = Math.min(MOST_SECONDS_A_MOVE, SECONDS_A_GAME / line.length);
    this.#draw();
    try {
      for (let done = 0; done < line.length - 1; done += MOVES_A_REQUEST) {
        const [start, ...nodes] = line.slice(done, done + MOVES_A_REQUEST + 1);
        start.position ??= (await post("state", game.requestFor(start), signal)).position;
        const piece = { rules, position: start.position, moves: movesOf(nodes), time };
        const { moves } = await post("review", piece, signal);
        for (const [index, review] of moves.entries()) noteReview(game, nodes[index], review);
        this.#session.noteChanged();
      }
    } finally {
      this.#running = null;
      this.#draw();
    }
  }

  /** @param {number} ply On the line whose review is shown. */
  #goTo(ply) {
    const line = reviewedLine(this.#session.game);
    this.#session.select(line[line.length - 1], ply);
  }

  #draw() {
    const { game } = this.#session;
    const [line, reviewed] = [reviewedLine(game), reviewedMoves(game)];
    const place = game.node.history().findLast((node) => line[node.ply] === node)?.ply ?? 0;
    byId("review-card").classList.toggle("has-review", this.isRunning || reviewed.length > 0);
    byId("review-graph").replaceChildren(graph(reviewed, line.length - 1, place));
    setText(byId("review-summary"), this.isRunning ? "Reviewing…" : summaryOf(game, reviewed));
    const mistakes = reviewed.filter(({ mark }) => mark);
    arrange(
      byId("mistakes"),
      mistakes.map((mistake) => this.#row(mistake)),
    );
  }

  /** @param {Reviewed} mistake */
  #row({ node, mark, better }) {
    const session = this.#session;
    const showBetter = () => session.select(betterLine(node) ?? node.parent ?? node);
    const row =
      this.#rows.get(node) ??
      html(
        "li",
        {},
        html("button", { type: "button", click: () => this.#goTo(node.ply) }),
        html("button", { type: "button", title: "Show this line", click: showBetter }),
      );
    this.#rows.set(node, row);
    const [played, other] = row.querySelectorAll("button");
    row.dataset.mark = mark ?? "";
    setText(played, `${moveText(session.game, node)} ${MARK_NAMES[mark ?? ""]}`);
    setText(other, `Better: ${shortened(better?.move ?? "")}`);
    return row;
  }
}
