// X's score through a game.

import { svg } from "./dom.js";

const WIDTH = 300;
const HEIGHT = 120;
const MIDDLE = HEIGHT / 2;
const MARGIN = 6;

/**
 * @param {MoveReview[]} reviews Of the first moves.
 * @param {number} length The moves in the game.
 * @param {number} current The ply in view.
 * @param {(ply: number) => void} goTo
 */
export function graph(reviews, length, current, goTo) {
  const step = (WIDTH - 2 * MARGIN) / Math.max(length, 1);
  const xOf = (/** @type {number} */ ply) => MARGIN + ply * step;
  const points = reviews.map(({ player, score }, index) => ({
    x: xOf(index + 1),
    y: MIDDLE - (player === "x" ? score : -score) * (MIDDLE - MARGIN),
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
  const picture = svg(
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
  picture.addEventListener("click", (event) => {
    const { left, width } = picture.getBoundingClientRect();
    const ply = Math.round((((event.clientX - left) / width) * WIDTH - MARGIN) / step);
    goTo(Math.min(Math.max(ply, 0), length));
  });
  return picture;
}
