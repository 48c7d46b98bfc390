// The words above and below the board.

import { symbol } from "./board/drawings.js";
import { byId, setText } from "./dom.js";
import { PERSON } from "./game/players.js";
import { depthOf, shortened } from "./paths.js";
import { declaredText, endingText } from "./teaching/endings.js";
import { adviceText } from "./teaching/explanations.js";
import { SIDES, upper, winnerOf, winnerText } from "./words.js";

/**
 * A record's result, if the board did not decide it and the engine is not playing on.
 * @param {Moment} moment
 */
function declaredResult({ game, node, state, isThinking }) {
  return state.outcome || isThinking ? undefined : game.resultAt(node);
}

/** @param {Moment} moment */
function statusText(moment) {
  const { game, node, state, isThinking } = moment;
  const { outcome, view } = state;
  if (outcome) return view.path ? winnerText(outcome.winner) : endingText(view.game, state);
  if (view.game.outcome) return `Nested game ${view.path.at(-1)}: ${endingText(view.game, state)}`;
  const result = declaredResult(moment);
  if (result) return declaredText(result, node.branch ? "" : game.tags.Termination);
  const mover = upper(state.turn);
  if (isThinking) return `${mover} is thinking…`;
  const isPaused = game.isPaused && SIDES.some((side) => game.levels[side] !== PERSON);
  const level = depthOf(state.in_play);
  const hasWonBoards = view.game.squares?.some((each) => each.outcome && each.takes_marks);
  const anywhere = hasWonBoards ? "any open or won board" : "any open board";
  const place = state.target === state.in_play ? anywhere : `board ${state.target.at(-1)}`;
  const turn = `${mover} to move in ${place}${level > 0 ? `, at level ${level}` : ""}`;
  return isPaused ? `Paused: ${turn}` : turn;
}

/** @param {Moment} moment */
function detailText({ game, node, state }) {
  const length = game.line.length - 1;
  if (node.ply === 0) return `The start · ${state.rules.text}`;
  const { side, number } = game.turnAt(node.ply);
  const extent = node.ply < length ? ` of ${game.turnAt(length).number}` : "";
  const played = `${upper(side)} played ${shortened(node.move)} · move ${number}${extent}`;
  return node.branch ? `${played} · side line` : played;
}

/** @param {Session} session */
export function showHeadline(session) {
  /** @param {Moment} moment */
  function draw(moment) {
    const { outcome, turn } = moment.state;
    const result = declaredResult(moment);
    const side = outcome ? outcome.winner : result ? winnerOf(result) : turn;
    const own = session.activity?.headline?.(moment);
    byId("status-symbol").replaceChildren(symbol(own?.side === undefined ? side : own.side));
    setText(byId("status"), own?.status ?? statusText(moment));
    setText(byId("last-move"), own?.detail ?? detailText(moment));
    setText(byId("advice"), own?.advice ?? adviceText(moment));
  }

  session.onChange(draw);
}
