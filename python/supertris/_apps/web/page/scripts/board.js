// The game in view: its squares, its cells, and what a move would do.

import { post } from "./api.js";
import { byId, classes, html, setText } from "./dom.js";
import { band, drawing, miniature, symbol, winningLine } from "./drawings.js";
import { keepFocus, steerByKeys } from "./keyboard.js";
import { notify, report } from "./notice.js";
import { childOf, depthOf, parentOf, shortened } from "./paths.js";
import { effectText, overfullLines, stateText, upper } from "./words.js";
import { replaceGame } from "./zoom.js";

/** @typedef {import("./session.js").Moment} Moment */

export class BoardView {
  #session;
  #stage = byId("stage");
  /** @type {Moment | null} */
  #drawn = null;
  /** @type {Map<string, LegalMove>} */
  #legal = new Map();

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
    steerByKeys(this.#stage);
    session.onChange((moment) => this.#draw(moment));
  }

  /**
   * Rings a move's cell, or the nested game that holds it.
   * @param {string} move
   */
  showHint(move) {
    for (const button of this.#stage.querySelectorAll("button")) {
      button.classList.toggle("hinted", move.startsWith(button.dataset.path ?? ""));
    }
  }

  /** @param {Moment} moment */
  #draw(moment) {
    const { state } = moment;
    const { path, game } = state.view;
    if (moment.game.ply !== this.#drawn?.game.ply) notify(""); // It was about another position.
    this.#legal = new Map(state.legal_moves.map((legal) => [legal.move, legal]));
    const element = html(
      "div",
      {
        class: classes({ game: true, "is-nested": path, "marks-count": state.rules.sudoku }),
        role: "group",
        "aria-label": path ? `Nested game ${shortened(path)}, level ${depthOf(path)}` : "The game",
      },
      ...(game.squares ?? []).map((square, index) => this.#square(moment, square, index)),
      drawing("overlay", winningLine(game, 1.8), ...overfullLines(state).map(band)),
    );
    moment.signal.addEventListener("abort", () => element.setAttribute("aria-busy", "true"));
    keepFocus(this.#stage, element, () => replaceGame(this.#stage, element, this.#drawn, moment));
    this.#drawn = moment;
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
  #nestedGame({ game }, square, path, isPlayable) {
    const status = `${stateText(square)}${isPlayable ? ", playable" : ""}`;
    return html(
      "button",
      {
        type: "button",
        class: classes({ nested: true, last: game.moves[game.ply - 1]?.startsWith(path) }),
        "data-path": path,
        "aria-label": `Nested game ${shortened(path)}, ${status}: look inside`,
        title: "Look inside",
        click: () => this.#session.lookAt(path),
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
    const { game, state, mayMove } = moment;
    const legal = this.#legal.get(move);
    const isOffered = mayMove && legal !== undefined;
    const isLast = move === game.moves[game.ply - 1];
    const facts = [move, mark ? upper(mark) : "empty"];
    if (isLast) facts.push("last move");
    if (isOffered && legal.loses) facts.push("loses");
    /** @type {HTMLButtonElement} */
    const cell = html(
      "button",
      {
        type: "button",
        class: classes({ cell: true, legal: isOffered, last: isLast, loses: legal?.loses }),
        "data-path": move,
        "aria-label": facts.join(", "),
        "aria-description": isOffered ? effectText(legal, state) : null,
        "aria-disabled": !isOffered,
        click: () => {
          if (!isOffered) explainRefusal(moment, move);
          else if (this.#session.play(moment, move)) cell.classList.add("played");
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
    if (moment !== this.#drawn) return;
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
 * Only the server knows why a move is illegal.
 * @param {Moment} moment
 * @param {string} move
 */
function explainRefusal({ request, state, mayMove, signal }, move) {
  if (mayMove || state.outcome) post("state", { ...request, moves: [move] }, signal).catch(report);
  else notify(`It is the engine's turn, as ${upper(state.turn)}.`);
}
