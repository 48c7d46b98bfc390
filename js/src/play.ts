// All of the package but its counting, for a page that has no bundler to leave that out.

export type { BoardOptions, GameJson, Outcome, Path, Player } from "./board.js";
export { Board, Move } from "./board.js";
export type {
  AbortOptions,
  EngineOptions,
  Line,
  SearchOptions,
  SearchResult,
  Solution,
  SolveOptions,
} from "./engine.js";
export { Engine, forcedWins, search, solve } from "./engine.js";
export { IllegalMoveError, NotationError } from "./errors.js";
export type { SeedOptions } from "./random-game.js";
export { randomGame } from "./random-game.js";
export type { RuleOption } from "./rules.js";
export { Rules } from "./rules.js";
