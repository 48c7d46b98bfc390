import { type Board, gameOf } from "./board.js";
import { asOptions, asSeed } from "./checks.js";
import { c, core } from "./handles.js";

export interface SeedOptions {
  /** From 0 to 2⁶⁴ - 1. Without one, a fresh one is drawn. */
  seed?: number | bigint | undefined;
}

/** A copy of the board, played uniformly at random to its end. */
export function randomGame(board: Board, options: SeedOptions = {}): Board {
  gameOf(board);
  const seed = asSeed(asOptions(options, "seed").seed);
  const copy = board.copy();
  const game = gameOf(copy);
  core.checked(c.supertris_wasm_play_randomly(game.handle, seed));
  game.catchUp();
  return copy;
}
