// X's score through a game.

import { svg } from "../dom.js";

const WIDTH = 300;
const HEIGHT = 96;
const MIDDLE = HEIGHT / 2;
const MARGIN = 6;

/** @param {number} length The moves in the line. */
const stepFor = (length) => (WIDTH - 2 * MARGIN) / Math.max(length, 1);

/**
 * The ply that a place in the window points at.
 * @param {number} x
 * @param {Element} picture
 * @param {number} length
 */
export function plyAt(x, picture, length) {
  const { left, width } = picture.getBoundingClientRect();
  const ply = Math.round((((x - left) / width) * WIDTH - MARGIN) / stepFor(length));
  return Math.min(Math.max(ply, 0), length);
}

/**
 * @param {{ply: number, side: Side, score: number, mark: string | null}[]} reviews
 * @param {number} length
 * @param {number} current The ply in view.
 */
export function graph(reviews, length, current) {
  const xOf = (/** @type {number} */ ply) => MARGIN + ply * stepFor(length);
  const points = reviews.map(({ ply, side, score }) => ({
    x: xOf(ply),
    y: MIDDLE - (side === "x" ? score : -score) * (MIDDLE - MARGIN),
  }));
  const curve = `M${MARGIN} ${MIDDLE} ${points.map(({ x, y }) => `${x} ${y}`).join(" ")}`;
  /** @type {(side: Side, top: number) => Node} An inner SVG clips the area to its half. */
  const half = (side, top) =>
    svg(
      "svg",
      { y: top, width: WIDTH, height: MIDDLE, viewBox: `0 ${top} ${WIDTH} ${MIDDLE}` },
      svg("path", { class: `area ${side}`, d: `${curve} V${MIDDLE} Z` }),
    );
  const mistakes = reviews.map(({ mark }, index) => {
    const { x, y } = points[index];
    return mark
      ? svg("circle", { class: "mistake", cx: x, cy: y, r: mark === "??" ? 4.5 : 3 })
      : null;
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Graph of the score by move" },
    half("x", 0),
    half("o", MIDDLE),
    svg("text", { class: "x", x: MARGIN, y: 14 }, "X ahead"),
    svg("text", { class: "o", x: MARGIN, y: HEIGHT - 7 }, "O ahead"),
    svg("path", { d: `M0 ${MIDDLE} H${WIDTH}`, "stroke-width": 0.4 }),
    svg("path", { d: `M${xOf(current)} 0 V${HEIGHT}`, "stroke-dasharray": "2 3" }),
    svg("path", { d: curve, "stroke-width": 1.5, "stroke-linejoin": "round" }),
    ...mistakes,
  );
}
