// Perft and playouts, which run on the calling thread. Their kernels are several times the size of
// the rules, so they are a module of their own, which a bundler drops unless it is used.

import countingBase64 from "built/counting.wasm";
import { type Board, gameOf, positionOf } from "./board.js";
import { asBigint, asHashMb, asInteger, asOptions, asSeed, MOST_DEPTH } from "./checks.js";
import { decoded, Instance, type Setting } from "./instance.js";
import type { SeedOptions } from "./random-game.js";

const MOST_GAMES = 10 ** 14;

export interface PerftOptions {
  /** Up to this many MiB for a table, so that transposed positions are counted once. */
  hashMb?: number | undefined;
}

/** How random games ended. */
export interface PlayoutResult {
  games: bigint;
  xWins: bigint;
  oWins: bigint;
  draws: bigint;
  /** The moves played in all the games. */
  plies: bigint;
  /** The seed that repeats the games. */
  seed: bigint;
}

let module: WebAssembly.Module | undefined;
let shared: Instance | undefined;

/** An instance's memory never shrinks, so a table gets one that is dropped with it. */
function instanceFor(hashMb: number): Instance {
  module ??= new WebAssembly.Module(decoded(countingBase64));
  if (hashMb > 0) return new Instance(module);
  shared ??= new Instance(module);
  return shared;
}

function withHandles<T>(
  instance: Instance,
  board: Board,
  setting: Setting,
  use: (board: number, options: number) => T,
): T {
  const { position, rules } = positionOf(board);
  const handle = instance.newBoard(position, rules);
  const options = instance.newOptions(setting);
  try {
    return use(handle, options);
  } finally {
    instance.c.supertris_options_free(options);
    instance.c.supertris_board_free(handle);
  }
}

/** The exact number of legal sequences of `depth` moves. */
export function perft(board: Board, depth: number, options: PerftOptions = {}): bigint {
  const plies = asInteger("depth", depth, 0, MOST_DEPTH);
  const hashMb = asHashMb(asOptions(options, "hashMb").hashMb ?? 0, 0);
  const instance = instanceFor(hashMb);
  const { c } = instance;
  return withHandles(instance, board, [c.supertris_options_set_hash_mb, hashMb], (handle, given) =>
    instance.readUint64((out) => c.supertris_perft_with(handle, plies, given, out)),
  );
}

/** The count of `perft` for each first move. `depth` must be at least 1. */
export function divide(board: Board, depth: number, options?: PerftOptions): Map<string, bigint> {
  gameOf(board);
  const plies = asInteger("depth", depth, 1, MOST_DEPTH);
  const scratch = board.copy();
  const counts = new Map<string, bigint>();
  for (const move of scratch.legalMoves()) {
    scratch.push(move);
    counts.set(move, perft(scratch, plies - 1, options));
    scratch.pop();
  }
  return counts;
}

/** Plays `games` games from the position to their end, each move uniform among the legal ones. */
export function playouts(
  board: Board,
  games: number | bigint,
  options: SeedOptions = {},
): PlayoutResult {
  const count = asBigint("games", games, 0, MOST_GAMES);
  const seed = asSeed(asOptions(options, "seed").seed);
  const instance = instanceFor(0);
  const { c, scratch } = instance;
  const outs = [0, 1, 2, 3].map((index) => scratch + 8 * index);
  withHandles(instance, board, [c.supertris_options_set_seed, seed], (handle, given) =>
    instance.checked(c.supertris_playouts(handle, count, given, ...outs)),
  );
  const [xWins, oWins, draws, plies] = outs.map((out) => instance.view.getBigUint64(out, true));
  return { games: count, xWins, oWins, draws, plies, seed };
}
