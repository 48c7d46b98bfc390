// Changing the drawing on the stage, with a zoom when the view enters or leaves a nested game.

import { depthOf, stepOf } from "../paths.js";

const ZOOM_MS = 450;
// How long a game that was just born stays in its square, to be seen there.
const BIRTH_MS = 550;
// A square's share of its game's width.
const SHARE = 0.32;

/**
 * @param {HTMLElement} stage
 * @param {HTMLElement} game The drawing of `now`.
 * @param {Moment | null} before
 * @param {Moment} now
 * @returns {Promise<void> | undefined} The end of the zoom, if there is one.
 */
export function replaceGame(stage, game, before, now) {
  const old = stage.lastElementChild;
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  stage.classList.remove("zooming");
  stage.replaceChildren(game);
  if (isStill || !(old instanceof HTMLElement) || before?.game !== now.game) return;

  const [from, to] = [before.state.view.path, now.state.view.path];
  const isNextMove = now.node.parent === before.node;
  if (from === to) {
    if (isNextMove) growNewGames(old, game);
  } else if (to.startsWith(from)) {
    const square = stepOf(to, depthOf(from));
    const isBorn = isNextMove && !before.state.view.game.squares?.[square].is_game;
    return zoom(stage, old, game, square, { delay: isBorn ? BIRTH_MS : 0 });
  } else if (from.startsWith(to)) {
    return zoom(stage, game, old, stepOf(from, depthOf(to)), { direction: "reverse" });
  }
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} game
 */
function growNewGames(old, game) {
  game.querySelectorAll(".square").forEach((square, index) => {
    if (old.children[index].matches(".holds-game")) return;
    square.querySelector(".nested")?.animate({ scale: [0.2, 1], opacity: [0, 1] }, BIRTH_MS);
  });
}

/**
 * Grows the inner game from its square until it fills the stage.
 * @param {HTMLElement} stage It holds the new one of the two drawings.
 * @param {HTMLElement} outer
 * @param {HTMLElement} inner
 * @param {number} square
 * @param {KeyframeAnimationOptions} options
 */
async function zoom(stage, outer, inner, square, options) {
  const leaving = outer.isConnected ? inner : outer;
  leaving.inert = true;
  leaving.ariaHidden = "true";
  stage.prepend(leaving);
  stage.classList.add("zooming");
  const origin = `${50 * (square % 3)}% ${50 * Math.floor(square / 3)}%`;
  const timing = { duration: ZOOM_MS, easing: "ease-in-out", ...options };
  const fixed = { transformOrigin: [origin, origin] };
  outer.animate({ ...fixed, scale: [1, 1 / SHARE] }, timing);
  const growth = inner.animate(
    { ...fixed, scale: [SHARE, 1], zIndex: [3, 3] },
    { ...timing, fill: "backwards" },
  );
  if (options.delay) inner.animate({ opacity: [0, 1] }, options.delay / 2);
  await growth.finished;
  if (leaving.isConnected) stage.classList.remove("zooming");
  leaving.remove();
}
