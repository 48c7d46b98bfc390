// A game's moves as a tree, and the way to and from the lines and variations of a record.
// A line can have 100,000 moves, so nothing here recurses along one.

/** A move, with what was said about it. The root has none, and stands for the start. */
export class MoveNode {
  /** How many moves have been played. */
  ply = 0;
  /** @type {MoveNode[]} The first goes on with this line, and each other starts a side line. */
  children = [];
  /** @type {string[]} */
  comments = [];
  /** @type {string[]} */
  annotations = [];
  mark = "";
  /** @type {string[]} The comments before the first move of a side line. */
  preface = [];
  /** @type {number | undefined} As in `Variation`. */
  commentsAbove;
  /** @type {string | undefined} What a record says of the side line that ends here. */
  result;
  /** @type {string | undefined} Once known, it spares the back end from replaying a long game. */
  position;
  /** Whether the back end has said that the game is over after this move. */
  endsGame = false;

  /** @param {MoveNode | null} parent */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
    if (parent) this.ply = parent.ply + 1;
  }

  /**
   * Adds a line of moves after this one, and gives their nodes.
   * @param {string[]} moves
   */
  grow(moves) {
    /** @type {MoveNode} */
    let last = this;
    return moves.map((move) => {
      const node = new MoveNode(last, move);
      last.children.push(node);
      last = node;
      return node;
    });
  }

  /** @param {Pick<State, "position" | "outcome">} state After this move. */
  learn({ position, outcome }) {
    this.position = position;
    this.endsGame = outcome !== null;
  }

  /** This move and those that go on from it. */
  onward() {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (let /** @type {MoveNode} */ node = this; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  /** The nodes from the root to this one. */
  history() {
    /** @type {MoveNode[]} */
    const nodes = [];
    for (let /** @type {MoveNode | null} */ node = this; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** Its place among the moves that were tried in its position: 0 unless it starts a side line. */
  get rank() {
    return this.parent?.children.indexOf(this) ?? 0;
  }

  /** The first moves of the side lines that replace this move. */
  get alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** The first move of the innermost side line that holds this one, if any does. */
  get branch() {
    return this.history().findLast((node) => node.rank > 0);
  }
}

/** @param {MoveNode[]} nodes */
export const movesOf = (nodes) => nodes.map(({ move }) => move);

/**
 * Adds a record's line, with its notes and variations, and gives the nodes of its own moves.
 * @param {MoveNode} start
 * @param {NotedLine} line
 */
export function addLine(start, { moves, comments, marks, annotations, variations = [] }) {
  const nodes = start.grow(moves);
  for (const node of nodes) {
    node.comments = comments?.[node.ply] ?? [];
    node.mark = marks?.[node.ply] ?? "";
    node.annotations = annotations?.[node.ply] ?? [];
  }
  for (const variation of variations) {
    const added = addLine(nodes[variation.ply - start.ply - 1] ?? start, variation);
    added[0].preface = variation.comments?.[variation.ply] ?? [];
    added[0].commentsAbove = variation.comments_above;
    added[added.length - 1].result = variation.result;
  }
  return nodes;
}

/**
 * The reverse of `addLine`.
 * @param {MoveNode[]} nodes A line, which may start with the root.
 * @returns {Required<NotedLine>}
 */
export function notedLine(nodes) {
  /** @type {<T extends string | string[]>(noteOf: (node: MoveNode) => T) => Record<number, T>} */
  const byPly = (noteOf) =>
    Object.fromEntries(
      nodes.filter((node) => noteOf(node).length > 0).map((node) => [node.ply, noteOf(node)]),
    );
  return {
    moves: movesOf(nodes.filter(({ parent }) => parent)),
    comments: byPly(({ comments }) => comments),
    marks: byPly(({ mark }) => mark),
    annotations: byPly(({ annotations }) => annotations),
    variations: nodes.flatMap(({ alternatives }) => alternatives.map(variationFrom)),
  };
}

/**
 * @param {MoveNode} first
 * @returns {Variation}
 */
function variationFrom(first) {
  const nodes = first.onward();
  const [ply, line] = [first.ply - 1, notedLine(nodes)];
  if (first.preface.length > 0) line.comments[ply] = first.preface;
  return { ply, ...line, result: nodes.at(-1)?.result, comments_above: first.commentsAbove };
}
