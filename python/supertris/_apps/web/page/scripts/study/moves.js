// The move list: the main line, with its comments and side lines where they belong.

import { arrange, byId, classes, html, setText } from "../dom.js";
import { shortened } from "../paths.js";
import { numberText } from "../words.js";
import { remarksOf } from "./verdicts.js";

// A game can have thousands of moves and side lines, so the list holds those near the move in view.
const PAGE = 100;
const MOST_SIDE_LINES = 300;
const MOST_LETTERS_SHOWN = 300;
// Deeper side lines are indented no further.
const DEEPEST_INDENT = 4;

/** @typedef {Record<"button" | "number" | "text" | "preface" | "remarks" | "block", HTMLElement>} Parts */

/** @param {string[]} comments */
function excerpt(comments) {
  const text = comments.join(" ");
  return text.length > MOST_LETTERS_SHOWN ? `${text.slice(0, MOST_LETTERS_SHOWN)}…` : text;
}

class MoveList {
  #session;
  #list = byId("moves");
  /** @type {WeakMap<MoveNode, Parts>} Each move keeps its elements, so that no click is lost. */
  #parts = new WeakMap();
  #sideLinesLeft = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  draw() {
    const { game, node } = this.#session.moment;
    const list = this.#list;
    const hadFocus = list.contains(document.activeElement);
    this.#sideLinesLeft = MOST_SIDE_LINES;
    arrange(list, this.#line(game.root, 0));
    if (hadFocus) this.#partsOf(node).button.focus({ preventScroll: true });
  }

  /** Scrolls to the move on the board, unless that would take another from under the pointer. */
  reveal() {
    const list = this.#list;
    if (list.matches(":hover") && !list.querySelector(":focus-visible")) return;
    const { offsetTop, offsetHeight } = this.#partsOf(this.#session.moment.node).button;
    const bottom = offsetTop + offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, bottom), offsetTop);
  }

  /** @param {MoveNode} node */
  #partsOf(node) {
    let parts = this.#parts.get(node);
    if (!parts) {
      const [number, text] = [html("span", { class: "number" }), html("span")];
      const click = () => this.#session.select(node);
      const button = html("button", { type: "button", click }, number, text);
      const [preface, remarks] = [0, 1].map(() => html("span", { class: "remark" }));
      const block = html("div", { role: "group", "aria-label": "Side line" });
      parts = { button, number, text, preface, remarks, block };
      this.#parts.set(node, parts);
    }
    return parts;
  }

  /**
   * The moves near the one on the board, and the first and last, by which the rest is reached.
   * @param {MoveNode} first
   * @param {number} depth How many side lines hold it.
   * @returns {HTMLElement[]}
   */
  #line(first, depth) {
    const { game, node: current } = this.#session.moment;
    const start = PAGE * (Math.floor(current.ply / PAGE) - 1);
    const isInView = (/** @type {MoveNode} */ node) => game.line[node.ply] === node;
    /** @param {MoveNode} node */
    const isShown = (node) =>
      (node.ply >= start && node.ply <= start + 3 * PAGE) ||
      node === first ||
      node.children.length === 0 ||
      node.alternatives.some(isInView);
    const nodes = first.onward().filter(isShown);
    let isInterrupted = true;
    return nodes.flatMap((node, index) => {
      const followsGap = index > 0 && nodes[index - 1] !== node.parent;
      const elements = this.#move(node, isInterrupted || followsGap, followsGap);
      for (const other of node.alternatives) {
        if (isInView(other) || this.#sideLinesLeft-- > 0)
          elements.push(this.#sideLine(other, depth));
      }
      isInterrupted = !node.parent || elements.at(-1) !== this.#partsOf(node).button;
      return elements;
    });
  }

  /**
   * @param {MoveNode} first
   * @param {number} depth Of the line that it leaves.
   */
  #sideLine(first, depth) {
    const { block } = this.#partsOf(first);
    block.className = classes({ "side-line": true, indented: depth < DEEPEST_INDENT });
    arrange(block, this.#line(first, depth + 1));
    return block;
  }

  /**
   * @param {MoveNode} node
   * @param {boolean} isNumbered Even if it is O's.
   * @param {boolean} followsGap
   */
  #move(node, isNumbered, followsGap) {
    const { game, node: current } = this.#session.moment;
    const { button, number, text, preface, remarks } = this.#partsOf(node);
    const side = node.parent ? game.turnAt(node.ply).side : "";
    const hasNumber = side === "x" || (side === "o" && isNumbered);
    const words = [shortened(node.move) + node.mark, ...node.annotations];
    setText(number, hasNumber ? `${numberText(game, node)} ` : "");
    setText(text, node.parent ? words.join(" ") : "Start");
    setText(preface, excerpt(node.preface));
    setText(remarks, excerpt(remarksOf(node)));
    Object.assign(button.dataset, { side, mark: node.mark });
    button.classList.toggle("follows-gap", followsGap);
    button.ariaCurrent = node === current ? "step" : null;
    button.tabIndex = node === current ? 0 : -1;
    return [preface, button, remarks].filter(({ textContent }) => textContent);
  }
}

/**
 * Where a key leads: along the line in view, or to another move that was tried in the same position.
 * @param {Session} session
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
function stepFor(session, key) {
  const { node, line } = session.moment.game;
  /** @param {number} offset */
  const across = (offset) => session.select(node.parent?.children[node.rank + offset] ?? node);
  return {
    ArrowLeft: () => session.goTo(node.ply - 1),
    ArrowRight: () => session.goTo(node.ply + 1),
    ArrowUp: () => across(-1),
    ArrowDown: () => across(1),
    Home: () => session.goTo(0),
    End: () => session.goTo(line.length - 1),
  }[key];
}

/** @param {Session} session */
export function showMoves(session) {
  const list = new MoveList(session);
  session.onNotes(() => list.draw());
  session.onChange(() => {
    list.draw();
    list.reveal();
  });
  // A card that was hidden could not scroll.
  new ResizeObserver(() => byId("moves").firstChild && list.reveal()).observe(byId("moves"));

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!(target instanceof Element) || event.altKey || byId("moves-card").hidden) return;
    // Left and right step through the game from anywhere that has no use of its own for them.
    const isFree = !target.closest("#stage, dialog, input, select, textarea");
    const isOurs = target.closest("#moves") || (isFree && /^Arrow(Left|Right)$/.test(key));
    const step = isOurs && stepFor(session, key);
    if (!step) return;
    event.preventDefault();
    step();
  });
}
