// What each move was worth, by the method of the Python package's _jobs/review.py.

import { LEAST_LOSSES, MARK_NAMES } from "built/facts.json";
import type { Board, SearchResult } from "supertris";
import { type Asked, boardOf } from "../games.js";
import { lineOf, scoreText, withEngine } from "./search.js";

export function review(request: Asked & { time: number }, signal: AbortSignal) {
  const board = boardOf(request);
  return withEngine({ seed: 0 }, async (engine) => ({
    moves: await judge(board, () => engine.search(board, { time: request.time, signal })),
  }));
}

/** Works backwards, so that what the engine learns about later positions helps earlier ones. */
async function judge(board: Board, search: () => Promise<SearchResult>) {
  const reviews = [];
  let after = await search();
  while (board.ply > 0) {
    const move = board.pop();
    const before = await search();
    let [played, best] = [lineThrough(move, after), lineOf(before.score, before.pv)];
    if (markFor(best.score - played.score) && best.move !== move && best.score < 1) {
      // Scores swing from one ply to the next, so judge both moves from the same distance.
      board.push(best.move);
      best = lineThrough(best.move, await search());
      board.pop();
    }
    if (best.move === move) played = best = Math.abs(best.score) === 1 ? best : played;
    else if (before.score === -1) played = best = played.score === -1 ? played : best;
    else if (best.score <= played.score) best = played;

    const { score } = played;
    const mark = markFor(best.score - score);
    const advice = mark ? `; ${MARK_NAMES[mark]}, better is ${best.move} with ${best.text}` : "";
    const comment = `score ${scoreText(score)}${advice}`;
    reviews.push({ ply: board.ply + 1, player: board.turn, move, score, mark, comment, best });
    after = before;
  }
  return reviews.reverse();
}

const lineThrough = (move: string, reply: SearchResult) =>
  lineOf(0 - reply.score, [move, ...reply.pv]);

const markFor = (loss: number): string | null =>
  Object.keys(LEAST_LOSSES).find((mark) => loss >= LEAST_LOSSES[mark]) ?? null;
