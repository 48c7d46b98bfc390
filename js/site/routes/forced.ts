// Which moves win or lose by force, as in the server's forced.py.

import { SECONDS } from "built/facts.json";
import { forcedWins } from "supertris";
import { type Asked, boardOf } from "../games.js";

export async function forced(request: Asked & { within: number }, withdrawn: AbortSignal) {
  const { within } = request;
  const board = boardOf(request);
  const patience = AbortSignal.timeout(1000 * SECONDS);
  const signal = AbortSignal.any([withdrawn, patience]);
  const winsWithin = (moves: number) =>
    forcedWins(board, moves, { signal }).catch((error) => {
      const cause = `looking ${within} moves ahead takes more than ${SECONDS} seconds here`;
      throw patience.aborted ? new Error(cause) : error;
    });

  const wins = await winsWithin(within);
  const losses: Record<string, number> = {};
  for (const move of board.legalMoves().filter((move) => !wins.has(move))) {
    board.push(move);
    const replies = await winsWithin(within - 1);
    if (board.outcome()?.winner === board.turn) losses[move] = 1;
    else if (replies.size > 0) losses[move] = 1 + Math.min(...replies.values());
    board.pop();
  }
  return { wins: Object.fromEntries(wins), losses };
}
