// The game in view: its squares, its cells, and what a move would do.

import { post } from "../api.js";
import { byId, classes, html, setText } from "../dom.js";
import { notify, report } from "../notice.js";
import { childOf, depthOf, parentOf, shortened } from "../paths.js";
import { overfullLines } from "../teaching/endings.js";
import { effectText } from "../teaching/explanations.js";
import { stateText, upper } from "../words.js";
import { band, drawing, miniature, symbol, winningLine } from "./drawings.js";
import { keepFocus, steerByKeys } from "./keyboard.js";
import { replaceGame } from "./zoom.js";

// After the view changes, a press that was meant for the old one may still be on its way.
const SETTLE_MS = 450;

export class BoardView {
  #session;
  #stage = byId("stage");
  /** @type {Moment | null} */
  #drawn = null;
  /** @type {Map<string, LegalMove>} */
  #legal = new Map();
  #hint = "";
  /** @type {Promise<unknown> | null} Until the view has come to rest. */
  #settling = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    steerByKeys(this.#stage);
    session.onChange((moment) => this.#show(moment));
    session.onHint((move) => {
      this.#hint = move;
      this.#ringHint();
    });
  }

  /** @param {Moment} moment */
  #show(moment) {
    const old = this.#drawn;
    this.#drawn = moment;
    if (old && moment.node !== old.node) {
      this.#hint = "";
      notify(""); // It was about another position.
    }
    if (moment.state !== old?.state || moment.mayMove !== old.mayMove) this.#draw(old, moment);
    this.#stage.querySelector(".played")?.classList.remove("played");
    moment.signal.addEventListener("abort", () => this.#markBusy());
    this.#markBusy();
    this.#ringHint();
  }

  /** Whether the drawing is out of date or still moving, so that it offers no move. */
  get #isBusy() {
    return this.#settling !== null || this.#session.moment.signal.aborted;
  }

  #markBusy() {
    this.#stage.lastElementChild?.setAttribute("aria-busy", String(this.#isBusy));
  }

  /** Rings the hint's cell, or the nested game that holds it. */
  #ringHint() {
    for (const button of this.#stage.querySelectorAll("button")) {
      button.classList.toggle("hinted", this.#hint.startsWith(button.dataset.path ?? ""));
    }
  }

  /** @param {Promise<unknown> | undefined} zoom */
  async #settle(zoom) {
    const settling = Promise.all([zoom, new Promise((done) => setTimeout(done, SETTLE_MS))]);
    this.#settling = settling;
    await settling;
    if (this.#settling === settling) this.#settling = null;
    this.#markBusy();
  }

  /**
   * @param {Moment | null} old
   * @param {Moment} moment
   */
  #draw(old, moment) {
    const { state } = moment;
    const { path, game } = state.view;
    this.#legal = new Map(state.legal_moves.map((legal) => [legal.move, legal]));
    const element = html(
      "div",
      {
        class: classes({ game: true, "is-nested": path, "marks-count": state.rules.sudoku }),
        role: "group",
        "aria-label": path ? `Nested game ${shortened(path)}, level ${depthOf(path)}` : "The game",
      },
      ...(game.squares ?? []).map((square, index) => this.#square(moment, square, index)),
      drawing("overlay", winningLine(game), ...overfullLines(state).map(band)),
    );
    keepFocus(this.#stage, element, () => {
      const zoom = replaceGame(this.#stage, element, old, moment);
      if (old?.game === moment.game && old.state.view.path !== path) this.#settle(zoom);
    });
    this.#point(moment, element.querySelector(".cell:focus-visible"));
  }

  /**
   * @param {Moment} moment
   * @param {Grid} square
   * @param {number} index
   */
  #square(moment, square, index) {
    const path = childOf(moment.state.view.path, index);
    const { outcome } = square;
    const isPlayable = moment.state.legal_moves.some(({ move }) => move.startsWith(path));
    const name = classes({
      square: true,
      playable: isPlayable,
      closed: outcome,
      "takes-marks": square.takes_marks,
      [outcome?.winner ? `won-${outcome.winner}` : "tied"]: outcome,
      "holds-game": square.is_game,
    });
    const inside = square.cells?.map((mark, cell) => this.#cell(moment, childOf(path, cell), mark));
    return html(
      "div",
      { class: name, role: "group", "aria-label": `Square ${index + 1}, ${stateText(square)}` },
      ...(inside ?? [this.#nestedGame(moment, square, path, isPlayable)]),
      outcome && symbol(outcome.winner, "owner", 9),
    );
  }

  /**
   * @param {Moment} moment
   * @param {Grid} square
   * @param {string} path
   * @param {boolean} isPlayable
   */
  #nestedGame({ node }, square, path, isPlayable) {
    const status = `${stateText(square)}${isPlayable ? ", playable" : ""}`;
    return html(
      "button",
      {
        type: "button",
        class: classes({ nested: true, last: node.move.startsWith(path) }),
        "data-path": path,
        "aria-label": `Nested game ${shortened(path)}, ${status}: look inside`,
        title: "Look inside",
        click: () => this.#isBusy || this.#session.lookAt(path),
      },
      miniature(square),
    );
  }

  /**
   * @param {Moment} moment
   * @param {string} move
   * @param {Side | null} mark
   */
  #cell(moment, move, mark) {
    const { node, state, mayMove } = moment;
    const legal = this.#legal.get(move);
    const isOffered = mayMove && legal !== undefined;
    const isLast = move === node.move;
    const facts = [move, mark ? upper(mark) : "empty"];
    if (isLast) facts.push("last move");
    if (isOffered && legal.loses) facts.push("loses");
    /** @type {HTMLButtonElement} */
    const cell = html(
      "button",
      {
        type: "button",
        class: classes({
          cell: true,
          legal: isOffered,
          last: isLast,
          loses: legal?.loses,
          "starts-game": legal?.starts_game,
        }),
        "data-path": move,
        "aria-label": facts.join(", "),
        "aria-description": isOffered ? effectText(legal, state) : null,
        "aria-disabled": !isOffered,
        click: () => {
          if (this.#isBusy) return;
          if (!isOffered) return explainRefusal(this.#session, move);
          cell.classList.add("played");
          if (!this.#session.play(move)) cell.classList.remove("played");
        },
        pointerenter: () => this.#point(moment, cell),
        pointerleave: () => this.#point(moment, null),
        focus: () => cell.matches(":focus-visible") && this.#point(moment, cell),
        blur: () => this.#point(moment, null),
      },
      mark ? symbol(mark) : isOffered && symbol(state.turn, "ghost"),
    );
    return cell;
  }

  /**
   * Shows where the move under the pointer, or the focus, would send the opponent.
   * @param {Moment} moment
   * @param {Element | null} cell
   */
  #point(moment, cell) {
    if (moment.state !== this.#drawn?.state) return;
    const { state, mayMove } = moment;
    const legal = mayMove ? this.#legal.get(cell?.getAttribute("data-path") ?? "") : undefined;
    this.#stage.querySelector(".pointed")?.classList.remove("pointed");
    if (legal) cell?.classList.add("pointed");
    this.#stage.querySelectorAll(".game:last-child .square").forEach((square, index) => {
      const path = childOf(state.view.path, index);
      const isFree = legal?.target === parentOf(path) && square.classList.contains("takes-marks");
      square.classList.toggle("destination", isFree || legal?.target === path);
    });
    setText(byId("preview"), legal ? `${shortened(legal.move)} ${effectText(legal, state)}` : "");
  }
}

/**
 * Only the back end knows why a move is illegal.
 * @param {Session} session
 * @param {string} move
 */
function explainRefusal({ moment, activity }, move) {
  const { game, node, request, state, mayMove, isThinking, signal } = moment;
  const engines = `It is the engine's turn, as ${upper(state.turn)}.`;
  if (mayMove || state.outcome) post("state", { ...request, moves: [move] }, signal).catch(report);
  else if (!activity)
    notify(isThinking ? engines : `${engines} ${byId("pause").textContent} lets it move.`);
  else if (node !== game.end) notify("This is an earlier position. Go to the last move to play.");
  else notify(activity.refusal ?? "");
}
