// The engine and the solver, as the page sees them. They run in workers.

import { type Board, type Player, positionOf } from "./board.js";
import {
  asBigint,
  asHashMb,
  asInteger,
  asOptions,
  asSeconds,
  asSeed,
  MOST_DEPTH,
  MOST_UINT64,
  wrongType,
} from "./checks.js";
import type { EngineSettings, SearchJob } from "./messages.js";
import type { SeedOptions } from "./random-game.js";
import { Task, vacateSeat } from "./tasks.js";

const STRONGEST_LEVEL = 10;
const MOST_LINES = 729;
const MOST_WITHIN = 120;

/** One move, and what the engine expects to follow it. */
export interface Line {
  move: string;
  /** The expected result for the side to move, from -1 to 1. Exactly 1 or -1 only when proved. */
  score: number;
  /** The move, and the play expected after it. */
  pv: string[];
  /** With a score of 1 or -1, the moves of both sides until the game ends; `pv` has them. */
  endsIn: number | null;
}

/** The best line. A game that is over has no move, and its result as the score. */
export interface SearchResult extends Omit<Line, "move"> {
  move: string | null;
  /** The best lines, best first. */
  lines: Line[];
  depth: number;
  nodes: bigint;
  seconds: number;
}

export interface Solution {
  /** Who wins with best play; `null` for a draw. */
  winner: Player | null;
  /** A move that achieves it, not always the quickest; `null` if the game is over. */
  move: string | null;
  nodes: bigint;
}

export interface EngineOptions extends SeedOptions {
  /** From 1 to 10, each a fixed amount of work. The default is full strength. */
  level?: number | null | undefined;
  /** The most MiB for its table; 32 by default. */
  hashMb?: number | undefined;
}

export interface AbortOptions {
  /** Once it is aborted, the work ends and the promise rejects with its reason. */
  signal?: AbortSignal | undefined;
}

export interface SearchOptions extends AbortOptions {
  /** In seconds. It may be `Infinity`. */
  time?: number | undefined;
  depth?: number | undefined;
  nodes?: number | bigint | undefined;
  /** How many of the best moves get a line and a score of their own. */
  lines?: number | undefined;
  /** The only first moves to search. */
  moves?: readonly string[] | undefined;
  /** Called with the result after each depth. If it throws, the search rejects with that. */
  onProgress?: ((soFar: SearchResult) => void) | undefined;
}

export interface SolveOptions extends AbortOptions {
  /** In seconds. By default there is no limit. */
  time?: number | undefined;
  /** The most MiB for its table; 256 by default. */
  hashMb?: number | undefined;
}

const SEARCH_OPTIONS = [
  "time",
  "depth",
  "nodes",
  "lines",
  "moves",
  "onProgress",
  "signal",
] as const;

let enginesMade = 0;

/** A player that keeps its table from one search to the next. It never needs to be freed. */
export class Engine {
  #id = enginesMade++;
  readonly #settings: EngineSettings;
  /** A function for each unfinished search, which stops it. */
  readonly #stoppers = new Set<() => void>();

  constructor(options: EngineOptions = {}) {
    const { level, hashMb, seed } = asOptions(options, "level", "hashMb", "seed");
    this.#settings = {
      level: optional(level, (value) => asInteger("level", value, 1, STRONGEST_LEVEL)),
      hashMb: optional(hashMb, (value) => asHashMb(value, 1)),
      seed: asSeed(seed),
    };
  }

  /** From 1 to 10, or `null` for full strength. */
  get level(): number | null {
    return this.#settings.level ?? null;
  }

  /** The seed that was given or drawn. It chooses between equal moves, and a level's mistakes. */
  get seed(): bigint {
    return this.#settings.seed;
  }

  /**
   * Searches the position as it is now, until the first limit is reached or the result is proved.
   * With no limit it takes one second, or the work of the engine's level. One engine's searches
   * run one after another.
   */
  async search(board: Board, options: SearchOptions = {}): Promise<SearchResult> {
    const { onProgress, signal } = asOptions(options, ...SEARCH_OPTIONS);
    const job = { ...searchJob(board, options, this.#settings), engine: this.#id };
    let best: SearchResult | undefined;
    let isStopped = false;
    const stop = () => {
      isStopped = true;
      if (best) task.finish(best);
    };
    const task = new Task<SearchResult>(job, signal, (soFar) => {
      best = soFar;
      onProgress?.(soFar);
      if (isStopped) stop();
    });
    this.#stoppers.add(stop);
    try {
      return await task.result;
    } finally {
      this.#stoppers.delete(stop);
    }
  }

  /** Makes each unfinished search give the result of the last depth that it has completed. */
  stop(): void {
    for (const stop of this.#stoppers) stop();
  }

  /** Empties the table for later searches, and lets any other job have this engine's worker. */
  clear(): void {
    vacateSeat(this.#id);
    this.#id = enginesMade++;
  }
}

/** The best move at full strength, with a table that lasts for this search alone. */
export async function search(
  board: Board,
  options: SearchOptions & SeedOptions = {},
): Promise<SearchResult> {
  const { seed, signal, onProgress } = asOptions(options, ...SEARCH_OPTIONS, "seed");
  return new Task(searchJob(board, options, { seed: asSeed(seed) }), signal, onProgress).result;
}

/**
 * The exact result of the position. It is `null` if time runs out or, under `fractal`, if a proof
 * would need a line of over 120 moves.
 */
export async function solve(board: Board, options: SolveOptions = {}): Promise<Solution | null> {
  const { time, hashMb, signal } = asOptions(options, "time", "hashMb", "signal");
  const limits = {
    seconds: optional(time, asSeconds),
    hashMb: optional(hashMb, (value) => asHashMb(value, 1)),
  };
  return new Task<Solution | null>({ kind: "solve", ...positionOf(board), ...limits }, signal)
    .result;
}

/**
 * Each move that forces a win within that many moves of both sides, with the fewest that it needs.
 * The answer is exact, and its time grows exponentially with `within`.
 */
export async function forcedWins(
  board: Board,
  within: number,
  options: AbortOptions = {},
): Promise<Map<string, number>> {
  const { signal } = asOptions(options, "signal");
  const job = { ...positionOf(board), within: asInteger("within", within, 0, MOST_WITHIN) };
  return new Task<Map<string, number>>({ kind: "forcedWins", ...job }, signal).result;
}

function optional<T, Checked>(
  value: T | null | undefined,
  check: (value: T) => Checked,
): Checked | undefined {
  return value == null ? undefined : check(value);
}

function searchJob(board: Board, options: SearchOptions, settings: EngineSettings): SearchJob {
  const { time, depth, nodes, lines, moves, onProgress } = options;
  if (onProgress != null && typeof onProgress !== "function") {
    throw wrongType("onProgress", "a function", onProgress);
  }
  return {
    kind: "search",
    ...positionOf(board),
    settings,
    seconds: optional(time, asSeconds),
    depth: optional(depth, (value) => asInteger("depth", value, 1, MOST_DEPTH)),
    nodes: optional(nodes, (value) => asBigint("nodes", value, 1, MOST_UINT64)),
    lines: optional(lines, (value) => asInteger("lines", value, 1, MOST_LINES)),
    moves: optional(moves, (value) => firstMoves(board, value)),
  };
}

function firstMoves(board: Board, moves: readonly string[]): string {
  if (!Array.isArray(moves)) throw wrongType("moves", "an array of moves", moves);
  if (moves.length === 0 && !board.isOver()) {
    throw new RangeError("moves is empty, so there is nothing to search");
  }
  const scratch = board.copy();
  const legal = new Set<string>();
  for (const move of moves) {
    scratch.push(move); // It says why a move is illegal.
    legal.add(scratch.pop());
  }
  return [...legal].join(" ");
}
