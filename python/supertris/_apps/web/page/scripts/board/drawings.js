// Marks, lines and small games, as SVG. Each is drawn in a box 100 units wide.

import { classes, svg } from "../dom.js";

// As --gap in styles/board.css.
const GAP = 2;
const SQUARE = (100 - 2 * GAP) / 3;

/**
 * @param {string} name Its classes.
 * @param {(Node | null | false)[]} parts
 */
export function drawing(name, ...parts) {
  return svg("svg", { viewBox: "0 0 100 100", class: name, "aria-hidden": true }, ...parts);
}

/**
 * X, O, or for a tie, an equals sign.
 * @param {Side | null} side
 * @param {number} width
 */
function shape(side, width) {
  const style = { class: side ?? "tie", stroke: "currentColor", "stroke-width": width };
  if (side === "o") return svg("circle", { ...style, cx: 50, cy: 50, r: 31 });
  const d = side === "x" ? "M22 22 78 78M78 22 22 78" : "M26 39H74M26 61H74";
  return svg("path", { ...style, d });
}

/**
 * @param {Side | null} side
 * @param {string} name More classes.
 */
export function symbol(side, name = "", width = 13) {
  return drawing(`${side ?? "tie"} ${name}`, shape(side, width));
}

/**
 * Shrinks parts into one of the box's nine squares.
 * @param {number} index
 * @param {number} gap
 * @param {(Node | null | false)[]} parts
 */
function inNinth(index, gap, ...parts) {
  const size = (100 - 2 * gap) / 3;
  const [x, y] = [index % 3, Math.floor(index / 3)].map((place) => place * (size + gap));
  return svg("g", { transform: `translate(${x} ${y}) scale(${size / 100})` }, ...parts);
}

/** @param {string} name */
const tile = (name) => svg("rect", { class: `tile ${name}`, width: 100, height: 100, rx: 10 });

/**
 * The stroke through the three that won a grid. It is wide and pale, as a highlighter's is, since a
 * thin one would hide an arm of each X.
 * @param {Grid} grid
 */
export function winningLine({ line, outcome }) {
  if (!line) return null;
  const centre = (/** @type {number} */ place) => 50 + (place - 1) * (SQUARE + GAP);
  const [first, middle, last] = line.map((index) => [index % 3, Math.floor(index / 3)]);
  // Each end runs a little past its square's centre.
  const [from, to] = [first, last].map((end) =>
    end.map((place, axis) => centre(place + (place - middle[axis]) / 4)).join(" "),
  );
  const name = `winning-line ${outcome?.winner}`;
  return svg("path", {
    class: name,
    d: `M${from} ${to}`,
    stroke: "currentColor",
    "stroke-width": 11,
  });
}

/**
 * The outline of a row or a column of cells.
 * @param {{kind: "rows" | "columns", index: number}} line
 */
export function band({ kind, index }) {
  const start = (index * SQUARE) / 3 + Math.floor(index / 3) * GAP;
  const box =
    kind === "rows"
      ? { x: 0.4, y: start, width: 99.2, height: SQUARE / 3 }
      : { x: start, y: 0.4, width: SQUARE / 3, height: 99.2 };
  return svg("rect", {
    ...box,
    class: "overfull",
    rx: 2,
    stroke: "currentColor",
    "stroke-width": 0.7,
  });
}

/**
 * A nested game, small enough for its square.
 * @param {Grid} game
 */
export function miniature(game) {
  const lattice = { class: "lattice", d: "M33 6V94M67 6V94M6 33H94M6 67H94", "stroke-width": 2.5 };
  const squares = (game.squares ?? []).map((square, index) => {
    const marks = (square.cells ?? []).map(
      (mark, cell) => mark && inNinth(cell, 0, shape(mark, 17)),
    );
    const inside = square.outcome
      ? [shape(square.outcome.winner, 13)]
      : [svg("path", { ...lattice, stroke: "currentColor" }), ...marks];
    return inNinth(index, 3, tile(classes({ "holds-game": square.is_game })), ...inside);
  });
  return drawing("", ...squares, winningLine(game));
}

/**
 * A game as no more than who has won its squares.
 * @param {string} owners As in `View.parents`.
 * @param {number} chosen The square to pick out.
 */
export function thumbnail(owners, chosen) {
  const squares = [...owners].map((owner, index) =>
    inNinth(
      index,
      5,
      tile(classes({ "holds-game": true, chosen: index === chosen })),
      owner !== "." && index !== chosen && shape(owner === "x" || owner === "o" ? owner : null, 20),
    ),
  );
  return drawing("", ...squares);
}
