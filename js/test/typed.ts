// A user's program, which must compile against the package's types.

import { Board, Engine, perft, type SearchResult } from "supertris";

const board = new Board({ rules: "fractal" });
export const count: bigint = perft(board, 2);
export const result: SearchResult = await new Engine({ level: 5 }).search(board, { time: 0.1 });
// @ts-expect-error Moves are text.
board.push(40);
