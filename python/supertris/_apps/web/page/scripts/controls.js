// The buttons under the board, and who plays each side.

import { post } from "./api.js";
import { symbol } from "./board/drawings.js";
import { byId, onPress, setEnabled, setText } from "./dom.js";
import { PERSON, STRONGEST_LEVEL, taggedName } from "./game/players.js";
import { notify, report } from "./notice.js";
import { shortened } from "./paths.js";
import { SIDES } from "./words.js";

const HINT_SECONDS = 0.4;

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
      const level = String(game.levels[side]);
      if (list.value !== level) list.value = level;
      setText(byId(`name-${side}`), taggedName(game, side) ?? "");
    });
  }
}

/**
 * Where undo (-1) or redo (1) leads: to a person's turn, if a person plays.
 * @param {Game} game
 * @param {-1 | 1} direction
 */
function plyAfterStep(game, direction) {
  const { node, line, levels } = game;
  const next = node.ply + direction;
  const hasPerson = SIDES.some((side) => levels[side] === PERSON);
  const isSkipped = hasPerson && levels[game.turnAt(next + 1).side] !== PERSON;
  return isSkipped && next !== line.length - 1 ? next + direction : next;
}

/**
 * What the button that stops and starts the engine would do.
 * @param {Moment} moment
 */
function pauseLabel({ game, state, mayMove, isThinking }) {
  if (game.isPaused) return "Resume";
  return mayMove || isThinking || state.outcome ? "Pause" : "Play on";
}

/** @param {Session} session */
export function showButtons(session) {
  /** @param {-1 | 1} direction */
  const step = (direction) => session.goTo(plyAfterStep(session.game, direction));

  async function hint() {
    const { request, game, node } = session.moment;
    const { move } = await post("search", { ...request, time: HINT_SECONDS });
    if (!move || game.node !== node || session.moment.node !== node) return;
    session.showHint(move);
    notify(`Hint: ${shortened(move)}`);
  }

  onPress(byId("undo"), () => step(-1));
  onPress(byId("redo"), () => step(1));
  onPress(byId("hint"), () => hint().catch(report));
  onPress(byId("pause"), () => session.setPaused(pauseLabel(session.moment) === "Pause"));
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key)) return;
    if (session.activity || document.querySelector("dialog[open], textarea:focus")) return;
    event.preventDefault();
    step(key === "y" || event.shiftKey ? 1 : -1);
  });

  session.onChange((moment) => {
    const { game, state } = moment;
    const hasEngine = SIDES.some((side) => game.levels[side] !== PERSON);
    setEnabled(byId("undo"), plyAfterStep(game, -1) in game.line);
    setEnabled(byId("redo"), plyAfterStep(game, 1) in game.line);
    setEnabled(byId("hint"), !state.outcome);
    setEnabled(byId("pause"), hasEngine && !state.outcome);
    setText(byId("pause"), pauseLabel(moment));
  });
}
