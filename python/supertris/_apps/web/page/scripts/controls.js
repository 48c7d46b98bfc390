// The headline, the buttons under the board, and who plays each side.

import { post } from "./api.js";
import { byId, setText } from "./dom.js";
import { symbol } from "./drawings.js";
import { PERSON, SIDES, STRONGEST_LEVEL, taggedName } from "./game.js";
import { focusBoard } from "./keyboard.js";
import { notify, report } from "./notice.js";
import { shortened } from "./paths.js";
import { lastMoveText, statusText } from "./words.js";

/** @typedef {import("./session.js").Session} Session */

const HINT_SECONDS = 0.4;

/** @param {Session} session */
export function showHeadline(session) {
  session.onChange((moment) => {
    const { outcome, turn, rules } = moment.state;
    byId("status-symbol").replaceChildren(symbol(outcome ? outcome.winner : turn));
    setText(byId("status"), statusText(moment));
    setText(byId("last-move"), lastMoveText(moment));
    setText(byId("rules"), rules.text);
  });
}

/** @param {Session} session */
export function showPlayers(session) {
  for (const side of SIDES) {
    const list = byId(`player-${side}`, HTMLSelectElement);
    list.append(new Option("Person", String(PERSON)));
    for (let level = 1; level <= STRONGEST_LEVEL; level++) {
      list.append(new Option(`Engine, level ${level}`, String(level)));
    }
    list.addEventListener("change", () => session.setLevel(side, Number(list.value)));
    byId(`symbol-${side}`).append(symbol(side));
    session.onChange(({ game }) => {
      list.value = String(game.levels[side]);
      setText(byId(`name-${side}`), taggedName(game, side) ?? "");
    });
  }
}

/**
 * @param {Session} session
 * @param {import("./board.js").BoardView} board
 */
export function showButtons(session, board) {
  /** @param {-1 | 1} direction */
  function step(direction) {
    const ply = session.plyAfterStep(direction);
    if (ply !== null) session.goTo(ply);
  }

  async function hint() {
    const { request, state, signal } = session.moment;
    if (state.outcome) return;
    const { move } = await post("search", { ...request, time: HINT_SECONDS }, signal);
    if (!move) return;
    board.showHint(move);
    notify(`Hint: ${shortened(move)}`);
  }

  byId("undo").addEventListener("click", () => step(-1));
  byId("redo").addEventListener("click", () => step(1));
  byId("hint").addEventListener("click", () => hint().catch(report));
  byId("pause").addEventListener("click", () => session.switchPause());
  byId("play-on").addEventListener("click", () => {
    focusBoard();
    session.playOnFromHere();
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? 1 : -1);
  });

  // A button that is really disabled would drop the keyboard's focus.
  session.onChange(({ game, state, mayMove }) => {
    const isAtEnd = game.ply === game.moves.length;
    const isWatched = SIDES.every((side) => game.levels[side] !== PERSON);
    byId("undo").ariaDisabled = String(session.plyAfterStep(-1) === null);
    byId("redo").ariaDisabled = String(session.plyAfterStep(1) === null);
    byId("hint").ariaDisabled = String(state.outcome !== null);
    byId("play-on").hidden = isAtEnd || mayMove;
    byId("pause").hidden = !isWatched || !isAtEnd || state.outcome !== null;
    setText(byId("pause"), session.isPaused ? "Resume" : "Pause");
  });
}
