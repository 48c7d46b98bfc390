// A game: its tree of moves, its players, and the place in it that is on the board.

import { DEFAULT_LEVEL, PERSON } from "./players.js";
import { addLine, MoveNode, movesOf, notedLine } from "./tree.js";

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/**
 * How many items two lists have in common at their starts.
 * @param {string[]} one
 * @param {string[]} other
 */
export function sharedLength(one, other) {
  const parting = one.findIndex((item, index) => item !== other[index]);
  return parting < 0 ? one.length : parting;
}

export class Game {
  /** Its name among the recent games. */
  id = newId();
  root = new MoveNode();
  isPaused = false;

  /** @param {GameFields} fields */
  constructor({ rules = "classic", position = null, moves = [], ...fields } = {}) {
    this.rules = rules;
    this.position = position;
    this.tags = { ...fields.tags };
    /** @type {Record<Side, number>} The engine's level for each side, or 0 for a person. */
    this.levels = { x: PERSON, o: DEFAULT_LEVEL, ...fields.levels };
    this.root.comments = fields.comments?.[0] ?? [];
    addLine(this.root, { ...fields, moves });
    /** The line in view, from the root to its end. Undo and Redo stay on it. */
    this.line = this.root.onward();
    /** The move of that line that is on the board. */
    this.node = this.line[fields.ply ?? moves.length];
  }

  /** The last move of the main line. */
  get end() {
    return this.root.onward().at(-1) ?? this.root;
  }

  /** A tag's name may be in any case. */
  get #resultTag() {
    return Object.keys(this.tags).find((name) => name.toLowerCase() === "result") ?? "Result";
  }

  /** The moves of the line in view. */
  get moves() {
    return movesOf(this.line.slice(1));
  }

  /** @returns {NotedGame} */
  toRecord() {
    const { rules, position, tags } = this;
    return { rules, position, tags: { ...tags }, ...notedLine(this.root.onward()) };
  }

  /**
   * Asks for the position after a move, from the latest position that is known before it.
   * @param {MoveNode} node
   * @returns {GameRequest}
   */
  requestFor(node) {
    const moves = [];
    let start = node;
    while (start.parent && (start === node || !start.position)) {
      moves.push(start.move);
      start = start.parent;
    }
    return { rules: this.rules, position: start.position ?? this.position, moves: moves.reverse() };
  }

  /**
   * Who made the move at a ply, and its number in a record, where X's move and O's reply share one.
   * @param {number} ply From 1.
   * @returns {{side: Side, number: number}}
   */
  turnAt(ply) {
    const half = /\so\s/i.test(this.root.position ?? this.position ?? "") ? ply : ply - 1;
    return { side: half % 2 === 0 ? "x" : "o", number: Math.floor(half / 2) + 1 };
  }

  /**
   * The result that a record gives the line that ends with a move, such as 1-0.
   * @param {MoveNode} node
   */
  resultAt(node) {
    if (node.children.length > 0) return undefined;
    const result = node.branch ? node.result : this.tags[this.#resultTag];
    return result === "*" ? undefined : result;
  }

  /**
   * Puts a move on the board, and its line in view.
   * @param {MoveNode} node
   */
  select(node) {
    this.node = node;
    this.line = [...node.history(), ...node.onward().slice(1)];
  }

  /**
   * Follows a move that was tried here before. Any other lengthens the line, or starts a side line.
   * @param {string} move
   * @returns {boolean} Whether the move is new.
   */
  play(move) {
    const node = this.resultAt(this.node) ? this.#repeatLastMove() : this.node;
    const known = [this.line[node.ply + 1], ...node.children].find((each) => each?.move === move);
    this.select(known ?? node.grow([move])[0]);
    if (!known && !this.node.branch) delete this.tags[this.#resultTag];
    return !known;
  }

  /** A game that was resigned stays so. A side line must replace a move, so it repeats the last. */
  #repeatLastMove() {
    const { parent, move } = this.node;
    const repeat = parent?.children.find((each) => each.move === move && !this.resultAt(each));
    return repeat ?? parent?.grow([move])[0] ?? this.node;
  }

  /**
   * Makes these the only moves, and keeps the nodes of those that are there already.
   * @param {string[]} moves
   */
  replaceMoves(moves) {
    const last = this.line[sharedLength(this.moves, moves)];
    last.children = [];
    this.select(last.grow(moves.slice(last.ply)).at(-1) ?? last);
  }

  /** Makes the line in view the main line. Each line keeps its own result. */
  promote() {
    const oldEnd = this.end;
    const [oldResult, result] = [oldEnd, this.line[this.line.length - 1]].map((node) =>
      this.resultAt(node),
    );
    for (const node of this.line) {
      if (!node.parent || node.rank === 0) continue;
      node.parent.children = [node, ...node.parent.children.filter((each) => each !== node)];
      node.comments = [...node.preface, ...node.comments];
      node.preface = [];
      for (const sibling of node.parent.children) sibling.commentsAbove = undefined;
    }
    oldEnd.result = oldResult;
    if (result) this.tags[this.#resultTag] = result;
    else delete this.tags[this.#resultTag];
  }

  /**
   * Deletes a side line.
   * @param {MoveNode} first
   * @returns {() => void} Puts it back.
   */
  remove(first) {
    const { parent, rank } = first;
    parent?.children.splice(rank, 1);
    if (parent && this.line[first.ply] === first) this.select(parent);
    return () => {
      parent?.children.splice(rank, 0, first);
      this.select(first);
    };
  }
}
