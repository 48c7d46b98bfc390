// Solutions and the verdicts on other moves, from the back end's exact search for forced wins.

import { post } from "../api.js";
import { shortened } from "../paths.js";
import { counted, opponentOf, upper } from "../words.js";
import { GRADES, lengthOf } from "./sets.js";

// Looking this far costs little, and gives the exact length of most slower wins and of most losses.
const LEAST_PLIES_AHEAD = 7;
const ENGINE_SECONDS = 0.3;

/**
 * @param {GameRequest} game
 * @param {string[]} moves
 */
const after = (game, moves) => ({ ...game, moves: [...game.moves, ...moves] });

/**
 * From the move that ends the game soonest to the one that ends it last.
 * @param {Record<string, number>} plies
 */
const byLength = (plies) => Object.entries(plies).sort(([, one], [, other]) => one - other);

/**
 * The fastest win against the longest defence.
 * @param {GameRequest} game
 * @param {AbortSignal} signal
 */
export async function solutionOf(game, signal) {
  for (let length = 1; length <= GRADES.length; length++) {
    const [fastest] = byLength(
      (await post("forced", { ...game, within: 2 * length }, signal)).wins,
    );
    if (fastest) return lineFrom(game, ...fastest, signal);
  }
  throw new Error(`This position has no forced win in ${GRADES.length} moves or fewer.`);
}

/**
 * @param {GameRequest} game
 * @param {string} first A move that wins.
 * @param {number} plies How long it takes.
 * @param {AbortSignal} signal
 */
async function lineFrom(game, first, plies, signal) {
  const line = [first];
  while (line.length < plies) {
    const within = plies - line.length;
    const { wins, losses } = await post("forced", { ...after(game, line), within }, signal);
    const best = line.length % 2 === 0 ? byLength(wins) : byLength(losses).reverse();
    line.push(best[0][0]);
  }
  return line;
}

/**
 * Judges a move that is not the solution's.
 * @param {GameRequest} game
 * @param {string} move
 * @param {number} length Of the fastest win.
 * @param {AbortSignal} signal
 * @returns {Promise<Refutation | string[]>} If the move is as fast, the solution that it starts.
 */
export async function judge(game, move, length, signal) {
  const played = after(game, [move]);
  const state = await post("state", played, signal);
  if (state.outcome) return judgeEnding(state.outcome, opponentOf(state.turn), move);

  const within = Math.max(2 * length - 1, LEAST_PLIES_AHEAD);
  const { wins, losses } = await post("forced", { ...played, within }, signal);
  const words = wording(move, length, state.turn);
  const [fastest] = byLength(wins);
  if (fastest) return words.loses(...fastest);

  const escapes = state.legal_moves.map((legal) => legal.move).filter((each) => !(each in losses));
  if (escapes.length === 0) {
    const [reply, plies] = byLength(losses).reverse()[0];
    const taken = lengthOf(plies + 1);
    return taken > length ? words.isSlower(reply, taken) : lineFrom(game, move, plies + 1, signal);
  }

  // Only the engine sees further. Whatever it says, the reply must be one that escapes.
  const found = await post("search", { ...played, time: ENGINE_SECONDS }, signal);
  const reply = escapes.find((each) => each === found.move) ?? escapes[0];
  if (found.score === 1) return words.loses(reply, null);
  return found.score === -1 ? words.isSlower(reply, null) : words.letsGo(reply);
}

/**
 * @param {Outcome} outcome
 * @param {Side} solver
 * @param {string} move
 * @returns {Refutation | string[]}
 */
function judgeEnding({ winner, reason }, solver, move) {
  if (winner === solver) return [move];
  if (!winner) {
    return { verdict: `${shortened(move)} only draws`, reason: "It ends the game with no winner." };
  }
  const lead = reason === "line" ? "three in a row" : "more boards";
  const cause =
    reason === "sudoku"
      ? "It passes the limit of marks in a row or column."
      : `It ends the game, and ${upper(winner)} has ${lead}.`;
  return { verdict: `${shortened(move)} loses at once`, reason: cause };
}

/**
 * The ways in which a move can fail. A length is null if it lies beyond the exact search.
 * @param {string} move
 * @param {number} length
 * @param {Side} defender
 */
function wording(move, length, defender) {
  /** @type {(verdict: string, reply: string, rest: string) => Refutation} */
  const refutation = (verdict, reply, rest) => ({
    verdict: `${shortened(move)} ${verdict}`,
    reason: `${upper(defender)} answers ${shortened(reply)}, ${rest}.`,
    reply,
  });
  return {
    /** @type {(reply: string, plies: number | null) => Refutation} */
    loses(reply, plies) {
      if (plies === 1) return refutation("loses", reply, "which wins the game");
      const pace = plies ? ` in ${counted(lengthOf(plies), "move")}` : "";
      return refutation("loses", reply, `which forces a win${pace}`);
    },
    /** @type {(reply: string, taken: number | null) => Refutation} */
    isSlower(reply, taken) {
      const pace = taken ? `${taken} moves, not ${length}` : `more than ${counted(length, "move")}`;
      return refutation("wins, but more slowly", reply, `so this win takes ${pace}`);
    },
    /** @type {(reply: string) => Refutation} */
    letsGo: (reply) =>
      refutation(
        "lets the win go",
        reply,
        `and the win in ${length} is gone, with no other in sight`,
      ),
  };
}
